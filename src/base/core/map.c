/* The ordered hash map: a dense array of entries, and an open-addressed table of their numbers. */
#include "base/core/map.h"

/* The slot that holds the key's entry number (from 1), or the empty one where it belongs. */
static uint32_t *find_slot(const Map *m, Str key, uint64_t hash)
{
    size_t mask = m->slot_count - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        uint32_t number = m->slots[at];
        if (!number || (m->items[number - 1].hash == hash && str_eq(m->items[number - 1].key, key)))
            return &m->slots[at];
    }
}

static const MapEntry *find_entry(const Map *m, Str key)
{
    uint32_t number = m->len ? *find_slot(m, key, str_hash(key)) : 0;
    return number ? &m->items[number - 1] : NULL;
}

void *map_get(const Map *m, Str key)
{
    const MapEntry *entry = find_entry(m, key);
    return entry ? entry->value : NULL;
}

bool map_has(const Map *m, Str key)
{
    return find_entry(m, key) != NULL;
}

static void rehash(Arena *a, Map *m)
{
    size_t count = m->slot_count ? m->slot_count * 2 : 16;
    m->slots = NEW_ARRAY(a, uint32_t, count);
    m->slot_count = count;
    for (size_t i = 0; i < m->len; i++)
        *find_slot(m, m->items[i].key, m->items[i].hash) = (uint32_t)i + 1;
}

void map_reserve(Arena *a, Map *m, size_t count)
{
    *m = (Map){NEW_ARRAY(a, MapEntry, count), 0, count, .slot_count = 16};
    while (m->slot_count <= 2 * count)
        m->slot_count *= 2;
    m->slots = NEW_ARRAY(a, uint32_t, m->slot_count);
}

MapEntry *map_entry(Arena *a, Map *m, Str key)
{
    if (m->len * 2 >= m->slot_count)
        rehash(a, m);
    uint64_t hash = str_hash(key);
    uint32_t *slot = find_slot(m, key, hash);
    if (!*slot) {
        VEC_PUSH(a, m, (MapEntry){.key = key, .hash = hash});
        *slot = (uint32_t)m->len;
    }
    return &m->items[*slot - 1];
}

void map_put(Arena *a, Map *m, Str key, const void *value)
{
    map_entry(a, m, key)->value = (void *)value;
}

bool map_add(Arena *a, Map *m, Str key)
{
    size_t before = m->len;
    map_entry(a, m, key);
    return m->len > before;
}

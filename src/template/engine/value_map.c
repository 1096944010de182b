/* Template maps: an array of entries, with a hash index once it is worth having. */
#include "template/engine/value.h"

#include "base/core/effort.h"

enum { SMALL_MAP = 8 };

uint32_t value_hash_key(Str key)
{
    return (uint32_t)str_hash(key);
}

ValueMap *value_map_new(Arena *arena, size_t capacity)
{
    ValueMap *map = NEW(arena, ValueMap);
    if (capacity)
        map->entries = arena_bytes(arena, capacity * sizeof *map->entries);
    map->cap = (uint32_t)capacity;
    return map;
}

ValueMap *value_map_copy(Arena *arena, const ValueMap *map)
{
    ValueMap *copy = NEW(arena, ValueMap);
    if (map->len == 0)
        return copy;
    if (map->len > 256)
        effort_spend(4 * (uint64_t)map->len, "copying large maps of values");
    copy->entries = arena_copy(arena, map->entries, map->len * sizeof *map->entries);
    copy->len = copy->cap = map->len;
    copy->unsorted = map->unsorted;
    if (map->slots) {
        copy->slots = arena_copy(arena, map->slots, (map->slot_mask + 1ul) * sizeof *map->slots);
        copy->slot_mask = map->slot_mask;
    }
    return copy;
}

/* The slot that holds the key (as its entry's index plus one), or the empty one where it belongs.
 */
static inline uint32_t *find_slot(const ValueMap *map, Str key, uint32_t hash)
{
    for (uint32_t at = hash;; at++) {
        uint32_t *slot = &map->slots[at & map->slot_mask];
        if (!*slot)
            return slot;
        const ValueEntry *entry = &map->entries[*slot - 1];
        if (entry->hash == hash && str_eq(entry->key, key))
            return slot;
    }
}

static inline ValueEntry *find_entry(const ValueMap *map, Str key, uint32_t hash)
{
    if (map->slots) {
        uint32_t slot = *find_slot(map, key, hash);
        return slot ? &map->entries[slot - 1] : NULL;
    }
    for (uint32_t i = 0; i < map->len; i++)
        if (map->entries[i].hash == hash && str_eq(map->entries[i].key, key))
            return &map->entries[i];
    return NULL;
}

const Value *value_map_get_hashed(const ValueMap *map, Str key, uint32_t hash)
{
    const ValueEntry *entry = find_entry(map, key, hash);
    return entry ? &entry->value : NULL;
}

const Value *value_map_get(const ValueMap *map, Str key)
{
    return value_map_get_hashed(map, key, value_hash_key(key));
}

static void build_index(Arena *arena, ValueMap *map)
{
    size_t count = 4 * SMALL_MAP;
    while (count < 2 * (size_t)map->cap)
        count *= 2;
    map->slots = NEW_ARRAY(arena, uint32_t, count);
    map->slot_mask = (uint32_t)(count - 1);
    for (uint32_t i = 0; i < map->len; i++)
        *find_slot(map, map->entries[i].key, map->entries[i].hash) = i + 1;
}

void value_map_put(Arena *arena, ValueMap *map, Str key, Value value)
{
    uint32_t hash = value_hash_key(key);
    ValueEntry *existing = find_entry(map, key, hash);
    if (existing) {
        existing->value = value;
        return;
    }
    if (map->len == map->cap) {
        ValueEntry *old = map->entries;
        map->cap = MAX(4, 2 * map->cap);
        map->entries = arena_bytes(arena, map->cap * sizeof *old);
        if (map->len)
            memcpy(map->entries, old, map->len * sizeof *old);
    }
    if (map->len && !map->unsorted)
        map->unsorted = str_cmp(map->entries[map->len - 1].key, key) > 0;
    map->entries[map->len++] = (ValueEntry){key, hash, value};
    if (map->slots && 2 * (size_t)map->len <= map->slot_mask + 1ul)
        *find_slot(map, key, hash) = map->len;
    else if (map->len > SMALL_MAP)
        build_index(arena, map);
}

/* Empties a slot, and places again the run of slots that may have probed past it. */
static void clear_slot(ValueMap *map, uint32_t *slot)
{
    *slot = 0;
    for (uint32_t at = (uint32_t)(slot - map->slots) + 1; map->slots[at & map->slot_mask]; at++) {
        uint32_t moved = map->slots[at & map->slot_mask];
        map->slots[at & map->slot_mask] = 0;
        *find_slot(map, map->entries[moved - 1].key, map->entries[moved - 1].hash) = moved;
    }
}

bool value_map_remove(ValueMap *map, Str key)
{
    ValueEntry *entry = find_entry(map, key, value_hash_key(key));
    if (!entry)
        return false;
    ValueEntry *last = &map->entries[map->len - 1];
    if (map->slots)
        clear_slot(map, find_slot(map, key, entry->hash));
    if (entry != last) {
        if (map->slots)
            *find_slot(map, last->key, last->hash) = (uint32_t)(entry - map->entries) + 1;
        *entry = *last;
        map->unsorted = true;
    }
    map->len--;
    return true;
}

static int compare_entries(const void *a, const void *b)
{
    return str_cmp(((const ValueEntry *)a)->key, ((const ValueEntry *)b)->key);
}

const ValueEntry *value_map_sorted(Arena *arena, const ValueMap *map)
{
    if (map->len == 0)
        return NULL;
    ValueEntry *entries = arena_copy(arena, map->entries, map->len * sizeof *entries);
    if (map->unsorted)
        sort_items(entries, map->len, sizeof *entries, compare_entries);
    return entries;
}

/* A hash map from strings to pointers that keeps insertion order. A zeroed Map is empty.
 * Keys are borrowed: they must live as long as the map. */
#ifndef PREFLIGHT_BASE_CORE_MAP_H
#define PREFLIGHT_BASE_CORE_MAP_H

#include "base/core/str.h"

typedef struct {
    Str key;
    void *value;
    uint64_t hash;
} MapEntry;

typedef struct {
    MapEntry *items; /* in insertion order */
    size_t len, cap;
    uint32_t *slots;
    size_t slot_count;
} Map;

#define MAP_EACH(entry, map) VEC_EACH (entry, map)

/* NULL when absent. */
void *map_get(const Map *m, Str key);
bool map_has(const Map *m, Str key);
/* Finds the entry or adds it with a NULL value. Valid until the next insertion. */
MapEntry *map_entry(Arena *a, Map *m, Str key);
void map_put(Arena *a, Map *m, Str key, const void *value);
/* The `Type` under `key`; a zeroed one is added if there is none. */
#define MAP_ENSURE(arena, map, key, Type) ((Type *)map_ensure((arena), (map), (key), sizeof(Type)))

static inline void *map_ensure(Arena *a, Map *m, Str key, size_t size)
{
    MapEntry *entry = map_entry(a, m, key);
    if (!entry->value)
        entry->value = arena_alloc(a, 1, size);
    return entry->value;
}

/* Makes room for `count` entries in an empty map, so that growing leaves nothing behind. */
void map_reserve(Arena *a, Map *m, size_t count);
/* For use as a set: true if the key is new. */
bool map_add(Arena *a, Map *m, Str key);

#endif

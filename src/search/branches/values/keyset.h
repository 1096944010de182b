/* A set of 64-bit hashes. A zeroed one is empty. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_VALUES_KEYSET_H
#define PREFLIGHT_SEARCH_BRANCHES_VALUES_KEYSET_H

#include "base/core/map.h"

typedef Map KeySet;

static inline uint64_t key_mix(uint64_t hash, uint64_t more)
{
    hash = (hash ^ more) * 0x9e3779b97f4a7c15;
    return hash ^ (hash >> 29);
}

static inline bool keyset_has(const KeySet *set, uint64_t key)
{
    return map_has(set, (Str){(const char *)&key, sizeof key});
}

/* True if the key is new. */
static inline bool keyset_add(Arena *a, KeySet *set, uint64_t key)
{
    return !keyset_has(set, key) &&
           map_add(a, set, (Str){arena_copy(a, &key, sizeof key), sizeof key});
}

#endif

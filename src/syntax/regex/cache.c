/* Compiled patterns by their text, for patterns that many objects or threads use. */
#include <pthread.h>

#include "base/core/guard.h"
#include "base/core/map.h"
#include "syntax/regex/regex.h"

struct RegexCache {
    pthread_mutex_t lock;
    Arena *arena;
    Map compiled;
};

typedef struct {
    const Regex *regex;
    Str error;
} Compiled;

RegexCache *regex_cache_new(Arena *a)
{
    RegexCache *cache = NEW(a, RegexCache);

    *cache = (RegexCache){.lock = PTHREAD_MUTEX_INITIALIZER, .arena = arena_child(a)};
    return cache;
}

const Regex *regex_cache_get(RegexCache *cache, Str pattern, Str *error)
{
    GuardCleanup locked;

    guard_lock(&locked, &cache->lock);
    Compiled *entry = map_get(&cache->compiled, pattern);
    if (!entry) {
        entry = NEW(cache->arena, Compiled);
        entry->regex = regex_compile(cache->arena, pattern, &entry->error);
        map_put(cache->arena, &cache->compiled, str_copy(cache->arena, pattern), entry);
    }
    guard_pop(&locked);
    if (!entry->regex)
        *error = entry->error;
    return entry->regex;
}

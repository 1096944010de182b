/* --shard: inputs are dealt out in turn, in discovery's fixed order. */
#ifndef PREFLIGHT_CLI_FILTER_SHARD_H
#define PREFLIGHT_CLI_FILTER_SHARD_H

#include <stdbool.h>
#include <stddef.h>

/* `index` counts from 1. A zeroed Shard has every input. */
typedef struct {
    size_t index, count;
} Shard;

static inline bool shard_has(Shard shard, size_t input)
{
    return shard.count == 0 || input % shard.count == shard.index - 1;
}

#endif

/* Parallel loops that share one allowance of threads (-j), also when they nest. */
#ifndef PREFLIGHT_BASE_CORE_POOL_H
#define PREFLIGHT_BASE_CORE_POOL_H

#include "base/core/arena.h"

/* Every thread has this much stack; depth limits are chosen to fit it under sanitizers too. */
#define POOL_STACK_BYTES ((size_t)96 << 20)

typedef struct Pool Pool;

/* `threads` 0 means one for each core. Threads start when there is work, and end with `a`. */
Pool *pool_new(Arena *a, size_t threads);
/* 1 for a NULL pool. */
size_t pool_size(const Pool *pool);

/* One child of `parent` for each worker, for results that outlive a task. */
Arena **pool_arenas(const Pool *pool, Arena *parent);

/* `worker` is below pool_size, and no two running tasks of one loop share it: it indexes
 * per-thread state. */
typedef void PoolTask(void *context, size_t index, size_t worker);

/* Runs the task for each index below `count` and waits; the caller works too. Idle threads join
 * whichever loop has work left. If a task hits guard_fail, the failure with the lowest index is
 * raised in the caller once the running tasks have ended. `pool` may be NULL. */
void pool_for(Pool *pool, size_t count, PoolTask *task, void *context);

/* The same for unlike steps that share nothing but what they read. The list ends with NULL. */
typedef void PoolStep(void *context);
void pool_side_by_side(Pool *pool, PoolStep *const *steps, void *context);

#endif

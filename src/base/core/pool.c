/* The thread pool. Open loops form a list, newest first. Idle threads take from the oldest, where
 * tasks are largest; a thread that waits for its own loop helps only newer ones, so it never
 * enters a loop that it is already inside. */
#include "base/core/pool.h"

#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <sys/resource.h>

#include "base/core/guard.h"
#include "base/core/watch.h"
#include "base/os/system/system.h"

enum { MOST_THREADS = 256 };

typedef struct Loop {
    PoolTask *task;
    void *context;
    size_t count, next, running;
    size_t failed_index; /* SIZE_MAX while none has failed */
    GuardFailure failure;
    Watch *watch; /* of the thread that opened it */
    struct Loop *older;
} Loop;

struct Pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Loop *loops;
    pthread_t *threads;
    size_t size, started, numbered;
    bool stopping;
};

typedef struct {
    const Loop *loop;
    size_t index, worker;
} Job;

/* 0 for the thread that made the pool. */
static _Thread_local size_t worker_number;

static void run_job(void *argument)
{
    const Job *job = argument;
    job->loop->task(job->loop->context, job->index, job->worker);
}

/* Called with the lock held, which it drops while the task runs. */
static void run_next(Pool *pool, Loop *loop)
{
    Job job = {loop, loop->next++, worker_number};
    GuardFailure failure;
    loop->running++;
    pthread_mutex_unlock(&pool->lock);
    Watch *own = watch_swap(loop->watch);
    bool ok = guard_run(run_job, &job, &failure);
    watch_swap(own);
    pthread_mutex_lock(&pool->lock);
    if (!ok && job.index < loop->failed_index) {
        loop->failed_index = job.index;
        loop->failure = failure;
        loop->next = loop->count;
    }
    if (--loop->running == 0 && loop->next == loop->count)
        pthread_cond_broadcast(&pool->changed);
}

/* The oldest loop with work left that is newer than `bound` (NULL: any). */
static Loop *find_work(const Pool *pool, const Loop *bound)
{
    Loop *found = NULL;
    for (Loop *loop = pool->loops; loop != bound; loop = loop->older)
        if (loop->next < loop->count)
            found = loop;
    return found;
}

static void work_or_wait(Pool *pool, const Loop *bound)
{
    Loop *loop = find_work(pool, bound);
    if (loop)
        run_next(pool, loop);
    else
        pthread_cond_wait(&pool->changed, &pool->lock);
}

static void *serve(void *argument)
{
    Pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    worker_number = ++pool->numbered;
    while (!pool->stopping)
        work_or_wait(pool, NULL);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* A thread that cannot be started is done without. */
static void start_threads(Pool *pool, size_t wanted)
{
    pthread_attr_t attributes;
    if (pool->started >= wanted || pthread_attr_init(&attributes) != 0)
        return;
    pthread_attr_setstacksize(&attributes, POOL_STACK_BYTES);
    /* They inherit a full signal mask: signals belong to the thread that made the pool. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    while (pool->started < wanted &&
           pthread_create(&pool->threads[pool->started], &attributes, serve, pool) == 0)
        pool->started++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
}

static void stop_threads(void *argument)
{
    Pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->started; i++)
        pthread_join(pool->threads[i], NULL);
}

/* The main thread's stack grows on demand, up to the limit in force at the time. */
static void enlarge_own_stack(void)
{
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur < POOL_STACK_BYTES) {
        stack.rlim_cur = MIN(stack.rlim_max, POOL_STACK_BYTES);
        setrlimit(RLIMIT_STACK, &stack);
    }
}

Pool *pool_new(Arena *a, size_t threads)
{
    Pool *pool = NEW(a, Pool);
    threads = threads ? threads : system_core_count();
    pool->size = MIN(threads, MOST_THREADS);
    pool->threads = NEW_ARRAY(a, pthread_t, pool->size);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    arena_defer(a, stop_threads, pool);
    enlarge_own_stack();
    return pool;
}

size_t pool_size(const Pool *pool)
{
    return pool ? pool->size : 1;
}

Arena **pool_arenas(const Pool *pool, Arena *parent)
{
    Arena **arenas = NEW_ARRAY(parent, Arena *, pool_size(pool));
    for (size_t i = 0; i < pool_size(pool); i++)
        arenas[i] = arena_child(parent);
    return arenas;
}

void pool_for(Pool *pool, size_t count, PoolTask *task, void *context)
{
    if (pool_size(pool) == 1 || count < 2) {
        /* Guarded as on a thread, so that each task has a meter of its own at any -j. */
        GuardFailure failure;
        for (size_t i = 0; i < count; i++)
            if (!guard_run(run_job, &(Job){&(Loop){task, context}, i, pool ? worker_number : 0},
                           &failure))
                guard_raise(failure);
        return;
    }

    pthread_mutex_lock(&pool->lock);
    Loop loop = {task,
                 context,
                 count,
                 .failed_index = SIZE_MAX,
                 .watch = watch_current(),
                 .older = pool->loops};
    pool->loops = &loop;
    start_threads(pool, MIN(pool->size, count) - 1);
    pthread_cond_broadcast(&pool->changed);
    while (loop.next < loop.count)
        run_next(pool, &loop);
    while (loop.running)
        work_or_wait(pool, &loop);

    Loop **link = &pool->loops;
    while (*link != &loop)
        link = &(*link)->older;
    *link = loop.older;
    pthread_mutex_unlock(&pool->lock);
    if (loop.failed_index != SIZE_MAX)
        guard_raise(loop.failure);
}

typedef struct {
    PoolStep *const *steps;
    void *context;
} Steps;

static void run_step(void *argument, size_t index, size_t worker)
{
    const Steps *steps = argument;
    (void)worker;
    steps->steps[index](steps->context);
}

void pool_side_by_side(Pool *pool, PoolStep *const *steps, void *context)
{
    size_t count = 0;
    while (steps[count])
        count++;
    pool_for(pool, count, run_step, &(Steps){steps, context});
}

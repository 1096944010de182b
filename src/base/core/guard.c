/* Guards: a per-thread stack of places to unwind to, and of resources to release on the way. */
#include "base/core/guard.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/core/effort.h"

typedef struct Guard {
    jmp_buf resume;
    GuardFailure *failure;
    GuardCleanup *cleanups; /* those that were there before it */
    struct Guard *outer;
} Guard;

static _Thread_local Guard *innermost;
static _Thread_local GuardCleanup *cleanups;

static bool run_guarded(void (*work)(void *), void *context, GuardFailure *failure)
{
    Guard guard;
    guard.failure = failure;
    guard.cleanups = cleanups;
    guard.outer = innermost;
    if (setjmp(guard.resume)) {
        innermost = guard.outer;
        return false;
    }
    innermost = &guard;
    work(context);
    innermost = guard.outer;
    return true;
}

bool guard_run(void (*work)(void *), void *context, GuardFailure *failure)
{
    Effort outer = effort_exchange((Effort){0});
    bool finished = run_guarded(work, context, failure);
    effort_exchange(outer);
    return finished;
}

bool guard_try(void (*work)(void *), void *context, GuardFailure *failure)
{
    if (run_guarded(work, context, failure))
        return true;
    if (failure->out_of_memory)
        guard_raise(*failure);
    return false;
}

void guard_raise(GuardFailure failure)
{
    if (!innermost) {
        /* Only a program that forgot its outermost guard gets here. */
        fprintf(stderr, "no guard: %s\n", failure.message);
        abort();
    }
    while (cleanups != innermost->cleanups) {
        if (cleanups->file_len && !failure.file[0])
            snprintf(failure.file, sizeof failure.file, "%.*s", (int)cleanups->file_len,
                     cleanups->file);
        guard_pop(cleanups);
    }
    *innermost->failure = failure;
    longjmp(innermost->resume, 1);
}

void guard_fail(const char *format, ...)
{
    GuardFailure failure = {0};
    va_list args;
    va_start(args, format);
    vsnprintf(failure.message, sizeof failure.message, format, args);
    va_end(args);
    guard_raise(failure);
}

void guard_out_of_memory(void)
{
    guard_raise((GuardFailure){"the system is out of memory", true});
}

void guard_push(GuardCleanup *cleanup, void (*release)(void *), void *what)
{
    *cleanup = (GuardCleanup){release, what, cleanups};
    cleanups = cleanup;
}

static void unlock(void *mutex)
{
    pthread_mutex_unlock(mutex);
}

void guard_lock(GuardCleanup *cleanup, pthread_mutex_t *mutex)
{
    pthread_mutex_lock(mutex);
    guard_push(cleanup, unlock, mutex);
}

void guard_cancel(GuardCleanup *cleanup)
{
    cleanups = cleanup->outer;
}

void guard_pop(GuardCleanup *cleanup)
{
    guard_cancel(cleanup);
    cleanup->release(cleanup->what);
}

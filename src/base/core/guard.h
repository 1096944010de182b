/* Limits end one input, not the program: guard_fail unwinds to the thread's nearest guard_run.
 * Bad input is a return value; this is only for budgets and for memory that ran out. */
#ifndef PREFLIGHT_BASE_CORE_GUARD_H
#define PREFLIGHT_BASE_CORE_GUARD_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char message[240]; /* names the limit, in lower case */
    bool out_of_memory;
    char file[256]; /* that was being read, if a cleanup names one */
} GuardFailure;

/* Runs `work` on a fresh meter (effort.h). On false it was cut short and `failure` says why.
 * Guards nest. */
bool guard_run(void (*work)(void *), void *context, GuardFailure *failure);
/* For work that the caller can do without, on the caller's meter. Memory that ran out is not the
 * input's fault, and would make the result differ from run to run, so that goes on to the next
 * guard. */
bool guard_try(void (*work)(void *), void *context, GuardFailure *failure);

/* Never call these while holding a lock that guard_lock did not take, or from a library's callback.
 */
_Noreturn void guard_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void guard_out_of_memory(void);
_Noreturn void guard_raise(GuardFailure failure);

/* A resource to release if a guard unwinds past the frame that holds this record. */
typedef struct GuardCleanup {
    void (*release)(void *);
    void *what;
    struct GuardCleanup *outer;
    const char *file; /* may be set after guard_push: the path of what is being read */
    size_t file_len;
} GuardCleanup;

void guard_push(GuardCleanup *cleanup, void (*release)(void *), void *what);
/* Locks the mutex; guard_pop unlocks it, and so does unwinding. */
void guard_lock(GuardCleanup *cleanup, pthread_mutex_t *mutex);
/* Releases the resource now. `cleanup` must be the newest one pushed. */
void guard_pop(GuardCleanup *cleanup);
/* Forgets it instead: something else owns the resource now. */
void guard_cancel(GuardCleanup *cleanup);

#endif

/* The environment and other programs. Only what the user configured is ever run (git,
 * credential helpers), never anything from an input. */
#ifndef PREFLIGHT_BASE_OS_PROCESS_H
#define PREFLIGHT_BASE_OS_PROCESS_H

#include "base/core/str.h"

typedef struct {
    StrVec argv;         /* argv[0] is looked up in PATH; no shell is involved */
    StrVec environment;  /* NAME=VALUE, over our own */
    Str input;           /* its stdin */
    bool shares_stdin;   /* it reads ours instead, to prompt the user */
    bool shares_stderr;  /* the user sees it, and `errors` stays empty */
    int timeout_seconds; /* 0 means 60 */
} Command;

typedef struct {
    int status; /* its exit status, or 128 and the signal */
    Str output, errors;
} CommandResult;

/* False, with the cause, if it could not be started, ran out of time or printed too much. */
bool process_run(Arena *a, const Command *command, CommandResult *result, Str *why);

/* Empty when unset. */
Str process_env(const char *name);
/* Whether stdin is a terminal, where a person could answer a prompt. */
bool process_has_terminal(void);
/* A monotonic clock, for time-outs and progress only: results never depend on it. */
int64_t process_milliseconds(void);
void process_sleep(int64_t milliseconds);

#endif

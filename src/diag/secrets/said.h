/* Secrets in what a cluster or a program has said: an event, a status, a line of a log. */
#ifndef PREFLIGHT_DIAG_SECRETS_SAID_H
#define PREFLIGHT_DIAG_SECRETS_SAID_H

#include "diag/secrets/marks.h"

typedef enum {
    SAID_BY_KUBERNETES, /* mostly names: only what looks like a credential is hidden */
    SAID_BY_PROGRAM,    /* anything at all: only what is plainly harmless is shown */
} Speaker;

Marks said_marks(Arena *a, Str text, Speaker speaker);
/* The text with `stand_in` for each hidden part. */
Str said_mask(Arena *a, Str text, Speaker speaker, Str stand_in);

/* An event about a probe or a hook quotes what the program printed. */
Speaker said_in_event(Str reason);
/* A container's last message is its own, unless the runtime could not start it. */
Speaker said_at_end(Str reason);

#endif

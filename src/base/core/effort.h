/* A meter for work that the size of an input does not bound: one list held against another, text
 * read again, a search. Each guard_run starts a fresh one. A step is about one comparison. */
#ifndef PREFLIGHT_BASE_CORE_EFFORT_H
#define PREFLIGHT_BASE_CORE_EFFORT_H

#include <stdbool.h>
#include <stdint.h>

enum { EFFORT_LIMIT = 300000000, EFFORT_HINT_LIMIT = 200000000 };

typedef struct {
    uint64_t needed, hints;
    const char *costliest; /* the activity that has most of `needed`, if one has */
    uint64_t lead;         /* by how many steps */
} Effort;

/* Past EFFORT_LIMIT it unwinds, with a message that starts with the costliest activity, such as
 * "reading its YAML". `activity` is a constant. */
void effort_spend(uint64_t steps, const char *activity);
/* For tasks that make up one job: adds this one's meter to `*total`, which has the same limit. */
void effort_add_to(_Atomic uint64_t *total, const char *activity);
/* Takes steps back, for one more file or entry: a large input may take long, if evenly so. */
void effort_earn(uint64_t steps);
/* For work that only improves a message. False, and for good, past EFFORT_HINT_LIMIT. */
bool effort_afford_hint(uint64_t steps);

/* Of both kinds, on this thread's meter. */
uint64_t effort_spent(void);
/* Sets the meter, and returns what it read. */
Effort effort_exchange(Effort next);

#endif

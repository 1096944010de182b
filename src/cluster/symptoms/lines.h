/* The lines of a wording, and what can be told of one without knowing its symptom. */
#ifndef PREFLIGHT_CLUSTER_SYMPTOMS_LINES_H
#define PREFLIGHT_CLUSTER_SYMPTOMS_LINES_H

#include "cluster/symptoms/phrase.h"

typedef struct {
    const Wording *wording;
    VEC(size_t) starts;
    bool *is_over; /* of each line: its failure has ended since */
    const Regex *calm_mark;
} Lines;

Lines lines_of(Arena *a, const Wording *wording);
/* The line that holds this byte of the wording. */
size_t lines_find(const Lines *lines, size_t offset);

/* Whether the program logs the line at this byte as less than an error: `level=info`, `W0102`. */
bool lines_is_calm(const Lines *lines, size_t offset);

/* Sets `is_over` for each line with a `failure` that a `success` follows closely, be it after more
 * such failures. `a` must live as long as the phrases. */
void lines_mark_recovery(Arena *a, Lines *lines, Phrases *failure, Phrases *success);

#endif

/* The words of a text, without what pasting, quoting and logging add to them. These three all read
 * `secret db not found`:
 *
 *     secret "db" not found      secret \"db\"   not found      secret “db” not found */
#ifndef PREFLIGHT_CLUSTER_SYMPTOMS_WORDING_H
#define PREFLIGHT_CLUSTER_SYMPTOMS_WORDING_H

#include "base/core/str.h"

typedef struct {
    Str text;          /* one space between words, and one line break between lines */
    Str folded;        /* the same in lower case, with spaces for the line breaks */
    uint32_t *origins; /* for each byte, its offset in the text as it was given */
} Wording;

Wording wording_of(Arena *a, Str text);

#endif

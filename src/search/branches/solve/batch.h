/* Packs changes into as few scenarios as can hold them without getting in each other's way. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_SOLVE_BATCH_H
#define PREFLIGHT_SEARCH_BRANCHES_SOLVE_BATCH_H

#include "search/branches/solve/condition.h"

enum { BATCH_COUNT = 32, BATCH_MAX_CHOICES = 200, BATCH_MAX_NEEDS = 64 };

typedef VEC(KeyPath) KeyPaths;

/* Start from the first three fields. */
typedef struct {
    const Subject *subject;
    const Trace *trace;
    Arena *arena;
    Scenario batches[BATCH_COUNT];
    uint32_t full; /* a bit for each batch */
    Map claims;
    KeyPaths **inputs; /* by decision */
} Packer;

/* The paths on which a decision rests, also through the helpers that it calls. */
const KeyPaths *packer_inputs(Packer *packer, int32_t decision);

/* Puts `change` in the first batch among the bits of `allowed` where it is safe: it must leave the
 * others' guards alone, and they must leave `guard` and those around it. False if there is none. */
bool packer_add(Packer *packer, Scenario change, int32_t guard, uint32_t allowed);

#endif

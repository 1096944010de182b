/* Reads and validates the text of one rule pack. */
#ifndef PREFLIGHT_CLUSTER_PACKS_FORMAT_H
#define PREFLIGHT_CLUSTER_PACKS_FORMAT_H

#include "cluster/packs/pack.h"
#include "syntax/yaml/record.h"

/* NULL, with `*error`, for a wrong pack. The pack points into `source`. */
const Pack *pack_read(Arena *a, const Source *source, RecordError *error);

/* The same for one top-level key of a pack. */
const Pack *pack_read_section(Arena *a, Span text, RecordError *error);

/* False if the pack names hardware, a component, a place or a distribution that no pack defines.
 * The error points at the first occurrence of that name in `source`. */
bool pack_check_references(Arena *a, const Packs *packs, const Pack *pack, const Source *source,
                           RecordError *error);

#endif

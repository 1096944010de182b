/* The YAML files under rules/, compiled into the program. */
#ifndef PREFLIGHT_BASE_CORE_EMBEDDED_H
#define PREFLIGHT_BASE_CORE_EMBEDDED_H

#include "base/core/str.h"

typedef struct {
    Str path; /* "rules/nvidia.yaml" */
    Str text;
} EmbeddedFile;

/* Sorted by path. */
extern const EmbeddedFile embedded_packs[];
extern const size_t embedded_pack_count;

#endif

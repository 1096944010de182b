/* What kustomizations say about the plain files around them. They are read, never built. */
#ifndef PREFLIGHT_INPUT_RESOLVE_KUSTOMIZE_H
#define PREFLIGHT_INPUT_RESOLVE_KUSTOMIZE_H

#include "base/core/map.h"
#include "lint/check.h"

typedef struct {
    Map patch_files;   /* real paths */
    Map folders;       /* that have a kustomization */
    Map patched_kinds; /* "Kind/name", or "Kind/" for all of a kind */
    bool adds_labels;  /* selectors and pod labels may be filled in */
    bool adds_objects; /* generators, charts, and bases that are not among the files */
} Kustomizations;

/* Reads those in and above the files' folders, up to `tree`. */
Kustomizations kustomize_survey(Arena *a, const StrVec *files, Str tree, Report *report);

bool kustomize_is_patch(Arena *a, const Kustomizations *k, const Source *file);

/* Marks the objects that a patch completes as partial too, once all are in the release. */
void kustomize_mark_bases(Arena *a, Kustomizations *k, Release *release);

#endif

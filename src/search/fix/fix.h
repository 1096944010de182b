/* Finds edits that cure indentation faults, and keeps those that rendering proves harmless.
 *
 * Each function fills `edits` in the findings of `report` that it can cure. With --fix or --diff it
 * first checks the edits against every explored setting, and adds the files to report->changes.
 * Nothing is written here. */
#ifndef PREFLIGHT_SEARCH_FIX_FIX_H
#define PREFLIGHT_SEARCH_FIX_FIX_H

#include "lint/check.h"
#include "template/engine/value.h"

enum {
    FIX_PREVIEW_LIMIT = 10,   /* findings of one input that get an edit without --fix or --diff */
    FIX_TRIAL_LIMIT = 120,    /* edits tried for one finding */
    FIX_CHAIN_LIMIT = 6,      /* edits that one finding may need, one after the other */
    FIX_ROUND_LIMIT = 12,     /* times that another render may send the search back */
    FIX_BYTE_LIMIT = 1 << 30, /* of text rendered in the search, for one input */
    FIX_PREVIEW_BYTE_LIMIT = 32 << 20,
};

/* Other texts for some files. NULL is the draft that changes nothing. */
typedef struct Draft Draft;

/* `original` itself unless the draft replaces the file of that path. */
const Source *draft_source(const Draft *draft, const Source *original);

/* What one file comes to under a setting. */
typedef struct {
    const Source *text; /* NULL when it is not rendered, or fails */
    bool failed;
    uint64_t steps; /* that its template took */
} FixPage;

typedef VEC(FixPage) FixPages;

/* Files that can be rendered again with edits. A setting is whatever `render` takes it to be. */
typedef struct FixSubject {
    const Context *context;
    const Release *release; /* for the checks: its CRDs and target */
    const void *data;
    Value values;      /* the defaults, with what the user gave */
    const void *given; /* the setting that the user gave */
    const void *const *explored;
    size_t explored_count;
    /* The setting that shows a finding; NULL when its witness cannot be read. */
    const void *(*witness)(const struct FixSubject *self, Arena *a, const Finding *finding);
    /* That setting for the finding's own file alone, which is quicker. NULL, or NULL for none. */
    const void *(*narrow)(const struct FixSubject *self, Arena *a, const void *setting,
                          const Finding *finding);
    /* The same pages in the same order for every draft. With `traced`, they have source maps. */
    FixPages (*render)(const struct FixSubject *self, Arena *a, const void *setting,
                       const Draft *draft, bool traced);
    /* Takes the next document off a page. NULL to split as kubectl does. */
    bool (*next_document)(const struct FixSubject *self, Span *rest, Span *document);
    /* Whether a file may be edited: not one inside an archive. NULL for all. */
    bool (*is_editable)(const struct FixSubject *self, Str path);
} FixSubject;

void fix_subject(Arena *a, const FixSubject *subject, Report *report);

/* Plain YAML files. `diags` are those behind the report's findings. */
void fix_manifests(Arena *a, const Context *context, const Release *release, const Diags *diags,
                   Report *report);

#endif

/* The baseline: findings that a repository has accepted, so that only new ones fail. */
#ifndef PREFLIGHT_CLI_FILTER_BASELINE_H
#define PREFLIGHT_CLI_FILTER_BASELINE_H

#include "cli/filter/scope.h"

#define BASELINE_FILE_NAME ".preflight-baseline.json"

enum { BASELINE_VERSION = 1 };

/* Accepts one finding. */
typedef struct {
    Str file; /* from the baseline's folder */
    Str rule, fingerprint, message;
    Severity severity;
    /* The first release did not write these. */
    Str shape, object;       /* fingerprint_shape, and the finding's subject */
    bool needs_other_values; /* it had a witness */
} BaselineEntry;

typedef VEC(BaselineEntry) BaselineEntries;

/* A zeroed Baseline accepts nothing. */
typedef struct {
    Arena *arena;
    Str file;
    Str dir, working_dir; /* real and absolute */
    BaselineEntries entries;
} Baseline;

/* With `for_writing`, the file need not exist. On false, `report` has a failure. */
bool baseline_load(Arena *a, Str path, bool for_writing, Baseline *out, Report *report);
bool baseline_parse(Arena *a, const Source *source, Baseline *out, Report *report);

/* Replaces the entries of what this run checked with its findings, keeps those of other files that
 * still exist, and saves the file in one step. On false, `report` has a failure. */
bool baseline_write(Baseline *baseline, const Scopes *scopes, Report *report);

/* The entry that would accept the finding. */
BaselineEntry baseline_entry_for(const Baseline *baseline, const Finding *f);

/* Removes the accepted findings and returns their number. A finding is new once it is more severe,
 * or no longer needs other values. */
size_t baseline_apply(const Baseline *baseline, const Scopes *scopes, Report *report);

#endif

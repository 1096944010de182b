/* A finished report as text, in each of the formats of --format. Nothing here prints. */
#ifndef PREFLIGHT_CLI_OUTPUT_FORMATS_H
#define PREFLIGHT_CLI_OUTPUT_FORMATS_H

#include "cli/filter/scope.h"
#include "diag/report.h"
#include "invocation/options.h"

/* A report, and what the formats need to know about the run. */
typedef struct {
    const Report *report;
    const Options *options;
    const Scopes *scopes;                /* NULL if nothing was checked */
    size_t suppressed, baselined, fixed; /* findings that are no longer in the report */
    bool never_fails;                    /* --fail-on never */
    bool color, verbose;
    Str working_dir, repository; /* absolute; outside a repository they are equal */
} ReportView;

/* GitHub refuses a SARIF file with more results. */
enum { SARIF_RESULTS_LIMIT = 25000 };

/* The result lives in `a`, and ends with a line break unless it is empty. */
typedef Str Formatter(Arena *a, const ReportView *view);

Formatter format_text, format_short, format_json;
Formatter format_sarif, format_github, format_gitlab, format_junit;

/* The findings of the text format alone, with no summary. */
Formatter format_text_findings;
/* The report's file changes as a unified diff. */
Formatter format_diff;

/* For the formats that have one text field: the message, notes, help, witness and remedy. */
Str format_description(Arena *a, const Finding *f);
/* A file's path from the root of the repository, with links resolved, as CI services want it. */
Str format_repository_path(Arena *a, const ReportView *view, Str file);
/* "file:line:column", or less for a place that has no line. */
Str format_place(Arena *a, const Place *place);

#endif

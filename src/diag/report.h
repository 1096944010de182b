/* All that a run, or one input of it, has to say. The report_add functions copy what they are
 * given into the report's arena, unless they say otherwise. Not thread-safe. */
#ifndef PREFLIGHT_DIAG_REPORT_H
#define PREFLIGHT_DIAG_REPORT_H

#include "base/core/guard.h"
#include "diag/finding.h"

/* Nodes that one workload treats alike. */
typedef struct {
    StrVec nodes;
    Str reason; /* what keeps the pods off them; empty when they fit */
} PlacementGroup;

typedef struct {
    Str kind, namespace, name;
    StrVec nodes; /* that get a pod, or could */
    VEC(PlacementGroup) groups;
} Placement;

typedef struct {
    Str file;
    uint32_t line, column;
    Str arm; /* "if .Values.x: else" */
    Str why;
} MissedArm;

typedef struct {
    bool measured;
    size_t arms, taken;
    VEC(MissedArm) missed; /* filled for --coverage */
} Coverage;

/* A file as --fix would write it. */
typedef struct {
    Str file;
    Str before, after;   /* decoded text */
    StrVec secret_lines; /* trimmed; those that only other files show to hold a secret */
} FileChange;

typedef struct {
    size_t charts, files, objects, dockerfiles, images, operator_templates;
} Checked;

/* `Report report = {.arena = a};` */
typedef struct {
    Arena *arena;
    VEC(Finding *) findings;
    VEC(Unchecked) unchecked;
    VEC(Unchecked) failures; /* could not check: exit 2 */
    bool has_placement;      /* nodes are known */
    VEC(Placement) placements;
    Coverage coverage;
    VEC(FileChange) changes;
    VEC(const Source *) sources; /* those checked that may hold a suppression comment */
    StrVec host_paths;           /* that pods mount, for `facts --host` */
    StrVec schemaless;           /* the kind of each custom resource that no schema covered */
    Checked checked;
} Report;

/* Resolves the diagnostic; the result may be added to (a witness, a remedy). */
Finding *report_add_diag(Report *r, const Diag *d);
/* Every diagnostic and every unchecked entry. */
void report_add_diags(Report *r, const Diags *diags);
Finding *report_add_finding(Report *r, const Finding *f);
/* The names of the nodes are borrowed: they are the facts', and there may be millions. */
void report_add_placement(Report *r, const Placement *p);
/* For each text that was checked; it is kept only if it may hold a suppression. */
void report_add_source(Report *r, const Source *source);
void report_unchecked(Report *r, Str what, const char *why_format, ...)
    __attribute__((format(printf, 3, 4)));
/* `what` is usually a path. The other inputs are still checked. */
void report_failure(Report *r, Str what, const char *why_format, ...)
    __attribute__((format(printf, 3, 4)));
/* The same for an input that ended at a limit. It also names the file in hand, if another. */
void report_limit(Report *r, Str input, const GuardFailure *failure);

/* Its findings, placements, failures and unchecked entries. */
void report_add_report(Report *r, const Report *from);
/* Moves, without copying: `from`'s arena must live as long as `into`. */
void report_merge(Report *into, const Report *from);
/* Sorts by file, line and rule, and drops repeats: one finding per cause. */
void report_finish(Report *r);

/* 2 after a failure; else 1 if a finding is at or above `fail_on`; else 0. */
int report_exit_status(const Report *r, Severity fail_on);

#endif

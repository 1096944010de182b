/* The files that git tracks although a .gitignore matches them, as after `git add -f`. */
#ifndef PREFLIGHT_INPUT_DISCOVER_TRACKED_H
#define PREFLIGHT_INPUT_DISCOVER_TRACKED_H

#include "base/core/map.h"
#include "diag/report.h"

/* `Tracked tracked = {a, repository, report};` Git is asked once, at the first question. */
typedef struct {
    Arena *arena;
    Str repository; /* a real path; empty outside a repository */
    Report *report; /* is told if git cannot answer */
    bool asked;
    Map paths; /* those files, and the folders above them */
} Tracked;

/* Whether git tracks this ignored file, or some file in this ignored folder. */
bool tracked_though_ignored(Tracked *tracked, Str real_path);

#endif

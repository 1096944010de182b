/* Which files stand or fall together: those of one chart. */
#ifndef PREFLIGHT_CLI_FILTER_SCOPE_H
#define PREFLIGHT_CLI_FILTER_SCOPE_H

#include "base/core/map.h"
#include "invocation/input.h"

typedef struct {
    Arena *arena;
    Map charts; /* the paths of those checked in this run */
    Map files;  /* the other inputs, and their files */
} Scopes;

Scopes scopes_new(Arena *a, const Inputs *inputs);

/* The outermost checked chart that holds `file`; empty if none does. */
Str scopes_chart_of(const Scopes *scopes, Str file);
/* That chart, or else the file itself. */
Str scopes_scope_of(const Scopes *scopes, Str file);
/* Whether the file belongs to an input of this run. */
bool scopes_cover(const Scopes *scopes, Str file);

#endif

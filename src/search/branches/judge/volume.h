/* A mount dangles because its volume is switched off, and that switch is what a person edits. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_JUDGE_VOLUME_H
#define PREFLIGHT_SEARCH_BRANCHES_JUDGE_VOLUME_H

#include "search/branches/judge/probe.h"

/* Labels a traced mount that lacks its volume with the volume of that name in the templates, and
 * with the condition around it. Other diagnostics are left as they are. */
void volume_explain(Worker *worker, Diag *d);

#endif

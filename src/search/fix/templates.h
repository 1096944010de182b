/* Fixes for charts and operator templates; see fix.h. Call them when `report`, which holds one
 * input's findings, is complete. */
#ifndef PREFLIGHT_SEARCH_FIX_TEMPLATES_H
#define PREFLIGHT_SEARCH_FIX_TEMPLATES_H

#include "search/branches/search/explore.h"

void fix_chart(const ChartRun *run, const Exploration *explored, Report *report);

/* `parse` is what the subject's files were parsed with. */
void fix_operator(Arena *a, const Subject *subject, const ParseOptions *parse,
                  const Exploration *explored, Report *report);

#endif

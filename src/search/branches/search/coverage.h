/* Counts the arms that were taken, and says why the others were not. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_SEARCH_COVERAGE_H
#define PREFLIGHT_SEARCH_BRANCHES_SEARCH_COVERAGE_H

#include "search/branches/judge/probe.h"

/* `arms` holds an ArmState for each template_arm. */
void coverage_report(const Subject *subject, Arena *a, const uint8_t *arms, Report *report);

#endif

/* .Files: the chart's other files, each read when a template first asks for it. */
#ifndef PREFLIGHT_HELM_CHART_FILES_H
#define PREFLIGHT_HELM_CHART_FILES_H

#include "helm/chart/chart.h"
#include "template/engine/value.h"

/* What is read stays in `a`, so the result belongs to one thread. */
/* `unread` has the paths of the links that were not followed: a template that asks for one fails.
 */
Value files_new(Arena *a, const Chart *chart, const StrVec *unread);

#endif

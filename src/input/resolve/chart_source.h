/* Where a chart that is asked for by name lies, when it is not in the asking chart's charts/: at
 * its file:// path, else anywhere in the tree under that name and version, else in the store of
 * published charts. */
#ifndef PREFLIGHT_INPUT_RESOLVE_CHART_SOURCE_H
#define PREFLIGHT_INPUT_RESOLVE_CHART_SOURCE_H

#include "helm/chart/source.h"
#include "input/fetch/store.h"
#include "input/resolve/chart_index.h"

/* For the chart at `path`, which lies in the tree that `index` covers; with no index, nothing
 * stands in. It serves any thread. */
const ChartSource *chart_source_new(Arena *a, Str path, Str tree, ChartIndex *index,
                                    ChartStore *store);

#endif

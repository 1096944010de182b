/* The charts of one tree, by name and version. The tree is walked at the first question. */
#ifndef PREFLIGHT_INPUT_RESOLVE_CHART_INDEX_H
#define PREFLIGHT_INPUT_RESOLVE_CHART_INDEX_H

#include "base/core/str.h"

typedef struct ChartIndex ChartIndex;

/* `tree` is a real path. The result serves any thread. */
ChartIndex *chart_index_new(Arena *a, Str tree);

/* The folder or .tgz of that name with the highest version in the range, as reached from the
 * working directory; empty if there is none. */
Str chart_index_find(ChartIndex *index, Arena *a, Str name, Str range);

#endif

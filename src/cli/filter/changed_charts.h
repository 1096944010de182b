/* A dependency may be found by its name, anywhere in the repository. This says which of those
 * searches a change can affect, so that one chart's new version does not wake all the others. */
#ifndef PREFLIGHT_CLI_FILTER_CHANGED_CHARTS_H
#define PREFLIGHT_CLI_FILTER_CHANGED_CHARTS_H

#include "cli/filter/changed.h"

/* Fills `changes->chart_names` and `changes->may_rename_any_chart` from its files. */
void changed_charts_find(Changes *changes);

#endif

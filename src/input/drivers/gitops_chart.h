/* Renders the chart of a HelmRelease or an Application with its values, and with no others. */
#ifndef PREFLIGHT_INPUT_DRIVERS_GITOPS_CHART_H
#define PREFLIGHT_INPUT_DRIVERS_GITOPS_CHART_H

#include "input/gitops/install.h"

/* `install` has had its first step, and `gather_values` is its second. */
void gitops_chart_check(const Context *context, const Input *input, Install *install,
                        void (*gather_values)(Install *));

#endif

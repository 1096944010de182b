/* Deciding which subcharts are on merges the values once for each level of charts. The search asks
 * that thousands of times, of values that mostly differ where no condition looks. */
#ifndef PREFLIGHT_HELM_CHART_SWITCH_KEY_H
#define PREFLIGHT_HELM_CHART_SWITCH_KEY_H

#include "helm/chart/session.h"

/* Given values with the same key switch the same subcharts on. It lives in `a`. */
Str switch_key(HelmSession *session, Arena *a, Value given);

#endif

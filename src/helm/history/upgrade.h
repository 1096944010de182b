/* What `helm upgrade` takes over from the release that it finds. */
#ifndef PREFLIGHT_HELM_HISTORY_UPGRADE_H
#define PREFLIGHT_HELM_HISTORY_UPGRADE_H

#include "helm/chart/engine.h"
#include "helm/history/history.h"

/* The context for one chart: it has the release's history, and its options say whether this is an
 * upgrade and how it is applied. */
const Context *upgrade_settle(Arena *a, const Context *context);

/* Whether Helm would use recorded values beside `given`, and they could not be read. */
bool upgrade_lacks_values(const Context *context, Value given);

/* `given` with the recorded values that Helm keeps. With --reuse-values, these also replace the
 * defaults of the engine's top chart. */
Value upgrade_values(Arena *a, const Context *context, Value given, HelmEngine *engine);

#endif

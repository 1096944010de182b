/* The rules judge each object as if it were sent as it stands, and each render as if it were the
 * real one. Where that is not so, an error is no proof that the install fails. */
#ifndef PREFLIGHT_SEARCH_TRIAL_EXCUSE_H
#define PREFLIGHT_SEARCH_TRIAL_EXCUSE_H

#include "lint/chart/chart_run.h"

/* Lowers the errors from `first` on that are about what Helm does not send, or rewrites first. */
void excuse_unsent(const Lint *lint, size_t first);

/* Lowers an error on a rendered line that holds what a `lookup` guessed. `traced` is its file.
 * If a branch of that file went by a `lookup`, an error for what is missing or empty is lowered
 * too. */
void excuse_guessed(Diag *d, const Output *traced, bool turns_on_lookup);

/* Whether all that is wrong is a text of values.yaml that asks to be replaced: `<your-secret>`. */
bool excuse_is_placeholder(Arena *a, const Diag *d);

/* Whether a document lacks its `kind` or the like in a chart that names no API anywhere. Such a
 * chart prints values, or samples of its helpers. */
bool excuse_is_no_object(const ChartRun *run, const Diag *d);

#endif

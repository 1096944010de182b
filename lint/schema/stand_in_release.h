/* Without `--release`, a chart is rendered as `release-name`. A name that is too long only with
 * those 12 characters is no proof that an install fails. */
#ifndef PREFLIGHT_LINT_SCHEMA_STAND_IN_RELEASE_H
#define PREFLIGHT_LINT_SCHEMA_STAND_IN_RELEASE_H

#include "kube/names.h"
#include "lint/check.h"

/* `d` says that `text` has more than `most` characters, or lacks `format`. It becomes a warning if
 * a short release name would mend that. It may be NULL. */
void stand_in_excuse_length(const Lint *lint, Diag *d, Str text, size_t most);
void stand_in_excuse_format(const Lint *lint, Diag *d, Str text, Format format);

#endif

/* An update of a custom resource may keep a value that its CRD no longer allows. */
#ifndef PREFLIGHT_LINT_SCHEMA_RATCHET_H
#define PREFLIGHT_LINT_SCHEMA_RATCHET_H

#include "lint/schema/walk.h"

enum { FIRST_WITH_RATCHETING = 30 };

#define RATCHET_NOTE "the cluster's object has the same, so the server takes it until it changes"

/* Makes warnings of the walk's reports from `first` on, if the cluster's object has the same value
 * at that place. */
void ratchet_excuse(Walk *w, const Frame *at, size_t first);

#endif

/* Silences findings by comment and by annotation. */
#ifndef PREFLIGHT_CLI_FILTER_SUPPRESS_H
#define PREFLIGHT_CLI_FILTER_SUPPRESS_H

#include "cli/filter/scope.h"

/* Removes the suppressed findings and returns their number. Adds an `unused-suppression` finding
 * for each suppression that silenced nothing, if this run could have found what it names. */
size_t suppress_findings(Report *report, const Scopes *scopes, const Options *options);

#endif

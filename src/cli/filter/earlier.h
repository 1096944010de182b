/* The plain files of a folder are one release, often a whole repository's. A change to one of them
 * answers for what it breaks in the others, but not for what was wrong there before. */
#ifndef PREFLIGHT_CLI_FILTER_EARLIER_H
#define PREFLIGHT_CLI_FILTER_EARLIER_H

#include "cli/filter/changed.h"

/* Removes what `report` says of unchanged plain files, if a check of the files as they were says
 * it too. Where that check cannot be made, everything stays. `report` has had its suppressions
 * applied, and no severity changed. */
void earlier_drop_old_findings(const Changes *changes, const Context *context, const Inputs *inputs,
                               Report *report);

#endif

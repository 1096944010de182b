/* Carries out the file changes that --fix has verified. */
#ifndef PREFLIGHT_CLI_FILTER_FIXES_H
#define PREFLIGHT_CLI_FILTER_FIXES_H

#include "diag/report.h"

/* Leaves one change for each file, with only the edits of the findings still in the report. */
void fixes_keep_wanted(Report *report);

/* Writes each changed file in one step, in the encoding that it had. Removes the findings that
 * this mends and returns their number. A file that cannot be written is a failure. */
size_t fixes_write(Report *report);

#endif

/* The counts that end a long text report. */
#ifndef PREFLIGHT_CLI_OUTPUT_TOTALS_H
#define PREFLIGHT_CLI_OUTPUT_TOTALS_H

#include "cli/output/formats.h"
#include "cli/output/pen.h"

/* Findings by rule, and by chart or file. Nothing for a report that can be taken in at a glance. */
void totals_write(Pen *pen, const ReportView *view);

#endif

/* What follows the findings in the text report. Each part is empty when it has nothing to say. */
#ifndef PREFLIGHT_CLI_OUTPUT_SUMMARY_H
#define PREFLIGHT_CLI_OUTPUT_SUMMARY_H

#include "cli/output/formats.h"
#include "cli/output/pen.h"

/* Workloads against groups of nodes. */
void summary_placement(Pen *pen, const ReportView *view);
void summary_missed_arms(Pen *pen, const ReportView *view);
void summary_unchecked(Pen *pen, const ReportView *view);
/* The last line: what was found, in what. */
void summary_line(Pen *pen, const ReportView *view);

#endif

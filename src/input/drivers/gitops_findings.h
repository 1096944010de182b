/* Which diagnostics of a deployed chart are reported, and where. */
#ifndef PREFLIGHT_INPUT_DRIVERS_GITOPS_FINDINGS_H
#define PREFLIGHT_INPUT_DRIVERS_GITOPS_FINDINGS_H

#include "input/gitops/install.h"
#include "search/trial/evaluate.h"

void gitops_findings_report(const Install *install, const ChartRun *run, const Evaluation *given,
                            Report *report);

#endif

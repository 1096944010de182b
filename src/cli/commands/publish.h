/* Sends a finished report where --format, --output and --diff say. */
#ifndef PREFLIGHT_CLI_COMMANDS_PUBLISH_H
#define PREFLIGHT_CLI_COMMANDS_PUBLISH_H

#include "cli/commands/arguments.h"
#include "cli/output/formats.h"

/* `report` is the view's, and gets a failure if --output cannot be written. False if stdout
 * could not be. */
bool publish_report(Arena *a, const Arguments *arguments, ReportView *view, Report *report);

#endif

/* One line on a terminal's stderr that says what a long run is doing. */
#ifndef PREFLIGHT_CLI_OUTPUT_PROGRESS_H
#define PREFLIGHT_CLI_OUTPUT_PROGRESS_H

#include "invocation/context.h"

/* Shows nothing in the first second, and nothing at all unless stderr is a terminal. */
Progress progress_start(Arena *a);
/* Wipes the line. Call it once the work has ended, before printing. */
void progress_clear(Progress progress);

#endif

/* The only way to stdout and stderr. */
#ifndef PREFLIGHT_CLI_OUTPUT_OUTPUT_H
#define PREFLIGHT_CLI_OUTPUT_OUTPUT_H

#include "diag/report.h"

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

/* Writes `text` to stdout as it is. On false (a closed pipe, a full disk) stderr has the cause. */
bool output_print(Str text);
/* Writes `text`, which is already escaped, to stderr. */
void output_print_error(Str text);
/* Says "preflight: ..." on stderr, with users' text in it made harmless. */
void output_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* output_error for each of the report's failures. */
void output_failures(const Report *report);

bool output_stdout_has_color(ColorChoice choice);
bool output_stderr_has_color(ColorChoice choice);
/* The columns of the terminal on stderr; 0 if there is none that can redraw a line. */
size_t output_stderr_columns(void);

#endif

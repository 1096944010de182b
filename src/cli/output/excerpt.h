/* Source lines with carets under them, as the text report shows a finding. */
#ifndef PREFLIGHT_CLI_OUTPUT_EXCERPT_H
#define PREFLIGHT_CLI_OUTPUT_EXCERPT_H

#include "cli/output/pen.h"
#include "diag/finding.h"

/* The columns that the finding's line numbers need. */
size_t excerpt_gutter_width(const Finding *f);

/* The finding's place and its related places, file by file. */
void excerpt_places(Pen *pen, const Finding *f, size_t gutter);
/* The rendered lines around the fault, with a mark at the one that holds it. */
void excerpt_rendered(Pen *pen, const Finding *f, size_t gutter);
/* The lines as they would read after the finding's fix. */
void excerpt_edits(Pen *pen, const Finding *f, size_t gutter);

#endif

/* Values files are mostly comments, and reading those costs more than running the templates. */
#ifndef PREFLIGHT_HELM_CHART_COMMENTS_H
#define PREFLIGHT_HELM_CHART_COMMENTS_H

#include "syntax/yaml/load.h"

/* Parses a copy of `source` without its comment lines, and gives the tree that the whole text
 * would give, spans included. False for anything but one plain, valid document, and whenever the
 * copy might mean something else: parse the whole text then. */
bool comments_skip_and_parse(Arena *a, const Source *source, YamlDocument *out);

#endif

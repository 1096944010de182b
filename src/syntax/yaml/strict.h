/* The verdict of a strict YAML 1.2 parser (libfyaml). */
#ifndef PREFLIGHT_SYNTAX_YAML_STRICT_H
#define PREFLIGHT_SYNTAX_YAML_STRICT_H

#include "syntax/yaml/load.h"

/* On false, `error` has the problem and its place. */
bool yaml_strict_accepts(Arena *a, Span text, YamlError *error);

#endif

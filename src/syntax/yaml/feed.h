/* Hands text to libyaml's parser. Private to the loader. */
#ifndef PREFLIGHT_SYNTAX_YAML_FEED_H
#define PREFLIGHT_SYNTAX_YAML_FEED_H

#include <yaml.h>

#include "base/core/str.h"

/* `parser` is freshly initialised, and `text` is taken to be UTF-8. */
void feed_parser(yaml_parser_t *parser, Str text);

#endif

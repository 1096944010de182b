/* Follows the scalars that go on over several lines, such as the descriptions in a CRD. What looks
 * like a template's action there is only text. */
#ifndef PREFLIGHT_INPUT_DISCOVER_WRAPPED_H
#define PREFLIGHT_INPUT_DISCOVER_WRAPPED_H

#include "syntax/yaml/nesting.h"

/* Start from {0}. */
typedef struct {
    YamlText block;
    char quote;          /* of the string that is open; else 0 */
    size_t prose_column; /* the least for a further line of plain prose; 0 when none is open */
} Wrapped;

/* Whether the line continues a scalar: a block, a quoted or a plain one. Pass each line in turn. */
bool wrapped_takes(Wrapped *wrapped, Str line, const YamlLine *yaml);

#endif

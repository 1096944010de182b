/* From a byte of rendered text back to the template and the values line that wrote it.
 * Nothing is built ahead: each question walks the lineage of one traced render. */
#ifndef TEMPLATE_SOURCE_MAP_H
#define TEMPLATE_SOURCE_MAP_H

#include "template/engine/template.h"

/* A Source for a traced render's text, with its `trace` callback. `output` is copied; what it
 * points to is borrowed. */
Source *source_map_new(Arena *arena, Str path, const Output *output);
/* The output of such a source. NULL for any other. */
const Output *source_map_output(const Source *source);

/* What that callback answers. False when `output` has no segments. */
bool source_map_trace(const Output *output, uint32_t offset, Arena *arena, Origin *out);

/* Where an error is, with its chain of includes. For an error inside `tpl` text, `value` is the
 * values entry that holds the text and `template` the call. */
Origin template_error_origin(Arena *arena, const TemplateError *error);

#endif

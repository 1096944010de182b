/* What `helm install --dry-run`, `helm upgrade --dry-run` and `helm get all` print: manifests
 * between a header, the values and the notes. */
#ifndef PREFLIGHT_INPUT_DISCOVER_HELM_OUTPUT_H
#define PREFLIGHT_INPUT_DISCOVER_HELM_OUTPUT_H

#include "base/core/source.h"

typedef VEC(Span) ManifestSections;

/* The parts of a file that hold manifests: those under HOOKS: and MANIFEST: in such output, and
 * all of any other file. */
ManifestSections helm_output_sections(Arena *a, const Source *source);

/* The namespace that such output names. Empty for any other text, and for releases of several. */
Str helm_output_namespace(Str text);

#endif

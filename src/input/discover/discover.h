/* Turns the paths that the user gave into inputs. */
#ifndef PREFLIGHT_INPUT_DISCOVER_DISCOVER_H
#define PREFLIGHT_INPUT_DISCOVER_DISCOVER_H

#include "invocation/input.h"

/* The inputs under options->paths, in a fixed order, each chart once. A path that cannot be read
 * is a failure in `report`; a named file that is not understood is unchecked. */
Inputs discover_inputs(Arena *a, const Options *options, Report *report);

/* Whether Helm gives this file a meaning of its own: Chart.yaml, values.yaml, a template. */
bool discover_helm_reads(Arena *a, Str chart, Str path);

/* Input.tree for a path: the git repository that holds it, else the folder itself. */
Str run_tree_for(Arena *a, Str path);
/* Whether a path in the working directory's tree is led out of it, or nowhere, by a link. It need
 * not exist. */
bool run_leaves_working_tree(Arena *a, Str path);

/* Whether a file outside any chart is a Go-templated Kubernetes manifest. */
bool operator_template_recognise(Str text);

#endif

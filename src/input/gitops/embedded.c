/* The string's text is the truth, since variables may have been filled in. What was written gives
 * the places. */
#include "input/gitops/embedded.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "kube/kustomize/tree.h"

/* A generated entry has the span of its line under `files`: `values.yaml=prod.yaml`. */
static Span generating_file(Arena *a, const Node *string)
{
    Str line = span_text(string->span), why;
    Str name = str_drop(line, str_find_char(line, '=') + 1);
    Str folder = path_dir(string->span.source->path), path = path_join(a, folder, name), real;
    bool is_beside = file_real_path(a, folder, &real) && file_is_inside(a, path, real);
    const Source *file = is_beside ? file_load(a, path, &why) : NULL;
    return file ? source_span(file) : (Span){0};
}

static Span written_text(Arena *a, const Node *string)
{
    Span span = string->span;
    Str text = span_text(span);
    if (!span.source || span.source->trace)
        return (Span){0};
    if (!str_has_char(text, '\n'))
        return generating_file(a, string);
    size_t header = str_find_char(text, '\n');
    bool is_literal_block = str_has_char(str_slice(text, 0, header), '|');
    return is_literal_block ? span_of(span.source, span.start + header + 1, span.end) : (Span){0};
}

static void graft(Node *node, const Node *written, Span fallback)
{
    node->span = written ? written->span : fallback;
    for (size_t i = 0; i < node_count(node); i++) {
        if (node_is_list(node)) {
            graft(tree_item(node, i), node_item(written, i), node->span);
            continue;
        }
        Pair *pair = (Pair *)&node->pairs[i];
        const Pair *twin =
            node_count(written) == node_count(node) ? node_pair_at(written, i) : NULL;
        pair->key.span = twin ? twin->key.span : node->span;
        graft(&pair->value, twin ? &twin->value : NULL, node->span);
    }
}

const Node *embedded_load(Arena *a, const Node *string, YamlError *error)
{
    Span range = written_text(a, string);
    YamlDocument written = {0};
    YamlError placed;
    bool is_written_wrong = range.source && !yaml_load_first(a, range, &written, &placed);
    const Node *root = yaml_load(a, source_new(a, S(""), node_text(string)), error);
    if (!root && is_written_wrong)
        *error = placed;
    else if (!root)
        *error = (YamlError){.problem = error->problem, .at = string->span};
    if (!root)
        return NULL;
    Node *copy = NEW(a, Node);
    *copy = tree_copy(a, root, NULL);
    graft(copy, is_written_wrong ? NULL : written.root, string->span);
    return copy;
}

/* Flux's variables and YAML inside a string. The first document is a Kustomization, and the others
 * are what it builds. */
#include "input/gitops/embedded.h"
#include "input/gitops/substitute.h"
#include "tests/fuzz/harness.h"

static void require_spans(const Node *node)
{
    require(node->span.source && node->span.end <= node->span.source->text.len);
    NODE_EACH_ITEM (item, node)
        require_spans(item);
    NODE_EACH_PAIR (pair, node)
        require_spans(&pair->value);
}

static void fuzz(Arena *a, Str input)
{
    YamlDocuments documents = {0};
    YamlError error;
    KustomizeBuild build = {0};
    Scope scope = {a, .report = &(Report){.arena = a}};
    const Source *source = source_new(a, S("/no-such-tree/input"), str_copy(a, input));
    yaml_load_all(a, source_span(source), &documents, &error);
    VEC_EACH (document, &documents) {
        if (!node_is_map(document->root))
            return;
        VEC_PUSH(a, &build.objects, (KustomizeObject){document->root, document->span});
        register_add(a, &scope.own, object_new(a, document->root, document->span), NULL);
    }
    if (!documents.len)
        return;
    substitute_variables(&scope, object_new(a, documents.items->root, documents.items->span),
                         &build);
    VEC_EACH (object, &build.objects) {
        const Node *data = node_get(object->root, "data");
        require_spans(object->root);
        NODE_EACH_PAIR (pair, data) {
            const Node *values = embedded_load(a, &pair->value, &error);
            require(values || error.at.source == source);
            if (values)
                require_spans(values);
        }
    }
}

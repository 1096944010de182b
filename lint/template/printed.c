/* Walks rendered objects for the rules about printed text. */
#include "lint/template/printed.h"

enum { MOST_REPORTS = 20 };

static void walk(Lint *lint, const Node *node, PrintedVisitor *visit, int *reports)
{
    if (*reports >= MOST_REPORTS)
        return;
    if ((node_is_string(node) || node_is_list(node)) && visit(lint, node)) {
        ++*reports;
        return;
    }
    NODE_EACH_ITEM (item, node)
        walk(lint, item, visit, reports);
    NODE_EACH_PAIR (pair, node) {
        walk(lint, &pair->key, visit, reports);
        walk(lint, &pair->value, visit, reports);
    }
}

void printed_walk(Lint *lint, const Object *object, PrintedVisitor *visit)
{
    bool rendered = object->document.source->trace || object->helm_source.len;
    int reports = 0;
    if (rendered && !object->from_crds_folder && !str_is(object->kind, "CustomResourceDefinition"))
        walk(lint, object->root, visit, &reports);
}

bool printed_is_quotation(Lint *lint, Span slip)
{
    Origin origin;
    if (!span_trace(slip, lint->arena, &origin))
        return false;
    Str text = span_text(slip);
    return str_contains(span_text(origin.template), text) ||
           str_contains(span_text(origin.template), S(".Files.")) ||
           str_contains(span_text(origin.value), text);
}

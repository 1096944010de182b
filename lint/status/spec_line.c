/* Looks in the container at fault first, then in the whole pod. */
#include "lint/status/spec_line.h"

typedef struct {
    const Sighting *seen;
    Str field;
    Span named, first;
} Hunt;

/* The kubelet writes a Secret as `shop/db`, and the spec as `db`. */
static bool is_named(const Sighting *seen, const Node *scalar)
{
    Str text = node_text(scalar);
    VEC_EACH (word, &seen->words) {
        Str last_part = str_drop(*word, str_find_last_char(*word, '/') + 1);
        if (text.len && (str_eq(text, *word) || str_eq(text, last_part)))
            return true;
    }
    return false;
}

static void walk(Hunt *hunt, const Node *node, bool is_within)
{
    if (is_within && !hunt->named.source && is_named(hunt->seen, node))
        hunt->named = node->span;
    NODE_EACH_ITEM (item, node)
        walk(hunt, item, is_within);
    NODE_EACH_PAIR (pair, node) {
        bool is_field = str_eq(node_text(&pair->key), hunt->field);
        if (is_field && !hunt->first.source)
            hunt->first = node_is_scalar(&pair->value) ? pair->value.span : pair->key.span;
        walk(hunt, &pair->key, is_within);
        walk(hunt, &pair->value, is_within || is_field);
    }
}

Span spec_line(const Object *object, Str container, const Sighting *seen)
{
    const Container *own = NULL;
    VEC_EACH (each, &object->pod->containers)
        if (container.len && str_eq(each->name, container))
            own = each;
    Hunt hunt = {seen};
    for (size_t i = 0; seen && i < seen->symptom->fields.len; i++) {
        hunt.field = seen->symptom->fields.items[i];
        if (own)
            walk(&hunt, own->node, false);
        NODE_EACH_PAIR (pair, object->pod->spec) {
            /* Another container's `command` is not the one that failed. */
            bool holds_containers = STR_IN(node_text(&pair->key), "containers", "initContainers");
            if (!own || !holds_containers)
                walk(&hunt, &(Node){.pairs = pair, .len = 1, .kind = NODE_MAP}, false);
        }
    }
    if (hunt.named.source)
        return hunt.named;
    if (hunt.first.source)
        return hunt.first;
    return own ? container_span(own) : object_span(object);
}

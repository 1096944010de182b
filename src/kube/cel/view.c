/* What the walks of custom and of built-in objects share. */
#include "kube/cel/view.h"

#include "kube/placeholder.h"
#include "kube/redacted.h"

/* In rendered text and on stdin, every tool has had its turn. */
static bool is_placeholder(const Node *node)
{
    const Source *source = node->span.source;
    return source && !source->trace && !str_is(source->path, "-") &&
           placeholder_is_marked(node_text(node));
}

static CelValue read_scalar(const View *view, const Node *node)
{
    int64_t whole;
    double real;
    if (node_is_null(node))
        return cel_null();
    if (view->hides && view->hides(view->arena, node))
        return cel_string(S("***"));
    if (node_int(node, &whole))
        return cel_int(whole);
    if (node_float(node, &real))
        return cel_double(real);
    if (!node_is_string(node))
        return cel_bool(node_is_true(node));
    if (str_contains(node_text(node), S(KUBE_REDACTED)))
        return cel_unknown(S(VIEW_NOT_IN_SNAPSHOT));
    return view->is_written && is_placeholder(node) ? cel_unknown(S("a placeholder"))
                                                    : cel_string(node_text(node));
}

CelValue view_scalar(const View *view, const Node *node)
{
    CelValue value = read_scalar(view, node);
    value.origin = view->is_written ? node : NULL;
    return value;
}

void view_put(const View *view, CelMap *map, const Pair *pair, CelValue value)
{
    const Node *key = view->is_written ? &pair->key : NULL;
    if (value.kind == CEL_LIST || value.kind == CEL_MAP)
        value.origin = key;
    cel_map_put(view->arena, map, (CelValue){CEL_STRING, key, .text = node_text(&pair->key)},
                value);
}

void view_doubt_live_fields(const View *view, CelMap *map, const Node *live)
{
    NODE_EACH_PAIR (pair, live)
        if (!cel_map_field(map, node_text(&pair->key)))
            cel_map_put_doubt(view->arena, map, node_text(&pair->key), S(VIEW_KEPT_FIELD));
}

bool view_is_extract(const Object *object)
{
    return object->live && !node_at(object->root, "metadata.resourceVersion");
}

CelMap *view_child(Arena *a, CelValue parent, const char *key)
{
    const CelEntry *entry = cel_map_field(parent.map, str_from(key));
    if (entry && entry->value.kind == CEL_MAP)
        return (CelMap *)entry->value.map;
    CelMap *child = NEW(a, CelMap);
    child->why_open =
        entry && entry->value.kind == CEL_UNKNOWN ? entry->value.text : parent.map->why_open;
    cel_map_set(a, (CelMap *)parent.map, str_from(key), cel_map(child));
    return child;
}

void view_may_add_item(Arena *a, CelValue owner, const char *key, Str fields)
{
    if (owner.kind != CEL_MAP)
        return;
    const CelEntry *entry = cel_map_field(owner.map, str_from(key));
    CelList *list = entry && entry->value.kind == CEL_LIST ? (CelList *)entry->value.list : NULL;
    if (!list) {
        list = NEW(a, CelList);
        cel_map_set(a, (CelMap *)owner.map, str_from(key), cel_list(list));
    }
    CelMap *item = NEW(a, CelMap);
    list->why_open = S("the volumes that are added to a pod");
    for (Str name; str_next_word(&fields, &name);)
        cel_map_put_doubt(a, item, name, list->why_open);
    list->further_item = arena_copy(a, &(CelValue){CEL_MAP, .map = item}, sizeof(CelValue));
}

void view_leave_open(CelValue value, Str why)
{
    if (value.kind == CEL_LIST)
        ((CelList *)value.list)->why_open = why;
    else if (value.kind == CEL_MAP)
        ((CelMap *)value.map)->why_open = why;
}

/* JSON patches (RFC 6902), with the liberties of Kustomize's library: `replace` adds a key that is
 * absent, and a negative index counts from the end. */
#include "kube/kustomize/builder.h"
#include "syntax/yaml/scalar.h"

/* The last step of a path, and the map or list in which it is taken. */
typedef struct {
    Node *parent;
    Str key;
    const Node *path;
} Slot;

typedef struct {
    Layer *layer;
    Resource *resource;
} Patcher;

static bool index_in(const Node *list, Str key, size_t extra, size_t *index)
{
    int64_t written, count = (int64_t)(node_count(list) + extra);
    if (!str_to_i64(key, &written) || written >= count || written < -count)
        return false;
    *index = (size_t)(written < 0 ? written + count : written);
    return true;
}

static Node *child(Node *parent, Str key)
{
    size_t index;
    if (node_is_list(parent))
        return index_in(parent, key, 0, &index) ? tree_item(parent, index) : NULL;
    return tree_find(parent, key);
}

static bool refuse_absent(Patcher *p, const Node *path, Str absent)
{
    Arena *a = p->layer->arena;
    /* A step that we could not take, such as a remote patch, may have added it. */
    if (p->resource->is_open)
        return false;
    KustomizeFault *fault =
        fault_add(p->layer, KUSTOMIZE_REFUSED, path->span, "%.*s has no `%.*s`",
                  STR_ARG(resource_title(a, p->resource)), STR_ARG(str_excerpt(a, absent, 200)));
    fault->help = S("a JSON patch makes no parents; in a key, write `/` as `~1`");
    fault->other = resource_span(p->resource);
    fault->other_message = S("the object is here");
    return false;
}

static bool find_slot(Patcher *p, const Node *operation, const char *field, Slot *slot)
{
    Arena *a = p->layer->arena;
    const Node *path = node_get(operation, field);
    Str whole = node_text(path), rest, step;
    if (!str_cut(whole, '/', &step, &rest))
        return refuse(p->layer, path ? path->span : operation->span,
                      "this operation needs a `%s` such as /spec/replicas", field);
    *slot = (Slot){&p->resource->root, .path = path};
    for (;;) {
        bool goes_on = str_cut(rest, '/', &step, &rest);
        slot->key = str_replace(a, str_replace(a, step, S("~1"), S("/")), S("~0"), S("~"));
        if (!goes_on)
            return true;
        slot->parent = child(slot->parent, slot->key);
        if (!node_is_map(slot->parent) && !node_is_list(slot->parent))
            return refuse_absent(p, path, str_slice(whole, 0, whole.len - rest.len - 1));
    }
}

static bool put(Patcher *p, const Slot *slot, Node value, bool inserts)
{
    Arena *a = p->layer->arena;
    size_t index = slot->parent->len;
    if (node_is_map(slot->parent)) {
        tree_set(a, slot->parent, slot->key, value);
        tree_pair(slot->parent, slot->key)->key.span = slot->path->span;
        return true;
    }
    bool appends = inserts && str_is(slot->key, "-");
    if (!appends && !index_in(slot->parent, slot->key, inserts, &index))
        return refuse_absent(p, slot->path, node_text(slot->path));
    if (inserts)
        tree_insert(a, slot->parent, index, value);
    else
        *tree_item(slot->parent, index) = value;
    return true;
}

static bool take(Patcher *p, const Slot *slot, Node *taken)
{
    Node *value = child(slot->parent, slot->key);
    if (!value)
        return refuse_absent(p, slot->path, node_text(slot->path));
    *taken = *value;
    if (node_is_map(slot->parent))
        tree_remove(slot->parent, slot->key);
    else
        tree_remove_item(slot->parent, (size_t)(value - slot->parent->items));
    return true;
}

/* The value that the operation brings: its own, or the one at `from`. */
static bool fetch_value(Patcher *p, const Node *operation, Str name, Node *value)
{
    const Node *found = node_get(operation, "value");
    Slot from;
    if (STR_IN(name, "move", "copy")) {
        if (!find_slot(p, operation, "from", &from))
            return false;
        if (str_is(name, "move"))
            return take(p, &from, value);
        found = child(from.parent, from.key);
    }
    *value = found ? layer_copy(p->layer, found) : tree_empty(NODE_NULL, operation->span);
    return true;
}

static bool apply(Patcher *p, const Node *operation)
{
    const Node *op = node_get(operation, "op"), *path = node_get(operation, "path");
    Str name = node_text(op);
    Node value;
    Slot slot;
    if (!STR_IN(name, "add", "remove", "replace", "move", "copy", "test"))
        return refuse(p->layer, op ? op->span : operation->span,
                      "`op` must be add, remove, replace, move, copy or test");
    if (!fetch_value(p, operation, name, &value))
        return false;
    bool is_whole = node_is_string(path) && !path->len;
    if (is_whole && str_is(name, "replace") && node_is_map(&value)) {
        p->resource->root = value;
        return true;
    }
    if (!find_slot(p, operation, "path", &slot))
        return false;
    if (str_is(name, "remove"))
        return take(p, &slot, &value);
    if (!str_is(name, "test"))
        return put(p, &slot, value, !str_is(name, "replace"));
    return node_equal(child(slot.parent, slot.key), &value) || p->resource->is_open ||
           refuse(p->layer, path->span, "this `test` fails for %.*s",
                  STR_ARG(resource_title(p->layer->arena, p->resource)));
}

/* The object has been through JSON, which forgets needless quotes and spells each null. Later
 * merges go by both. */
static void forget_spelling(Node *node, size_t depth)
{
    tree_check_depth(depth);
    tree_spend(1);
    if (node_is_null(node))
        *node = tree_plain(S("null"), node->span);
    if (node_is_string(node) && node->style == STYLE_QUOTED &&
        scalar_resolve(node_text(node)).kind == NODE_STRING)
        node->style = STYLE_PLAIN;
    TREE_EACH_ITEM (item, node)
        forget_spelling(item, depth + 1);
    TREE_EACH_PAIR (pair, node)
        forget_spelling(&pair->value, depth + 1);
}

bool json_patch_apply(Layer *l, Resource *resource, const Node *operations)
{
    Patcher patcher = {l, resource};
    bool ok = true;
    /* Kustomize keeps its own notes in the annotations, so a patch finds that map there. */
    if (resource->earlier.len || resource->is_generated)
        tree_ensure(l->arena, resource_metadata(l->arena, resource), S("annotations"), NODE_MAP,
                    resource->document);
    NODE_EACH_ITEM (operation, operations) {
        bool is_metadata = str_starts(node_text_at(operation, "path"), S("/metadata"));
        if (str_is(resource->id.kind, "Secret") && !is_metadata)
            note_secrets(l, node_get(operation, "value"));
        ok = ok && apply(&patcher, operation);
    }
    forget_spelling(&resource->root, 0);
    resource->linked.len = 0;
    resource_refresh(resource);
    return ok || resource->is_open;
}

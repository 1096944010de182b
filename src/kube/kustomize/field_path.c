/* Kustomize reads a source's path and a target's path by different rules. */
#include "kube/kustomize/field_path.h"

#include "kube/kustomize/builder.h"

StrVec field_path_split(Arena *a, Str path)
{
    StrVec steps = {0};
    for (path = str_strip_prefix(path, S(".")); path.len;) {
        size_t close = str_starts(path, S("[")) ? str_find(path, S("].")) : STR_NONE;
        if (close == STR_NONE && str_starts(path, S("[")) && str_ends(path, S("]")))
            close = path.len - 1;
        tree_check_depth(steps.len);
        if (close == STR_NONE) {
            VEC_PUSH(a, &steps, fields_next_key(a, &path, '.'));
            continue;
        }
        Str step = str_replace(a, str_slice(path, 0, close + 1), S("\\."), S("."));
        bool is_key = !str_has_char(step, '=') && str_has_char(step, '.');
        VEC_PUSH(a, &steps, is_key ? str_slice(step, 1, step.len - 1) : step);
        path = str_drop(path, close + 2);
    }
    return steps;
}

static bool is_filter(Str step)
{
    return str_starts(step, S("[")) && str_ends(step, S("]"));
}

/* `[name=app]`, or `[=app]` in a list of scalars. */
static bool read_filter(Str step, Str *key, Str *value)
{
    return str_cut(str_slice(step, 1, step.len - 1), '=', key, value);
}

static const Node *compared_part(const Node *item, Str key)
{
    return key.len ? node_find(item, key) : item;
}

static const Node *find_step(const Node *node, Str step)
{
    uint64_t index;
    Str key, value;
    tree_spend(node_count(node));
    if (str_to_u64(step, &index))
        return node_item(node, index);
    if (str_is(step, "-"))
        return node_item(node, node_count(node) - 1);
    if (!is_filter(step) || !read_filter(step, &key, &value))
        return node_find(node, step);
    NODE_EACH_ITEM (item, node)
        if (str_eq(node_text(compared_part(item, key)), value))
            return item;
    return NULL;
}

const Node *field_path_find(const Node *root, const StrVec *steps)
{
    VEC_EACH (step, steps)
        root = step->len ? find_step(root, *step) : root;
    return root;
}

static bool follow(FieldPathWalk *w, Node *node, size_t step, bool is_new);

/* What must be created so that the path can go on with this step. */
static Node holder_for(const FieldPathWalk *w, size_t step)
{
    uint64_t index;
    if (step == w->steps.len)
        return tree_empty(NODE_NULL, w->at);
    bool is_list = is_filter(w->steps.items[step]) || str_to_u64(w->steps.items[step], &index);
    return tree_empty(is_list ? NODE_LIST : NODE_MAP, w->at);
}

static bool follow_filter(FieldPathWalk *w, Node *list, size_t step)
{
    Str key, value, error;
    size_t before = w->visits;
    if (!read_filter(w->steps.items[step], &key, &value))
        return false;
    const Regex *pattern = regex_compile(w->arena, value, &error);
    if (!pattern)
        return false;
    TREE_EACH_ITEM (item, list) {
        const Node *part = compared_part(item, key);
        if (part && select_matches(pattern, node_text(part)) && !follow(w, item, step + 1, false))
            return false;
    }
    if (w->visits > before || !w->creates)
        return true;
    Node item = key.len ? tree_empty(NODE_MAP, w->at) : tree_plain(value, w->at);
    if (key.len)
        tree_set(w->arena, &item, key, tree_plain(value, w->at));
    return follow(w, tree_append(w->arena, list, item), step + 1, false);
}

static bool follow_in_list(FieldPathWalk *w, Node *list, size_t step)
{
    uint64_t index;
    tree_spend(list->len);
    if (is_filter(w->steps.items[step]))
        return follow_filter(w, list, step);
    if (str_is(w->steps.items[step], "*")) {
        TREE_EACH_ITEM (item, list)
            if (!follow(w, item, step + 1, false))
                return false;
        return true;
    }
    if (!str_to_u64(w->steps.items[step], &index))
        return false;
    if (index == list->len && w->creates)
        return follow(w, tree_append(w->arena, list, holder_for(w, step + 1)), step + 1, true);
    return index < list->len && follow(w, tree_item(list, index), step + 1, false);
}

static bool follow(FieldPathWalk *w, Node *node, size_t step, bool is_new)
{
    if (step == w->steps.len) {
        w->visits++;
        return w->visit(w->data, node, is_new);
    }
    /* Kustomize writes into a null without making a map of it, and so loses the value. */
    if (node_is_null(node)) {
        w->visits += w->creates;
        return true;
    }
    if (node_is_list(node))
        return follow_in_list(w, node, step);
    Str key = w->steps.items[step];
    if (!node_is_map(node) || is_filter(key))
        return false;
    Node *value = tree_find(node, key);
    if (value || !w->creates)
        return !value || follow(w, value, step + 1, false);
    return follow(w, tree_set(w->arena, node, key, holder_for(w, step + 1)), step + 1, true);
}

bool field_path_visit(FieldPathWalk *walk, Node *root)
{
    return walk->steps.len && follow(walk, root, 0, false);
}

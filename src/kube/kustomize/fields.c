/* Follows a field spec through an object. */
#include "kube/kustomize/fields.h"

#include "kube/kustomize/tree.h"

Str fields_next_key(Arena *a, Str *path, char separator)
{
    Str key, more;
    bool goes_on = str_cut(*path, separator, &key, path);
    for (size_t joined = 0; goes_on && str_ends(key, S("\\")); joined++) {
        tree_check_depth(joined);
        goes_on = str_cut(*path, separator, &more, path);
        key = str_join(a, (Str[]){str_slice(key, 0, key.len - 1), more}, 2, (Str){&separator, 1});
    }
    return key;
}

static bool follow(Arena *a, Node *node, Str path, FieldVisit *visit, size_t depth);

static bool follow_key(Arena *a, Node *map, Str path, FieldVisit *visit, size_t depth)
{
    Str written = fields_next_key(a, &path, '/'), key = str_strip_suffix(written, S("[]"));
    bool is_list = key.len < written.len;
    Node *value = tree_find(map, key);
    if (is_list && value && node_is_null(value))
        *value = tree_empty(NODE_LIST, value->span);
    if (!is_list && visit->spec->creates && visit->creates != CREATE_NOTHING) {
        bool is_map = path.len || visit->creates == CREATE_MAP;
        value = tree_ensure(a, map, key, is_map ? NODE_MAP : NODE_NULL, visit->at);
    }
    return !value || follow(a, value, path, visit, depth + 1);
}

static bool follow(Arena *a, Node *node, Str path, FieldVisit *visit, size_t depth)
{
    tree_check_depth(depth);
    if (!path.len)
        return visit->visit(visit, node);
    if (node_is_map(node))
        return follow_key(a, node, path, visit, depth);
    if (node_is_scalar(node)) {
        visit->obstacle = node;
        return false;
    }
    tree_spend(node_count(node));
    TREE_EACH_ITEM (item, node)
        if (!follow(a, item, path, visit, depth + 1))
            return false;
    return true;
}

bool fields_visit(Arena *a, Node *root, FieldVisit *visit)
{
    Str path = str_strip_prefix(visit->spec->path, S("/"));
    return !path.len || follow(a, root, path, visit, 0);
}

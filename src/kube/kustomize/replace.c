/* `replacements`: copies a field of one object into fields of others. */
#include "kube/kustomize/builder.h"
#include "kube/kustomize/field_path.h"

typedef struct {
    Layer *layer;
    Node value;
    bool is_unknown;            /* the source lies in what we cannot see */
    const Node *options, *path; /* of the target in hand */
    Resource *target;
    bool has_refused, has_target;
} Replacement;

static StrVec split_text(Arena *a, Str text, Str delimiter)
{
    StrVec parts = {0};
    for (size_t at; (at = str_find(text, delimiter)) != STR_NONE;) {
        VEC_PUSH(a, &parts, str_slice(text, 0, at));
        text = str_drop(text, at + delimiter.len);
    }
    VEC_PUSH(a, &parts, text);
    return parts;
}

static int64_t index_of(const Node *options)
{
    int64_t index = 0;
    node_int(node_get(options, "index"), &index);
    return index;
}

static bool take_part(Replacement *r, const Node *options)
{
    Str delimiter = node_text_at(options, "delimiter");
    if (!delimiter.len)
        return true;
    StrVec parts = split_text(r->layer->arena, node_text(&r->value), delimiter);
    uint64_t index = (uint64_t)index_of(options);
    if (!node_is_scalar(&r->value) || index >= parts.len)
        return refuse(r->layer, options->span, "the source has no part at this `index`");
    r->value = tree_string(parts.items[index], r->value.span);
    return true;
}

static bool read_source(Replacement *r, const Node *source)
{
    Layer *l = r->layer;
    ResourceId wanted = id_from_selector(source);
    const Resource *found = NULL;
    VEC_EACH (each, &l->pile->resources) {
        if (!resource_is_selected(*each, &wanted))
            continue;
        if (found)
            return refuse(l, source->span,
                          "this source selects several objects, and must select one");
        found = *each;
    }
    const Node *written = node_get(source, "fieldPath");
    Str path = str_or(node_text(written), S("metadata.name"));
    StrVec steps = field_path_split(l->arena, path);
    const Node *value = found ? field_path_find(&found->root, &steps) : NULL;
    if (node_is_scalar(value) || node_count(value)) {
        r->value = layer_copy(l, value);
        return take_part(r, node_get(source, "options"));
    }
    r->is_unknown = found ? found->is_open : l->pile->is_incomplete;
    if (r->is_unknown)
        return true;
    if (!found)
        return refuse(l, source->span, "this source selects no object of the build");
    return refuse(l, written ? written->span : source->span, "%.*s has no `%.*s`",
                  STR_ARG(resource_title(l->arena, found)), STR_ARG(path));
}

/* An index below the first part puts the value in front, and one past the last puts it behind. */
static Str splice(const Replacement *r, Str old, Str delimiter)
{
    Arena *a = r->layer->arena;
    StrVec parts = split_text(a, old, delimiter);
    Str value = node_text(&r->value);
    int64_t index = index_of(r->options);
    if (index < 0)
        return str_join(a, (Str[]){value, old}, 2, delimiter);
    if ((uint64_t)index >= parts.len)
        return str_join(a, (Str[]){old, value}, 2, delimiter);
    parts.items[index] = value;
    return str_join(a, parts.items, parts.len, delimiter);
}

/* A scalar keeps its type and takes only the text. One that is created is typed by that text. */
static bool write_field(void *replacement, Node *field, bool is_new)
{
    Replacement *r = replacement;
    Str delimiter = node_text_at(r->options, "delimiter");
    if (field->kind >= NODE_LIST || (is_new && !node_is_scalar(&r->value))) {
        *field = layer_copy(r->layer, &r->value);
        return true;
    }
    Str text = delimiter.len ? splice(r, node_text(field), delimiter)
                             : str_copy(r->layer->arena, node_text(&r->value));
    /* A part of a longer text does not answer for the rest of it. */
    Span at = delimiter.len ? field->span : r->value.span;
    Node written = node_is_string(field) ? tree_string(text, at) : tree_plain(text, at);
    tree_spend(text.len);
    if (node_is_scalar(field) && !node_is_string(field) && node_is_string(&written)) {
        r->has_refused = true;
        return refuse(r->layer, r->path->span,
                      "this field is %s, and cannot take the source's text", node_kind_name(field));
    }
    resource_overwrite(r->layer->arena, r->target, field, written);
    return true;
}

static bool write_path(Replacement *r, Resource *target, const Node *path)
{
    Arena *a = r->layer->arena;
    FieldPathWalk walk = {a, field_path_split(a, node_text(path)),         write_field,
                          r, node_is_true(node_get(r->options, "create")), path->span};
    r->path = path;
    r->target = target;
    if (str_is(target->id.kind, "Secret") && !str_starts(node_text(path), S("metadata")))
        note_secrets(r->layer, &r->value);
    bool ok = field_path_visit(&walk, &target->root) && walk.visits;
    resource_refresh(target);
    if (ok || r->has_refused || target->is_open)
        return !r->has_refused;
    KustomizeFault *fault = fault_add(r->layer, KUSTOMIZE_REFUSED, path->span, "%.*s has no `%.*s`",
                                      STR_ARG(resource_title(a, target)), STR_ARG(node_text(path)));
    fault->help = walk.creates ? S("mend the path") : S("mend the path, or set `options.create`");
    return false;
}

static bool is_target(Layer *l, const Node *target, const Resource *r, bool *matches)
{
    const Node *select = node_get(target, "select"), *rejects = node_get(target, "reject");
    ResourceId wanted = id_from_selector(select);
    *matches = resource_is_selected(r, &wanted);
    if (*matches && !select_by_metadata(l, select, r, matches))
        return false;
    NODE_EACH_ITEM (reject, rejects) {
        ResourceId id = id_from_selector(reject);
        bool has_id = id.group.len + id.version.len + id.kind.len + id.name.len + id.namespace.len;
        bool has_selector = node_text_at(reject, "labelSelector").len ||
                            node_text_at(reject, "annotationSelector").len;
        bool by_selector;
        if (!select_by_metadata(l, reject, r, &by_selector))
            return false;
        *matches &= !(has_selector && by_selector) && !(has_id && resource_is_selected(r, &id));
    }
    return true;
}

static bool write_paths(Replacement *r, Resource *resource, const Node *target)
{
    const Node *paths = node_get(target, "fieldPaths");
    Node name = tree_string(S("metadata.name"), target->span);
    if (r->is_unknown) {
        resource->is_open = true;
        return true;
    }
    NODE_EACH_ITEM (path, paths)
        if (!write_path(r, resource, path))
            return false;
    return node_count(paths) || write_path(r, resource, &name);
}

static bool write_target(Replacement *r, const Node *target)
{
    const Node *select = node_get(target, "select");
    bool matches;
    if (!node_is_map(select))
        return refuse(r->layer, target->span, "this target needs a `select`");
    r->options = node_get(target, "options");
    VEC_EACH (each, &r->layer->pile->resources) {
        if (!is_target(r->layer, target, *each, &matches) ||
            (matches && !write_paths(r, *each, target)))
            return false;
        r->has_target |= matches;
    }
    return true;
}

static bool replace_one(Layer *l, const Node *entry)
{
    const Node *source = node_get(entry, "source"), *given = node_get(entry, "sourceValue");
    const Node *targets = node_get(entry, "targets");
    Replacement r = {l};
    if (node_is_null(source) == node_is_null(given) || !node_is_list(targets))
        return refuse(l, entry->span,
                      "a replacement needs `targets`, and a `source` or `sourceValue`");
    if (node_is_null(source))
        r.value = layer_copy(l, given);
    else if (!read_source(&r, source))
        return false;
    NODE_EACH_ITEM (target, targets)
        if (!write_target(&r, target))
            return false;
    /* Scaffolds list each kind that may need the value, so one that matches is enough. */
    if (targets->len && !r.has_target)
        select_note_unmatched(l, node_get(targets->items, "select"), "replacement");
    return true;
}

static bool replace_from_file(Layer *l, const Node *path)
{
    Trees documents = {0};
    if (!load_file(l, path, false, &documents))
        return false;
    if (!documents.len)
        return refuse(l, path->span, "this file holds no replacement");
    Node *root = documents.items;
    bool is_list = node_is_list(root);
    for (size_t i = 0; i < (is_list ? root->len : 1); i++) {
        Node *entry = is_list ? tree_item(root, i) : root;
        format_replacement(l, entry);
        if (!replace_one(l, entry))
            return false;
    }
    return true;
}

bool replace_fields(Layer *l, const Node *entry)
{
    const Node *path = node_get(entry, "path");
    bool ok = node_text(path).len ? replace_from_file(l, path) : replace_one(l, entry);
    pile_settle(l);
    return ok;
}

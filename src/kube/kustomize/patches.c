/* Reads a patch, and finds the objects that it is for. */
#include "base/core/suggest.h"
#include "kube/kustomize/builder.h"

static bool load_patch(Layer *l, const Node *entry, const char *inline_key, Trees *documents)
{
    const Node *path = node_get(entry, "path"), *text = node_get(entry, inline_key);
    bool has_path = node_text(path).len, has_text = str_trim(node_text(text)).len;
    if (has_path == has_text)
        return refuse(l, entry->span, "a patch needs either `path` or `%s`", inline_key);
    return has_path ? load_file(l, path, false, documents) : load_inline(l, text, documents);
}

/* Puts back the field as the target has it, or takes it out. */
static void keep_field(Arena *a, Node *patch, const Node *target, const char *key)
{
    const Node *own = node_get(target, key);
    if (own)
        tree_set(a, patch, str_from(key), *own);
    else
        tree_remove(patch, str_from(key));
}

static bool merge_into(Layer *l, Resource *target, const Resource *patch, const Node *options)
{
    Arena *a = l->arena;
    bool renames = node_is_true(node_get(options, "allowNameChange"));
    bool changes_kind = node_is_true(node_get(options, "allowKindChange"));
    Resource copy = {.root = layer_copy(l, &patch->root)};
    const Node *metadata = resource_metadata(a, target);
    if (renames || changes_kind)
        resource_remember(a, target);
    keep_field(a, &copy.root, &target->root, "apiVersion");
    if (!changes_kind)
        keep_field(a, &copy.root, &target->root, "kind");
    if (!renames)
        keep_field(a, resource_metadata(a, &copy), metadata, "name");
    keep_field(a, resource_metadata(a, &copy), metadata, "namespace");
    bool ok = merge_strategic(l, target, &copy.root);
    resource_refresh(target);
    return ok;
}

/* Says in what the nearest object differs from the one that the patch names. */
static Str explain_miss(Layer *l, const ResourceId *wanted)
{
    Suggestion near = {.wanted = wanted->name};
    VEC_EACH (r, &l->pile->resources) {
        const ResourceId *id = resource_first_id(*r);
        if (!str_eq(id->kind, wanted->kind))
            continue;
        suggest_offer(&near, id->name);
        if (!str_eq(id->name, wanted->name))
            continue;
        if (!str_eq(id_namespace(id), id_namespace(wanted)))
            return str_format(l->arena, "the one of that name is in the namespace `%.*s`",
                              STR_ARG(id_namespace(id)));
        return S("the one of that name has another `apiVersion`");
    }
    if (near.best.len)
        return str_format(l->arena, "did you mean `%.*s`?", STR_ARG(near.best));
    return S("add the object to `resources`, or remove the patch");
}

static bool merge_by_identity(Layer *l, Resource *patch, const Node *options, Span at)
{
    Resources found = pile_find(l, &patch->id);
    if (found.len == 1)
        return merge_into(l, found.items[0], patch, options);
    if (!found.len && l->pile->is_incomplete) {
        VEC_PUSH(l->arena, &l->builder->strays, patch);
        return true;
    }
    Str help = found.len ? S("give the patch a `target`") : explain_miss(l, &patch->id);
    KustomizeFault *fault = fault_add(
        l, KUSTOMIZE_REFUSED, at, "this patch is for %.*s, and the build has %s",
        STR_ARG(resource_title(l->arena, patch)), found.len ? "several" : "no such object");
    fault->help = help;
    fault->other = resource_span(patch);
    fault->other_message = S("named here");
    return false;
}

/* On this way Kustomize reads the patch's labels and annotations as text first, so that `a: 1`
 * becomes a string and `a: null` deletes nothing. */
static void spell_out_metadata(Arena *a, Resource *patch)
{
    resource_spell_out(a, patch, "labels");
    resource_spell_out(a, patch, "annotations");
}

static bool merge_by_selector(Layer *l, const Resources *patches, const Node *entry)
{
    const Node *target = node_get(entry, "target");
    Resources selected = {0};
    if (patches->len > 1)
        return refuse(l, target->span, "a patch with a `target` may hold only one document");
    bool ok = select_targets(l, target, &selected);
    if (ok && !selected.len)
        select_note_unmatched(l, target, "patch");
    spell_out_metadata(l->arena, patches->items[0]);
    VEC_EACH (r, &selected)
        ok = ok && merge_into(l, *r, patches->items[0], node_get(entry, "options"));
    return ok;
}

static bool apply_operations(Layer *l, const Node *entry, const Node *operations, bool remembers)
{
    const Node *target = node_get(entry, "target");
    Resources selected = {0};
    if (!node_is_map(target))
        return refuse(l, entry->span, "a JSON patch needs a `target`");
    bool ok = select_targets(l, target, &selected);
    if (ok && !selected.len)
        select_note_unmatched(l, target, "patch");
    VEC_EACH (r, &selected) {
        if (remembers)
            resource_remember(l->arena, *r);
        ok = ok && json_patch_apply(l, *r, operations);
    }
    pile_settle(l);
    return ok;
}

bool patch_any(Layer *l, const Node *entry)
{
    Trees documents = {0};
    Resources patches = {0};
    if (!load_patch(l, entry, "patch", &documents))
        return false;
    if (documents.len && node_is_list(documents.items))
        return apply_operations(l, entry, documents.items, true);
    bool ok = load_objects(l, &documents, &patches);
    bool has_target = node_is_map(node_get(entry, "target"));
    if (ok && !patches.len)
        return has_target || refuse(l, entry->span, "this patch is empty, which Kustomize refuses");
    if (!ok)
        return false;
    if (has_target)
        ok = merge_by_selector(l, &patches, entry);
    else
        VEC_EACH (patch, &patches)
            ok &= merge_by_identity(l, *patch, node_get(entry, "options"), entry->span);
    pile_settle(l);
    return ok;
}

bool patch_strategic(Layer *l, const Node *entry)
{
    Trees documents = {0};
    Resources patches = {0};
    bool ok = load_is_inline(entry) ? load_inline(l, entry, &documents)
                                    : load_file(l, entry, false, &documents);
    ok = ok && load_objects(l, &documents, &patches);
    VEC_EACH (patch, &patches) {
        spell_out_metadata(l->arena, *patch);
        ok &= merge_by_identity(l, *patch, NULL, entry->span);
    }
    pile_settle(l);
    return ok;
}

bool patch_json(Layer *l, const Node *entry, const char *inline_key)
{
    Trees documents = {0};
    if (!node_text_at(entry, "target.name").len)
        return refuse(l, entry->span, "this JSON patch needs a `target` with a `name`");
    if (!load_patch(l, entry, inline_key, &documents))
        return false;
    if (!documents.len || !node_item(documents.items, 0))
        return refuse(l, entry->span, "this patch is no list of operations");
    return apply_operations(l, entry, documents.items, false);
}

/* `images`: gives each image of a name another name, tag or digest. */
#include "kube/kustomize/builder.h"

typedef struct {
    Layer *layer;
    const Node *entry;
    const Regex *pattern;
} Retagging;

typedef struct {
    Str name, tag, digest;
} ImageParts;

/* A colon before the first slash belongs to the registry's port. */
static ImageParts split_image(Str image)
{
    ImageParts parts;
    size_t slash = str_find_char(image, '/'), host = slash == STR_NONE ? 0 : slash;
    str_cut(str_drop(image, host), '@', &parts.name, &parts.digest);
    str_cut(parts.name, ':', &parts.name, &parts.tag);
    parts.name = str_slice(image, 0, host + parts.name.len);
    return parts;
}

/* The line to edit if the new image is wrong. */
static Span span_of_change(const Node *entry, Span unchanged)
{
    static const char *const keys[] = {"newTag", "digest", "newName", "tagSuffix"};
    for (size_t i = 0; i < COUNT(keys); i++)
        if (node_text_at(entry, keys[i]).len)
            return node_get(entry, keys[i])->span;
    return unchanged;
}

static bool retag(const Retagging *r, Node *field)
{
    Arena *a = r->layer->arena;
    if (node_is_list(field) || node_is_map(field))
        return refuse(r->layer, field->span, "`images` needs a string here, and this is %s",
                      node_kind_name(field));
    if (!node_is_scalar(field) || !select_matches(r->pattern, node_text(field)))
        return true;
    ImageParts parts = split_image(node_text(field));
    Str tag = node_text_at(r->entry, "newTag"), digest = node_text_at(r->entry, "digest");
    Str suffix = node_text_at(r->entry, "tagSuffix");
    if (tag.len || digest.len)
        parts = (ImageParts){parts.name, tag, digest};
    else if (suffix.len)
        parts = (ImageParts){parts.name, str_concat(a, parts.tag, suffix)};
    Str image = str_format(a, "%.*s%s%.*s%s%.*s",
                           STR_ARG(str_or(node_text_at(r->entry, "newName"), parts.name)),
                           parts.tag.len ? ":" : "", STR_ARG(parts.tag),
                           parts.digest.len ? "@" : "", STR_ARG(parts.digest));
    *field = tree_string(image, span_of_change(r->entry, field->span));
    return true;
}

static bool retag_field(FieldVisit *visit, Node *field)
{
    return retag(visit->data, field);
}

/* Any list named `containers` counts, at any depth and in any kind. */
static bool retag_containers(const Retagging *r, Node *node)
{
    bool ok = true;
    tree_spend(node_count(node));
    TREE_EACH_ITEM (item, node)
        ok = ok && retag_containers(r, item);
    TREE_EACH_PAIR (pair, node) {
        Node *value = &pair->value;
        ok = ok && retag_containers(r, value);
        if (node_is_list(value) && STR_IN(node_text(&pair->key), "containers", "initContainers"))
            TREE_EACH_ITEM (container, value)
                ok = ok && retag(r, tree_get(container, "image"));
    }
    return ok;
}

bool transform_image(Layer *l, const Node *entry, const FieldSpecs *specs)
{
    Str error, pattern = str_format(l->arena, "^%.*s(:[-\\w.{}]*)?(@sha256:[-\\w.{}]*)?$",
                                    STR_ARG(node_text_at(entry, "name")));
    Retagging retagging = {l, entry, regex_compile(l->arena, pattern, &error)};
    FieldVisit visit = {retag_field, &retagging};
    if (!retagging.pattern)
        return refuse(l, entry->span, "an image's `name` is a regular expression: %.*s",
                      STR_ARG(error));
    VEC_EACH (r, &l->pile->resources) {
        if (str_is((*r)->id.kind, "CustomResourceDefinition"))
            continue;
        if (!retag_containers(&retagging, &(*r)->root) || !configure_visit(l, *r, specs, &visit))
            return false;
    }
    return true;
}

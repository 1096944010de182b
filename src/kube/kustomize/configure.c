/* `configurations`: the fields that a kustomization adds to the built-in ones. */
#include "kube/kustomize/builder.h"

FieldSpecs configure_read(Layer *l, const Node *list)
{
    FieldSpecs specs = {0};
    NODE_EACH_ITEM (item, list) {
        ResourceId of = id_from_selector(item);
        VEC_PUSH(l->arena, &specs,
                 (FieldSpec){{of.group, of.version, of.kind},
                             node_text_at(item, "path"),
                             node_is_true(node_get(item, "create"))});
    }
    return specs;
}

/* Kustomize takes a spec for a repeat if it selects an earlier one of the same path. So one with no
 * kind is lost behind a built-in one that has a kind. */
static const FieldSpec *find_repeat(const FieldSpecs *specs, const FieldSpec *spec)
{
    tree_spend(specs->len);
    VEC_EACH (old, specs)
        if (str_eq(old->path, spec->path) && id_is_selected(&old->of, &spec->of) &&
            id_equal(&old->target, &spec->target))
            return old;
    return NULL;
}

bool configure_add(Layer *l, FieldSpecs *specs, const FieldSpec *spec, Span at)
{
    const FieldSpec *old = find_repeat(specs, spec);
    if (!old)
        VEC_PUSH(l->arena, specs, *spec);
    else if (old->creates != spec->creates)
        return refuse(l, at, "the field `%.*s` is configured both with and without `create`",
                      STR_ARG(spec->path));
    return true;
}

static const FieldSpecs *built_in(Layer *l, SpecList list)
{
    FieldSpecs *specs = &l->builder->built_in[list];
    if (!specs->len)
        *specs = fields_built_in(l->arena, list);
    return specs;
}

FieldSpecs configure_fields(Layer *l, SpecList list)
{
    FieldSpecs specs = *built_in(l, list);
    specs.cap = specs.len; /* so that adding to it makes a copy */
    VEC_APPEND(l->arena, &specs, &l->pile->configured[list]);
    return specs;
}

static bool add_list(Layer *l, SpecList list, const Node *items, const Node *target, Span at)
{
    FieldSpecs specs = configure_read(l, items);
    bool ok = true;
    VEC_EACH (spec, &specs) {
        spec->target = id_from_selector(target);
        const FieldSpec *known = find_repeat(built_in(l, list), spec);
        FieldSpecs only_known = {(FieldSpec *)known, 1, 1};
        ok &= configure_add(l, known ? &only_known : &l->pile->configured[list], spec, at);
    }
    return ok;
}

bool configure_from_file(Layer *l, const Node *name)
{
    static const char *const keys[] = {[SPECS_PREFIX] = "namePrefix",
                                       [SPECS_SUFFIX] = "nameSuffix",
                                       [SPECS_NAMESPACE] = "namespace",
                                       [SPECS_COMMON_LABELS] = "commonLabels",
                                       [SPECS_LABELS] = "labels",
                                       [SPECS_TEMPLATE_LABELS] = "templateLabels",
                                       [SPECS_ANNOTATIONS] = "commonAnnotations",
                                       [SPECS_VARIABLES] = "varReference",
                                       [SPECS_IMAGES] = "images",
                                       [SPECS_REPLICAS] = "replicas"};
    Trees documents = {0};
    bool ok = load_file(l, name, false, &documents);
    if (!ok || !documents.len)
        return ok;
    Node *root = documents.items;
    format_configuration(l, root);
    for (SpecList list = 0; list < COUNT(keys); list++)
        ok &= add_list(l, list, node_get(root, keys[list]), NULL, name->span);
    const Node *references = node_get(root, "nameReference");
    NODE_EACH_ITEM (target, references)
        ok &= add_list(l, SPECS_REFERENCES, node_get(target, "fieldSpecs"), target, name->span);
    return ok;
}

bool configure_visit(Layer *l, Resource *resource, const FieldSpecs *specs, FieldVisit *visit)
{
    tree_spend(specs->len);
    VEC_EACH (spec, specs) {
        visit->spec = spec;
        if (!id_is_selected(&resource->id, &spec->of) ||
            fields_visit(l->arena, &resource->root, visit))
            continue;
        if (visit->obstacle)
            refuse(l, visit->obstacle->span,
                   "Kustomize needs a map or a list here to reach `%.*s`, and this is %s",
                   STR_ARG(spec->path), node_kind_name(visit->obstacle));
        return false;
    }
    return true;
}

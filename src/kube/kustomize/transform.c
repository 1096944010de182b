/* The settings that write one value into many objects: namespace, prefix, suffix, labels,
 * annotations and replicas. What they write has the span of the setting. */
#include "kube/kustomize/builder.h"

typedef struct {
    Layer *layer;
    const Node *value;
    bool only_if_unset, is_prefix;
    Resource *resource;
} Change;

static bool refuse_kind(FieldVisit *visit, const Node *field, const char *needed)
{
    const Change *change = visit->data;
    return refuse(change->layer, field->span, "Kustomize needs %s at `%.*s`, and this is %s",
                  needed, STR_ARG(visit->spec->path), node_kind_name(field));
}

static bool set_scalar(FieldVisit *visit, Node *field)
{
    const Change *change = visit->data;
    if (field->kind >= NODE_LIST)
        return refuse_kind(visit, field, "a single value");
    bool is_set = node_text(field).len;
    if (!(change->only_if_unset && is_set) && !node_equal(field, change->value))
        *field = *change->value;
    return true;
}

static bool is_binding(Str kind)
{
    return STR_IN(kind, "RoleBinding", "ClusterRoleBinding");
}

/* Other subjects follow their ServiceAccount, when references are renamed. */
static void move_subjects(Layer *l, Resource *r, Str mode, FieldVisit *visit)
{
    Node *subjects = tree_get(&r->root, "subjects");
    TREE_EACH_ITEM (subject, subjects) {
        bool moves =
            str_is(mode, "allServiceAccounts")
                ? str_is(node_text_at(subject, "kind"), "ServiceAccount")
                : !str_is(mode, "none") && str_is(node_text_at(subject, "name"), "default");
        if (moves)
            set_scalar(visit, tree_ensure(l->arena, subject, S("namespace"), NODE_NULL, visit->at));
    }
}

/* Kustomize has its own ways for these fields, whatever is configured. */
static bool is_handled_apart(const FieldSpec *spec, const Resource *r)
{
    if (str_is(spec->path, "metadata/name"))
        return r->id.group.len || !str_is(r->id.version, "v1");
    return str_is(spec->path, "metadata/namespace") ||
           (str_is(spec->path, "subjects/namespace") && is_binding(spec->of.kind));
}

bool transform_namespace(Layer *l, const Node *name, const FieldSpecs *specs, const Node *plugin)
{
    static const FieldSpec own = {.path = STR_INIT("metadata/namespace"), .creates = true};
    if (!node_text(name).len)
        return true;
    Change change = {l, name, node_is_true(node_get(plugin, "unsetOnly"))};
    FieldVisit visit = {set_scalar, &change, CREATE_SCALAR, name->span, &own};
    FieldSpecs chosen = {0};
    bool ok = true;
    VEC_EACH (each, &l->pile->resources) {
        Resource *r = *each;
        resource_remember(l->arena, r);
        if (is_binding(r->id.kind))
            move_subjects(l, r, node_text_at(plugin, "setRoleBindingSubjects"), &visit);
        chosen.len = 0;
        if (!r->id.is_cluster_wide)
            VEC_PUSH(l->arena, &chosen, own);
        VEC_EACH (spec, specs)
            if (!is_handled_apart(spec, r))
                VEC_PUSH(l->arena, &chosen, *spec);
        ok = ok && configure_visit(l, r, &chosen, &visit);
        resource_refresh(r);
    }
    return pile_refuse_twins(l, &name->span) && ok;
}

/* The name keeps its own span, by which one object is known in all overlays. */
static bool add_affix(FieldVisit *visit, Node *field)
{
    const Change *change = visit->data;
    Str affix = node_text(change->value), name = node_text(field);
    Arena *a = change->layer->arena;
    if (field->kind >= NODE_LIST)
        return refuse_kind(visit, field, "a name");
    *field = tree_string(
        change->is_prefix ? str_concat(a, affix, name) : str_concat(a, name, affix), field->span);
    return true;
}

static bool has_fixed_name(const ResourceId *id)
{
    return STR_IN(id->kind, "CustomResourceDefinition", "Namespace") ||
           (str_is(id->kind, "APIService") && str_is(id->group, "apiregistration.k8s.io"));
}

bool transform_affix(Layer *l, const Node *affix, const FieldSpecs *specs, bool is_prefix)
{
    if (!node_text(affix).len)
        return true;
    Change change = {l, affix, .is_prefix = is_prefix};
    FieldVisit visit = {add_affix, &change, CREATE_SCALAR, affix->span};
    bool ok = true;
    VEC_EACH (each, &l->pile->resources) {
        Resource *r = *each;
        if (has_fixed_name(resource_first_id(r)))
            continue;
        VEC_EACH (spec, specs) {
            if (!str_is(spec->path, "metadata/name") || !id_is_selected(&r->id, &spec->of))
                continue;
            VEC_PUSH(l->arena, is_prefix ? &r->prefixes : &r->suffixes, node_text(affix));
            resource_remember(l->arena, r);
        }
        ok = ok && configure_visit(l, r, specs, &visit);
        resource_refresh(r);
    }
    pile_settle(l);
    return ok;
}

static bool add_pairs(FieldVisit *visit, Node *field)
{
    const Change *change = visit->data;
    if (node_is_null(field))
        return true;
    if (!node_is_map(field))
        return refuse_kind(visit, field, "a map");
    Arena *a = change->layer->arena;
    NODE_EACH_PAIR (pair, change->value) {
        Pair *old = tree_pair(field, node_text(&pair->key));
        if (!old) {
            tree_add(a, field, *pair);
        } else if (!node_equal(&old->value, &pair->value)) {
            old->key = pair->key;
            Str text = str_copy(a, node_text(&pair->value));
            resource_overwrite(a, change->resource, &old->value,
                               tree_string(text, pair->value.span));
        }
    }
    return true;
}

bool transform_pairs(Layer *l, const Node *pairs, const FieldSpecs *specs)
{
    if (!node_pair_at(pairs, 0))
        return true;
    VEC_EACH (r, &l->pile->resources) {
        Node own = layer_copy(l, pairs);
        TREE_EACH_PAIR (pair, &own)
            pair->value = resource_link(l->arena, *r, node_text(&pair->value), pair->value.span);
        Change change = {l, &own, .resource = *r};
        if (!configure_visit(l, *r, specs,
                             &(FieldVisit){add_pairs, &change, CREATE_MAP, pairs->span}))
            return false;
    }
    return true;
}

static bool add_fields(Layer *l, FieldSpecs *specs, SpecList list, Span at)
{
    FieldSpecs more = configure_fields(l, list);
    VEC_EACH (spec, &more)
        if (!configure_add(l, specs, spec, at))
            return false;
    return true;
}

bool transform_labels(Layer *l, const Node *entry)
{
    static const FieldSpec own = {.path = STR_INIT("metadata/labels"), .creates = true};
    FieldSpecs specs = configure_read(l, node_get(entry, "fields"));
    bool ok = add_fields(l, &specs, SPECS_LABELS, entry->span);
    if (node_is_true(node_get(entry, "includeSelectors")))
        ok = ok && add_fields(l, &specs, SPECS_COMMON_LABELS, entry->span);
    else if (node_is_true(node_get(entry, "includeTemplates")))
        ok = ok && add_fields(l, &specs, SPECS_TEMPLATE_LABELS, entry->span);
    return ok && configure_add(l, &specs, &own, entry->span) &&
           transform_pairs(l, node_get(entry, "pairs"), &specs);
}

bool transform_replicas(Layer *l, const Node *entry, const FieldSpecs *specs)
{
    const Node *name = node_get(entry, "name"), *count = node_get(entry, "count");
    Node zero = tree_plain(S("0"), entry->span);
    Change change = {l, node_is_scalar(count) ? count : &zero};
    FieldVisit visit = {set_scalar, &change, CREATE_SCALAR, change.value->span};
    bool found = false;
    VEC_EACH (spec, specs) {
        ResourceId wanted = spec->of;
        wanted.name = node_text(name);
        VEC_EACH (r, &l->pile->resources) {
            if (!wanted.name.len || !resource_is_selected(*r, &wanted))
                continue;
            found = true;
            if (!configure_visit(l, *r, &(FieldSpecs){(FieldSpec *)spec, 1, 1}, &visit))
                return false;
        }
    }
    return found || l->pile->is_incomplete ||
           refuse(l, name ? name->span : entry->span,
                  "the build has no Deployment, StatefulSet or ReplicaSet `%.*s` to scale",
                  STR_ARG(node_text(name)));
}

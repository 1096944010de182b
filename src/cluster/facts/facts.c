/* Questions to the facts. */
#include "cluster/facts/index.h"
#include "diag/unknowns.h"
#include "kube/crd.h"

static const KindFacts *find_kind(const Facts *facts, Str kind)
{
    return map_get(&facts->index->kinds, kind);
}

static const GroupObjects *find_group(const Facts *facts, Str group, Str kind)
{
    const KindFacts *known = find_kind(facts, kind);
    const GroupObjects *found = known ? known->groups : NULL;
    while (found && !str_eq(found->group, group))
        found = found->next;
    return found;
}

static const Str *missing_permission(const KindFacts *kind, Str namespace)
{
    const Str *permission = map_get(&kind->forbidden, namespace);
    if (permission || (namespace.len && map_has(&kind->complete_in, namespace)))
        return permission;
    return map_get(&kind->forbidden, S(""));
}

bool facts_list_complete(const Facts *facts, Str kind, Str namespace)
{
    const KindFacts *known = find_kind(facts, kind);
    if (!known || missing_permission(known, namespace))
        return false;
    if (map_has(&known->complete_in, namespace))
        return true;
    /* A snapshot of some namespaces says which; otherwise one object speaks for its kind. */
    if (!known->complete)
        return known->complete_in.len && !facts->index->names_namespaces &&
               map_has(&facts->index->namespaces, namespace);
    /* A namespace that is known not to exist holds nothing. */
    return !namespace.len || map_has(&facts->index->namespaces, namespace) ||
           facts_list_complete(facts, S("Namespace"), S(""));
}

bool facts_know_nodes(const Facts *facts)
{
    return facts_list_complete(facts, S("Node"), S(""));
}

Str facts_why_unknown(Arena *a, const Facts *facts, Str kind, Str namespace)
{
    const KindFacts *known = find_kind(facts, kind);
    const Str *permission = known ? missing_permission(known, namespace) : NULL;
    if (permission && permission->len)
        return str_format(a, "the cluster refused to list them; it takes the permission to %.*s",
                          STR_ARG(*permission));
    if (permission)
        return str_format(a, "the cluster refused to list the kind %.*s", STR_ARG(kind));
    if (!facts->given)
        return S(WHY_NO_CLUSTER);
    Str scope = namespace.len ? str_concat(a, S(" in namespace "), namespace) : S("");
    return str_format(a, "the facts do not list the kind %.*s%.*s; add it with --facts",
                      STR_ARG(kind), STR_ARG(scope));
}

const Objects *facts_objects(const Facts *facts, Str group, Str kind)
{
    static const Objects none;
    const GroupObjects *found = find_group(facts, group, kind);
    return found ? &found->objects : &none;
}

const Object *facts_find(const Facts *facts, Str group, Str kind, Str namespace, Str name)
{
    const GroupObjects *found = find_group(facts, group, kind);
    const Map *names = found ? map_get(&found->by_namespace, namespace) : NULL;
    return names ? map_get(names, name) : NULL;
}

Truth facts_has(const Facts *facts, Str group, Str kind, Str namespace, Str name)
{
    if (facts_find(facts, group, kind, namespace, name))
        return TRUTH_YES;
    if (str_is(kind, "Namespace") && map_has(&facts->index->namespaces, name))
        return TRUTH_YES;
    return facts_list_complete(facts, kind, namespace) ? TRUTH_NO : TRUTH_UNKNOWN;
}

const Node *facts_discovery(const Facts *facts)
{
    return facts->index->discovery;
}

const Object *facts_find_crd(const Facts *facts, Str group, Str name)
{
    const Map *names = map_get(&facts->index->crds, group);
    return names ? map_get(names, name) : NULL;
}

bool facts_has_group(const Facts *facts, Str group)
{
    NODE_EACH_PAIR (api, facts->index->discovery) {
        Str its_group, version;
        if (str_cut(node_text(&api->key), '/', &its_group, &version) && str_eq(its_group, group))
            return true;
    }
    return map_has(&facts->index->crds, group);
}

static Truth discovery_serves(const Node *discovery, Str group, Str version, Str name)
{
    Truth answer = TRUTH_NO;
    NODE_EACH_PAIR (api, discovery) {
        Str its_group, its_version;
        str_cut(node_text(&api->key), '/', &its_group, &its_version);
        if (!str_eq(its_group, group) || (version.len && !str_eq(its_version, version)))
            continue;
        if (!node_is_map(&api->value))
            answer = TRUTH_UNKNOWN;
        NODE_EACH_PAIR (resource, &api->value) {
            if (str_eq(node_text(&resource->key), name) ||
                str_eq(node_text(&resource->value), name))
                return TRUTH_YES;
        }
    }
    return answer;
}

bool crd_serves_version(const Object *crd, Str version)
{
    const Node *versions = node_at(crd->root, "spec.versions");
    Str first = node_text_at(crd->root, "spec.version"); /* of a v1beta1 CRD */
    if (!node_count(versions))
        return !version.len || !first.len || str_eq(first, version);
    if (first.len && str_eq(first, version) && !crd_version(crd, version))
        return true;
    NODE_EACH_ITEM (entry, versions) {
        bool served = true;
        node_bool(node_get(entry, "served"), &served);
        if (served && (!version.len || str_eq(node_text_at(entry, "name"), version)))
            return true;
    }
    return false;
}

static bool is_aggregated(const Facts *facts, Str group)
{
    VEC_EACH (service, facts_objects(facts, S("apiregistration.k8s.io"), S("APIService"))) {
        if (str_eq(node_text_at((*service)->root, "spec.group"), group) &&
            !node_is_null(node_at((*service)->root, "spec.service")))
            return true;
    }
    return false;
}

Truth facts_serves(const Facts *facts, Str group, Str version, Str name)
{
    const Object *crd = facts_find_crd(facts, group, name);
    if (crd && crd_serves_version(crd, version))
        return TRUTH_YES;
    if (facts->index->discovery)
        return discovery_serves(facts->index->discovery, group, version, name);
    if (crd)
        return TRUTH_NO;
    bool listed = facts_list_complete(facts, S("CustomResourceDefinition"), S(""));
    /* A CRD that is listed by its name alone may define any kind. */
    bool has_unnamed_kind =
        facts_find_crd(facts, group, S("")) && name.len && name.ptr[0] != char_lower(name.ptr[0]);
    return listed && !has_unnamed_kind && !is_aggregated(facts, group) ? TRUTH_NO : TRUTH_UNKNOWN;
}

uint32_t facts_label_id(const Facts *facts, Str key)
{
    const LabelColumn *column = map_get(&facts->index->columns_by_key, key);
    return column ? column->id : FACTS_NO_LABEL;
}

const LabelColumns *facts_labels(const Facts *facts)
{
    return &facts->index->columns;
}

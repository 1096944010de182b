/* Follows bindings from a service account to rules. */
#include "cluster/placement/rbac.h"

static const Node *list_entry(const Node *rule, const char *field, Str wanted, bool wildcards)
{
    const Node *list = node_get(rule, field);
    NODE_EACH_ITEM (item, list) {
        if (str_eq(node_text(item), wanted) || (wildcards && str_is(node_text(item), "*")))
            return item;
    }
    return NULL;
}

static const Node *find_grant(const Object *role, const char *verb, Str group, Str resource,
                              bool wildcards)
{
    const Node *rules = node_get(role->root, "rules");
    NODE_EACH_ITEM (rule, rules) {
        const Node *named = list_entry(rule, "resources", resource, wildcards);
        if (named && list_entry(rule, "apiGroups", group, wildcards) &&
            list_entry(rule, "verbs", str_from(verb), wildcards))
            return named;
    }
    return NULL;
}

const Node *rbac_role_names(const Object *role, const char *verb, Str group, Str resource)
{
    return str_is(role->group, "rbac.authorization.k8s.io")
               ? find_grant(role, verb, group, resource, false)
               : NULL;
}

/* Service account names to the bindings that have them as a subject. */
static const Map *bindings_of(Survey *survey)
{
    Arena *a = survey->arena;
    if (survey->bindings)
        return survey->bindings;
    survey->bindings = NEW(a, Map);
    VEC_EACH (object, survey->objects) {
        const Node *subjects = node_get((*object)->root, "subjects");
        NODE_EACH_ITEM (subject, subjects)
            objects_file_under(a, survey->bindings, node_text_at(subject, "name"), *object);
    }
    return survey->bindings;
}

bool rbac_allows(Survey *survey, const Workload *workload, const char *verb, Str group,
                 Str resource)
{
    Str account = node_text_at(workload->pod->spec, "serviceAccountName");
    if (!account.len)
        account = node_text_at(workload->pod->spec, "serviceAccount");
    const Objects *bindings =
        objects_filed_under(bindings_of(survey), account.len ? account : S("default"));
    VEC_EACH (binding, bindings) {
        const Node *reference = node_get((*binding)->root, "roleRef");
        Str name = node_text_at(reference, "name");
        const Object *role = survey_find(survey, node_text_at(reference, "kind"), S(""), name);
        if (role ? find_grant(role, verb, group, resource, true) != NULL
                 : str_is(name, "cluster-admin"))
            return true;
    }
    return false;
}

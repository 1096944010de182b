/* Questions about the release's own roles. */
#include "cluster/placement/rbac.h"

#include "cluster/access/access.h"

static const Node *list_entry(const Node *rule, const char *field, Str wanted)
{
    const Node *list = node_get(rule, field);
    NODE_EACH_ITEM (item, list)
        if (str_eq(node_text(item), wanted))
            return item;
    return NULL;
}

const Node *rbac_role_names(const Object *role, const char *verb, Str group, Str resource)
{
    const Node *rules = str_is(role->group, RBAC_API_GROUP) ? node_get(role->root, "rules") : NULL;
    NODE_EACH_ITEM (rule, rules) {
        const Node *named = list_entry(rule, "resources", resource);
        if (named && list_entry(rule, "apiGroups", group) &&
            list_entry(rule, "verbs", str_from(verb)))
            return named;
    }
    return NULL;
}

bool rbac_allows(Survey *survey, const Workload *workload, const char *verb, Str group,
                 Str resource)
{
    if (!survey->access)
        survey->access = access_new(survey->arena, survey->objects, survey->namespace, NULL);
    Account account = pod_account(workload->pod, survey->namespace);
    Action action = {str_from(verb), group, resource, .of_some_name = true,
                     .in_some_namespace = true};
    return access_allows(survey->access, account, action) == TRUTH_YES;
}

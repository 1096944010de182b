/* The rules of roles, and the subjects of bindings. */
#include "lint/schema/fields.h"

#define RBAC_GROUP "rbac.authorization.k8s.io"

static void check_rule(Lint *lint, const Node *rule, bool namespaced)
{
    if (!field_is_set(node_get(rule, "nonResourceURLs"))) {
        if (field_require(lint, rule, "apiGroups", "in a rule; the core group is \"\""))
            field_require(lint, rule, "resources", "in a rule");
    } else if (namespaced) {
        field_forbid(lint, rule, "nonResourceURLs", "in a Role, only in a ClusterRole");
    } else if (field_is_set(node_get(rule, "apiGroups")) ||
               field_is_set(node_get(rule, "resources"))) {
        field_forbid(lint, rule, "nonResourceURLs", "in a rule that is about resources too");
    }
}

static void check_subject(Lint *lint, const Node *subject, bool namespaced)
{
    Str kind = node_text_at(subject, "kind");
    if (str_is(kind, "ServiceAccount")) {
        field_forbid(lint, subject, "apiGroup", "for a ServiceAccount");
        field_check_format(lint, node_get(subject, "name"), FORMAT_DNS_SUBDOMAIN,
                           "as the name of a ServiceAccount");
        if (!namespaced)
            field_require(lint, subject, "namespace",
                          "for a ServiceAccount in a ClusterRoleBinding");
    } else if (STR_IN(kind, "User", "Group") &&
               !str_is(field_text_or(subject, "apiGroup", RBAC_GROUP), RBAC_GROUP)) {
        with_help(lint_report(lint, node_get(subject, "apiGroup")->span,
                              "the `apiGroup` of a %.*s is `" RBAC_GROUP "`", STR_ARG(kind)),
                  "write that, or remove `apiGroup`");
    }
}

static void visit(Lint *lint, const Object *object)
{
    if (!str_is(object->group, RBAC_GROUP) || !object_is_new_and_whole(object))
        return;
    bool namespaced = !str_starts(object->kind, S("Cluster"));
    const Node *rules = node_get(object->root, "rules"),
               *subjects = node_get(object->root, "subjects");
    NODE_EACH_ITEM (rule, rules)
        check_rule(lint, rule, namespaced);
    NODE_EACH_ITEM (subject, subjects)
        check_subject(lint, subject, namespaced);
    const Node *role = node_at(object->root, "roleRef.kind");
    if (!namespaced && str_is(node_text(role), "Role"))
        with_help(
            lint_report(lint, role->span, "a ClusterRoleBinding can refer only to a ClusterRole"),
            "refer to a ClusterRole, or make this a RoleBinding");
}

const Check check_invalid_rbac = {
    .id = "invalid-rbac",
    .severity = SEVERITY_ERROR,
    .summary = "a role's rule or a binding's subject is malformed",
    .why = "The API server refuses a rule without API groups or resources, URLs in a Role, a "
           "ClusterRoleBinding to a Role, and one whose ServiceAccount has no namespace.",
    .bad = "rules:\n  - {resources: [pods], verbs: [get]}",
    .good = "rules:\n  - {apiGroups: [\"\"], resources: [pods], verbs: [get]}",
    .on_object = visit,
};

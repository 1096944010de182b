/* Resources and verbs in a role's rules that no request is ever made for. */
#include "base/core/effort.h"
#include "base/core/suggest.h"
#include "cluster/access/access.h"
#include "lint/object/resources.h"
#include "lint/schema/fields.h"

/* Nobody can register such a group: a CRD's has a dot, and an APIService's no slash. */
static bool is_impossible_group(Str group)
{
    return STR_IN(group, "core", "v1") || str_has_char(group, '/');
}

static bool is_served(const Lint *lint, const Resource *resource)
{
    return resource && lint->release->kube_minor < resource->removed;
}

/* Admission took a right to use a policy from its first group too, for as long as there were any.
 */
static bool is_honoured_anyway(Str group, Str plural)
{
    return str_is(group, "extensions") && str_is(plural, "podsecuritypolicies");
}

/* False if one of the groups has the resource, or may have it for all that we know. */
static bool no_group_has(Lint *lint, const Node *groups, Str plural)
{
    effort_spend(node_count(groups), "checking its roles");
    NODE_EACH_ITEM (item, groups) {
        Str group = node_text(item);
        if (!resources_of_group(lint, group) && !is_impossible_group(group))
            return false;
        if (is_served(lint, resources_find(lint, group, plural)) ||
            is_honoured_anyway(group, plural))
            return false;
    }
    return node_count(groups) > 0;
}

/* A release may ship only some CRDs of a group, so another group counts only for built-in ones. */
static const Resource *in_other_group(Lint *lint, const Node *groups, Str plural)
{
    NODE_EACH_ITEM (group, groups)
        if (!kube_group_is_builtin(node_text(group)) && !is_impossible_group(node_text(group)))
            return NULL;
    const Resource *resource = resources_named(lint, plural);
    while (resource && !is_served(lint, resource))
        resource = resource->namesake;
    return resource;
}

static bool is_slip_for(Str written, const Resource *resource)
{
    enum { SHORTEST_JUDGED = 5 };
    if (str_eq_nocase(written, resource->kind) || str_eq_nocase(written, resource->plural))
        return true;
    size_t shorter = MIN(written.len, resource->plural.len),
           longer = MAX(written.len, resource->plural.len);
    return longer >= SHORTEST_JUDGED && longer - shorter <= 1 &&
           edit_distance(written, resource->plural) == 1;
}

static const Resource *find_misspelt(Lint *lint, const Node *groups, Str plural)
{
    NODE_EACH_ITEM (group, groups) {
        const Resources *all = resources_of_group(lint, node_text(group));
        for (size_t i = 0; all && i < all->len && effort_afford_hint(plural.len); i++)
            if (is_served(lint, all->items[i]) && is_slip_for(plural, all->items[i]))
                return all->items[i];
    }
    return NULL;
}

static bool lists_or_all(const Node *rule, const char *field, Str wanted)
{
    const Node *list = node_get(rule, field);
    effort_spend(node_count(list), "checking its roles");
    NODE_EACH_ITEM (item, list) {
        Str name, part;
        str_cut(node_text(item), '/', &name, &part);
        if (str_is(name, "*") ||
            str_eq(str_is(str_from(field), "resources") ? name : node_text(item), wanted))
            return true;
    }
    return false;
}

/* Roles keep `extensions` beside `apps` for old clusters, and that loses nothing. */
static bool is_granted_anyway(const Node *rules, const Resource *meant)
{
    NODE_EACH_ITEM (rule, rules)
        if (lists_or_all(rule, "apiGroups", meant->group) &&
            lists_or_all(rule, "resources", meant->plural))
            return true;
    return false;
}

static void check_resource(Lint *lint, const Node *rules, const Node *groups, const Node *written)
{
    Str plural, part;
    str_cut(node_text(written), '/', &plural, &part);
    /* Impersonation names these, though they are no objects. */
    if (STR_IN(plural, "*", "", "users", "groups", "uids", "userextras") ||
        !no_group_has(lint, groups, plural))
        return;
    const Resource *misspelt = find_misspelt(lint, groups, plural);
    const Resource *meant = misspelt ? misspelt : in_other_group(lint, groups, plural);
    if (!meant || is_granted_anyway(rules, meant))
        return;
    Diag *d = lint_report(lint, written->span, "%s `%.*s`%s, so this grants nothing",
                          misspelt ? "there is no resource" : "the resource", STR_ARG(plural),
                          misspelt ? "" : " is in none of this rule's groups");
    d->cause = misspelt ? plural : str_format(lint->arena, "group %.*s", STR_ARG(meant->group));
    if (misspelt)
        diag_help(d, "did you mean `%.*s`?", STR_ARG(meant->plural));
    else
        diag_help(d, "it is in the group \"%.*s\"", STR_ARG(meant->group));
}

/* Any word is a verb to the server, and programs make up their own. So only a slip for one of the
 * server's counts: `wach`, or `GET`, since case matters. */
static void check_verb(Lint *lint, const Node *rule, const Node *written)
{
    static const char *const verbs[] = {
        "get", "list", "watch", "create", "update", "patch", "delete", "deletecollection", NULL};
    Str verb = node_text(written);
    if (str_in(verb, verbs))
        return;
    for (size_t i = 0; verbs[i]; i++) {
        Str meant = str_from(verbs[i]);
        bool is_slip = str_eq_nocase(verb, meant) || (meant.len > 3 && verb.len <= meant.len + 1 &&
                                                      edit_distance(verb, meant) == 1);
        if (!is_slip || lists_or_all(rule, "verbs", meant))
            continue;
        Diag *d = lint_report(lint, written->span,
                              "there is no verb `%.*s`, so this grants nothing", STR_ARG(verb));
        d->cause = verb;
        diag_help(d, "did you mean `%.*s`?", STR_ARG(meant));
        return;
    }
}

static void visit(Lint *lint, const Object *object)
{
    if (!str_is(object->group, RBAC_API_GROUP) || !object_is_new_and_whole(object))
        return;
    const Node *rules = node_get(object->root, "rules");
    NODE_EACH_ITEM (rule, rules) {
        const Node *resources = node_get(rule, "resources");
        NODE_EACH_ITEM (resource, resources)
            check_resource(lint, rules, node_get(rule, "apiGroups"), resource);
        const Node *verbs = node_get(rule, "verbs");
        NODE_EACH_ITEM (verb, verbs)
            check_verb(lint, rule, verb);
    }
}

const Check check_unknown_resource = {
    .id = "unknown-resource",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_BROKEN_REFERENCE,
    .summary = "a role has a misspelt resource or verb, or a resource in the wrong group",
    .why = "The API server takes any words in a rule, and the right that was meant is not granted. "
           "Resources are judged by the built-in kinds and by the CRDs of the release and the "
           "cluster. Nothing is reported if the role also grants the right one.",
    .bad = "- {apiGroups: [\"\"], resources: [deployments], verbs: [get]}",
    .good = "- {apiGroups: [apps], resources: [deployments], verbs: [get]}",
    .on_object = visit,
};

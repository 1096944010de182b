/* Follows bindings from an account to roles, and roles to their rules. */
#include "cluster/access/access.h"

#include "base/core/effort.h"
#include "cluster/access/builtin.h"
#include "kube/selector.h"

#define ACTIVITY "working out what its accounts may do"

typedef struct {
    const Object *object;
    Str namespace;
    bool is_of_cluster;
    bool has_parts;    /* `parts` is filled in */
    VEC(void *) parts; /* the Roles that it aggregates */
    size_t visit;      /* the last question that came here: aggregation can go round */
} Role;

typedef struct {
    const Object *object;
    Str namespace;
} Binding;

typedef VEC(Binding) Bindings;
typedef VEC(Role *) Roles;

struct Access {
    Arena *arena;
    const Facts *facts;
    Str namespace;
    Map taken;    /* the identities of all that was added */
    Map roles;    /* "namespace name" to Role; a ClusterRole has the namespace "/" */
    Map anywhere; /* the name of a namespaced Role to one that has it */
    Roles cluster_roles;
    Map bindings;        /* "namespace name" of an account, or the name of a group, to Bindings */
    Map by_name;         /* an account's name alone to Bindings */
    bool lacks_subjects; /* of some binding of the cluster */
    bool has_builtins[BUILTIN_SET_COUNT];
    size_t visit;
};

static Str pair(Arena *a, Str first, Str second)
{
    return str_join(a, (Str[]){first, second}, 2, S(" "));
}

static void *find_pair(Access *access, const Map *map, Str first, Str second)
{
    ArenaMark mark = arena_mark(access->arena);
    void *found = map_get(map, pair(access->arena, first, second));
    arena_rewind(access->arena, mark);
    return found;
}

/* Yes if either is, and no only if both are. */
static Truth either(Truth left, Truth right)
{
    if (left == TRUTH_YES || right == TRUTH_YES)
        return TRUTH_YES;
    return left == TRUTH_NO ? right : TRUTH_UNKNOWN;
}

/* The server leaves an empty list out, and so does a snapshot that never kept it. What `kubectl
 * get` prints is whole, and has a resourceVersion. */
static bool facts_show(const Object *object, const char *field)
{
    return node_get(object->root, field) || node_at(object->root, "metadata.resourceVersion");
}

static void file_binding(Access *access, Map *map, Str key, Binding binding)
{
    Bindings *bindings = MAP_ENSURE(access->arena, map, key, Bindings);
    VEC_PUSH(access->arena, bindings, binding);
}

static void add_subject(Access *access, const Node *subject, Binding binding)
{
    Str kind = node_text_at(subject, "kind"), name = node_text_at(subject, "name");
    Str namespace = str_or(node_text_at(subject, "namespace"), binding.namespace);
    if (str_is(kind, "Group")) {
        file_binding(access, &access->bindings, name, binding);
        return;
    }
    /* An account is also the user `system:serviceaccount:NAMESPACE:NAME`. */
    bool is_user = str_is(kind, "User") && str_take_prefix(&name, S("system:serviceaccount:")) &&
                   str_cut(name, ':', &namespace, &name);
    if (is_user || str_is(kind, "ServiceAccount")) {
        file_binding(access, &access->bindings, pair(access->arena, namespace, name), binding);
        file_binding(access, &access->by_name, name, binding);
    }
}

static void add_role(Access *access, Role found, bool is_namespaced)
{
    Arena *a = access->arena;
    Role *role = arena_copy(a, &found, sizeof found);
    Str name = role->object->name;
    map_put(a, &access->roles, pair(a, is_namespaced ? role->namespace : S("/"), name), role);
    if (is_namespaced)
        map_put(a, &access->anywhere, name, role);
    else
        VEC_PUSH(a, &access->cluster_roles, role);
}

/* What comes first stands: the release replaces the cluster's object of that name. Within a release
 * every binding counts, since a folder may hold alternatives. */
static void add_objects(Access *access, const Objects *objects, bool is_of_cluster, bool yields)
{
    Arena *a = access->arena;
    VEC_EACH (each, objects) {
        const Object *object = *each;
        if (!str_is(object->group, RBAC_API_GROUP))
            continue;
        bool is_namespaced = !str_starts(object->kind, S("Cluster"));
        Str namespace = is_namespaced ? str_or(object->namespace, access->namespace) : S("");
        bool is_new =
            map_add(a, &access->taken, pair(a, object->kind, pair(a, namespace, object->name)));
        if (!str_ends(object->kind, S("Binding"))) {
            if (is_new)
                add_role(access, (Role){object, namespace, is_of_cluster}, is_namespaced);
        } else if (is_new || !yields) {
            const Node *subjects = node_get(object->root, "subjects");
            access->lacks_subjects |= is_of_cluster && !facts_show(object, "subjects");
            NODE_EACH_ITEM (subject, subjects)
                add_subject(access, subject, (Binding){object, namespace});
        }
    }
}

Access *access_new(Arena *a, const Objects *release, Str namespace, const Facts *facts)
{
    const char *const kinds[] = {"ClusterRole", "Role", "ClusterRoleBinding", "RoleBinding"};
    Access *access = NEW(a, Access);
    *access = (Access){a, facts, namespace};
    add_objects(access, release, false, false);
    for (size_t i = 0; facts && i < COUNT(kinds); i++)
        add_objects(access, facts_objects(facts, S(RBAC_API_GROUP), str_from(kinds[i])), true,
                    true);
    return access;
}

/* They are read only for a question that needs them. */
static void add_builtins(Access *access, BuiltinSet set)
{
    if (access->has_builtins[set])
        return;
    access->has_builtins[set] = true;
    Objects builtins = builtin_access(access->arena, set);
    add_objects(access, &builtins, false, true);
}

static bool lists(const Node *rule, const char *field, Str wanted)
{
    const Node *list = node_get(rule, field);
    effort_spend(node_count(list), ACTIVITY);
    NODE_EACH_ITEM (item, list)
        if (str_eq(node_text(item), wanted))
            return true;
    return false;
}

static bool covers(const Node *rule, const char *field, Str wanted)
{
    return lists(rule, field, wanted) || lists(rule, field, S("*"));
}

/* A star and then `/scale` covers that part of every resource. */
static bool covers_part(const Node *rule, Str resource)
{
    Str part = str_drop(resource, str_find_char(resource, '/'));
    const Node *list = part.len ? node_get(rule, "resources") : NULL;
    NODE_EACH_ITEM (item, list)
        if (str_starts(node_text(item), S("*")) && str_eq(str_drop(node_text(item), 1), part))
            return true;
    return false;
}

static bool rule_allows(const Node *rule, const Action *action)
{
    if (!covers(rule, "apiGroups", action->group) || !covers(rule, "verbs", action->verb))
        return false;
    if (!covers(rule, "resources", action->resource) && !covers_part(rule, action->resource))
        return false;
    bool is_for_all = node_count(node_get(rule, "resourceNames")) == 0;
    return is_for_all || action->of_some_name || lists(rule, "resourceNames", action->name);
}

static void find_parts(Access *access, Role *role, const Node *selectors)
{
    add_builtins(access, BUILTIN_BASICS);
    add_builtins(access, BUILTIN_AGGREGATED);
    role->has_parts = true;
    effort_spend(node_count(selectors) * access->cluster_roles.len, ACTIVITY);
    NODE_EACH_ITEM (selector, selectors)
        VEC_EACH (other, &access->cluster_roles)
            if (selector_matches(selector, node_at((*other)->object->root, "metadata.labels")))
                VEC_PUSH(access->arena, &role->parts, *other);
}

static Truth own_rules_allow(const Role *role, const Action *action)
{
    const Node *rules = node_get(role->object->root, "rules");
    NODE_EACH_ITEM (rule, rules)
        if (rule_allows(rule, action))
            return TRUTH_YES;
    bool is_hidden = role->is_of_cluster && !facts_show(role->object, "rules");
    return is_hidden || role->object->partial ? TRUTH_UNKNOWN : TRUTH_NO;
}

static bool knows_all(const Access *access, const char *kind, Str namespace)
{
    return !access->facts || facts_list_complete(access->facts, str_from(kind), namespace);
}

/* A controller replaces the rules of an aggregating role by those of the roles that it selects. */
static Truth role_allows(Access *access, Role *first, const Action *action)
{
    Truth answer = TRUTH_NO;
    Roles waiting = {&first, 1, 1};
    first->visit = ++access->visit;
    for (size_t i = 0; i < waiting.len && answer != TRUTH_YES; i++) {
        Role *role = waiting.items[i];
        const Node *selectors = node_at(role->object->root, "aggregationRule.clusterRoleSelectors");
        if (!selectors || role->is_of_cluster)
            answer = either(answer, own_rules_allow(role, action));
        if (selectors && !knows_all(access, "ClusterRole", S("")))
            answer = either(answer, TRUTH_UNKNOWN);
        if (selectors && !role->has_parts)
            find_parts(access, role, selectors);
        VEC_EACH (each, &role->parts) {
            Role *part = *each;
            if (part->visit != access->visit)
                VEC_PUSH(access->arena, &waiting, part);
            part->visit = access->visit;
        }
    }
    return answer;
}

static Role *find_role(Access *access, Str kind, Str namespace, Str name)
{
    if (builtin_role_exists(kind, name))
        add_builtins(access, builtin_set_of(name));
    if (!str_is(kind, "Role"))
        return find_pair(access, &access->roles, S("/"), name);
    Role *role = find_pair(access, &access->roles, namespace, name);
    if (role)
        return role;
    return namespace.len ? find_pair(access, &access->roles, S(""), name)
                         : map_get(&access->anywhere, name);
}

static bool reaches(const Binding *binding, const Action *action)
{
    if (str_is(binding->object->kind, "ClusterRoleBinding") || action->in_some_namespace)
        return true;
    return action->namespace.len &&
           (!binding->namespace.len || str_eq(binding->namespace, action->namespace));
}

static Truth binding_allows(Access *access, Binding binding, const Action *action)
{
    if (!reaches(&binding, action))
        return TRUTH_NO;
    Str kind = node_text_at(binding.object->root, "roleRef.kind");
    Str name = node_text_at(binding.object->root, "roleRef.name");
    Role *role = find_role(access, kind, binding.namespace, name);
    if (role)
        return role_allows(access, role, action);
    Str namespace = str_is(kind, "Role") ? binding.namespace : S("");
    bool is_absent = access->facts && facts_list_complete(access->facts, kind, namespace);
    return is_absent ? TRUTH_NO : TRUTH_UNKNOWN;
}

static Truth bindings_allow(Access *access, const Bindings *bindings, const Action *action)
{
    Truth answer = TRUTH_NO;
    for (size_t i = 0; bindings && i < bindings->len && answer != TRUTH_YES; i++) {
        effort_spend(1, ACTIVITY);
        answer = either(answer, binding_allows(access, bindings->items[i], action));
    }
    return answer;
}

/* The bindings that name the account: in its namespace, and in one that is not known. */
static void own_bindings(Access *access, Account account, const Bindings *out[2])
{
    out[0] = find_pair(access, &access->bindings, account.namespace, account.name);
    out[1] = find_pair(access, &access->bindings, S(""), account.name);
    if (!account.namespace.len)
        out[1] = map_get(&access->by_name, account.name);
}

bool access_binds(Access *access, Account account)
{
    const Bindings *own[2];
    own_bindings(access, account, own);
    return own[0] || own[1];
}

static bool knows_all_bindings(const Access *access, const Action *action)
{
    bool is_cluster_wide = !action->namespace.len && !action->in_some_namespace;
    Str namespace = action->in_some_namespace ? S("") : action->namespace;
    return !access->lacks_subjects && knows_all(access, "ClusterRoleBinding", S("")) &&
           (is_cluster_wide || knows_all(access, "RoleBinding", namespace));
}

Truth access_allows(Access *access, Account account, Action action)
{
    Arena *a = access->arena;
    /* All that every account may do is to ask about itself. */
    if (str_starts(action.resource, S("selfsubject")))
        add_builtins(access, BUILTIN_BASICS);
    const Bindings *all[5] = {
        [2] = map_get(&access->bindings, S("system:authenticated")),
        map_get(&access->bindings, S("system:serviceaccounts")),
        map_get(&access->bindings, str_concat(a, S("system:serviceaccounts:"), account.namespace)),
    };
    own_bindings(access, account, all);
    Truth answer = knows_all_bindings(access, &action) ? TRUTH_NO : TRUTH_UNKNOWN;
    for (size_t i = 0; i < COUNT(all) && answer != TRUTH_YES; i++)
        answer = either(answer, bindings_allow(access, all[i], &action));
    return answer;
}

Account pod_account(const Pod *pod, Str namespace)
{
    Str name = str_or(node_text_at(pod->spec, "serviceAccountName"),
                      node_text_at(pod->spec, "serviceAccount"));
    return (Account){str_or(pod->owner->namespace, namespace), str_or(name, S("default"))};
}

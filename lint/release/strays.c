/* The names need not be alike, so something else has to tie the two ends. */
#include "lint/release/strays.h"

static const Object *find_unused(Joints *joints, const char *kind, const Object *user, Str name)
{
    Str namespace = strcmp(kind, "ClusterRole") == 0 ? S("") : joints_namespace(joints, user);
    Objects found = joints_find(joints, kind, namespace, name);
    return found.len == 1 && !joints_is_used(joints, found.items[0], user) ? found.items[0] : NULL;
}

/* `roleRef: {kind: ClusterRole, name: leases}`, where `leases` is a Role that nothing binds. */
static const Object *role_of_other_kind(Joints *joints, const Reference *role)
{
    const char *kind = strcmp(role->row->to.kind, "Role") == 0 ? "ClusterRole" : "Role";
    return find_unused(joints, kind, role->from, node_text(role->value));
}

/* Charts give a binding the name of its role or account, and an account that of its workload. */
static const Object *unused_namesake(Joints *joints, const Reference *reference)
{
    return find_unused(joints, reference->row->to.kind, reference->from, reference->from->name);
}

/* The namespace's one account that has rights and no pod. */
static const Object *only_idle_account(Joints *joints, const Object *workload)
{
    Objects accounts = joints_of_kind(joints, "ServiceAccount");
    const Object *idle = NULL;
    VEC_EACH (each, &accounts) {
        Account account = {joints_namespace(joints, *each), (*each)->name};
        if (!str_eq(account.namespace, joints_namespace(joints, workload)) ||
            joints_is_used(joints, *each, workload) ||
            !access_binds(joints_access(joints), account))
            continue;
        if (idle)
            return NULL;
        idle = *each;
    }
    return idle;
}

/* A subject whose namespace has a value of its own, as Prometheus's has, is another release's. */
static bool is_beside(Joints *joints, const Reference *subject, const Object *account)
{
    const Node *namespace = node_get(subject->holder, "namespace");
    if (!str_eq(reference_namespace(subject, joints->home), joints_namespace(joints, account)))
        return false;
    return !joints_is_users_choice(joints, subject->from, namespace) ||
           joints_is_same_value(joints, namespace, node_at(account->root, "metadata.namespace"));
}

/* A binding's only subject is a fixed name such as `controller-manager`, and the chart calls its
 * account otherwise. A name that the chart made may be that of a part which is switched off. */
static const Object *account_for_subject(Joints *joints, const Reference *subject)
{
    if (node_count(node_get(subject->from->root, "subjects")) != 1 ||
        joints_is_own_name(joints, subject->from, subject->value))
        return NULL;
    Objects accounts = joints_of_kind(joints, "ServiceAccount");
    if (accounts.len > 1)
        accounts = joints_find(joints, "ServiceAccount", S(""), subject->from->name);
    bool is_meant = accounts.len == 1 && is_beside(joints, subject, accounts.items[0]);
    return is_meant ? accounts.items[0] : NULL;
}

const Object *stray_for(Joints *joints, const Reference *reference)
{
    Str kind = str_from(reference->row->to.kind);
    bool is_role = STR_IN(kind, "Role", "ClusterRole");
    if (!is_role && !str_is(kind, "ServiceAccount"))
        return NULL;
    const Object *stray = is_role ? role_of_other_kind(joints, reference) : NULL;
    if (stray || !joints->release->is_chart ||
        joints_is_users_choice(joints, reference->from, reference->value))
        return stray;
    if (!is_role && !reference->from->pod)
        return account_for_subject(joints, reference);
    stray = unused_namesake(joints, reference);
    return stray || is_role ? stray : only_idle_account(joints, reference->from);
}

/* Rights that were written for a pod, and that do not reach it. */
#include "lint/release/absence.h"

typedef struct {
    Lint *lint;
    Joints *joints;
    Map needy;          /* the workloads that go without, by their own name and their account's */
    const Object *only; /* the release's one workload, if it goes without */
    bool uses_default;  /* some pod runs as the account `default` */
} Scan;

static bool goes_without(Scan *scan, const Object *workload)
{
    bool has_token = true;
    node_bool(node_get(workload->pod->spec, "automountServiceAccountToken"), &has_token);
    return has_token && !workload->live && !joints_is_patched(scan->joints, workload) &&
           !access_binds(joints_access(scan->joints),
                         pod_account(workload->pod, scan->joints->home));
}

static void find_needy(Scan *scan)
{
    Arena *a = scan->lint->arena;
    Objects workloads = joints_of_kind(scan->joints, "Pod");
    size_t count = 0;
    VEC_EACH (each, &workloads) {
        const Object *workload = *each;
        if (str_contains(workload->hooks, S("test")))
            continue;
        count++;
        scan->uses_default |= str_is(pod_account(workload->pod, S("")).name, "default");
        if (!goes_without(scan, workload))
            continue;
        scan->only = workload;
        map_put(a, &scan->needy, workload->name, workload);
        map_put(a, &scan->needy, pod_account(workload->pod, S("")).name, workload);
    }
    if (count != 1)
        scan->only = NULL;
}

/* Many releases ship roles for people, and pods that need no rights. So the two must be tied: by
 * one name, or because there is no other workload. */
static const Object *needy_for(const Scan *scan, const Object *object)
{
    const Object *named = map_get(&scan->needy, object->name);
    return named ? named : scan->only;
}

static bool is_for_aggregation(const Object *role)
{
    const Node *labels = node_at(role->root, "metadata.labels");
    NODE_EACH_PAIR (label, labels)
        if (str_contains(node_text(&label->key), S("aggregate")))
            return true;
    return false;
}

static Diag *report(Scan *scan, const Object *object, const Object *workload, const char *fault)
{
    Arena *a = scan->lint->arena;
    lint_focus(scan->lint, object);
    Diag *d = lint_report(scan->lint, node_at(object->root, "metadata.name")->span,
                          "%s %.*s, while %.*s runs as `%.*s`, which has no rights", fault,
                          STR_ARG(object_title(a, object)), STR_ARG(object_title(a, workload)),
                          STR_ARG(pod_account(workload->pod, S("")).name));
    d->blame = BLAME_USE;
    diag_label(d, object_span(workload), "the workload that goes without");
    return d;
}

static void add_unbound(Scan *scan, const char *kind, Objects *unbound)
{
    static const Object binding = {.kind = STR_INIT("RoleBinding")};
    Objects roles = joints_of_kind(scan->joints, kind);
    VEC_EACH (each, &roles) {
        Object *role = *each;
        bool grants = role->name.len && node_count(node_get(role->root, "rules"));
        if (grants && !is_for_aggregation(role) && !joints_is_used(scan->joints, role, &binding))
            VEC_PUSH(scan->lint->arena, unbound, role);
    }
}

static void check_roles(Scan *scan)
{
    Objects unbound = {0};
    add_unbound(scan, "Role", &unbound);
    add_unbound(scan, "ClusterRole", &unbound);
    VEC_EACH (each, &unbound) {
        /* Of several, only a name can tell which is the workload's. */
        const Object *role = *each;
        const Object *workload =
            unbound.len == 1 ? needy_for(scan, role) : map_get(&scan->needy, role->name);
        if (workload)
            diag_help(report(scan, role, workload, "nothing binds"),
                      "bind it to the pod's account");
    }
}

static void check_accounts(Scan *scan)
{
    Joints *joints = scan->joints;
    Objects accounts = joints_of_kind(joints, "ServiceAccount");
    VEC_EACH (each, &accounts) {
        const Object *account = *each, *workload = needy_for(scan, account);
        Str namespace = joints_namespace(joints, account);
        if (!workload || !namespaces_meet(namespace, joints_namespace(joints, workload)))
            continue;
        /* A pod that names some other account was given it on purpose, or is dangling-name's. */
        if (!str_is(pod_account(workload->pod, S("")).name, "default"))
            continue;
        if (access_binds(joints_access(joints), (Account){namespace, account->name}) &&
            !joints_is_used(joints, account, workload))
            diag_help(report(scan, account, workload, "no pod uses"),
                      "set `serviceAccountName` on the pod");
    }
}

/* A chart's binding is for an account that nothing makes, or for `default` while no pod runs as
 * that. One from values may be another release's, as Prometheus's is. */
static bool is_for_nobody(Scan *scan, const Reference *subject)
{
    Joints *joints = scan->joints;
    bool is_subject = str_is(subject->from->group, RBAC_API_GROUP) && subject->row->has_namespace;
    return is_subject && node_count(node_get(subject->from->root, "subjects")) == 1 &&
           !joints_targets(joints, subject).len &&
           (!str_is(node_text(subject->value), "default") || !scan->uses_default) &&
           !joints_is_users_choice(joints, subject->from, subject->value);
}

static void check_subjects(Scan *scan)
{
    Joints *joints = scan->joints;
    VEC_EACH (subject, &joints->references) {
        const Object *workload =
            is_for_nobody(scan, subject) ? needy_for(scan, subject->from) : NULL;
        if (!workload ||
            !str_eq(reference_namespace(subject, joints->home), joints_namespace(joints, workload)))
            continue;
        Diag *d = report(scan, subject->from, workload, "no pod has the account of");
        d->at = subject->value->span;
        diag_help(d, "name the pod's account here");
    }
}

/* Then that is the cause, and another rule reports it. */
static bool has_broken_link(Lint *lint)
{
    const Absences *absences = lint_absences(lint);
    VEC_EACH (absence, absences)
        if (STR_IN(str_from(absence->reference->row->to.kind), "ServiceAccount", "Role",
                   "ClusterRole"))
            return true;
    return false;
}

static bool has_rights_to_give(const Joints *joints)
{
    const char *const kinds[] = {"Role", "ClusterRole", "ServiceAccount", "RoleBinding",
                                 "ClusterRoleBinding"};
    for (size_t i = 0; i < COUNT(kinds); i++)
        if (joints_of_kind(joints, kinds[i]).len)
            return true;
    return false;
}

static void visit(Lint *lint, const Release *release)
{
    Scan scan = {lint, lint_joints(lint)};
    if (release->incomplete || !has_rights_to_give(scan.joints))
        return;
    if (has_broken_link(lint))
        return;
    find_needy(&scan);
    check_accounts(&scan);
    check_roles(&scan);
    if (release->is_chart)
        check_subjects(&scan);
}

const Check check_unused_rights = {
    .id = "unused-rights",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_BROKEN_REFERENCE,
    .summary = "a role, binding or account reaches no pod, while a pod goes without",
    .why =
        "The pod starts, and the API server answers each of its requests with `forbidden`. It is "
        "reported only if the role, binding or account has the workload's name, or the release has "
        "no "
        "other workload.",
    .bad = "# a ServiceAccount `agent` with a binding, and a pod with no serviceAccountName",
    .good = "serviceAccountName: agent",
    .on_release = visit,
};

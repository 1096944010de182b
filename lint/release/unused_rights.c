/* Rights that were written for a pod, and that do not reach it. */
#include "lint/release/absence.h"

typedef struct {
    Lint *lint;
    Joints *joints;
    Map needy;          /* the workloads that go without, by their own name and their account's */
    const Object *only; /* the release's one workload, if it goes without */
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

static void visit(Lint *lint, const Release *release)
{
    Scan scan = {lint, lint_joints(lint)};
    size_t roles =
        joints_of_kind(scan.joints, "Role").len + joints_of_kind(scan.joints, "ClusterRole").len;
    if (release->incomplete || roles + joints_of_kind(scan.joints, "ServiceAccount").len == 0)
        return;
    if (has_broken_link(lint))
        return;
    find_needy(&scan);
    check_accounts(&scan);
    check_roles(&scan);
}

const Check check_unused_rights = {
    .id = "unused-rights",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_BROKEN_REFERENCE,
    .summary = "nothing binds a role, or no pod uses an account, while a pod goes without",
    .why =
        "The pod starts, and the API server answers each of its requests with `forbidden`. It is "
        "reported only if the role or account has the workload's name, or the release has no "
        "other workload.",
    .bad = "# a ServiceAccount `agent` with a binding, and a pod with no serviceAccountName",
    .good = "serviceAccountName: agent",
    .on_release = visit,
};

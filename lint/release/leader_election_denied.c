/* Programs that elect a leader, and whose account may not hold the lock. */
#include "cluster/packs/recognise.h"
#include "lint/release/joints.h"

/* As client-go, controller-runtime and the CSI sidecars spell it. */
static bool turns_election_on(Str word)
{
    Str flag, value;
    bool has_value = str_cut(str_drop(word, str_leading(word, '-')), '=', &flag, &value);
    return str_starts(word, S("-")) && (!has_value || str_is(value, "true")) &&
           STR_IN(flag, "leader-elect", "leader-election", "enable-leader-election");
}

static const Node *find_flag(const Container *container)
{
    const char *const lists[] = {"command", "args"};
    for (size_t i = 0; i < COUNT(lists); i++) {
        const Node *words = node_get(container->node, lists[i]);
        for (size_t n = 0; n < node_count(words); n++)
            if (turns_election_on(node_text(node_item(words, n))) &&
                !str_is(node_text(node_item(words, n + 1)), "false"))
                return node_item(words, n);
    }
    return NULL;
}

/* The lock's name and namespace are the program's to choose, so a right to any will do. */
static Truth may_hold(Access *access, Account account, const char *group, const char *resource)
{
    Action action = {S("update"), str_from(group), str_from(resource), .of_some_name = true,
                     .in_some_namespace = true};
    Truth may_update = access_allows(access, account, action);
    action.verb = S("get");
    return may_update == TRUTH_YES ? access_allows(access, account, action) : may_update;
}

static Truth may_hold_lease(Access *access, Account account)
{
    return may_hold(access, account, "coordination.k8s.io", "leases");
}

static bool may_hold_older_lock(Access *access, Account account)
{
    return may_hold(access, account, "", "configmaps") != TRUTH_NO ||
           may_hold(access, account, "", "endpoints") != TRUTH_NO;
}

static void check_container(Lint *lint, const Container *container)
{
    Joints *joints = lint_joints(lint);
    const Node *flag = find_flag(container);
    /* With a kubeconfig of its own it is not this account that asks. */
    if (!flag || container_mentions(container, S("kubeconfig")) ||
        container_mentions(container, S("--config")))
        return;
    Account account = pod_account(container->pod, joints->home);
    Access *own = joints_access(joints), *all = lint_access(lint);
    Truth in_cluster = may_hold_lease(all, pod_account(container->pod, lint->release->namespace));
    /* A release that binds nothing to the account leaves that to its user. */
    bool is_denied_by_release =
        access_binds(own, account) && may_hold_lease(own, account) == TRUTH_NO;
    if (in_cluster == TRUTH_YES || (in_cluster == TRUTH_UNKNOWN && !is_denied_by_release))
        return;
    Diag *d = lint_report(
        lint, flag->span,
        "container `%.*s` elects a leader, but its account `%.*s` may not get and update `leases`",
        STR_ARG(container->name), STR_ARG(account.name));
    diag_help(d,
              "grant `get`, `create` and `update` on `leases` in the group `coordination.k8s.io`");
    if (may_hold_older_lock(in_cluster == TRUTH_NO ? all : own, account)) {
        d->severity = SEVERITY_NOTE;
        diag_note(d, "it may write ConfigMaps or Endpoints, which older programs lock instead");
    } else if (in_cluster != TRUTH_NO) {
        d->severity = SEVERITY_WARNING;
    }
}

static void visit(Lint *lint, const Release *release)
{
    Joints *joints = lint_joints(lint);
    Objects workloads = joints_of_kind(joints, "Pod");
    for (size_t i = 0; i < workloads.len && !release->incomplete; i++) {
        const Object *workload = workloads.items[i];
        lint_focus(lint, workload);
        if (!joints_is_patched(joints, workload) && !object_is_dormant(workload))
            VEC_EACH (container, &workload->pod->containers)
                check_container(lint, container);
    }
}

const Check check_leader_election_denied = {
    .id = "leader-election-denied",
    .severity = SEVERITY_ERROR,
    .finds = FINDS_BROKEN_REFERENCE,
    .summary = "a container elects a leader, and its account has no right to leases",
    .why =
        "The pod runs and looks healthy, but never becomes the leader, so it does nothing. It is "
        "an error if the cluster's bindings are known and do not help, and otherwise a warning. "
        "It is a note if the account may write ConfigMaps or Endpoints, the older locks.",
    .bad = "args: [--leader-elect]\n# its Role\n- {apiGroups: [\"\"], resources: [pods], verbs: "
           "[get]}",
    .good = "args: [--leader-elect]\n# its Role\n- {apiGroups: [coordination.k8s.io], resources: "
            "[leases], verbs: [get, create, update]}",
    .on_release = visit,
};

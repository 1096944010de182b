/* Holds each recognised component's account against what its pack says it asks of the API. */
#include "lint/cluster/survey.h"
#include "lint/release/joints.h"

/* A later one is worse. */
typedef enum {
    GRANTED,
    UNKNOWN,
    NOT_BY_RELEASE, /* the release gives the account rights, and this is not among them */
    DENIED,         /* nor does anything in the cluster */
} Verdict;

static Verdict judge(Lint *lint, const Pod *pod, Action action)
{
    Truth in_cluster =
        access_allows(lint_access(lint), pod_account(pod, lint->release->namespace), action);
    if (in_cluster != TRUTH_UNKNOWN)
        return in_cluster == TRUTH_YES ? GRANTED : DENIED;
    Joints *joints = lint_joints(lint);
    Access *own = joints_access(joints);
    Account account = pod_account(pod, joints->home);
    /* A release that binds nothing to the account leaves that to its user. */
    bool is_left_out =
        access_binds(own, account) && access_allows(own, account, action) == TRUTH_NO;
    return is_left_out ? NOT_BY_RELEASE : UNKNOWN;
}

static void check_resource(Lint *lint, const Workload *workload, const Part *part,
                           const PermissionNeed *need, Str resource)
{
    Arena *a = lint->arena;
    Verdict worst = GRANTED;
    StrVec lacking = {0};
    VEC_EACH (verb, &need->verbs) {
        Action action = {*verb, need->group, resource, .of_some_name = need->namespaced,
                         .in_some_namespace = need->namespaced};
        Verdict verdict = judge(lint, workload->pod, action);
        worst = MAX(worst, verdict);
        if (verdict > UNKNOWN)
            VEC_PUSH(a, &lacking, *verb);
    }
    if (worst == UNKNOWN)
        lint_unchecked(
            lint, S("whether known components have their permissions"), "%.*s",
            STR_ARG(facts_why_unknown(a, lint->context->facts, S("ClusterRoleBinding"), S(""))));
    if (!lacking.len)
        return;
    const Container *container = part->program->container;
    Str verbs = str_join(a, lacking.items, lacking.len, S(", "));
    Diag *d = lint_report(lint, container_span(container),
                          "%.*s must %.*s `%.*s`, and its account `%.*s` may not",
                          STR_ARG(part->component->title), STR_ARG(verbs), STR_ARG(resource),
                          STR_ARG(pod_account(workload->pod, S("")).name));
    d->cause = container->name;
    if (worst != DENIED || need->degrades || need->unconfirmed)
        d->severity = SEVERITY_WARNING;
    diag_note(d, "%.*s", STR_ARG(need->why));
    diag_help(
        d, "add `{apiGroups: [\"%.*s\"], resources: [%.*s], verbs: [%.*s]}` to a %s of the account",
        STR_ARG(need->group), STR_ARG(resource), STR_ARG(verbs),
        need->namespaced ? "Role" : "ClusterRole");
}

static void check_part(Lint *lint, const Workload *workload, const Part *part)
{
    /* With a kubeconfig of its own it is not this account that asks. */
    if (container_mentions(part->program->container, S("kubeconfig")) ||
        map_has(&part->program->env, S("KUBECONFIG")))
        return;
    VEC_EACH (need, &part->component->permissions) {
        if (!program_meets(part->program, &need->condition))
            continue;
        VEC_EACH (resource, &need->resources)
            check_resource(lint, workload, part, need, *resource);
    }
}

static void visit(Lint *lint, const Release *release)
{
    VEC_EACH (each, &lint_survey(lint)->workloads) {
        const Workload *workload = *each;
        if (release->incomplete || !workload->parts.len || workload->dormant ||
            joints_is_patched(lint_joints(lint), workload->object))
            continue;
        lint_focus(lint, workload->object);
        VEC_EACH (part, &workload->parts)
            check_part(lint, workload, part);
    }
}

const Check check_missing_permission = {
    .id = "missing-permission",
    .severity = SEVERITY_ERROR,
    .summary = "a known component's account lacks a permission that it needs",
    .why = "A CSI sidecar or a network plugin that the API server refuses often keeps running, "
           "and only its log says why nothing happens. The rule packs say what each must be "
           "allowed. It is an error if the cluster's bindings are known and do not help. It is a "
           "warning if the release gives the account other rights but not this one.",
    .bad = "# the role of a pod with csi-attacher\n"
           "- {apiGroups: [storage.k8s.io], resources: [volumeattachments], verbs: [patch]}",
    .good = "- apiGroups: [storage.k8s.io]\n  resources: [volumeattachments, "
            "volumeattachments/status]\n  verbs: [patch]",
    .on_environment = visit,
};

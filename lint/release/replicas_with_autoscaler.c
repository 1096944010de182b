/* Workloads whose number of replicas has two owners. */
#include "lint/release/joints.h"

static void check_scaled(Lint *lint, const Reference *scaling, bool is_own)
{
    Joints *joints = lint_joints(lint);
    Objects workloads = joints_targets(joints, scaling);
    /* Of several, some are alternatives that the autoscaler may not be meant for. */
    if (workloads.len != 1)
        return;
    const Object *workload = workloads.items[0];
    const Pair *replicas = node_pair_at_path(workload->root, "spec.replicas");
    if (!replicas || node_is_null(&replicas->value) || workload->live ||
        joints_is_patched(joints, workload))
        return;
    lint_focus(lint, workload);
    Diag *d =
        lint_report(lint, replicas->key.span, "%.*s sets `replicas`, although %s%.*s scales it",
                    STR_ARG(object_title(lint->arena, workload)), is_own ? "" : "the cluster's ",
                    STR_ARG(object_title(lint->arena, scaling->from)));
    if (is_own)
        diag_label(d, scaling->value->span, "the autoscaler");
    diag_note(d, "each upgrade or apply puts this number back, however many pods the load needs");
    diag_help(d, "leave `replicas` out while the autoscaler is on");
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    Joints *joints = lint_joints(lint);
    VEC_EACH (reference, &joints->references)
        if (reference->row->is_scaling)
            check_scaled(lint, reference, true);
}

static void visit_cluster(Lint *lint, const Release *release)
{
    Joints *joints = lint_joints(lint);
    References references = {0};
    VEC_EACH (each, facts_objects(joints->facts, S("autoscaling"), S("HorizontalPodAutoscaler"))) {
        const Object *autoscaler = *each;
        /* One that Helm made may be what this very upgrade takes away. */
        bool is_helms = node_get(node_at(autoscaler->root, "metadata.annotations"),
                                 "meta.helm.sh/release-name");
        bool is_replaced =
            joints_find(joints, "HorizontalPodAutoscaler", autoscaler->namespace, autoscaler->name)
                .len;
        if (!is_replaced && !(is_helms && release->is_chart))
            references_of(lint->arena, autoscaler, &references);
    }
    VEC_EACH (reference, &references) {
        Objects workloads = joints_targets(joints, reference);
        if (workloads.len && lint_namespace(lint, workloads.items[0]).len)
            check_scaled(lint, reference, false);
    }
}

const Check check_replicas_with_autoscaler = {
    .id = "replicas-with-autoscaler",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_BROKEN_REFERENCE,
    .summary = "a workload sets `replicas` while an autoscaler scales it",
    .why =
        "Each upgrade or apply puts the written number back, so a busy workload loses pods until "
        "the autoscaler catches up. With server-side apply the two conflict instead.",
    .bad = "replicas: {{ .Values.replicas }}",
    .good =
        "{{- if not .Values.autoscaling.enabled }}\nreplicas: {{ .Values.replicas }}\n{{- end }}",
    .on_release = visit,
    .on_environment = visit_cluster,
};

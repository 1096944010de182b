/* `semverCompare ">=1.19"` on the cluster's version, which EKS and GKE write as v1.31.3-eks-1. */
#include "lint/template/static.h"
#include "syntax/semver/semver.h"

/* `.Capabilities.KubeVersion.Version`, as the cluster reports it. */
static bool is_cluster_version(const Expr *e)
{
    if (e->kind != EXPR_FIELD || e->as.field.count < 2)
        return false;
    size_t last = e->as.field.count - 1;
    return str_is(e->as.field.names[last - 1].name, "KubeVersion") &&
           STR_IN(e->as.field.names[last].name, "Version", "GitVersion");
}

/* Whether the range holds the target, but not the same version from such a vendor. */
static bool fails_on_a_suffix(Lint *lint, Str range)
{
    SemverConstraint constraint = {0};
    Str error;
    Semver plain = {.major = 1, .minor = (uint64_t)lint->context->kube_minor, .patch = 1};
    Semver vendors = plain;
    vendors.prerelease = S("eks-1");
    return semver_constraint_parse(lint->arena, range, &constraint, &error) &&
           semver_satisfies(&plain, &constraint) && !semver_satisfies(&vendors, &constraint);
}

/* The range of such a call; else NULL. */
static const Expr *faulty_range(Lint *lint, const Expr *call)
{
    if (!str_is(call->as.call.name, "semverCompare") || call->arg_count != 2)
        return NULL;
    const Expr *range = static_ungrouped(call->args[0]);
    bool is_text = range->kind == EXPR_CONSTANT && range->as.constant.kind == VALUE_STRING;
    bool is_faulty = is_text && is_cluster_version(static_ungrouped(call->args[1])) &&
                     fails_on_a_suffix(lint, value_str(range->as.constant));
    return is_faulty ? range : NULL;
}

static void visit(Lint *lint, const FieldReads *reads)
{
    Diag *first = NULL;
    VEC_EACH (call, &reads->calls) {
        const Expr *range = faulty_range(lint, *call);
        if (range && first)
            diag_label(first, range->span, "and so is this one");
        else if (range)
            first = lint_report(lint, range->span,
                                "this test is false on EKS and GKE, whose versions have a suffix "
                                "that counts as a prerelease");
    }
}

const Check check_prerelease_guard = {
    .id = "prerelease-guard",
    .severity = SEVERITY_WARNING,
    .summary = "a test of the Kubernetes version is false on clusters whose version has a suffix",
    .why = "EKS and GKE report versions such as v1.31.3-eks-1. To `semverCompare` that is a "
           "prerelease, and fits no range that does not name one. The chart then renders as it "
           "would for an old cluster.",
    .bad = "{{- if semverCompare \">=1.19\" .Capabilities.KubeVersion.Version }}",
    .good = "{{- if semverCompare \">=1.19-0\" .Capabilities.KubeVersion.Version }}",
    .help = "end the version in the range with `-0`, as in \">=1.19-0\"",
    .on_reads = visit,
};

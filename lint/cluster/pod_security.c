/* Finds the level that a pod's namespace enforces, and holds the pod to it. */
#include "kube/pod_security.h"
#include "base/core/buf.h"
#include "cluster/packs/platform.h"
#include "diag/unknowns.h"
#include "kube/version.h"
#include "lint/cluster/admission.h"
#include "lint/cluster/survey.h"
#include "lint/release/joints.h"

#define ENFORCE "pod-security.kubernetes.io/enforce"

enum { FIRST_WITH_POD_SECURITY = 23, VIOLATIONS_SHOWN = 6 };

typedef struct {
    Lint *lint;
    const Distribution *distribution; /* that has a default; may be NULL */
    const Distribution *completer;    /* that fills in security contexts; may be NULL */
    bool noted_unknown[2];            /* by whether the namespace has a name */
} Cluster;

typedef struct {
    Str namespace;
    SecurityLevel level;
    int minor;
    const Node *label; /* that sets the level; NULL for a distribution's default */
    bool labels_known;
    bool opt_in; /* the distribution enforces it only when set up to */
    Str doubt;   /* why it may not be enforced after all; may be empty */
} Policy;

static void find_distributions(Cluster *cluster)
{
    Lint *lint = cluster->lint;
    const Context *context = lint->context;
    if (!context->facts->given)
        return;
    Distributions found = platform_of_cluster(
        lint->arena, platforms_gather(lint->arena, context->packs), context->facts);
    VEC_EACH (distribution, &found) {
        if (!cluster->distribution && (*distribution)->pod_security)
            cluster->distribution = *distribution;
        if ((*distribution)->completes_security_context)
            cluster->completer = *distribution;
    }
}

/* The release's labels are applied over those that the namespace has. */
static const Node *namespace_label(const Object *shipped, const Object *present, const char *key)
{
    const Node *label = shipped ? node_get(node_at(shipped->root, "metadata.labels"), key) : NULL;
    return label || !present ? label : node_get(node_at(present->root, "metadata.labels"), key);
}

static void apply_default(Lint *lint, const Distribution *distribution, Policy *policy)
{
    const PodSecurityDefault *preset = distribution->pod_security;
    if (strvec_has(&preset->exempt, policy->namespace) &&
        !(preset->condition.len && policy->label)) {
        policy->level = LEVEL_PRIVILEGED;
        policy->labels_known = true;
    } else if (!policy->label) {
        policy->level = security_level_parse(preset->enforce);
        policy->opt_in = preset->condition.len > 0;
        if (policy->opt_in)
            policy->doubt = str_format(lint->arena, "%.*s does so only %.*s",
                                       STR_ARG(distribution->title), STR_ARG(preset->condition));
        else if (!policy->labels_known)
            policy->doubt = S("a label on the namespace, which the facts do not show, may lift it");
    }
}

static Policy find_policy(Cluster *cluster, Str namespace)
{
    Lint *lint = cluster->lint;
    const Facts *facts = lint->context->facts;
    Objects shipped = joints_find(lint_joints(lint), "Namespace", S(""), namespace);
    const Object *own = shipped.len ? shipped.items[0] : NULL;
    const Object *present = facts_find(facts, S(""), S("Namespace"), S(""), namespace);
    Policy policy = {
        .namespace = namespace,
        .minor = lint->release->kube_minor,
        .label = namespace_label(own, present, ENFORCE),
        .labels_known =
            own || facts_has(facts, S(""), S("Namespace"), S(""), namespace) != TRUTH_UNKNOWN,
    };
    int pinned;
    if (kube_version_minor(node_text(namespace_label(own, present, ENFORCE "-version")), &pinned))
        policy.minor = MIN(policy.minor, pinned);
    if (policy.label)
        policy.level = security_level_parse(node_text(policy.label));
    if (shipped.len > 1)
        policy.doubt = S("the input defines the namespace more than once");
    if (cluster->distribution)
        apply_default(lint, cluster->distribution, &policy);
    return policy;
}

static void explain(Cluster *cluster, Diag *d, const Policy *policy, SecurityLevel lowest)
{
    if (policy->label)
        diag_label(d, policy->label->span, "the level is set here");
    else
        diag_note(d, "%.*s enforces this level in a namespace that has no label of its own",
                  STR_ARG(cluster->distribution->title));
    if (policy->doubt.len) {
        /* Nearly every pod falls short of `restricted`, and few clusters opt in. */
        d->severity =
            policy->opt_in && lowest == LEVEL_RESTRICTED ? SEVERITY_NOTE : SEVERITY_WARNING;
        diag_note(d, "%.*s", STR_ARG(policy->doubt));
    }
    diag_help(
        d, "change the pod, or allow it: kubectl label --overwrite namespace %.*s " ENFORCE "=%s",
        STR_ARG(policy->namespace), security_level_name(lowest - 1));
}

static void report(Cluster *cluster, const Object *object, const Policy *policy, Violations found)
{
    Lint *lint = cluster->lint;
    Buf reasons = {.arena = lint->arena};
    Map seen = {0};
    Violations shown = {0};
    VEC_EACH (violation, &found) {
        if (!map_add(lint->arena, &seen, str_from(violation->what)))
            continue;
        buf_printf(&reasons, "%s%s", reasons.len ? ", " : "", violation->what);
        VEC_PUSH(lint->arena, &shown, *violation);
    }
    Str title = object_title(lint->arena, object);
    Diag *d = lint_report(
        lint, found.items[0].at, "namespace `%.*s` refuses %s%.*s: Pod Security `%s` forbids %s",
        STR_ARG(policy->namespace), str_is(object->kind, "Pod") ? "" : "the pods of ",
        STR_ARG(title), security_level_name(policy->level), buf_cstr(&reasons));
    for (size_t i = 1; i < MIN(shown.len, VIOLATIONS_SHOWN); i++)
        if (!shown.items[i].by_omission)
            diag_label(d, shown.items[i].at, "forbidden too: %s", shown.items[i].what);
    explain(cluster, d, policy, found.items[0].level);
}

static void note_unknown(Lint *lint, Str namespace)
{
    const char *why = WHY_NO_CLUSTER;
    if (!namespace.len)
        why = WHY_NO_NAMESPACE;
    else if (lint->context->facts->given)
        why = "the facts lack their Namespace; add it";
    lint_unchecked(lint, S("whether Pod Security admits pods that need privileges"), "%s", why);
}

static bool only_omits(Violations found)
{
    VEC_EACH (violation, &found)
        if (!violation->by_omission)
            return false;
    return true;
}

static void check_workload(Cluster *cluster, const Object *object)
{
    Lint *lint = cluster->lint;
    Policy policy = find_policy(cluster, lint_namespace(lint, object));
    Violations found = {0};
    if (policy.namespace.len && policy.level != LEVEL_PRIVILEGED)
        found = pod_security_violations(lint->arena, object->pod, policy.level, policy.minor);
    bool *noted = &cluster->noted_unknown[policy.namespace.len > 0];
    if (found.len && cluster->completer && only_omits(found))
        policy.doubt = str_format(lint->arena, "%.*s usually fills these settings in first",
                                  STR_ARG(cluster->completer->title));
    if (found.len)
        report(cluster, object, &policy, found);
    else if (!policy.labels_known && !policy.label && !*noted &&
             (*noted =
                  pod_security_violations(lint->arena, object->pod, LEVEL_BASELINE, policy.minor)
                      .len))
        note_unknown(lint, policy.namespace);
}

/* An operator's own pod may pass while those that it will make do not. */
static void check_operators(Cluster *cluster)
{
    Lint *lint = cluster->lint;
    const Survey *survey = lint_survey(lint);
    for (size_t i = 0; i < survey->workloads.len; i++) {
        const Workload *workload = survey->workloads.items[i];
        VEC_EACH (part, &workload->parts) {
            if (!part->component->spawns || !part->component->spawns->privileged_pods)
                continue;
            Policy policy = find_policy(cluster, lint_namespace(lint, workload->object));
            if (policy.level == LEVEL_PRIVILEGED || !policy.namespace.len)
                continue;
            lint_focus(lint, workload->object);
            Diag *d = lint_report(
                lint, object_span(workload->object),
                "%.*s makes privileged pods, which Pod Security `%s` refuses in namespace `%.*s`",
                STR_ARG(part->component->title), security_level_name(policy.level),
                STR_ARG(policy.namespace));
            explain(cluster, d, &policy, LEVEL_BASELINE);
            d->severity = SEVERITY_WARNING;
        }
    }
}

static void visit(Lint *lint, const Release *release)
{
    if (release->kube_minor < FIRST_WITH_POD_SECURITY)
        return;
    Cluster cluster = {.lint = lint};
    find_distributions(&cluster);
    for (size_t i = 0; i < release->objects.len; i++) {
        const Object *object = release->objects.items[i];
        lint_focus(lint, object);
        if (admission_makes_pods(object) && !joints_is_patched(lint_joints(lint), object))
            check_workload(&cluster, object);
    }
    check_operators(&cluster);
}

const Check check_pod_security = {
    .id = "pod-security",
    .severity = SEVERITY_ERROR,
    .summary = "the namespace's Pod Security level refuses the pods",
    .why = "The workload is accepted and then none of its pods is created; the refusal shows "
           "only in an event. The level comes from the namespace's labels, in the release or the "
           "facts, or from a distribution's default. It is a warning when that default may not "
           "apply. Node agents need a namespace at the level `privileged`.",
    .bad = "# in a namespace labelled pod-security.kubernetes.io/enforce: baseline\nvolumes:\n  - "
           "{name: dev, hostPath: {path: /dev}}",
    .good =
        "kind: Namespace\nmetadata:\n  labels:\n    pod-security.kubernetes.io/enforce: privileged",
    .on_environment = visit,
};

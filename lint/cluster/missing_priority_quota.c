/* Some clusters admit system-critical pods outside kube-system only under a quota for them. */
#include "diag/unknowns.h"
#include "lint/cluster/survey.h"

static bool covers(const Object *quota, Str class)
{
    const Node *expressions = node_at(quota->root, "spec.scopeSelector.matchExpressions");
    const Node *scopes = node_at(quota->root, "spec.scopes");
    NODE_EACH_ITEM (scope, scopes) {
        if (str_is(node_text(scope), "PriorityClass"))
            return true;
    }
    NODE_EACH_ITEM (expression, expressions) {
        const Node *values = node_get(expression, "values");
        Str op = node_text_at(expression, "operator");
        bool listed = false;
        NODE_EACH_ITEM (value, values)
            listed = listed || str_eq(node_text(value), class);
        if (str_is(node_text_at(expression, "scopeName"), "PriorityClass") &&
            (str_is(op, "Exists") || str_is(op, listed ? "In" : "NotIn")))
            return true;
    }
    return false;
}

static bool any_covers(const Lint *lint, const Objects *objects, Str namespace, Str class)
{
    VEC_EACH (object, objects) {
        if (object_is(*object, "", "ResourceQuota") &&
            str_eq(lint_namespace(lint, *object), namespace) && covers(*object, class))
            return true;
    }
    return false;
}

static const Distribution *demanding_distribution(Survey *survey)
{
    VEC_EACH (distribution, survey_distributions(survey)) {
        if ((*distribution)->critical_pods_need_quota)
            return *distribution;
    }
    return NULL;
}

/* The critical class of its own pods, or of those that it creates; else empty. */
static Str critical_class(const Workload *workload)
{
    Str class = node_text_at(workload->pod->spec, "priorityClassName");
    if (STR_IN(class, "system-node-critical", "system-cluster-critical"))
        return class;
    VEC_EACH (part, &workload->parts) {
        if (part->component->spawns && part->component->spawns->critical_pods)
            return S("system-node-critical");
    }
    return S("");
}

static void report(Lint *lint, const Workload *workload, Str class,
                   const Distribution *distribution)
{
    const Node *named = node_get(workload->pod->spec, "priorityClassName");
    bool own = str_eq(node_text(named), class);
    Diag *d = lint_report(lint, own ? named->span : object_span(workload->object),
                          "%.*s refuses the %.*s pods %s %.*s unless namespace `%.*s` has a "
                          "ResourceQuota for that class",
                          STR_ARG(distribution->title), STR_ARG(class), own ? "of" : "created by",
                          STR_ARG(object_title(lint->arena, workload->object)),
                          STR_ARG(workload->namespace));
    diag_help(
        d,
        "add a ResourceQuota with `hard: {pods: 1000}` and `scopeSelector: {matchExpressions: "
        "[{scopeName: PriorityClass, operator: In, values: [%.*s]}]}`, or install into kube-system",
        STR_ARG(class));
    bool listed =
        facts_list_complete(lint->context->facts, S("ResourceQuota"), workload->namespace);
    if (!listed)
        diag_note(d, "%.*s",
                  STR_ARG(facts_why_unknown(lint->arena, lint->context->facts, S("ResourceQuota"),
                                            workload->namespace)));
    if (!listed || !own || lint->release->incomplete)
        d->severity = SEVERITY_WARNING;
}

static void visit(Lint *lint, const Release *release)
{
    Survey *survey = lint_survey(lint);
    const Objects *quotas = facts_objects(survey->facts, S(""), S("ResourceQuota"));
    Map judged = {0};
    VEC_EACH (each, &survey->workloads) {
        const Workload *workload = *each;
        Str class = critical_class(workload), namespace = workload->namespace;
        bool has_no_pods = workload->dormant || (workload->windows && !workload->fit.nodes.len);
        if (!class.len || has_no_pods || !survey->facts->given ||
            str_is(namespace, "kube-system") ||
            !map_add(lint->arena, &judged, str_concat(lint->arena, class, namespace)))
            continue;
        const Distribution *distribution = demanding_distribution(survey);
        lint_focus(lint, workload->object);
        if (!distribution || any_covers(lint, &release->objects, namespace, class) ||
            any_covers(lint, quotas, namespace, class))
            continue;
        if (namespace.len)
            report(lint, workload, class, distribution);
        else
            lint_unchecked(lint, S("the quota for system-critical pods"), WHY_NO_NAMESPACE);
    }
}

const Check check_missing_priority_quota = {
    .id = "missing-priority-quota",
    .severity = SEVERITY_ERROR,
    .summary = "system-critical pods in a namespace with no quota for them",
    .why = "GKE admits pods of the priority classes system-node-critical and "
           "system-cluster-critical outside kube-system only if their namespace has a "
           "ResourceQuota scoped to that class. Without one the workload installs and gets no "
           "pods. It is a warning when the namespace's quotas are unknown.",
    .bad = "priorityClassName: system-node-critical  # on GKE, in namespace gpu",
    .good =
        "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: critical, namespace: gpu}\nspec:\n"
        "  hard: {pods: 1000}\n  scopeSelector:\n    matchExpressions:\n"
        "    - {scopeName: PriorityClass, operator: In, values: [system-node-critical]}",
    .on_environment = visit,
};

/* A webhook that outlives its operator refuses every object that it matches. */
#include "cluster/facts/facts.h"
#include "kube/selector.h"
#include "lint/cluster/admission.h"
#include "lint/cluster/survey.h"

typedef struct {
    const Object *configuration;
    const Node *webhook;
    Str service;  /* "namespace/name" */
    bool is_gone; /* else the Service is there, with no ready pod */
} DeadWebhook;

/* The facts hold no endpoints, so this goes by the workloads that the Service selects. */
static bool may_have_ready_pod(const Facts *facts, const Object *service)
{
    static const char *const kinds[] = {"Deployment", "DaemonSet", "StatefulSet"};
    const Node *selector = node_at(service->root, "spec.selector");
    if (!node_count(selector))
        return true;
    for (size_t i = 0; i < COUNT(kinds); i++) {
        if (!facts_list_complete(facts, str_from(kinds[i]), service->namespace))
            return true;
        VEC_EACH (each, facts_objects(facts, S("apps"), str_from(kinds[i]))) {
            const Object *object = *each;
            if (!object->pod || !str_eq(object->namespace, service->namespace) ||
                selector_first_mismatch(selector, node_get(object->pod->metadata, "labels")))
                continue;
            const Node *status = node_get(object->root, "status");
            int64_t ready = 0;
            node_int(node_get(status, "readyReplicas"), &ready);
            node_int(node_get(status, "numberReady"), &ready);
            if (!status || ready > 0)
                return true;
        }
    }
    return false;
}

static bool is_dead(Lint *lint, DeadWebhook *dead)
{
    const Facts *facts = lint->context->facts;
    const Node *target = node_at(dead->webhook, "clientConfig.service");
    Str namespace = node_text_at(target, "namespace"), name = node_text_at(target, "name");
    if (!target || str_is(node_text_at(dead->webhook, "failurePolicy"), "Ignore"))
        return false;
    /* The release may be what brings its backend back. */
    if (survey_find(lint_survey(lint), S("Service"), namespace, name))
        return false;
    const Object *service = facts_find(facts, S(""), S("Service"), namespace, name);
    dead->service = str_join(lint->arena, (Str[]){namespace, name}, 2, S("/"));
    dead->is_gone = facts_has(facts, S(""), S("Service"), namespace, name) == TRUTH_NO;
    return dead->is_gone || (service && !may_have_ready_pod(facts, service));
}

static void report(Lint *lint, const DeadWebhook *dead, const Admission *request, bool is_sure)
{
    Arena *a = lint->arena;
    lint_focus(lint, request->object);
    Diag *d = lint_report(lint, object_span(request->object),
                          "webhook `%.*s` refuses %s%.*s: its Service `%.*s` %s",
                          STR_ARG(node_text_at(dead->webhook, "name")),
                          request->is_pod_of_object ? "the pods of " : "",
                          STR_ARG(object_title(a, request->object)), STR_ARG(dead->service),
                          dead->is_gone ? "does not exist" : "has no ready workload behind it");
    diag_help(d, "bring its backend up or, if it is left over, run `kubectl delete %.*s %.*s`",
              STR_ARG(str_lower(a, dead->configuration->kind)), STR_ARG(dead->configuration->name));
    if (!is_sure)
        diag_note(d, "the facts do not show whether the webhook applies to it");
    if (!is_sure || !dead->is_gone)
        d->severity = SEVERITY_WARNING;
}

static Truth refuses(const DeadWebhook *dead, const Admission *request)
{
    Truth matches = admission_matches_webhook(request, dead->webhook);
    bool has_conditions = node_count(node_get(dead->webhook, "matchConditions")) > 0;
    /* Helm 3 and kubectl send nothing for an object that has not changed. */
    bool may_be_spared = has_conditions || request->replaced;
    return matches == TRUTH_YES && may_be_spared ? TRUTH_UNKNOWN : matches;
}

/* One webhook is one cause: it is shown at the first object that it surely refuses. */
static void check_webhook(Lint *lint, const DeadWebhook *dead)
{
    Admission doubtful = {0};
    VEC_EACH (object, &lint->release->objects) {
        if (!admission_is_asked(lint, *object))
            continue;
        Admission requests[2] = {admission_of(lint, *object)};
        size_t count = 1;
        if (admission_makes_pods(*object) && !str_is((*object)->kind, "Pod"))
            requests[count++] = admission_of_pods(lint, *object);
        for (size_t i = 0; i < count; i++) {
            Truth refused = refuses(dead, &requests[i]);
            if (refused == TRUTH_YES) {
                report(lint, dead, &requests[i], true);
                return;
            }
            if (refused == TRUTH_UNKNOWN && !doubtful.object)
                doubtful = requests[i];
        }
    }
    if (doubtful.object)
        report(lint, dead, &doubtful, false);
}

static void check_kind(Lint *lint, Str kind)
{
    VEC_EACH (configuration, facts_objects(lint->context->facts, S(ADMISSION_GROUP), kind)) {
        const Node *webhooks = node_get((*configuration)->root, "webhooks");
        if (!webhooks)
            lint_unchecked(lint, S("whether the cluster's webhooks answer"),
                           "the facts have only their names; take a new snapshot");
        NODE_EACH_ITEM (webhook, webhooks) {
            DeadWebhook dead = {.configuration = *configuration, .webhook = webhook};
            if (is_dead(lint, &dead))
                check_webhook(lint, &dead);
        }
    }
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    admission_note_unknown(lint);
    check_kind(lint, S("MutatingWebhookConfiguration"));
    check_kind(lint, S("ValidatingWebhookConfiguration"));
}

const Check check_unreachable_webhook = {
    .id = "unreachable-webhook",
    .severity = SEVERITY_ERROR,
    .summary = "a webhook of the cluster matches the release, fails closed and has no backend",
    .why = "The server refuses every request that such a webhook matches. It is often left behind "
           "when its operator is removed. It is a warning when the Service exists and only its "
           "workload is missing or not ready, or when the match is not certain.",
    .bad = "# in the cluster, and the Service is gone\nwebhooks:\n  - failurePolicy: Fail\n"
           "    clientConfig: {service: {name: old-operator, namespace: ops}}",
    .good = "webhooks:\n  - failurePolicy: Ignore\n"
            "    clientConfig: {service: {name: old-operator, namespace: ops}}",
    .on_environment = visit,
};

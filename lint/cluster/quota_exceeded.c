/* Charges the release to each ResourceQuota: first what the installer creates, then the pods that
 * controllers make of it. */
#include "cluster/facts/facts.h"
#include "lint/cluster/quota_usage.h"
#include "lint/cluster/survey.h"

typedef struct {
    Lint *lint;
    const Bounds *quotas, *ranges;
    Map charged; /* "namespace/quota/resource" to the Quantity that the release has taken */
} Ledger;

typedef struct {
    const Object *object;
    Map usage;
    int64_t copies;    /* that come on top of what is in use: none for what runs already */
    bool is_of_pods;   /* a controller makes them, and keeps trying */
    bool is_transient; /* a hook, which may be gone before the next object comes */
    bool may_exist;    /* the facts cannot tell whether it is counted already */
} Demand;

static Diag *refuse(Ledger *ledger, const Object *quota, const Demand *demand, Span at, Str reason)
{
    Lint *lint = ledger->lint;
    lint_focus(lint, demand->object);
    Diag *d = lint_report(lint, at, "ResourceQuota `%.*s` refuses %s%.*s: %.*s",
                          STR_ARG(quota->name), demand->is_of_pods ? "pods of " : "",
                          STR_ARG(object_title(lint->arena, demand->object)), STR_ARG(reason));
    if (bounds_is_shipped(lint, ledger->quotas, quota))
        d->severity = SEVERITY_WARNING;
    return d;
}

static Quantity *charged(Ledger *ledger, const Object *quota, Str resource)
{
    Arena *a = ledger->lint->arena;
    Str parts[] = {lint_namespace(ledger->lint, quota), quota->name, resource};
    return MAP_ENSURE(a, &ledger->charged, str_join(a, parts, COUNT(parts), S("/")), Quantity);
}

/* False after a report. */
static bool charge_resource(Ledger *ledger, const Object *quota, const Demand *demand,
                            const Pair *bound)
{
    Arena *a = ledger->lint->arena;
    Str name = node_text(&bound->key);
    const Amount *amount = map_get(&demand->usage, name);
    Quantity hard, used = {0};
    if (!amount || !quantity_sign(amount->quantity) || !node_quantity(&bound->value, &hard))
        return true;
    if (quantity_cmp(amount->quantity, hard) > 0) {
        refuse(ledger, quota, demand, amount->at,
               str_format(a, "%s takes %.*s of `%.*s`, and the whole quota is %.*s",
                          demand->is_of_pods ? "each" : "it",
                          STR_ARG(amount_text(a, name, amount->quantity)), STR_ARG(name),
                          STR_ARG(node_text(&bound->value))));
        return false;
    }
    node_quantity(node_find(node_at(quota->root, "status.used"), name), &used);
    Quantity *taken = charged(ledger, quota, name);
    Quantity left = {MAX(hard.nanos - used.nanos - taken->nanos, 0)};
    if (left.nanos / amount->quantity.nanos >= demand->copies) {
        if (!demand->is_transient)
            taken->nanos += amount->quantity.nanos * demand->copies;
        return true;
    }
    Str who =
        demand->copies > 1 ? str_format(a, "each of %lld", (long long)demand->copies) : S("it");
    Diag *d =
        refuse(ledger, quota, demand, amount->at,
               str_format(a, "%.*s takes %.*s of `%.*s`, and %.*s of %.*s is left", STR_ARG(who),
                          STR_ARG(amount_text(a, name, amount->quantity)), STR_ARG(name),
                          STR_ARG(amount_text(a, name, left)), STR_ARG(node_text(&bound->value))));
    if (quantity_sign(*taken))
        diag_note(d, "the rest of the release takes %.*s", STR_ARG(amount_text(a, name, *taken)));
    /* Pods wait for room, as a queue of Jobs is meant to. */
    if (demand->is_of_pods || demand->may_exist)
        d->severity = SEVERITY_WARNING;
    return false;
}

static bool charge(Ledger *ledger, const Object *quota, const Demand *demand)
{
    const Node *hard = node_at(quota->root, "spec.hard");
    NODE_EACH_PAIR (bound, hard)
        if (!charge_resource(ledger, quota, demand, bound))
            return false;
    return true;
}

/* A quota on CPU or memory takes no container that leaves its share open. */
static bool check_stated(Ledger *ledger, const Object *quota, const Demand *demand,
                         const PodResources *resources)
{
    Lint *lint = ledger->lint;
    const Pod *pod = demand->object->pod;
    const Node *hard = node_at(quota->root, "spec.hard");
    if (node_count(node_get(pod->spec, "resources")))
        return true;
    NODE_EACH_PAIR (bound, hard) {
        Str key = node_text(&bound->key);
        bool is_limit = str_starts(key, S("limits."));
        Str name = str_strip_prefix(key, is_limit ? S("limits.") : S("requests."));
        for (size_t i = 0; STR_IN(name, "cpu", "memory") && i < pod->containers.len; i++) {
            const Resources *own = &resources->containers.items[i];
            if (map_has(is_limit ? &own->limits : &own->requests, name))
                continue;
            const char *side = is_limit ? "limits" : "requests";
            Diag *d =
                refuse(ledger, quota, demand, own->at,
                       str_format(lint->arena, "container `%.*s` does not set `%s.%.*s`",
                                  STR_ARG(pod->containers.items[i].name), side, STR_ARG(name)));
            diag_help(d,
                      "set `resources.%s.%.*s`, or give the namespace a LimitRange with a default",
                      side, STR_ARG(name));
            if (!facts_list_complete(lint->context->facts, S("LimitRange"),
                                     lint_namespace(lint, demand->object)))
                d->severity = SEVERITY_WARNING;
            return false;
        }
    }
    return true;
}

static void charge_pods(Ledger *ledger, Demand demand)
{
    Lint *lint = ledger->lint;
    const Object *object = demand.object;
    PodResources resources =
        pod_resources(lint->arena, object->pod, bounds_for(lint, ledger->ranges, object));
    demand.usage = quota_usage_of_pod(lint->arena, &resources);
    VEC_EACH (quota, bounds_for(lint, ledger->quotas, object)) {
        if (!quota_covers_pod(*quota, object->pod, &resources))
            continue;
        if (!check_stated(ledger, *quota, &demand, &resources) || !charge(ledger, *quota, &demand))
            return;
    }
}

static void charge_object(Ledger *ledger, const Object *object)
{
    Lint *lint = ledger->lint;
    const Objects *quotas = bounds_for(lint, ledger->quotas, object);
    if (!quotas->len || !admission_is_asked(lint, object))
        return;
    Admission request = admission_of(lint, object);
    if (request.replaced || request.namespaced != TRUTH_YES)
        return;
    Demand demand = {.object = object,
                     .copies = 1,
                     .is_transient = object->hooks.len > 0,
                     .may_exist = !request.operation.len};
    if (object_is(object, "", "Pod")) {
        charge_pods(ledger, demand);
        return;
    }
    demand.usage = quota_usage_of_object(lint->arena, &request);
    VEC_EACH (quota, quotas)
        if (!quota_has_scopes(*quota) && !charge(ledger, *quota, &demand))
            return;
}

static int64_t pods_wanted(const Workload *workload)
{
    const Object *object = workload->object;
    int64_t count = 1;
    if (object_is(object, "apps", "DaemonSet"))
        return (int64_t)workload->fit.nodes.len;
    if (object_is(object, "batch", "CronJob"))
        return 0;
    node_int(node_at(object->root, "spec.replicas"), &count);
    return count;
}

static void charge_workload(Ledger *ledger, const Workload *workload)
{
    const Object *object = workload->object;
    if (!bounds_for(ledger->lint, ledger->quotas, object)->len || object_is(object, "", "Pod") ||
        !admission_is_asked(ledger->lint, object) || !admission_makes_pods(object))
        return;
    bool is_new = str_is(admission_of(ledger->lint, object).operation, "CREATE");
    charge_pods(ledger, (Demand){.object = object,
                                 .copies = is_new ? pods_wanted(workload) : 0,
                                 .is_of_pods = true,
                                 .is_transient = object->hooks.len > 0});
}

/* Before anything else, Helm stores the release in a Secret. No template makes that, so it is
 * shown at the first object. */
static void charge_record(Ledger *ledger, const Release *release)
{
    Lint *lint = ledger->lint;
    const Object *first = release->objects.len ? release->objects.items[0] : NULL;
    if (!release->is_chart || !first)
        return;
    Object record = {.root = first->root,
                     .kind = S("Secret"),
                     .name = str_concat(lint->arena, S("sh.helm.release.v1."), release->name)};
    Admission request = {.object = &record, .resource = S("secrets")};
    Demand demand = {.object = arena_copy(lint->arena, &record, sizeof record),
                     .usage = quota_usage_of_object(lint->arena, &request),
                     .copies = 1};
    VEC_EACH (quota, bounds_for(lint, ledger->quotas, &record)) {
        bool applies =
            !quota_has_scopes(*quota) && !bounds_is_shipped(lint, ledger->quotas, *quota);
        if (applies && !charge(ledger, *quota, &demand))
            return;
    }
}

static void visit(Lint *lint, const Release *release)
{
    Ledger ledger = {.lint = lint, .quotas = bounds_of_kind(lint, "ResourceQuota")};
    admission_note_unknown(lint);
    if (!ledger.quotas->by_namespace.len)
        return;
    ledger.ranges = bounds_of_kind(lint, "LimitRange");
    charge_record(&ledger, release);
    VEC_EACH (object, &release->objects)
        charge_object(&ledger, *object);
    VEC_EACH (workload, &lint_survey(lint)->workloads)
        charge_workload(&ledger, *workload);
}

const Check check_quota_exceeded = {
    .id = "quota-exceeded",
    .severity = SEVERITY_ERROR,
    .summary = "a ResourceQuota of the namespace refuses an object or its pods",
    .why = "The server refuses what does not fit into the rest of a quota, and a container that "
           "leaves open the CPU or memory that a quota counts. A workload is accepted and gets no "
           "pods, or too few. It is a warning when pods only have to wait for room, and when the "
           "quota arrives with the release.",
    .bad = "# the namespace has a quota of 4 GPUs\nresources: {limits: {nvidia.com/gpu: 8}}",
    .good = "resources: {limits: {nvidia.com/gpu: 4}}",
    .help = "ask for less, free what is in use, or have the quota raised",
    .on_environment = visit,
};

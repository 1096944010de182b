/* A LimitRange bounds each container, pod and claim of its namespace. */
#include "cluster/facts/facts.h"
#include "lint/cluster/admission.h"
#include "lint/cluster/resources.h"

/* One container, pod or claim against one entry of a range. */
typedef struct {
    Lint *lint;
    const Object *object, *range;
    Str what; /* "container `web`" */
    const Resources *resources;
    bool is_in_force, defaults_are_known;
} Trial;

static Diag *refuse(const Trial *trial, const Amount *amount, Str reason)
{
    Lint *lint = trial->lint;
    bool is_direct = !trial->object->pod || str_is(trial->object->kind, "Pod");
    Diag *d = lint_report(lint, amount ? amount->at : trial->resources->at,
                          "LimitRange `%.*s` refuses %s%.*s: %.*s %.*s",
                          STR_ARG(trial->range->name), is_direct ? "" : "the pods of ",
                          STR_ARG(object_title(lint->arena, trial->object)), STR_ARG(trial->what),
                          STR_ARG(reason));
    bool rests_on_default = !amount || amount->is_default;
    if (amount && amount->is_default)
        diag_note(d, "that includes what a LimitRange fills in where nothing is set");
    if (!trial->is_in_force || (rests_on_default && !trial->defaults_are_known))
        d->severity = SEVERITY_WARNING;
    return d;
}

/* `beyond` is 1 for a maximum and -1 for a minimum. */
static bool check_amount(const Trial *trial, const Map *amounts, const char *side,
                         const Pair *bound, int beyond)
{
    Arena *a = trial->lint->arena;
    Str name = node_text(&bound->key);
    const Amount *amount = map_get(amounts, name);
    Quantity limit;
    if (!amount || !node_quantity(&bound->value, &limit) ||
        quantity_cmp(amount->quantity, limit) != beyond)
        return true;
    refuse(trial, amount,
           str_format(a, "has a %.*s %s of %.*s, and the %s is %.*s", STR_ARG(name), side,
                      STR_ARG(amount_text(a, name, amount->quantity)),
                      beyond > 0 ? "most" : "least", STR_ARG(node_text(&bound->value))));
    return false;
}

static bool require(const Trial *trial, const Map *amounts, const char *side, Str name)
{
    if (map_has(amounts, name))
        return true;
    refuse(trial, NULL, str_format(trial->lint->arena, "has no %.*s %s", STR_ARG(name), side));
    return false;
}

static bool check_minimum(const Trial *trial, const Pair *bound)
{
    const Resources *r = trial->resources;
    return require(trial, &r->requests, "request", node_text(&bound->key)) &&
           check_amount(trial, &r->requests, "request", bound, -1) &&
           check_amount(trial, &r->limits, "limit", bound, -1);
}

static bool check_maximum(const Trial *trial, const Pair *bound)
{
    const Resources *r = trial->resources;
    bool is_claim = !trial->object->pod;
    return (is_claim || require(trial, &r->limits, "limit", node_text(&bound->key))) &&
           check_amount(trial, &r->limits, "limit", bound, 1) &&
           check_amount(trial, &r->requests, "request", bound, 1);
}

static bool check_ratio(const Trial *trial, const Pair *bound)
{
    const Resources *r = trial->resources;
    Str name = node_text(&bound->key);
    Quantity most;
    if (!require(trial, &r->requests, "request", name) ||
        !require(trial, &r->limits, "limit", name))
        return false;
    const Amount *request = map_get(&r->requests, name), *limit = map_get(&r->limits, name);
    if (!node_quantity(&bound->value, &most))
        return true;
    double allowed = (double)quantity_milli(request->quantity) * (double)quantity_milli(most);
    if ((double)quantity_milli(limit->quantity) * 1000 <= allowed)
        return true;
    refuse(trial, request->is_default ? request : limit,
           str_format(trial->lint->arena, "has a %.*s limit of more than %.*s times its request",
                      STR_ARG(name), STR_ARG(node_text(&bound->value))));
    return false;
}

/* False after the first refusal. */
static bool check_range(const Trial *trial, const char *type)
{
    static const struct {
        const char *field;
        bool (*holds)(const Trial *trial, const Pair *bound);
    } tests[] = {
        {"min", check_minimum}, {"max", check_maximum}, {"maxLimitRequestRatio", check_ratio}};
    const Node *items = node_at(trial->range->root, "spec.limits");
    NODE_EACH_ITEM (item, items) {
        if (!str_is(node_text_at(item, "type"), type))
            continue;
        for (size_t i = 0; i < COUNT(tests); i++) {
            const Node *bounds = node_get(item, tests[i].field);
            NODE_EACH_PAIR (bound, bounds)
                if (!tests[i].holds(trial, bound))
                    return false;
        }
    }
    return true;
}

/* `requests: {memory: 2Gi}` alone is sound, until a range gives it a limit of 512Mi. */
static bool check_default_limits(const Trial *trial)
{
    Arena *a = trial->lint->arena;
    MAP_EACH (entry, &trial->resources->requests) {
        const Amount *request = entry->value;
        const Amount *limit = map_get(&trial->resources->limits, entry->key);
        if (!limit || !limit->is_default || quantity_cmp(request->quantity, limit->quantity) <= 0)
            continue;
        Diag *d = refuse(trial, request,
                         str_format(a, "requests %.*s of %.*s, and gets a default limit of %.*s",
                                    STR_ARG(amount_text(a, entry->key, request->quantity)),
                                    STR_ARG(entry->key),
                                    STR_ARG(amount_text(a, entry->key, limit->quantity))));
        diag_help(d, "give it a %.*s limit of its own", STR_ARG(entry->key));
        if (!trial->defaults_are_known)
            d->severity = SEVERITY_WARNING;
        return false;
    }
    return true;
}

static bool check_pod(Trial trial, const PodResources *resources)
{
    const Pod *pod = trial.object->pod;
    for (size_t i = 0; i < pod->containers.len; i++) {
        trial.what = str_format(trial.lint->arena, "container `%.*s`",
                                STR_ARG(pod->containers.items[i].name));
        trial.resources = &resources->containers.items[i];
        if (!check_range(&trial, "Container") || !check_default_limits(&trial))
            return false;
    }
    trial.what = S("the whole pod");
    trial.resources = &resources->total;
    return check_range(&trial, "Pod");
}

static bool check_claim(Trial trial)
{
    const Node *storage = node_at(trial.object->root, "spec.resources.requests.storage");
    Resources resources = {.at = object_span(trial.object)};
    Amount amount = {0};
    if (!node_quantity(storage, &amount.quantity))
        return true;
    amount.at = storage->span;
    map_put(trial.lint->arena, &resources.requests, S("storage"), &amount);
    trial.what = S("it");
    trial.resources = &resources;
    return check_range(&trial, "PersistentVolumeClaim");
}

static void check_object(Lint *lint, const Bounds *bounds, const Object *object)
{
    const Objects *ranges = bounds_for(lint, bounds, object);
    bool is_claim = object_is(object, "", "PersistentVolumeClaim");
    if (!ranges->len || !admission_is_asked(lint, object) ||
        !(is_claim || admission_makes_pods(object)))
        return;
    /* A pod that exists is past this, whatever an update does to it. */
    if (str_is(object->kind, "Pod") && admission_of(lint, object).replaced)
        return;
    PodResources resources =
        is_claim ? (PodResources){0} : pod_resources(lint->arena, object->pod, ranges);
    lint_focus(lint, object);
    VEC_EACH (range, ranges) {
        /* Of several ranges, the server takes the defaults of whichever it meets first. */
        Trial trial = {.lint = lint,
                       .object = object,
                       .range = *range,
                       .is_in_force = !bounds_is_shipped(lint, bounds, *range),
                       .defaults_are_known = ranges->len == 1};
        if (!(is_claim ? check_claim(trial) : check_pod(trial, &resources)))
            return;
    }
}

static void visit(Lint *lint, const Release *release)
{
    const Bounds *bounds = bounds_of_kind(lint, "LimitRange");
    admission_note_unknown(lint);
    if (!bounds->by_namespace.len)
        return;
    VEC_EACH (object, &release->objects)
        check_object(lint, bounds, *object);
}

const Check check_outside_limit_range = {
    .id = "outside-limit-range",
    .severity = SEVERITY_ERROR,
    .summary = "a LimitRange of the namespace refuses a pod or a claim",
    .why = "A LimitRange fills in the requests and limits that a container lacks, and then refuses "
           "what is below its minimum, above its maximum or past its ratio. A workload is "
           "accepted and gets no pods. It is a warning when the range arrives with the release, or "
           "when it depends on which of several ranges supplies a default.",
    .bad = "# the namespace allows a container 1Gi\nresources: {limits: {memory: 2Gi}}",
    .good = "resources: {limits: {memory: 1Gi}}",
    .help = "set `resources` within the range, or have the LimitRange changed",
    .on_environment = visit,
};

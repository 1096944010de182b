/* A workload whose pods are not running, with the cause that Kubernetes gives. */
#include "cluster/client/live.h"
#include "cluster/facts/facts.h"
#include "cluster/symptoms/testimony.h"
#include "lint/check.h"
#include "lint/status/spec_line.h"

enum { QUOTED_BYTES = 300, NAMED_PODS = 3, FURTHER_CAUSES = 3 };

typedef struct {
    Lint *lint;
    Symptoms *symptoms;
    Health health;
    Map forecasts; /* by subject, the findings that other rules have made of the specs */
} Ward;

typedef VEC(Diag *) Forecasts;

/* The pods of one workload that fail alike. */
typedef struct {
    Testimony testimony; /* of the first */
    Sightings sightings;
    StrVec pods;
} Case;

static Str container_name(const Case *c)
{
    return c->testimony.container ? c->testimony.container->name : S("");
}

static bool knows_cause(const Case *c)
{
    return c->sightings.len && c->sightings.items[0].symptom->level != SYMPTOM_STATE;
}

/* Where the cause was seen; else the last thing that was said, which is the end of a log. */
static void quote(Diag *d, const Case *c)
{
    const Testimony *t = &c->testimony;
    if (!t->statements.len)
        return;
    const Statement *said = &t->statements.items[t->statements.len - 1];
    if (knows_cause(c))
        said = testimony_statement_at(t, c->sightings.items[0].start);
    if (!said)
        return;
    Str text = str_slice(buf_str(&t->text), said->start, said->end);
    text = str_excerpt(d->arena, said_mask(d->arena, text, said->speaker, S("***")), QUOTED_BYTES);
    diag_note(d, "%s says: %.*s", said->source, STR_ARG(text));
}

static Str state_text(Arena *a, const Patient *patient, const Case *c)
{
    Str title = object_title(a, patient->object);
    bool fails = c->testimony.is_failure;
    if (patient->has_failed)
        return str_concat(a, title, S(" has failed"));
    if (patient->ready == 0)
        return str_concat(a, title, fails ? S(" is not running") : S(" is not ready"));
    if (patient->ready >= patient->wanted)
        return str_concat(a, title,
                          fails ? S(" has a pod that fails") : S(" has a pod that is not ready"));
    return str_format(a, "%.*s has %lld of %lld pods ready", STR_ARG(title),
                      (long long)patient->ready, (long long)patient->wanted);
}

/* A pod that has ended, and whose owner is not at hand to say whether another took its place. */
static bool may_be_replaced(const Object *object)
{
    return str_is(node_text_at(object->root, "status.phase"), "Failed") &&
           node_count(node_at(object->root, "metadata.ownerReferences"));
}

static void advise(Lint *lint, Diag *d, const Case *c)
{
    const Options *options = lint->context->options;
    if (c->sightings.len) {
        const Sighting *seen = &c->sightings.items[0];
        d->help = seen->help;
        bool is_this_run = options->cluster.installed && !seen->symptom->confirm.len;
        if (!is_this_run)
            diag_note(d, "to confirm it: preflight %.*s", STR_ARG(seen->confirm));
    }
    if (!knows_cause(c) && c->testimony.has_log && options->cluster.installed &&
        !options->cluster.logs)
        diag_note(d, "--logs looks for the cause in the container's log");
}

static void gather_forecasts(Ward *ward)
{
    Arena *a = ward->lint->arena;
    VEC_EACH (each, &ward->lint->diags->list) {
        Forecasts *forecasts = MAP_ENSURE(a, &ward->forecasts, (*each)->subject, Forecasts);
        VEC_PUSH(a, forecasts, *each);
    }
}

/* Two namespaces may each have a `DaemonSet/agent`. */
static bool lies_in(Span at, const Object *object)
{
    Span whole = object->root->span;
    return at.source == whole.source && at.start >= whole.start && at.start < whole.end;
}

/* A missing Secret shows in the spec and in the pod's status, and is one finding. If the spec lacks
 * two, the one that the kubelet names is meant. */
static void join_forecast(Ward *ward, const Object *object, const Sighting *seen, Diag *d)
{
    const Forecasts *forecasts = map_get(&ward->forecasts, d->subject);
    Diag *same = NULL;
    for (size_t i = 0; forecasts && i < forecasts->len; i++) {
        Diag *other = forecasts->items[i];
        bool foresees = strvec_has(&seen->symptom->foreseen_by, str_from(other->rule));
        if (foresees && lies_in(other->at, object) && (!same || other->at.start == d->at.start))
            same = other;
    }
    if (!same)
        return;
    same->cause = str_format(d->arena, "%s %.*s %zu", same->rule, STR_ARG(object->namespace),
                             (size_t)same->at.start);
    d->cause = same->cause;
}

static void report(Ward *ward, const Patient *patient, const Case *c)
{
    Lint *lint = ward->lint;
    Arena *a = lint->arena;
    const Sighting *seen = c->sightings.len ? &c->sightings.items[0] : NULL;
    Str state = state_text(a, patient, c), container = container_name(c);
    Span at = spec_line(patient->object, container, seen);
    Diag *d = seen ? lint_report(lint, at, "%.*s: %.*s", STR_ARG(state), STR_ARG(seen->cause))
                   : lint_report(lint, at, "%.*s", STR_ARG(state));
    bool is_failure = c->testimony.is_failure || patient->has_failed;
    if (!is_failure || may_be_replaced(patient->object))
        d->severity = SEVERITY_WARNING;
    if (c->pods.len)
        diag_note(d, "%s%.*s%s%s %.*s", container.len ? "container " : "", STR_ARG(container),
                  container.len ? " of " : "", c->pods.len > 1 ? "pods" : "pod",
                  STR_ARG(strvec_list_some(a, &c->pods, NAMED_PODS)));
    quote(d, c);
    for (size_t i = 1; i < MIN(c->sightings.len, 1 + FURTHER_CAUSES); i++)
        if (c->sightings.items[i].symptom->level != SYMPTOM_STATE)
            diag_note(d, "also: %.*s", STR_ARG(c->sightings.items[i].cause));
    advise(lint, d, c);
    if (seen)
        join_forecast(ward, patient->object, seen, d);
}

static void examine(Ward *ward, Case *c)
{
    c->sightings = symptoms_find(ward->lint->arena, ward->symptoms, buf_str(&c->testimony.text));
}

static void read_log(Ward *ward, const Object *pod, Case *c)
{
    Lint *lint = ward->lint;
    LiveLog log = live_read_log(lint->context->live, lint->arena, pod, container_name(c),
                                c->testimony.log_is_previous);
    if (log.why.len) {
        lint_unchecked(lint, str_concat(lint->arena, S("the log of pod "), pod->name), "%.*s",
                       STR_ARG(log.why));
        return;
    }
    testimony_add_log(&c->testimony, log.text);
    examine(ward, c);
}

static void check_pods(Ward *ward, const Patient *patient)
{
    Lint *lint = ward->lint;
    Arena *a = lint->arena;
    bool wants_logs = lint->context->options->cluster.logs && lint->context->live;
    Map cases = {0};
    VEC_EACH (pod, &patient->down) {
        Case c = {testimony_of_pod(a, &ward->health, *pod)};
        examine(ward, &c);
        Str cause = c.sightings.len ? c.sightings.items[0].cause : S("");
        Str key = str_format(a, "%d %.*s %.*s", c.testimony.is_failure, STR_ARG(container_name(&c)),
                             STR_ARG(cause));
        if (!map_has(&cases, key)) {
            bool has_log = c.testimony.has_log && c.testimony.container;
            if (wants_logs && has_log)
                read_log(ward, *pod, &c);
            map_put(a, &cases, key, arena_copy(a, &c, sizeof c));
        }
        Case *alike = map_get(&cases, key);
        VEC_PUSH(a, &alike->pods, (*pod)->name);
    }
    MAP_EACH (entry, &cases)
        report(ward, patient, entry->value);
}

/* A snapshot from before events were read does not hold the failing pods either. */
static void note_gaps(Lint *lint, const Patient *patient)
{
    const char *const kinds[] = {"Pod", "Event"};
    const Facts *facts = lint->context->facts;
    Str namespace = patient->object->namespace;
    for (size_t i = 0; lint->context->options->cluster.installed && i < COUNT(kinds); i++) {
        Str kind = str_from(kinds[i]);
        if (!facts_list_complete(facts, kind, namespace))
            lint_unchecked(lint, str_format(lint->arena, "what the %ss say of failures", kinds[i]),
                           "%.*s", STR_ARG(facts_why_unknown(lint->arena, facts, kind, namespace)));
    }
}

static void visit(Lint *lint, const Evidence *evidence)
{
    Arena *a = lint->arena;
    Ward ward = {lint, .health = health_of(a, &evidence->objects)};
    if (ward.health.unreported)
        lint_unchecked(lint, S("whether every workload runs"),
                       "some have no status from their controller");
    if (!ward.health.patients.len)
        return;
    ward.symptoms = symptoms_new(arena_child(a), lint->context->packs);
    gather_forecasts(&ward);
    VEC_EACH (patient, &ward.health.patients) {
        lint_focus(lint, patient->object);
        note_gaps(lint, patient);
        check_pods(&ward, patient);
        if (patient->down.len)
            continue;
        Case c = {testimony_of_workload(a, &ward.health, patient->object)};
        examine(&ward, &c);
        report(&ward, patient, &c);
    }
}

const Check check_not_running = {
    .id = "not-running",
    .severity = SEVERITY_ERROR,
    .summary = "an installed workload or pod is not running",
    .why = "`check --installed` and `diagnose` read the status of workloads and pods, and their "
           "events. The finding gives the cause that the scheduler, the kubelet or a controller "
           "names, at the line of the spec that it comes from. It is an error when something was "
           "tried and failed, and a warning when a pod is only not ready yet.",
    .bad = "state:\n  waiting: {reason: CrashLoopBackOff}",
    .good = "state:\n  running: {}",
    .help = "`kubectl describe` on it and on its pods shows the rest of what Kubernetes says",
    .on_evidence = visit,
};

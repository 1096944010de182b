/* Names that the release was meant to provide, and does not. */
#include "lint/chart/chart_run.h"
#include "lint/release/absence.h"
#include "lint/release/addresses.h"
#include "lint/release/makers.h"

/* `kind: Secret`, or a kind that stands for one, such as ExternalSecret. */
static bool writes_a_secret(Str template)
{
    for (Str line; str_next_line(&template, &line);)
        if (str_contains(line, S("kind")) && str_contains(line, S("Secret")))
            return true;
    return false;
}

static void *find_secret_template(Lint *lint, Arena *a)
{
    bool *found = NEW(a, bool);
    VEC_EACH (template, &lint->release->chart->engine->templates)
        *found = *found || writes_a_secret(template->source->text);
    return found;
}

/* A chart with no template for any Secret keeps credentials out of its values: its user creates
 * `<release>-creds` before the install. */
static bool is_left_to_the_user(Lint *lint, const Reference *reference)
{
    return strcmp(reference->row->to.kind, "Secret") == 0 && lint->release->chart &&
           !*(bool *)lint_shared(lint, "has a template for a Secret", find_secret_template);
}

static void report(Lint *lint, const Absence *absence)
{
    const Reference *reference = absence->reference;
    Str name = node_text(reference->value);
    lint_focus(lint, reference->from);
    Diag *d = lint_report(lint, reference->value->span,
                          "%.*s names the %s `%.*s`, which the release does not have, so %s",
                          STR_ARG(object_title(lint->arena, reference->from)),
                          reference->row->to.kind, STR_ARG(name), reference->row->outcome);
    d->blame = BLAME_USE;
    if (absence->meant) {
        diag_label(d, node_at(absence->meant->root, "metadata.name")->span,
                   "the release has this one");
        if (str_is(absence->meant->kind, reference->row->to.kind))
            diag_help(d, "did you mean `%.*s`?", STR_ARG(absence->meant->name));
        else
            diag_help(d, "it is a %.*s: give both the same kind", STR_ARG(absence->meant->kind));
    } else if (is_left_to_the_user(lint, reference)) {
        d->severity = SEVERITY_NOTE;
        diag_note(d,
                  "the chart has no template for any Secret, so its user may be meant to make it");
        diag_help(d, "create the Secret before the install");
    } else {
        diag_note(d, "the chart makes this name itself, so nothing else is likely to provide it");
        diag_help(d, "correct the name, or create the %s under the same condition",
                  reference->row->to.kind);
    }
}

/* `rel-shop-api` beside the workload `rel-shop-web`. `rel-redis` shares only the release's name,
 * and may be the Service of another chart under the same parent. */
static bool is_named_like(const Release *release, const Object *workload, Str host)
{
    Str own = workload->name, word, own_word;
    if (!str_take_prefix(&host, release->name) || !str_take_prefix(&host, S("-")) ||
        !str_take_prefix(&own, release->name) || !str_take_prefix(&own, S("-")))
        return false;
    return str_next(&host, '-', &word) && str_next(&own, '-', &own_word) && str_eq(word, own_word);
}

/* A pod can look up its own host name, with no Service. */
static bool may_be_itself(Arena *a, const Object *workload, Str host)
{
    if (str_is(workload->kind, "StatefulSet"))
        return str_eq(host, str_concat(a, workload->name, S("-0")));
    return str_is(workload->kind, "Pod") && str_eq(host, workload->name);
}

static bool leads_nowhere(Lint *lint, const Object *workload, const Address *address)
{
    Joints *joints = lint_joints(lint);
    Str host = address->service, namespace = joints_namespace(joints, workload);
    if (!is_named_like(lint->release, workload, host) ||
        !namespaces_meet(address->namespace, namespace) ||
        joints_find(joints, "Service", S(""), host).len ||
        may_be_itself(lint->arena, workload, host))
        return false;
    Origin name, port;
    bool is_charts =
        address_trace(lint->arena, address, &name, &port) && !name.literal && !name.value_path.len;
    return is_charts && !makers_may_add(lint, "Service") &&
           facts_has(joints->facts, S(""), S("Service"), namespace, host) != TRUTH_YES;
}

static void check_addresses(Lint *lint, const Object *workload, Map *reported)
{
    Addresses addresses = addresses_of(lint->arena, workload->pod);
    lint_focus(lint, workload);
    VEC_EACH (address, &addresses) {
        if (!leads_nowhere(lint, workload, address) ||
            !map_add(lint->arena, reported,
                     str_concat(lint->arena, S("Service "), address->service)))
            continue;
        Diag *d = lint_report(
            lint, address->at, "%.*s is given the host `%.*s`, but the release has no such Service",
            STR_ARG(object_title(lint->arena, workload)), STR_ARG(address->service));
        d->blame = BLAME_USE;
        diag_note(d, "the chart makes this name itself, so nothing else is likely to provide it");
        diag_help(d, "correct the name, or create the Service under the same condition");
    }
}

/* Of those that name one object, the first speaks for all. */
static void visit(Lint *lint, const Release *release)
{
    Map reported = {0};
    const Absences *absences = lint_absences(lint);
    VEC_EACH (absence, absences) {
        const Reference *reference = absence->reference;
        Str key = str_format(lint->arena, "%s %.*s", reference->row->to.kind,
                             STR_ARG(node_text(reference->value)));
        if (absence->kind != ABSENCE_ELSEWHERE && map_add(lint->arena, &reported, key))
            report(lint, absence);
    }
    if (!release->is_chart || release->incomplete)
        return;
    Objects workloads = joints_of_kind(lint_joints(lint), "Pod");
    VEC_EACH (workload, &workloads)
        check_addresses(lint, *workload, &reported);
}

const Check check_dangling_name = {
    .id = "dangling-name",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_BROKEN_REFERENCE,
    .summary = "an object names another that the release was meant to have",
    .why = "The install succeeds, and then a pod does not start, a binding grants nothing or a "
           "request gets no answer. Without a cluster, something else may provide the name. So "
           "this is reported only if the chart made the name itself, or if the release nearly has "
           "it, on an object that nothing else uses.",
    .bad = "# the ClusterRole\nname: {{ .Release.Name }}-agent\n# the binding\nroleRef: {kind: "
           "ClusterRole, name: agent}",
    .good = "# the ClusterRole\nname: {{ .Release.Name }}-agent\n# the binding\nroleRef: {kind: "
            "ClusterRole, name: {{ .Release.Name }}-agent}",
    .on_release = visit,
};

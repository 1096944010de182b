/* Two objects that belong together, and that go to different namespaces. */
#include "base/os/path.h"
#include "lint/release/absence.h"
#include "lint/release/selection.h"

typedef struct {
    Lint *lint;
    Joints *joints;
    Map reported;    /* the places */
    bool names_home; /* some object is put into the release's namespace by name */
} Scan;

/* Where an object's namespace is written, or would be. */
static Span namespace_span(const Object *object)
{
    const Node *written =
        node_at(object->root, object->namespace.len ? "metadata.namespace" : "metadata.name");
    return written ? written->span : object_span(object);
}

/* NULL if that place already has a finding. */
static Diag *report(Scan *scan, const Object *about, Span at, Str message)
{
    Lint *lint = scan->lint;
    if (!map_add(lint->arena, &scan->reported,
                 str_format(lint->arena, "%p %u", (const void *)at.source, at.start)))
        return NULL;
    lint_focus(lint, about);
    Diag *d = lint_report(lint, at, "%.*s", STR_ARG(message));
    d->blame = BLAME_USE;
    if (lint->release->is_chart && !lint->release->namespace.len && !lint->release->unmoved)
        diag_note(d, "the release is taken to be in `default`; pass -n if it goes elsewhere");
    return d;
}

static bool is_monitor(const Reference *reference)
{
    return reference_selects(reference) && str_ends(reference->from->kind, S("Monitor"));
}

/* A monitor that the user puts elsewhere needs a `namespaceSelector`. Its template may offer one.
 */
static bool may_be_pointed_back(Scan *scan, const Reference *selector)
{
    Origin origin;
    if (!is_monitor(selector) || !scan->joints->release->unmoved ||
        node_get(selector->holder, "namespaceSelector"))
        return false;
    return span_trace(object_span(selector->from), scan->lint->arena, &origin) &&
           str_contains(origin.template.source->text, S("namespaceSelector"));
}

/* `namespace: kube-system` on some objects, and none on all others: with no -n we cannot know that
 * the chart ever goes anywhere else. */
static bool is_made_for_one_namespace(Scan *scan, const Object *from, const Object *target)
{
    const Release *release = scan->joints->release;
    const Release *given = release->unmoved ? release->unmoved : release;
    if (!release->is_chart || given->namespace.len || scan->names_home)
        return false;
    const Object *fixed = from->namespace.len ? from : target;
    const Object *other = fixed == from ? target : from;
    return !other->namespace.len && !str_is(fixed->namespace, "default") &&
           !joints_is_users_choice(scan->joints, fixed, node_at(fixed->root, "metadata.namespace"));
}

/* A ci/ file with `subjectNamespace: shop`, where no object goes, is run with `-n shop`. */
static bool values_say_where_home_is(Scan *scan, Span asks_at, Str asked)
{
    const Release *release = scan->joints->release;
    Origin origin;
    if (!release->is_chart || release->namespace.len || release->unmoved ||
        !span_trace(asks_at, scan->lint->arena, &origin) || !origin.value.source ||
        !str_is(path_base(path_dir(origin.value.source->path)), "ci"))
        return false;
    VEC_EACH (object, &release->objects)
        if (str_eq((*object)->namespace, asked))
            return false;
    return true;
}

/* The end that stayed in the release's namespace is the one that forgot to follow. */
static void report_apart(Scan *scan, const Reference *reference, Span asks_at, Str asked,
                         const Object *target)
{
    Arena *a = scan->lint->arena;
    Str actual = joints_namespace(scan->joints, target);
    bool target_stayed = str_eq(actual, scan->joints->home) && !reference->row->has_namespace &&
                         !is_monitor(reference);
    Str message = str_format(
        a, "%.*s looks for %s%.*s in the namespace `%.*s`, but that is in `%.*s`, so %s",
        STR_ARG(object_title(a, reference->from)),
        reference_selects(reference) && target->pod ? "the pods of " : "",
        STR_ARG(object_title(a, target)), STR_ARG(asked), STR_ARG(actual), reference->row->outcome);
    Diag *d = target_stayed ? report(scan, target, namespace_span(target), message)
                            : report(scan, reference->from, asks_at, message);
    if (!d)
        return;
    diag_label(d, target_stayed ? asks_at : namespace_span(target), "the other end is in `%.*s`",
               STR_ARG(target_stayed ? asked : actual));
    diag_help(d, "give both ends the same namespace, from the same value");
    if (!reference->row->has_namespace && is_made_for_one_namespace(scan, reference->from, target))
        d->severity = SEVERITY_NOTE;
    if (str_eq(actual, scan->joints->home) && values_say_where_home_is(scan, asks_at, asked))
        d->severity = SEVERITY_NOTE;
}

static void report_built_in(Scan *scan, const Reference *reference)
{
    Arena *a = scan->lint->arena;
    /* A trial moves every namespace that values name, also one that is meant to stay. */
    const Node *written = node_at(reference->from->root, "metadata.namespace");
    if (scan->joints->release->unmoved &&
        joints_is_users_choice(scan->joints, reference->from, written))
        return;
    Diag *d = report(
        scan, reference->from, namespace_span(reference->from),
        str_format(
            a, "%.*s is in the namespace `%.*s`, but the Role `%.*s` is in `kube-system`, so %s",
            STR_ARG(object_title(a, reference->from)),
            STR_ARG(joints_namespace(scan->joints, reference->from)),
            STR_ARG(node_text(reference->value)), reference->row->outcome));
    if (d)
        diag_help(d, "set `namespace: kube-system` on the binding");
}

static void check_name(Scan *scan, const Absence *absence)
{
    const Reference *reference = absence->reference;
    const Node *written =
        reference->row->has_namespace ? node_get(reference->holder, "namespace") : NULL;
    if (absence->meant)
        report_apart(scan, reference,
                     node_text(written).len ? written->span : namespace_span(reference->from),
                     reference_namespace(reference, scan->joints->home), absence->meant);
    else
        report_built_in(scan, reference);
}

/* In plain files, the same labels in another namespace may well be another product's. */
static void check_selector(Scan *scan, const Reference *selector)
{
    Selection selection = selection_of(scan->lint->arena, scan->joints, selector);
    if (!selection.is_empty || !selection.elsewhere || may_be_pointed_back(scan, selector))
        return;
    if (selection.elsewhere->pod && selection.elsewhere->hooks.len)
        return; /* a test's pod that shares the labels is not what the selector is for */
    bool is_same_file = selection.elsewhere->document.source == selector->from->document.source;
    if (!scan->joints->release->is_chart && !is_same_file)
        return;
    const Node *named = node_item(node_at(selector->holder, "namespaceSelector.matchNames"), 0);
    report_apart(scan, selector, named ? named->span : namespace_span(selector->from),
                 named ? node_text(named) : joints_namespace(scan->joints, selector->from),
                 selection.elsewhere);
}

static bool has_pods_at_home(const Joints *joints)
{
    Objects workloads = joints_of_kind(joints, "Pod");
    VEC_EACH (workload, &workloads)
        if (!(*workload)->hooks.len && str_eq(joints_namespace(joints, *workload), joints->home))
            return true;
    return !workloads.len;
}

/* Every reference holds, yet the rights are for a namespace that the pods have left. A binding that
 * names its namespace may be meant for it. */
static void check_subject(Scan *scan, const Reference *subject)
{
    Arena *a = scan->lint->arena;
    const Object *binding = subject->from;
    Objects accounts = joints_targets(scan->joints, subject);
    Str actual = reference_namespace(subject, scan->joints->home);
    if (binding->namespace.len || !accounts.len || str_eq(actual, scan->joints->home))
        return;
    Diag *d =
        report(scan, binding, namespace_span(binding),
               str_format(a,
                          "%.*s grants its rights in the namespace `%.*s`, but its account and the "
                          "release's pods are in `%.*s`",
                          STR_ARG(object_title(a, binding)), STR_ARG(scan->joints->home),
                          STR_ARG(actual)));
    if (!d)
        return;
    diag_label(d, namespace_span(accounts.items[0]), "the account is in `%.*s`", STR_ARG(actual));
    diag_help(d, "give the binding and its Role the account's namespace");
}

static void visit(Lint *lint, const Release *release)
{
    if (release->incomplete)
        return;
    Scan scan = {lint, lint_joints(lint)};
    VEC_EACH (object, &release->objects)
        scan.names_home |= str_eq((*object)->namespace, scan.joints->home);
    const Absences *absences = lint_absences(lint);
    VEC_EACH (absence, absences)
        if (absence->kind == ABSENCE_ELSEWHERE)
            check_name(&scan, absence);
    bool has_left_home = release->is_chart && !has_pods_at_home(scan.joints);
    VEC_EACH (reference, &scan.joints->references) {
        bool is_subject =
            str_is(reference->from->kind, "RoleBinding") && reference->row->has_namespace;
        if (reference_selects(reference) && !reference->from->live)
            check_selector(&scan, reference);
        else if (is_subject && has_left_home)
            check_subject(&scan, reference);
    }
}

const Check check_namespace_mismatch = {
    .id = "namespace-mismatch",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_BROKEN_REFERENCE,
    .summary = "an object looks for another in a namespace where the release does not put it",
    .why = "A name or a selector reaches only one namespace. The usual cause is that one end "
           "follows an override or `.Release.Namespace`, and the other does not. It is a warning "
           "because the cluster may have such an object in that namespace too.",
    .bad = "# the ServiceAccount\nnamespace: {{ include \"app.namespace\" . }}\n# the binding's "
           "subject\nnamespace: {{ .Release.Namespace }}",
    .good = "# the ServiceAccount\nnamespace: {{ include \"app.namespace\" . }}\n# the binding's "
            "subject\nnamespace: {{ include \"app.namespace\" . }}",
    .on_release = visit,
};

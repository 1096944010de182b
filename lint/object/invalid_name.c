/* An object's own name, whose rules depend on its kind. The schema walk checks other names. */
#include "kube/apis.h"
#include "lint/schema/stand_in_release.h"
#include "lint/schema/walk.h"

/* A controller appends to these names, and puts the result in a label of 63 characters. */
enum { CRON_JOB_MOST = 52, STATEFUL_SET_MOST = 52, JOB_MOST = 63 };

static void check_length(Lint *lint, const Object *object, const Node *name)
{
    size_t most = object_is(object, "batch", "CronJob")      ? CRON_JOB_MOST
                  : object_is(object, "batch", "Job")        ? JOB_MOST
                  : object_is(object, "apps", "StatefulSet") ? STATEFUL_SET_MOST
                                                             : SIZE_MAX;
    if (object->name.len <= most || node_is_true(node_at(object->root, "spec.manualSelector")))
        return;
    Diag *d = with_help(lint_report(lint, name->span,
                                    "the name of a %.*s may have %zu characters, not %zu",
                                    STR_ARG(object->kind), most, object->name.len),
                        "shorten the name (in a template: `trunc`)");
    stand_in_excuse_length(lint, d, object->name, most);
    if (str_is(object->kind, "StatefulSet")) {
        d->severity = SEVERITY_WARNING;
        diag_note(d, "its pods are refused when the name and a revision hash exceed 63 characters");
    }
}

static void check_derived(Lint *lint, const Object *object, const Node *name, const char *first)
{
    Str head = node_text_at(object->root, first), group = node_text_at(object->root, "spec.group");
    Str wanted = str_format(lint->arena, "%.*s.%.*s", STR_ARG(head), STR_ARG(group));
    if (head.len && group.len && !str_eq(object->name, wanted))
        with_help(lint_report(lint, name->span,
                              "this %.*s must be named `%.*s`, after `%s` and `spec.group`",
                              STR_ARG(object->kind), STR_ARG(wanted), first),
                  "write that name");
}

static void visit(Lint *lint, const Object *object)
{
    const Node *name = node_at(object->root, "metadata.name");
    KubeApi api;
    bool builtin = object_api(object, &api);
    if (!object_is_new_and_whole(object))
        return;
    if (builtin && api.namespaced)
        field_check_format(lint, node_at(object->root, "metadata.namespace"), FORMAT_DNS_LABEL,
                           "as a namespace");
    /* Aggregated APIs and programs' own files have rules that we do not know. */
    if (!node_is_string(name) || (!builtin && !walk_find_crd(lint, object)))
        return;

    Format format = format_of_object_name(object->group, object->kind);
    /* Kubernetes 1.34 began to let a Service's name start with a digit, behind a feature gate. */
    if (format == FORMAT_RFC1035_LABEL && lint->release->kube_minor > KUBE_NEWEST_MINOR)
        format = FORMAT_DNS_LABEL;
    if (!format_holds(format, object->name))
        field_check_format(
            lint, name, format,
            str_format(lint->arena, "as the name of this %.*s", STR_ARG(object->kind)).ptr);
    else if (object_is(object, "apiextensions.k8s.io", "CustomResourceDefinition"))
        check_derived(lint, object, name, "spec.names.plural");
    else if (object_is(object, "apiregistration.k8s.io", "APIService"))
        check_derived(lint, object, name, "spec.version");
    else
        check_length(lint, object, name);
}

const Check check_invalid_name = {
    .id = "invalid-name",
    .severity = SEVERITY_ERROR,
    .summary = "a name has characters or a length that Kubernetes refuses",
    .why = "Most objects take lower-case letters, digits, `-` and `.`, up to 253 characters. "
           "Containers, volumes, namespaces and Services take no `.` and at most 63, a CronJob "
           "at most 52. The keys of ConfigMaps and Secrets may also hold capitals and `_`.",
    .bad = "metadata:\n  name: My_App",
    .good = "metadata:\n  name: my-app",
    .on_object = visit,
};

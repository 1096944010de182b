/* Two objects with one identity, within a chart or a file. */
#include "helm/history/history.h"
#include "lint/install/steps.h"

static Str identity(Lint *lint, const Object *object)
{
    Str file = lint->release->loose_files ? object->document.source->path : S("");
    return str_concat(lint->arena, install_identity(lint, object), file);
}

/* Only the cluster can tell that no `lookup` or API test leaves the template's copy out. */
static bool is_refused_after_crds(const Lint *lint)
{
    const Options *options = lint->context->options;
    return options->mode == MODE_CHECK && !lint->release->is_upgrade && !options->take_ownership &&
           !options->install.is_template_only;
}

/* What `helm template` once wrote into a folder is applied like the files beside it. */
static bool is_sent_by_helm(const Lint *lint, const Object *object)
{
    return install_is_by_helm(lint, object) && !lint->release->loose_files;
}

/* Helm 3 patches twice what the last revision has too. */
static bool is_created_twice(const Lint *lint, const Object *object)
{
    const HelmHistory *history = lint->context->history;
    if (!is_sent_by_helm(lint, object) || install_is_server_side(lint))
        return false;
    return !history || !history->is_read ||
           !history_object(lint->arena, history, object, lint->release->namespace);
}

static void report(Lint *lint, const Object *object, const Object *earlier)
{
    lint_focus(lint, object);
    Str title = object_title(lint->arena, object);
    Diag *d = lint_report(lint, node_at(object->root, "metadata.name")->span,
                          "%.*s is defined twice", STR_ARG(title));
    d->blame = BLAME_USE;
    diag_label(d, node_at(earlier->root, "metadata.name")->span, "first defined here");
    if (object->from_crds_folder || earlier->from_crds_folder) {
        if (!is_refused_after_crds(lint))
            d->severity = SEVERITY_WARNING;
        diag_note(d, "a first install creates crds/, and then refuses a template that makes the "
                     "same object, since the release does not own it");
    } else if (is_created_twice(lint, object)) {
        diag_note(d, "Helm 3 fails when it creates the second; Helm 4 lets one replace the other");
    } else {
        d->severity = SEVERITY_WARNING;
        diag_note(d, is_sent_by_helm(lint, object)
                         ? "one replaces the other; a first install with Helm 3 fails"
                         : "`kubectl apply` lets the second replace the first");
    }
    diag_help(d, "rename one, or remove it");
}

static void visit(Lint *lint, const Release *release)
{
    Map seen;
    map_reserve(lint->arena, &seen, release->objects.len);
    for (size_t i = 0; i < release->objects.len; i++) {
        Object *object = release->objects.items[i];
        /* Helm replaces a hook's object each time that the hook runs. */
        if (!object->name.len || !object->kind.len || object->hooks.len || object->partial ||
            object->live)
            continue;
        MapEntry *entry = map_entry(lint->arena, &seen, identity(lint, object));
        const Object *earlier = entry->value;
        if (!earlier)
            entry->value = object;
        else if (!object->from_crds_folder || !earlier->from_crds_folder)
            report(lint, object, earlier);
    }
}

const Check check_duplicate_object = {
    .id = "duplicate-object",
    .severity = SEVERITY_ERROR,
    .finds = FINDS_REPEATED_NAME,
    .summary = "two objects have the same kind, namespace and name",
    .why = "Helm 3 fails when it creates the second. For Helm 4 and in a plain file it is a "
           "warning: an apply keeps one, and the other is lost in silence. Hooks may share a name, "
           "and "
           "so may objects in different files of a folder, which can be alternatives.",
    .bad = "{{- range .Values.jobs }}\n---\nkind: CronJob\nmetadata:\n  name: backup",
    .good = "{{- range .Values.jobs }}\n---\nkind: CronJob\nmetadata:\n  name: backup-{{ .name }}",
    .on_release = visit,
};

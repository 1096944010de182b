/* Two objects with one identity, within a chart or a file. */
#include "kube/apis.h"
#include "lint/check.h"

static Str identity(Lint *lint, const Object *object)
{
    KubeApi api;
    bool cluster_wide = object_api(object, &api) && !api.namespaced;
    Str parts[] = {object->group, object->kind, cluster_wide ? S("") : lint_namespace(lint, object),
                   object->name,
                   lint->release->loose_files ? object->document.source->path : S("")};
    return str_join(lint->arena, parts, COUNT(parts), S(" "));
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
        d->severity = SEVERITY_WARNING;
        diag_note(d, "Helm installs crds/ first, and then refuses a template that makes the same "
                     "object, unless a `lookup` leaves it out");
    } else if (lint->release->is_chart || object->helm_source.len) {
        diag_note(d, "the install fails when Helm creates the second");
    } else {
        d->severity = SEVERITY_WARNING;
        diag_note(d, "`kubectl apply` lets the second replace the first");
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
    .why = "Helm fails when it creates the second. In a plain file it is a warning: `kubectl "
           "apply` keeps the last, and the first is lost in silence. Hooks may share a name, and "
           "so may objects in different files of a folder, which can be alternatives.",
    .bad = "{{- range .Values.jobs }}\n---\nkind: CronJob\nmetadata:\n  name: backup",
    .good = "{{- range .Values.jobs }}\n---\nkind: CronJob\nmetadata:\n  name: backup-{{ .name }}",
    .on_release = visit,
};

/* Helm leaves out an object whose hook it does not know, and only says so in its log. */
#include "base/core/suggest.h"
#include "helm/chart/manifest.h"
#include "lint/check.h"

static void check_hook(Lint *lint, const Object *object)
{
    const Node *hook = manifest_hook(object->root);
    Suggestion nearest = {0};
    if (!hook || !manifest_find_unknown_event(node_text(hook), &nearest.wanted))
        return;
    Diag *d = lint_report(lint, hook->span, "Helm knows no hook `%.*s`, so it never installs %.*s",
                          STR_ARG(str_excerpt(lint->arena, nearest.wanted, 60)),
                          STR_ARG(object_title(lint->arena, object)));
    for (const char *const *event = manifest_hook_events; *event; event++)
        suggest_offer(&nearest, str_from(*event));
    if (str_is(nearest.wanted, "crd-install"))
        diag_help(d, "only Helm 2 had it: move the CRD to the chart's crds/ folder");
    else if (nearest.best.len)
        diag_help(d, "did you mean `%.*s`?", STR_ARG(nearest.best));
}

static void visit(Lint *lint, const Object *object)
{
    /* Helm reads no annotation of a file in crds/. */
    if (object->hooks.len && lint->release->is_chart && !object->from_crds_folder)
        check_hook(lint, object);
}

const Check check_unknown_hook = {
    .id = "unknown-hook",
    .severity = SEVERITY_WARNING,
    .summary = "Helm drops the object, as it does not know its hook",
    .why = "If one name in a helm.sh/hook annotation is unknown, Helm installs the release without "
           "that object and reports success. Correct the name.",
    .bad = "annotations:\n  helm.sh/hook: pre-instal",
    .good = "annotations:\n  helm.sh/hook: pre-install",
    .on_object = visit,
    .on_dropped_object = check_hook,
};

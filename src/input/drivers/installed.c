/* Checks the workloads that are among the facts, whoever installed them. */
#include "cluster/facts/facts.h"
#include "input/drivers/drivers.h"
#include "lint/engine.h"

static const struct {
    const char *group, *kind;
} workload_kinds[] = {{"apps", "DaemonSet"},
                      {"apps", "Deployment"},
                      {"apps", "StatefulSet"},
                      {"batch", "CronJob"},
                      {"batch", "Job"}};

/* Its CronJob stands for it. */
static bool is_scheduled_job(const Object *object)
{
    const Node *owner = node_item(node_at(object->root, "metadata.ownerReferences"), 0);
    return str_is(node_text_at(owner, "kind"), "CronJob");
}

void installed_check(Arena *a, const Context *context, const Input *input, Report *report)
{
    const Options *options = context->options;
    Release release = release_new(context);
    Str namespace = options->cluster.all_namespaces ? S("") : options->namespace;
    bool any_listed = false;
    release.loose_files = true;
    for (size_t i = 0; i < COUNT(workload_kinds); i++) {
        Str kind = str_from(workload_kinds[i].kind);
        VEC_EACH (each, facts_objects(context->facts, str_from(workload_kinds[i].group), kind)) {
            if ((namespace.len && !str_eq((*each)->namespace, namespace)) ||
                is_scheduled_job(*each))
                continue;
            Object *object = object_new(a, (*each)->root, (*each)->document);
            object->live = true;
            release_add(a, &release, object);
        }
        bool listed = facts_list_complete(context->facts, kind, namespace);
        Str why = facts_why_unknown(a, context->facts, kind, namespace);
        if (!listed)
            report_unchecked(report, str_format(a, "the installed %.*ss", STR_ARG(kind)), "%.*s",
                             STR_ARG(why));
        any_listed |= listed;
    }
    if (release.objects.len == 0) {
        Str why = any_listed ? S("there are no workloads")
                             : facts_why_unknown(a, context->facts, S("DaemonSet"), namespace);
        if (any_listed && namespace.len)
            why = str_format(a, "there are no workloads in namespace %.*s; pass -n NAME or -A",
                             STR_ARG(namespace));
        report_failure(report, input->path, "%.*s", STR_ARG(why));
        return;
    }

    /* The API server has accepted them, so only their surroundings are in question. */
    Diags diags = {.arena = a};
    report->checked.objects += release.objects.len;
    lint_environment(lint_new(context, &release, &diags), report);
    report_add_diags(report, &diags);
}

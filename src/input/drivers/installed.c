/* Checks the workloads that are among the facts, whoever installed them. */
#include "cluster/facts/facts.h"
#include "cluster/symptoms/health.h"
#include "cluster/symptoms/symptoms.h"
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

/* The objects of one kind in the namespace, or in all if that is empty. */
static void add_evidence(Arena *a, const Facts *facts, const char *group, const char *kind,
                         Str namespace, Evidence *evidence)
{
    VEC_EACH (each, facts_objects(facts, str_from(group), str_from(kind)))
        if (!namespace.len || str_eq((*each)->namespace, namespace))
            VEC_PUSH(a, &evidence->objects, *each);
}

static Evidence gather_evidence(Arena *a, const Facts *facts, Str namespace)
{
    Evidence evidence = {0};
    for (size_t i = 0; i < COUNT(workload_kinds); i++)
        add_evidence(a, facts, workload_kinds[i].group, workload_kinds[i].kind, namespace,
                     &evidence);
    add_evidence(a, facts, "", "Pod", namespace, &evidence);
    add_evidence(a, facts, "", "Event", namespace, &evidence);
    add_evidence(a, facts, "events.k8s.io", "Event", namespace, &evidence);
    return evidence;
}

static void add_live(Arena *a, Release *release, const Object *known)
{
    Object *object = object_new(a, known->root, known->document);
    object->live = true;
    release_add(a, release, object);
}

/* Pods that no workload stands for. Of one that only holds a host port, a snapshot keeps too
 * little to check: not even its image. */
static void add_bare_pods(Arena *a, const Evidence *evidence, Release *release)
{
    Map workloads = {0};
    VEC_EACH (each, &evidence->objects)
        map_add(a, &workloads, health_key(a, *each));
    VEC_EACH (each, &evidence->objects) {
        const Pod *pod = object_is(*each, "", "Pod") ? (*each)->pod : NULL;
        bool is_whole = pod && pod->containers.len && pod->containers.items[0].image.len;
        if (is_whole && !map_has(&workloads, health_owner_key(a, *each)))
            add_live(a, release, *each);
    }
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
            add_live(a, &release, *each);
        }
        bool listed = facts_list_complete(context->facts, kind, namespace);
        Str why = facts_why_unknown(a, context->facts, kind, namespace);
        if (!listed)
            report_unchecked(report, str_format(a, "the installed %.*ss", STR_ARG(kind)), "%.*s",
                             STR_ARG(why));
        any_listed |= listed;
    }
    Evidence evidence = gather_evidence(a, context->facts, namespace);
    add_bare_pods(a, &evidence, &release);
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
    lint_evidence(lint_new(context, &release, &diags), &evidence);
    report_add_diags(report, &diags);
}

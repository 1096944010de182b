/* The schema walk finds repeats within one list. Containers also share their names across two. */
#include "lint/schema/fields.h"

static void visit(Lint *lint, const Pod *pod)
{
    Names init = {0};
    names_add_items(lint->arena, &init, node_get(pod->spec, "initContainers"), "name");
    VEC_EACH (container, &pod->containers) {
        const Node *earlier = names_get(&init, container->name);
        if (container->role == CONTAINER_INIT || !container->name.len || !earlier)
            continue;
        Diag *d = lint_report(lint, container_span(container),
                              "a container and an init container are both named `%.*s`",
                              STR_ARG(container->name));
        diag_label(d, field_span(earlier), "the init container");
    }
}

const Check check_repeated_name = {
    .id = "repeated-name",
    .severity = SEVERITY_ERROR,
    .finds = FINDS_REPEATED_NAME,
    .summary = "two items of a list have the same name",
    .why = "The API server refuses a pod whose containers or volumes share a name, a container "
           "whose ports share a name or whose mounts share a path, a Service whose ports share a "
           "name, and a custom resource that repeats an item of a set.",
    .bad = "volumes:\n  - {name: data, emptyDir: {}}\n  - {name: data, emptyDir: {}}",
    .good = "volumes:\n  - {name: data, emptyDir: {}}\n  - {name: cache, emptyDir: {}}",
    .on_pod = visit,
};

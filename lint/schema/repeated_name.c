/* The schema walk finds repeats within one list. Containers share their names across two,
 * and ports across all containers. */
#include "lint/schema/fields.h"

/* The API server only warns of this, and takes the first port wherever the name is used. */
static void check_port(Lint *lint, const Names *others, const Node *port)
{
    const Node *name = node_get(port, "name");
    const Node *earlier = node_text(name).len ? names_get(others, node_text(name)) : NULL;
    if (!earlier || field_int(earlier, "containerPort") == field_int(port, "containerPort"))
        return;
    Diag *d = lint_report(lint, name->span, "two containers name a port `%.*s`",
                          STR_ARG(node_text(name)));
    d->severity = SEVERITY_WARNING;
    diag_label(d, node_get(earlier, "name")->span, "a Service gets this one");
    diag_help(d, "give each port of the pod a name of its own");
}

static void check_port_names(Lint *lint, const Pod *pod)
{
    Names others = {0};
    VEC_EACH (container, &pod->containers) {
        const Node *ports = node_get(container->node, "ports");
        if (container->role != CONTAINER_MAIN)
            continue;
        NODE_EACH_ITEM (port, ports)
            check_port(lint, &others, port);
        NODE_EACH_ITEM (port, ports)
            names_add(lint->arena, &others, node_text_at(port, "name"), port);
    }
}

static void visit(Lint *lint, const Pod *pod)
{
    check_port_names(lint, pod);
    Names init = {0};
    names_add_items(lint->arena, &init, node_get(pod->spec, "initContainers"), "name");
    VEC_EACH (container, &pod->containers) {
        const Node *earlier = names_get(&init, container->name);
        if (container->role == CONTAINER_INIT || !container->name.len || !earlier)
            continue;
        Diag *d = with_help(lint_report(lint, container_span(container),
                                        "a container and an init container are both named `%.*s`",
                                        STR_ARG(container->name)),
                            "rename one of them");
        diag_label(d, field_span(earlier), "the init container");
    }
}

const Check check_repeated_name = {
    .id = "repeated-name",
    .severity = SEVERITY_ERROR,
    .finds = FINDS_REPEATED_NAME,
    .summary = "two items of a list have the same name",
    .why =
        "The API server refuses a pod whose containers or volumes share a name, a container "
        "whose ports share a name or whose mounts share a path, a Service whose ports share a "
        "name, and a custom resource that repeats an item of a set. It warns when two containers "
        "of a pod use one port name, since a Service then reaches only the first.",
    .bad = "volumes:\n  - {name: data, emptyDir: {}}\n  - {name: data, emptyDir: {}}",
    .good = "volumes:\n  - {name: data, emptyDir: {}}\n  - {name: cache, emptyDir: {}}",
    .on_pod = visit,
};

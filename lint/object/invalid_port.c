/* The schema walk checks each port's number and name. Here are the ports that a pod takes on its
 * host. */
#include "lint/schema/fields.h"

static void check_host_port(Lint *lint, const Node *port, bool host_network, Names *taken)
{
    int64_t inside = field_int(port, "containerPort"), outside = field_int(port, "hostPort");
    if (host_network && outside && inside && outside != inside) {
        with_help(
            lint_report(lint, node_get(port, "hostPort")->span,
                        "with `hostNetwork`, `hostPort` must equal `containerPort`, which is %lld",
                        (long long)inside),
            "remove `hostPort`");
        return;
    }
    const Node *number = node_get(port, outside ? "hostPort" : "containerPort");
    if (!(outside || (host_network && inside)))
        return;
    Str protocol = field_text_or(port, "protocol", "TCP"), address = node_text_at(port, "hostIP");
    Str key = str_format(lint->arena, "%lld/%.*s %.*s", (long long)(outside ? outside : inside),
                         STR_ARG(protocol), STR_ARG(address));
    const Node *earlier = names_add(lint->arena, taken, key, number);
    if (earlier) {
        Diag *d =
            with_help(lint_report(lint, number->span, "the pod takes the host's port %.*s twice",
                                  STR_ARG(str_trim(key))),
                      "give one of them another port");
        diag_label(d, earlier->span, "first taken here");
    }
}

static void visit(Lint *lint, const Pod *pod)
{
    bool host_network = node_is_true(node_get(pod->spec, "hostNetwork"));
    Names taken = {0};
    VEC_EACH (container, &pod->containers) {
        const Node *ports = node_get(container->node, "ports");
        if (container->role == CONTAINER_MAIN)
            NODE_EACH_ITEM (port, ports)
                check_host_port(lint, port, host_network, &taken);
    }
}

const Check check_invalid_port = {
    .id = "invalid-port",
    .severity = SEVERITY_ERROR,
    .summary = "a port's number or name is not valid",
    .why = "A port is a number from 1 to 65535, or a name of at most 15 lower-case letters, "
           "digits and `-`. A quoted number is taken for a name, and refused. A pod cannot take "
           "one port of its host twice.",
    .bad = "targetPort: \"8080\"",
    .good = "targetPort: 8080",
    .on_pod = visit,
};

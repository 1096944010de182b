/* The peers and port ranges of a NetworkPolicy. */
#include "lint/schema/fields.h"

static void check_peer(Lint *lint, const Node *peer)
{
    bool selects = field_is_set(node_get(peer, "podSelector")) ||
                   field_is_set(node_get(peer, "namespaceSelector"));
    if (selects)
        field_forbid(lint, peer, "ipBlock", "in the same peer as a selector");
    else if (!field_is_set(node_get(peer, "ipBlock")) && !node_is_scalar(peer))
        diag_help(as_absence(with_help(
                      lint_report(lint, field_span(peer),
                                  "a peer needs `podSelector`, `namespaceSelector` or `ipBlock`"),
                      "give it one of them, or remove the peer")),
                  "a selector with no value is not set: `{}` selects everything");
}

static void check_port(Lint *lint, const Node *port)
{
    const Node *first = node_get(port, "port");
    int64_t last = field_int(port, "endPort");
    if (last && (!field_is_set(first) || node_is_string(first) || field_int(port, "port") > last))
        with_help(lint_report(lint, node_get(port, "endPort")->span,
                              "`endPort` needs a numeric `port` that is no higher"),
                  "make `port` the first number of the range, or remove `endPort`");
}

static void check_rules(Lint *lint, const Node *rules, const char *direction)
{
    NODE_EACH_ITEM (rule, rules) {
        const Node *peers = node_get(rule, direction), *ports = node_get(rule, "ports");
        NODE_EACH_ITEM (peer, peers)
            check_peer(lint, peer);
        NODE_EACH_ITEM (port, ports)
            check_port(lint, port);
    }
}

static void visit(Lint *lint, const Object *object)
{
    if (!object_is(object, "networking.k8s.io", "NetworkPolicy") ||
        !object_is_new_and_whole(object))
        return;
    check_rules(lint, node_at(object->root, "spec.ingress"), "from");
    check_rules(lint, node_at(object->root, "spec.egress"), "to");
}

const Check check_invalid_network_policy = {
    .id = "invalid-network-policy",
    .severity = SEVERITY_ERROR,
    .summary = "a NetworkPolicy's peer or port range is malformed",
    .why = "The API server refuses a peer that names nothing, one that mixes an address block "
           "with selectors, and a port range that runs backwards.",
    .bad = "from:\n  - podSelector:",
    .good = "from:\n  - podSelector: {}",
    .on_object = visit,
};

/* The fields of a Service that depend on its type, and its ports among each other. */
#include "lint/schema/fields.h"

enum { USUAL_FIRST_NODE_PORT = 30000, USUAL_LAST_NODE_PORT = 32767 };

static void check_unique(Lint *lint, Names *seen, const Node *port, const char *field)
{
    int64_t number = field_int(port, field);
    if (!number)
        return;
    Str protocol = field_text_or(port, "protocol", "TCP");
    Str key = str_format(lint->arena, "%lld/%.*s", (long long)number, STR_ARG(protocol));
    const Node *earlier = names_add(lint->arena, seen, key, node_get(port, field));
    if (earlier)
        diag_label(
            with_help(lint_report(lint, node_get(port, field)->span,
                                  "the Service has the `%s` %.*s twice", field, STR_ARG(key)),
                      "give one of them another number"),
            earlier->span, "first used here");
}

static void check_node_port(Lint *lint, const Node *port, Str type)
{
    int64_t number = field_int(port, "nodePort");
    if (number <= 0 || number > UINT16_MAX)
        return;
    if (str_is(type, "ClusterIP")) {
        field_forbid(lint, port, "nodePort", "on a Service of type `ClusterIP`");
    } else if (number < USUAL_FIRST_NODE_PORT || number > USUAL_LAST_NODE_PORT) {
        Diag *d =
            with_help(lint_report(lint, node_get(port, "nodePort")->span,
                                  "node port %lld is outside the usual range, %d to %d",
                                  (long long)number, USUAL_FIRST_NODE_PORT, USUAL_LAST_NODE_PORT),
                      "choose a port in that range, or leave it to Kubernetes");
        d->severity = SEVERITY_WARNING;
        diag_note(d, "it is refused unless the API server has a wider --service-node-port-range");
    }
}

static void check_ports(Lint *lint, const Node *ports, Str type)
{
    Names numbers = {0}, node_ports = {0};
    NODE_EACH_ITEM (port, ports) {
        check_node_port(lint, port, type);
        if (ports->len == 1)
            return;
        field_require(lint, port, "name", "when a Service has several ports");
        check_unique(lint, &numbers, port, "port");
        check_unique(lint, &node_ports, port, "nodePort");
    }
}

static void check_external_name(Lint *lint, const Node *spec)
{
    const char *const fields[] = {"clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"};
    for (size_t i = 0; i < COUNT(fields); i++)
        field_forbid(lint, spec, fields[i], "on a Service of type `ExternalName`");
    const Node *name = node_get(spec, "externalName");
    if (field_require(lint, spec, "externalName", "on a Service of type `ExternalName`") &&
        !str_ends(node_text(name), S(".")))
        field_check_format(lint, name, FORMAT_DNS_SUBDOMAIN, "as an external name");
}

static void check_address(Lint *lint, const Object *object, const Node *spec, Str type)
{
    const Node *address = node_get(spec, "clusterIP");
    if (str_is(node_text(address), "None")) {
        if (!str_is(type, "ClusterIP"))
            with_help(lint_report(lint, address->span,
                                  "a Service of type `%.*s` cannot be headless", STR_ARG(type)),
                      "remove `clusterIP: None`, or use `type: ClusterIP`");
        return;
    }
    field_check_format(lint, address, FORMAT_IP, "as `clusterIP`, unless it is `None`");
    if (!field_is_set(node_get(spec, "ports")))
        as_absence(with_help(
            lint_report(lint, field_key_span(object->root, "spec.ports"),
                        "a Service needs `ports` unless it is headless or an external name"),
            "add a port, or set `clusterIP: None`"));
}

static void check_load_balancer(Lint *lint, const Node *spec, Str type)
{
    const char *const fields[] = {"loadBalancerSourceRanges", "loadBalancerClass",
                                  "allocateLoadBalancerNodePorts"};
    bool is_balancer = str_is(type, "LoadBalancer");
    for (size_t i = 0; i < COUNT(fields) && !is_balancer; i++)
        field_forbid(lint, spec, fields[i], "unless the Service's type is `LoadBalancer`");
    const Node *ranges = node_get(spec, "loadBalancerSourceRanges");
    NODE_EACH_ITEM (range, ranges)
        if (!format_holds(FORMAT_CIDR, str_trim(node_text(range))))
            field_check_format(lint, range, FORMAT_CIDR, "as a source range");

    if (field_int(spec, "healthCheckNodePort") &&
        !(is_balancer && str_is(node_text_at(spec, "externalTrafficPolicy"), "Local")))
        field_forbid(lint, spec, "healthCheckNodePort",
                     "except on a load balancer with `externalTrafficPolicy: Local`");
    if (str_is(type, "ClusterIP") && !field_is_set(node_get(spec, "externalIPs")))
        field_forbid(lint, spec, "externalTrafficPolicy", "on a Service of type `ClusterIP`");
}

static void visit(Lint *lint, const Object *object)
{
    if (!object_is(object, "", "Service") || !object_is_new_and_whole(object))
        return;
    const Node *spec = node_get(object->root, "spec");
    Str type = field_text_or(spec, "type", "ClusterIP");
    if (!STR_IN(type, "ClusterIP", "NodePort", "LoadBalancer", "ExternalName"))
        return;
    if (str_is(type, "ExternalName"))
        check_external_name(lint, spec);
    else
        check_address(lint, object, spec, type);
    check_ports(lint, node_get(spec, "ports"), type);
    check_load_balancer(lint, spec, type);
}

const Check check_invalid_service = {
    .id = "invalid-service",
    .severity = SEVERITY_ERROR,
    .summary = "a Service's fields do not suit its type, or its ports clash",
    .why = "The API server refuses a node port or an external traffic policy on a `ClusterIP` "
           "Service, load balancer settings on any other type, several ports without names, and "
           "one port twice. A node port outside the usual range is a warning.",
    .bad = "type: ClusterIP\nports:\n  - {port: 80, nodePort: 30080}",
    .good = "type: NodePort\nports:\n  - {port: 80, nodePort: 30080}",
    .on_object = visit,
};

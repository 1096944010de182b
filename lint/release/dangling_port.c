/* Ports that are referred to, and that the release's own pods or Services lack. */
#include "base/core/buf.h"
#include "kube/selector.h"
#include "lint/release/index.h"
#include "lint/schema/fields.h"

/* Past this many workloads with a Service's rarest label, it is left unjudged. */
enum { CANDIDATE_LIMIT = 200, PORTS_SHOWN = 8 };
enum { PORT_LIMIT = 500 }; /* a longer list is taken to have any port */

static bool has_port(const Node *ports, const char *field, const Node *wanted)
{
    if (node_count(ports) > PORT_LIMIT)
        return true;
    NODE_EACH_ITEM (port, ports)
        if (str_eq(node_text_at(port, field), node_text(wanted)))
            return true;
    return false;
}

static void list_ports(Buf *out, const Node *ports, const char *field)
{
    for (size_t i = 0; i < MIN(node_count(ports), PORTS_SHOWN); i++) {
        Str name = node_text_at(node_item(ports, i), field);
        if (name.len)
            buf_printf(out, "%s`%.*s`", out->len ? ", " : "", STR_ARG(name));
    }
}

static void offer_ports(Diag *d, Buf *names)
{
    if (names->len)
        diag_help(d, "it has %s", buf_cstr(names));
}

/* One that is not even well formed belongs to invalid-port. */
static bool is_port_name(const Node *port)
{
    return node_is_string(port) && format_holds(FORMAT_PORT_NAME, node_text(port));
}

static void check_handler(Lint *lint, const Container *container, const char *path)
{
    const Node *handler = node_at(container->node, path);
    const Node *port =
        node_at(handler, node_get(handler, "httpGet") ? "httpGet.port" : "tcpSocket.port");
    const Node *ports = node_get(container->node, "ports");
    if (!is_port_name(port) || has_port(ports, "name", port))
        return;
    Diag *d = lint_report(lint, port->span,
                          "`%s` uses the port `%.*s`, which container `%.*s` does not have", path,
                          STR_ARG(node_text(port)), STR_ARG(container->name));
    Buf names = {.arena = lint->arena};
    list_ports(&names, ports, "name");
    offer_ports(d, &names);
}

static void visit_container(Lint *lint, const Container *container)
{
    const char *const handlers[] = {"livenessProbe", "readinessProbe", "startupProbe",
                                    "lifecycle.postStart", "lifecycle.preStop"};
    for (size_t i = 0; i < COUNT(handlers) && !container->pod->owner->partial; i++)
        check_handler(lint, container, handlers[i]);
}

static bool pod_has_port(const Pod *pod, const Node *name)
{
    VEC_EACH (container, &pod->containers)
        if (has_port(node_get(container->node, "ports"), "name", name))
            return true;
    return false;
}

static void check_target(ReleaseIndex *index, const Object *service, const Node *target)
{
    Lint *lint = index->lint;
    const Node *selector = node_at(service->root, "spec.selector");
    Objects candidates = index_candidates(index, lint_namespace(lint, service), selector);
    const Object *selected = NULL;
    for (size_t i = 0; i < candidates.len && candidates.len <= CANDIDATE_LIMIT; i++) {
        const Object *workload = candidates.items[i];
        if (selector_first_mismatch(selector, node_get(workload->pod->metadata, "labels")))
            continue;
        if (pod_has_port(workload->pod, target) || index_is_patched(index, workload))
            return;
        /* A job that shares the labels is not what the Service is for. */
        if (!selected && !workload->hooks.len && !str_is(workload->group, "batch"))
            selected = workload;
    }
    if (!selected)
        return;
    Str title = object_title(lint->arena, selected);
    Diag *d = lint_report(lint, target->span,
                          "the Service sends to the port `%.*s`, which %.*s does not have",
                          STR_ARG(node_text(target)), STR_ARG(title));
    diag_label(d, object_span(selected), "the workload that it selects");
    Buf names = {.arena = lint->arena};
    VEC_EACH (container, &selected->pod->containers)
        list_ports(&names, node_get(container->node, "ports"), "name");
    offer_ports(d, &names);
}

static void check_service(ReleaseIndex *index, const Object *service)
{
    const Node *ports = node_at(service->root, "spec.ports");
    NODE_EACH_ITEM (port, ports)
        if (is_port_name(node_get(port, "targetPort")) && !index_is_patched(index, service))
            check_target(index, service, node_get(port, "targetPort"));
}

static void check_service_port(ReleaseIndex *index, Str namespace, Str name, const Node *port)
{
    if (!node_text(port).len)
        return;
    const char *field = node_is_string(port) ? "name" : "port";
    Objects services = index_find(index, "Service", namespace, name);
    for (size_t i = 0; i < MIN(services.len, CANDIDATE_LIMIT); i++) {
        const Node *ports = node_at(services.items[i]->root, "spec.ports");
        if (!node_count(ports) || has_port(ports, field, port))
            return;
    }
    if (!services.len)
        return;
    const Node *root = services.items[0]->root;
    Diag *d = lint_report(index->lint, port->span, "Service `%.*s` has no port `%.*s`",
                          STR_ARG(name), STR_ARG(node_text(port)));
    diag_label(d, field_key_span(root, "spec.ports"), "its ports");
    Buf names = {.arena = index->lint->arena};
    list_ports(&names, node_at(root, "spec.ports"), field);
    offer_ports(d, &names);
}

static void check_backend(ReleaseIndex *index, Str namespace, const Node *backend)
{
    const Node *service = node_get(backend, "service"), *name = node_at(service, "port.name");
    const Node *port = !service             ? node_get(backend, "servicePort")
                       : field_is_set(name) ? name
                                            : node_at(service, "port.number");
    /* Controllers give this name a meaning of their own. */
    if (!str_is(node_text(port), "use-annotation"))
        check_service_port(index, namespace,
                           node_text_at(backend, service ? "service.name" : "serviceName"), port);
}

static void check_ingress(ReleaseIndex *index, const Object *ingress)
{
    Str namespace = lint_namespace(index->lint, ingress);
    const Node *spec = node_get(ingress->root, "spec"), *rules = node_get(spec, "rules");
    check_backend(index, namespace, node_get(spec, "defaultBackend"));
    check_backend(index, namespace, node_get(spec, "backend"));
    NODE_EACH_ITEM (rule, rules) {
        const Node *paths = node_at(rule, "http.paths");
        NODE_EACH_ITEM (path, paths)
            check_backend(index, namespace, node_get(path, "backend"));
    }
}

static void check_webhooks(ReleaseIndex *index, const Node *webhooks)
{
    NODE_EACH_ITEM (webhook, webhooks) {
        const Node *service = node_at(webhook, "clientConfig.service");
        check_service_port(index, node_text_at(service, "namespace"), node_text_at(service, "name"),
                           node_get(service, "port"));
    }
}

static void visit_release(Lint *lint, const Release *release)
{
    ReleaseIndex index = {.lint = lint};
    for (size_t i = 0; i < release->objects.len; i++) {
        const Object *object = release->objects.items[i];
        lint_focus(lint, object);
        if (object->partial)
            continue;
        if (object_is(object, "", "Service") && !release->incomplete)
            check_service(&index, object);
        else if (object_is(object, "networking.k8s.io", "Ingress") ||
                 object_is(object, "extensions", "Ingress"))
            check_ingress(&index, object);
        else if (str_is(object->group, "admissionregistration.k8s.io"))
            check_webhooks(&index, node_get(object->root, "webhooks"));
    }
}

const Check check_dangling_port = {
    .id = "dangling-port",
    .severity = SEVERITY_WARNING,
    .summary = "a Service, a probe, an Ingress or a webhook uses a port that is not there",
    .why = "The API server accepts it, and then nothing answers: the Service has no endpoint for "
           "that port, the probe never succeeds, the Ingress returns 503. It is a warning "
           "because a sidecar that is injected later can add the port.",
    .bad = "# the Service\ntargetPort: http\n# the container\nports: [{name: web, containerPort: "
           "8080}]",
    .good = "# the Service\ntargetPort: web\n# the container\nports: [{name: web, containerPort: "
            "8080}]",
    .on_container = visit_container,
    .on_release = visit_release,
};

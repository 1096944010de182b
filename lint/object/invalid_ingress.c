/* The rules of networking.k8s.io/v1 Ingresses that their schema cannot state. */
#include "lint/schema/fields.h"

static void check_backend(Lint *lint, const Node *backend)
{
    const Node *service = node_get(backend, "service"), *port = node_get(service, "port");
    bool named = field_is_set(node_get(port, "name"));
    const Node *number = node_get(port, "number");
    bool numbered = node_is_string(number) || field_int(port, "number");
    if (node_is_map(port) && named == numbered)
        as_absence(
            with_help(lint_report(lint, field_key_span(service, "port"),
                                  "a backend's port needs exactly one of `name` and `number`"),
                      "give either `name` or `number`"));
}

static void check_path(Lint *lint, const Node *entry)
{
    const Node *path = node_get(entry, "path");
    field_check_format(lint, path, FORMAT_ABSOLUTE_PATH, "as the path of an Ingress");
    if (STR_IN(node_text_at(entry, "pathType"), "Exact", "Prefix") &&
        field_require(lint, entry, "path", "with this `pathType`") &&
        str_contains(node_text(path), S("//")))
        with_help(lint_report(lint, path->span, "an exact or prefix path cannot hold `//`"),
                  "write single slashes, or use `pathType: ImplementationSpecific`");
    check_backend(lint, node_get(entry, "backend"));
}

static void check_class(Lint *lint, const Object *object)
{
    const Node *annotation =
        node_get(node_at(object->root, "metadata.annotations"), "kubernetes.io/ingress.class");
    const Node *class = node_at(object->root, "spec.ingressClassName");
    if (annotation && field_is_set(class) && !str_eq(node_text(annotation), node_text(class)))
        diag_label(
            with_help(
                lint_report(
                    lint, class->span,
                    "`ingressClassName` differs from the `kubernetes.io/ingress.class` annotation"),
                "remove the annotation"),
            annotation->span, "the annotation");
}

static void visit(Lint *lint, const Object *object)
{
    if (!str_is(object->kind, "Ingress") || !str_is(object->api_version, "networking.k8s.io/v1") ||
        !object_is_new_and_whole(object))
        return;
    const Node *spec = node_get(object->root, "spec"), *rules = node_get(spec, "rules");
    if (!field_is_set(rules) && !field_is_set(node_get(spec, "defaultBackend")))
        as_absence(with_help(lint_report(lint, field_key_span(object->root, "spec.rules"),
                                         "an Ingress needs `rules` or a `defaultBackend`"),
                             "add a rule, or a `defaultBackend`"));
    check_class(lint, object);
    check_backend(lint, node_get(spec, "defaultBackend"));
    NODE_EACH_ITEM (rule, rules) {
        const Node *host = node_get(rule, "host"), *paths = node_at(rule, "http.paths");
        if (format_holds(FORMAT_IP, node_text(host)))
            with_help(lint_report(lint, host->span,
                                  "an Ingress's host must be a name, not an IP address"),
                      "write a DNS name, or remove `host` to match every host");
        NODE_EACH_ITEM (path, paths)
            check_path(lint, path);
    }
}

const Check check_invalid_ingress = {
    .id = "invalid-ingress",
    .severity = SEVERITY_ERROR,
    .summary = "an Ingress's hosts, paths or backends are malformed",
    .why = "The API server refuses an Ingress that routes nothing, a path that does not start "
           "with `/`, a host that is an address, and a backend port with both a name and a "
           "number.",
    .bad = "paths:\n  - {path: api, pathType: Prefix, backend: ...}",
    .good = "paths:\n  - {path: /api, pathType: Prefix, backend: ...}",
    .on_object = visit,
};

/* Ports that are referred to, and that the release's own pods or Services lack. */
#include "base/core/buf.h"
#include "base/core/effort.h"
#include "lint/release/addresses.h"
#include "lint/release/selection.h"
#include "lint/schema/fields.h"
#include "syntax/yaml/line.h"

enum { PORTS_SHOWN = 8 };
enum { PORT_LIMIT = 500 }; /* a longer list is taken to have any port */

static bool has_port(const Node *ports, const char *field, Str wanted)
{
    if (node_count(ports) > PORT_LIMIT)
        return true;
    NODE_EACH_ITEM (port, ports)
        if (str_eq(node_text_at(port, field), wanted))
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
    else
        diag_help(d, "declare that port under `ports` there");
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
    if (!is_port_name(port) || has_port(ports, "name", node_text(port)))
        return;
    Diag *d = lint_report(lint, port->span,
                          "`%s` uses the port `%.*s`, which container `%.*s` does not have", path,
                          STR_ARG(node_text(port)), STR_ARG(container->name));
    d->cause = str_join(lint->arena, (Str[]){container->name, node_text(port)}, 2, S(" "));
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

static bool object_has_port(const Object *object, const char *field, Str wanted)
{
    if (!object->pod)
        return has_port(node_at(object->root, "spec.ports"), field, wanted);
    VEC_EACH (container, &object->pod->containers)
        if (has_port(node_get(container->node, "ports"), field, wanted))
            return true;
    return false;
}

static void offer_ports_of(Lint *lint, Diag *d, const Object *object, const char *field)
{
    Buf names = {.arena = lint->arena};
    list_ports(&names, node_at(object->root, "spec.ports"), field);
    for (size_t i = 0; object->pod && i < object->pod->containers.len; i++)
        list_ports(&names, node_get(object->pod->containers.items[i].node, "ports"), field);
    offer_ports(d, &names);
}

/* One of the selected objects, if none of them has the port. */
static const Object *lacking_port(Joints *joints, Objects selected, const char *field, Str port)
{
    const Object *lacking = NULL;
    VEC_EACH (each, &selected) {
        const Object *object = *each;
        if (object_has_port(object, field, port) || joints_is_patched(joints, object))
            return NULL;
        /* A job that shares the labels is not what the selector is for. */
        if (!lacking && !object->hooks.len && !str_is(object->group, "batch"))
            lacking = object;
    }
    return lacking;
}

static const char *verb_of(const Object *from)
{
    if (str_is(from->kind, "NetworkPolicy"))
        return "opens";
    return str_is(from->kind, "Service") ? "sends to" : "scrapes";
}

static Diag *report_selected(Lint *lint, const Object *from, const Node *port,
                             const Object *lacking, const char *field)
{
    Diag *d = lint_report(lint, port->span, "the %.*s %s the port `%.*s`, which %.*s does not have",
                          STR_ARG(from->kind), verb_of(from), STR_ARG(node_text(port)),
                          STR_ARG(object_title(lint->arena, lacking)));
    diag_label(d, object_span(lacking), "the %s that it selects",
               lacking->pod ? "workload" : "Service");
    offer_ports_of(lint, d, lacking, field);
    return d;
}

/* Whether the object's template writes `name: metrics` beside a port, though this render left it
 * out. A volume or a container of that name does not count, nor does the file's next object. */
static bool has_port_on_another_branch(Lint *lint, const Object *object, Str name)
{
    const Node *kind = node_get(object->root, "kind");
    Origin origin;
    if (!kind || !span_trace(kind->span, lint->arena, &origin) || !origin.template.source)
        return false;
    Str rest = str_drop(origin.template.source->text, origin.template.start), line;
    rest = str_slice(rest, 0, str_find(rest, S("\n---")));
    effort_spend(rest.len / 8, "looking for its ports");
    bool has_name = false, has_number = false; /* of the list item that is being read */
    while (!(has_name && has_number) && str_next_line(&rest, &line)) {
        if (!str_has_char(line, ':'))
            continue;
        if (str_starts(str_trim_left(line), S("- ")))
            has_name = has_number = false;
        YamlLine read = yaml_line_read(line);
        has_name |= str_is(read.key, "name") && str_eq(str_trim(read.value), name);
        has_number |= str_is(read.key, object->pod ? "containerPort" : "port");
    }
    return has_name && has_number;
}

/* The rules that a user gives a policy may open ports for sidecars that come later. */
static bool is_spare_opening(Lint *lint, const Reference *port)
{
    Origin origin;
    return str_is(port->from->kind, "NetworkPolicy") &&
           span_trace(port->value->span, lint->arena, &origin) && !origin.literal;
}

static void check_selected_port(Lint *lint, const Reference *port, Objects selected)
{
    const Object *lacking = is_port_name(port->value) ? lacking_port(lint_joints(lint), selected,
                                                                     "name", node_text(port->value))
                                                      : NULL;
    if (!lacking || is_spare_opening(lint, port))
        return;
    Diag *d = report_selected(lint, port->from, port->value, lacking, "name");
    /* Nothing listens while that feature is off, so nothing is lost. */
    if (has_port_on_another_branch(lint, lacking, node_text(port->value))) {
        d->severity = SEVERITY_NOTE;
        diag_note(d, "with other values the chart declares that port");
    }
}

static const Node *target_of(const Node *port)
{
    return node_get(port, field_is_set(node_get(port, "targetPort")) ? "targetPort" : "port");
}

static const Object *before_move(Joints *before, const Object *object)
{
    Objects found = joints_find(before, str_cstr(before->arena, object->kind), S(""), object->name);
    return found.len == 1 ? found.items[0] : NULL;
}

/* A container may listen on a port that it does not declare. So a number counts only if a trial
 * moved the declared port away from it. */
static void check_moved_numbers(Lint *lint, const Object *service, Objects selected)
{
    Joints *joints = lint_joints(lint), *before = joints_unmoved(joints);
    const Object *old = before ? before_move(before, service) : NULL;
    const Node *ports = old ? node_at(service->root, "spec.ports") : NULL;
    for (size_t i = 0; i < node_count(ports); i++) {
        const Node *target = target_of(node_item(ports, i));
        Str old_target = node_text(target_of(node_item(node_at(old->root, "spec.ports"), i)));
        if (!target || node_is_string(target))
            continue;
        const Object *lacking = lacking_port(joints, selected, "containerPort", node_text(target));
        const Object *then = lacking ? before_move(before, lacking) : NULL;
        if (!then || !object_has_port(then, "containerPort", old_target))
            continue;
        /* A `targetPort` of its own is there for the user who moves the program's port. */
        const Node *own_port = node_get(node_item(ports, i), "port");
        bool has_stayed = str_eq(old_target, node_text(target));
        if (has_stayed || !node_get(node_item(ports, i), "targetPort") ||
            (own_port && joints_is_same_value(joints, own_port, target)))
            report_selected(lint, service, target, lacking, "containerPort");
    }
}

static void check_service_port(Lint *lint, Objects services, Span at, const char *field, Str port)
{
    VEC_EACH (each, &services) {
        const Node *ports = node_at((*each)->root, "spec.ports");
        if (!node_count(ports) || has_port(ports, field, port) ||
            joints_is_patched(lint_joints(lint), *each))
            return;
    }
    if (!services.len)
        return;
    const Object *service = services.items[0];
    Diag *d = lint_report(lint, at, "Service `%.*s` has no port `%.*s`", STR_ARG(service->name),
                          STR_ARG(port));
    if (!str_contains(span_text(at), port)) /* a port that is left out is reported at the name */
        d->blame = BLAME_USE;
    diag_label(d, field_key_span(service->root, "spec.ports"), "its ports");
    offer_ports_of(lint, d, service, field);
}

static Objects at_most_some(Objects services)
{
    return services.len <= SELECTION_CANDIDATE_LIMIT ? services : (Objects){0};
}

static void check_named_port(Lint *lint, const Reference *port)
{
    const Node *name = reference_name(port);
    Objects services = at_most_some(joints_targets(lint_joints(lint), port));
    /* `ingress.servicePort` is there to follow the Service, and a trial may move it alone. */
    if (lint->release->unmoved && port->value &&
        joints_is_users_choice(lint_joints(lint), port->from, port->value))
        return;
    if (port->value)
        check_service_port(lint, services, port->value->span,
                           node_is_string(port->value) ? "name" : "port", node_text(port->value));
    else if (name)
        check_service_port(lint, services, name->span, "port", str_from(port->row->usual_port));
}

/* The name of a headless or external Service leads straight to hosts, on any port. */
static bool takes_any_port(const Object *service)
{
    return str_is(node_text_at(service->root, "spec.clusterIP"), "None") ||
           str_is(node_text_at(service->root, "spec.type"), "ExternalName");
}

/* `{{ .Values.db.host }}:{{ .Values.db.port }}` is there to be pointed at another server. Whoever
 * changes that port changes the host too, which a trial does not. */
static bool is_users_to_point(Lint *lint, const Address *address)
{
    Origin host, port;
    if (!address_trace(lint->arena, address, &host, &port))
        return false;
    return port.value_path.len && str_contains(span_text(host.value), address->service);
}

static void check_addresses(Lint *lint, const Object *workload)
{
    Joints *joints = lint_joints(lint);
    Addresses addresses = addresses_of(lint->arena, workload->pod);
    VEC_EACH (address, &addresses) {
        if (lint->release->unmoved && is_users_to_point(lint, address))
            continue;
        Str namespace = str_or(address->namespace, joints_namespace(joints, workload));
        Objects services =
            at_most_some(joints_find(joints, "Service", namespace, address->service));
        if (services.len && !takes_any_port(services.items[0]))
            check_service_port(lint, services, address->at, "port", address->port);
    }
}

static void visit_release(Lint *lint, const Release *release)
{
    Joints *joints = lint_joints(lint);
    const Object *selecting = NULL;
    Objects selected = {0};
    VEC_EACH (reference, &joints->references) {
        lint_focus(lint, reference->from);
        if (reference_selects(reference) && !release->incomplete &&
            !joints_is_patched(joints, reference->from)) {
            selecting = reference->from;
            selected = selection_of(lint->arena, joints, reference).selected;
            if (reference->row->by == REFERS_BY_LABELS)
                check_moved_numbers(lint, selecting, selected);
        } else if (reference->row->by == REFERS_BY_SELECTED_PORT && reference->from == selecting) {
            check_selected_port(lint, reference, selected);
        } else if (reference->row->by == REFERS_BY_PORT) {
            check_named_port(lint, reference);
        }
    }
    Objects workloads = joints_of_kind(joints, "Pod");
    VEC_EACH (workload, &workloads) {
        lint_focus(lint, *workload);
        if (joints_of_kind(joints, "Service").len && !joints_is_patched(joints, *workload))
            check_addresses(lint, *workload);
    }
}

const Check check_dangling_port = {
    .id = "dangling-port",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_BROKEN_REFERENCE,
    .summary = "a Service, probe, route, webhook, monitor, policy or address uses a port that is "
               "not there",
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

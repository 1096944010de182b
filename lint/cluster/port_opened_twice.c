/* The containers of a pod share one network, so only one of them can listen on a port. */
#include "lint/cluster/listeners.h"

static bool clash(const Listener *one, const Listener *other)
{
    bool addresses_meet =
        !one->address.len || !other->address.len || str_eq(one->address, other->address);
    return addresses_meet && one->part->program != other->part->program;
}

static void check_workload(Lint *lint, const Workload *workload)
{
    Listeners listeners = workload_listeners(lint->arena, workload);
    Map first = {0};
    VEC_EACH (listener, &listeners) {
        Str port = str_format(lint->arena, "%u", listener->port);
        const Listener *other = map_get(&first, port);
        if (!other)
            map_put(lint->arena, &first, port, listener);
        if (!other || !clash(listener, other))
            continue;
        const Container *own = listener->part->program->container;
        const Container *rival = other->part->program->container;
        Diag *d = lint_report(lint, container_span(own),
                              "containers `%.*s` and `%.*s` both listen on port %u",
                              STR_ARG(rival->name), STR_ARG(own->name), listener->port);
        diag_label(d, container_span(rival), "this one too");
        if (workload_is_ready(workload))
            d->severity = SEVERITY_WARNING;
        if (listener->flag.len)
            diag_help(d, "give it another port with `--%.*s`", STR_ARG(listener->flag));
    }
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    VEC_EACH (workload, &lint_survey(lint)->workloads) {
        lint_focus(lint, (*workload)->object);
        check_workload(lint, *workload);
    }
}

const Check check_port_opened_twice = {
    .id = "port-opened-twice",
    .severity = SEVERITY_ERROR,
    .summary = "two known components in one pod listen on the same port",
    .why = "The one that starts second fails with `address already in use`. The rule packs say "
           "which flag sets a component's port, and which port it takes without one.",
    .bad = "- {image: csi-attacher:v4.7.0, args: [--http-endpoint=:8080]}\n"
           "- {image: csi-resizer:v1.12.0, args: [--http-endpoint=:8080]}",
    .good = "- {image: csi-attacher:v4.7.0, args: [--http-endpoint=:8080]}\n"
            "- {image: csi-resizer:v1.12.0, args: [--http-endpoint=:8081]}",
    .help = "give one of them another port",
    .on_environment = visit,
};

/* A node port or a cluster IP belongs to one Service in the whole cluster, and the IP must be one
 * of those that the cluster has for Services. */
#include "base/net/ip_range.h"
#include "cluster/facts/facts.h"
#include "lint/install/existing.h"
#include "lint/install/steps.h"

typedef struct {
    Str what; /* "node port 30080" */
    const Node *written;
} Claim;

typedef VEC(Claim) Claims;

static void add_port(Arena *a, Claims *claims, const Node *port)
{
    int64_t number;
    if (node_int(port, &number) && number > 0)
        VEC_PUSH(a, claims, (Claim){str_format(a, "node port %lld", (long long)number), port});
}

static Claims claims_of(Arena *a, const Object *service)
{
    Claims claims = {0};
    const Node *spec = node_get(service->root, "spec"), *address = node_get(spec, "clusterIP");
    if (STR_IN(node_text_at(spec, "type"), "NodePort", "LoadBalancer")) {
        NODE_EACH_ITEM (port, node_get(spec, "ports"))
            add_port(a, &claims, node_get(port, "nodePort"));
        add_port(a, &claims, node_get(spec, "healthCheckNodePort"));
    }
    if (!STR_IN(node_text(address), "", "None"))
        VEC_PUSH(a, &claims, (Claim){str_concat(a, S("cluster IP "), node_text(address)), address});
    return claims;
}

typedef struct {
    Lint *lint;
    Map in_cluster, in_release; /* a claim, to the Service that has it */
    Map shipped;                /* the identities of the release's Services */
    bool adds_range;            /* the release has a ServiceCIDR */
} Holders;

static void report_held(Holders *h, const Claim *claim, const Object *holder)
{
    Diag *d = lint_report(h->lint, claim->written->span,
                          "the %.*s is taken by the Service `%.*s` in namespace `%.*s`",
                          STR_ARG(claim->what), STR_ARG(holder->name), STR_ARG(holder->namespace));
    bool may_be_itself = h->lint->release->is_chart && !h->lint->context->options->release.len;
    if (map_has(&h->shipped, install_identity(h->lint, holder))) {
        d->severity = SEVERITY_WARNING;
        diag_note(d, "the release changes that Service too, which may free it in time");
    } else if (may_be_itself || !lint_namespace(h->lint, h->lint->object).len) {
        d->severity = SEVERITY_WARNING;
        diag_note(d, "if that is this very Service, say so with --release and -n");
    }
}

/* From Kubernetes 1.33, ServiceCIDRs hold all the ranges. Before, only a flag of the server does.
 */
static void check_range(Lint *lint, const Node *address)
{
    Arena *a = lint->arena;
    const Facts *facts = lint->context->facts;
    IpRange own, range;
    if (!ip_read(a, node_text(address), &own))
        return;
    StrVec ranges = {0};
    VEC_EACH (object, facts_objects(facts, S("networking.k8s.io"), S("ServiceCIDR"))) {
        const Node *texts = node_at((*object)->root, "spec.cidrs");
        NODE_EACH_ITEM (text, texts) {
            if (ip_range_read(a, node_text(text), &range) && ip_range_covers(range, own))
                return;
            VEC_PUSH(a, &ranges, node_text(text));
        }
    }
    if (!ranges.len || !facts_list_complete(facts, S("ServiceCIDR"), S(""))) {
        lint_unchecked(lint, S("whether the Services' cluster IPs are in the cluster's range"),
                       "its ServiceCIDRs are not known");
        return;
    }
    Diag *d = lint_report(lint, address->span, "the cluster IP %.*s is in no range for Services",
                          STR_ARG(node_text(address)));
    diag_note(d, "the cluster has %.*s", STR_ARG(str_join(a, ranges.items, ranges.len, S(", "))));
    diag_help(d, "choose an address from there, or leave it out and the server picks one");
}

static void check_service(Holders *h, const Object *service)
{
    Lint *lint = h->lint;
    Str identity = install_identity(lint, service);
    Claims claims = claims_of(lint->arena, service);
    lint_focus(lint, service);
    VEC_EACH (claim, &claims) {
        const Object *holder = map_get(&h->in_cluster, claim->what);
        const Object *rival = map_get(&h->in_release, claim->what);
        bool are_alternatives = rival && lint->release->loose_files &&
                                rival->document.source != service->document.source;
        if (holder && !str_eq(install_identity(lint, holder), identity))
            report_held(h, claim, holder);
        else if (rival && !are_alternatives && !str_eq(install_identity(lint, rival), identity))
            diag_label(lint_report(lint, claim->written->span, "two Services ask for the %.*s",
                                   STR_ARG(claim->what)),
                       object_span(rival), "the other");
        map_put(lint->arena, &h->in_release, claim->what, service);
    }
    if (claims.len && !h->adds_range && !existing_find(lint, service))
        check_range(lint, node_at(service->root, "spec.clusterIP"));
    const Facts *facts = lint->context->facts;
    if (claims.len && !facts_list_complete(facts, S("Service"), S("")))
        lint_unchecked(lint, S("whether the Services' node ports and cluster IPs are free"), "%.*s",
                       STR_ARG(facts_why_unknown(lint->arena, facts, S("Service"), S(""))));
}

static void visit(Lint *lint, const Release *release)
{
    Arena *a = lint->arena;
    Holders h = {lint};
    Objects services = {0};
    VEC_EACH (object, &release->objects) {
        h.adds_range |= object_is(*object, "networking.k8s.io", "ServiceCIDR");
        bool is_new = !(*object)->live && !(*object)->partial;
        if (object_is(*object, "", "Service") && is_new &&
            install_sends(lint, *object).step != STEP_NEVER) {
            VEC_PUSH(a, &services, *object);
            map_add(a, &h.shipped, install_identity(lint, *object));
        }
    }
    if (!services.len)
        return;
    VEC_EACH (service, facts_objects(lint->context->facts, S(""), S("Service"))) {
        Claims claims = claims_of(a, *service);
        VEC_EACH (claim, &claims)
            map_put(a, &h.in_cluster, claim->what, *service);
    }
    VEC_EACH (service, &services)
        check_service(&h, *service);
}

const Check check_service_conflict = {
    .id = "service-conflict",
    .severity = SEVERITY_ERROR,
    .summary = "a Service's node port or cluster IP is taken, or the IP is out of range",
    .why = "The server gives each to one Service, in whatever namespace, and refuses the second "
           "with \"already allocated\". That also stops an upgrade that renames the Service, since "
           "Helm deletes the old one last. A cluster IP must also lie in one of the cluster's "
           "ServiceCIDRs.",
    .bad = "# another Service has 30080\nports:\n  - {port: 80, nodePort: 30080}",
    .good = "ports:\n  - {port: 80}",
    .help = "choose another, or leave it out and the server picks a free one",
    .on_environment = visit,
};

/* .Capabilities under `lint` and `check`: what a real cluster serves, rather than the short list
 * that `helm template` believes in. */
#include "cluster/facts/facts.h"
#include "helm/chart/lookup.h"
#include "helm/history/history.h"
#include "kube/apis.h"
#include "kube/version.h"
#include "search/trial/evaluate.h"

static void add_kind(Arena *a, StrVec *served, Str api_version, Str kind)
{
    VEC_PUSH(a, served, str_join(a, (Str[]){api_version, kind}, 2, S("/")));
}

static void add_crd_version(Arena *a, StrVec *served, const Node *spec, Str version)
{
    Str api_version = str_join(a, (Str[]){node_text_at(spec, "group"), version}, 2, S("/"));
    VEC_PUSH(a, served, api_version);
    add_kind(a, served, api_version, node_text_at(spec, "names.kind"));
}

static void add_crds(Arena *a, StrVec *served, const Objects *crds)
{
    VEC_EACH (crd, crds) {
        const Node *spec = node_get((*crd)->root, "spec"), *versions = node_get(spec, "versions");
        if (!object_is(*crd, "apiextensions.k8s.io", "CustomResourceDefinition"))
            continue;
        NODE_EACH_ITEM (version, versions)
            if (node_is_true(node_get(version, "served")))
                add_crd_version(a, served, spec, node_text_at(version, "name"));
        if (!versions)
            add_crd_version(a, served, spec, node_text_at(spec, "version"));
    }
}

static void add_discovery(Arena *a, StrVec *served, const Node *discovery)
{
    NODE_EACH_PAIR (api, discovery) {
        VEC_PUSH(a, served, node_text(&api->key));
        NODE_EACH_PAIR (resource, &api->value)
            add_kind(a, served, node_text(&api->key), node_text(&resource->value));
    }
}

static void add_api_services(Arena *a, StrVec *served, const Facts *facts)
{
    VEC_EACH (service, facts_objects(facts, S("apiregistration.k8s.io"), S("APIService"))) {
        const Node *spec = node_get((*service)->root, "spec");
        if (node_text_at(spec, "group").len)
            add_kind(a, served, node_text_at(spec, "group"), node_text_at(spec, "version"));
    }
}

HelmTarget chart_target_at(const ChartRun *run, Arena *a, Str kube_version)
{
    const Context *context = run->context;
    const Node *discovery = facts_discovery(context->facts);
    HelmTarget target = run->target;
    int minor = context->kube_minor, cluster_minor = minor;
    kube_version_minor(kube_version, &minor);
    kube_version_minor(context->facts->version, &cluster_minor);
    target.kube_version = kube_version;
    target.served = (StrVec){0};
    target.kube_minor = minor == cluster_minor ? context->facts->minor : S("");
    if (context->history)
        target.revision = context->history->last_revision + 1;
    LookupSource cluster = {context->live, context->facts, run->crds};
    if (!context->options->install.is_template_only)
        target.cluster = arena_copy(a, &cluster, sizeof cluster);
    if (discovery && minor == cluster_minor) {
        add_discovery(a, &target.served, discovery);
    } else {
        kube_api_versions(a, minor, &target.served);
        add_crds(a, &target.served, &context->facts->crds);
        add_api_services(a, &target.served, context->facts);
    }
    add_crds(a, &target.served, &context->crds);
    /* Helm installs crds/ before it asks the cluster. A subchart's depend on the values. */
    if (!target.is_upgrade)
        add_crds(a, &target.served, &run->crds[0]);
    return target;
}

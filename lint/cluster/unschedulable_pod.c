/* Pods that fit no node stay Pending. What other pods already use is not counted. */
#include "lint/cluster/known_labels.h"
#include "lint/cluster/unplaced.h"
#include "lint/install/steps.h"

#include "kube/selector.h"

/* Something that the release installs may come to offer it. */
static bool release_offers(Survey *survey, Str resource)
{
    VEC_EACH (component, &survey->arriving) {
        if (pattern_match_any(&(*component)->provides->resources, resource))
            return true;
    }
    return false;
}

/* A scheduler extender accounts for it, so no node lists it. */
static bool is_virtual(Survey *survey, Str resource)
{
    PackList packs = packs_with(survey->arena, survey->packs, "hardware");
    VEC_EACH (pack, &packs) {
        VEC_EACH (hardware, &(*pack)->hardware) {
            if (pattern_match_any(&hardware->virtual_resources, resource))
                return true;
        }
    }
    return false;
}

static bool may_yet_be_offered(Survey *survey, const ResourceRequest *request)
{
    return resource_is_extended(request->name) &&
           (release_offers(survey, request->name) || is_virtual(survey, request->name));
}

/* Whether some nodes lack only a resource, and perhaps labels, that are on their way. */
static bool waits_for_resource(Survey *survey, const Workload *workload)
{
    VEC_EACH (group, &workload->fit.groups) {
        Obstacles others = group->obstacles;
        others.request = NULL;
        if (group->obstacles.request && obstacles_only_labels(&others) &&
            may_yet_be_offered(survey, group->obstacles.request) &&
            supply_labels(survey, workload, group->nodes.items[0]).outlook != OUTLOOK_NEVER)
            return true;
    }
    return false;
}

/* What the nodes offer under the same vendor's name, or the most that any has of this. */
static void note_offers(Lint *lint, Diag *d, const ResourceRequest *request)
{
    Str vendor = str_slice(request->name, 0, str_find_char(request->name, '/'));
    const NodeResource *most = NULL, *related = NULL;
    VEC_EACH (node, &lint->context->facts->nodes) {
        VEC_EACH (resource, &(*node)->allocatable) {
            if (str_eq(resource->name, request->name) &&
                resource->amount > (most ? most->amount : 0))
                most = resource;
            if (!related && resource->amount > 0 && str_starts(resource->name, vendor))
                related = resource;
        }
    }
    if (most && most->amount < request->amount)
        diag_note(d, "the most `%.*s` that a node has is %.*s", STR_ARG(request->name),
                  STR_ARG(node_text(most->written)));
    else if (!most && related)
        diag_note(d, "no node offers `%.*s`, but some offer `%.*s`", STR_ARG(request->name),
                  STR_ARG(related->name));
    else if (!most)
        diag_note(d, "no node offers `%.*s`", STR_ARG(request->name));
}

/* A RuntimeClass brings tolerations of its own. */
static bool class_may_tolerate(Survey *survey, const Workload *workload)
{
    if (!node_text_at(workload->pod->spec, "runtimeClassName").len ||
        survey_runtime_class(survey, workload->pod) ||
        facts_list_complete(survey->facts, S("RuntimeClass"), S("")))
        return false;
    return unplaced_only_by_taint(workload);
}

static void check_workload(Lint *lint, const Workload *workload)
{
    Survey *survey = lint_survey(lint);
    if (waits_for_resource(survey, workload))
        return;
    Supply supply = supply_anywhere(survey, workload);
    if (supply.outlook != OUTLOOK_NEVER)
        return;
    Diag *d = lint_report(lint, unplaced_span(lint->arena, workload),
                          "%.*s fits no node, so its pods will stay Pending",
                          STR_ARG(object_title(lint->arena, workload->object)));
    unplaced_explain(lint, d, workload, &supply);
    VEC_EACH (group, &workload->fit.groups) {
        if (group->obstacles.request) {
            note_offers(lint, d, group->obstacles.request);
            break;
        }
    }
    Str scheduler = node_text_at(workload->pod->spec, "schedulerName");
    if (scheduler.len && !str_is(scheduler, "default-scheduler")) {
        d->severity = SEVERITY_WARNING;
        diag_note(d, "it names another scheduler, which may decide otherwise");
    }
    if (class_may_tolerate(survey, workload)) {
        d->severity = SEVERITY_WARNING;
        diag_note(d, "its RuntimeClass, which the facts do not show, may tolerate the taint");
    }
    if (workload_is_ready(workload))
        diag_note(d, "the pods that run now stay, but they cannot be replaced");
    if (workload_is_ready(workload) || install_sends(lint, workload->object).step == STEP_NEVER)
        d->severity = SEVERITY_WARNING;
}

/* The controller makes a pod for each eligible node, whether or not the node can hold it. */
static void check_daemon(Lint *lint, const Workload *workload)
{
    const ResourceRequest *request = NULL;
    ClusterNodes small = {0};
    VEC_EACH (node, &workload->fit.nodes) {
        const ResourceRequest *excess = placement_oversized(workload->constraints, *node);
        if (excess && (!request || excess == request)) {
            request = excess;
            VEC_PUSH(lint->arena, &small, *node);
        }
    }
    if (!request || may_yet_be_offered(lint_survey(lint), request))
        return;
    Diag *d = lint_report(lint, request->at,
                          "the pods of %.*s will stay Pending on %.*s: not enough `%.*s`",
                          STR_ARG(object_title(lint->arena, workload->object)),
                          STR_ARG(cluster_nodes_text(lint->arena, &small)), STR_ARG(request->name));
    note_offers(lint, d, request);
    diag_help(d, "ask for less, or select only the nodes that have enough");
}

/* Replicas that must keep apart need as many places as there are of them. */
static void check_replicas(Lint *lint, const Workload *workload)
{
    const Node *terms =
        node_at(workload->pod->spec,
                "affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution");
    int64_t replicas;
    if (!node_int(node_at(workload->object->root, "spec.replicas"), &replicas))
        return;
    NODE_EACH_ITEM (term, terms) {
        const Node *selector = node_get(term, "labelSelector"),
                   *key = node_get(term, "topologyKey");
        uint32_t id = facts_label_id(lint->context->facts, node_text(key));
        bool bounded = node_is_map(selector) && !node_get(term, "namespaces") &&
                       selector_matches(selector, node_get(workload->pod->metadata, "labels"));
        Map places = {0};
        VEC_EACH (node, &workload->fit.nodes) {
            const NodeLabel *label = cluster_node_label(*node, id);
            bounded = bounded && label && !(*node)->is_pool;
            if (bounded)
                map_add(lint->arena, &places, label->value);
        }
        if (!bounded || !places.len || replicas <= (int64_t)places.len)
            continue;
        Diag *d = lint_report(
            lint, key->span,
            "only %zu of the %lld replicas of %.*s can run: each needs a `%.*s` of its own",
            places.len, (long long)replicas, STR_ARG(object_title(lint->arena, workload->object)),
            STR_ARG(node_text(key)));
        d->severity = SEVERITY_WARNING;
        diag_help(d, "lower `replicas`, add nodes, or make the anti-affinity preferred");
        return;
    }
}

static bool is_choosy(const Constraints *constraints)
{
    bool choosy = constraints->selector.len || constraints->terms.len || constraints->node_name;
    VEC_EACH (request, &constraints->requests)
        choosy = choosy || resource_is_extended(request->name);
    return choosy;
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    const Facts *facts = lint->context->facts;
    VEC_EACH (each, &lint_survey(lint)->workloads) {
        const Workload *workload = *each;
        lint_focus(lint, workload->object);
        if (workload->constraints->daemon) {
            check_daemon(lint, workload);
            continue;
        }
        /* A pod that is bound stays where it is, whatever has become of its node. */
        bool bound = workload->installed && workload->constraints->node_name;
        if (bound || workload->dormant ||
            unplaced_report_contradiction(lint, workload, "fits no node"))
            continue;
        if (workload->fit.nodes.len)
            check_replicas(lint, workload);
        else if (facts_know_nodes(facts) && facts->nodes.len)
            check_workload(lint, workload);
        else if (!known_labels_report_impossible(lint, workload, "fits no node"))
            known_labels_report_near_key(lint, workload, "fits no node");
        else if (is_choosy(workload->constraints))
            lint_unchecked(lint, S("whether pods fit a node"), "%.*s",
                           STR_ARG(facts_why_unknown(lint->arena, facts, S("Node"), S(""))));
    }
}

const Check check_unschedulable_pod = {
    .id = "unschedulable-pod",
    .severity = SEVERITY_ERROR,
    .summary = "a workload whose pods fit no node",
    .why = "A pod stays Pending when every node is ruled out by its labels, its taints, a cordon, "
           "or having less of a resource than the pod asks for even when empty. Labels and "
           "extended resources that the release itself provides count. Change the constraint, "
           "or declare the pool that would scale up under `nodePools` in the facts.",
    .bad = "resources: {limits: {nvidia.com/gpus: 1}}",
    .good = "resources: {limits: {nvidia.com/gpu: 1}}",
    .on_environment = visit,
};

/* A DaemonSet that no node qualifies for installs without complaint, and does nothing. */
#include "lint/cluster/unplaced.h"

#include "invocation/surroundings.h"
#include "lint/cluster/known_labels.h"

static bool idles_by_design(const Workload *workload)
{
    VEC_EACH (part, &workload->parts) {
        if (part->component->idle.len)
            return true;
    }
    return false;
}

static bool is_platform_label(Lint *lint, const Requirement *requirement)
{
    const KnownLabel *known = survey_label(lint_survey(lint), requirement->key);
    bool valid = known && !known->values.len;
    for (size_t i = 0; known && i < known->values.len; i++)
        valid = valid || requirement_accepts(requirement, known->values.items[i]);
    return valid && known->platform;
}

static bool has_pods(const Workload *workload)
{
    int64_t desired;
    return workload->fit.nodes.len ||
           (node_int(node_at(workload->object->root, "status.desiredNumberScheduled"), &desired) &&
            desired > 0);
}

/* Charts ship a DaemonSet for each operating system or processor, and expect some to be idle. */
static bool is_idle_twin(Lint *lint, const Workload *workload)
{
    bool other_platform = workload->windows, sibling_runs = false;
    VEC_EACH (group, &workload->fit.groups) {
        Unmet unmet = placement_unmet(lint->arena, workload->constraints, group->nodes.items[0]);
        RequirementList *failed = unmet.all_of.len ? &unmet.all_of : &unmet.one_of;
        other_platform =
            other_platform || (failed->len == 1 && is_platform_label(lint, failed->items[0]));
        if (other_platform || !obstacles_only_labels(&group->obstacles))
            break;
    }
    for (size_t i = 0; other_platform && !sibling_runs && i < lint_survey(lint)->workloads.len;
         i++) {
        const Workload *other = lint_survey(lint)->workloads.items[i];
        sibling_runs = other->constraints->daemon && has_pods(other) &&
                       str_eq(other->namespace, workload->namespace);
    }
    return sibling_runs;
}

/* The nodes that do show the hardware may be the very ones where the label will not come. */
static void note_missed_hardware(Lint *lint, Diag *d, const Workload *workload,
                                 const Hardware *hardware)
{
    Survey *survey = lint_survey(lint);
    VEC_EACH (node, &survey->facts->nodes) {
        if (platform_has_hardware(hardware, *node) != TRUTH_YES)
            continue;
        Span at;
        Supply there = supply_labels(survey, workload, *node);
        NodeGroup group = {placement_obstacles(workload->constraints, *node), {node, 1, 1}};
        Str why = obstacles_only_labels(&group.obstacles)
                      ? supply_explain(survey, &there, &at)
                      : placement_reason(lint->arena, workload->constraints, &group);
        if (why.len) {
            diag_note(d, "%.*s seems to have %.*s, and gets no pod: %.*s", STR_ARG((*node)->name),
                      STR_ARG(hardware->title), STR_ARG(why));
            return;
        }
    }
}

static void report_waiting(Lint *lint, const Workload *workload, const Supply *supply)
{
    Arena *a = lint->arena;
    const Offer *offer = supply->offer;
    Diag *d = lint_report(lint, supply->requirement->at,
                          "%.*s gets no pods unless %.*s sets `%.*s` on a node",
                          STR_ARG(object_title(a, workload->object)), STR_ARG(offer->title),
                          STR_ARG(requirement_text(a, supply->requirement)));
    d->severity = SEVERITY_WARNING;
    ClusterNodes nodes = supply_expected_nodes(lint_survey(lint), workload);
    diag_note(d, "that depends on %s of %.*s, which the facts do not show",
              offer->hardware || offer->terms->pci ? "the devices" : "the features",
              STR_ARG(cluster_nodes_text(a, &nodes)));
    if (offer->hardware)
        note_missed_hardware(lint, d, workload, offer->hardware);
    diag_help(d,
              "nothing to do if a node has %.*s; host facts (`preflight facts --host`) list "
              "each node's PCI devices",
              STR_ARG(offer->hardware ? offer->hardware->title : S("what it looks for")));
}

static void check_against_nodes(Lint *lint, const Workload *workload)
{
    if (workload->fit.nodes.len)
        return;
    Supply supply = supply_anywhere(lint_survey(lint), workload);
    if (supply.outlook == OUTLOOK_MAYBE)
        report_waiting(lint, workload, &supply);
    if (supply.outlook != OUTLOOK_NEVER)
        return;
    size_t count = lint->context->facts->nodes.len;
    Diag *d = lint_report(
        lint, unplaced_span(lint->arena, workload), "%.*s %s no pods: %.*s",
        STR_ARG(object_title(lint->arena, workload->object)),
        workload->installed ? "has" : "will get",
        STR_ARG(count == 1 ? S("the only node is not eligible")
                           : str_format(lint->arena, "none of the %zu nodes is eligible", count)));
    unplaced_explain(lint, d, workload, &supply);
    if (!is_idle_twin(lint, workload))
        return;
    if (unplaced_only_by_taint(workload)) {
        /* Its nodes are there. Whoever tainted them may not want it, and the rest runs. */
        d->severity = SEVERITY_WARNING;
    } else {
        d->severity = SEVERITY_NOTE;
        diag_help(d, "nothing to do: it is for another operating system or processor");
    }
}

/* With the cluster unknown, the repository's own operator is taken to be installed too. */
static bool is_provided(Lint *lint, const Requirement *requirement)
{
    Repository *repository = lint->context->repository;
    Supply supply = supply_label(lint_survey(lint), requirement, NULL);
    if (supply.outlook != OUTLOOK_NEVER)
        return true;
    /* A producer in the release that writes another value has the last word. */
    return repository && supply.hindrance == HINDRANCE_NONE &&
           repository->sets_label(repository, lint->context->packs, requirement->key,
                                  requirement->at.source->path);
}

static const Requirement *first_unprovided(Lint *lint, const Requirements *all,
                                           RequirementList *into)
{
    const Requirement *first = NULL;
    VEC_EACH (requirement, all) {
        if (is_provided(lint, requirement))
            continue;
        first = first ? first : requirement;
        if (into)
            VEC_PUSH(lint->arena, into, requirement);
    }
    return first;
}

static Unmet unprovided_labels(Lint *lint, const Constraints *constraints)
{
    Unmet unmet = {0};
    first_unprovided(lint, &constraints->selector, &unmet.all_of);
    VEC_EACH (term, &constraints->terms) {
        const Requirement *first = first_unprovided(lint, term, NULL);
        if (!first) {
            unmet.one_of.len = 0;
            break;
        }
        VEC_PUSH(lint->arena, &unmet.one_of, first);
    }
    return unmet;
}

/* The controller's own count, once it has looked at a DaemonSet that is installed. */
static bool controller_wants_none(const Workload *workload)
{
    const Node *status = node_get(workload->object->root, "status");
    return workload->installed && node_get(status, "desiredNumberScheduled") &&
           !has_pods(workload) && node_get(status, "observedGeneration");
}

static void check_without_nodes(Lint *lint, const Workload *workload)
{
    Arena *a = lint->arena;
    Survey *survey = lint_survey(lint);
    if (workload->installed && has_pods(workload))
        return;
    lint_unchecked(lint, S("which nodes the DaemonSets get"), "%.*s",
                   STR_ARG(facts_why_unknown(a, survey->facts, S("Node"), S(""))));
    if (known_labels_report_impossible(lint, workload, "will get no pods"))
        return;
    if (!workload->installed && known_labels_report_near_key(lint, workload, "gets no pods"))
        return;
    Unmet unmet = unprovided_labels(lint, workload->constraints);
    const RequirementList *missing = unmet.all_of.len ? &unmet.all_of : &unmet.one_of;
    Str title = object_title(a, workload->object);
    Str labels = requirements_text(a, missing, unmet.all_of.len ? "and" : "or");
    Span at = missing->len ? missing->items[0]->at : object_span(workload->object);
    Diag *d;
    if (controller_wants_none(workload)) {
        d = lint_report(lint, at, "%.*s has no pods: its controller found no eligible node%s%.*s",
                        STR_ARG(title), missing->len ? " with " : "", STR_ARG(labels));
        d->severity = is_idle_twin(lint, workload) ? SEVERITY_NOTE : SEVERITY_ERROR;
    } else if (missing->len) {
        d = lint_report(lint, at,
                        "%.*s gets no pods unless a node has %.*s, which nothing here sets",
                        STR_ARG(title), STR_ARG(labels));
        d->severity = SEVERITY_WARNING;
    } else {
        return;
    }
    Supply supply = supply_labels(survey, workload, NULL);
    unplaced_explain_labels(lint, d, missing, &supply);
    Str command = missing->len ? unplaced_label_command(lint, &unmet, NULL) : S("");
    if (command.len)
        diag_help(d, "label each node that should run it: `%.*s`; --facts shows whether any is",
                  STR_ARG(command));
    else
        diag_help(d, "pass the nodes with --facts to see what excludes each");
}

static StrVec node_names(Arena *a, const ClusterNodes *nodes, bool with_pools)
{
    StrVec names = {.items = arena_bytes(a, (nodes->len + 1) * sizeof(Str)), .cap = nodes->len + 1};
    VEC_EACH (node, nodes) {
        if (with_pools || !(*node)->is_pool)
            VEC_PUSH(a, &names, (*node)->name);
    }
    return names;
}

static void add_placement(Lint *lint, const Workload *workload)
{
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    Placement placement = {.kind = workload->object->kind,
                           .namespace = workload->namespace,
                           .name = workload->object->name,
                           .nodes = node_names(a, &workload->fit.nodes, false)};
    if (workload->fit.nodes.len)
        VEC_PUSH(a, &placement.groups,
                 (PlacementGroup){.nodes = node_names(a, &workload->fit.nodes, true)});
    VEC_EACH (group, &workload->fit.groups)
        VEC_PUSH(a, &placement.groups,
                 (PlacementGroup){node_names(a, &group->nodes, true),
                                  placement_reason(a, workload->constraints, group)});
    report_add_placement(lint->report, &placement);
    scratch_close(&scratch);
}

/* An operand's row has only the nodes that it is meant for. */
static void add_operand_placement(Lint *lint, const PlannedOperand *planned)
{
    Arena *a = lint->arena;
    Workload shown = *planned->workload;
    shown.fit = (NodeFit){.nodes = operand_nodes(a, planned, &planned->workload->fit.nodes)};
    VEC_EACH (group, &planned->workload->fit.groups) {
        NodeGroup meant = {group->obstacles, operand_nodes(a, planned, &group->nodes)};
        if (meant.nodes.len)
            VEC_PUSH(a, &shown.fit.groups, meant);
    }
    if (!planned->placement_unknown && (shown.fit.nodes.len || shown.fit.groups.len))
        add_placement(lint, &shown);
}

static void visit(Lint *lint, const Release *release)
{
    (void)release;
    const Facts *facts = lint->context->facts;
    bool known = facts_know_nodes(facts);
    if (known && lint->report)
        lint->report->has_placement = true;
    VEC_EACH (each, &lint_survey(lint)->workloads) {
        const Workload *workload = *each;
        lint_focus(lint, workload->object);
        if (known && lint->report)
            add_placement(lint, workload);
        if (!workload->constraints->daemon || idles_by_design(workload) ||
            unplaced_report_contradiction(lint, workload, "will get no pods"))
            continue;
        if (!known)
            check_without_nodes(lint, workload);
        else if (facts->nodes.len)
            check_against_nodes(lint, workload);
        else
            diag_help(
                lint_report(lint, object_span(workload->object),
                            "%.*s will get no pods: the cluster has no nodes",
                            STR_ARG(object_title(lint->arena, workload->object))),
                "if its nodes scale from zero, declare their pool under `nodePools` in the facts");
    }
    for (size_t i = 0; known && lint->report && i < lint_operands(lint)->len; i++)
        add_operand_placement(lint, &lint_operands(lint)->items[i]);
}

const Check check_daemonset_zero_pods = {
    .id = "daemonset-zero-pods",
    .severity = SEVERITY_ERROR,
    .remedy = REMEDY_NODE_LABELS,
    .summary = "a DaemonSet that no node is eligible for",
    .why =
        "A DaemonSet whose nodeSelector, required affinity, nodeName or tolerations rule out "
        "every node installs without an error and runs nothing. It is an error when the nodes "
        "are known and nothing in the release that can run there will label one, and "
        "for a system or processor that no kubelet reports, such as `Linux` or `x86_64`. It is a "
        "warning when that depends on hardware that the facts do not show, or, without facts, "
        "when a label is neither well known nor set by the release or its repository. "
        "Label the nodes, install "
        "what labels them, or tolerate their taints.",
    .bad = "nodeSelector: {feature.node.kubernetes.io/pci-10de.present: \"true\"}\n"
           "# the nodes have feature.node.kubernetes.io/pci-0302_10de.present=true",
    .good = "nodeSelector: {feature.node.kubernetes.io/pci-0302_10de.present: \"true\"}",
    .on_environment = visit,
};

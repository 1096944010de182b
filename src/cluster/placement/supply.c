/* Follows chains of label producers, node by node. */
#include "cluster/placement/supply.h"

static Supply label_at_depth(Survey *survey, const Requirement *requirement,
                             const ClusterNode *node, int depth);

static bool is_better(const Supply *a, const Supply *b)
{
    return a->outlook != b->outlook ? a->outlook > b->outlook : a->hindrance > b->hindrance;
}

/* An Outlook plus one, or 0 until worked out. The entry after the last node's is for any node. */
static uint8_t *memo_at(Survey *survey, Workload *workload, size_t index)
{
    if (!workload->outlooks)
        workload->outlooks = NEW_ARRAY(survey->arena, uint8_t, survey->facts->nodes.len + 1);
    return &workload->outlooks[index];
}

static Outlook outlook_on(Survey *survey, Workload *workload, const ClusterNode *node)
{
    uint8_t *memo = memo_at(survey, workload, node->index);
    if (!*memo) {
        /* Set first: a producer that waits for its own label never starts. */
        *memo = OUTLOOK_NEVER + 1;
        Obstacles obstacles = placement_obstacles(workload->constraints, node);
        if (obstacles_only_labels(&obstacles))
            *memo = (uint8_t)(supply_labels(survey, workload, node).outlook + 1);
    }
    return (Outlook)(*memo - 1);
}

static Outlook outlook_anywhere(Survey *survey, Workload *workload)
{
    if (workload->installed || workload->fit.nodes.len)
        return OUTLOOK_SURE;
    uint8_t *memo = memo_at(survey, workload, survey->facts->nodes.len);
    if (!*memo) {
        Outlook best = OUTLOOK_NEVER;
        *memo = OUTLOOK_NEVER + 1;
        VEC_EACH (node, &survey->facts->nodes) {
            Outlook here = outlook_on(survey, workload, *node);
            best = MAX(best, here);
        }
        *memo = (uint8_t)(best + 1);
    }
    return (Outlook)(*memo - 1);
}

static Workload *find_component(const Workloads *workloads, const Component *component)
{
    VEC_EACH (workload, workloads) {
        if (workload_part(*workload, component))
            return *workload;
    }
    return NULL;
}

static bool is_evident(const Facts *facts, const Component *component)
{
    VEC_EACH (column, facts_labels(facts)) {
        if (pattern_match_any(&component->evidence, (*column)->key))
            return true;
    }
    return false;
}

static bool component_runs(Survey *survey, const Component *component)
{
    static const bool answers[] = {false, true};
    const bool *known = map_get(&survey->running, component->id);
    if (!known) {
        Workload *own = find_component(&survey->workloads, component);
        known = &answers[(own && outlook_anywhere(survey, own) != OUTLOOK_NEVER) ||
                         find_component(survey_installed(survey), component) ||
                         is_evident(survey->facts, component)];
        map_put(survey->arena, &survey->running, component->id, known);
    }
    return *known;
}

static bool field_fits(Str wanted, Str actual)
{
    return !wanted.len || str_eq(wanted, actual);
}

static Truth has_device(const Offer *offer, const ClusterNode *node)
{
    const PciDevice *wanted = &offer->pci;
    if (wanted->vendor.len && node->host->pci_devices.len) {
        VEC_EACH (device, &node->host->pci_devices) {
            if (str_eq(wanted->vendor, device->vendor) &&
                field_fits(wanted->class, device->class) &&
                field_fits(wanted->device, device->device))
                return TRUTH_YES;
        }
        return TRUTH_NO;
    }
    if (!offer->hardware)
        return offer->terms->pci ? TRUTH_UNKNOWN : TRUTH_YES;
    Truth has = platform_has_hardware(offer->hardware, node);
    return has == TRUTH_YES && (wanted->class.len || wanted->device.len) ? TRUTH_UNKNOWN : has;
}

static Supply hindered(Supply supply, Hindrance hindrance)
{
    supply.outlook = OUTLOOK_NEVER;
    supply.hindrance = hindrance;
    return supply;
}

/* Narrows `supply` by the labels that its producer builds on. */
static Supply follow_given(Survey *survey, Supply supply, int depth)
{
    Supply best = {0};
    VEC_EACH (given, &supply.offer->given) {
        Supply one = label_at_depth(survey, given, supply.node, depth + 1);
        if (is_better(&one, &best))
            best = one;
    }
    if (best.outlook != OUTLOOK_NEVER)
        supply.outlook = MIN(supply.outlook, best.outlook);
    else if (best.hindrance > HINDRANCE_LACKS_LABEL)
        return best;
    else if (supply.node)
        return hindered(supply, HINDRANCE_LACKS_LABEL);
    return supply;
}

static Supply try_offer(Survey *survey, Supply supply, int depth)
{
    const Offer *offer = supply.offer;
    const ClusterNode *node = supply.node;
    supply.outlook = offer->uncertain || !node ? OUTLOOK_MAYBE : OUTLOOK_SURE;
    if (offer->settings_fault.len)
        return hindered(supply, HINDRANCE_SETTINGS);
    if (!node && offer->terms->rare)
        return hindered(supply, HINDRANCE_NONE);
    if (node) {
        Outlook runs = !offer->producer ? OUTLOOK_MAYBE
                       : offer->terms->reach == LABEL_OWN_NODES
                           ? outlook_on(survey, offer->producer, node)
                           : outlook_anywhere(survey, offer->producer);
        Truth device = has_device(offer, node);
        if (runs == OUTLOOK_NEVER)
            return hindered(supply, HINDRANCE_CANNOT_RUN);
        if (offer->through && !component_runs(survey, offer->through))
            return hindered(supply, HINDRANCE_LACKS_COMPONENT);
        if (device == TRUTH_NO)
            return hindered(supply, HINDRANCE_NO_HARDWARE);
        supply.outlook = MIN(supply.outlook, device == TRUTH_YES ? runs : OUTLOOK_MAYBE);
    }
    if (offer->given.len)
        supply = follow_given(survey, supply, depth);
    /* What is installed has had its chance, unless what it waits for is only now coming. */
    bool waits = offer->given.len && supply.outlook != OUTLOOK_NEVER;
    VEC_EACH (given, &offer->given)
        waits = waits && !(node && requirement_holds(given, node));
    if (node && !node->is_pool && offer->already_ran && !waits && supply.outlook != OUTLOOK_NEVER)
        return hindered(supply, HINDRANCE_ALREADY_RAN);
    return supply;
}

static bool is_well_known(Survey *survey, const Requirement *requirement)
{
    const KnownLabel *known = survey_label(survey, requirement->key);
    if (!known || !known->well_known)
        return false;
    VEC_EACH (value, &known->values) {
        if (requirement_accepts(requirement, *value))
            return true;
    }
    return !known->values.len;
}

static Supply label_at_depth(Survey *survey, const Requirement *requirement,
                             const ClusterNode *node, int depth)
{
    Supply best = {.requirement = requirement, .node = node};
    bool wants_label = requirement_wants_label(requirement);
    if (node ? requirement_holds(requirement, node)
             : requirement->op != REQUIRE_IMPOSSIBLE &&
                   (!wants_label || is_well_known(survey, requirement)))
        best.outlook = OUTLOOK_SURE;
    if (best.outlook == OUTLOOK_SURE || !wants_label || depth == SUPPLY_CHAIN_LIMIT)
        return best;
    const Offers *offers = offers_for(survey, requirement);
    VEC_EACH (offer, offers) {
        Supply one = try_offer(
            survey, (Supply){.requirement = requirement, .offer = offer, .node = node}, depth);
        if (is_better(&one, &best))
            best = one;
    }
    return best;
}

Supply supply_label(Survey *survey, const Requirement *requirement, const ClusterNode *node)
{
    return label_at_depth(survey, requirement, node, 0);
}

/* The weakest of requirements that must all hold. */
static Supply supply_all(Survey *survey, const Requirements *all, const ClusterNode *node)
{
    Supply weakest = {.outlook = OUTLOOK_SURE, .node = node};
    VEC_EACH (requirement, all) {
        Supply one = supply_label(survey, requirement, node);
        if (one.outlook < weakest.outlook)
            weakest = one;
    }
    return weakest;
}

Supply supply_labels(Survey *survey, const Workload *workload, const ClusterNode *node)
{
    const Constraints *constraints = workload->constraints;
    Supply selector = supply_all(survey, &constraints->selector, node), best = {0};
    if (selector.outlook == OUTLOOK_NEVER || !constraints->terms.len)
        return selector;
    VEC_EACH (term, &constraints->terms) {
        Supply one = supply_all(survey, term, node);
        if (term == constraints->terms.items || is_better(&one, &best))
            best = one;
    }
    return best.outlook < selector.outlook ? best : selector;
}

/* The nodes of a group fail alike, so one of them tells whether any producer could help. */
static bool may_be_labelled(Survey *survey, const Workload *workload, const NodeGroup *group)
{
    if (!obstacles_only_labels(&group->obstacles))
        return false;
    Unmet unmet = placement_unmet(survey->arena, workload->constraints, group->nodes.items[0]);
    const RequirementList *failed = unmet.all_of.len ? &unmet.all_of : &unmet.one_of;
    VEC_EACH (requirement, failed) {
        if (requirement_wants_label(*requirement) && offers_for(survey, *requirement)->len)
            return true;
    }
    return false;
}

Supply supply_anywhere(Survey *survey, const Workload *workload)
{
    Supply best = {0};
    VEC_EACH (group, &workload->fit.groups) {
        if (!may_be_labelled(survey, workload, group))
            continue;
        VEC_EACH (node, &group->nodes) {
            Supply one = supply_labels(survey, workload, *node);
            if (!best.node || is_better(&one, &best))
                best = one;
        }
    }
    return best;
}

ClusterNodes supply_expected_nodes(Survey *survey, const Workload *workload)
{
    ClusterNodes nodes = {0};
    if (workload->fit.nodes.len)
        return workload->fit.nodes;
    VEC_EACH (group, &workload->fit.groups) {
        if (!may_be_labelled(survey, workload, group))
            continue;
        VEC_EACH (node, &group->nodes) {
            if (supply_labels(survey, workload, *node).outlook != OUTLOOK_NEVER)
                VEC_PUSH(survey->arena, &nodes, *node);
        }
    }
    return nodes;
}

static Str why_it_cannot_run(Arena *a, const Supply *supply)
{
    const Workload *producer = supply->offer->producer;
    Str title = object_title(a, producer->object);
    if (supply->offer->terms->reach == LABEL_ANY_NODE)
        return str_format(a, "%.*s fits no node", STR_ARG(title));
    NodeGroup group = {.obstacles = placement_obstacles(producer->constraints, supply->node)};
    VEC_PUSH(a, &group.nodes, supply->node);
    return str_format(a, "%.*s cannot run on %.*s: %.*s", STR_ARG(title),
                      STR_ARG(supply->node->name),
                      STR_ARG(placement_reason(a, producer->constraints, &group)));
}

static Str missing_device_text(Arena *a, const Supply *supply)
{
    VEC_EACH (device, &supply->node->host->pci_devices) {
        if (str_eq(device->vendor, supply->offer->pci.vendor))
            return str_format(a, "on %.*s that vendor's device is `%.*s`, of class `%.*s`",
                              STR_ARG(supply->node->name), STR_ARG(device->device),
                              STR_ARG(device->class));
    }
    return str_format(a, "%.*s has no such device", STR_ARG(supply->node->name));
}

static Str hindrance_text(Arena *a, const Supply *supply)
{
    const Offer *offer = supply->offer;
    RequirementList given = {0};
    switch (supply->hindrance) {
    case HINDRANCE_SETTINGS:
        return str_concat(a, S("it "), offer->settings_fault);
    case HINDRANCE_CANNOT_RUN:
        return why_it_cannot_run(a, supply);
    case HINDRANCE_LACKS_COMPONENT:
        return str_format(a, "it works through %.*s, which runs nowhere",
                          STR_ARG(offer->through->title));
    case HINDRANCE_NO_HARDWARE:
        return missing_device_text(a, supply);
    case HINDRANCE_LACKS_LABEL:
        VEC_EACH (requirement, &offer->given)
            VEC_PUSH(a, &given, requirement);
        return str_format(a, "only on nodes with %.*s",
                          STR_ARG(requirements_text(a, &given, "or")));
    default:
        return str_format(a, "it already runs and has not done so on %.*s",
                          STR_ARG(supply->node->name));
    }
}

Str supply_explain(Survey *survey, const Supply *supply, Span *at)
{
    const Offer *offer = supply->offer;
    *at = (Span){0};
    if (supply->hindrance == HINDRANCE_NONE)
        return S("");
    if (supply->hindrance == HINDRANCE_SETTINGS)
        *at = offer->settings;
    return str_format(survey->arena, "`%.*s` would come from %.*s, but %.*s",
                      STR_ARG(supply->requirement->key), STR_ARG(offer->title),
                      STR_ARG(hindrance_text(survey->arena, supply)));
}

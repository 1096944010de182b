/* The notes and help of a finding about placement. */
#include "lint/cluster/unplaced.h"

#include "base/core/buf.h"
#include "lint/cluster/host_mounts.h"
#include "lint/cluster/host_places.h"
#include "lint/cluster/near_miss.h"

/* So that a finding fits a screen. */
enum { GROUPS_SHOWN = 4, LABELS_EXPLAINED = 5, REQUIREMENTS_COMPARED = 64 };

static RequirementList all_unmet(Arena *a, const Unmet *unmet)
{
    RequirementList list = {0};
    VEC_EACH (requirement, &unmet->all_of)
        VEC_PUSH(a, &list, *requirement);
    VEC_EACH (requirement, &unmet->one_of)
        VEC_PUSH(a, &list, *requirement);
    return list;
}

static int distance(const Obstacles *o)
{
    return o->other_name * 8 + (o->unmet != 0) * 4 + (o->request != NULL) * 2 + (o->taint != NULL);
}

/* Nodes that have the wanted labels and resources are where the pods were meant to go. */
static const NodeGroup *nearest_group(const Workload *workload)
{
    const NodeGroup *nearest = workload->fit.groups.items;
    VEC_EACH (group, &workload->fit.groups) {
        if (distance(&group->obstacles) < distance(&nearest->obstacles))
            nearest = group;
    }
    return nearest;
}

Span unplaced_span(Arena *a, const Workload *workload)
{
    const NodeGroup *group = nearest_group(workload);
    const Pair *tolerations = node_pair(workload->pod->spec, S("tolerations"));
    if (group->obstacles.other_name)
        return workload->constraints->node_name->span;
    if (group->obstacles.unmet) {
        Unmet unmet = placement_unmet(a, workload->constraints, group->nodes.items[0]);
        return (unmet.all_of.len ? unmet.all_of : unmet.one_of).items[0]->at;
    }
    if (group->obstacles.request)
        return group->obstacles.request->at;
    return tolerations ? tolerations->key.span : object_span(workload->object);
}

void unplaced_explain_labels(Lint *lint, Diag *d, const RequirementList *missing,
                             const Supply *supply)
{
    Span at;
    Str hindrance = supply_explain(lint_survey(lint), supply, &at);
    const KnownLabel *last = NULL;
    if (hindrance.len)
        diag_note(d, "%.*s", STR_ARG(hindrance));
    if (at.source)
        diag_label(d, at, "the producer's settings");
    for (size_t i = 0; !hindrance.len && i < MIN(missing->len, LABELS_EXPLAINED); i++) {
        const Requirement *requirement = missing->items[i];
        const KnownLabel *known = survey_label(lint_survey(lint), requirement->key);
        if (!known || known == last || !requirement_wants_label(requirement))
            continue;
        last = known;
        Str values = strvec_list(lint->arena, &known->values);
        diag_note(d, "`%.*s` is set by %.*s%s%.*s", STR_ARG(requirement->key),
                  STR_ARG(known->set_by), values.len ? ", to one of: " : "", STR_ARG(values));
    }
}

static bool may_set_by_hand(Lint *lint, const Requirement *requirement)
{
    const KnownLabel *known = survey_label(lint_survey(lint), requirement->key);
    return !requirement->on_name && requirement->op != REQUIRE_IMPOSSIBLE &&
           !(known && known->well_known);
}

static void add_label_argument(Buf *command, const Requirement *requirement)
{
    buf_printf(command, " %.*s", STR_ARG(requirement->key));
    if (!requirement_wants_label(requirement))
        buf_add_char(command, '-');
    else if (requirement->op == REQUIRE_IN)
        buf_printf(command, "=%.*s", STR_ARG(requirement->values.items[0]));
    else
        buf_add_cstr(command, requirement->op == REQUIRE_EXISTS ? "=true" : "=NUMBER");
}

Str unplaced_label_command(Lint *lint, const Unmet *unmet, const ClusterNode *node)
{
    /* Among alternatives, the shortest key is the one meant for people to type. */
    const Requirement *choice = NULL;
    VEC_EACH (each, &unmet->one_of) {
        if (may_set_by_hand(lint, *each) && (!choice || (*each)->key.len < choice->key.len))
            choice = *each;
    }
    if (unmet->one_of.len && !choice)
        return S("");
    RequirementList wanted = all_unmet(lint->arena, &(Unmet){.all_of = unmet->all_of});
    if (choice)
        VEC_PUSH(lint->arena, &wanted, choice);

    Buf command = {.arena = lint->arena};
    bool overwrites = false;
    buf_printf(&command, "kubectl label node %.*s",
               STR_ARG(node && !node->is_pool ? node->name : S("NODE")));
    VEC_EACH (each, &wanted) {
        if (!may_set_by_hand(lint, *each))
            return S("");
        add_label_argument(&command, *each);
        overwrites = overwrites || (node && requirement_wants_label(*each) &&
                                    cluster_node_label(node, (*each)->key_id));
    }
    buf_add_cstr(&command, overwrites ? " --overwrite" : "");
    return buf_str(&command);
}

/* Returns a node that nearly has a wanted label, or NULL. */
static const ClusterNode *note_near_misses(Lint *lint, Diag *d, const RequirementList *missing)
{
    const ClusterNode *likeliest = NULL;
    for (size_t i = 0; i < MIN(missing->len, LABELS_EXPLAINED); i++) {
        NearMiss miss = near_miss_find(lint, missing->items[i]);
        if (!miss.label)
            continue;
        diag_note(d, "%.*s %s `%.*s=%.*s`, not `%.*s`",
                  STR_ARG(cluster_nodes_text(lint->arena, &miss.nodes)),
                  miss.nodes.len == 1 ? "has" : "have", STR_ARG(miss.label->key),
                  STR_ARG(miss.label->value),
                  STR_ARG(requirement_text(lint->arena, missing->items[i])));
        likeliest = likeliest ? likeliest : miss.nodes.items[0];
    }
    return likeliest;
}

static void note_groups(Arena *a, Diag *d, const Workload *workload)
{
    const NodeGroup *nearest = nearest_group(workload);
    size_t shown = 0, others = 0;
    VEC_EACH (group, &workload->fit.groups) {
        if (group != nearest && shown++ >= GROUPS_SHOWN - 1)
            others += group->nodes.len;
        else
            diag_note(d, "%.*s: %.*s", STR_ARG(cluster_nodes_text(a, &group->nodes)),
                      STR_ARG(placement_reason(a, workload->constraints, group)));
    }
    if (others)
        diag_note(d, "%zu more %s excluded in other ways", others,
                  others == 1 ? "node is" : "nodes are");
}

static Str label_advice(Lint *lint, Diag *d, const Workload *workload, const NodeGroup *group,
                        const Supply *supply)
{
    Arena *a = lint->arena;
    const ClusterNode *node = group->nodes.items[0];
    Unmet unmet = placement_unmet(a, workload->constraints, node);
    RequirementList missing = all_unmet(a, &unmet);
    const ClusterNode *near = note_near_misses(lint, d, &missing);
    unplaced_explain_labels(lint, d, &missing, supply);
    if (near && placement_obstacles(workload->constraints, near).unmet) {
        node = near;
        unmet = placement_unmet(a, workload->constraints, node);
    }
    Str command = unplaced_label_command(lint, &unmet, node);
    if (!command.len)
        return S("select what the nodes have, or add nodes that fit");
    if (supply->hindrance == HINDRANCE_NO_HARDWARE)
        return S("select the devices that the nodes have, or install it elsewhere");
    if (supply->hindrance > HINDRANCE_ALREADY_RAN)
        return str_format(a, "let %.*s set the label, or set it by hand: `%.*s`",
                          STR_ARG(supply->offer->title), STR_ARG(command));
    return str_format(a, "%slabel each node that should run it: `%.*s`",
                      near ? "select the label that the nodes have, or " : "", STR_ARG(command));
}

static void note_near_toleration(Diag *d, const Constraints *constraints, const Taint *taint)
{
    VEC_EACH (t, &constraints->tolerations) {
        if (!str_eq(t->key, taint->key))
            continue;
        bool same_value = t->any_value || str_eq(t->value, taint->value);
        diag_note(d, "the pod tolerates `%.*s` only with the %s \"%.*s\"", STR_ARG(t->key),
                  same_value ? "effect" : "value", STR_ARG(same_value ? t->effect : t->value));
        return;
    }
}

static Str advice(Lint *lint, Diag *d, const Workload *workload, const Supply *supply)
{
    const NodeGroup *group = nearest_group(workload);
    const Obstacles *o = &group->obstacles;
    if (o->taint)
        note_near_toleration(d, workload->constraints, o->taint);
    if (o->other_name)
        return S("name a node that exists, or drop `nodeName`");
    if (o->unmet)
        return label_advice(lint, d, workload, group, supply);
    if (o->cordoned)
        return str_format(lint->arena, "run `kubectl uncordon %.*s`",
                          STR_ARG(group->nodes.items[0]->name));
    if (o->taint)
        return str_format(lint->arena,
                          "add the toleration `{key: %.*s, operator: Exists, effect: %.*s}`",
                          STR_ARG(o->taint->key), STR_ARG(o->taint->effect));
    return str_format(lint->arena,
                      resource_is_extended(o->request->name)
                          ? "ask for less, or install the device plugin that offers `%.*s`"
                          : "ask for less `%.*s`, or add larger nodes",
                      STR_ARG(o->request->name));
}

static bool installs_network(Survey *survey, const Workload *workload)
{
    PodMounts mounts = pod_mounts(survey->arena, workload->pod);
    VEC_EACH (volume, &mounts.volumes) {
        const HostPlace *place = place_of_path(survey_platforms(survey), (*volume)->path).place;
        if (place && str_is(place->id, "cni-config"))
            return true;
    }
    return false;
}

/* Nodes shed some taints once their network or cloud is set up, perhaps by this release. */
static bool waits_for_start_up(Survey *survey, const Workload *workload)
{
    const Obstacles *o = &nearest_group(workload)->obstacles;
    Str key = o->taint && !o->unmet ? o->taint->key : S("");
    bool for_cloud = str_ends(key, S("/uninitialized"));
    if (!for_cloud && !str_ends(key, S("not-ready")) && !str_ends(key, S("/network-unavailable")))
        return false;
    VEC_EACH (other, &survey->workloads) {
        if ((*other)->fit.nodes.len && !(*other)->installed &&
            (for_cloud || installs_network(survey, *other)))
            return true;
    }
    return false;
}

void unplaced_explain(Lint *lint, Diag *d, const Workload *workload, const Supply *supply)
{
    Survey *survey = lint_survey(lint);
    note_groups(lint->arena, d, workload);
    Str help = advice(lint, d, workload, supply);
    diag_help(d,
              "%.*s. If its nodes scale from zero, declare their pool under `nodePools` in "
              "the facts",
              STR_ARG(help));
    if (waits_for_start_up(survey, workload)) {
        d->severity = MIN(d->severity, SEVERITY_WARNING);
        diag_note(d, "that taint goes once the node is set up, which this release may see to");
    }
    VEC_EACH (distribution, survey_distributions(survey)) {
        if (!(*distribution)->adds_nodes)
            continue;
        d->severity = MIN(d->severity, SEVERITY_WARNING);
        diag_note(d, "%.*s may add nodes that fit", STR_ARG((*distribution)->title));
    }
    if (lint->release->incomplete)
        d->severity = MIN(d->severity, SEVERITY_WARNING);
}

static bool can_both_hold(const Requirement *a, const Requirement *b)
{
    if (a->on_name != b->on_name || !str_eq(a->key, b->key))
        return true;
    if (a->op != REQUIRE_IN)
        return !requirement_wants_label(a) || b->op != REQUIRE_DOES_NOT_EXIST;
    VEC_EACH (value, &a->values) {
        if (requirement_accepts(b, *value))
            return true;
    }
    return false;
}

/* Two requirements of a term, or one of it and one of the selector, that exclude each other. */
static RequirementList find_conflict(Arena *a, const Requirements *selector,
                                     const Requirements *term)
{
    RequirementList all = {0}, pair = {0};
    VEC_EACH (requirement, selector)
        VEC_PUSH(a, &all, requirement);
    VEC_EACH (requirement, term) {
        if (requirement->op != REQUIRE_IMPOSSIBLE)
            VEC_PUSH(a, &all, requirement);
    }
    size_t count = MIN(all.len, REQUIREMENTS_COMPARED);
    for (size_t i = 0; i < count && !pair.len; i++) {
        for (size_t j = 0; j < count && !pair.len; j++) {
            if (!can_both_hold(all.items[i], all.items[j])) {
                VEC_PUSH(a, &pair, all.items[MIN(i, j)]);
                VEC_PUSH(a, &pair, all.items[MAX(i, j)]);
            }
        }
    }
    return pair;
}

bool unplaced_report_contradiction(Lint *lint, const Workload *workload, const char *outcome)
{
    const Constraints *constraints = workload->constraints;
    RequirementList pair = {0};
    VEC_EACH (term, &constraints->terms) {
        pair = find_conflict(lint->arena, &constraints->selector, term);
        if (!pair.len)
            return false;
    }
    if (!pair.len)
        return false;
    Diag *d = lint_report(lint, pair.items[1]->at, "%.*s %s: no node can have both %.*s",
                          STR_ARG(object_title(lint->arena, workload->object)), outcome,
                          STR_ARG(requirements_text(lint->arena, &pair, "and")));
    diag_label(d, pair.items[0]->at, "this must hold as well");
    diag_help(d, "drop one of them: a nodeSelector and all expressions of a term must hold at "
                 "once, and alternatives go in separate `nodeSelectorTerms`");
    return true;
}

bool unplaced_only_by_taint(const Workload *workload)
{
    VEC_EACH (group, &workload->fit.groups) {
        Obstacles others = group->obstacles;
        others.taint = NULL;
        if (obstacles_none(&others))
            return true;
    }
    return false;
}

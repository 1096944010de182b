/* Collects what the table of evidence asks for. */
#include "search/joints/weigh.h"

#include "search/branches/judge/cure.h"
#include "search/branches/judge/evidence.h"

/* What a user puts into a map is that user's to get right, unless the chart writes it at both ends:
 * into a monitor's selector, and onto the workload that it is for. */
static bool is_charts_doing(const Diag *d, Scenario moves)
{
    for (size_t i = 0; i < moves.len; i++) {
        if (moves.items[i].value.kind != VALUE_MAP || keypath_enters_list(moves.items[i].path))
            continue;
        Str key = moves.items[i].value.as.map->entries[0].key;
        const Source *other = d->labels.len ? d->labels.items[0].at.source : NULL;
        if (!other || !str_contains(other->text, key))
            return false;
    }
    return true;
}

/* A value that the user sets along with the switch, such as the port beside `ingress.enabled`. */
static bool is_in_values(Arena *a, const Diag *d)
{
    Origin origin;
    Span at = d->at;
    at.start += str_starts(span_text(at), S("\""));
    return span_trace(at, a, &origin) && origin.value_path.len;
}

/* Whether the object at fault is there without this switch too. */
static bool needs_no(JointTrials *t, const Diag *d, Settings witness, const Choice *choice)
{
    Arena *a = arena_child(t->arena);
    witness.switches = scenario_without(a, witness.switches, choice->path);
    const Evaluation *e = trial_render(t, a, witness);
    bool is_there = false;
    VEC_EACH (object, &e->release.objects)
        is_there |= str_eq((*object)->document.source->path, d->at.source->path) &&
                    str_eq(object_title(a, *object), d->subject);
    is_there &= trial_is_whole(e);
    arena_release(a);
    return is_there;
}

bool weigh_picks_alternative(const Choice *choice)
{
    return choice->value.kind == VALUE_STRING || !value_truth(choice->value);
}

/* `kind: DaemonSet` or `gateway.enabled: false` takes the other end away on purpose, and is not
 * meant to go with an autoscaler. It counts only as a guard of the object at fault. */
static Evidence evidence_of_switch(JointTrials *t, const Diag *d, Settings witness,
                                   const Choice *choice)
{
    if (weigh_picks_alternative(choice) && needs_no(t, d, witness, choice))
        return EVIDENCE_UNUSUAL;
    return evidence_of(&t->worker->shaper, choice, (Comparison){0}, FAULT_LAYOUT);
}

/* `externalAddress` stands in for the chart's own server, which then goes on purpose. */
static bool takes_an_object_away(JointTrials *t, Settings witness)
{
    Arena *a = arena_child(t->arena);
    const Evaluation *before = trial_render(t, a, (Settings){witness.switches});
    const Evaluation *after = trial_render(t, a, witness);
    Map titles = {0};
    VEC_EACH (object, &after->release.objects)
        map_add(a, &titles, object_title(a, *object));
    bool has_lost_one = false;
    VEC_EACH (object, &before->release.objects)
        has_lost_one |= !map_has(&titles, object_title(a, *object));
    arena_release(a);
    return has_lost_one;
}

Ruling weigh_witness(JointTrials *t, const Diag *d, Settings witness)
{
    Circumstances known = {table_row(check_of(d->rule)->finds), EVIDENCE_TYPED,
                           .is_independent = witness.switches.len + witness.moves.len > 1};
    for (size_t i = 0; i < witness.switches.len; i++) {
        Evidence evidence = evidence_of_switch(t, d, witness, &witness.switches.items[i]);
        known.weakest = MIN(known.weakest, evidence);
    }
    bool moves_no_end = scenario_includes(t->blanks, witness.moves);
    if (moves_no_end && witness.moves.len && takes_an_object_away(t, witness))
        known.weakest = MIN(known.weakest, EVIDENCE_UNUSUAL);
    if (!is_charts_doing(d, witness.moves) || (moves_no_end && is_in_values(t->arena, d)))
        known.weakest = EVIDENCE_GUESSED;
    return table_rule(known);
}

static bool writes(const Evaluation *e, Str path)
{
    VEC_EACH (object, &e->release.objects)
        if (str_eq((*object)->document.source->path, path))
            return true;
    return false;
}

/* What the page's own search wrote for values that are blank by default. */
static Scenario blanks_of(JointTrials *t, Arena *a, Scenario fullest)
{
    bool *keep = NEW_ARRAY(a, bool, fullest.len);
    for (size_t i = 0; i < fullest.len; i++) {
        const Choice *choice = &fullest.items[i];
        keep[i] =
            choice_is_made_up(choice) && value_is_blank(subject_default(t->subject, choice->path));
    }
    return scenario_subset(a, fullest, keep);
}

bool weigh_waits_for_blank(JointTrials *t, const Evaluation *e, const Diag *d, Settings witness)
{
    Arena *a = arena_child(t->arena);
    Map rendered = {0};
    VEC_EACH (object, &e->release.objects)
        map_add(a, &rendered, (*object)->document.source->path);
    Str identity = trial_identity(a, d);
    bool is_cured = false;
    for (size_t i = 0; i < t->subject->pages.len && !d->labels.len && !is_cured; i++) {
        Scenario blanks = e == t->given ? t->fullest[i] : blanks_of(t, a, t->fullest[i]);
        Str path = t->subject->pages.items[i].helm->file->path;
        if (!blanks.len || map_has(&rendered, path) || t->fills == JOINT_FILL_LIMIT ||
            !trial_has_budget(t))
            continue;
        Arena *own = arena_child(a);
        Settings filled = {scenario_join(own, blanks, witness.switches), witness.moves};
        const Evaluation *other = trial_check(t, own, filled, NULL);
        t->fills++;
        /* Values that take the object at fault away are no cure. */
        is_cured = other && writes(other, path) && writes(other, d->at.source->path) &&
                   !trial_find_fault(own, other, identity);
        arena_release(own);
    }
    arena_release(a);
    return is_cured;
}

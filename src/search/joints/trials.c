/* Three trials: all switches on; then other namespaces and ports too; then other names instead. */
#include "search/joints/trials.h"

#include "base/core/guard.h"
#include "lint/engine.h"
#include "search/branches/judge/cure.h"
#include "search/branches/judge/evidence.h"
#include "search/branches/judge/shrink.h"
#include "search/branches/judge/witness.h"
#include "search/joints/moves.h"
#include "search/joints/switches.h"
#include "search/trial/refusal.h"

enum { BLOCKER_LIMIT = 3 }; /* settings that are taken out because the chart fails with them */

struct JointTrials {
    const Subject *subject;
    const Evaluation *given;
    Arena *arena;
    Worker *worker;
    const Scenario *fullest; /* by page */
    Map known;               /* the faults that were looked into; see identity_of */
    size_t witnesses, fills, bytes;
    bool was_cut;
    Scenario last_moves; /* of a witness */
    VEC(Finding *) findings;
    Map excused; /* the messages of the given values' findings that a blank cures */
};

/* Switches choose the objects, and moves then change what they are called. */
typedef struct {
    Scenario switches, moves;
} Settings;

static bool has_budget(JointTrials *t)
{
    t->was_cut |= t->bytes > JOINT_TEXT_LIMIT;
    return t->bytes <= JOINT_TEXT_LIMIT;
}

static Evaluation *render(JointTrials *t, Arena *a, Scenario scenario)
{
    const Subject *subject = t->subject;
    ChartRun *run = arena_copy(a, subject->chart, sizeof *run);
    run->target = probe_target(t->worker, a, scenario);
    Evaluation *e = chart_evaluate(
        run, a, scenario_overlay(a, scenario, subject->values, subject->root, NULL), 0);
    e->release.namespace = run->target.namespace;
    VEC_EACH (object, &e->release.objects)
        if (!(*object)->from_crds_folder)
            t->bytes += span_text((*object)->document).len;
    return e;
}

/* Helm takes the values, every template renders, and all that they write is YAML. */
static bool is_whole(const Evaluation *e)
{
    return e->prepared && !e->release.incomplete && !chart_is_refused(e);
}

/* NULL unless it is whole. `unmoved` is the release under the switches alone, if that is at hand.
 */
static Evaluation *try_settings(JointTrials *t, Arena *a, Settings settings, const Release *unmoved)
{
    Evaluation *e = render(t, a, scenario_join(a, settings.switches, settings.moves));
    if (!is_whole(e))
        return NULL;
    if (!settings.moves.len)
        unmoved = &e->release;
    else if (!unmoved)
        unmoved =
            settings.switches.len ? &render(t, a, settings.switches)->release : &t->given->release;
    e->release.unmoved = unmoved;
    e->diags.list.len = 0;
    lint_release(lint_new(t->subject->context, &e->release, &e->diags));
    return e;
}

static bool is_joint(const Diag *d)
{
    return check_of(d->rule)->finds == FINDS_BROKEN_REFERENCE && d->severity > SEVERITY_NOTE &&
           d->at.source;
}

/* What stays the same when names change: the rule, the file, the kind and the line's key. */
static Str identity_of(Arena *a, const Diag *d)
{
    Str line = str_trim(span_text(source_line_at(d->at.source, d->at.start))), key, kind, rest;
    str_cut(line, ':', &key, &rest);
    str_cut(d->subject, '/', &kind, &rest);
    return str_format(a, "%s %.*s %.*s %.*s", d->rule, STR_ARG(d->at.source->path), STR_ARG(kind),
                      STR_ARG(rest.len && key.len < line.len ? key : S("")));
}

static const Diag *find_fault(Arena *a, const Evaluation *e, Str identity)
{
    for (size_t i = 0; e && i < e->diags.list.len; i++)
        if (is_joint(e->diags.list.items[i]) &&
            str_eq(identity_of(a, e->diags.list.items[i]), identity))
            return e->diags.list.items[i];
    return NULL;
}

typedef struct {
    JointTrials *trials;
    Settings settings;
    const Release *unmoved;
    Str identity; /* empty: the question is whether the chart fails */
} Shrinking;

static bool shows(Shrinking *s, Settings settings, const Release *unmoved)
{
    if (!has_budget(s->trials))
        return false;
    Arena *a = arena_child(s->trials->arena);
    bool is_shown;
    if (s->identity.len)
        is_shown = find_fault(a, try_settings(s->trials, a, settings, unmoved), s->identity);
    else
        is_shown =
            !is_whole(render(s->trials, a, scenario_join(a, settings.switches, settings.moves)));
    arena_release(a);
    return is_shown;
}

static bool shows_with_moves(void *shrinking, Scenario moves)
{
    Shrinking *s = shrinking;
    return shows(s, (Settings){s->settings.switches, moves}, s->unmoved);
}

static bool shows_with_switches(void *shrinking, Scenario switches)
{
    Shrinking *s = shrinking;
    return shows(s, (Settings){switches, s->settings.moves}, NULL);
}

/* Those of `switches` that the files of a fault's two ends asked for. */
static Scenario switches_near(JointTrials *t, const Diag *d, Scenario switches)
{
    const Source *other = d->labels.len ? d->labels.items[0].at.source : NULL;
    bool *keep = NEW_ARRAY(t->arena, bool, switches.len);
    for (size_t i = 0; i < t->subject->pages.len; i++) {
        const Page *page = &t->subject->pages.items[i];
        Str path = page->helm->file->path;
        if (!str_eq(path, d->at.source->path) && !(other && str_eq(path, other->path)))
            continue;
        for (size_t n = 0; n < switches.len; n++)
            keep[n] |= scenario_find(t->fullest[i], switches.items[n].path) ||
                       scenario_find(page->switches, switches.items[n].path);
    }
    return scenario_subset(t->arena, switches, keep);
}

/* Two guesses save most renders: that the fault needs only its own files' switches, and that it
 * needs the same moves as the last one. */
static Settings smallest(JointTrials *t, Settings settings, const Diag *d, Str identity)
{
    Shrinking s = {t, settings, .identity = identity};
    Scenario near = switches_near(t, d, settings.switches);
    if (near.len < settings.switches.len && shows_with_switches(&s, near))
        s.settings.switches = near;
    Arena *a = arena_child(t->arena);
    if (settings.moves.len)
        s.unmoved = &render(t, a, s.settings.switches)->release;
    bool may_repeat = t->last_moves.len && scenario_includes(settings.moves, t->last_moves);
    if (may_repeat && shows_with_moves(&s, t->last_moves))
        s.settings.moves = t->last_moves;
    t->last_moves = s.settings.moves = shrink(t->arena, s.settings.moves, shows_with_moves, &s);
    arena_release(a);
    s.settings.switches = shrink(t->arena, s.settings.switches, shows_with_switches, &s);
    return s.settings;
}

/* What a user puts into a map is that user's to get right, unless the chart writes it at both ends:
 * into a monitor's selector, and onto the workload that it is for. */
static bool is_charts_doing(const Diag *d, Scenario moves)
{
    for (size_t i = 0; i < moves.len; i++) {
        if (moves.items[i].value.kind != VALUE_MAP)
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
    const Evaluation *e = render(
        t, a, scenario_join(a, scenario_without(a, witness.switches, choice->path), witness.moves));
    bool is_there = false;
    VEC_EACH (object, &e->release.objects)
        is_there |= str_eq((*object)->document.source->path, d->at.source->path) &&
                    str_eq(object_title(a, *object), d->subject);
    is_there &= is_whole(e);
    arena_release(a);
    return is_there;
}

/* `kind: DaemonSet` or `gateway.enabled: false` takes the other end away on purpose, and is not
 * meant to go with an autoscaler. It counts only as a guard of the object at fault. */
static Evidence evidence_of_switch(JointTrials *t, const Diag *d, Settings witness,
                                   const Choice *choice)
{
    bool picks_alternative = choice->value.kind == VALUE_STRING || !value_truth(choice->value);
    if (picks_alternative && needs_no(t, d, witness, choice))
        return EVIDENCE_UNUSUAL;
    return evidence_of(&t->worker->shaper, choice, (Comparison){0}, FAULT_LAYOUT);
}

static Ruling rule_on(JointTrials *t, const Diag *d, Settings witness)
{
    Circumstances known = {table_row(check_of(d->rule)->finds), EVIDENCE_TYPED,
                           .is_independent = witness.switches.len + witness.moves.len > 1};
    for (size_t i = 0; i < witness.switches.len; i++) {
        Evidence evidence = evidence_of_switch(t, d, witness, &witness.switches.items[i]);
        known.weakest = MIN(known.weakest, evidence);
    }
    if (!is_charts_doing(d, witness.moves) || (!witness.moves.len && is_in_values(t->arena, d)))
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

/* A Secret that is written only once it has a password waits for its user, and is not missing. So
 * each file that renders nothing gets its blanks filled; under the defaults its switches go on too,
 * since `create: false` asks the user to bring the object. A finding with a label has its other
 * end. */
static bool waits_for_blank(JointTrials *t, const Evaluation *e, const Diag *d, Settings witness)
{
    Arena *a = arena_child(t->arena);
    Map rendered = {0};
    VEC_EACH (object, &e->release.objects)
        map_add(a, &rendered, (*object)->document.source->path);
    Str identity = identity_of(a, d);
    bool is_cured = false;
    for (size_t i = 0; i < t->subject->pages.len && !d->labels.len && !is_cured; i++) {
        Scenario blanks = e == t->given ? t->fullest[i] : blanks_of(t, a, t->fullest[i]);
        Str path = t->subject->pages.items[i].helm->file->path;
        if (!blanks.len || map_has(&rendered, path) || t->fills == JOINT_FILL_LIMIT ||
            !has_budget(t))
            continue;
        Arena *own = arena_child(a);
        Settings filled = {scenario_join(own, blanks, witness.switches), witness.moves};
        const Evaluation *other = try_settings(t, own, filled, NULL);
        t->fills++;
        is_cured = other && writes(other, path) && !find_fault(own, other, identity);
        arena_release(own);
    }
    arena_release(a);
    return is_cured;
}

static void add_finding(JointTrials *t, const Evaluation *e, const Diag *d, Settings witness)
{
    Ruling ruling = rule_on(t, d, witness);
    Scenario all = scenario_join(t->arena, witness.switches, witness.moves);
    if (!ruling.is_reported || !all.len || waits_for_blank(t, e, d, witness))
        return;
    Finding *finding = finding_from_diag(t->arena, d);
    finding->witness = witness_setting(t->worker, all);
    finding->severity = MIN(finding->severity, ruling.severity);
    if (chart_needs_crds_folder(t->subject->chart, d))
        VEC_PUSH(t->arena, &finding->witness.flags, S("--include-crds"));
    VEC_PUSH(t->arena, &t->findings, finding);
}

/* One witness often shows several faults, such as all that ignore one override. Only those count
 * that the trial showed too: with fewer moves, the user may have left half of the work undone. */
static void report_witness(JointTrials *t, Settings witness, Map *waiting)
{
    Arena *a = arena_child(t->arena);
    const Evaluation *e = try_settings(t, a, witness, NULL);
    for (size_t i = 0; e && i < e->diags.list.len; i++) {
        const Diag *d = e->diags.list.items[i];
        if (is_joint(d) && map_has(waiting, identity_of(a, d)) &&
            map_add(t->arena, &t->known, identity_of(t->arena, d)))
            add_finding(t, e, d, witness);
    }
    arena_release(a);
}

static void look_into(JointTrials *t, const Evaluation *e, Settings settings)
{
    Map waiting = {0};
    VEC_EACH (d, &e->diags.list)
        if (is_joint(*d))
            map_put(t->arena, &waiting, identity_of(t->arena, *d), *d);
    MAP_EACH (fault, &waiting) {
        if (map_has(&t->known, fault->key))
            continue;
        t->was_cut |= t->witnesses == JOINT_WITNESS_LIMIT;
        if (t->witnesses == JOINT_WITNESS_LIMIT || !has_budget(t))
            return;
        t->witnesses++;
        report_witness(t, smallest(t, settings, fault->value, fault->key), &waiting);
        map_add(t->arena, &t->known, fault->key);
    }
}

static Scenario without_last(Arena *a, Scenario all, Scenario failing)
{
    return scenario_without(a, all, failing.items[failing.len - 1].path);
}

/* Takes out the settings with which the chart fails. False if that does not help. */
static bool drop_a_blocker(JointTrials *t, Settings *settings)
{
    Shrinking s = {t, *settings};
    bool has_moves = settings->moves.len > 0;
    Scenario *part = has_moves ? &settings->moves : &settings->switches;
    Scenario failing =
        shrink(t->arena, *part, has_moves ? shows_with_moves : shows_with_switches, &s);
    if (failing.len)
        *part = without_last(t->arena, *part, failing);
    return failing.len > 0;
}

/* NULL if the chart does not render with these settings, nor without a few of them. */
static const Evaluation *run_trial(JointTrials *t, Arena *a, Settings *settings,
                                   const Release *unmoved)
{
    for (int dropped = 0; has_budget(t); dropped++) {
        const Evaluation *e = try_settings(t, a, *settings, unmoved);
        if (e) {
            look_into(t, e, *settings);
            return e;
        }
        if (dropped == BLOCKER_LIMIT || !drop_a_blocker(t, settings))
            break;
    }
    return NULL;
}

static const Release *run_switches(JointTrials *t, Arena *a, Scenario *switches)
{
    Settings settings = {*switches};
    if (!switches->len && is_whole(t->given))
        return &t->given->release;
    const Evaluation *e = try_settings(t, a, settings, NULL);
    if (e) {
        look_into(t, e, settings);
        return &e->release;
    }
    cure_chart(t->worker, t->arena, (Pages){0}, &settings.switches, PROBE_AS_HELM | PROBE_UNCHECKED,
               false);
    e = run_trial(t, a, &settings, NULL);
    *switches = e ? settings.switches : (Scenario){0};
    if (e)
        return &e->release;
    t->was_cut = true;
    return is_whole(t->given) ? &t->given->release : NULL;
}

static void run_moves(JointTrials *t, Settings settings, const Release *unmoved)
{
    Arena *a = arena_child(t->arena);
    if (settings.moves.len && !run_trial(t, a, &settings, unmoved))
        t->was_cut = true;
    arena_release(a);
}

static void note_given(JointTrials *t)
{
    bool has_only_defaults = !t->subject->chart->given.as.map->len;
    VEC_EACH (each, &t->given->diags.list) {
        const Diag *d = *each;
        if (!is_joint(d))
            continue;
        map_add(t->arena, &t->known, identity_of(t->arena, d));
        if (has_only_defaults && check_of(d->rule)->on_release &&
            waits_for_blank(t, t->given, d, (Settings){0}))
            map_add(t->arena, &t->excused, d->message);
    }
}

static void run_all(void *trials)
{
    JointTrials *t = trials;
    Arena *a = t->arena;
    t->worker = worker_new(a, t->subject);
    if (!chart_is_refused(t->given))
        note_given(t);
    Scenarios sets = switch_sets(a, t->subject, &t->given->release, t->fullest);
    Scenario switches = sets.items[0];
    const Release *unmoved = run_switches(t, arena_child(a), &switches);
    if (!unmoved)
        return;
    run_moves(t, (Settings){switches, moves_of_places(a, t->subject)}, unmoved);
    Scenario names = moves_of_names(a, t->subject, unmoved);
    run_moves(
        t, (Settings){switches, scenario_join(a, names, moves_of_maps(a, t->subject, t->fullest))},
        unmoved);
    for (size_t i = 1; i < sets.len; i++) {
        Arena *own = arena_child(a);
        run_switches(t, own, &sets.items[i]);
        arena_release(own);
    }
}

JointTrials *joint_trials_begin(const Subject *subject, Arena *a, const Evaluation *given)
{
    JointTrials *t = NEW(a, JointTrials);
    *t = (JointTrials){subject, given, arena_child(a)};
    return t;
}

void joint_trials_run(JointTrials *t, const Explorer *explorer)
{
    GuardFailure failure;
    t->fullest = explore_fullest_by_page(explorer, t->arena);
    /* A broken file or a missing dependency is reported already, and hides what the chart has. */
    bool is_broken = t->given->release.incomplete && !t->given->refusals.len;
    if (!t->subject->chart->incomplete && !is_broken && !guard_try(run_all, t, &failure))
        t->was_cut = true;
}

static Str place_of(Arena *a, const Finding *f)
{
    return str_format(a, "%s %u %.*s", f->rule, f->at.line, STR_ARG(f->at.file));
}

void joint_trials_report(JointTrials *t, Report *report)
{
    Map places = {0};
    VEC_EACH (each, &report->findings) {
        Finding *finding = *each;
        map_add(t->arena, &places, place_of(t->arena, finding));
        if (finding->severity > SEVERITY_NOTE && map_has(&t->excused, finding->message)) {
            finding->severity = SEVERITY_NOTE;
            VEC_PUSH(report->arena, &finding->notes,
                     S("with other values the chart makes what is missing"));
        }
    }
    VEC_EACH (finding, &t->findings)
        if (map_add(t->arena, &places, place_of(t->arena, *finding)))
            report_add_finding(report, *finding);
    if (t->was_cut)
        report_unchecked(report,
                         str_format(t->arena,
                                    "whether the objects of %.*s meet under all other values",
                                    STR_ARG(t->subject->chart->input->path)),
                         "the chart does not render with them all at once, or the budget ran out; "
                         "pass the values that you use with -f");
}

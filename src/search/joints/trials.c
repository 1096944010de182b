/* Four trials: all switches on; then with those, other namespaces and ports, other names, and the
 * blanks filled in. */
#include "search/joints/trials.h"

#include "base/core/guard.h"
#include "search/branches/judge/cure.h"
#include "search/branches/judge/shrink.h"
#include "search/branches/judge/witness.h"
#include "search/joints/moves.h"
#include "search/joints/switches.h"
#include "search/joints/weigh.h"
#include "search/trial/refusal.h"

enum { BLOCKER_LIMIT = 3 }; /* settings that are taken out because the chart fails with them */
enum { LARGE_CHART_BYTES = 1 << 20 }; /* of its first renders together */

typedef struct {
    JointTrials *trials;
    Settings settings;
    const Release *unmoved;
    Str identity; /* empty: the question is whether the chart fails */
} Shrinking;

static bool shows(Shrinking *s, Settings settings, const Release *unmoved)
{
    if (!trial_has_budget(s->trials))
        return false;
    Arena *a = arena_child(s->trials->arena);
    bool is_shown;
    if (s->identity.len)
        is_shown = trial_find_fault(a, trial_check(s->trials, a, settings, unmoved), s->identity);
    else
        is_shown = !trial_is_whole(trial_render(s->trials, a, settings));
    arena_release(a);
    return is_shown;
}

static bool shows_with_moves(void *shrinking, Scenario moves)
{
    Shrinking *s = shrinking;
    return shows(s, (Settings){s->settings.switches, moves, s->settings.only_files}, s->unmoved);
}

static bool shows_with_switches(void *shrinking, Scenario switches)
{
    Shrinking *s = shrinking;
    return shows(s, (Settings){switches, s->settings.moves, s->settings.only_files}, NULL);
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
    Settings without_moves = {s.settings.switches, .only_files = settings.only_files};
    if (settings.moves.len)
        s.unmoved = &trial_render(t, a, without_moves)->release;
    bool may_repeat = t->last_moves.len && scenario_includes(settings.moves, t->last_moves);
    if (may_repeat && shows_with_moves(&s, t->last_moves))
        s.settings.moves = t->last_moves;
    t->last_moves = s.settings.moves = shrink(t->arena, s.settings.moves, shows_with_moves, &s);
    arena_release(a);
    size_t switch_count = s.settings.switches.len;
    s.settings.switches = shrink(t->arena, s.settings.switches, shows_with_switches, &s);
    /* A blank may have been needed only by a switch that is now off. */
    s.unmoved = NULL;
    if (s.settings.switches.len < switch_count && s.settings.moves.len > 1 &&
        scenario_includes(t->blanks, s.settings.moves))
        s.settings.moves = shrink(t->arena, s.settings.moves, shows_with_moves, &s);
    return (Settings){s.settings.switches, s.settings.moves};
}

static void add_finding(JointTrials *t, const Evaluation *e, const Diag *d, Settings witness)
{
    Ruling ruling = weigh_witness(t, d, witness);
    Scenario all = scenario_join(t->arena, witness.switches, witness.moves);
    if (!ruling.is_reported || !all.len || weigh_waits_for_blank(t, e, d, witness))
        return;
    Finding *finding = finding_from_diag(t->arena, d);
    finding->witness = witness_setting(t->worker, all);
    finding->severity = MIN(finding->severity, ruling.severity);
    if (chart_needs_crds_folder(t->subject->chart, d))
        VEC_PUSH(t->arena, &finding->witness.flags, S("--include-crds"));
    VEC_PUSH(t->arena, &t->findings, finding);
}

/* One witness often shows several faults, such as all that ignore one override. Only those count
 * that the trial showed too: with fewer moves, the user may have left half of the work undone.
 * False if it does not show the fault `identity`. */
static bool report_witness(JointTrials *t, Settings witness, Str identity, Map *waiting)
{
    Arena *a = arena_child(t->arena);
    const Evaluation *e = trial_check(t, a, witness, NULL);
    bool is_shown = trial_find_fault(a, e, identity) != NULL;
    for (size_t i = 0; is_shown && i < e->diags.list.len; i++) {
        const Diag *d = e->diags.list.items[i];
        if (trial_is_joint(d) && map_has(waiting, trial_identity(a, d)) &&
            map_add(t->arena, &t->known, trial_identity(t->arena, d)))
            add_finding(t, e, d, witness);
    }
    arena_release(a);
    return is_shown;
}

/* `mode: deployment` may be needed only because the ends leave out daemonset.yaml, which has the
 * same fault. Such a switch would count against the finding, so the whole chart is asked. */
static Settings without_spare_alternatives(JointTrials *t, Settings witness, Str identity)
{
    Scenario switches = witness.switches;
    for (size_t i = 0; i < switches.len; i++) {
        if (!weigh_picks_alternative(&switches.items[i]))
            continue;
        Scenario fewer = scenario_without(t->arena, witness.switches, switches.items[i].path);
        if (shows_with_switches(&(Shrinking){t, witness, .identity = identity}, fewer))
            witness.switches = fewer;
    }
    return witness;
}

/* The files of a fault's ends mostly show it by themselves, and are far quicker to render than the
 * chart. That has the last word on what they suggest. */
static void find_witness(JointTrials *t, Settings settings, const Diag *d, Str identity,
                         Map *waiting)
{
    Map ends = {0};
    map_add(t->arena, &ends, d->at.source->path);
    VEC_EACH (label, &d->labels)
        if (label->at.source)
            map_add(t->arena, &ends, label->at.source->path);
    Settings few = {settings.switches, settings.moves, &ends};
    bool ends_suffice = d->labels.len && shows(&(Shrinking){t, .identity = identity}, few, NULL);
    if (ends_suffice) {
        Settings guess = without_spare_alternatives(t, smallest(t, few, d, identity), identity);
        if (report_witness(t, guess, identity, waiting))
            return;
    }
    report_witness(t, smallest(t, settings, d, identity), identity, waiting);
}

static void look_into(JointTrials *t, const Evaluation *e, Settings settings)
{
    Map waiting = {0};
    VEC_EACH (d, &e->diags.list)
        if (trial_is_joint(*d))
            map_put(t->arena, &waiting, trial_identity(t->arena, *d), *d);
    MAP_EACH (fault, &waiting) {
        if (map_has(&t->known, fault->key))
            continue;
        t->was_cut |= t->witnesses == JOINT_WITNESS_LIMIT;
        if (t->witnesses == JOINT_WITNESS_LIMIT || !trial_has_budget(t))
            return;
        t->witnesses++;
        find_witness(t, settings, fault->value, fault->key, &waiting);
        map_add(t->arena, &t->known, fault->key);
    }
}

static Scenario without_last(Arena *a, Scenario all, Scenario failing)
{
    return scenario_without(a, all, failing.items[failing.len - 1].path);
}

/* Those that a diagnostic points into, and those that gave no object, as one that fails does. */
static Map files_that_may_fail(JointTrials *t, const Evaluation *failed)
{
    Arena *a = failed->diags.arena;
    Map sound = {0}, files = {0};
    VEC_EACH (object, &failed->release.objects)
        map_add(a, &sound, (*object)->document.source->path);
    VEC_EACH (template, &t->subject->chart->engine->templates)
        if (!map_has(&sound, template->file->path))
            map_add(a, &files, template->file->path);
    VEC_EACH (d, &failed->diags.list)
        if ((*d)->severity == SEVERITY_ERROR && (*d)->at.source)
            map_add(a, &files, (*d)->at.source->path);
    return files;
}

/* Takes out the settings with which the chart fails. False if that does not help. */
static bool drop_a_blocker(JointTrials *t, Settings *settings, const Evaluation *failed)
{
    Map files = files_that_may_fail(t, failed);
    Shrinking s = {t, {settings->switches, settings->moves, &files}};
    if (!shows(&s, s.settings, NULL))
        s.settings.only_files = NULL;
    bool has_moves = settings->moves.len > 0;
    Scenario *part = has_moves ? &settings->moves : &settings->switches;
    Scenario failing =
        shrink(t->arena, *part, has_moves ? shows_with_moves : shows_with_switches, &s);
    if (failing.len)
        *part = without_last(t->arena, *part, failing);
    return failing.len > 0;
}

/* Looks into a trial that is rendered. False if the chart does not render with its settings, nor
 * without a few of them. */
static bool conclude(JointTrials *t, Trial *trial, const Release *unmoved)
{
    for (int dropped = 0; !trial_is_whole(trial->rendered); dropped++) {
        if (dropped == BLOCKER_LIMIT || !drop_a_blocker(t, &trial->settings, trial->rendered) ||
            !trial_has_budget(t))
            return false;
        trial->rendered = trial_render(t, trial->arena, trial->settings);
    }
    trial_lint(t, trial->rendered, trial->settings, unmoved);
    look_into(t, trial->rendered, trial->settings);
    return true;
}

static const Release *run_switches(JointTrials *t, Arena *a, Scenario *switches)
{
    if (!switches->len && trial_is_whole(t->given))
        return &t->given->release;
    Trial trial = {{*switches}, a};
    trial.rendered = trial_render(t, a, trial.settings);
    if (!trial_is_whole(trial.rendered)) {
        cure_chart(t->worker, t->arena, (Pages){0}, &trial.settings.switches,
                   PROBE_AS_HELM | PROBE_UNCHECKED, false);
        if (scenario_hash(trial.settings.switches) != scenario_hash(*switches))
            trial.rendered = trial_render(t, a, trial.settings);
    }
    if (conclude(t, &trial, NULL)) {
        *switches = trial.settings.switches;
        return &trial.rendered->release;
    }
    *switches = (Scenario){0};
    t->was_cut = true;
    return trial_is_whole(t->given) ? &t->given->release : NULL;
}

static void run_moves(JointTrials *t, Scenario switches, const Release *unmoved)
{
    Arena *a = t->arena;
    t->blanks = moves_of_blanks(a, t->subject, t->fullest);
    const Scenario moves[] = {moves_of_places(a, t->subject),
                              scenario_join(a, moves_of_names(a, t->subject, unmoved),
                                            moves_of_maps(a, t->subject, t->fullest)),
                              t->blanks};
    VEC(Trial) trials = {0};
    for (size_t i = 0; i < COUNT(moves); i++)
        if (moves[i].len && trial_has_budget(t))
            VEC_PUSH(a, &trials, (Trial){{switches, moves[i]}, arena_child(a)});
    trial_render_each(t, trials.items, trials.len);
    VEC_EACH (trial, &trials) {
        /* Made-up values may well exclude each other. In a large chart it costs too much to find
         * out which. */
        bool is_made_up = trial->settings.moves.items == t->blanks.items;
        bool is_given_up =
            is_made_up && !trial_is_whole(trial->rendered) && t->bytes > LARGE_CHART_BYTES;
        if (!is_given_up && !conclude(t, trial, unmoved))
            t->was_cut |= !is_made_up;
        arena_release(trial->arena);
    }
}

static void note_given(JointTrials *t)
{
    bool has_only_defaults = !t->subject->chart->given.as.map->len;
    VEC_EACH (each, &t->given->diags.list) {
        const Diag *d = *each;
        if (!trial_is_joint(d))
            continue;
        map_add(t->arena, &t->known, trial_identity(t->arena, d));
        if (has_only_defaults && check_of(d->rule)->on_release &&
            weigh_waits_for_blank(t, t->given, d, (Settings){0}))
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
    run_moves(t, switches, unmoved);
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

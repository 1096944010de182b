/* Renders a page generation by generation. Each scenario turns many independent arms; one that
 * breaks is shrunk to its cause and goes on without it. */
#include "search/branches/search/search.h"

#include "base/core/guard.h"
#include "search/branches/judge/blame.h"
#include "search/branches/judge/cure.h"
#include "search/branches/judge/shrink.h"
#include "search/branches/search/cause.h"

enum { SETTLE_MAX_ROUNDS = 40, JUDGE_MAX_ATTEMPTS = 2, CURE_MAX_ATTEMPTS = 4 };
enum { REFUSAL_MAX_PROBES = 16 };
enum { FEW_CHOICES = 3 }; /* leaving out no more than these is not worth a probe */

static bool search_has_budget(Search *search)
{
    search->result.out_of_budget |= search->worker->spent > search->step_limit;
    return !search->result.out_of_budget;
}

bool keyset_add_up_to(Arena *a, KeySet *set, uint64_t key, unsigned most)
{
    for (uint64_t time = 0; time < most; time++)
        if (keyset_add(a, set, key + time))
            return true;
    return false;
}

bool search_has_taken(const Search *search, uint64_t key)
{
    return keyset_has(&search->covered, key) ||
           (search->taken_elsewhere && keyset_has(search->taken_elsewhere, key));
}

void search_enqueue(Search *search, Scenario scenario)
{
    if (search->queue.len == SEARCH_SCENARIO_LIMIT)
        search->result.out_of_budget = true;
    else if (keyset_add(search->arena, &search->queued, scenario_hash(scenario)))
        VEC_PUSH(search->arena, &search->queue, scenario);
}

/* One page may render a whole library. It goes on past its budget for as long as that pays. */
static void earn_steps(Search *search)
{
    bool is_running_low =
        search->worker->spent + SEARCH_STEP_LIMIT / 3 > search->step_limit - search->extra_steps;
    if (!search->leads || !is_running_low || search->extra_steps >= SEARCH_EXTRA_STEP_LIMIT)
        return;
    search->extra_steps += SEARCH_EXTRA_STEPS_PER_ARM;
    search->step_limit += SEARCH_EXTRA_STEPS_PER_ARM;
}

void search_note_coverage(Search *search, const Trace *trace)
{
    VEC_EACH (decision, &trace->decisions) {
        bool body = decision->arm->body;
        if (!keyset_add(search->arena, &search->covered, decision_key(decision, body, true)))
            continue;
        uint64_t anywhere = decision_key(decision, body, false);
        bool is_new = keyset_add(search->arena, &search->covered, anywhere);
        if (is_new && decision->context)
            VEC_PUSH(search->worker->arena, &search->taken, anywhere);
        if (is_new)
            earn_steps(search);
        worker_note_arm(search->worker, template_arm(decision->arm->branch, body), ARM_TAKEN);
    }
}

/* A fault that was ours under one witness may be the chart's under the next. */
static bool may_judge(Search *search, Fault fault)
{
    return keyset_add_up_to(search->arena, &search->judged, fault.key, JUDGE_MAX_ATTEMPTS);
}

static bool judge(Search *search, Suspect suspect)
{
    Worker *worker = search->worker;
    bool as_given = !suspect.witness.len && !suspect.pages.items[0]->switches.len;
    if (!suspect.witness.len)
        keyset_add(search->arena, &search->settled, suspect.fault.key);
    if ((as_given && worker->subject->chart && !worker->subject->is_refused) ||
        !verdict_holds(worker, search->arena, &suspect))
        return false;
    while (may_judge(search, suspect.fault))
        ;
    verdict_trim(worker, search->arena, &suspect);
    suspect.witness = scenario_copy(worker->arena, suspect.witness);
    VEC_PUSH(worker->arena, &search->result.suspects, suspect);
    return true;
}

static Suspect isolate(Search *search, Scenario scenario, Fault fault)
{
    return verdict_shrink(search->worker, search->arena, search->pages, scenario, fault,
                          &search->settled);
}

/* Tries the next shape of the last value that we made up; else drops the last choice. */
static Scenario step_around(Search *search, Scenario scenario, const Suspect *blocker)
{
    Scenario cause = blocker->witness;
    for (size_t i = cause.len; !blocker->fault.rule && i-- > 0;) {
        const Choice *choice = &cause.items[i];
        const Shapes *shapes =
            choice->shape ? shapes_at(&search->worker->shaper, choice->path) : NULL;
        if (shapes && choice->shape < shapes->len)
            return scenario_join(search->arena, scenario,
                                 (Scenario){&shapes->items[choice->shape], 1});
    }
    return scenario_without(search->arena, scenario, cause.items[cause.len - 1].path);
}

static Scenario avoid_blockers(Search *search, Scenario scenario)
{
    for (int pass = 0; pass < 2; pass++)
        VEC_EACH (blocker, &search->blockers)
            if (scenario_includes(scenario, blocker->witness))
                scenario = step_around(search, scenario, blocker);
    return scenario;
}

/* `scenario` will go on without the blocker's last choice. What that choice leads to is explored
 * without the one before it. A blocker that has no rule is not the chart's fault. */
static void add_blocker(Search *search, Scenario scenario, Suspect blocker, bool is_real)
{
    Scenario cause = blocker.witness;
    if (!is_real)
        blocker.fault.rule = NULL;
    if (cause.len)
        VEC_PUSH(search->arena, &search->blockers, blocker);
    for (size_t i = 0; is_real && i + 1 < cause.len; i++)
        if (!str_starts(cause.items[cause.len - 1].path, cause.items[i].path))
            search_enqueue(search, scenario_without(search->arena, scenario, cause.items[i].path));
}

static bool is_stopped(Search *search, Scenario scenario)
{
    Outcome *outcome = probe(search->worker, search->pages, scenario, PROBE_UNCHECKED);
    return !search_has_budget(search) || outcome->cut || outcome->failures.len;
}

typedef struct {
    Search *search;
    int probes;
} Refusal;

/* A refusal is no finding, so its cause need not be the smallest. */
static bool is_still_refused(void *context, Scenario scenario)
{
    Refusal *refusal = context;
    return refusal->probes++ < REFUSAL_MAX_PROBES && is_stopped(refusal->search, scenario);
}

static const Diag *find_blocking(Search *search, const Outcome *outcome)
{
    VEC_EACH (d, &outcome->diags.list) {
        if (!check_blocks(check_of((*d)->rule)))
            continue;
        if (!keyset_has(&search->settled, fault_of(search->worker, *d).key))
            return *d;
    }
    return NULL;
}

/* A switch that breaks with a blank value must not hide all that lies behind it. */
static bool fills_get_past(Search *search, Scenario *scenario, const Suspect *suspect)
{
    Worker *worker = search->worker;
    if (suspect->fault.class != FAULT_SYNTAX || !suspect->witness.len)
        return false;
    Outcome *outcome =
        probe(worker, search->pages, suspect->witness, PROBE_TRACED | PROBE_UNCHECKED);
    Scenario fills = cure_blanks(worker, search->arena, outcome, BLANKS_AND_EMPTY);
    if (!fills.len || scenario_includes(*scenario, fills))
        return false;
    outcome =
        probe(worker, search->pages, scenario_join(search->arena, suspect->witness, fills), 0);
    if (outcome->unparsable || outcome->failures.len)
        return false;
    *scenario = scenario_join(search->arena, *scenario, fills);
    return true;
}

/* `likely` is a part of `scenario` that may be enough to show the fault. */
static Suspect isolate_from(Search *search, Scenario scenario, Scenario likely, Fault fault)
{
    Worker *worker = search->worker;
    unsigned mode = PROBE_TRACED | (fault.class == FAULT_CRASH ? PROBE_UNCHECKED : 0);
    if (likely.len + FEW_CHOICES < scenario.len &&
        fault_find(worker, probe(worker, search->pages, likely, mode), fault))
        scenario = likely;
    return isolate(search, scenario, fault);
}

static void judge_blocker(Search *search, Scenario *scenario, Scenario likely, Fault fault,
                          const Scenario *cured)
{
    Suspect suspect = isolate_from(search, *scenario, likely, fault);
    bool is_real = may_judge(search, suspect.fault) && judge(search, suspect);
    if (cured)
        *scenario = *cured;
    else if (!fills_get_past(search, scenario, &suspect))
        add_blocker(search, *scenario, suspect, is_real);
}

/* A value that a missing dependency may bring is no fault, but the rest of the page lies behind it.
 */
static bool fills_excused_blank(Search *search, Scenario *scenario, const Outcome *outcome)
{
    Scenario filled = *scenario;
    if (!outcome->excused.len ||
        !cure_failure(search->worker, search->arena, outcome, outcome->excused.items, *scenario,
                      &filled) ||
        scenario_hash(filled) == scenario_hash(*scenario))
        return false;
    *scenario = filled;
    return true;
}

/* Changes `*scenario` to get past a failure or a syntax error. False when there is none, or none
 * that a choice has caused. */
static bool unblock(Search *search, Scenario *scenario, const Outcome *outcome, bool with_cure,
                    const KeySet *failed)
{
    Worker *worker = search->worker;
    if (fills_excused_blank(search, scenario, outcome))
        return true;
    Scenario cured = *scenario;
    const Diag *d = find_blocking(search, outcome);
    bool is_cured = with_cure && outcome->failures.len &&
                    cure_failure(worker, search->arena, outcome, outcome->failures.items,
                                 (Scenario){0}, &cured) &&
                    !keyset_has(failed, scenario_hash(cured));
    if (is_cured && (!d || blame_is_ours(worker, outcome, d) ||
                     cure_blanks(worker, worker->scratch, outcome, BLANKS_DOCUMENTED).len)) {
        *scenario = cured;
        return true;
    }
    const Choice *culprit = d ? blame_culprit(worker, outcome, d) : NULL;
    if (culprit && with_cure && cause_retype(worker, search->arena, outcome, scenario))
        return true;
    culprit = culprit ? scenario_find(*scenario, culprit->path) : NULL;
    if (culprit) {
        add_blocker(search, *scenario, (Suspect){.witness = {culprit, 1}}, false);
        return true;
    }
    Scenario likely = cause_guess(worker, search->arena, outcome, d, *scenario);
    if (d) {
        judge_blocker(search, scenario, likely, fault_of(worker, d), is_cured ? &cured : NULL);
        return true;
    }
    if ((!outcome->cut && !outcome_is_refused(outcome)) || keyset_has(&search->settled, 0))
        return false;
    if (likely.len + FEW_CHOICES >= scenario->len || !is_stopped(search, likely))
        likely = *scenario;
    Suspect refusal = {.witness =
                           shrink(search->arena, likely, is_still_refused, &(Refusal){search, 0})};
    if (!refusal.witness.len)
        keyset_add(search->arena, &search->settled, 0);
    add_blocker(search, *scenario, refusal, false);
    return true;
}

/* Cures can go round in a circle: one failure gets only a few. */
static bool may_cure(Arena *a, KeySet *cured, const Outcome *outcome)
{
    uint64_t key = outcome->failures.len ? str_hash(outcome->failures.items->error.message) : 0;
    return keyset_add_up_to(a, cured, key, CURE_MAX_ATTEMPTS);
}

static Outcome *settle(Search *search, Scenario *scenario)
{
    KeySet cured = {0}, rendered = {0};
    for (int round = 0; round < SETTLE_MAX_ROUNDS && search_has_budget(search); round++) {
        *scenario = avoid_blockers(search, *scenario);
        bool is_checked = !scenario->len && search->pages.items[0]->is_clean;
        Outcome *outcome = probe(search->worker, search->pages, *scenario,
                                 PROBE_TRACED | (is_checked ? PROBE_KNOWN_CLEAN : 0));
        search_note_coverage(search, outcome->trace);
        search->result.was_cut |= outcome->cut;
        keyset_add(search->arena, &rendered, scenario_hash(*scenario));
        if (!unblock(search, scenario, outcome, may_cure(search->arena, &cured, outcome),
                     &rendered))
            return outcome;
    }
    /* A chart that validates every value needs more rounds. The others have their turn first. */
    search_enqueue(search, *scenario);
    return NULL;
}

static bool is_news(const Search *search, const Diag *d)
{
    return d->severity > SEVERITY_NOTE && !keyset_has(&search->seen, fault_signature(d));
}

/* One setting often shows several faults. */
static Suspect isolate_beside_last(Search *search, Scenario scenario, Fault fault)
{
    bool may_serve = search->last_witness.len && scenario_includes(scenario, search->last_witness);
    Suspect suspect =
        isolate_from(search, scenario, may_serve ? search->last_witness : scenario, fault);
    search->last_witness = suspect.witness;
    return suspect;
}

static void examine(Search *search, Scenario scenario, const Outcome *outcome)
{
    Worker *worker = search->worker;
    VEC(Fault) faults = {0};
    VEC_EACH (d, &outcome->diags.list) {
        if (!is_news(search, *d))
            continue;
        keyset_add(search->arena, &search->seen, fault_signature(*d));
        Fault fault = fault_of(worker, *d);
        if (!fault_blocks(fault) && !keyset_has(&search->settled, fault.key) &&
            !blame_is_ours(worker, outcome, *d))
            VEC_PUSH(search->arena, &faults, fault);
    }
    VEC_EACH (fault, &faults) {
        Scenario narrowed = scenario;
        if (search_has_budget(search) && !keyset_has(&search->settled, fault->key) &&
            may_judge(search, *fault) &&
            verdict_narrow(worker, search->arena, search->pages, &narrowed, *fault))
            judge(search, isolate_beside_last(search, narrowed, *fault));
    }
}

static void remember(Search *search, Scenario scenario, const Outcome *outcome)
{
    const Options *options = search->worker->subject->context->options;
    SearchResult *result = &search->result;
    size_t size = 1;
    VEC_EACH (text, &outcome->texts)
        size += str_count_char((*text)->text, '\n');
    if (size > search->fullest_size && !outcome->failures.len && !outcome->unparsable) {
        search->fullest_size = size;
        result->fullest = scenario;
    }
    if (options->fix || options->diff)
        VEC_PUSH(search->worker->arena, &result->rendered,
                 scenario_copy(search->worker->arena, outcome->scenario));
}

static void visit(Search *search, Scenario scenario, bool go_deeper)
{
    Outcome *outcome = settle(search, &scenario);
    if (!outcome)
        return;
    if (outcome->failures.len && !search->fullest_size && !search->result.obstacle.len)
        search->result.obstacle =
            str_copy(search->worker->arena, outcome->failures.items->error.message);
    remember(search, scenario, outcome);
    if (go_deeper) {
        leads_note(search->worker, search->arena, outcome, &search->printed, &search->result.leads);
        goals_enqueue(search, scenario, outcome);
        pairs_note_volumes(search, scenario, outcome->trace);
    }
    examine(search, scenario, outcome);
}

/* Most pairs are sound, and then need no trace. */
static void visit_pair(Search *search, Scenario scenario)
{
    scenario = avoid_blockers(search, scenario);
    Outcome *outcome = probe(search->worker, search->pages, scenario, 0);
    bool interesting = outcome->failures.len || outcome->questions;
    VEC_EACH (d, &outcome->diags.list)
        interesting |= is_news(search, *d);
    VEC_EACH (decision, &outcome->trace->decisions) {
        uint64_t key = decision_key(decision, decision->arm->body, false);
        if (!keyset_has(&search->covered, key)) {
            search_enqueue(search, scenario);
            return;
        }
    }
    if (interesting)
        visit(search, scenario, false);
    else
        remember(search, scenario, outcome);
}

/* Visits what is queued, and goes after the arms still missed until `step_limit`. */
static void drain(Search *search, uint64_t step_limit)
{
    while (search_has_budget(search)) {
        if (search->visited < search->queue.len)
            visit(search, search->queue.items[search->visited++], true);
        else if (search->pursued < search->pending.len && search->worker->spent <= step_limit)
            pursuit_run(search, search->pending.items[search->pursued++]);
        else
            return;
    }
}

/* An even share, and one by the number of the file's own branches. */
static uint64_t budget_for(const Subject *subject, const Page *page)
{
    uint64_t even = SEARCH_CHART_STEP_LIMIT / subject->pages.len;
    uint64_t weighted = (uint64_t)SEARCH_CHART_STEP_LIMIT * page->template->file->branch_count /
                        ((uint64_t)subject->branch_count + 1);
    return MIN(even + weighted, SEARCH_STEP_LIMIT);
}

/* Single arms are dear to go after, and may not use up what the pairs need. */
static void search_all(void *context)
{
    Search *search = context;
    uint64_t start = search->worker->spent;
    drain(search, start + (search->step_limit - start) / 2);
    if (search->fullest_size && !search->pages.items[0]->is_notes && search_has_budget(search)) {
        Scenarios pairs = pairs_plan(search);
        VEC_EACH (scenario, &pairs)
            if (search_has_budget(search))
                visit_pair(search, *scenario);
    }
    drain(search, search->step_limit);
}

static void search_deferred(void *context)
{
    Search *search = context;
    VEC_APPEND(search->arena, &search->pending, &search->deferred);
    drain(search, search->step_limit);
}

static void run_within_budget(Search *search, Worker *worker, void (*work)(void *))
{
    GuardFailure failure;
    search->worker = worker;
    search->step_limit = worker->spent + search->steps_left;
    if (!guard_try(work, search, &failure))
        search->result.out_of_budget = true;
    search->steps_left = search->step_limit - MIN(worker->spent, search->step_limit);
    if (search->result.out_of_budget)
        VEC_EACH (pending, &search->pending)
            worker_note_arm(worker, pending->arm, ARM_OUT_OF_BUDGET);
    search->result.fullest = scenario_copy(worker->arena, search->result.fullest);
    arena_reset(worker->scratch);
}

Search *search_page(Worker *worker, const Page *page, Scenario foundation, bool leads)
{
    Search *search = NEW(worker->arena, Search);
    *search = (Search){.arena = arena_child(worker->arena),
                       .pages = {{page}, 1},
                       .leads = leads,
                       .steps_left = budget_for(worker->subject, page)};
    search->arena->limit = SEARCH_MEMORY_LIMIT;
    search_enqueue(search, foundation);
    run_within_budget(search, worker, search_all);
    if (search->result.out_of_budget)
        search->deferred.len = 0;
    if (!search->deferred.len)
        arena_release(search->arena);
    return search;
}

SearchResult search_finish(Worker *worker, Search *search, const KeySet *taken)
{
    search->taken_elsewhere = taken;
    if (search->deferred.len)
        run_within_budget(search, worker, search_deferred);
    if (search->fullest_size)
        search->result.obstacle = (Str){0};
    arena_release(search->arena);
    return search->result;
}

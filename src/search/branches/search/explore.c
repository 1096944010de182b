/* Runs the pages' searches on all cores, confirms what they suspect, and reports it. */
#include "search/branches/search/explore.h"

#include <stdatomic.h>

#include "helm/chart/values.h"
#include "search/branches/judge/blame.h"
#include "search/branches/judge/cure.h"
#include "search/branches/judge/witness.h"
#include "search/branches/ordinary/long_name.h"
#include "search/branches/ordinary/trials.h"
#include "search/branches/search/coverage.h"
#include "search/branches/search/helpers.h"
#include "search/branches/search/whole.h"

enum { SAME_SYNTAX_ERROR_LINES = 6 };

typedef struct {
    const Page *page;
    SearchResult result;
} Job;

struct Explorer {
    Subject *subject;
    Arena *arena;
    Arena **arenas; /* by thread */
    Worker **workers;
    Scenario foundation;
    Job *jobs;
    Search **searches; /* by job */
    KeySet taken;      /* the arms of helpers that some page has taken by itself */
    atomic_size_t done;
    Suspects suspects;
    Suspects between_files;
    VEC(Finding *) findings; /* by suspect; NULL for one that was not confirmed */
    OrdinaryResult ordinary;
    bool needs_foundation;
};

static Worker *worker_for(Explorer *explorer, size_t thread)
{
    if (!explorer->workers[thread])
        explorer->workers[thread] = worker_new(explorer->arenas[thread], explorer->subject);
    return explorer->workers[thread];
}

static bool has_errors(const Report *report)
{
    VEC_EACH (finding, &report->findings)
        if ((*finding)->severity == SEVERITY_ERROR)
            return true;
    return false;
}

static void mark_clean_pages(Subject *subject, Arena *a, const Report *report)
{
    Map mentioned = {0};
    VEC_EACH (finding, &report->findings) {
        map_add(a, &mentioned, (*finding)->at.file);
        VEC_EACH (place, &(*finding)->related)
            map_add(a, &mentioned, place->file);
    }
    VEC_EACH (page, &subject->pages)
        page->is_clean =
            !page->switches.len && !map_has(&mentioned, page->template->file->source->path);
}

static void lay_foundation(Explorer *explorer)
{
    Worker *worker = worker_for(explorer, 0);
    cure_chart(worker, worker->arena, (Pages){0}, &explorer->foundation,
               PROBE_AS_HELM | PROBE_UNCHECKED, true);
    explorer->subject->is_refused = explorer->foundation.len > 0;
}

static int larger_first(const void *left, const void *right)
{
    const Page *a = ((const Job *)left)->page, *b = ((const Job *)right)->page;
    size_t a_size = a->template->file->branch_count, b_size = b->template->file->branch_count;
    return a_size != b_size ? (a_size < b_size) - (a_size > b_size) : (a > b) - (a < b);
}

static void run_job(void *context, size_t index, size_t thread)
{
    Explorer *explorer = context;
    Job *job = &explorer->jobs[index];
    explorer->searches[index] =
        search_page(worker_for(explorer, thread), job->page, explorer->foundation, index == 0);
    context_progress(explorer->subject->context, S("exploring branches"),
                     atomic_fetch_add(&explorer->done, 1) + 1, explorer->subject->pages.len);
}

static void finish_job(void *context, size_t index, size_t thread)
{
    Explorer *explorer = context;
    explorer->jobs[index].result =
        search_finish(worker_for(explorer, thread), explorer->searches[index], &explorer->taken);
}

static void add_suspect(Explorer *explorer, Map *by_key, const Suspect *suspect)
{
    Str key = {arena_copy(explorer->arena, &suspect->fault.key, sizeof suspect->fault.key),
               sizeof suspect->fault.key};
    MapEntry *entry = map_entry(explorer->arena, by_key, key);
    const Suspect *known = entry->value;
    if (!known || (known->doubt && !suspect->doubt) ||
        (!known->doubt == !suspect->doubt && suspect->witness.len < known->witness.len))
        entry->value = (void *)suspect;
}

static void search_pages(Explorer *explorer)
{
    const Subject *subject = explorer->subject;
    size_t count = subject->pages.len;
    Map by_key = {0};
    explorer->jobs = NEW_ARRAY(explorer->arena, Job, count);
    for (size_t i = 0; i < count; i++)
        explorer->jobs[i].page = &subject->pages.items[i];
    sort_items(explorer->jobs, count, sizeof(Job), larger_first);
    explorer->searches = NEW_ARRAY(explorer->arena, Search *, count);
    pool_for(subject->context->pool, count, run_job, explorer);
    helpers_share_out(explorer->arena, explorer->searches, count, &explorer->taken);
    pool_for(subject->context->pool, count, finish_job, explorer);
    for (size_t i = 0; i < count; i++)
        VEC_EACH (suspect, &explorer->jobs[i].result.suspects)
            add_suspect(explorer, &by_key, suspect);
    /* Of two findings for one cause, the first is kept. */
    for (FaultClass class = FAULT_CRASH; class <= FAULT_CONTENT; class ++)
        MAP_EACH (entry, &by_key)
            if (((Suspect *)entry->value)->fault.class == class)
                VEC_PUSH(explorer->arena, &explorer->suspects, *(Suspect *)entry->value);
}

/* Every page's fullest scenario at once; where two disagree, the larger page wins. */
static Scenario everything_on(Explorer *explorer)
{
    Arena *a = explorer->arena;
    VEC(Choice) choices = {0};
    Map taken = {0}, above = {0};
    for (size_t i = 0; i < explorer->subject->pages.len; i++) {
        const Job *job = &explorer->jobs[i];
        Scenario own = scenario_join(a, job->page->switches, job->result.fullest);
        for (size_t n = 0; n < own.len; n++) {
            const Choice *choice = &own.items[n];
            if (choice->basis == BASIS_NULLED || choice->basis == BASIS_EMPTIED ||
                map_has(&above, choice->path) || !map_add(a, &taken, choice->path))
                continue;
            for (KeyPath path = choice->path; (path = keypath_parent(path)).len;)
                map_add(a, &above, path);
            VEC_PUSH(a, &choices, *choice);
        }
    }
    return (Scenario){choices.items, choices.len};
}

static void try_ordinary_values(Explorer *explorer, Worker *worker)
{
    Leads leads = {0};
    for (size_t i = 0; i < explorer->subject->pages.len; i++)
        VEC_APPEND(worker->arena, &leads, &explorer->jobs[i].result.leads);
    explorer->ordinary = ordinary_try(worker, &leads);
    Finding *long_name = long_name_try(worker);
    if (long_name)
        VEC_PUSH(worker->arena, &explorer->ordinary.findings, long_name);
}

enum { WHOLE_CHART_JOBS = 2 }; /* the look at the whole release, and the ordinary values */

/* The suspects from `first` on, and beside them the jobs for the whole chart. */
typedef struct {
    Explorer *explorer;
    size_t first;
    size_t whole_jobs;
} Round;

static void confirm(void *context, size_t index, size_t thread)
{
    const Round *round = context;
    Explorer *explorer = round->explorer;
    Worker *worker = worker_for(explorer, thread);
    if (round->whole_jobs && index == 0) {
        explorer->between_files = whole_search(worker, explorer->arena, everything_on(explorer));
        return;
    }
    if (round->whole_jobs && index == 1) {
        try_ordinary_values(explorer, worker);
        return;
    }
    index += round->first - round->whole_jobs;
    explorer->findings.items[index] = witness_confirm(worker, &explorer->suspects.items[index]);
}

static void confirm_new_suspects(Explorer *explorer, bool with_whole)
{
    Round round = {explorer, explorer->findings.len, with_whole ? WHOLE_CHART_JOBS : 0};
    while (explorer->findings.len < explorer->suspects.len)
        VEC_PUSH(explorer->arena, &explorer->findings, NULL);
    pool_for(explorer->subject->context->pool,
             explorer->suspects.len - round.first + round.whole_jobs, confirm, &round);
}

/* One line has one finding of a rule, and one for a witness. */
static Str cause_of(Arena *a, Str what, const Finding *f)
{
    return str_format(a, "%.*s %u %.*s", STR_ARG(what), f->at.line, STR_ARG(f->at.file));
}

static Explored explored_of(Explorer *explorer, const Page *page, Scenario scenario)
{
    const Subject *subject = explorer->subject;
    Arena *a = explorer->arena;
    Explored explored = {scenario_overlay(a, scenario, subject->values, subject->root, NULL),
                         .page = page};
    if (subject->chart)
        explored.target = probe_target(worker_for(explorer, 0), a, scenario);
    else
        explored.overlay = values_merge(
            a, scenario_adopt(a, subject->values, subject->root, (Span){0}), explored.overlay);
    return explored;
}

static bool is_close(const Finding *a, const Finding *b)
{
    return strcmp(a->rule, b->rule) == 0 && str_eq(a->at.file, b->at.file) &&
           MAX(a->at.line, b->at.line) - MIN(a->at.line, b->at.line) <= SAME_SYNTAX_ERROR_LINES;
}

/* More values make a parser stumble over the same line a little sooner or later. */
static bool repeats_a_syntax_error(const Explorer *explorer, size_t index, const Report *report,
                                   size_t given_count)
{
    const Suspect *suspects = explorer->suspects.items;
    const Finding *finding = explorer->findings.items[index];
    if (suspects[index].fault.class != FAULT_SYNTAX)
        return false;
    for (size_t i = 0; i < given_count; i++)
        if (is_close(finding, report->findings.items[i]))
            return true;
    for (size_t i = 0; i < explorer->suspects.len; i++)
        if (explorer->findings.items[i] && is_close(finding, explorer->findings.items[i]) &&
            suspects[i].witness.len < suspects[index].witness.len &&
            scenario_includes(suspects[index].witness, suspects[i].witness))
            return true;
    return false;
}

static bool has_related_line(const Finding *finding, const Place *place)
{
    VEC_EACH (known, &finding->related)
        if (known->line == place->line && str_eq(known->file, place->file))
            return true;
    return false;
}

/* One line of values.yaml may go wrong in several templates. Only the first such finding is
 * reported, so it names the others' places too. */
static void gather_related(Explorer *explorer)
{
    Arena *a = explorer->arena;
    Map firsts = {0};
    VEC_EACH (each, &explorer->findings) {
        Finding *f = *each;
        if (!f || !f->related.len || str_contains(f->at.file, S("templates/")))
            continue;
        MapEntry *entry = map_entry(a, &firsts, cause_of(a, str_from(f->rule), f));
        Finding *first = entry->value;
        if (!first)
            entry->value = f;
        else if (!has_related_line(first, f->related.items))
            VEC_PUSH(a, &first->related, f->related.items[0]);
    }
}

static void report_findings(Explorer *explorer, Report *report)
{
    Arena *a = explorer->arena;
    size_t given_count = report->findings.len;
    Map causes = {0};
    gather_related(explorer);
    VEC_EACH (finding, &report->findings)
        map_add(a, &causes, cause_of(a, str_from((*finding)->rule), *finding));
    for (size_t i = 0; i < explorer->suspects.len; i++) {
        const Finding *f = explorer->findings.items[i];
        if (f && !repeats_a_syntax_error(explorer, i, report, given_count) &&
            map_add(a, &causes, cause_of(a, str_from(f->rule), f)) &&
            (map_add(a, &causes, cause_of(a, f->witness.values_json, f)) ||
             !f->witness.values_json.len))
            report_add_finding(report, f);
    }
    VEC_EACH (f, &explorer->ordinary.findings)
        if (map_add(a, &causes, cause_of(a, str_from((*f)->rule), *f)))
            report_add_finding(report, *f);
    if (explorer->ordinary.was_cut)
        report_unchecked(report, S("some ordinary values, such as a number in a map of text"),
                         "the budget for them ran out; mend the findings and run again");
}

static void report_pages(Explorer *explorer, Report *report, Exploration *exploration)
{
    for (size_t i = 0; i < explorer->subject->pages.len; i++) {
        const Job *job = &explorer->jobs[i];
        Str path = job->page->template->file->source->path;
        VEC_EACH (scenario, &job->result.rendered)
            VEC_PUSH(explorer->arena, exploration, explored_of(explorer, job->page, *scenario));
        if (job->result.out_of_budget || job->result.was_cut)
            report_unchecked(report,
                             str_format(explorer->arena, "some branches of %.*s", STR_ARG(path)),
                             "the budget for one file ran out; --coverage lists the arms that "
                             "were not taken");
        if (job->result.obstacle.len && !explorer->subject->chart)
            report_unchecked(report, path, "it does not render with data worked out from use: %.*s",
                             STR_ARG(str_excerpt(explorer->arena, job->result.obstacle, 200)));
    }
}

static void report_coverage(Explorer *explorer, Report *report)
{
    size_t threads = pool_size(explorer->subject->context->pool);
    size_t count = 2 * (size_t)explorer->subject->branch_count;
    uint8_t *arms = NEW_ARRAY(explorer->arena, uint8_t, count + 1);
    for (size_t thread = 0; thread < threads; thread++)
        for (size_t i = 0; explorer->workers[thread] && i < count; i++)
            arms[i] = MAX(arms[i], explorer->workers[thread]->arms[i]);
    coverage_report(explorer->subject, explorer->arena, arms, report);
}

Explorer *explore_begin(Subject *subject, Arena *a, const Report *given)
{
    const Pool *pool = subject->context->pool;
    Explorer *explorer = NEW(a, Explorer);
    explorer->subject = subject;
    explorer->arena = arena_child(a);
    explorer->arenas = pool_arenas(pool, a);
    explorer->workers = NEW_ARRAY(a, Worker *, pool_size(pool));
    if (!subject->chart)
        return explorer;
    subject_add_crds(subject, a);
    explorer->needs_foundation = has_errors(given);
    if (!explorer->needs_foundation)
        mark_clean_pages(subject, a, given);
    return explorer;
}

void explore_search(Explorer *explorer)
{
    if (explorer->needs_foundation)
        lay_foundation(explorer);
    search_pages(explorer);
}

const Scenario *explore_fullest_by_page(const Explorer *explorer, Arena *a)
{
    const Subject *subject = explorer->subject;
    Scenario *fullest = NEW_ARRAY(a, Scenario, subject->pages.len);
    for (size_t i = 0; i < subject->pages.len; i++)
        fullest[explorer->jobs[i].page - subject->pages.items] = explorer->jobs[i].result.fullest;
    return fullest;
}

void explore_confirm(Explorer *explorer)
{
    confirm_new_suspects(explorer, explorer->subject->chart != NULL);
    VEC_APPEND(explorer->arena, &explorer->suspects, &explorer->between_files);
    confirm_new_suspects(explorer, false);
}

Value explore_fullest(Explorer *explorer)
{
    return explored_of(explorer, explorer->jobs->page, explorer->jobs->result.fullest).overlay;
}

Exploration explore_report(Explorer *explorer, Report *report)
{
    Exploration exploration = {0};
    report_findings(explorer, report);
    report_pages(explorer, report, &exploration);
    report_coverage(explorer, report);
    return exploration;
}

/* The exploration of one page. */
#ifndef PREFLIGHT_SEARCH_BRANCHES_SEARCH_SEARCH_H
#define PREFLIGHT_SEARCH_BRANCHES_SEARCH_SEARCH_H

#include "search/branches/judge/verdict.h"
#include "search/branches/ordinary/leads.h"
#include "search/branches/solve/solve.h"

enum {
    SEARCH_STEP_LIMIT = 12000000,       /* for one page: see Worker.spent */
    SEARCH_EXTRA_STEP_LIMIT = 12000000, /* more for the page that leads, while it takes new arms */
    SEARCH_EXTRA_STEPS_PER_ARM = 50000,
    SEARCH_CHART_STEP_LIMIT = 200000000, /* shared among the pages of a chart */
    SEARCH_MEMORY_LIMIT = 128 << 20,     /* for one page */
    SEARCH_SCENARIO_LIMIT = 2000,        /* for one page */
};

typedef VEC(Scenario) Scenarios;

/* It lives in the worker's arena. */
typedef struct {
    Suspects suspects;
    Leads leads;
    Scenario fullest;   /* the one that renders most */
    Scenarios rendered; /* only for --fix */
    bool out_of_budget;
    bool was_cut; /* some render ran into a limit */
    Str obstacle; /* why an operator template does not render at all */
} SearchResult;

typedef struct Search Search;

/* Starts from `foundation`, which gets the chart past its refusals. Only the page that `leads`
 * goes after every arm of its helpers; the others defer some. It lives in the worker's arena. */
Search *search_page(Worker *worker, const Page *page, Scenario foundation, bool leads);
/* Goes after the deferred arms, once helpers_share_out has found what is `taken`. Any thread may
 * do that. */
SearchResult search_finish(Worker *worker, Search *search, const KeySet *taken);

/* What follows is shared by the files of this folder. */

/* An arm that was seen and not taken. */
typedef struct {
    uint64_t key; /* in any context */
    long arm;
    Scenario from;
    Scenario solutions[2];
    const uint64_t *route; /* the decisions that lead to it, outermost first, in their context */
    size_t route_length;
    bool is_dead_end; /* it calls `fail`, or needs values that no user would write */
} Pending;

/* An arm that writes a volume, and a scenario that is about to lose it. */
typedef struct {
    uint64_t key;
    Scenario without;
} VolumeArm;

struct Search {
    Worker *worker;
    Arena *arena;
    Pages pages;
    bool leads;
    uint64_t step_limit, steps_left, extra_steps;
    Scenarios queue;
    size_t visited, pursued; /* of `queue` and `pending` */
    KeySet queued;
    KeySet covered;  /* arms, in their context and in any */
    KeySet tried;    /* an arm with a solution; fills */
    KeySet pursuits; /* arms, in any context */
    KeySet given_up; /* arms not worth solving again */
    VEC(Pending) pending;
    VEC(Pending) deferred;         /* in helpers, where another page may take them */
    VEC(uint64_t) taken;           /* the arms of helpers, in any context; in the worker's arena */
    const KeySet *taken_elsewhere; /* NULL until search_finish */
    KeySet helpers_read, computing_helpers;
    KeySet seen;    /* signatures of the diagnostics that were looked into */
    KeySet judged;  /* fault keys */
    KeySet settled; /* faults that show without any choice */
    KeySet printed; /* actions; see leads_note */
    Suspects blockers;
    Scenario last_witness;
    VEC(VolumeArm) volumes;
    size_t fullest_size;
    SearchResult result;
};

/* True the first `most` times that it is given this key. */
bool keyset_add_up_to(Arena *a, KeySet *set, uint64_t key, unsigned most);

/* By this page or, once all have had their turn, by any. */
bool search_has_taken(const Search *search, uint64_t key);
void search_enqueue(Search *search, Scenario scenario);
void search_note_coverage(Search *search, const Trace *trace);

/* Queues scenarios that take the arms which the traced outcome missed, many at a time. */
void goals_enqueue(Search *search, Scenario from, const Outcome *outcome);
/* Goes after one arm alone, and queues the scenario if it gets there. */
void pursuit_run(Search *search, Pending pending);

/* Notes the volumes that a traced scenario writes, which the fullest one may lack. */
void pairs_note_volumes(Search *search, Scenario from, const Trace *trace);

/* Variants of the fullest scenario, so that of any two arms each is on while the other is off. */
Scenarios pairs_plan(Search *search);

#endif

/* Goes after one arm that no batch has reached, steering each render back on to its route. */
#include "search/branches/judge/cure.h"
#include "search/branches/search/search.h"

enum { PURSUITS_PER_ARM = 3, PURSUIT_MAX_ROUNDS = 4 };

/* The decision at which the render left the route, if it went the other way there. */
static const Decision *find_departure(const Trace *trace, const Pending *pending)
{
    for (size_t step = 0; step < pending->route_length; step++) {
        const Decision *opposite = NULL;
        bool followed = false;
        VEC_EACH (decision, &trace->decisions) {
            bool body = decision->arm->body;
            followed |= decision_key(decision, body, true) == pending->route[step];
            if (!opposite && decision_key(decision, !body, true) == pending->route[step])
                opposite = decision;
        }
        if (!followed)
            return opposite;
    }
    return NULL;
}

/* Adds to `*pinned` what brings the render back on its route. */
static bool steer(Search *search, const Outcome *outcome, const Pending *pending, Scenario *pinned)
{
    Worker *worker = search->worker;
    Solver solver = {&worker->shaper, worker->scratch, outcome->trace, 0};
    const Decision *departure = find_departure(outcome->trace, pending);
    Solutions solutions = departure ? solve_decision(&solver, departure->arm) : (Solutions){0};
    for (size_t i = 0; i < solutions.len; i++) {
        Scenario both = scenario_join(worker->scratch, *pinned, solutions.items[i]);
        if (both.len == pinned->len + solutions.items[i].len) {
            *pinned = scenario_copy(search->arena, both);
            return true;
        }
    }
    return false;
}

void pursuit_run(Search *search, Pending pending)
{
    if (!keyset_add_up_to(search->arena, &search->pursuits, pending.key, PURSUITS_PER_ARM))
        return;
    for (size_t i = 0; i < COUNT(pending.solutions) && pending.solutions[i].len; i++) {
        Scenario pinned = pending.solutions[i], from = pending.from;
        for (int round = 0; round < PURSUIT_MAX_ROUNDS; round++) {
            if (search_has_taken(search, pending.key))
                return;
            Scenario scenario = scenario_join(search->arena, from, pinned);
            Outcome *outcome =
                probe(search->worker, search->pages, scenario, PROBE_TRACED | PROBE_UNCHECKED);
            bool arrived = false;
            VEC_EACH (decision, &outcome->trace->decisions)
                arrived |= decision_key(decision, decision->arm->body, false) == pending.key;
            if (arrived) {
                search_note_coverage(search, outcome->trace);
                if (!pending.is_dead_end)
                    search_enqueue(search, scenario);
                return;
            }
            if (!steer(search, outcome, &pending, &pinned) &&
                !(outcome->failures.len && cure_failure(search->worker, search->arena, outcome,
                                                        outcome->failures.items, pinned, &from)))
                break;
        }
    }
}

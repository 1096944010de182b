/* What all the experiments do with a render. */
#include "search/branches/judge/inquiry.h"

Outcome *inquiry_render(Inquiry *q, Scenario scenario)
{
    return fault_probe(q->worker, q->suspect->pages, scenario, q->suspect->fault);
}

/* Where a parser gives up depends on the lines around the fault. */
bool inquiry_shows(Inquiry *q, const Outcome *outcome)
{
    Fault fault = q->suspect->fault;
    return fault.class == FAULT_SYNTAX ? outcome->unparsable
                                       : fault_find(q->worker, outcome, fault) != NULL;
}

bool outcome_is_readable(const Outcome *outcome)
{
    return !outcome->failures.len && !outcome->unparsable;
}

size_t outcome_count_text(const Outcome *outcome, Str name)
{
    size_t count = 0;
    VEC_EACH (text, &outcome->texts)
        for (Str rest = (*text)->text; name.len && str_contains(rest, name); count++)
            rest = str_drop(rest, str_find(rest, name) + name.len);
    return count;
}

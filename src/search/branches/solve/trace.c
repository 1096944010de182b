/* Records a render through the evaluator's callbacks. */
#include "search/branches/solve/trace.h"

#include "search/branches/values/keyset.h"

/* The same in every thread and render, also for the text given to `tpl`. */
static uint64_t span_key(Span span)
{
    return key_mix(span.source ? span.source->text.len : 0, (uint64_t)span.start << 32 | span.end);
}

static uint64_t context_of(const Trace *trace)
{
    return trace->calls.len ? trace->calls.items[trace->calls.len - 1].context : 0;
}

static void on_branch(void *user, const Trail *arm)
{
    Trace *trace = user;
    if (trace->decisions.len == TRACE_MAX_EVENTS)
        return;
    VEC_PUSH(trace->arena, &trace->decisions, (Decision){arm, trace->open, context_of(trace)});
    trace->open = (int32_t)trace->decisions.len - 1;
}

static void on_branch_end(void *user, const Trail *arm)
{
    Trace *trace = user;
    if (trace->open != DECISION_NONE &&
        trace->decisions.items[trace->open].arm->branch == arm->branch)
        trace->open = trace->decisions.items[trace->open].outer;
}

static void on_print(void *user, const Segment *segment)
{
    Trace *trace = user;
    if (segment->value.lineage && trace->prints.len < TRACE_MAX_EVENTS)
        VEC_PUSH(trace->arena, &trace->prints,
                 (Printed){segment->value, trace->open, segment->statement});
}

static void on_enter(void *user, const Trail *call)
{
    Trace *trace = user;
    uint64_t context = call->span.source ? key_mix(context_of(trace), span_key(call->span)) : 0;
    /* A helper that calls itself, as to walk a tree, stays in the context of its first call. */
    size_t open = trace->calls.len;
    if (open && trace->calls.items[open - 1].template == call->template)
        context = context_of(trace);
    VEC_PUSH(trace->arena, &trace->calls,
             (OpenCall){context, (int32_t)trace->decisions.len, call->template});
}

static void on_leave(void *user, const Trail *call)
{
    Trace *trace = user;
    (void)call;
    if (trace->calls.len)
        trace->first_of_last_call = trace->calls.items[--trace->calls.len].first;
}

static void on_call(void *user, const Lineage *call, const Trail *trail)
{
    Trace *trace = user;
    int32_t end = (int32_t)trace->decisions.len;
    (void)trail;
    if (call->as.call.output && trace->first_of_last_call < end && end < TRACE_MAX_EVENTS)
        VEC_PUSH(trace->arena, &trace->includes, (Included){call, trace->first_of_last_call, end});
}

Trace *trace_new(Arena *a, bool arms_only)
{
    Trace *trace = NEW(a, Trace);
    *trace = (Trace){.arena = a, .open = DECISION_NONE};
    trace->tracer = (Tracer){.user = trace,
                             .arms_only = arms_only,
                             .on_branch = on_branch,
                             .on_branch_end = on_branch_end,
                             .on_print = on_print,
                             .on_call = on_call,
                             .on_enter = on_enter,
                             .on_leave = on_leave};
    return trace;
}

void trace_next_file(Trace *trace)
{
    trace->open = DECISION_NONE;
    trace->calls.len = 0;
}

const Included *trace_included(const Trace *trace, const Lineage *call)
{
    VEC_EACH (included, &trace->includes)
        if (included->call == call)
            return included;
    return NULL;
}

uint64_t decision_key(const Decision *decision, bool body, bool in_context)
{
    const Statement *branch = decision->arm->branch;
    long arm = template_arm(branch, body);
    uint64_t key = arm >= 0 ? (uint64_t)arm + 1 : span_key(branch->span) + body;
    return key_mix(key_mix(key, 0), in_context ? decision->context + 1 : 0);
}

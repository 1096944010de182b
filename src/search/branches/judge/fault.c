/* The class and the identity of a fault. */
#include "search/branches/judge/fault.h"

#include "lint/template/templates.h"

FaultClass fault_class(const Diag *d)
{
    switch (check_of(d->rule)->finds) {
    case FINDS_CRASH:
        return FAULT_CRASH;
    case FINDS_BAD_SYNTAX:
        return FAULT_SYNTAX;
    case FINDS_UNKNOWN_KEY:
    case FINDS_WRONG_TYPE:
        return FAULT_TYPE;
    case FINDS_BAD_LAYOUT:
    case FINDS_GLUED_LINES:
    case FINDS_MISPLACED_KEY:
    case FINDS_LOST_SETTING:
    case FINDS_MISSING_VOLUME:
    case FINDS_BROKEN_REFERENCE:
    case FINDS_REPEATED_NAME:
    case FINDS_REPEATED_KEY:
        return FAULT_LAYOUT;
    case FINDS_BAD_VALUE:
    case FINDS_MISSING_FIELD:
        break;
    }
    return d->blame <= BLAME_USE ? FAULT_CONTENT : FAULT_LAYOUT;
}

/* A key that is written twice can cost more than the key: a whole object, if the `---` before it
 * is missing, or the list or map that the first one held. */
static Row row_of_repeated_key(const Diag *d)
{
    if (span_offset_in_line(d->at) == 0 && STR_IN(span_text(d->at), "apiVersion", "kind"))
        return ROW_OWN_TEXT;
    return d->severity == SEVERITY_ERROR ? ROW_BETWEEN_PARTS : ROW_REPEATED_KEY;
}

static Row row_of(const Diag *d)
{
    Row row = table_row(check_of(d->rule)->finds);
    if (row == ROW_REPEATED_KEY)
        return row_of_repeated_key(d);
    bool blames_the_template = row == ROW_VALUE && fault_class(d) != FAULT_CONTENT;
    return blames_the_template ? ROW_OWN_TEXT : row;
}

static uint64_t line_key(Span span)
{
    if (!span.source)
        return 0;
    return key_mix(str_hash(span.source->path), source_line_at(span.source, span.start).start);
}

bool fault_needs_release(const Diag *d)
{
    const Check *check = check_of(d->rule);
    return check->on_release && !check->on_object && !check->on_schema && !check->on_pod &&
           !check->on_container;
}

Outcome *fault_probe(Worker *worker, Pages pages, Scenario scenario, Fault fault)
{
    unsigned mode = PROBE_TRACED;
    if (fault.needs_release)
        mode |= PROBE_RELEASE;
    else if (fault.class == FAULT_CRASH)
        mode |= PROBE_UNCHECKED;
    return probe(worker, pages, scenario, mode);
}

Fault fault_of(Worker *worker, const Diag *d)
{
    Fault fault = {d->rule,
                   fault_class(d),
                   str_hash(str_from(d->rule)),
                   fault_needs_release(d),
                   str_hash(d->message),
                   row_of(d),
                   d->is_absence || check_of(d->rule)->finds == FINDS_MISSING_FIELD};
    Origin origin;
    if (!span_trace(d->at, worker->scratch, &origin))
        origin = (Origin){.template = d->at};
    if (origin.template.source == &worker->subject->marker)
        origin.template = (Span){0};
    fault.key = key_mix(fault.key, line_key(origin.template));
    if (origin.include_count && !origin.literal)
        fault.key = key_mix(fault.key, line_key(origin.includes[origin.include_count - 1]));
    return fault;
}

const Diag *fault_find(Worker *worker, const Outcome *outcome, Fault fault)
{
    VEC_EACH (d, &outcome->diags.list)
        if (strcmp((*d)->rule, fault.rule) == 0 && fault_of(worker, *d).key == fault.key)
            return *d;
    /* After a round trip through fromYaml, the line to which a fault is traced can shift. */
    VEC_EACH (d, &outcome->diags.list)
        if (!fault_blocks(fault) && strcmp((*d)->rule, fault.rule) == 0 &&
            str_hash((*d)->message) == fault.words)
            return *d;
    return NULL;
}

uint64_t fault_signature(const Diag *d)
{
    Str line = d->at.source ? span_text(source_line_at(d->at.source, d->at.start)) : (Str){0};
    return key_mix(key_mix(str_hash(str_from(d->rule)), str_hash(d->message)), str_hash(line));
}

Str fault_top_level(const Diag *d, Str key)
{
    Span line = source_line_at(d->at.source, d->at.start);
    while (line.start && !str_starts(span_text(line), key))
        line = source_line_at(line.source, line.start - 1);
    return str_starts(span_text(line), key) ? str_trim(str_drop(span_text(line), key.len)) : S("");
}

bool failure_has_wrong_dot(const Failure *failure)
{
    const TemplateError *error = &failure->error;
    return (error->kind == TEMPLATE_ERROR_NIL_POINTER || error->kind == TEMPLATE_ERROR_NO_FIELD) &&
           template_is_top_level_name(error->expr->as.field.names[0].name) &&
           (error->kind == TEMPLATE_ERROR_NO_FIELD
                ? error->name.ptr == error->expr->as.field.names[0].name.ptr
                : error->expr->as.field.count > 1 &&
                      error->name.ptr == error->expr->as.field.names[1].name.ptr);
}

bool expr_calls_fail(const Expr *expr)
{
    return expr && (expr->kind == EXPR_GROUP
                        ? expr_calls_fail(expr->as.group.inner)
                        : expr->kind == EXPR_CALL && str_is(expr->as.call.name, "fail"));
}

bool failure_is_in_refusal(const Failure *failure)
{
    Span at = failure->error.span;
    for (const Trail *step = failure->error.trail; step; at = step->span, step = step->outer) {
        if (step->kind != TRAIL_BRANCH)
            continue;
        const Statement *s =
            step->body ? step->branch->as.branch.body : step->branch->as.branch.otherwise;
        for (; s; s = s->next)
            if (s->span.source == at.source && s->span.start <= at.start &&
                at.start < s->span.end && expr_calls_fail(s->expr))
                return true;
    }
    return false;
}

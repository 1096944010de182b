/* The class and the identity of a fault. */
#include "search/branches/judge/fault.h"

#include "lint/engine.h"
#include "lint/template/templates.h"

FaultClass fault_class(const Diag *d)
{
    Str rule = str_from(d->rule);
    if (str_is(rule, "template-error"))
        return FAULT_CRASH;
    if (str_is(rule, "yaml-syntax"))
        return FAULT_SYNTAX;
    if (STR_IN(rule, "unknown-field", "wrong-type"))
        return FAULT_TYPE;
    if (STR_IN(rule, "misplaced-key", "duplicate-key", "dangling-mount", "duplicate-object",
               "repeated-name") ||
        d->blame != BLAME_CONTENT)
        return FAULT_LAYOUT;
    return FAULT_CONTENT;
}

static uint64_t line_key(Span span)
{
    if (!span.source)
        return 0;
    return key_mix(str_hash(span.source->path), source_line_at(span.source, span.start).start);
}

bool fault_needs_release(const Diag *d)
{
    const Check *check = lint_find_check(str_from(d->rule));
    return check && check->on_release && !check->on_object && !check->on_pod &&
           !check->on_container;
}

Fault fault_of(Worker *worker, const Diag *d)
{
    Fault fault = {d->rule, fault_class(d), str_hash(str_from(d->rule)), fault_needs_release(d),
                   str_hash(d->message)};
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

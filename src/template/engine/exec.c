/* Runs statements: text, printing, branches, loops and template calls. */
#include "base/core/effort.h"
#include "base/core/guard.h"
#include "template/engine/evaluator.h"
#include "template/engine/format.h"
#include "template/engine/text_memo.h"

typedef enum { FLOW_NEXT, FLOW_BREAK, FLOW_CONTINUE } Flow;

static Flow exec_list(Evaluator *ev, const Statement *s, const Value *dot);

static void place_error(Evaluator *ev, TemplateError *error)
{
    if (!error->span.source && (error->expr || ev->statement))
        error->span = error->expr ? error->expr->span : ev->statement->span;
    error->trail = ev->trail;
    if (ev->slots.len)
        error->root = ev->slots.items[ev->slot_base];
}

void evaluator_fail(Evaluator *ev, TemplateError error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    error.message = str_vformat(ev->arena, format, args);
    va_end(args);
    place_error(ev, &error);
    if (ev->dot)
        error.dot = *ev->dot;
    *ev->error = error;
    longjmp(ev->on_error, 1);
}

void evaluator_out_of_steps(Evaluator *ev)
{
    ev->steps = ev->max_steps;
    evaluator_fail(ev, (TemplateError){.kind = TEMPLATE_ERROR_LIMIT},
                   "the template takes more than %llu steps", (unsigned long long)ev->max_steps);
}

static void add_segment(Evaluator *ev, const Statement *s, size_t start, Value value)
{
    VEC_PUSH(ev->arena, &ev->segments,
             (Segment){(uint32_t)(start - ev->out_base), s, ev->trail, value});
}

static void exec_print(Evaluator *ev, const Statement *s, const Value *dot)
{
    Value v = eval_pipeline(ev, s->expr, dot);
    size_t start = ev->out.len;
    if (v.type == &go_string)
        buf_add(&ev->out, value_str(v));
    else if (v.kind == VALUE_NIL)
        buf_add(&ev->out, S("<no value>"));
    else if (v.kind == VALUE_OBJECT && !v.type->string) /* printed without fmt's & */
        buf_add(&ev->out, str_strip_prefix(format_value(ev->arena, v), S("&")));
    else
        format_append_value(&ev->out, v);
    if (ev->traced) {
        add_segment(ev, s, start, v);
        if (ev->tracer->on_print)
            ev->tracer->on_print(ev->tracer->user, &ev->segments.items[ev->segments.len - 1]);
    }
}

static const Trail *push_trail(Evaluator *ev, Trail trail)
{
    Trail *copy = arena_bytes(ev->arena, sizeof *copy);
    *copy = trail;
    copy->outer = ev->trail;
    return ev->trail = copy;
}

static const Trail *enter_arm(Evaluator *ev, const Statement *s, bool body, const Value *condition)
{
    if (!ev->tracer)
        return NULL;
    const Trail *arm = push_trail(
        ev,
        (Trail){
            .kind = TRAIL_BRANCH, .span = s->span, .branch = s, .body = body, .value = *condition});
    if (ev->tracer->on_branch)
        ev->tracer->on_branch(ev->tracer->user, arm);
    return arm;
}

static void leave_arm(Evaluator *ev, const Trail *arm)
{
    if (!arm)
        return;
    ev->trail = arm->outer;
    if (ev->traced && ev->tracer->on_branch_end)
        ev->tracer->on_branch_end(ev->tracer->user, arm);
}

static Flow exec_condition(Evaluator *ev, const Statement *s, const Value *dot)
{
    Value condition = eval_pipeline(ev, s->expr, dot);
    bool body = value_truth(condition);
    const Trail *arm = enter_arm(ev, s, body, &condition);
    Flow flow = exec_list(ev, body ? s->as.branch.body : s->as.branch.otherwise,
                          body && s->kind == STATEMENT_WITH ? &condition : dot);
    leave_arm(ev, arm);
    return flow;
}

static uint32_t range_variable_count(const Statement *s)
{
    return s->expr->kind == EXPR_GROUP ? s->expr->as.group.variable_count : 0;
}

static uint64_t range_length(Evaluator *ev, const Statement *s, Value over)
{
    TemplateError error = {.kind = TEMPLATE_ERROR_NOT_ITERABLE, .expr = s->expr, .value = over};
    switch ((ValueKind)over.kind) {
    case VALUE_NIL:
        return 0;
    case VALUE_LIST:
    case VALUE_BYTES:
        return over.len;
    case VALUE_MAP:
        return over.as.map->len;
    case VALUE_INT:
    case VALUE_UINT:
        if (range_variable_count(s) > 1)
            evaluator_fail(ev, error, "can't use a number to iterate over more than one variable");
        return over.kind == VALUE_INT && over.as.i < 0 ? 0 : over.as.u;
    default:
        evaluator_fail(ev, error, "range can't iterate over a value of type %s", over.type->name);
    }
}

/* `entry` is NULL unless `over` is a map. */
static Value range_element(Evaluator *ev, const Value *over, const ValueEntry *entry,
                           uint64_t index)
{
    if (over->kind == VALUE_LIST || over->kind == VALUE_BYTES)
        return eval_read_item(ev, over, index);
    Value element = entry ? as_element(entry->value)
                          : (Value){.kind = over->kind, .type = over->type, .as.u = index};
    if (ev->traced && !element.lineage && entry)
        element.lineage = eval_member_lineage(ev, over, entry->key, LINEAGE_NO_INDEX, false);
    return element;
}

static Value range_key(Evaluator *ev, const Value *over, const ValueEntry *entry, uint64_t index)
{
    Value key = entry ? value_string(entry->key) : value_int((int64_t)index);
    if (ev->traced) {
        const Lineage *path = entry ? entry->value.lineage : NULL;
        Span span = path && path->kind == LINEAGE_PATH ? path->as.step.key_span : (Span){0};
        Lineage *lineage = entry ? lineage_key(ev->arena, over->lineage, entry->key, span, span)
                                 : lineage_item(ev->arena, over->lineage, index, span);
        lineage->kind = LINEAGE_KEY;
        key.lineage = lineage;
    }
    return key;
}

static Flow exec_range(Evaluator *ev, const Statement *s, const Value *dot)
{
    Value over = eval_pipeline(ev, s->expr, dot);
    uint64_t length = range_length(ev, s, over);
    uint32_t variables = range_variable_count(s);
    if (over.kind == VALUE_MAP) /* for sorting it */
        evaluator_spend(ev, length);
    const ValueEntry *entries =
        over.kind == VALUE_MAP ? value_map_sorted(ev->arena, over.as.map) : NULL;
    const Trail *arm = enter_arm(ev, s, length > 0, &over);
    for (uint64_t i = 0; i < length; i++) {
        const ValueEntry *entry = entries ? &entries[i] : NULL;
        Value element = range_element(ev, &over, entry, i);
        ev->statement = s;
        ev->dot = dot;
        evaluator_spend(ev, 1);
        if (variables > 0)
            eval_set_variable(ev, s->expr, variables - 1, element);
        if (variables > 1)
            eval_set_variable(ev, s->expr, 0, range_key(ev, &over, entry, i));
        if (exec_list(ev, s->as.branch.body, &element) == FLOW_BREAK)
            break;
    }
    Flow flow = length ? FLOW_NEXT : exec_list(ev, s->as.branch.otherwise, dot);
    leave_arm(ev, arm);
    /* In Go a `break` in a range's else stops at that range, while a `continue` passes it. */
    return flow == FLOW_CONTINUE ? flow : FLOW_NEXT;
}

static void exec_template_call(Evaluator *ev, const Statement *s, const Value *dot)
{
    const Template *callee = evaluator_find_template(ev, s->as.callee.name, s->span);
    Value data = s->expr ? eval_pipeline(ev, s->expr, dot) : value_nil();
    exec_template(ev, callee, TRAIL_TEMPLATE, s->span, data, data);
}

static Flow exec_list(Evaluator *ev, const Statement *s, const Value *dot)
{
    for (; s; s = s->next) {
        Flow flow = FLOW_NEXT;
        ev->statement = s;
        ev->dot = dot;
        evaluator_spend(ev, 1);
        switch ((StatementKind)s->kind) {
        case STATEMENT_TEXT:
            if (ev->traced)
                add_segment(ev, s, ev->out.len, value_nil());
            buf_add(&ev->out, s->as.text);
            break;
        case STATEMENT_PRINT:
            exec_print(ev, s, dot);
            break;
        case STATEMENT_SET:
            eval_pipeline(ev, s->expr, dot);
            break;
        case STATEMENT_IF:
        case STATEMENT_WITH:
            flow = exec_condition(ev, s, dot);
            break;
        case STATEMENT_RANGE:
            flow = exec_range(ev, s, dot);
            break;
        case STATEMENT_TEMPLATE:
            exec_template_call(ev, s, dot);
            break;
        case STATEMENT_BREAK:
            return FLOW_BREAK;
        case STATEMENT_CONTINUE:
            return FLOW_CONTINUE;
        }
        if (flow != FLOW_NEXT)
            return flow;
        if (ev->out.len > TEMPLATE_MAX_OUTPUT)
            guard_fail("the template writes more than %d MiB", TEMPLATE_MAX_OUTPUT >> 20);
    }
    return FLOW_NEXT;
}

static void push_frame(Evaluator *ev, const Template *template, Value dot)
{
    size_t base = ev->slots.len;
    evaluator_spend(ev, template->slot_count / 16);
    while (ev->slots.cap - base < template->slot_count)
        ev->slots.items = vec_grow(ev->arena, ev->slots.items, &ev->slots.cap, sizeof(Value));
    ev->slots.items[base] = dot;
    memset(ev->slots.items + base + 1, 0, (template->slot_count - 1) * sizeof(Value));
    ev->slots.len += template->slot_count;
    ev->slot_base = base;
}

void exec_template(Evaluator *ev, const Template *template, TrailKind kind, Span at, Value dot,
                   Value shown)
{
    const Statement *statement = ev->statement;
    const Value *outer_dot = ev->dot;
    size_t slot_base = ev->slot_base;
    if (++ev->depth > TEMPLATE_MAX_CALL_DEPTH ||
        ev->stack_start - (uintptr_t)__builtin_frame_address(0) > TEMPLATE_MAX_STACK)
        evaluator_fail(
            ev, (TemplateError){.kind = TEMPLATE_ERROR_LIMIT, .is_endless = true, .span = at},
            "templates include each other without end, or more than %d deep", ev->depth - 1);
    if (dot.kind == VALUE_NIL)
        dot.type = NULL;
    const Trail *call =
        push_trail(ev, (Trail){.kind = kind, .span = at, .template = template, .value = shown});
    push_frame(ev, template, dot);
    if (ev->tracer && ev->tracer->on_enter)
        ev->tracer->on_enter(ev->tracer->user, call);
    exec_list(ev, template->body, &dot);
    if (ev->traced && ev->tracer->on_leave)
        ev->tracer->on_leave(ev->tracer->user, call);
    ev->slots.len = ev->slot_base;
    ev->slot_base = slot_base;
    ev->trail = call->outer;
    ev->statement = statement;
    ev->dot = outer_dot;
    ev->depth--;
}

typedef struct {
    Evaluator *ev;
    void (*work)(Evaluator *ev, void *context);
    void *context;
    bool finished;
} Attempt;

static void attempt_work(void *context)
{
    Attempt *attempt = context;
    if (setjmp(attempt->ev->on_error))
        return;
    attempt->work(attempt->ev, attempt->context);
    attempt->finished = true;
}

bool evaluator_run(Evaluator *ev, void (*work)(Evaluator *ev, void *context), void *context)
{
    Attempt attempt = {ev, work, context, false};
    GuardFailure failure;
    ev->stack_start = (uintptr_t)__builtin_frame_address(0);
    ev->max_steps = ev->options->max_steps ? ev->options->max_steps : TEMPLATE_MAX_STEPS;
    if (!guard_try(attempt_work, &attempt, &failure)) {
        *ev->error = (TemplateError){
            .kind = TEMPLATE_ERROR_LIMIT,
            .message = str_copy(ev->arena, str_from(failure.message)),
        };
        place_error(ev, ev->error);
    }
    return attempt.finished;
}

typedef struct {
    const Template *template;
    Value dot;
    Output *out;
} Render;

static void render_root(Evaluator *ev, void *context)
{
    Render *render = context;
    exec_template(ev, render->template, TRAIL_TEMPLATE, (Span){0}, render->dot, render->dot);
    *render->out = evaluator_take_output(ev, 0, 0, ev->options->strip_no_value);
    if (ev->traced)
        render->out->memo = text_memo_new(ev->arena);
}

bool template_render(Arena *arena, const TemplateSet *set, const Template *template, Value dot,
                     const RenderOptions *options, Output *out, TemplateError *error)
{
    Evaluator ev = {
        .arena = arena,
        .set = set,
        .options = options,
        .tracer = options->tracer,
        .traced = options->tracer && !options->tracer->arms_only,
        .out.arena = arena,
        .texts = options->texts,
        .error = error,
    };
    *out = (Output){0};
    bool finished = evaluator_run(&ev, render_root, &(Render){template, dot, out});
    if (options->steps_used)
        *options->steps_used += ev.steps;
    if (!finished && ev.out.len > 1 << 16) /* callers count only the output that they get */
        effort_spend(ev.out.len / 4, "rendering");
    return finished;
}

/* Calls functions and methods: Go's checks and conversions of arguments, and the Call API. */
#include "template/engine/evaluator.h"

#include "base/core/effort.h"

enum { ARGS_ON_STACK = 6, BYTES_PER_STEP = 64, VISITS_PER_STEP = 4 };

typedef struct {
    const Expr *expr; /* NULL outside a template */
    const Function *function;
    size_t param_count;
} Callee;

static const Function takes_anything = VARIADIC("", NULL, &go_any);

static Callee check_count(Evaluator *ev, const Expr *e, const Function *function, size_t given)
{
    size_t params = 0;
    while (params < FUNCTION_MAX_PARAMS && function->params[params])
        params++;
    if (function->variadic ? given + 1 < params : given != params)
        evaluator_fail(ev, (TemplateError){.kind = TEMPLATE_ERROR_OTHER, .expr = e},
                       "wrong number of args for %s: want %s%zu got %zu", function->name,
                       function->variadic ? "at least " : "", params - function->variadic, given);
    return (Callee){e, function, params};
}

static const GoType *param_type(const Callee *callee, size_t index)
{
    return callee->function->params[MIN(index, callee->param_count - 1)];
}

static bool can_be_nil(const GoType *type)
{
    return type->kind >= VALUE_BYTES && strcmp(type->kind_name, "struct") != 0;
}

/* A number constant takes the parameter's type when that loses nothing. */
static bool convert_constant(Value *v, const GoType *type)
{
    bool whole = v->kind == VALUE_FLOAT && v->as.f >= -0x1p63 && v->as.f < 0x1p63 &&
                 v->as.f == (double)(int64_t)v->as.f;
    if (v->kind == VALUE_INT && type->kind == VALUE_FLOAT)
        v->as.f = (double)v->as.i;
    else if (v->kind == VALUE_UINT && type->kind == VALUE_FLOAT)
        v->as.f = (double)v->as.u;
    else if (whole && (type->kind == VALUE_INT || (type->kind == VALUE_UINT && v->as.f >= 0)))
        v->as.i = (int64_t)v->as.f;
    else if (v->kind != type->kind &&
             !(v->kind == VALUE_INT && type->kind == VALUE_UINT && v->as.i >= 0))
        return false;
    v->kind = (uint8_t)type->kind;
    v->type = type;
    return true;
}

/* `written` is the argument's expression, unless it came through a pipe. */
__attribute__((noinline)) static void convert_argument(Evaluator *ev, const Callee *callee,
                                                       const Expr *written, const GoType *type,
                                                       Value *v)
{
    if (!v->type && can_be_nil(type)) {
        const Lineage *lineage = v->lineage;
        *v = value_zero(ev->arena, type);
        v->lineage = lineage;
        return;
    }
    if (v->type && (v->type->underlying == type || type->underlying == v->type)) {
        v->type = type;
        return;
    }
    if (written && written->kind == EXPR_CONSTANT && convert_constant(v, type))
        return;
    TemplateError error = {
        .kind = TEMPLATE_ERROR_ARGUMENT_TYPE,
        .expr = callee->expr,
        .span = written ? written->span : (Span){0},
        .name = str_from(callee->function->name),
        .value = *v,
        .expected = type,
    };
    if (!v->type)
        evaluator_fail(ev, error, "invalid value; expected %s", type->name);
    evaluator_fail(ev, error, "wrong type for value; expected %s; got %s", type->name,
                   v->type->name);
}

static inline void check_argument(Evaluator *ev, const Callee *callee, const Expr *written,
                                  size_t index, Value *v)
{
    const GoType *type = param_type(callee, index);
    if (type != &go_any) {
        if (v->type != type)
            convert_argument(ev, callee, written, type, v);
    } else if (v->kind == VALUE_NIL) {
        v->type = NULL;
    } else if (v->kind == VALUE_UINT && written && written->kind == EXPR_CONSTANT) {
        evaluator_fail(ev, (TemplateError){.kind = TEMPLATE_ERROR_OTHER, .expr = written},
                       "%.*s overflows int", STR_ARG(span_text(written->span)));
    }
    if (v->kind == VALUE_STRING)
        evaluator_spend(ev, v->len / BYTES_PER_STEP);
}

/* Returns how many arguments count: `and` and `or` stop at the one that decides. */
static size_t eval_arguments(Evaluator *ev, const Callee *callee, const Value *dot, Value *args)
{
    const Expr *e = callee->expr;
    size_t written = e->arg_count - e->piped;
    bool is_or = callee->function->run == builtin_or;
    bool short_circuits = is_or || callee->function->run == builtin_and;
    if (e->piped)
        args[written] = eval_pipeline(ev, e->args[written], dot);
    for (size_t i = 0; i < written; i++) {
        args[i] = eval_operand(ev, e->args[i], dot);
        check_argument(ev, callee, e->args[i], i, &args[i]);
        if (short_circuits && value_truth(args[i]) == is_or)
            return i + 1;
    }
    if (e->piped)
        check_argument(ev, callee, NULL, written, &args[written]);
    return e->arg_count;
}

static Call new_call(Evaluator *ev, const Function *function, const Value *args, size_t count)
{
    return (Call){
        .arena = ev->arena,
        .args = args,
        .count = count,
        .function = function,
        .deterministic = ev->options->deterministic,
        .put_off = ev->options->put_off,
        .memo = ev->options->memo,
        .helm_version = ev->options->helm_version,
        .host = ev->options->host,
        .sequence = &ev->sequence,
        .evaluator = ev,
    };
}

/* Completes the error that call_fail or call_refuse began. */
static _Noreturn void fail_call(Evaluator *ev, const Expr *e, const Call *call)
{
    TemplateError error = {
        .kind = ev->error->kind,
        .cause = ev->error->message,
        .expr = e,
        .name = call->function ? str_from(call->function->name) : e->as.call.name,
        .args = call->count ? arena_copy(ev->arena, call->args, call->count * sizeof(Value)) : NULL,
        .arg_count = call->count,
    };
    if (error.kind == TEMPLATE_ERROR_REFUSED)
        evaluator_fail(ev, error, "%.*s", STR_ARG(ev->error->message));
    evaluator_fail(ev, error, "error calling %.*s: %.*s", STR_ARG(error.name),
                   STR_ARG(ev->error->message));
}

static const Lineage *trace_call(Evaluator *ev, const Expr *e, const Call *call,
                                 const Value *receiver, Value result)
{
    Lineage *lineage = arena_bytes(ev->arena, sizeof *lineage);
    *lineage = (Lineage){
        .kind = LINEAGE_CALL,
        .as.call = {.expr = e,
                    .function = call->function,
                    .args = call->args,
                    .count = (uint32_t)call->count,
                    .receiver = receiver ? arena_copy(ev->arena, receiver, sizeof(Value)) : NULL,
                    .output = ev->included,
                    .result = result},
    };
    ev->included = NULL;
    if (ev->tracer->on_call)
        ev->tracer->on_call(ev->tracer->user, lineage, ev->trail);
    return lineage;
}

Value eval_call(Evaluator *ev, const Expr *e, const Function *function, const Value *receiver,
                const Value *dot)
{
    if (!function && !ev->options->unknown_function)
        evaluator_fail(ev,
                       (TemplateError){.kind = TEMPLATE_ERROR_UNKNOWN_FUNCTION,
                                       .expr = e,
                                       .name = e->as.call.name},
                       "function \"%.*s\" not defined", STR_ARG(e->as.call.name));
    Callee callee = check_count(ev, e, function ? function : &takes_anything, e->arg_count);
    Value on_stack[ARGS_ON_STACK];
    Value *args = ev->traced || e->arg_count > ARGS_ON_STACK
                      ? arena_bytes(ev->arena, e->arg_count * sizeof *args)
                      : on_stack;
    evaluator_spend(ev, 1 + e->arg_count / 4);
    Call call = new_call(ev, function, args, eval_arguments(ev, &callee, dot, args));
    if (receiver)
        call.receiver = *receiver;
    ev->call = e;
    Value result = function ? function->run(&call) : ev->options->unknown_function(&call, e);
    if (call.failed)
        fail_call(ev, e, &call);
    if (ev->traced)
        result.lineage = trace_call(ev, e, &call, receiver, result);
    return result;
}

static Value begin_error(Call *call, TemplateErrorKind kind, Str message)
{
    if (!call->failed) {
        call->evaluator->error->kind = kind;
        call->evaluator->error->message = message;
    }
    call->failed = true;
    return value_nil();
}

Value call_fail(Call *call, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    Str message = str_vformat(call->arena, format, args);
    va_end(args);
    return begin_error(call, TEMPLATE_ERROR_CALL, message);
}

Value call_refuse(Call *call, Str message)
{
    return begin_error(call, TEMPLATE_ERROR_REFUSED, message);
}

void call_spend(Call *call, uint64_t steps)
{
    evaluator_spend(call->evaluator, steps);
}

bool call_deep_equal(Call *call, Value a, Value b)
{
    size_t visits = 0;
    bool same = value_deep_equal_counted(call->arena, a, b, &visits);
    call_spend(call, visits / VISITS_PER_STEP);
    return same;
}

static void before_write(Evaluator *ev, Value map)
{
    if (map.as.map->shared && ev->options->journal)
        journal_save(ev->options->journal, ev->arena, map.as.map);
}

void call_map_set(Call *call, Value map, Str key, Value value)
{
    before_write(call->evaluator, map);
    value_map_put(call->arena, map.as.map, key, value);
}

void call_map_delete(Call *call, Value map, Str key)
{
    before_write(call->evaluator, map);
    value_map_remove(map.as.map, key);
}

bool call_map_get(Call *call, Value map, Str key, Value *out)
{
    return eval_read_key(call->evaluator, &map, (Name){key, value_hash_key(key)}, out);
}

typedef struct {
    const Function *function;
    const Value *args;
    size_t count;
    Value *out;
} Application;

static void apply(Evaluator *ev, void *context)
{
    const Application *application = context;
    Callee callee = check_count(ev, NULL, application->function, application->count);
    Value *args = NEW_ARRAY(ev->arena, Value, application->count);
    for (size_t i = 0; i < application->count; i++) {
        args[i] = application->args[i];
        check_argument(ev, &callee, NULL, i, &args[i]);
    }
    Call call = new_call(ev, callee.function, args, application->count);
    *application->out = callee.function->run(&call);
    if (call.failed)
        fail_call(ev, NULL, &call);
}

bool function_apply(Arena *arena, const Function *function, const Value *args, size_t count,
                    Value *out, Str *error)
{
    static const RenderOptions options = {.deterministic = true, .helm_version = 3};
    TemplateError failure = {0};
    Evaluator ev = {.arena = arena, .options = &options, .error = &failure};
    bool finished = evaluator_run(&ev, apply, &(Application){function, args, count, out});
    effort_spend(60 + 8 * ev.steps, "solving conditions");
    *error = failure.message;
    return finished;
}

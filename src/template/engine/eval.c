/* Evaluates operands and pipelines: constants, variables and field chains. */
#include "base/core/suggest.h"
#include "template/engine/evaluator.h"

const Lineage *eval_member_lineage(Evaluator *ev, const Value *container, Str key, int32_t index,
                                   bool missing)
{
    const Lineage *path = lineage_path(container->lineage);
    Lineage *lineage =
        lineage_key(ev->arena, path ? path : container->lineage, key, (Span){0}, (Span){0});
    lineage->kind = path ? LINEAGE_PATH : LINEAGE_MEMBER;
    lineage->as.step.index = index;
    lineage->as.step.missing = missing;
    return lineage;
}

static inline void trace_read(Evaluator *ev, const Value *container, Str key, bool found,
                              Value *result)
{
    if (ev->traced && !result->lineage)
        result->lineage = eval_member_lineage(ev, container, key, LINEAGE_NO_INDEX, !found);
}

bool eval_read_key(Evaluator *ev, const Value *map, Name name, Value *out)
{
    const Value *found = value_map_get_hashed(map->as.map, name.name, name.hash);
    Value result = found ? *found : value_nil();
    trace_read(ev, map, name.name, found != NULL, &result);
    *out = result;
    return found != NULL;
}

Value eval_read_item(Evaluator *ev, const Value *list, size_t index)
{
    Value item = list->kind == VALUE_LIST
                     ? as_element(list->as.items[index])
                     : value_uint(&go_uint8, (unsigned char)list->as.text[index]);
    if (ev->traced && !item.lineage)
        item.lineage = eval_member_lineage(ev, list, (Str){0}, (int32_t)index, false);
    return item;
}

static bool is_exported(Str name)
{
    return name.ptr[0] < 'a';
}

static const Function *find_method(const GoType *type, Str name)
{
    for (size_t i = 0; i < type->method_count; i++)
        if (type->methods[i].name[0] == name.ptr[0] && str_is(name, type->methods[i].name))
            return &type->methods[i];
    return NULL;
}

static _Noreturn void fail_field(Evaluator *ev, const Expr *e, Value receiver, Str name)
{
    const GoType *type = receiver.type;
    TemplateError error = {.expr = e, .name = name, .value = receiver};
    if (receiver.kind == VALUE_NIL || (receiver.kind == VALUE_OBJECT && receiver.is_nil)) {
        error.kind = TEMPLATE_ERROR_NIL_POINTER;
        evaluator_fail(ev, error, "nil pointer evaluating %s.%.*s", (type ? type : &go_any)->name,
                       STR_ARG(name));
    }
    Suggestion near = {.wanted = name};
    for (size_t i = 0; i < type->field_count; i++)
        suggest_offer(&near, str_from(type->fields[i].name));
    for (size_t i = 0; i < type->method_count; i++)
        suggest_offer(&near, str_from(type->methods[i].name));
    error.kind = TEMPLATE_ERROR_NO_FIELD;
    error.suggestion = near.best;
    evaluator_fail(ev, error, "can't evaluate field %.*s in type %s", STR_ARG(name), type->name);
}

static Value map_field(Evaluator *ev, const Value *map, Name name)
{
    Value result;
    if (eval_read_key(ev, map, name, &result))
        return as_element(result);
    Value zero = value_zero(ev->arena, map->type->element ? map->type->element : &go_any);
    zero.lineage = result.lineage;
    return as_element(zero);
}

static Value struct_field(Evaluator *ev, const Expr *e, const Value *object, Str name)
{
    for (size_t i = 0; !object->is_nil && i < object->type->field_count; i++) {
        if (!str_is(name, object->type->fields[i].name))
            continue;
        Value result = as_element(object->as.object->fields[i]);
        trace_read(ev, object, name, true, &result);
        return result;
    }
    fail_field(ev, e, *object, name);
}

static void resolve(Evaluator *ev, Value *v)
{
    if (v->kind != VALUE_OBJECT || !v->type->resolve)
        return;
    const Lineage *lineage = v->lineage;
    *v = v->type->resolve(ev->arena, *v);
    v->lineage = lineage;
}

/* `last`: the chain's arguments belong to this name. Kept out of line for eval_operand's sake. */
__attribute__((noinline)) static Value eval_name(Evaluator *ev, const Expr *e, Value *receiver,
                                                 Name name, bool last, const Value *dot)
{
    if (!receiver->type) {
        Value nothing = value_nil();
        trace_read(ev, receiver, name.name, false, &nothing);
        return nothing;
    }
    const Function *method =
        receiver->type->method_count ? find_method(receiver->type, name.name) : NULL;
    if (method && !(receiver->kind == VALUE_OBJECT && receiver->is_nil)) {
        if (last)
            return eval_call(ev, e, method, receiver, dot);
        Expr *bare = arena_copy(ev->arena, e, sizeof *e);
        bare->arg_count = 0;
        bare->piped = false;
        return eval_call(ev, bare, method, receiver, dot);
    }
    resolve(ev, receiver);
    if (receiver->kind != VALUE_MAP && receiver->kind != VALUE_OBJECT)
        fail_field(ev, e, *receiver, name.name);
    Value result = receiver->kind == VALUE_MAP ? map_field(ev, receiver, name)
                                               : struct_field(ev, e, receiver, name.name);
    if (last && e->arg_count)
        evaluator_fail(ev, (TemplateError){.kind = TEMPLATE_ERROR_OTHER, .expr = e},
                       "%.*s is not a method but has arguments", STR_ARG(name.name));
    return result;
}

static Value eval_fields(Evaluator *ev, const Expr *e, const Value *dot)
{
    Value v = e->as.field.base ? eval_operand(ev, e->as.field.base, dot) : *dot;
    for (uint32_t i = 0; i < e->as.field.count; i++) {
        const Name *name = &e->as.field.names[i];
        /* Nearly always: a key that is there, and can be no method. */
        bool is_key = v.kind == VALUE_MAP && !e->arg_count &&
                      (!v.type->method_count || !is_exported(name->name));
        const Value *found = is_key ? value_map_get_hashed(v.as.map, name->name, name->hash) : NULL;
        Value next = found ? as_element(*found)
                           : eval_name(ev, e, &v, *name, i + 1 == e->as.field.count, dot);
        if (found)
            trace_read(ev, &v, name->name, true, &next);
        v = next;
    }
    resolve(ev, &v);
    return v;
}

static Value *variable_slot(Evaluator *ev, const Expr *e, const Variable *variable)
{
    if (variable->slot == SLOT_UNDEFINED)
        evaluator_fail(ev, (TemplateError){.kind = TEMPLATE_ERROR_OTHER, .expr = e},
                       "undefined variable: %.*s", STR_ARG(variable->name));
    return &ev->slots.items[ev->slot_base + (size_t)variable->slot];
}

void eval_set_variable(Evaluator *ev, const Expr *group, uint32_t which, Value value)
{
    *variable_slot(ev, group, &group->as.group.variables[which]) = value;
}

static Value eval_constant(Evaluator *ev, const Expr *e)
{
    Value v = e->as.constant;
    if (ev->traced) {
        Lineage *lineage = arena_bytes(ev->arena, sizeof *lineage);
        lineage->kind = LINEAGE_LITERAL;
        lineage->as.literal = e;
        v.lineage = lineage;
    }
    return v;
}

Value eval_operand(Evaluator *ev, const Expr *e, const Value *dot)
{
    if (e->kind == EXPR_FIELD)
        return eval_fields(ev, e, dot);
    if (e->kind == EXPR_CALL)
        return eval_call(ev, e, e->as.call.function, NULL, dot);
    if (e->arg_count)
        evaluator_fail(ev, (TemplateError){.kind = TEMPLATE_ERROR_OTHER, .expr = e},
                       "can't give argument to non-function");
    switch ((ExprKind)e->kind) {
    case EXPR_DOT:
        return *dot;
    case EXPR_CONSTANT:
        return eval_constant(ev, e);
    case EXPR_VARIABLE:
        return *variable_slot(ev, e, &e->as.variable);
    case EXPR_GROUP: {
        Value v = eval_pipeline(ev, e->as.group.inner, dot);
        for (uint32_t i = 0; i < e->as.group.variable_count; i++)
            eval_set_variable(ev, e, i, v);
        return v;
    }
    default:
        return value_nil();
    }
}

Value eval_pipeline(Evaluator *ev, const Expr *e, const Value *dot)
{
    Value v = eval_operand(ev, e, dot);
    if (v.kind == VALUE_NIL) {
        if (e->kind == EXPR_NIL)
            evaluator_fail(ev, (TemplateError){.kind = TEMPLATE_ERROR_OTHER, .expr = e},
                           "nil is not a command");
        v.type = NULL;
    } else if (v.kind == VALUE_UINT && e->kind == EXPR_CONSTANT) {
        evaluator_fail(ev, (TemplateError){.kind = TEMPLATE_ERROR_OTHER, .expr = e},
                       "%.*s overflows int", STR_ARG(span_text(e->span)));
    }
    return v;
}

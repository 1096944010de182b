/* Walks the tree. An error or an unknown is a value, which passes through all but `&&`, `||` and
 * the branch not taken. */
#include "syntax/cel/tree.h"

bool cel_is_type_name(Str name)
{
    return STR_IN(name, "null_type", "bool", "int", "uint", "double", "string", "bytes", "list",
                  "map", "optional_type", "type");
}

static CelValue eval_name(CelRun *run, Str name, const CelScope *scope)
{
    for (; scope; scope = scope->outer)
        if (str_eq(scope->name, name))
            return cel_touch(run, scope->value);
    if (cel_is_type_name(name))
        return cel_type(name);
    return cel_unknown(str_format(run->arena, "`%.*s`, which preflight does not know",
                                  STR_ARG(str_excerpt(run->arena, name, 40))));
}

/* An error names only a key that the expression spells out: a computed one may be a secret. */
static CelValue eval_access(CelRun *run, const CelExpr *expr, const CelScope *scope)
{
    const CelExpr *key = expr->operands.items[1];
    CelValue container = cel_eval(run, expr->operands.items[0], scope);
    CelValue result = cel_access(run, container, cel_eval(run, key, scope), expr->access);
    bool is_new_error = result.kind == CEL_ERROR && container.kind != CEL_ERROR;
    bool is_spelled = key->kind == CEL_EXPR_LITERAL && key->literal.kind == CEL_STRING;
    if (is_new_error && is_spelled && str_is(result.text, CEL_NO_SUCH_KEY))
        result.text = str_concat(run->arena, S(CEL_NO_SUCH_KEY ": "),
                                 str_excerpt(run->arena, key->literal.text, 80));
    return result;
}

static CelValue eval_call(CelRun *run, const CelExpr *expr, const CelScope *scope)
{
    CelValue args[CEL_MOST_ARGUMENTS];
    for (size_t i = 0; i < expr->operands.len; i++)
        args[i] = cel_eval(run, expr->operands.items[i], scope);
    return cel_call(run, &expr->overloads, args, expr->operands.len);
}

static CelValue eval_logic(CelRun *run, const CelExpr *expr, const CelScope *scope)
{
    bool decisive = expr->kind == CEL_EXPR_OR;
    CelValue result = cel_bool(!decisive);
    for (size_t i = 0; i < expr->operands.len && !cel_is_decided(decisive, result); i++)
        result = cel_logic(decisive, result, cel_eval(run, expr->operands.items[i], scope));
    return result;
}

static CelValue eval_choice(CelRun *run, const CelExpr *expr, const CelScope *scope)
{
    CelValue condition = cel_eval(run, expr->operands.items[0], scope);
    if (condition.kind != CEL_BOOL)
        return cel_is_fault(condition) ? condition : cel_no_overload();
    return cel_eval(run, expr->operands.items[condition.truth ? 1 : 2], scope);
}

/* False for an optional item that is none, which is left out. */
static bool eval_item(CelRun *run, const CelExpr *item, const CelScope *scope, CelValue *out)
{
    *out = cel_eval(run, item, scope);
    if (!item->is_optional || cel_is_fault(*out))
        return true;
    if (out->kind == CEL_OPTIONAL && !out->content)
        return false;
    *out = out->kind == CEL_OPTIONAL ? *out->content : cel_no_overload();
    return true;
}

static CelValue eval_list(CelRun *run, const CelExpr *expr, const CelScope *scope)
{
    CelList *list = NEW(run->arena, CelList);
    list->items = NEW_ARRAY(run->arena, CelValue, expr->operands.len);
    VEC_EACH (operand, &expr->operands) {
        CelValue item;
        if (!eval_item(run, *operand, scope, &item))
            continue;
        if (cel_is_fault(item))
            return item;
        list->items[list->len++] = item;
    }
    return cel_list(list);
}

static CelValue eval_map(CelRun *run, const CelExpr *expr, const CelScope *scope)
{
    CelMap *map = NEW(run->arena, CelMap);
    cel_spend(run, CEL_STEPS_PER_MAP);
    for (size_t i = 0; i < expr->operands.len; i += 2) {
        CelValue key = cel_eval(run, expr->operands.items[i], scope), value;
        if (cel_is_fault(key))
            return key;
        if (!eval_item(run, expr->operands.items[i + 1], scope, &value))
            continue;
        if (cel_is_fault(value))
            return value;
        if (!cel_map_put(run->arena, map, key, value))
            return cel_unknown(S("a map whose key is no string, whole number or boolean"));
    }
    return cel_map(map);
}

CelValue cel_eval(CelRun *run, const CelExpr *expr, const CelScope *scope)
{
    if (!cel_spend(run, 1))
        return cel_over_budget();
    switch (expr->kind) {
    case CEL_EXPR_LITERAL:
        return expr->literal;
    case CEL_EXPR_NAME:
        return eval_name(run, expr->name, scope);
    case CEL_EXPR_ACCESS:
        return eval_access(run, expr, scope);
    case CEL_EXPR_CALL:
        return eval_call(run, expr, scope);
    case CEL_EXPR_AND:
    case CEL_EXPR_OR:
        return eval_logic(run, expr, scope);
    case CEL_EXPR_CHOICE:
        return eval_choice(run, expr, scope);
    case CEL_EXPR_LIST:
        return eval_list(run, expr, scope);
    case CEL_EXPR_MAP:
        return eval_map(run, expr, scope);
    case CEL_EXPR_MACRO:
        break;
    }
    return cel_eval_macro(run, expr, scope);
}

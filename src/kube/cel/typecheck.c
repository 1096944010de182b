/* Works out types from the leaves up: from literals, and from the schemas of variables. */
#include "kube/cel/typecheck.h"

#include "base/core/buf.h"
#include "base/core/effort.h"
#include "syntax/cel/tree.h"

/* Besides the letters of signatures (function.h). An object is a map whose fields are declared. */
enum { ANY = '*', OBJECT = 'O' };

typedef struct {
    char letter;
    const Node *schema; /* where it came from one */
    bool is_resource;
} Type;

typedef struct {
    Arena *arena;
    Str fault;
} Checker;

static const Type any = {ANY};

static const char *name_of(Type type)
{
    static const char *const names[128] = {
        ['b'] = "bool",      ['i'] = "int",      ['u'] = "uint",      ['d'] = "double",
        ['s'] = "string",    ['y'] = "bytes",    ['l'] = "list",      ['m'] = "map",
        ['t'] = "timestamp", ['p'] = "duration", [OBJECT] = "object", [ANY] = "dyn"};
    return names[(unsigned char)type.letter];
}

static Type fail(Checker *c, Str fault)
{
    c->fault = str_or(c->fault, fault);
    return any;
}

static char letter_of_string(Str format)
{
    if (STR_IN(format, "date", "date-time"))
        return 't';
    if (str_is(format, "duration"))
        return 'p';
    return str_is(format, "byte") ? 'y' : 's';
}

static char letter_of_schema(const Node *schema)
{
    Str type = node_text_at(schema, "type");
    const Node *others = node_get(schema, "additionalProperties");
    if (node_is_true(node_get(schema, "x-kubernetes-int-or-string")))
        return ANY;
    if (str_is(type, "string"))
        return letter_of_string(node_text_at(schema, "format"));
    if (str_is(type, "object") && !others)
        return OBJECT;
    if (str_is(type, "object"))
        return node_is_map(others) ? 'm' : ANY;
    if (str_is(type, "array"))
        return 'l';
    if (str_is(type, "number"))
        return 'd';
    if (str_is(type, "integer"))
        return 'i';
    return str_is(type, "boolean") ? 'b' : ANY;
}

static Type type_of_schema(const Node *schema)
{
    return (Type){letter_of_schema(schema), schema,
                  node_is_true(node_get(schema, "x-kubernetes-embedded-resource"))};
}

static Type type_of_literal(CelValue value)
{
    static const char letters[CEL_UNKNOWN + 1] = {
        [CEL_BOOL] = 'b',   [CEL_INT] = 'i',    [CEL_UINT] = 'u',
        [CEL_DOUBLE] = 'd', [CEL_STRING] = 's', [CEL_BYTES] = 'y'};
    return letters[value.kind] ? (Type){letters[value.kind]} : any;
}

static Type type_of_name(Checker *c, Str name, const Declared *variables)
{
    for (; variables; variables = variables->outer) {
        if (!str_eq(variables->name, name))
            continue;
        Type type = type_of_schema(variables->schema);
        type.is_resource |= variables->is_resource;
        return type;
    }
    /* Types of libraries have dotted names: `kubernetes.Quantity`. */
    if (cel_is_type_name(name) || STR_IN(name, "google", "kubernetes", "net"))
        return any;
    return fail(c, str_format(c->arena, "there is no variable `%.*s`",
                              STR_ARG(str_excerpt(c->arena, name, 40))));
}

static Type type_of_field(Checker *c, Type owner, Str name)
{
    bool is_implied = owner.is_resource && STR_IN(name, "apiVersion", "kind", "metadata");
    if (owner.letter == ANY || is_implied)
        return any;
    if (owner.letter == 'm')
        return type_of_schema(node_get(owner.schema, "additionalProperties"));
    Str shown = str_excerpt(c->arena, name, 40);
    if (owner.letter != OBJECT)
        return fail(c, str_format(c->arena, "the type %s has no field `%.*s`", name_of(owner),
                                  STR_ARG(shown)));
    const Node *properties = node_get(owner.schema, "properties");
    effort_spend(node_count(properties) / 8, "compiling CEL");
    const Node *field = node_find(properties, cel_unescape_field(c->arena, name));
    if (!field)
        return fail(c, str_format(c->arena, "the schema has no field `%.*s`", STR_ARG(shown)));
    return type_of_schema(field);
}

static Type type_of(Checker *c, const CelExpr *expr, const Declared *variables);

static Type type_of_access(Checker *c, const CelExpr *expr, const Declared *variables)
{
    const CelExpr *key = expr->operands.items[1];
    Type owner = type_of(c, expr->operands.items[0], variables), result = any;
    type_of(c, key, variables);
    if (expr->is_field)
        result = type_of_field(c, owner, key->literal.text);
    else if (owner.letter == 'l' || owner.letter == 'm')
        result = type_of_schema(
            node_get(owner.schema, owner.letter == 'l' ? "items" : "additionalProperties"));
    if (expr->access == CEL_TEST)
        return (Type){'b'};
    return expr->access == CEL_GET ? result : any;
}

static bool fits(const CelFunction *function, const Type *args, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char wanted = cel_parameter(function, i), given = args[i].letter;
        bool takes_any = wanted == '*' || wanted == '?';
        if (!takes_any && given != ANY && given != (wanted == 'k' ? 'l' : wanted))
            return false;
    }
    return true;
}

static bool is_number(Type type)
{
    return str_has_char(S("iud"), type.letter);
}

/* Their signatures take any values. The compiler takes `1 < 1.5`, but not `1 == 1.0`. */
static bool are_comparable(Str operator, Type left, Type right)
{
    if (left.letter == ANY || right.letter == ANY || left.letter == right.letter)
        return true;
    return !STR_IN(operator, "==", "!=") && is_number(left) && is_number(right);
}

static Type no_overload(Checker *c, Str name, const Type *args, size_t count)
{
    Buf types = {.arena = c->arena};
    for (size_t i = 0; i < count; i++)
        buf_printf(&types, "%s%s", i ? " and " : "", name_of(args[i]));
    return fail(c, str_format(c->arena, "`%.*s` cannot be applied to %.*s", STR_ARG(name),
                              STR_ARG(buf_str(&types))));
}

static Type result_of(Str name, const Type *args, size_t count)
{
    if (STR_IN(name, "!", "in", "matches", "contains", "startsWith", "endsWith"))
        return (Type){'b'};
    if (STR_IN(name, "size", "int"))
        return (Type){'i'};
    if (str_is(name, "string"))
        return (Type){'s'};
    bool is_arithmetic = STR_IN(name, "+", "-", "*", "/", "%");
    bool keeps_type = is_arithmetic && (is_number(args[0]) || args[0].letter == 's');
    return keeps_type && args[0].letter == args[count - 1].letter ? (Type){args[0].letter} : any;
}

static Type type_of_call(Checker *c, const CelExpr *expr, const Declared *variables)
{
    Type args[CEL_MOST_ARGUMENTS] = {0};
    size_t count = expr->operands.len;
    Str name = str_from(expr->overloads.items[0]->name);
    for (size_t i = 0; i < count; i++)
        args[i] = type_of(c, expr->operands.items[i], variables);
    if (STR_IN(name, "==", "!=", "<", "<=", ">", ">="))
        return are_comparable(name, args[0], args[1]) ? (Type){'b'}
                                                      : no_overload(c, name, args, count);
    VEC_EACH (function, &expr->overloads)
        if (fits(*function, args, count))
            return result_of(name, args, count);
    return no_overload(c, name, args, count);
}

static void check_condition(Checker *c, const CelExpr *expr, const Declared *variables)
{
    Type type = type_of(c, expr, variables);
    if (type.letter != ANY && type.letter != 'b')
        fail(c, str_format(c->arena, "a condition has the type %s, not bool", name_of(type)));
}

/* The variable of `self.ports.all(p, ...)` is an item. Other variables are left open. */
static Type type_of_macro(Checker *c, const CelExpr *expr, const Declared *variables)
{
    Type range = type_of(c, expr->operands.items[0], variables);
    bool is_item = range.letter == 'l' && !expr->second.len;
    Declared first = {variables, expr->first, is_item ? node_get(range.schema, "items") : NULL};
    Declared second = {&first, expr->second};
    for (size_t i = 1; i < expr->operands.len; i++)
        type_of(c, expr->operands.items[i], &second);
    bool is_test =
        expr->macro == CEL_ALL || expr->macro == CEL_EXISTS || expr->macro == CEL_EXISTS_ONE;
    return is_test ? (Type){'b'} : any;
}

static Type type_of(Checker *c, const CelExpr *expr, const Declared *variables)
{
    switch (expr->kind) {
    case CEL_EXPR_LITERAL:
        return type_of_literal(expr->literal);
    case CEL_EXPR_NAME:
        return type_of_name(c, expr->name, variables);
    case CEL_EXPR_ACCESS:
        return type_of_access(c, expr, variables);
    case CEL_EXPR_CALL:
        return type_of_call(c, expr, variables);
    case CEL_EXPR_MACRO:
        return type_of_macro(c, expr, variables);
    case CEL_EXPR_AND:
    case CEL_EXPR_OR:
        VEC_EACH (operand, &expr->operands)
            check_condition(c, *operand, variables);
        return (Type){'b'};
    case CEL_EXPR_CHOICE:
    case CEL_EXPR_LIST:
    case CEL_EXPR_MAP:
        break;
    }
    VEC_EACH (operand, &expr->operands)
        type_of(c, *operand, variables);
    return any;
}

Str typecheck_fault(Arena *a, const CelProgram *program, const Declared *variables,
                    WantedResult wanted)
{
    Checker c = {a};
    Type result = type_of(&c, program->root, variables), due = {wanted == RESULT_BOOL ? 'b' : 's'};
    if (wanted != RESULT_ANY && result.letter != ANY && result.letter != due.letter)
        fail(&c,
             str_format(a, "its result has the type %s, not %s", name_of(result), name_of(due)));
    return c.fault;
}

/* Recursive descent. After the first fault the tokens end, so that every loop does, and the
 * functions go on returning nodes. */
#include "syntax/cel/lexer.h"
#include "syntax/cel/tree.h"

typedef struct {
    Arena *arena;
    const CelEnvironment *environment;
    CelProgram *program;
    Str rest;
    CelToken token;
    int depth;
} Parser;

#define SYNTAX_FAULT S("an expression that does not parse")
#define RARE_SYNTAX S("syntax that preflight does not know")
#define TOO_DEEP S("an expression that is nested too deeply")

static void fail(Parser *p, Str problem)
{
    p->program->problem = str_or(p->program->problem, problem);
    p->rest = (Str){0};
    p->token = (CelToken){CEL_TOKEN_END};
}

static CelToken advance(Parser *p)
{
    CelToken taken = p->token;
    p->token = cel_next_token(p->arena, &p->rest);
    if (p->token.kind == CEL_TOKEN_BAD)
        fail(p, SYNTAX_FAULT);
    return taken;
}

static bool sees(const Parser *p, const char *mark)
{
    return p->token.kind == CEL_TOKEN_MARK && str_is(p->token.text, mark);
}

static bool accept(Parser *p, const char *mark)
{
    bool seen = sees(p, mark);
    if (seen)
        advance(p);
    return seen;
}

static void expect(Parser *p, const char *mark)
{
    if (!accept(p, mark))
        fail(p, SYNTAX_FAULT);
}

static void add_operand(Parser *p, CelExpr *expr, CelExpr *operand)
{
    VEC_PUSH(p->arena, &expr->operands, operand);
    expr->height = MAX(expr->height, operand->height + 1);
    if (expr->height > CEL_DEPTH_LIMIT)
        fail(p, TOO_DEEP);
}

/* `first` may be NULL. */
static CelExpr *new_expr(Parser *p, CelExprKind kind, CelExpr *first)
{
    CelExpr *expr = NEW(p->arena, CelExpr);
    expr->kind = kind;
    if (first)
        add_operand(p, expr, first);
    return expr;
}

static CelExpr *new_literal(Parser *p, CelValue value)
{
    CelExpr *expr = new_expr(p, CEL_EXPR_LITERAL, NULL);
    expr->literal = value;
    return expr;
}

static CelExpr *resolve(Parser *p, CelExpr *call, Str name, bool is_method)
{
    call->overloads =
        cel_find_overloads(p->arena, p->environment, name, is_method, call->operands.len);
    if (call->overloads.len || p->program->problem.len)
        return call;
    p->program->lacked_function = str_excerpt(p->arena, name, 40);
    fail(p, str_format(p->arena, "a call of `%.*s` that preflight does not know",
                       STR_ARG(p->program->lacked_function)));
    return call;
}

static CelExpr *parse_expression(Parser *p);

/* After the `(`. */
static CelExpr *parse_arguments(Parser *p, CelExpr *receiver)
{
    CelExpr *call = new_expr(p, CEL_EXPR_CALL, receiver);
    if (!sees(p, ")")) {
        do
            add_operand(p, call, parse_expression(p));
        while (accept(p, ","));
    }
    expect(p, ")");
    return call;
}

static CelExpr *parse_function(Parser *p, Str name)
{
    CelExpr *call = parse_arguments(p, NULL);
    if (!str_is(name, "has") || call->operands.len != 1)
        return resolve(p, call, name, false);
    CelExpr *field = call->operands.items[0];
    if (field->kind == CEL_EXPR_ACCESS && field->is_field && field->access == CEL_GET)
        field->access = CEL_TEST;
    else
        fail(p, SYNTAX_FAULT);
    return field;
}

/* `sets.contains(a, b)` looks like a method, and is a function with a dot in its name. */
static CelExpr *parse_method(Parser *p, CelExpr *receiver, Str name)
{
    CelExpr *call = parse_arguments(p, receiver);
    if (receiver->kind == CEL_EXPR_NAME) {
        Str full = str_format(p->arena, "%.*s.%.*s", STR_ARG(receiver->name), STR_ARG(name));
        call->overloads =
            cel_find_overloads(p->arena, p->environment, full, false, call->operands.len - 1);
        if (call->overloads.len) {
            call->operands.items++;
            call->operands.len--;
            return call;
        }
    }
    return cel_expand_macro(call, name) ? call : resolve(p, call, name, true);
}

/* After the `[` or the `{`. */
static CelExpr *parse_collection(Parser *p, CelExprKind kind, const char *close)
{
    CelExpr *collection = new_expr(p, kind, NULL);
    if (accept(p, ","))
        fail(p, sees(p, close) ? RARE_SYNTAX : SYNTAX_FAULT); /* `[,]` is an empty list */
    while (!sees(p, close)) {
        bool is_optional = accept(p, "?");
        if (kind == CEL_EXPR_MAP) {
            add_operand(p, collection, parse_expression(p));
            expect(p, ":");
        }
        CelExpr *item = parse_expression(p);
        item->is_optional = is_optional;
        add_operand(p, collection, item);
        if (!accept(p, ","))
            break;
    }
    expect(p, close);
    return collection;
}

static CelExpr *parse_name(Parser *p)
{
    static const char *const dotted_types[] = {"google.protobuf.Timestamp",
                                               "google.protobuf.Duration", "net.IP", "net.CIDR"};
    Str ahead = {p->token.text.ptr, p->token.text.len + p->rest.len};
    for (size_t i = 0; i < COUNT(dotted_types); i++) {
        if (str_take_prefix(&ahead, str_from(dotted_types[i]))) {
            p->rest = ahead;
            advance(p);
            return new_literal(p, cel_type(str_from(dotted_types[i])));
        }
    }
    Str name = advance(p).text;
    if (cel_is_reserved_word(name))
        fail(p, SYNTAX_FAULT);
    if (accept(p, "("))
        return parse_function(p, name);
    CelExpr *expr = new_expr(p, CEL_EXPR_NAME, NULL);
    expr->name = name;
    map_add(p->arena, &p->program->names, name);
    return expr;
}

static CelExpr *parse_primary(Parser *p)
{
    if (accept(p, "["))
        return parse_collection(p, CEL_EXPR_LIST, "]");
    if (accept(p, "{"))
        return parse_collection(p, CEL_EXPR_MAP, "}");
    if (accept(p, "(")) {
        CelExpr *inner = parse_expression(p);
        expect(p, ")");
        return inner;
    }
    if (p->token.kind == CEL_TOKEN_NAME)
        return parse_name(p);
    /* `.self` is a name in the outermost scope. */
    if (accept(p, "."))
        fail(p, p->token.kind == CEL_TOKEN_NAME ? RARE_SYNTAX : SYNTAX_FAULT);
    CelToken token = advance(p);
    bool is_too_large = token.literal.kind == CEL_INT && token.literal.integer < 0;
    if (token.kind != CEL_TOKEN_LITERAL || is_too_large)
        fail(p, SYNTAX_FAULT);
    return new_literal(p, token.literal);
}

static CelExpr *new_access(Parser *p, CelExpr *container, CelExpr *key, bool is_optional)
{
    CelExpr *expr = new_expr(p, CEL_EXPR_ACCESS, container);
    add_operand(p, expr, key);
    expr->access = is_optional ? CEL_GET_OPTIONAL : CEL_GET;
    return expr;
}

/* After the `.`. */
static CelExpr *parse_member(Parser *p, CelExpr *owner)
{
    bool is_optional = accept(p, "?");
    CelToken name = advance(p);
    if (name.kind != CEL_TOKEN_NAME && name.kind != CEL_TOKEN_QUOTED_NAME)
        fail(p, SYNTAX_FAULT);
    if (!is_optional && accept(p, "("))
        return parse_method(p, owner, name.text);
    CelExpr *field = new_access(p, owner, new_literal(p, cel_string(name.text)), is_optional);
    field->is_field = true;
    return field;
}

static CelExpr *parse_suffixes(Parser *p, CelExpr *expr)
{
    for (;;) {
        if (accept(p, ".")) {
            expr = parse_member(p, expr);
        } else if (accept(p, "[")) {
            bool is_optional = accept(p, "?");
            expr = new_access(p, expr, parse_expression(p), is_optional);
            expect(p, "]");
        } else if (sees(p, "{")) {
            fail(p, RARE_SYNTAX); /* a message: `google.protobuf.Duration{seconds: 1}` */
        } else {
            return expr;
        }
    }
}

/* Signs cancel in pairs. A minus belongs to the int after it, so that the least one can be written.
 */
static CelExpr *parse_unary(Parser *p)
{
    const char *sign = sees(p, "!") ? "!" : "-";
    bool is_odd = false;
    while (accept(p, sign))
        is_odd = !is_odd;
    if (is_odd && *sign == '-' && p->token.literal.kind == CEL_INT)
        return parse_suffixes(p, new_literal(p, cel_int((int64_t)-advance(p).literal.natural)));
    CelExpr *operand = parse_suffixes(p, parse_primary(p));
    return is_odd ? resolve(p, new_expr(p, CEL_EXPR_CALL, operand), str_from(sign), false)
                  : operand;
}

static CelExpr *parse_binary(Parser *p, size_t level)
{
    /* The loosest first. */
    static const char *const levels[][8] = {
        {"==", "!=", "<", "<=", ">", ">=", "in"}, {"+", "-"}, {"*", "/", "%"}};
    if (level == COUNT(levels))
        return parse_unary(p);
    CelExpr *left = parse_binary(p, level + 1);
    while (p->token.kind == CEL_TOKEN_MARK && str_in(p->token.text, levels[level])) {
        Str name = advance(p).text;
        left = new_expr(p, CEL_EXPR_CALL, left);
        add_operand(p, left, parse_binary(p, level + 1));
        resolve(p, left, name, false);
    }
    return left;
}

static CelExpr *parse_and(Parser *p)
{
    CelExpr *first = parse_binary(p, 0);
    CelExpr *chain = sees(p, "&&") ? new_expr(p, CEL_EXPR_AND, first) : first;
    while (accept(p, "&&"))
        add_operand(p, chain, parse_binary(p, 0));
    return chain;
}

static CelExpr *parse_or(Parser *p)
{
    CelExpr *first = parse_and(p);
    CelExpr *chain = sees(p, "||") ? new_expr(p, CEL_EXPR_OR, first) : first;
    while (accept(p, "||"))
        add_operand(p, chain, parse_and(p));
    return chain;
}

static CelExpr *parse_expression(Parser *p)
{
    if (++p->depth > CEL_DEPTH_LIMIT)
        fail(p, TOO_DEEP);
    CelExpr *expr = parse_or(p);
    if (accept(p, "?")) {
        expr = new_expr(p, CEL_EXPR_CHOICE, expr);
        add_operand(p, expr, parse_or(p));
        expect(p, ":");
        add_operand(p, expr, parse_expression(p));
    }
    p->depth--;
    return expr;
}

CelProgram *cel_parse(Arena *a, const CelEnvironment *environment, Str text)
{
    Parser p = {a, environment, NEW(a, CelProgram), text};
    if (text.len > CEL_TEXT_LIMIT)
        fail(&p, S("an expression that is too long"));
    advance(&p);
    const CelExpr *root = parse_expression(&p);
    if (p.token.kind != CEL_TOKEN_END)
        fail(&p, SYNTAX_FAULT);
    p.program->root = p.program->problem.len ? NULL : root;
    p.program->is_malformed = str_eq(p.program->problem, SYNTAX_FAULT);
    return p.program;
}

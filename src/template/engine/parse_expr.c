/* Parses what is inside an action, and resolves its functions and variables.
 *
 *     pipeline = [variable ["," variable] (":=" | "=")] command {"|" command}
 *     command  = operand {operand}
 *     operand  = term {field}
 *     term     = constant | "nil" | "." | field | variable | function | "(" pipeline ")" */
#include "template/engine/parser.h"

void parser_descend(Parser *p)
{
    if (++p->nesting <= TEMPLATE_MAX_NESTING)
        return;
    p->lexer.error->kind = TEMPLATE_ERROR_LIMIT;
    lexer_fail(&p->lexer, p->lexer.token.start, p->lexer.token.end,
               "blocks, parentheses and pipes are nested more than %d deep", TEMPLATE_MAX_NESTING);
}

void parser_unexpected(Parser *p, const char *context)
{
    Lexer *l = &p->lexer;
    lexer_fail_as(l, TEMPLATE_SYNTAX_UNEXPECTED_TOKEN, l->token.start, l->token.end,
                  "unexpected `%.*s` in %s",
                  STR_ARG(str_excerpt(p->arena, lexer_token_text(l), 40)), context);
}

static const Variable *find_variable(const Parser *p, Str name)
{
    static const Variable root = {STR_INIT("$"), 0};
    size_t index = p->scope.bindings.len ? (size_t)map_get(&p->scope.innermost, name) : 0;
    return index ? &p->scope.bindings.items[index - 1].variable : name.len == 1 ? &root : NULL;
}

static void bind(Parser *p, Variable variable)
{
    MapEntry *entry = map_entry(p->arena, &p->scope.innermost, variable.name);
    VEC_PUSH(p->arena, &p->scope.bindings, (Binding){variable, (size_t)entry->value});
    entry->value = (void *)p->scope.bindings.len;
}

static void allow_name(Parser *p, Str name)
{
    if (!find_variable(p, name))
        bind(p, (Variable){name, SLOT_UNDEFINED});
}

void parser_end_scope(Parser *p, size_t mark, bool keep_names)
{
    Scope *scope = &p->scope;
    size_t end = scope->bindings.len;
    while (scope->bindings.len > mark) {
        const Binding *binding = &scope->bindings.items[--scope->bindings.len];
        map_put(p->arena, &scope->innermost, binding->variable.name, (void *)binding->shadowed);
    }
    for (size_t i = mark; keep_names && i < end; i++)
        allow_name(p, scope->bindings.items[i].variable.name);
}

static Expr *new_expr(Parser *p, ExprKind kind, uint32_t start, uint32_t end)
{
    Expr *e = arena_bytes(p->arena, sizeof *e);
    *e = (Expr){.kind = (uint8_t)kind, .span = {p->lexer.source, start, end}};
    return e;
}

static void resolve_function(Parser *p, Expr *e, Str name)
{
    e->kind = EXPR_CALL;
    e->as.call.name = name;
    e->as.call.function = function_set_find(p->options->functions, name);
    if (e->as.call.function)
        return;
    if (STR_IN(name, "if", "else", "end", "range", "with", "define", "template", "block", "break",
               "continue"))
        parser_unexpected(p, "operand");
    if (!p->options->allow_unknown_functions) {
        p->lexer.error->kind = TEMPLATE_ERROR_UNKNOWN_FUNCTION;
        p->lexer.error->name = name;
        p->lexer.error->suggestion = function_set_nearest(p->options->functions, name);
        lexer_fail(&p->lexer, e->span.start, e->span.end, "function \"%.*s\" not defined",
                   STR_ARG(name));
    }
    VEC_PUSH(p->arena, &p->unknown_calls, e);
}

static void resolve_word(Parser *p, Expr *e, Str word)
{
    if (str_eq(word, S("true")) || str_eq(word, S("false")))
        e->as.constant = value_bool(word.ptr[0] == 't');
    else if (str_eq(word, S("nil")))
        e->kind = EXPR_NIL;
    else
        resolve_function(p, e, word);
}

static void resolve_variable(Parser *p, Expr *e, Str name)
{
    const Variable *variable = find_variable(p, name);
    if (!variable) {
        p->lexer.error->name = name;
        lexer_fail_as(&p->lexer, TEMPLATE_SYNTAX_UNDEFINED_VARIABLE, e->span.start, e->span.end,
                      "undefined variable \"%.*s\"", STR_ARG(name));
    }
    e->kind = EXPR_VARIABLE;
    e->as.variable = *variable;
}

static Expr *parse_term(Parser *p)
{
    Lexer *l = &p->lexer;
    Expr *e = new_expr(p, EXPR_CONSTANT, l->token.start, l->token.end);
    switch (l->token.kind) {
    case TOKEN_WORD:
        resolve_word(p, e, lexer_token_text(l));
        break;
    case TOKEN_DOT:
        e->kind = EXPR_DOT;
        break;
    case TOKEN_VARIABLE:
        resolve_variable(p, e, lexer_token_text(l));
        break;
    case TOKEN_STRING:
    case TOKEN_CHARACTER:
    case TOKEN_NUMBER:
        e->as.constant = lexer_constant(l);
        break;
    case TOKEN_LEFT_PAREN:
        lexer_next(l);
        e->kind = EXPR_GROUP;
        e->as.group.inner = parse_pipeline(p, "parenthesized pipeline", TOKEN_RIGHT_PAREN);
        e->span.end = l->token.end;
        break;
    default:
        parser_unexpected(p, "operand");
    }
    lexer_next(l);
    return e;
}

static bool is_inert(const Expr *e)
{
    return e->kind == EXPR_CONSTANT || e->kind == EXPR_NIL || e->kind == EXPR_DOT;
}

static Expr *parse_operand(Parser *p)
{
    Lexer *l = &p->lexer;
    uint32_t start = l->token.start;
    Expr *base = l->token.kind == TOKEN_FIELD ? NULL : parse_term(p);
    if (base && (l->token.kind != TOKEN_FIELD || l->token.spaced))
        return base;
    if (base && is_inert(base))
        lexer_fail(l, start, l->token.end, "unexpected . after term `%.*s`",
                   STR_ARG(str_excerpt(p->arena, span_text(base->span), 40)));

    p->names.len = 0;
    do {
        Str name = str_drop(lexer_token_text(l), 1);
        VEC_PUSH(p->arena, &p->names, (Name){name, value_hash_key(name)});
        lexer_next(l);
    } while (l->token.kind == TOKEN_FIELD && !l->token.spaced);
    Expr *e = new_expr(p, EXPR_FIELD, start, l->previous_end);
    e->as.field.base = base;
    e->as.field.names = arena_copy(p->arena, p->names.items, p->names.len * sizeof(Name));
    e->as.field.count = (uint32_t)p->names.len;
    return e;
}

static bool ends_command(TokenKind kind)
{
    return kind == TOKEN_CLOSE || kind == TOKEN_RIGHT_PAREN || kind == TOKEN_PIPE;
}

/* `input` is what comes through the pipe, or NULL. */
static const Expr *parse_command(Parser *p, const Expr *input)
{
    Lexer *l = &p->lexer;
    Expr *head = parse_operand(p);
    if (input && is_inert(head))
        lexer_fail(l, head->span.start, head->span.end, "non executable command in pipeline");
    size_t mark = p->operands.len;
    while (!ends_command(l->token.kind)) {
        if (!l->token.spaced)
            parser_unexpected(p, "operand");
        VEC_PUSH(p->arena, &p->operands, parse_operand(p));
    }
    if (input)
        VEC_PUSH(p->arena, &p->operands, input);
    if (p->operands.len > mark) {
        head->piped = input != NULL;
        head->arg_count = (uint32_t)(p->operands.len - mark);
        head->args = arena_copy(p->arena, p->operands.items + mark, head->arg_count * sizeof head);
        head->span.end = l->previous_end;
        p->operands.len = mark;
    }
    return head;
}

/* Reads the variables before := or =, and returns how many there are. */
static uint32_t parse_targets(Parser *p, const char *context, Variable targets[2], bool *assigns)
{
    Lexer *l = &p->lexer;
    uint32_t count = 0;
    while (l->token.kind == TOKEN_VARIABLE) {
        Lexer before = *l;
        lexer_next(l);
        TokenKind next = l->token.kind;
        if (next != TOKEN_DECLARE && next != TOKEN_ASSIGN && next != TOKEN_COMMA) {
            *l = before;
            break;
        }
        if (next == TOKEN_COMMA && (count == 1 || strcmp(context, "range") != 0))
            lexer_fail(l, l->token.start, l->token.end, "too many declarations in %s", context);
        targets[count].name = lexer_token_text(&before);
        allow_name(p, targets[count++].name);
        lexer_next(l);
        *assigns = next == TOKEN_ASSIGN;
        if (next != TOKEN_COMMA)
            break;
        if (l->token.kind != TOKEN_VARIABLE)
            lexer_fail(l, l->token.start, l->token.end, "range can only initialize variables");
    }
    return count;
}

static const Expr *parse_commands(Parser *p, const char *context, TokenKind end)
{
    Lexer *l = &p->lexer;
    uint32_t opened = l->previous_end - 1;
    int nesting = p->nesting;
    const Expr *e = NULL;
    while (l->token.kind != end) {
        if (l->token.kind == TOKEN_CLOSE)
            lexer_fail_as(l, TEMPLATE_SYNTAX_UNCLOSED_PARENTHESIS, opened, opened + 1,
                          "unclosed left paren");
        parser_descend(p);
        e = parse_command(p, e);
        if (l->token.kind == TOKEN_PIPE)
            lexer_next(l);
    }
    if (!e)
        lexer_fail(l, l->action_start, l->token.end, "missing value for %s", context);
    p->nesting = nesting;
    return e;
}

const Expr *parse_pipeline(Parser *p, const char *context, TokenKind end)
{
    uint32_t start = p->lexer.token.start;
    Variable targets[2];
    bool assigns = false;
    uint32_t count = parse_targets(p, context, targets, &assigns);
    if (count == 0)
        return parse_commands(p, context, end);

    parser_descend(p);
    const Expr *inner = parse_commands(p, context, end);
    p->nesting--;
    for (uint32_t i = 0; i < count; i++) {
        targets[i].slot =
            assigns ? find_variable(p, targets[i].name)->slot : (int)p->scope.slot_count++;
        if (!assigns)
            bind(p, targets[i]);
    }
    Expr *e = new_expr(p, EXPR_GROUP, start, p->lexer.previous_end);
    e->as.group.inner = inner;
    e->as.group.variables = arena_copy(p->arena, targets, count * sizeof *targets);
    e->as.group.variable_count = count;
    e->as.group.assigns = assigns;
    return e;
}

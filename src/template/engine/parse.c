/* Parses a template file into statements.
 *
 *     list   = {text | action}
 *     action = pipeline | "break" | "continue" | "template" name [pipeline]
 *            | ("if" | "with" | "range") pipeline list ["else" list] "end"
 *            | ("define" name | "block" name pipeline) list "end" */
#include "template/engine/parser.h"

typedef enum { STOP_END_OF_FILE, STOP_END, STOP_ELSE } Stop;

static const Statement *parse_list(Parser *p, Stop *stop);

static inline bool accept_word(Parser *p, Str word)
{
    Lexer *l = &p->lexer;
    if (l->token.kind != TOKEN_WORD || !str_eq(lexer_token_text(l), word))
        return false;
    lexer_next(l);
    return true;
}

static void expect_close(Parser *p, const char *context)
{
    if (p->lexer.token.kind != TOKEN_CLOSE)
        parser_unexpected(p, context);
}

static Span action_span(const Parser *p)
{
    return span_of(p->lexer.source, p->lexer.action_start, p->lexer.token.end);
}

/* For the action whose }} is the current token. */
static Statement *new_statement(Parser *p, StatementKind kind, const Expr *expr)
{
    Statement *s = arena_bytes(p->arena, sizeof *s);
    *s = (Statement){.kind = (uint8_t)kind, .span = action_span(p), .expr = expr};
    return s;
}

static _Noreturn void fail_stray(Parser *p, Stop stop)
{
    lexer_fail_as(&p->lexer,
                  stop == STOP_END ? TEMPLATE_SYNTAX_STRAY_END : TEMPLATE_SYNTAX_STRAY_ELSE,
                  p->lexer.action_start, p->lexer.token.end, "unexpected {{%s}}",
                  stop == STOP_END ? "end" : "else");
}

static void expect_end(Parser *p, Stop stop, Span opening, const char *keyword)
{
    if (stop == STOP_END_OF_FILE)
        lexer_fail(&p->lexer, opening.start, opening.end, "this `%s` has no `end`", keyword);
    if (stop == STOP_ELSE)
        fail_stray(p, stop);
}

static Statement *parse_branch(Parser *p, StatementKind kind, const char *keyword)
{
    size_t outer_mark = p->scope.bindings.len;
    parser_descend(p);
    Statement *s = new_statement(p, kind, parse_pipeline(p, keyword, TOKEN_CLOSE));
    s->as.branch.file = p->file;
    s->as.branch.index = (uint32_t)p->branches.len;
    VEC_PUSH(p->arena, &p->branches, s);

    size_t body_mark = p->scope.bindings.len;
    Stop stop;
    p->scope.range_depth += kind == STATEMENT_RANGE;
    s->as.branch.body = parse_list(p, &stop);
    p->scope.range_depth -= kind == STATEMENT_RANGE;
    if (stop == STOP_ELSE) {
        s->as.branch.else_start = p->lexer.action_start;
        parser_end_scope(p, body_mark, true);
        if (kind != STATEMENT_RANGE && accept_word(p, str_from(keyword))) {
            s->as.branch.otherwise = parse_branch(p, kind, keyword);
            stop = STOP_END;
        } else {
            expect_close(p, "else");
            s->as.branch.otherwise = parse_list(p, &stop);
        }
    }
    expect_end(p, stop, s->span, keyword);
    s->as.branch.end_start = p->lexer.action_start;
    parser_end_scope(p, outer_mark, false);
    p->nesting--;
    return s;
}

static Name parse_template_name(Parser *p, const char *context)
{
    if (p->lexer.token.kind != TOKEN_STRING)
        parser_unexpected(p, context);
    Str name = value_str(lexer_constant(&p->lexer));
    lexer_next(&p->lexer);
    return (Name){name, value_hash_key(name)};
}

/* Parses statements in a scope of their own. */
static Template *parse_template(Parser *p, Stop *stop)
{
    Scope outer = p->scope;
    Template *t = NEW(p->arena, Template);
    p->scope = (Scope){.slot_count = 1};
    t->file = p->file;
    t->body = parse_list(p, stop);
    t->slot_count = p->scope.slot_count;
    t->is_empty = true;
    for (const Statement *s = t->body; s && t->is_empty; s = s->next)
        t->is_empty = s->kind == STATEMENT_TEXT && str_trim_left(s->as.text).len == 0;
    p->scope = outer;
    return t;
}

static void parse_definition(Parser *p, Name name, const char *keyword)
{
    Span opening = action_span(p);
    Stop stop;
    parser_descend(p);
    Template *t = parse_template(p, &stop);
    p->nesting--;
    expect_end(p, stop, opening, keyword);
    t->name = name;
    if (!t->is_empty && !map_add(p->arena, &p->defined, name.name))
        lexer_fail(&p->lexer, opening.start, opening.end,
                   "multiple definition of template \"%.*s\"", STR_ARG(name.name));
    VEC_PUSH(p->arena, &p->defines, t);
}

static Statement *parse_template_call(Parser *p, bool is_block)
{
    const char *context = is_block ? "block clause" : "template clause";
    Name name = parse_template_name(p, context);
    bool has_data = is_block || p->lexer.token.kind != TOKEN_CLOSE;
    Statement *s = new_statement(p, STATEMENT_TEMPLATE,
                                 has_data ? parse_pipeline(p, context, TOKEN_CLOSE) : NULL);
    s->as.callee = name;
    if (is_block)
        parse_definition(p, name, "block");
    return s;
}

static Statement *parse_jump(Parser *p, StatementKind kind, const char *keyword)
{
    expect_close(p, keyword);
    if (p->scope.range_depth == 0)
        lexer_fail(&p->lexer, p->lexer.action_start, p->lexer.token.end, "{{%s}} outside {{range}}",
                   keyword);
    return new_statement(p, kind, NULL);
}

/* NULL for a `define`. */
static Statement *parse_action(Parser *p)
{
    if (accept_word(p, S("if")))
        return parse_branch(p, STATEMENT_IF, "if");
    if (accept_word(p, S("with")))
        return parse_branch(p, STATEMENT_WITH, "with");
    if (accept_word(p, S("range")))
        return parse_branch(p, STATEMENT_RANGE, "range");
    if (accept_word(p, S("template")))
        return parse_template_call(p, false);
    if (accept_word(p, S("block")))
        return parse_template_call(p, true);
    if (accept_word(p, S("break")))
        return parse_jump(p, STATEMENT_BREAK, "break");
    if (accept_word(p, S("continue")))
        return parse_jump(p, STATEMENT_CONTINUE, "continue");
    if (accept_word(p, S("define"))) {
        if (p->nesting > 0)
            lexer_fail(&p->lexer, p->lexer.action_start, p->lexer.previous_end,
                       "unexpected `define` inside another block: an `end` may be missing above");
        Name name = parse_template_name(p, "define clause");
        expect_close(p, "define clause");
        parse_definition(p, name, "define");
        return NULL;
    }
    const Expr *e = parse_pipeline(p, "command", TOKEN_CLOSE);
    bool sets = e->kind == EXPR_GROUP && e->as.group.variable_count;
    return new_statement(p, sets ? STATEMENT_SET : STATEMENT_PRINT, e);
}

/* After an `else`, the token that follows that word is current. */
static const Statement *parse_list(Parser *p, Stop *stop)
{
    Lexer *l = &p->lexer;
    const Statement *first = NULL, **tail = &first;
    for (;;) {
        Span text = lexer_text(l);
        Statement *s;
        if (text.end > text.start) {
            *tail = s = new_statement(p, STATEMENT_TEXT, NULL);
            s->span = text;
            s->as.text = (Str){l->text + text.start, text.end - text.start};
            tail = &s->next;
        }
        if (l->at == l->len) {
            *stop = STOP_END_OF_FILE;
            return first;
        }
        if (!lexer_open(l))
            continue;
        if (accept_word(p, S("end"))) {
            expect_close(p, "end");
            *stop = STOP_END;
            return first;
        }
        if (accept_word(p, S("else"))) {
            *stop = STOP_ELSE;
            return first;
        }
        if ((s = parse_action(p))) {
            *tail = s;
            tail = &s->next;
        }
    }
}

static TemplateFile *parse_file(Parser *p)
{
    p->file = NEW(p->arena, TemplateFile);
    Stop stop;
    Template *root = parse_template(p, &stop);
    if (stop != STOP_END_OF_FILE)
        fail_stray(p, stop);
    *p->file = (TemplateFile){
        .source = p->lexer.source,
        .root = root,
        .defines = p->defines.items,
        .define_count = p->defines.len,
        .branches = p->branches.items,
        .branch_count = p->branches.len,
        .unknown_calls = p->unknown_calls.items,
        .unknown_call_count = p->unknown_calls.len,
        .first_branch = BRANCH_UNNUMBERED,
    };
    return p->file;
}

TemplateFile *template_parse(Arena *arena, const Source *source, const ParseOptions *options,
                             TemplateError *error)
{
    jmp_buf on_error;
    *error = (TemplateError){.kind = TEMPLATE_ERROR_SYNTAX};
    if (setjmp(on_error))
        return NULL;
    Lexer lexer = {
        .arena = arena,
        .source = source,
        .text = source->text.ptr,
        .len = (uint32_t)source->text.len,
        .error = error,
        .on_error = &on_error,
    };
    return parse_file(&(Parser){.lexer = lexer, .arena = arena, .options = options});
}

long template_number_branches(TemplateFile *file, long first)
{
    file->first_branch = first;
    return first + (long)file->branch_count;
}

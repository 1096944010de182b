/* Follows the line that a template is writing, through every arm, to see where the next text or
 * block will land. It speaks only when all ways to a place agree. */
#include "lint/template/static.h"
#include "syntax/yaml/line.h"
#include "template/engine/function.h"

typedef enum {
    LINE_UNKNOWN,
    LINE_FRESH,   /* nothing but `spaces` since the last line break */
    LINE_WAITING, /* a key or item whose value has yet to come: `key: `, `- ` */
    LINE_ENTRY,   /* a whole key or list item */
    LINE_COMMENT,
} LineKind;

typedef struct {
    LineKind kind;
    size_t spaces;
} Line;

typedef struct {
    Lint *lint;
    bool looking_back; /* on a range's second turn: only the first thing written matters */
} Follower;

static Line follow(Follower *f, const Statement *s, Line line);

static Line merge(Line a, Line b)
{
    return a.kind == b.kind && a.spaces == b.spaces ? a : (Line){LINE_UNKNOWN, 0};
}

static bool is_key_line(const YamlLine *yaml)
{
    return yaml->key.len && !str_contains(yaml->key, S(" "));
}

static Line after_text(Line line, Str text)
{
    size_t newline = str_find_last_char(text, '\n');
    char last = text.ptr[text.len - 1];
    if (newline != STR_NONE || line.kind == LINE_FRESH) {
        Str written = newline == STR_NONE ? text : str_drop(text, newline + 1);
        YamlLine yaml = yaml_line_read(written);
        if (str_trim(written).len == 0)
            return (Line){LINE_FRESH, written.len + (newline == STR_NONE ? line.spaces : 0)};
        if (yaml.blank)
            return (Line){LINE_COMMENT, 0};
        line.kind = yaml.item || is_key_line(&yaml) ? LINE_ENTRY : LINE_UNKNOWN;
    }
    if (line.kind != LINE_ENTRY && line.kind != LINE_WAITING)
        return (Line){line.kind, 0};
    return (Line){strchr(",[{(", last) ? LINE_UNKNOWN : last == ' ' ? LINE_WAITING : LINE_ENTRY, 0};
}

static void check_text(Follower *f, const Statement *s, Line line)
{
    Str first, rest = s->as.text;
    if ((line.kind != LINE_ENTRY && line.kind != LINE_COMMENT) || char_is_space(rest.ptr[0]) ||
        !static_starts_line(s->span))
        return;
    str_next_line(&rest, &first);
    YamlLine yaml = yaml_line_read(first);
    bool separator = str_is(str_trim(first), "---") && line.kind == LINE_ENTRY;
    if (!separator && !yaml.item && !is_key_line(&yaml))
        return;
    Diag *d = glued_line_report(f->lint,
                                span_of(s->span.source, s->span.start, s->span.start + first.len),
                                separator   ? "a document separator"
                                : yaml.item ? "a list item"
                                            : "a key");
    if (line.kind == LINE_COMMENT)
        diag_note(d, "that line is a comment, so this one is lost");
    if (f->looking_back)
        diag_note(d, "this happens from the second item of the `range` on");
}

static const Expr *without_parentheses(const Expr *e)
{
    while (e->kind == EXPR_GROUP)
        e = e->as.group.inner;
    return e;
}

static bool calls(const Expr *e, FunctionTrait trait)
{
    return e->kind == EXPR_CALL && e->arg_count && function_has(e->as.call.function, trait);
}

/* `toYaml .x`, or `tpl (toYaml .x) $`. */
static bool dumps_yaml(const Expr *e)
{
    e = without_parentheses(e);
    if (e->kind == EXPR_CALL && e->arg_count && str_is(e->as.call.name, "tpl"))
        e = without_parentheses(e->args[0]);
    return calls(e, TRAIT_YAML_BLOCK);
}

static bool prints_one_line(const Expr *e)
{
    e = without_parentheses(e);
    return e->kind == EXPR_CALL ? calls(e, TRAIT_ONE_LINE) : e->arg_count == 0;
}

static Line follow_print(Follower *f, const Statement *s, Line line)
{
    const Expr *e = without_parentheses(s->expr);
    bool indents_block = calls(e, TRAIT_INDENTS) && dumps_yaml(e->args[e->arg_count - 1]);
    bool continues_line = indents_block && !calls(e, TRAIT_STARTS_LINE);
    bool after_text = line.kind == LINE_ENTRY || line.kind == LINE_COMMENT;
    bool after_spaces = line.kind == LINE_FRESH && line.spaces > 0 && !f->looking_back;
    /* labels:
     * {{- toYaml .labels | indent 2 }}     the first label lands behind `labels:` */
    if (continues_line && after_text && static_starts_line(s->span))
        glued_line_report(f->lint, s->span, "a block");
    /* labels:
     *   {{ toYaml .labels }}               only the first label gets the two spaces */
    if ((continues_line || dumps_yaml(e)) && after_spaces && static_starts_line(s->span))
        uneven_indent_report(f->lint, s, line.spaces);
    if (indents_block)
        return (Line){LINE_ENTRY, 0};
    if (line.kind == LINE_FRESH || line.kind == LINE_UNKNOWN || !prints_one_line(s->expr))
        return (Line){LINE_UNKNOWN, 0};
    return (Line){line.kind == LINE_COMMENT ? LINE_COMMENT : LINE_ENTRY, 0};
}

static Line follow_branch(Follower *f, const Statement *s, Line line)
{
    Line body = follow(f, s->as.branch.body, line);
    if (s->kind == STATEMENT_RANGE && !f->looking_back && body.kind != line.kind)
        follow(&(Follower){.lint = f->lint, .looking_back = true}, s->as.branch.body, body);
    return merge(body, follow(f, s->as.branch.otherwise, line));
}

static Line follow(Follower *f, const Statement *s, Line line)
{
    for (; s && !(f->looking_back && line.kind == LINE_UNKNOWN); s = s->next) {
        if (s->kind == STATEMENT_TEXT) {
            check_text(f, s, line);
            line = after_text(line, s->as.text);
        } else if (s->kind == STATEMENT_PRINT) {
            line = follow_print(f, s, line);
        } else if (s->kind == STATEMENT_IF || s->kind == STATEMENT_WITH ||
                   s->kind == STATEMENT_RANGE) {
            line = follow_branch(f, s, line);
            continue;
        } else if (s->kind == STATEMENT_SET) {
            continue;
        } else {
            line = (Line){LINE_UNKNOWN, 0};
        }
        if (f->looking_back)
            return (Line){LINE_UNKNOWN, 0};
    }
    return line;
}

void layout_check(Lint *lint, const Template *template)
{
    Line start = {template == template->file->root ? LINE_FRESH : LINE_UNKNOWN, 0};
    follow(&(Follower){.lint = lint, .looking_back = false}, template->body, start);
}

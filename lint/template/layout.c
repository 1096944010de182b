/* Tracks the state of the output line from one statement to the next. */
#include "lint/template/layout.h"

typedef struct {
    Lint *lint;
    LayoutVisit *visit;
    bool looking_back; /* on a range's second turn: only the first thing written matters */
} Follower;

static Line follow(Follower *f, const Statement *s, Line line);

static Line merge(Line a, Line b)
{
    return a.kind == b.kind && a.spaces == b.spaces ? a : (Line){LINE_UNKNOWN, 0};
}

bool layout_is_key_line(const YamlLine *yaml)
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
        line.kind = yaml.item || layout_is_key_line(&yaml) ? LINE_ENTRY : LINE_UNKNOWN;
    }
    if (line.kind != LINE_ENTRY && line.kind != LINE_WAITING)
        return (Line){line.kind, 0};
    return (Line){strchr(",[{(", last) ? LINE_UNKNOWN : last == ' ' ? LINE_WAITING : LINE_ENTRY, 0};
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

bool layout_dumps_yaml(const Expr *e)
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

bool layout_indents_dump(const Expr *e)
{
    e = without_parentheses(e);
    return calls(e, TRAIT_INDENTS) && layout_dumps_yaml(e->args[e->arg_count - 1]);
}

bool layout_indents_in_line(const Expr *e)
{
    e = without_parentheses(e);
    return layout_indents_dump(e) && !calls(e, TRAIT_STARTS_LINE);
}

bool layout_indent_width(const Expr *e, size_t *width, bool *starts_line)
{
    e = without_parentheses(e);
    if (!calls(e, TRAIT_INDENTS))
        return false;
    const Expr *number = e->args[0];
    if (number->kind != EXPR_CONSTANT || number->as.constant.kind != VALUE_INT ||
        number->as.constant.as.i < 0)
        return false;
    *width = (size_t)number->as.constant.as.i;
    *starts_line = calls(e, TRAIT_STARTS_LINE);
    return true;
}

static Line after_print(Line line, const Statement *s)
{
    if (layout_indents_dump(s->expr))
        return (Line){LINE_ENTRY, 0};
    if (line.kind == LINE_FRESH || line.kind == LINE_UNKNOWN || !prints_one_line(s->expr))
        return (Line){LINE_UNKNOWN, 0};
    return (Line){line.kind == LINE_COMMENT ? LINE_COMMENT : LINE_ENTRY, 0};
}

static Line follow_branch(Follower *f, const Statement *s, Line line)
{
    Line body = follow(f, s->as.branch.body, line);
    if (s->kind == STATEMENT_RANGE && !f->looking_back && body.kind != line.kind)
        follow(&(Follower){f->lint, f->visit, .looking_back = true}, s->as.branch.body, body);
    return merge(body, follow(f, s->as.branch.otherwise, line));
}

static Line follow(Follower *f, const Statement *s, Line line)
{
    for (; s && !(f->looking_back && line.kind == LINE_UNKNOWN); s = s->next) {
        if (s->kind == STATEMENT_TEXT) {
            f->visit(f->lint, s, line, f->looking_back);
            line = after_text(line, s->as.text);
        } else if (s->kind == STATEMENT_PRINT) {
            f->visit(f->lint, s, line, f->looking_back);
            line = after_print(line, s);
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

void layout_follow(Lint *lint, const Template *template, LayoutVisit *visit)
{
    Line start = {template == template->file->root ? LINE_FRESH : LINE_UNKNOWN, 0};
    follow(&(Follower){lint, visit, .looking_back = false}, template->body, start);
}

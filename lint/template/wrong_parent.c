/* Lines that are indented below whatever an optional block above them happens to write. Both ways
 * the YAML parses, and often fits the schema, so no render shows a fault. */
#include "lint/template/layout.h"
#include "syntax/yaml/nesting.h"

/* The end of an optional block: deeper lines that come next become a part of it. */
typedef struct {
    const Statement *block; /* NULL when the last line is not the end of one */
    size_t column;
    Str key, rival; /* the key that it opens, and the one that is open without it; or empty */
} Ending;

typedef struct {
    Lint *lint;
    const YamlLevel *level;
    YamlText text;
    size_t arm, arm_count; /* arms are numbered, and a level's `line` is that of its arm */
    bool is_fresh;         /* the output ends with a line break */
    bool ends_in_dump;     /* and not in a line of the template's own */
    size_t dump_column;
    Ending ending;
} Reader;

static void report(Reader *r, Span at)
{
    const Ending *ending = &r->ending;
    Diag *d = ending->key.len
                  ? lint_report(r->lint, at,
                                "this lands under `%.*s` instead of `%.*s` when the block above "
                                "it is on",
                                STR_ARG(ending->key), STR_ARG(ending->rival))
                  : lint_report(r->lint, at,
                                "this lands inside the last entry of the block above it, when "
                                "that block is on");
    diag_label(d, ending->block->span, "this block");
    diag_help(d, "move these lines in front of that block");
}

static void read_line(Reader *r, Span at)
{
    YamlLine line = yaml_line_read(span_text(at));
    if (!str_trim(span_text(at)).len || yaml_text_takes(&r->text, &line) || line.blank)
        return;
    /* Under a key, the schema judges the lines that the template spells out. */
    bool follows_dump = r->ending.block && !r->ending.key.len;
    if (follows_dump && line.indent > r->ending.column && layout_is_key_line(&line) && !line.item)
        report(r, span_of(at.source, at.start + line.indent, at.end));
    r->level = yaml_level_enter(r->lint->arena, r->level, &line, r->arm);
    r->ending.block = NULL;
    r->ends_in_dump = false;
}

static void read_text(Reader *r, const Statement *s)
{
    Str text = s->as.text;
    for (size_t start = 0, end; start < text.len; start = end + 1) {
        end = start +
              str_slice(str_drop(text, start), 0, str_find_char(str_drop(text, start), '\n')).len;
        Span line = span_of(s->span.source, s->span.start + start, s->span.start + end);
        if (start > 0 || r->is_fresh)
            read_line(r, line);
        else if (str_trim(span_text(line)).len)
            r->ending.block = NULL;
    }
    r->is_fresh = str_ends(text, S("\n"));
}

static void read_print(Reader *r, const Statement *s)
{
    size_t column = 0;
    bool starts_line = false;
    bool has_own_lines = layout_indents_dump(s->expr) &&
                         layout_indent_width(s->expr, &column, &starts_line) &&
                         (starts_line || r->is_fresh);
    r->ends_in_dump = has_own_lines && !r->text.least_column;
    r->dump_column = column;
    if (r->ends_in_dump && r->ending.block && r->ending.key.len && column > r->ending.column)
        report(r, s->span);
    r->ending.block = NULL;
    r->is_fresh = false;
}

static const YamlLevel *level_at(const YamlLevel *level, size_t column)
{
    while (level && level->column > column)
        level = level->outer;
    return level && level->column == column ? level : NULL;
}

static bool is_open_key(const YamlLevel *level)
{
    return level && !level->is_item && !level->has_value;
}

/* `with .annotations`, then `annotations:` and a dump, right after the lines of `labels:`. */
static Ending ending_of(const Reader *r, const Statement *block, const YamlLevel *before,
                        size_t outer_arm, size_t arm)
{
    /* A condition such as `or .a .b` may be there for the next block too. */
    if (!r->ends_in_dump || block->as.branch.otherwise || block->expr->kind != EXPR_FIELD)
        return (Ending){0};
    const YamlLevel *opened = r->level;
    if (opened == before)
        return (Ending){.block = block, .column = r->dump_column};
    if (!is_open_key(opened) || opened->line != arm)
        return (Ending){0};
    const YamlLevel *rival = level_at(before, opened->column);
    if (!is_open_key(rival) || rival->line != outer_arm || str_eq(rival->key, opened->key))
        return (Ending){0};
    return (Ending){block, opened->column, opened->key, rival->key};
}

static void read_list(Reader *r, const Statement *s, size_t arm);

static void read_branch(Reader *r, const Statement *s, size_t outer_arm)
{
    const YamlLevel *before = r->level;
    size_t arm = ++r->arm_count;
    r->ends_in_dump = false;
    read_list(r, s->as.branch.body, arm);
    r->ending = ending_of(r, s, before, outer_arm, arm);
    read_list(r, s->as.branch.otherwise, ++r->arm_count);
    if (s->as.branch.otherwise)
        r->ending.block = NULL;
    r->ends_in_dump = false;
}

static void read_list(Reader *r, const Statement *s, size_t arm)
{
    for (; s; s = s->next) {
        r->arm = arm;
        if (s->kind == STATEMENT_TEXT)
            read_text(r, s);
        else if (s->kind == STATEMENT_PRINT)
            read_print(r, s);
        else if (s->kind == STATEMENT_IF || s->kind == STATEMENT_WITH || s->kind == STATEMENT_RANGE)
            read_branch(r, s, arm);
        else if (s->kind != STATEMENT_SET)
            r->ending.block = NULL;
    }
}

static void visit(Lint *lint, const Template *template)
{
    read_list(&(Reader){.lint = lint, .is_fresh = true}, template->body, 0);
}

const Check check_wrong_parent = {
    .id = "wrong-parent",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_BAD_LAYOUT,
    .summary = "an optional block takes over the lines that follow it",
    .why = "Indentation decides what a line belongs to. When a block is put between a key and its "
           "last lines, those lines move into the block as soon as it is on: labels become "
           "annotations, or a container's securityContext goes to a sidecar. The YAML still "
           "parses, so the setting is lost without a word.",
    .bad = "labels:\n  app: web\n{{- with .Values.annotations }}\nannotations:\n"
           "  {{- toYaml . | nindent 2 }}\n{{- end }}\n{{- with .Values.labels }}\n"
           "  {{- toYaml . | nindent 2 }}\n{{- end }}",
    .good = "labels:\n  app: web\n{{- with .Values.labels }}\n  {{- toYaml . | nindent 2 }}\n"
            "{{- end }}\n{{- with .Values.annotations }}\nannotations:\n"
            "  {{- toYaml . | nindent 2 }}\n{{- end }}",
    .on_template = visit,
};

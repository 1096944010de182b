/* A dash in front of a block that is not indented below it. */
#include "lint/template/layout.h"

/*   args:
 *     - {{ toYaml .Values.args | nindent 2 }} */
static void check_statement(Lint *lint, const Statement *s, Line line, bool is_later_turn)
{
    (void)line;
    const Statement *print = s->next;
    if (s->kind != STATEMENT_TEXT || is_later_turn || !print || print->kind != STATEMENT_PRINT)
        return;
    size_t newline = str_find_last_char(s->as.text, '\n'), width;
    bool starts_line;
    if (newline == STR_NONE || !layout_indent_width(print->expr, &width, &starts_line))
        return;
    Str last = str_drop(s->as.text, newline + 1);
    size_t column = last.len - str_trim_left(last).len;
    if (!str_is(str_trim(last), "-") || !starts_line || width > column)
        return;
    size_t dash = s->span.start + newline + 1 + column;
    Diag *d = lint_report(lint, span_of(s->span.source, dash, dash + 1),
                          "this `-` stays empty, so the list gets a null item");
    diag_label(d, print->span, "this starts a new line, which is not indented below the `-`");
    diag_help(d, "take the `-` out if the block is a list; if it is one item, use `nindent %zu`",
              column + 2);
}

static void visit(Lint *lint, const Template *template)
{
    layout_follow(lint, template, check_statement);
}

const Check check_stray_dash = {
    .id = "stray-dash",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_BAD_LAYOUT,
    .summary = "a `-` stands in front of a block that brings its own",
    .why = "The YAML parses, with a null as the list's first item. In a list of strings the API "
           "server stores that as an empty string, so a program starts with an empty first "
           "argument.",
    .bad = "args:\n  - {{ toYaml .Values.args | nindent 2 }}",
    .good = "args:\n  {{- toYaml .Values.args | nindent 2 }}",
    .on_template = visit,
};

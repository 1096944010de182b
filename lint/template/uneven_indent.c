/* A dump after leading spaces: only its first line gets them, with or without `indent`. */
#include "lint/template/layout.h"

/*   nodeSelector:
 *     {{ toYaml .Values.nodeSelector | indent 2 }} */
static void check_statement(Lint *lint, const Statement *s, Line line, bool is_later_turn)
{
    bool follows_spaces = line.kind == LINE_FRESH && line.spaces > 0;
    if (s->kind != STATEMENT_PRINT || !follows_spaces || is_later_turn)
        return;
    bool is_dump = layout_dumps_yaml(s->expr) || layout_indents_in_line(s->expr);
    if (!is_dump || !static_starts_line(s->span))
        return;
    Diag *d = lint_report(lint, s->span,
                          "the first line of this block is indented %zu more than the others",
                          line.spaces);
    diag_note(d, "it works only while the value fits on one line");
    diag_help(d, "open the action with `{{-` and use `nindent`");
}

static void visit(Lint *lint, const Template *template)
{
    layout_follow(lint, template, check_statement);
}

const Check check_uneven_indent = {
    .id = "uneven-indent",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_BAD_LAYOUT,
    .summary = "`toYaml` follows leading spaces, without `nindent`",
    .why = "The spaces before the action are added to the block's first line only. A value with "
           "one key works; with a second, the YAML no longer parses. When preflight can render "
           "such a value, it reports the `yaml-syntax` error instead.",
    .bad = "nodeSelector:\n  {{ toYaml .Values.nodeSelector | indent 2 }}",
    .good = "nodeSelector:\n  {{- toYaml .Values.nodeSelector | nindent 2 }}",
    .on_template = visit,
};

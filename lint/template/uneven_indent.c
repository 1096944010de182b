/* A dump after leading spaces: only its first line gets them, with or without `indent`. */
#include "lint/template/static.h"

void uneven_indent_report(Lint *lint, const Statement *print, size_t spaces)
{
    Diag *d =
        lint_report_as(lint, &check_uneven_indent, print->span,
                       "the first line of this block is indented %zu more than the others", spaces);
    diag_note(d, "it works only while the value fits on one line");
    diag_help(d, "open the action with `{{-` and use `nindent`");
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
};

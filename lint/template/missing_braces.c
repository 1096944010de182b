/* A value's name that stands as text where its value was meant. */
#include "lint/template/static.h"
#include "syntax/yaml/line.h"

static void visit(Lint *lint, const FieldReads *reads)
{
    VEC_EACH (each, &reads->branches) {
        const Statement *branch = *each, *text = branch->as.branch.body;
        if (branch->expr->kind != EXPR_FIELD || !text || text->kind != STATEMENT_TEXT)
            continue;
        Str tested = span_text(branch->expr->span), rest = str_trim_left(text->as.text),
            first = {0};
        str_next_line(&rest, &first);
        Str value = str_trim(yaml_line_read(first).value);
        if (!str_eq(value, tested))
            continue;
        size_t start = text->span.start + (size_t)(value.ptr - text->as.text.ptr);
        Diag *d = lint_report(lint, span_of(text->span.source, start, start + value.len),
                              "this writes the text `%.*s`, and not its value", STR_ARG(value));
        diag_help(d, "write `{{ %.*s }}`", branch->kind == STATEMENT_IF ? (int)value.len : 1,
                  value.ptr);
    }
}

const Check check_missing_braces = {
    .id = "missing-braces",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_LOST_SETTING,
    .summary = "a block tests a value and then writes its name, without `{{ }}`",
    .why = "The output is valid YAML, so the program is given the name as its setting.",
    .bad = "{{- if .Values.expiry }}\nexpiry: .Values.expiry\n{{- end }}",
    .good = "{{- if .Values.expiry }}\nexpiry: {{ .Values.expiry }}\n{{- end }}",
    .on_reads = visit,
};

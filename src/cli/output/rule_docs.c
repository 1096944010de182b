/* `preflight rules` and `preflight explain`. */
#include "cli/output/rule_docs.h"

#include "cli/output/pen.h"
#include "lint/engine.h"
#include "syntax/json/tree.h"

enum { TEXT_WIDTH = 88 };

Str rule_docs_list(Arena *a, bool color)
{
    size_t id_width = 0;
    for (size_t i = 0; i < lint_check_count; i++)
        id_width = MAX(id_width, strlen(lint_checks[i]->id));

    Pen pen = {.out = {.arena = a}, .color = color};
    for (size_t i = 0; i < lint_check_count; i++) {
        const Check *check = lint_checks[i];
        pen_write_padded(&pen, INK_BOLD, str_from(check->id), id_width + 2);
        pen_write_padded(&pen, ink_of_severity(check->severity),
                         str_from(severity_name(check->severity)), sizeof "warning" + 1);
        pen_printf(&pen, INK_PLAIN, "%s%s", check->summary, check->opt_in ? " (opt-in)" : "");
        pen_newline(&pen);
    }
    return pen_finish(&pen);
}

Str rule_docs_json(Arena *a)
{
    JsonTree root = json_tree_new_object(a);
    json_tree_count(root, "version", 1);
    JsonTree rules = json_tree_array(root, "rules");
    for (size_t i = 0; i < lint_check_count; i++) {
        const Check *check = lint_checks[i];
        JsonTree rule = json_tree_object(rules, NULL);
        json_tree_string(rule, "id", str_from(check->id));
        json_tree_string(rule, "severity", str_from(severity_name(check->severity)));
        json_tree_bool(rule, "optIn", check->opt_in);
        json_tree_string(rule, "summary", str_from(check->summary));
        json_tree_string(rule, "why", str_from(check->why));
        json_tree_string(rule, "bad", str_from(check->bad));
        json_tree_string(rule, "good", str_from(check->good));
    }
    return json_tree_print(root);
}

static void add_markdown_example(Buf *out, const char *title, const char *example)
{
    if (example)
        buf_printf(out, "\n%s:\n\n```text\n%.*s\n```\n", title,
                   STR_ARG(str_trim_right(str_from(example))));
}

Str rule_docs_markdown(Arena *a)
{
    Buf out = {.arena = a};
    buf_add_cstr(
        &out,
        "# Rules\n\n"
        "<!-- Written by `make docs` from the rules' own metadata. -->\n\n"
        "A rule gives at most the severity shown, and a lower one when the fault is not proven.\n"
        "`preflight explain RULE` prints the same text. To change a severity or silence a\n"
        "finding, see [Configuration](configuration.md).\n\n"
        "| Rule | Severity | Finds |\n|---|---|---|\n");
    for (size_t i = 0; i < lint_check_count; i++) {
        const Check *check = lint_checks[i];
        Str summary = str_replace(a, str_from(check->summary), S("|"), S("\\|"));
        buf_printf(&out, "| [%s](#%s) | %s%s | %.*s |\n", check->id, check->id,
                   severity_name(check->severity), check->opt_in ? ", opt-in" : "",
                   STR_ARG(summary));
    }
    for (size_t i = 0; i < lint_check_count; i++) {
        const Check *check = lint_checks[i];
        buf_printf(&out, "\n## %s\n\n%.*s\n", check->id,
                   STR_ARG(str_trim_right(str_from(check->why))));
        add_markdown_example(&out, "Reported", check->bad);
        add_markdown_example(&out, "Fine", check->good);
    }
    return buf_str(&out);
}

static void write_example(Pen *pen, Ink ink, const char *title, const char *example)
{
    if (!example)
        return;
    pen_newline(pen);
    pen_paragraph(pen, ink, str_from(title), 0);
    pen_repeat(pen, INK_PLAIN, ' ', 4);
    pen_paragraph(pen, INK_PLAIN, str_from(example), 4);
}

Str rule_docs_explain(Arena *a, const Check *check, bool color)
{
    Pen pen = {.out = {.arena = a}, .color = color};
    pen_printf(&pen, ink_of_severity(check->severity), "%s[%s]", severity_name(check->severity),
               check->id);
    pen_printf(&pen, INK_BOLD, ": %s", check->summary);
    pen_newline(&pen);
    pen_newline(&pen);
    for (Str rest = str_from(check->why), paragraph; str_next_line(&rest, &paragraph);)
        pen_wrap(&pen, paragraph, 0, TEXT_WIDTH);
    write_example(&pen, INK_RED, "Reported:", check->bad);
    write_example(&pen, INK_GREEN, "Fine:", check->good);
    pen_newline(&pen);
    if (check->opt_in)
        pen_printf(&pen, INK_PLAIN, "It is off unless you give `--enable %s`.", check->id);
    else
        pen_printf(&pen, INK_PLAIN,
                   "To silence one finding, put `# preflight: ignore %s` above it.", check->id);
    pen_newline(&pen);
    return pen_finish(&pen);
}

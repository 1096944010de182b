/* Two lines that a trim marker joined, in a render that still parses, or in an arm that no render
 * reached. */
#include "lint/template/layout.h"
#include "lint/template/printed.h"

static Diag *report(Lint *lint, Span at, const char *thing)
{
    Diag *d = lint_report(lint, at, "%s is glued to the end of the line above", thing);
    diag_help(d, "a trim marker removes the line break: take the `-` out of the `-}}` or `{{-` "
                 "between them, or use `nindent` rather than `indent`");
    return d;
}

/* What the next line would be, had it a line of its own; NULL if `text` starts no such thing. */
static const char *glued_thing(Str before, Str text)
{
    char last = before.ptr[before.len - 1];
    if (last == ' ' || last == '\n' || last == '-')
        return NULL;
    Str content = str_trim_left(text);
    size_t gap = text.len - content.len;
    if (str_contains(str_slice(text, 0, gap), S("\n")))
        return NULL;
    if (gap != 1 && str_starts(content, S("- ")))
        return "a list item";
    if (gap == 0 && (str_is(content, "---") || str_starts(content, S("---\n"))))
        return "a document separator";
    if (gap != 1 && char_is_alnum(last) && STR_IN(content, "null", "{}", "[]"))
        return "an empty value";
    return NULL;
}

/* Whether the template has the byte at the start of a line, or prints it from an action there. */
static bool was_written_apart(Lint *lint, Span seam)
{
    Origin origin, before;
    /* With no template to look at, `pre- and post-install` or a quoted `{{- end }}` is only text.
     */
    if (!span_trace(seam, lint->arena, &origin))
        return !str_starts(span_text(seam), S("- "));
    span_trace(span_of(seam.source, seam.start - 1, seam.start), lint->arena, &before);
    bool same_action = !origin.literal && before.template.source == origin.template.source &&
                       before.template.start == origin.template.start;
    return !same_action && static_starts_line(origin.template);
}

static bool visit(Lint *lint, const Node *node)
{
    if (node->style != STYLE_PLAIN || !node_is_string(node))
        return false;
    Str text = span_text(node->span);
    /* Every seam brings a space, or ends the text with one of these. */
    if (!text.len || (!strchr("-l}]", text.ptr[text.len - 1]) && !str_has_char(text, ' ')))
        return false;
    for (size_t at = 1; at < text.len; at++) {
        char c = text.ptr[at];
        if (c != ' ' && c != '-' && c != '{' && c != '[' && at + 4 != text.len)
            continue;
        const char *thing = glued_thing(str_slice(text, 0, at), str_drop(text, at));
        Span seam = span_of(node->span.source, node->span.start + at, node->span.end);
        if (thing && was_written_apart(lint, seam)) {
            report(lint, seam, thing)->blame = BLAME_TEMPLATE;
            return true;
        }
    }
    return false;
}

static void on_object(Lint *lint, const Object *object)
{
    printed_walk(lint, object, visit);
}

/* A line of the template's own, after a marker that takes the break before it:
 *   - watch
 *   {{- if .Values.write -}}
 *   - update */
static void check_text(Lint *lint, const Statement *s, Line line, bool is_later_turn)
{
    Str first, rest = s->as.text;
    if (char_is_space(rest.ptr[0]) || !static_starts_line(s->span))
        return;
    str_next_line(&rest, &first);
    YamlLine yaml = yaml_line_read(first);
    const char *thing;
    if (str_is(str_trim(first), "---") && line.kind == LINE_ENTRY)
        thing = "a document separator";
    else if (yaml.item)
        thing = "a list item";
    else if (layout_is_key_line(&yaml))
        thing = "a key";
    else
        return;
    Diag *d =
        report(lint, span_of(s->span.source, s->span.start, s->span.start + first.len), thing);
    if (line.kind == LINE_COMMENT)
        diag_note(d, "that line is a comment, so this one is lost");
    if (is_later_turn)
        diag_note(d, "this happens from the second item of the `range` on");
}

/* `indent`, unlike `nindent`, does not give back the break that a marker took:
 *   env:
 *     {{- toYaml .Values.env | indent 2 }} */
static void check_statement(Lint *lint, const Statement *s, Line line, bool is_later_turn)
{
    bool line_is_full = line.kind == LINE_ENTRY || line.kind == LINE_COMMENT;
    if (!line_is_full)
        return;
    if (s->kind == STATEMENT_TEXT)
        check_text(lint, s, line, is_later_turn);
    else if (layout_indents_in_line(s->expr) && static_starts_line(s->span))
        report(lint, s->span, "a block");
}

static void on_template(Lint *lint, const Template *template)
{
    layout_follow(lint, template, check_statement);
}

const Check check_glued_line = {
    .id = "glued-line",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_GLUED_LINES,
    .summary = "a trim marker joins two lines of YAML",
    .why = "`{{-` and `-}}` remove line breaks too. When the next key, list item or `---` lands at "
           "the end of the line above, it becomes part of that line's value or comment. The YAML "
           "often still parses, so the setting is lost without a word.",
    .bad = "- watch\n{{- if .Values.write -}}\n- update\n{{- end }}",
    .good = "- watch\n{{- if .Values.write }}\n- update\n{{- end }}",
    .on_object = on_object,
    .on_template = on_template,
};

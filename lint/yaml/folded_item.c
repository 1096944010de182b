/* A list item indented under the text item above it is read as more of that text. */
#include "lint/check.h"

/* Writers of YAML fold a long text past this column, sometimes just before a dash. */
enum { FOLD_COLUMN = 80 };

static size_t indent_of(Span line)
{
    return span_text(line).len - str_trim_left(span_text(line)).len;
}

static void check_item(Lint *lint, const Node *item)
{
    Str written = span_text(item->span);
    size_t line_break = written.len == item->len ? STR_NONE : str_find_char(written, '\n');
    if (line_break == STR_NONE)
        return;
    Str next = str_trim_left(str_drop(written, line_break));
    const Source *source = item->span.source;
    Span first = source_line_at(source, item->span.start);
    if (!str_starts(next, S("- ")) ||
        (first.end - first.start > FOLD_COLUMN && !str_starts(next, S("- -"))))
        return;
    Span line = source_line_at(source, (uint32_t)(item->span.end - next.len));
    int surplus = (int)indent_of(line) - (int)indent_of(first);
    Diag *d =
        lint_report(lint, span_of(source, item->span.end - next.len, line.end),
                    "this list item is indented too far, so it is read as part of the one above");
    d->blame = BLAME_LAYOUT;
    diag_label(d, span_of(source, item->span.start, first.end), "the two become one text");
    diag_help(d, "line the dashes up; if it is one text, put it in quotes");
    diag_shift(d, span_of(source, line.start, source_line_at(source, item->span.end - 1).end),
               -surplus);
    diag_shift(d, first, surplus);
}

static void walk(Lint *lint, const Node *node)
{
    NODE_EACH_ITEM (item, node) {
        if (node_is_string(item) && item->style == STYLE_PLAIN && node->style != STYLE_FLOW)
            check_item(lint, item);
        else
            walk(lint, item);
    }
    NODE_EACH_PAIR (pair, node)
        if (node_count(&pair->value))
            walk(lint, &pair->value);
}

static void on_object(Lint *lint, const Object *object)
{
    walk(lint, object->root);
}

const Check check_folded_item = {
    .id = "folded-item",
    .severity = SEVERITY_WARNING,
    .finds = FINDS_BAD_LAYOUT,
    .fix = FIX_LAYOUT,
    .summary = "a list item is indented under the one above, and becomes part of its text",
    .why = "Unquoted text may go on over deeper lines, so the YAML parses and the API server takes "
           "it. The container then gets one argument, `--a - --b`, in place of two. `--fix` lines "
           "the items up.",
    .bad = "args:\n  - --port=80\n    - --verbose",
    .good = "args:\n  - --port=80\n  - --verbose",
    .on_object = on_object,
};

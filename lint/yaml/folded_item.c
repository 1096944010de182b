/* A list item indented under the text item above it is read as more of that text. */
#include "lint/check.h"

enum { FOLD_COLUMN = 80 };

/* kubectl and other writers of YAML wrap a long text near column 80, which may be before a dash:
 *     - wget -qO- https://example.com/a/long/path/... | tar -xzf
 *       - -C /data
 * A lone flag above another is two items at any length. */
static bool is_wrapped(Span first_line, Str first_part, Str next)
{
    bool is_lone_flag = str_starts(first_part, S("-")) && !str_contains(first_part, S(" "));
    if (is_lone_flag && str_starts(next, S("- -")))
        return false;
    return span_text(first_line).len + strlen(" -") > FOLD_COLUMN;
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
    if (!str_starts(next, S("- ")) || is_wrapped(first, str_slice(written, 0, line_break), next))
        return;
    Span line = source_line_at(source, (uint32_t)(item->span.end - next.len));
    Diag *d =
        lint_report(lint, span_of(source, item->span.end - next.len, line.end),
                    "this list item is indented too far, so it is read as part of the one above");
    d->blame = BLAME_LAYOUT;
    diag_label(d, span_of(source, item->span.start, first.end), "the two become one text");
    diag_help(d, "line the dashes up; if it is one text, put it in quotes");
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
    .summary = "a list item is indented under the one above, and becomes part of its text",
    .why = "Unquoted text may go on over deeper lines, so the YAML parses and the API server takes "
           "it. The container then gets one argument, `--a - --b`, in place of two.",
    .bad = "args:\n  - --port=80\n    - --verbose",
    .good = "args:\n  - --port=80\n  - --verbose",
    .on_object = on_object,
};

/* Word processors, chats and blogs turn `"` into curly quotes and `--` into a long dash. YAML takes
 * both for ordinary letters, so they reach the program. */
#include "lint/object/pasted_punctuation.h"

#include "lint/check.h"

enum { MARK_BYTES = 3 }; /* each of these marks, in UTF-8 */

static bool starts_with_quote(Str text)
{
    return STR_IN(str_slice(text, 0, MARK_BYTES), "“", "”", "‘", "’", "„");
}

static bool starts_with_dash(Str text)
{
    return STR_IN(str_slice(text, 0, MARK_BYTES), "–", "—", "‐", "‑", "−");
}

/* `“web:1.0”` and `--name=“web”`, but not `echo “hello”` or `it’s`. */
static bool is_in_curly_quotes(Str text)
{
    Str flag, value;
    if (str_starts(text, S("-")) && str_cut(text, '=', &flag, &value))
        text = value;
    return text.len >= 2 * MARK_BYTES && starts_with_quote(text) &&
           starts_with_quote(str_drop(text, text.len - MARK_BYTES));
}

/* `–verbose` and `curl –s URL`, but not `done – exiting` or `1–5`. */
static bool has_dashed_flag(Str text)
{
    for (Str word; str_next_word(&text, &word);) {
        word = str_strip_prefix(word, S("-"));
        if (!starts_with_dash(word))
            continue;
        while (starts_with_dash(word))
            word = str_drop(word, MARK_BYTES);
        word = str_strip_prefix(word, S("-"));
        if (word.len && char_is_alpha(word.ptr[0]))
            return true;
    }
    return false;
}

static bool has_dash(Str text)
{
    for (; text.len; text = str_drop(text, 1))
        if ((unsigned char)text.ptr[0] >= 0x80 && starts_with_dash(text))
            return true;
    return false;
}

bool image_has_pasted_punctuation(Str image)
{
    return starts_with_quote(image) || has_dash(image);
}

static void report_quotes(Lint *lint, const Node *node, const char *what)
{
    diag_help(lint_report(lint, node->span,
                          "this %s is in curly quotes, which YAML keeps as part of the text", what),
              "retype them as `\"`, or remove them");
}

static void report_dash(Lint *lint, const Node *node, const char *what)
{
    diag_help(lint_report(lint, node->span, "this %s has a typographic dash in place of `-`", what),
              "retype it as `-`, or as `--` before a long flag");
}

static void check_arguments(Lint *lint, const Node *list)
{
    NODE_EACH_ITEM (item, list) {
        if (is_in_curly_quotes(node_text(item)))
            report_quotes(lint, item, "argument");
        else if (has_dashed_flag(node_text(item)))
            report_dash(lint, item, "argument");
    }
}

static void visit(Lint *lint, const Container *container)
{
    const Node *image = node_get(container->node, "image");
    if (starts_with_quote(container->image))
        report_quotes(lint, image, "image");
    else if (has_dash(container->image))
        report_dash(lint, image, "image");
    check_arguments(lint, node_get(container->node, "command"));
    check_arguments(lint, node_get(container->node, "args"));
    const Node *env = node_get(container->node, "env");
    NODE_EACH_ITEM (variable, env) {
        const Node *value = node_get(variable, "value");
        if (is_in_curly_quotes(node_text(value)))
            report_quotes(lint, value, "value");
    }
}

const Check check_pasted_punctuation = {
    .id = "pasted-punctuation",
    .severity = SEVERITY_WARNING,
    .summary = "an image, an argument or a variable has curly quotes or a typographic dash",
    .why = "Text that is copied from a document or a chat often has them in place of `\"` and `-`. "
           "The API server accepts the pod. Then the image cannot be pulled, or the program gets "
           "the quotes as part of a value and does not know the flag. Retype them.",
    .bad = "args: [“--port=80”, –verbose]",
    .good = "args: [\"--port=80\", --verbose]",
    .on_container = visit,
};

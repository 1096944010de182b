/* Go's debugging notation in a manifest: a value was printed that has no form as text. */
#include "lint/template/printed.h"

extern const Check check_unformatted_value;

enum { SHORT_TEXT = 256 }; /* longer texts are dashboards and rules, with exponents of their own */

static Span part_of(Span whole, size_t start, size_t length)
{
    return span_of(whole.source, whole.start + start, MIN(whole.end, whole.start + start + length));
}

/* The length of "%!s(int=" or "%!d(MISSING)" and the like at the start of `text`, else 0. */
static size_t printf_mistake_length(Str text)
{
    size_t open = text.len > 3 && char_is_alpha(text.ptr[2]) ? 3 : 2;
    Str inside = str_drop(text, open);
    static const char *const notes[] = {
        "(<nil>)",   "(MISSING)", "(EXTRA ", "(BADINDEX)", "(NOVERB)", "(BADWIDTH)",
        "(BADPREC)", "(string=",  "(bool=",  "(int=",      "(int64=",  "(float64=",
    };
    for (size_t i = 0; i < COUNT(notes); i++)
        if (str_starts(inside, str_from(notes[i])))
            return open + strlen(notes[i]);
    return 0;
}

/* The length of "map[]" or "map[key:" at the start of `text`, else 0. */
static size_t printed_map_length(Str text)
{
    size_t at = strlen("map[");
    while (at < text.len && (char_is_alnum(text.ptr[at]) || strchr("_./-", text.ptr[at])))
        at++;
    return at < text.len && text.ptr[at] == (at == strlen("map[") ? ']' : ':') ? at + 1 : 0;
}

static bool report(Lint *lint, Span slip, const char *message, const char *help)
{
    if (printed_is_quotation(lint, slip))
        return false;
    Diag *d = lint_report(lint, slip, "%s", message);
    d->blame = BLAME_TEMPLATE;
    d->help = str_from(help);
    return true;
}

static bool report_printf_mistake(Lint *lint, Span slip)
{
    Str text = span_text(slip);
    if (str_ends(text, S("<nil>)")))
        return report(lint, slip,
                      "`printf` is given a value that is not set, and prints `%!s(<nil>)`",
                      "give the value a default, or test it with `if`");
    if (str_ends(text, S("=")))
        return report(lint, slip,
                      "a `printf` verb does not fit its value, so the text has `%!...(type=...)`",
                      "use `%v`; a number from a values file is a float, so `%d` needs `int`");
    return report(lint, slip,
                  "`printf` has more or fewer values than verbs, and says so in the text",
                  "give it one value for each verb, and write a percent sign as `%%`");
}

static bool check_at(Lint *lint, Span scalar, size_t at)
{
    Str text = span_text(scalar), rest = str_drop(text, at);
    size_t length;
    if (str_starts(rest, S("%!")) && (length = printf_mistake_length(rest)))
        return report_printf_mistake(lint, part_of(scalar, at, length));
    if (str_starts(rest, S("Error: 'error converting YAML")))
        return report(
            lint, part_of(scalar, at, strlen("Error: 'error converting YAML")),
            "`fromYaml` cannot read this, and its `Error` is printed in its place",
            "check the indentation and trim markers of this line and of those just above");
    if (str_starts(rest, S("<nil>")) && !(at > 0 && text.ptr[at - 1] == '('))
        return report(lint, part_of(scalar, at, strlen("<nil>")),
                      "a value that is not set is printed as `<nil>`",
                      "give the value a default, or test it with `if`");
    if (str_starts(rest, S("map[")) && !(at > 0 && char_is_alnum(text.ptr[at - 1])) &&
        (length = printed_map_length(rest)))
        return report(
            lint, part_of(scalar, at, length), "a map is printed in Go's notation, as `map[...]`",
            "pipe it to `toYaml` and `nindent`, or to `toJson`, or print one of its keys");
    return false;
}

/* Go prints a list as [a b], which YAML reads as the one item "a b". */
static bool check_list(Lint *lint, const Node *list)
{
    const Node *item = node_item(list, 0);
    if (list->style != STYLE_FLOW || list->len != 1 || !node_is_string(item) ||
        item->style != STYLE_PLAIN || item->span.start != list->span.start + 1 ||
        !str_contains(node_text(item), S(" ")) || str_starts(node_text(item), S("map[")))
        return false;
    return report(lint, list->span,
                  "a list is printed in Go's notation, without commas, so it reads as one item",
                  "pipe it to `toJson`, or to `toYaml` and `nindent`");
}

/* A number from a values file is a float, and Go prints a large one as 1e+06. That is still the
 * same number to YAML, but not inside a string. */
static bool check_exponent(Lint *lint, const Node *node)
{
    Str text = span_text(node->span);
    size_t at = text.len <= SHORT_TEXT ? str_find(text, S("e+")) : STR_NONE;
    Origin origin;
    if (at == STR_NONE || at == 0 || at + 4 > text.len || !char_is_digit(text.ptr[at - 1]) ||
        !char_is_digit(text.ptr[at + 2]) || !char_is_digit(text.ptr[at + 3]))
        return false;
    Span slip = part_of(node->span, at - 1, strlen("1e+06"));
    int64_t number;
    if (!span_trace(slip, lint->arena, &origin) || !str_to_i64(span_text(origin.value), &number))
        return false;
    return report(lint, slip, "a large whole number is printed with an exponent, as in `1e+06`",
                  "pass it through `int64`");
}

static bool visit(Lint *lint, const Node *node)
{
    if (node_is_list(node))
        return check_list(lint, node);
    if (check_exponent(lint, node))
        return true;
    /* The rarest byte of each slip, and how far into the slip it lies. */
    static const struct {
        char byte;
        size_t offset;
    } marks[] = {{'!', 1}, {'<', 0}, {'[', 3}, {'Y', 25}};
    Str text = span_text(node->span);
    for (size_t i = 0; i < COUNT(marks); i++) {
        size_t found;
        for (size_t at = marks[i].offset;
             (found = str_find_char(str_drop(text, at), marks[i].byte)) != STR_NONE;
             at += found + 1)
            if (check_at(lint, node->span, at + found - marks[i].offset))
                return true;
    }
    return false;
}

/* Most documents hold none of these, and are not walked. */
static bool may_have_slip(Str text)
{
    return str_has_char(text, '[') || str_has_char(text, '!') || str_has_char(text, '<') ||
           str_has_char(text, '+') || str_contains(text, S("YAML to JSON"));
}

static void on_object(Lint *lint, const Object *object)
{
    if (may_have_slip(span_text(object->document)))
        printed_walk(lint, object, visit);
}

const Check check_unformatted_value = {
    .id = "unformatted-value",
    .severity = SEVERITY_WARNING,
    .summary =
        "a template prints `%!s(<nil>)`, `<nil>`, `map[...]`, `1e+06` or a list without commas",
    .why = "Go prints a missing value, a map, a list, or a value that does not fit its `printf` "
           "verb in a notation meant for debugging. Helm does not complain and the YAML parses, so "
           "the workload starts with that text in an image name, an argument or a setting.",
    .bad = "image: {{ printf \"%s:%s\" .Values.repository .Values.tag }}  # no tag is set",
    .good = "image: {{ printf \"%s:%s\" .Values.repository (.Values.tag | default \"1.0\") }}",
    .on_object = on_object,
};

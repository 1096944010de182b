/* Words for a syntax error that moving some lines would cure. */
#include "lint/yaml/indentation.h"

#include <stdlib.h>

#include "diag/finding.h"
#include "lint/yaml/repair.h"

enum { OFFERED_MOVES = 4, KEY_BYTES = 40 };

/* From the line's first character to the end of its key, or of the line. */
static Span head_of(const OutlineLine *line)
{
    Span span = line->span;
    const YamlLine *yaml = &line->yaml;
    if (yaml->key.len && !line->text)
        span.end = (uint32_t)(yaml->key.ptr + yaml->key.len - span.source->text.ptr);
    span.start += (uint32_t)yaml->indent;
    return span;
}

/* Rendered keys may come from values, and differ from one branch to the next. */
static Str name_of(Arena *a, const OutlineLine *line, const char *determiner)
{
    Origin origin;
    bool from_values = span_trace(head_of(line), a, &origin) && !origin.literal;
    if (line->yaml.item && !line->text)
        return str_format(a, "%s list item", determiner);
    if (!line->yaml.key.len || line->text || from_values)
        return str_format(a, "%s line", determiner);
    Str key = str_excerpt(a, line->yaml.key, KEY_BYTES);
    return str_format(a, "`%.*s`", STR_ARG(key));
}

static Str goal_of(Arena *a, const OutlineLines *lines, const Move *move)
{
    const OutlineLine *anchor = &lines->items[move->anchor];
    Str name = name_of(a, anchor, "the");
    bool named = str_starts(name, S("`"));
    const char *side = named ? "" : move->anchor < move->first ? " above" : " below";
    if (anchor->yaml.item && !lines->items[move->first].yaml.item && move->kind == MOVE_BESIDE)
        name = S("the keys of the list item");
    switch (move->kind) {
    case MOVE_INTO_TEXT:
        return S("to stay inside the block of text above");
    case MOVE_UNDER:
        return str_format(a, "to sit under %.*s%s", STR_ARG(name), side);
    case MOVE_ABOVE:
        return str_format(a, "to hold %.*s%s", STR_ARG(name), side);
    default:
        return str_format(a, "to line up with %.*s%s", STR_ARG(name), side);
    }
}

static bool same_span(Span a, Span b)
{
    return a.source == b.source && a.start == b.start;
}

/* `  {{ include "x" . | indent 2 }}` */
static bool is_indented_twice(Span number)
{
    Str line = span_text(source_line_at(number.source, number.start)), action = str_trim_left(line);
    return action.len < line.len && str_starts(action, S("{{ ")) &&
           str_contains(action, S(" indent "));
}

/* Advice in terms of the template, where one action printed the lines. False otherwise. */
static bool help_with_action(Arena *a, Diag *d, const OutlineLines *lines, const Move *move)
{
    Origin moved, anchor;
    if (!span_trace(head_of(&lines->items[move->first]), a, &moved) ||
        !span_trace(head_of(&lines->items[move->anchor]), a, &anchor))
        return false;
    int64_t number;
    Span blamed = diag_blamed_span(d, a);
    bool is_at_number = str_to_i64(span_text(blamed), &number) &&
                        str_ends(str_slice(blamed.source->text, 0, blamed.start), S("indent "));
    bool one_action = (!moved.literal && same_span(moved.template, anchor.template)) ||
                      (moved.indent.source && same_span(moved.indent, anchor.indent) &&
                       is_indented_twice(moved.indent));
    if (one_action)
        diag_help(d, "the spaces before an action indent only its first line: start the action "
                     "with `{{-` and pipe it to `nindent`");
    else if (is_at_number && number + move->columns >= 0)
        diag_help(d, "indent by %d instead of %d", (int)number + move->columns, (int)number);
    else
        return false;
    return true;
}

static Diag *report_move(Lint *lint, Arena *a, const OutlineLines *lines, const Move *move)
{
    const OutlineLine *line = &lines->items[move->first], *anchor = &lines->items[move->anchor];
    Str name = name_of(a, line, "this"), goal = goal_of(a, lines, move);
    int count = abs(move->columns);
    const char *plural = count == 1 ? "" : "s";
    Diag *d =
        lint_report(lint, head_of(line), "%.*s is indented %d space%s too %s %.*s", STR_ARG(name),
                    count, plural, move->columns > 0 ? "little" : "far", STR_ARG(goal));
    d->blame = BLAME_LAYOUT;
    diag_label(d, head_of(anchor), "this one is indented %zu", anchor->yaml.indent);
    if (help_with_action(a, d, lines, move))
        return d;

    /* A pod's `imagePullSecrets`, written between two keys of a container. */
    if (move->strands_its_key && move->kind == MOVE_BESIDE && move->anchor > move->first) {
        diag_help(d, "it is no field there, so keep its column and move it below those lines");
        return d;
    }

    size_t more = move->end - move->first - 1;
    Str others = !more                      ? S("")
                 : line->span.source->trace ? S(" and the lines that belong with it")
                 : more == 1                ? S(" and the one below")
                                            : str_format(a, " and the %zu below", more);
    diag_help(d, "move this line%.*s by %d space%s to the %s", STR_ARG(others), count, plural,
              move->columns > 0 ? "right" : "left");
    return d;
}

/* A `resources:` block between two items of `env` parses once it is moved into the first item, but
 * is no field of that. The key is at its right column, and the item below it has lost its list. */
static bool cuts_a_list(const OutlineLines *lines, const Move *move)
{
    const YamlLine *key = &lines->items[move->first].yaml,
                   *anchor = &lines->items[move->anchor].yaml;
    bool joins_an_item = move->kind == MOVE_BESIDE && !key->item && anchor->item;
    return joins_an_item && move->anchor > move->first && move->strands_its_key;
}

static Diag *report_stranded_item(Lint *lint, const OutlineLines *lines, const Move *move)
{
    Diag *d = lint_report(lint, head_of(&lines->items[move->anchor]),
                          "this list item stands where no list is open");
    d->blame = BLAME_TEMPLATE;
    diag_label(d, head_of(&lines->items[move->first]), "the list above ends at this key");
    diag_help(d, "move the item to its list; if the key stands among that list's items, move the "
                 "key and its lines below the last one");
    return d;
}

Diag *indentation_report(Lint *lint, Arena *scratch, Span document, uint32_t failed_at)
{
    OutlineLines lines = outline_read(scratch, document);
    if (lines.len == 0)
        return NULL;
    Moves moves = repair_search(lint, scratch, document, &lines, outline_find(&lines, failed_at));
    if (moves.len == 0)
        return NULL;
    /* Unless some other move does better, no column is to blame. */
    VEC_EACH (move, &moves)
        if (cuts_a_list(&lines, move) && move->faults <= moves.items[0].faults)
            return report_stranded_item(lint, &lines, move);
    Diag *d = report_move(lint, scratch, &lines, &moves.items[0]);
    for (size_t i = 0; i < MIN(moves.len, OFFERED_MOVES); i++)
        diag_shift(d, repair_span(&lines, &moves.items[i]), moves.items[i].columns);
    return d;
}

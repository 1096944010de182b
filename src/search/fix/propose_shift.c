/* Turns "these rendered lines belong so many columns over" into edits of what wrote them. */
#include "base/core/buf.h"
#include "search/fix/propose.h"

enum { MOST_LINES_TRACED = 400, INNER_LEVEL_COST = 40, WITH_CHILDREN_COST = 1 };

void proposals_add(Proposals *out, const Source *file, Str text, int cost)
{
    if (str_eq(text, file->text))
        return;
    VEC_EACH (other, &out->list) {
        if (other->file == file && str_eq(other->text, text)) {
            other->cost = MIN(other->cost, cost);
            return;
        }
    }
    VEC_PUSH(out->arena, &out->list, (Proposal){file, text, cost});
}

Str propose_find_width(Str text)
{
    Str found = {0};
    for (size_t at; (at = str_find(text, S("indent "))) != STR_NONE;) {
        text = str_trim_left(str_drop(text, at + strlen("indent ")));
        size_t digits = str_leading_digits(text);
        if (digits > 0 && digits < 4)
            found = str_slice(text, 0, digits);
    }
    return found;
}

/* A line with an action that prints nothing, or nothing at that column. */
static bool is_control(Str content)
{
    Str inside = str_strip_prefix(str_strip_prefix(content, S("{{")), S("-")), word, next;
    if (!str_starts(content, S("{{")) || !str_next_word(&inside, &word))
        return false;
    return STR_IN(word, "if", "else", "end", "end}}", "with", "range", "define") ||
           str_starts(word, S("/*")) || (str_next_word(&inside, &next) && STR_IN(next, ":=", "="));
}

typedef struct {
    Buf out;
    int columns;
    bool is_template;
    bool text_has_moved;
} Mover;

/* Whether the line's own spaces stay, since they do not reach the output. Before a trim marker they
 * are only for the eye, and follow the text above or the number that they matched. */
static bool keeps_its_spaces(const Mover *m, Str content, size_t spaces, int64_t width)
{
    if (content.ptr[0] == '#')
        return (long)spaces + m->columns < 0;
    if (!m->is_template || !str_starts(content, S("{{")))
        return false;
    if (!str_starts(content, S("{{- ")))
        return width >= 0 && !str_contains(content, S("trim"));
    return spaces == 0 || (long)spaces + m->columns < 0 ||
           !(m->text_has_moved || width == (int64_t)spaces);
}

/* False when no edit can move the line that far. */
static bool move_line(Mover *m, Str line)
{
    size_t spaces = str_leading(line, ' ');
    Str content = str_drop(line, spaces);
    if (!str_trim(content).len || (m->is_template && is_control(content))) {
        buf_add(&m->out, line);
        return true;
    }
    Str digits =
        m->is_template && str_contains(line, S("}}")) ? propose_find_width(content) : (Str){0};
    int64_t width = -1;
    if (digits.len && (!str_to_i64(digits, &width) || width + m->columns < 0))
        return false;
    bool stays = keeps_its_spaces(m, content, spaces, width);
    /* No number lines up a block whose first line also gets the spaces before its action. */
    bool uneven = stays && spaces > 0 && digits.len && !str_contains(content, S("nindent")) &&
                  !str_starts(content, S("{{- "));
    long moved = (long)spaces + (stays ? 0 : m->columns);
    if (moved < 0 || uneven)
        return false;
    m->text_has_moved |= !stays;
    buf_repeat(&m->out, ' ', (size_t)moved);
    if (digits.len) {
        size_t at = (size_t)(digits.ptr - content.ptr);
        buf_printf(&m->out, "%.*s%d", STR_ARG(str_slice(content, 0, at)), (int)width + m->columns);
        content = str_drop(content, at + digits.len);
    }
    buf_add(&m->out, content);
    return true;
}

static void shift_lines(Proposals *out, Span lines, int columns, bool is_template, int cost)
{
    Str text = lines.source->text, line;
    size_t start = source_line_at(lines.source, lines.start).start;
    size_t end = source_line_at(lines.source, MAX(lines.end, lines.start + 1) - 1).end;
    Mover m = {.out.arena = out->arena, .columns = columns, .is_template = is_template};
    buf_reserve(&m.out, text.len);
    buf_add(&m.out, str_slice(text, 0, start));
    for (Str rest = str_slice(text, start, end); str_next(&rest, '\n', &line);) {
        if (!move_line(&m, line))
            return;
        if (line.ptr + line.len < text.ptr + end)
            buf_add_char(&m.out, '\n');
    }
    buf_add(&m.out, str_drop(text, end));
    proposals_add(out, lines.source, buf_str(&m.out), cost);
}

/* Takes in the deeper lines that follow, which this render may have left out. */
static Span with_children(Span lines)
{
    const Source *file = lines.source;
    size_t depth = str_leading(span_text(source_line_at(file, lines.start)), ' ');
    Str rest = str_drop(file->text, lines.end), line;
    str_next_line(&rest, &line);
    while (str_next_line(&rest, &line)) {
        Str content = str_trim(line), width = propose_find_width(content);
        uint64_t column = str_leading(line, ' ');
        if (!content.len || is_control(content))
            continue;
        if (width.len && str_starts(content, S("{{")))
            str_to_u64(width, &column);
        if (column <= depth)
            break;
        lines.end = (uint32_t)(line.ptr + line.len - file->text.ptr);
    }
    return lines;
}

/* From the first line to the `end` or `else` of the branch that holds it. */
static Span rest_of_branch(Span lines)
{
    Span line = source_line_at(lines.source, lines.start);
    Str rest = str_drop(lines.source->text, line.start), text, word;
    for (int depth = 0; str_next_line(&rest, &text);) {
        Str inside = str_strip_prefix(str_strip_prefix(str_trim(text), S("{{")), S("-"));
        if (is_control(str_trim(text)) && str_next_word(&inside, &word)) {
            if (!depth && STR_IN(word, "else", "end", "end}}"))
                return line;
            depth += STR_IN(word, "if", "with", "range") - STR_IN(word, "end", "end}}");
        }
        line.end = (uint32_t)(text.ptr + text.len - lines.source->text.ptr);
    }
    return lines;
}

/* Level 0 is the place in the rendered file; each further one lies in the helper called there. */
static Span place_at_level(const Origin *origin, size_t level)
{
    if (level > origin->include_count)
        return (Span){0};
    if (level < origin->include_count)
        return origin->includes[origin->include_count - 1 - level];
    Span span = origin->template;
    span.end = origin->literal ? span.start + 1 : span.end;
    return span;
}

typedef VEC(Origin) Origins;

static bool trace_line(Arena *a, Span line, Origin *out)
{
    Str content = str_trim_left(span_text(line));
    return content.len &&
           span_trace(span_of(line.source, line.end - content.len, line.end), a, out);
}

static Origins trace_lines(Arena *a, Span lines)
{
    Origins origins = {0};
    Str rest = span_text(lines), line;
    while (origins.len < MOST_LINES_TRACED && str_next_line(&rest, &line)) {
        size_t start = (size_t)(line.ptr - lines.source->text.ptr);
        Origin origin;
        if (trace_line(a, span_of(lines.source, start, start + line.len), &origin))
            VEC_PUSH(a, &origins, origin);
    }
    return origins;
}

/* The template text that wrote all the lines; nowhere unless that is in one file. */
static Span cover(const Origins *origins, size_t level)
{
    Span all = place_at_level(&origins->items[0], level);
    VEC_EACH (origin, origins) {
        Span place = place_at_level(origin, level);
        if (place.source != all.source)
            return (Span){0};
        all = span_of(all.source, MIN(all.start, place.start), MAX(all.end, place.end));
    }
    return all;
}

void propose_shift(Proposals *out, Shift shift, int cost)
{
    if (!shift.lines.source->trace) {
        shift_lines(out, shift.lines, shift.columns, false, cost);
        return;
    }
    Origins origins = trace_lines(out->arena, shift.lines);
    Origin above = {0};
    if (shift.lines.start > 0)
        trace_line(out->arena, source_line_at(shift.lines.source, shift.lines.start - 1), &above);
    for (size_t level = 0; origins.len && level <= origins.items[0].include_count; level++) {
        Span lines = cover(&origins, level), before = place_at_level(&above, level);
        /* A call that also wrote the line above would move that too: look inside its helper. */
        bool holds_more = before.source == lines.source && before.start == lines.start;
        if (!lines.source || (holds_more && level < origins.items[0].include_count))
            continue;
        shift_lines(out, lines, shift.columns, true, cost);
        shift_lines(out, with_children(lines), shift.columns, true, cost + WITH_CHILDREN_COST);
        Span branch = rest_of_branch(lines);
        if (branch.end < lines.end)
            shift_lines(out, branch, shift.columns, true, cost + WITH_CHILDREN_COST);
        cost += INNER_LEVEL_COST;
    }
}

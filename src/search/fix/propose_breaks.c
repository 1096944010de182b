/* Edits for a line break that is missing, and for a block whose first line is set off. */
#include "base/core/buf.h"
#include "search/fix/propose.h"
#include "syntax/yaml/line.h"

enum { COST_SAME_WIDTH, COST_UNTRIM, COST_OWN_COLUMN, COST_UNDER_KEY, COST_BESIDE_KEY };
enum { COST_LAST_RESORT = 1000, LINES_SEARCHED_ABOVE = 40 };

static size_t offset_in(const Source *file, Str part)
{
    return (size_t)(part.ptr - file->text.ptr);
}

static void remove_dash(Proposals *out, const Source *file, size_t at, int cost)
{
    proposals_add(
        out, file,
        str_concat(out->arena, str_slice(file->text, 0, at), str_drop(file->text, at + 1)), cost);
}

/* Keeps the line break before the template line that holds `place`, or the space before it. */
static void untrim(Proposals *out, Span place)
{
    const Source *file = place.source;
    Str content = str_trim_left(span_text(source_line_at(file, place.start)));
    size_t start = offset_in(file, content);
    Str above = str_trim_right(str_slice(file->text, 0, start));
    if (content.len && str_ends(above, S(" -}}")))
        remove_dash(out, file, above.len - strlen("-}}"), COST_UNTRIM);
    if (start == place.start && str_starts(content, S("{{- ")) && !propose_find_width(content).len)
        remove_dash(out, file, start + strlen("{{"), COST_BESIDE_KEY + 1);
    if (str_ends(str_slice(file->text, 0, place.start), S(": ")) &&
        str_starts(str_drop(file->text, place.start), S("{{- ")) &&
        !propose_find_width(content).len)
        remove_dash(out, file, place.start + strlen("{{"), COST_SAME_WIDTH);
}

/* Rewrites the action as `{{- ... | nindent COLUMNS }}`. */
static void start_block(Proposals *out, Span action, size_t columns, int cost)
{
    Str text = span_text(action), width = propose_find_width(text);
    Str inside = str_strip_prefix(str_drop(text, strlen("{{")), S("-"));
    Buf edited = {.arena = out->arena};
    buf_add(&edited, str_slice(action.source->text, 0, action.start));
    buf_add(&edited, char_is_space(inside.ptr[0]) ? S("{{-") : S("{{- "));
    Str head, tail;
    if (width.len) {
        size_t at = (size_t)(width.ptr - inside.ptr);
        head = str_strip_suffix(str_trim_right(str_slice(inside, 0, at)), S("indent"));
        head = str_strip_suffix(head, S("n"));
        tail = str_drop(inside, at + width.len);
    } else {
        head = str_trim_right(str_strip_suffix(str_strip_suffix(inside, S("}}")), S(" -")));
        tail = str_drop(inside, head.len);
    }
    buf_add(&edited, head);
    buf_printf(&edited, "%snindent %zu", width.len ? "" : " | ", columns);
    buf_add(&edited, tail);
    buf_add(&edited, str_drop(action.source->text, action.end));
    proposals_add(out, action.source, buf_str(&edited), cost);
}

static Span line_above(Span line)
{
    while (line.start > 0) {
        line = source_line_at(line.source, line.start - 1);
        if (str_trim(span_text(line)).len)
            break;
    }
    return line;
}

static void set_width(Proposals *out, Span action, Str width, size_t columns, int cost)
{
    Str text = action.source->text;
    size_t at = offset_in(action.source, width);
    Str parts[] = {str_slice(text, 0, at), str_format(out->arena, "%zu", columns),
                   str_drop(text, at + width.len)};
    proposals_add(out, action.source, str_join(out->arena, parts, COUNT(parts), S("")), cost);
}

/* The template's key that waits for the action's value: on its line, or above with only actions
 * between them. */
static bool find_open_key(Span action, size_t *column)
{
    Span line = source_line_at(action.source, action.start);
    line.end = action.start;
    for (int n = 0; n < LINES_SEARCHED_ABOVE && line.start > 0; n++, line = line_above(line)) {
        Str content = str_trim(span_text(line));
        if (!content.len || str_starts(content, S("{{")))
            continue;
        YamlLine yaml = yaml_line_read(span_text(line));
        *column = yaml.key_indent;
        return yaml.key.len && (!yaml.value.len || yaml_line_opens_text(&yaml));
    }
    return false;
}

/* `- {{ toYaml . | nindent 4 | trim }}` prints its first line where the action stands. A `trim`
 * before the `nindent` changes nothing of that. */
static bool trims_after(Span action, Str width)
{
    Span rest = span_of(action.source, offset_in(action.source, width), action.end);
    return str_contains(span_text(rest), S("| trim "));
}

/* The action's layout is sound: try the numbers that the template's own look suggests. */
static void propose_widths(Proposals *out, Span action, Str width)
{
    Span line = source_line_at(action.source, action.start);
    size_t column = action.start - line.start, key_column = 0;
    bool starts_line = !str_trim(str_slice(action.source->text, line.start, action.start)).len;
    bool has_key = find_open_key(action, &key_column);
    bool is_trimmed = trims_after(action, width);
    if (is_trimmed || (starts_line && column > (has_key ? key_column : 0)))
        set_width(out, action, width, column, COST_OWN_COLUMN);
    if (!is_trimmed && has_key)
        set_width(out, action, width, key_column + 2, COST_UNDER_KEY);
    if (!is_trimmed && has_key) /* a list may stand at its key's column */
        set_width(out, action, width, key_column, COST_LAST_RESORT);
}

/* `key_column` is that of the rendered key which the block may belong under. */
static void propose_for_action(Proposals *out, Span action, size_t key_column)
{
    Str text = span_text(action), width = propose_find_width(text);
    Span line = source_line_at(action.source, action.start);
    bool after_text = str_trim(str_slice(action.source->text, line.start, action.start)).len > 0;
    bool at_margin = action.start == line.start && !str_starts(text, S("{{-"));
    uint64_t written;
    if (str_contains(text, S(":=")))
        return; /* the variable may be printed in other places too */
    if (!str_to_u64(width, &written)) {
        if (str_contains(text, S("indent")) ||
            (!str_contains(text, S("toYaml")) && !str_contains(text, S("include "))))
            return;
    } else if (str_contains(text, S("nindent")) || trims_after(action, width) || at_margin) {
        propose_widths(out, action, width);
        return;
    } else {
        start_block(out, action, written, COST_SAME_WIDTH);
    }
    if (!after_text)
        start_block(out, action, action.start - line.start, COST_OWN_COLUMN);
    start_block(out, action, key_column + 2, COST_UNDER_KEY);
    start_block(out, action, key_column, COST_BESIDE_KEY);
}

/* The whole action around a call. */
static Span action_around(Span call)
{
    Str text = call.source->text;
    size_t start = call.start, close = str_find(str_drop(text, call.end), S("}}"));
    if (str_starts(span_text(call), S("{{")))
        return call;
    while (start > 0 && !str_starts(str_drop(text, start), S("{{")))
        start--;
    return span_of(call.source, start, call.end + close + strlen("}}"));
}

static void propose_at(Proposals *out, Span line, size_t offset)
{
    Origin origin;
    if (!span_trace(span_of(line.source, offset, offset + 1), out->arena, &origin))
        return;
    YamlLine yaml = yaml_line_read(span_text(line));
    if (offset <= line.start + yaml.key_indent)
        yaml = yaml_line_read(span_text(line_above(line)));
    untrim(out, origin.template);
    if (!origin.literal)
        propose_for_action(out, action_around(origin.template), yaml.key_indent);
    for (size_t i = 0; i < origin.include_count; i++) {
        untrim(out, action_around(origin.includes[i]));
        propose_for_action(out, action_around(origin.includes[i]), yaml.key_indent);
    }
}

static void propose_in_line(Proposals *out, Span line)
{
    Str content = str_trim(span_text(line));
    if (!content.len)
        return;
    propose_at(out, line, offset_in(line.source, content));
    propose_at(out, line, offset_in(line.source, content) + content.len - 1);
}

void propose_line_breaks(Proposals *out, const Diag *d)
{
    if (!d->at.source->trace)
        return;
    Span line = source_line_at(d->at.source, d->at.start);
    propose_at(out, line, d->at.start);
    propose_in_line(out, line);
    propose_in_line(out, line_above(line));
    if (line.end + 1 < line.source->text.len)
        propose_in_line(out, source_line_at(line.source, line.end + 1));
    VEC_EACH (label, &d->labels)
        if (label->at.source == d->at.source) {
            line = source_line_at(label->at.source, label->at.start);
            propose_in_line(out, line);
            propose_in_line(out, line_above(line));
        }
}

void propose_ungluing(Proposals *out, const Diag *d)
{
    Span line = source_line_at(d->at.source, d->at.start);
    for (int n = 0; n < LINES_SEARCHED_ABOVE && line.start > 0; n++) {
        line = line_above(line);
        Str content = str_drop(span_text(line), yaml_line_read(span_text(line)).key_indent);
        size_t seam = str_ends(content, S("---")) ? content.len - 1 : str_find(content, S("- "));
        Origin origin;
        if (seam != STR_NONE &&
            span_trace(span_of(line.source, offset_in(line.source, content) + seam, line.end),
                       out->arena, &origin))
            untrim(out, origin.template);
    }
}

/* Follows the line that a template is writing, and the YAML keys that are open above it. */
#include "template/analysis/landing.h"

#define PRINTED S("\1")

static size_t cursor_column(const Cursor *cursor)
{
    return (size_t)cursor->column;
}

/* What has been written of the current line. */
static YamlLine cursor_line(const Cursor *cursor)
{
    YamlLine line = yaml_line_read((Str){cursor->line, cursor->len});
    line.indent += cursor_column(cursor);
    line.key_indent += cursor_column(cursor);
    return line;
}

/* A template's own spaces say little of where a block scalar's margin will be, so any line that is
 * deeper than its header counts as text. */
static bool is_in_text(const Cursor *cursor)
{
    const YamlLevel *level = cursor->level;
    return level && level->opens_text && level->column < cursor_column(cursor);
}

static void note_object_type(Cursor *cursor, Arena *a, Str value)
{
    const YamlLevel *level = cursor->level;
    if (!level || level->outer || !value.len || str_contains(value, PRINTED))
        return;
    value = str_strip_suffix(str_strip_prefix(value, S("\"")), S("\""));
    if (str_is(level->key, "kind"))
        cursor->object_kind = str_copy(a, value);
    else if (str_is(level->key, "apiVersion"))
        cursor->api_version = str_copy(a, value);
}

static void enter_line(Cursor *cursor, Arena *a, const YamlLine *line)
{
    const YamlLevel *before = cursor->level;
    cursor->level = yaml_level_enter(a, before, line, 0);
    if (cursor->level != before) {
        note_object_type(cursor, a, line->value);
        return;
    }
    /* Whatever this prints, the key above it is no longer bare:
     *     ports:
     *       {{ include "ports" . }} */
    bool is_below_key = before && before->column < line->indent;
    if (is_below_key && str_starts(line->value, PRINTED)) {
        YamlLevel printed = {
            .outer = before, .is_item = true, .has_value = true, .column = line->indent};
        cursor->level = arena_copy(a, &printed, sizeof printed);
    }
}

static void end_line(Cursor *cursor, Arena *a)
{
    YamlLine line = cursor_line(cursor);
    if (cursor->column == 0 && str_starts((Str){cursor->line, cursor->len}, S("---"))) {
        cursor->level = NULL;
        cursor->api_version = cursor->object_kind = (Str){0};
    } else if (!line.blank && !is_in_text(cursor)) {
        enter_line(cursor, a, &line);
    }
    cursor->column = cursor->margin;
    cursor->len = 0;
}

static void extend_line(Cursor *cursor, Str text)
{
    for (; cursor->len == 0 && text.len && text.ptr[0] == ' '; text = str_drop(text, 1))
        cursor->column++;
    size_t count = MIN(text.len, sizeof cursor->line - cursor->len);
    if (count)
        memcpy(cursor->line + cursor->len, text.ptr, count);
    cursor->len += count;
}

void cursor_write(Cursor *cursor, Arena *a, Str text)
{
    for (Str line; str_cut(text, '\n', &line, &text) || (extend_line(cursor, line), false);) {
        extend_line(cursor, line);
        end_line(cursor, a);
    }
}

void cursor_skip_value(Cursor *cursor, Arena *a)
{
    cursor_write(cursor, a, PRINTED);
}

/* Lines at the column of a key continue its list if it has one, or has nothing yet. */
static const YamlLevel *owner_of_lines(const YamlLevel *last, size_t column)
{
    const YamlLevel *owner = yaml_level_parent(last, column, true);
    if (!owner || owner->column < column)
        return owner;
    const YamlLevel *child = last;
    while (child != owner && child->outer != owner)
        child = child->outer;
    bool holds_list =
        child == owner ? !owner->has_value : child->is_item && child->column == column;
    return holds_list ? owner : yaml_level_parent(owner, column, false);
}

Landing cursor_landing(const Cursor *cursor, Arena *a)
{
    Landing landing = {.previous = cursor->level,
                       .api_version = cursor->api_version,
                       .object_kind = cursor->object_kind,
                       .indented = cursor->indented};
    const YamlLevel *last = cursor->level;
    if (cursor->len == 0) {
        /* Text right below a block scalar's header is meant for it, however it is indented. */
        bool is_text = last && last->opens_text && last->column <= cursor_column(cursor);
        landing.kind = is_text ? LANDING_TEXT : LANDING_LINES;
        landing.level = is_text ? last : owner_of_lines(last, cursor_column(cursor));
    } else if (is_in_text(cursor)) {
        landing.kind = LANDING_FRAGMENT;
    } else {
        YamlLine line = cursor_line(cursor);
        landing.level = yaml_level_enter(a, last, &line, 0);
        bool whole = landing.level != last && STR_IN(line.value, "", "\"", "'");
        landing.kind = whole ? LANDING_VALUE : LANDING_FRAGMENT;
    }
    return landing;
}

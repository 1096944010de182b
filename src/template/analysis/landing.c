/* Tracks the open YAML keys of a template by indentation alone. */
#include "template/analysis/landing.h"

#define PRINTED S("\1")

static Str cursor_text(const Cursor *cursor)
{
    return (Str){cursor->line, cursor->len};
}

/* A list may stand at the column of its key. */
static const LandingLevel *close_levels(const LandingLevel *level, int column, bool for_item)
{
    while (level &&
           (level->column > column || (level->column == column && (level->is_item || !for_item))))
        level = level->outer;
    return level;
}

static const LandingLevel *enclosing_text(const LandingLevel *level, int column)
{
    return level && level->opens_text && level->column < column ? level : NULL;
}

static const LandingLevel *open_level(Arena *a, LandingLevel level)
{
    return arena_copy(a, &level, sizeof level);
}

static bool split_key(Str line, Str *key, Str *value)
{
    for (size_t i = 0; i < line.len; i++) {
        if (line.ptr[i] == ':' && (i + 1 == line.len || line.ptr[i + 1] == ' ')) {
            *key = str_trim(str_slice(line, 0, i));
            *value = str_trim(str_drop(line, i + 1));
            return true;
        }
    }
    return false;
}

static bool is_text_header(Str value)
{
    return value.len && (value.ptr[0] == '|' || value.ptr[0] == '>');
}

/* Opens the items and the key that a line holds. `*value` is what follows them. */
static const LandingLevel *read_line(Arena *a, const LandingLevel *level, int column, Str line,
                                     Str *value)
{
    Str key;
    while (str_starts(line, S("- ")) || str_is(line, "-")) {
        Str rest = str_trim_left(str_drop(line, 1));
        level = open_level(a, (LandingLevel){.outer = close_levels(level, column, true),
                                             .is_item = true,
                                             .opens_text = is_text_header(rest),
                                             .column = column});
        column += (int)(line.len - rest.len);
        line = rest;
    }
    *value = line;
    if (!split_key(line, &key, value))
        return level;
    return open_level(a, (LandingLevel){.outer = close_levels(level, column, false),
                                        .key = str_copy(a, key),
                                        .has_value = value->len > 0,
                                        .opens_text = is_text_header(*value),
                                        .column = column});
}

static void note_object_type(Cursor *cursor, Arena *a, Str value)
{
    const LandingLevel *level = cursor->level;
    if (!level || level->outer || !value.len || str_contains(value, PRINTED))
        return;
    value = str_strip_suffix(str_strip_prefix(value, S("\"")), S("\""));
    if (str_is(level->key, "kind"))
        cursor->object_kind = str_copy(a, value);
    else if (str_is(level->key, "apiVersion"))
        cursor->api_version = str_copy(a, value);
}

static void end_line(Cursor *cursor, Arena *a)
{
    Str line = str_trim_right(cursor_text(cursor)), value;
    if (cursor->column == 0 && str_starts(line, S("---"))) {
        cursor->level = NULL;
        cursor->api_version = cursor->object_kind = (Str){0};
    } else if (line.len && line.ptr[0] != '#' && !enclosing_text(cursor->level, cursor->column)) {
        const LandingLevel *before = cursor->level;
        cursor->level = read_line(a, before, cursor->column, line, &value);
        if (cursor->level != before)
            note_object_type(cursor, a, value);
        else if (str_starts(line, PRINTED) && before && before->column < cursor->column)
            /* Whatever was printed, the key above is no longer bare. */
            cursor->level = open_level(a, (LandingLevel){.outer = before,
                                                         .is_item = true,
                                                         .has_value = true,
                                                         .column = cursor->column});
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
static const LandingLevel *owner_of_lines(const LandingLevel *last, int column)
{
    const LandingLevel *owner = close_levels(last, column, true);
    if (!owner || owner->column < column)
        return owner;
    const LandingLevel *child = last;
    while (child != owner && child->outer != owner)
        child = child->outer;
    bool holds_list =
        child == owner ? !owner->has_value : child->is_item && child->column == column;
    return holds_list ? owner : close_levels(owner, column, false);
}

Landing cursor_landing(const Cursor *cursor, Arena *a)
{
    Landing landing = {.previous = cursor->level,
                       .api_version = cursor->api_version,
                       .object_kind = cursor->object_kind,
                       .indented = cursor->indented};
    const LandingLevel *last = cursor->level;
    Str line = cursor_text(cursor), value;
    if (line.len == 0) {
        /* Text right below a block scalar's header is meant for it, however it is indented. */
        bool is_text = last && last->opens_text && last->column <= cursor->column;
        landing.kind = is_text ? LANDING_TEXT : LANDING_LINES;
        landing.level = is_text ? last : owner_of_lines(last, cursor->column);
    } else if (enclosing_text(last, cursor->column)) {
        landing.kind = LANDING_FRAGMENT;
    } else {
        landing.level = read_line(a, last, cursor->column, line, &value);
        bool whole = landing.level != last && (value.len == 0 || STR_IN(value, "\"", "'"));
        landing.kind = whole ? LANDING_VALUE : LANDING_FRAGMENT;
    }
    return landing;
}

Str level_key(const LandingLevel *level)
{
    while (level && level->is_item)
        level = level->outer;
    return level ? level->key : (Str){0};
}

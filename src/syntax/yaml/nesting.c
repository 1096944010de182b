/* Opens and closes levels, line by line. */
#include "syntax/yaml/nesting.h"

/* A list may stand at the column of its key:
 *     ports:
 *     - 80 */
bool yaml_level_holds(const YamlLevel *level, size_t column, bool is_item)
{
    if (level->column == column)
        return is_item && !level->is_item;
    return level->column < column;
}

const YamlLevel *yaml_level_parent(const YamlLevel *last, size_t column, bool of_item)
{
    while (last && !yaml_level_holds(last, column, of_item))
        last = last->outer;
    return last;
}

static const YamlLevel *open_level(Arena *a, const YamlLevel *last, YamlLevel level)
{
    level.outer = yaml_level_parent(last, level.column, level.is_item);
    level.first_line = level.line;
    for (const YamlLevel *closed = last; closed != level.outer; closed = closed->outer)
        if (closed->column == level.column && closed->is_item == level.is_item)
            level.first_line = closed->first_line;
    return arena_copy(a, &level, sizeof level);
}

const YamlLevel *yaml_level_enter(Arena *a, const YamlLevel *last, const YamlLine *line,
                                  size_t number)
{
    bool opens_text = yaml_line_opens_text(line);
    for (Str dashes = line->dashes; dashes.len;) {
        YamlLevel item = {.is_item = true, .column = line->key_indent - dashes.len, .line = number};
        dashes = str_trim_left(str_drop(dashes, 1));
        bool is_innermost = !dashes.len && !line->key.len;
        item.opens_text = is_innermost && opens_text;
        last = open_level(a, last, item);
    }
    if (!line->key.len)
        return last;
    return open_level(a, last,
                      (YamlLevel){.key = str_copy(a, line->key),
                                  .has_value = line->value.len > 0,
                                  .opens_text = opens_text,
                                  .column = line->key_indent,
                                  .line = number});
}

Str yaml_level_key(const YamlLevel *level)
{
    while (level && level->is_item)
        level = level->outer;
    return level ? level->key : (Str){0};
}

/* The first line of a block scalar sets its margin, so `b` is not part of this one:
 *     script: |
 *         a
 *       b */
bool yaml_text_takes(YamlText *text, const YamlLine *line)
{
    if (text->least_column && line->indent >= text->least_column) {
        if (!text->has_lines)
            *text = (YamlText){.least_column = line->indent, .has_lines = true};
        return true;
    }
    size_t owner = line->key.len ? line->key_indent : line->indent;
    *text = (YamlText){.least_column = yaml_line_opens_text(line) ? owner + 1 : 0};
    return false;
}

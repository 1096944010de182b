/* Reads a document as an outline. */
#include "lint/yaml/outline.h"

OutlineLines outline_read(Arena *a, Span document)
{
    OutlineLines lines = {0};
    size_t text_owner = STR_NONE, text_column = 0;
    for (Str rest = span_text(document), text; str_next_line(&rest, &text);) {
        YamlLine yaml = yaml_line_read(text);
        if (str_trim(text).len == 0 || str_starts(text, S("---")))
            continue;
        if (text_owner != STR_NONE && !text_column)
            text_column = MAX(yaml.indent, text_owner + 1);
        bool in_text = text_owner != STR_NONE && yaml.indent >= text_column;
        if (!in_text) {
            text_owner = !yaml_line_opens_text(&yaml) ? STR_NONE
                         : yaml.key.len               ? yaml.key_indent
                                                      : yaml.indent;
            text_column = 0;
        }
        size_t start = (size_t)(text.ptr - document.source->text.ptr);
        if (in_text || !yaml.blank)
            VEC_PUSH(
                a, &lines,
                (OutlineLine){span_of(document.source, start, start + text.len), yaml, in_text});
    }
    return lines;
}

size_t outline_find(const OutlineLines *lines, uint32_t offset)
{
    size_t found = 0;
    while (found + 1 < lines->len && lines->items[found + 1].span.start <= offset)
        found++;
    return found;
}

static void enter(Arena *a, Levels *levels, Level level)
{
    /* A list may stand at the column of the map that holds it; a key there ends the list. */
    while (levels->len) {
        Level *top = &levels->items[levels->len - 1];
        if (top->column == level.column && top->list == level.list) {
            top->last = level.last;
            return;
        }
        if (top->column < level.column || (top->column == level.column && level.list))
            break;
        levels->len--;
    }
    VEC_PUSH(a, levels, level);
}

Levels outline_levels(Arena *a, const OutlineLines *lines, size_t line)
{
    Levels levels = {0};
    for (size_t i = 0; i < line; i++) {
        const YamlLine *yaml = &lines->items[i].yaml;
        if (lines->items[i].text)
            continue;
        if (yaml->item)
            enter(a, &levels, (Level){yaml->indent, true, i, i});
        if (yaml->key.len)
            enter(a, &levels, (Level){yaml->key_indent, false, i, i});
    }
    return levels;
}

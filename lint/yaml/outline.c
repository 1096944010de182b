/* Reads a document as an outline. */
#include "lint/yaml/outline.h"

OutlineLines outline_read(Arena *a, Span document)
{
    OutlineLines lines = {0};
    YamlText block = {0};
    for (Str rest = span_text(document), text; str_next_line(&rest, &text);) {
        YamlLine yaml = yaml_line_read(text);
        if (str_trim(text).len == 0 || str_starts(text, S("---")))
            continue;
        bool in_text = yaml_text_takes(&block, &yaml);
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

Levels outline_levels(Arena *a, const OutlineLines *lines, size_t line)
{
    const YamlLevel *last = NULL;
    for (size_t i = 0; i < line; i++)
        if (!lines->items[i].text)
            last = yaml_level_enter(a, last, &lines->items[i].yaml, i);
    Levels levels = {0};
    for (const YamlLevel *level = last; level; level = level->outer)
        levels.len++;
    levels.items = NEW_ARRAY(a, YamlLevel, levels.len);
    for (size_t i = levels.len; last; last = last->outer)
        levels.items[--i] = *last;
    return levels;
}

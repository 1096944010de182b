/* Reads a document as an outline. */
#include "syntax/yaml/outline.h"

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

size_t outline_count_odd_steps(Arena *a, Span document)
{
    size_t steps[9] = {[2] = 1}, total = 1, usual = 0;
    OutlineLines lines = outline_read(a, document);
    for (size_t i = 1; i < lines.len; i++) {
        const OutlineLine *above = &lines.items[i - 1], *line = &lines.items[i];
        if (!above->text && line->yaml.indent > above->yaml.key_indent) {
            steps[MIN(line->yaml.indent - above->yaml.key_indent, COUNT(steps) - 1)]++;
            total++;
        }
    }
    for (size_t i = 0; i < COUNT(steps); i++)
        usual = MAX(usual, steps[i]);
    return total - usual + (lines.len && lines.items[0].yaml.indent > 0);
}

size_t outline_count_odd_lists(Arena *a, Span document)
{
    size_t flush = 0, indented = 0;
    OutlineLines lines = outline_read(a, document);
    for (size_t i = 1; i < lines.len; i++) {
        const YamlLine *above = &lines.items[i - 1].yaml, *line = &lines.items[i].yaml;
        bool starts_list = line->item && above->key.len && !above->value.len;
        if (!starts_list || lines.items[i].text)
            continue;
        flush += line->indent == above->key_indent;
        indented += line->indent > above->key_indent;
    }
    return MIN(flush, indented);
}

size_t outline_count_bare_ends(Arena *a, Span document)
{
    size_t count = 0;
    OutlineLines lines = outline_read(a, document);
    for (size_t i = 1; i < lines.len; i++) {
        const OutlineLine *above = &lines.items[i - 1];
        bool is_bare_key = !above->text && above->yaml.key.len && !above->yaml.value.len;
        count += is_bare_key && lines.items[i].yaml.indent < above->yaml.indent;
    }
    return count;
}

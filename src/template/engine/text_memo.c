/* Keeps the line index and the YAML tree of texts that the source map has looked into. */
#include "template/engine/text_memo.h"

#include "base/core/map.h"
#include "syntax/yaml/load.h"

struct TextMemo {
    Arena *arena; /* its own, so that rewinding the render's arena to a later mark is safe */
    Map texts;
};

typedef struct {
    Str text; /* its own bytes are the key */
    const Source *source;
    const Node *root;
    bool parsed;
} Entry;

TextMemo *text_memo_new(Arena *arena)
{
    TextMemo *memo = NEW(arena, TextMemo);
    memo->arena = arena_child(arena);
    return memo;
}

static Entry *entry_for(TextMemo *memo, Str text)
{
    Entry *entry = map_get(&memo->texts, (Str){(const char *)&text, sizeof text});
    if (!entry) {
        entry = NEW(memo->arena, Entry);
        *entry = (Entry){.text = text, .source = source_new(memo->arena, S(""), text)};
        map_put(memo->arena, &memo->texts, (Str){(const char *)&entry->text, sizeof text}, entry);
    }
    return entry;
}

const Node *text_memo_yaml(TextMemo *memo, Str text)
{
    Entry *entry = entry_for(memo, text);
    YamlError error;
    if (!entry->parsed)
        entry->root = yaml_load(memo->arena, entry->source, &error);
    entry->parsed = true;
    return entry->root;
}

size_t text_memo_line(TextMemo *memo, Str text, size_t offset)
{
    return source_position(entry_for(memo, text)->source, (uint32_t)MIN(offset, text.len)).line - 1;
}

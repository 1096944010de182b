/* Keeps the clues, and takes apart the words that they are made from. */
#include "input/resolve/clues_readers.h"

#include "base/os/path.h"

void clues_note(Clues *clues, Map *map, Str key, Str path)
{
    Arena *a = clues->arena;
    StrVec *files = map_get(map, key);
    if (!key.len || (files && str_eq(files->items[files->len - 1], path)))
        return;
    if (!files)
        files = MAP_ENSURE(a, map, str_copy(a, key), StrVec);
    VEC_PUSH(a, files, str_copy(a, path));
}

Str clues_unquote(Str word)
{
    while (word.len && str_has_char(S("\"'"), word.ptr[0]))
        word = str_drop(word, 1);
    while (word.len && str_has_char(S("\"',"), word.ptr[word.len - 1]))
        word.len--;
    return word;
}

bool clues_is_yaml(Str path)
{
    return STR_IN(path_extension(path), ".yaml", ".yml");
}

Str clues_fixed_tail(Str word)
{
    Str path = clues_unquote(str_strip_suffix(word, S(";"))), part;
    Str tail = path;
    while (str_next(&path, '/', &part))
        if (STR_IN(part, "", ".", "..") || !str_is_alnum_or(part, "._-"))
            tail = path;
    return tail;
}

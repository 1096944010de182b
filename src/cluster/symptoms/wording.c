/* One pass that drops quotes and colours, and joins runs of white space. */
#include "cluster/symptoms/wording.h"

typedef struct {
    Str written;
    char read; /* 0: it is dropped */
} Spelling;

/* The first that fits counts. `\n` and `\t` are how a JSON log writes them. */
static const Spelling spellings[] = {
    {STR_INIT("\\n"), ' '},    {STR_INIT("\\t"), ' '},    {STR_INIT("\\"), 0},
    {STR_INIT("\""), 0},       {STR_INIT("'"), 0},        {STR_INIT("`"), 0},
    {STR_INIT("&quot;"), 0},   {STR_INIT("\u2018"), 0},   {STR_INIT("\u2019"), 0},
    {STR_INIT("\u201c"), 0},   {STR_INIT("\u201d"), 0},   {STR_INIT("\u200b"), 0},
    {STR_INIT("\u00a0"), ' '}, {STR_INIT("\u2502"), ' '}, {STR_INIT("|"), ' '},
};

/* The length of the `ESC[31m` that opens the text, or 0. */
static size_t colour_length(Str text)
{
    if (!str_starts(text, S("\x1b[")))
        return 0;
    size_t end = 2;
    while (end < text.len && (char_is_digit(text.ptr[end]) || text.ptr[end] == ';'))
        end++;
    return MIN(end + 1, text.len);
}

/* Takes one character's spelling off `*rest`; 0 for one that is dropped. */
static char next_character(Str *rest)
{
    char first = rest->ptr[0];
    size_t colour = colour_length(*rest);
    bool is_plain = char_is_alnum(first) || first == ' ';
    for (size_t i = 0; !is_plain && i < COUNT(spellings); i++)
        if (str_take_prefix(rest, spellings[i].written))
            return spellings[i].read;
    *rest = str_drop(*rest, MAX(colour, 1));
    if (colour)
        return 0;
    if (first == '\r' || first == '\n')
        return '\n';
    return char_is_space(first) ? ' ' : first;
}

Wording wording_of(Arena *a, Str text)
{
    char *kept = arena_bytes(a, text.len + 1), *folded = arena_bytes(a, text.len + 1);
    uint32_t *origins = NEW_ARRAY(a, uint32_t, text.len + 1);
    size_t len = 0;
    for (Str rest = text; rest.len;) {
        size_t origin = text.len - rest.len;
        char c = next_character(&rest);
        bool continues_gap = char_is_space(c) && len && folded[len - 1] == ' ';
        if (continues_gap && c == '\n')
            kept[len - 1] = c;
        if (!c || continues_gap)
            continue;
        kept[len] = c;
        folded[len] = c == '\n' ? ' ' : char_lower(c);
        origins[len++] = (uint32_t)origin;
    }
    return (Wording){{kept, len}, {folded, len}, origins};
}

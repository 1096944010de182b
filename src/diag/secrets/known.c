/* Looks up the first bytes of each word of a text, so the time does not grow with the secrets. */
#include "diag/secrets/known.h"

#include "base/core/encoding.h"
#include "diag/secrets/shape.h"

enum { START_BYTES = 4 };          /* a shorter value would match by chance */
enum { SHORTEST_RARE = 6 };        /* a shorter one may be part of a word by chance */
enum { SHORTEST_PHRASE = 12 };     /* a plain text as long as this is no common name */
enum { SHORTEST_CUT_SECRET = 16 }; /* a message may quote only the start of a long one */

typedef struct {
    Str text;
    bool is_hidden;
    bool also_inside_words;
} KnownSecret;

typedef VEC(KnownSecret) SameStart;

static void add_secret(KnownSecrets *known, KnownSecret secret)
{
    Str text = secret.text;
    if (text.len < START_BYTES)
        return;
    SameStart *list =
        MAP_ENSURE(known->arena, &known->by_start, str_slice(text, 0, START_BYTES), SameStart);
    VEC_PUSH(known->arena, list, secret);
}

static void add_one(KnownSecrets *known, Str text, bool is_hidden)
{
    add_secret(known, (KnownSecret){text, is_hidden});
}

static void add_lines(KnownSecrets *known, Str text, bool phrases_too)
{
    if (text.len >= START_BYTES)
        add_one(known, base64_encode(known->arena, text), true);
    for (Str line; str_next_line(&text, &line);) {
        line = str_trim(line);
        bool is_pin = line.len >= 6 && str_leading_digits(line) == line.len;
        bool is_phrase = is_pin || line.len >= SHORTEST_PHRASE;
        bool is_hidden = (phrases_too && is_phrase) || !shape_is_harmless(line);
        Str encoded = percent_encode(known->arena, line, "");
        add_one(known, line, is_hidden);
        if (is_hidden && encoded.len > line.len)
            add_one(known, encoded, true);
    }
}

void known_add(KnownSecrets *known, Str text)
{
    add_lines(known, text, true);
}

void known_add_unless_harmless(KnownSecrets *known, Str text)
{
    add_lines(known, text, false);
}

void known_add_always(KnownSecrets *known, Str text)
{
    known_add(known, text);
    text = str_trim(text);
    add_secret(known, (KnownSecret){text, true, .also_inside_words = text.len >= SHORTEST_RARE});
}

void known_add_quoted(KnownSecrets *known, Str text)
{
    add_one(known, str_format(known->arena, "`%.*s`", STR_ARG(text)), true);
}

static bool is_inside_word(Str text, size_t at)
{
    return at && at < text.len && char_is_alnum(text.ptr[at - 1]) && char_is_alnum(text.ptr[at]);
}

/* How much of the secret stands at `at`; 0 if it is not there. */
static size_t match_length(Str text, size_t at, const KnownSecret *known)
{
    Str secret = known->text;
    size_t len = 0;
    if (is_inside_word(text, at) && !known->also_inside_words)
        return 0;
    while (len < secret.len && at + len < text.len && text.ptr[at + len] == secret.ptr[len])
        len++;
    if (len == secret.len)
        return is_inside_word(text, at + len) && !known->also_inside_words ? 0 : len;
    return len >= SHORTEST_CUT_SECRET && str_starts(str_drop(text, at + len), S("...")) ? len : 0;
}

static size_t longest_match(const KnownSecrets *known, Str text, size_t at, bool only_hidden)
{
    if (!known->by_start.len)
        return 0;
    const SameStart *list = map_get(&known->by_start, str_slice(text, at, at + START_BYTES));
    size_t longest = 0;
    for (size_t i = 0; list && i < list->len; i++)
        if (list->items[i].is_hidden || !only_hidden)
            longest = MAX(longest, match_length(text, at, &list->items[i]));
    return longest;
}

Str known_hide(const KnownSecrets *known, Arena *a, Str text)
{
    char *copy = NULL;
    for (size_t at = 0, len; at < text.len; at += MAX(len, 1)) {
        len = longest_match(known, text, at, true);
        if (len && !copy)
            copy = arena_copy(a, text.ptr, text.len);
        size_t quote = len && text.ptr[at] == '`';
        if (len)
            memset(copy + at + quote, '*', len - 2 * quote);
    }
    return copy ? (Str){copy, text.len} : text;
}

bool known_occurs(const KnownSecrets *known, Str text)
{
    for (size_t at = 0; at < text.len; at++)
        if (longest_match(known, text, at, false))
            return true;
    return false;
}

Str known_hide_one(Arena *a, Str text, Str secret)
{
    KnownSecrets known = {.arena = a};
    for (Str line; str_next_line(&secret, &line);)
        add_one(&known, str_trim(line), true);
    return known_hide(&known, a, text);
}

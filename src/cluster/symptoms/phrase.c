/* A phrase becomes a regular expression, which is tried only around its anchor. */
#include "cluster/symptoms/phrase.h"

#include "base/core/buf.h"

/* How far a match may reach on each side of its anchor. */
enum { REACH = 600 };

/* A word does not end in the `:` or `.` that follows it in a sentence. */
#define WORD "([^\\s,;()\\[\\]{}]{0,250}[^\\s,;()\\[\\]{}:.])"

static void add_literal(Arena *a, Phrase *phrase, Buf *pattern, Str literal)
{
    Str folded = str_lower(a, literal);
    if (folded.len)
        VEC_PUSH(a, &phrase->literals, folded);
    if (folded.len > phrase->anchor.len)
        phrase->anchor = folded;
    /* A terminal or a YAML printer may have broken the line at any space. */
    buf_add(pattern, str_replace(a, regex_quote(a, literal), S(" "), S("\\s")));
}

/* The `name` of a `{name}` that opens the text; else empty, and the brace is literal. */
static Str leading_name(Str text)
{
    Str name, after;
    bool is_closed = str_take_prefix(&text, S("{")) && str_cut(text, '}', &name, &after);
    return is_closed && str_is_alnum_or(name, "") ? name : S("");
}

Phrase phrase_read(Arena *a, Str written)
{
    Phrase phrase = {0};
    Buf pattern = {.arena = a};
    Str text = wording_of(a, written).text;
    size_t literal = 0;
    buf_add(&pattern, S("(?i)"));
    for (size_t at = 0; at < text.len; at++) {
        Str name = leading_name(str_drop(text, at));
        bool is_name = name.len && phrase.names.len < PHRASE_MOST_NAMES;
        if (!is_name && text.ptr[at] != '*')
            continue;
        add_literal(a, &phrase, &pattern, str_slice(text, literal, at));
        /* Or a phrase that starts with a name would be tried at each letter of a word. */
        if (is_name && at == 0) {
            phrase.starts_with_name = true;
            buf_add(&pattern, S("(?:^|[\\s,;(\\[{])"));
        }
        buf_add(&pattern, is_name ? S(WORD) : S(".*?"));
        if (is_name) {
            VEC_PUSH(a, &phrase.names, name);
            at += name.len + 1;
        }
        literal = at + 1;
    }
    add_literal(a, &phrase, &pattern, str_drop(text, literal));
    phrase.pattern = buf_str(&pattern);
    return phrase;
}

static bool has_literals(const Phrase *phrase, Str folded)
{
    VEC_EACH (literal, &phrase->literals) {
        size_t at = str_find(folded, *literal);
        if (at == STR_NONE)
            return false;
        folded = str_drop(folded, at + literal->len);
    }
    return true;
}

bool phrase_next(Arena *a, Phrase *phrase, const Wording *wording, size_t *from, PhraseMatch *out)
{
    size_t floor = *from;
    while (phrase->anchor.len) {
        size_t found = str_find(str_drop(wording->folded, *from), phrase->anchor);
        if (found == STR_NONE)
            return false;
        size_t anchor = *from + found, start = MAX(floor, anchor - MIN(anchor, REACH));
        /* The window serves every anchor within one reach, so dense anchors cost no more. */
        size_t end = anchor + REACH + REACH;
        *from = anchor + REACH;
        if (!has_literals(phrase, str_slice(wording->folded, start, end)))
            continue;
        Str error, groups[PHRASE_MOST_NAMES + 1], window = str_slice(wording->text, start, end);
        if (!phrase->regex)
            phrase->regex = regex_compile(a, phrase->pattern, &error);
        if (!phrase->regex)
            return false;
        if (regex_find(phrase->regex, window, groups, phrase->names.len + 1) != REGEX_MATCH)
            continue;
        out->start = (size_t)(groups[phrase->starts_with_name].ptr - wording->text.ptr);
        out->end = (size_t)(groups[0].ptr - wording->text.ptr) + groups[0].len;
        /* The window's end may have cut its last word short: the next window has all of it. */
        if (out->start >= anchor + REACH)
            continue;
        memcpy(out->words, groups + 1, phrase->names.len * sizeof(Str));
        *from = out->end;
        return true;
    }
    return false;
}

Phrases phrases_read(Arena *a, const StrVec *written)
{
    Phrases phrases = {0};
    VEC_EACH (each, written)
        VEC_PUSH(a, &phrases, phrase_read(a, *each));
    return phrases;
}

bool phrases_occur(Arena *a, Phrases *phrases, const Wording *wording)
{
    PhraseMatch match;
    VEC_EACH (phrase, phrases)
        if (phrase_next(a, phrase, wording, &(size_t){0}, &match))
            return true;
    return false;
}

/* Judges by the text alone. */
#include "kube/placeholder.h"

/* A shorter word is more likely an acronym in the wrong place: a port named HTTP. */
enum { SHORTEST_LONE_WORD = 6 };

static Str unquoted(Str text)
{
    Str value = str_trim(text);
    bool is_quoted = value.len > 1 && (value.ptr[0] == '"' || value.ptr[0] == '\'');
    return is_quoted ? str_slice(value, 1, value.len - 1) : value;
}

static bool has_word_starting(Str value, const char *start)
{
    size_t at = str_find(value, str_from(start));
    return at != STR_NONE && (at == 0 || !char_is_alpha(value.ptr[at - 1]));
}

/* REPLACE_ME, YOUR_TOKEN_HERE, your-namespace. */
static bool asks_for_replacement(Str value)
{
    static const char *const words[] = {"REPLACE", "PLACEHOLDER", "CHANGE", "YOUR",  "HERE",
                                        "TODO",    "your_",       "your-",  "your ", "Your "};
    for (size_t i = 0; i < COUNT(words); i++)
        if (has_word_starting(value, words[i]))
            return true;
    return false;
}

static bool has_variable(Str value)
{
    size_t dollar = str_find_char(value, '$');
    if (dollar == STR_NONE || dollar + 1 == value.len)
        return false;
    char next = value.ptr[dollar + 1];
    return char_is_alpha(next) || str_has_char(S("{(_"), next);
}

static bool is_between(Str value, const char *open, const char *close)
{
    return str_starts(value, str_from(open)) && str_ends(value, str_from(close));
}

static bool is_bracketed(Str value)
{
    /* Go's templates print these for a value that is missing. */
    if (STR_IN(value, "<nil>", "<no value>"))
        return false;
    return is_between(value, "(", ")") || is_between(value, "<", ">");
}

static bool has_enclosed_name(Str value, Str open, Str close)
{
    size_t start = str_find(value, open);
    if (start == STR_NONE)
        return false;
    Str rest = str_drop(value, start + open.len);
    size_t end = str_find(rest, close);
    Str name = str_slice(rest, 0, end);
    return end != STR_NONE && name.len && !str_is(name, "nil") && str_is_alnum_or(name, "_-");
}

/* agent-__NODE__, registry/agent:<tag>, agent-((node)), agent-#{Node}#. */
static bool has_marked_name(Str value)
{
    static const char *const marks[][2] = {{"__", "__"}, {"<", ">"}, {"((", "))"}, {"#{", "}"}};
    for (size_t i = 0; i < COUNT(marks); i++)
        if (has_enclosed_name(value, str_from(marks[i][0]), str_from(marks[i][1])))
            return true;
    return false;
}

static bool starts_with_verb(Str value)
{
    bool names_its_argument = STR_IN(str_slice(value, 0, 2), "%[", "%(");
    bool is_verb = STR_IN(str_slice(value, 0, 2), "%s", "%d", "%v", "%q", "%t");
    return names_its_argument || (is_verb && (value.len == 2 || !char_is_alnum(value.ptr[2])));
}

/* {REGISTRY} or {node_name}, as Python's `format` fills in. `{app}` may be a map that has lost its
 * value, and `{3}` a part of a regular expression. */
static bool starts_with_braced_name(Str text)
{
    enum { NAME_LIMIT = 100 };
    size_t end = str_find_char(str_slice(text, 0, NAME_LIMIT), '}');
    Str name = str_slice(text, 1, end);
    if (end == STR_NONE || !name.len || !char_is_alpha(name.ptr[0]) || !str_is_alnum_or(name, "_"))
        return false;
    bool has_capital = name.ptr[0] != char_lower(name.ptr[0]);
    return has_capital || str_has_char(name, '_') || end + 1 < text.len;
}

bool placeholder_starts_with_slot(Str text)
{
    Str mark = str_slice(text, 0, 1);
    if (str_is(mark, "{"))
        return starts_with_braced_name(text);
    if (!STR_IN(mark, "%", "@"))
        return false;
    /* @@NAME@@ is as common as @NAME@. */
    Str single = str_starts(str_drop(text, 1), mark) ? str_drop(text, 1) : text;
    return starts_with_verb(text) || has_enclosed_name(single, mark, mark);
}

static bool has_slot(Str value)
{
    for (size_t i = 0; i < value.len; i++)
        if (placeholder_starts_with_slot(str_drop(value, i)))
            return true;
    return false;
}

bool placeholder_is_marked(Str text)
{
    Str value = unquoted(text);
    bool has_tag = str_contains(value, S("{{")) || str_contains(value, S("<%"));
    bool has_name = has_marked_name(value) || is_between(value, "__", "__");
    /* What `op inject` and `vals` replace with a secret. */
    bool is_reference = str_starts(value, S("op://")) || str_starts(value, S("ref+"));
    return has_tag || has_name || is_reference || has_variable(value) || is_bracketed(value) ||
           has_slot(value) || asks_for_replacement(value);
}

static bool is_capital_name(Str word)
{
    size_t capitals = 0;
    for (size_t i = 0; i < word.len; i++) {
        if (word.ptr[i] >= 'a' && word.ptr[i] <= 'z')
            return false;
        capitals += char_is_alpha(word.ptr[i]);
    }
    if (!word.len || char_is_digit(word.ptr[0]) || !str_is_alnum_or(word, "_- "))
        return false;
    bool has_several_words = str_has_char(word, '_') || str_has_char(word, ' ');
    return capitals >= (has_several_words ? 3 : SHORTEST_LONE_WORD) ||
           STR_IN(word, "NAME", "IMAGE", "TAG", "PORT", "COUNT", "SIZE", "VALUE");
}

bool placeholder_is_capitals(Str text)
{
    return is_capital_name(unquoted(text));
}

bool placeholder_has_capitals(Str text)
{
    Str value = unquoted(text);
    if (is_capital_name(value))
        return true;
    if (!str_is_alnum_or(value, "_-./:@"))
        return false;
    size_t start = 0;
    for (size_t i = 0; i <= value.len; i++) {
        if (i < value.len && (char_is_alnum(value.ptr[i]) || value.ptr[i] == '_'))
            continue;
        if (is_capital_name(str_slice(value, start, i)))
            return true;
        start = i + 1;
    }
    return false;
}

/* Takes a word off `*rest`: `to`, then `Be`, then `Replaced`. It is empty at the end. */
static Str take_word(Str *rest)
{
    while (rest->len && !char_is_alpha(rest->ptr[0]))
        *rest = str_drop(*rest, 1);
    size_t end = MIN(rest->len, 1);
    while (end < rest->len && rest->ptr[end] >= 'a' && rest->ptr[end] <= 'z')
        end++;
    Str word = str_slice(*rest, 0, end);
    *rest = str_drop(*rest, end);
    return word;
}

static bool starts_with_words(Str text, Str letters)
{
    while (letters.len) {
        Str word = take_word(&text);
        if (!word.len || !str_eq_nocase(word, str_slice(letters, 0, word.len)))
            return false;
        letters = str_drop(letters, word.len);
    }
    return true;
}

/* These tell wherever they stand, as whole words: `exchange_metrics` does not say "change me". */
static bool has_telling_words(Str text)
{
    static const char *const phrases[] = {"replaced",   "replaceme",   "changeme",
                                          "overridden", "overwritten", "placeholder"};
    for (; text.len; take_word(&text))
        for (size_t i = 0; i < COUNT(phrases); i++)
            if (starts_with_words(text, str_from(phrases[i])))
                return true;
    return false;
}

/* These must be the whole text: `change_log` is a slip. `letters` is in lower case, unspaced. */
static bool is_request(Str letters)
{
    static const char *const verbs[] = {"override", "overwrite", "change", "replace", "fill",
                                        "fix",      "set",       "edit",   "update"};
    Str rest = str_strip_prefix(letters, S("please"));
    if (STR_IN(rest, "dummy", "todo", "tbd", "tobeset", "tobedefined", "tobereplaced", "tobefilled",
               "tobeoverridden", "mustbeset", "notset"))
        return true;
    for (size_t i = 0; i < COUNT(verbs); i++)
        if (str_take_prefix(&rest, str_from(verbs[i])))
            return STR_IN(rest, "me", "mein", "meplease", "this", "thisin", "it", "in");
    return false;
}

bool placeholder_asks_in_words(Str text)
{
    char letters[64];
    size_t count = 0;
    text = str_slice(text, 0, sizeof letters);
    for (size_t i = 0; i < text.len; i++)
        if (char_is_alnum(text.ptr[i]))
            letters[count++] = char_lower(text.ptr[i]);
    return is_request((Str){letters, count}) || has_telling_words(text);
}

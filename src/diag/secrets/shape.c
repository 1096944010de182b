/* A word is harmless if each of its pieces is. A piece is a run of letters and digits:
 * `ghcr.io/team/app:v2` has five. */
#include "diag/secrets/shape.h"

enum { LONGEST_WORD = 28, LONGEST_NUMBER = 19, SHORTEST_GENERATED = 16 };

typedef struct {
    size_t upper, lower, digits, vowels;
    size_t numbers;         /* runs of digits */
    size_t most_consonants; /* in a row */
    size_t most_letters;    /* in a row */
    size_t short_humps;     /* a capital with one small letter or none, as in `xKqPzW` */
    bool shouts_first;      /* small letters after three capitals, as in `ABCdef` */
} Census;

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_lower_at(Str piece, size_t at)
{
    return at < piece.len && char_is_alpha(piece.ptr[at]) && !is_upper(piece.ptr[at]);
}

static Census count_characters(Str piece)
{
    Census n = {0};
    for (size_t i = 0, consonants = 0, letters = 0, capitals = 0; i < piece.len; i++) {
        char c = piece.ptr[i];
        bool is_digit = char_is_digit(c), is_vowel = strchr("aeiouy", char_lower(c)) != NULL;
        n.digits += is_digit;
        n.numbers += is_digit && (letters || !i);
        n.upper += is_upper(c);
        n.lower += is_lower_at(piece, i);
        n.vowels += is_vowel;
        n.short_humps += capitals && is_lower_at(piece, i) && !is_lower_at(piece, i + 1);
        n.shouts_first |= capitals >= 3 && is_lower_at(piece, i) && is_lower_at(piece, i + 1);
        n.short_humps += is_upper(c) && !capitals && i && (i == 1 || i + 1 == piece.len);
        letters = is_digit ? 0 : letters + 1;
        capitals = is_upper(c) ? capitals + 1 : 0;
        consonants = is_digit || is_vowel ? 0 : consonants + 1;
        n.most_consonants = MAX(n.most_consonants, consonants);
        n.most_letters = MAX(n.most_letters, letters);
    }
    return n;
}

/* `cluster`, `TCP`, `IfNotPresent`; not `xkqzvbwt` or `aBcDeFgH`. */
static bool reads_as_words(Str piece, const Census *n)
{
    bool is_camel_case = n->upper && n->lower;
    size_t longest = is_camel_case ? 2 * LONGEST_WORD : LONGEST_WORD;
    bool can_be_said = piece.len < 8 || (n->most_consonants <= 6 && 7 * n->vowels >= piece.len);
    return piece.len <= longest && can_be_said && n->short_humps <= 1 + piece.len / 12 &&
           !n->shouts_first;
}

/* `512Mi`, `1h30m`, `24xlarge`. */
static bool is_quantity(Str piece, const Census *n)
{
    if (!char_is_digit(piece.ptr[0]))
        return false;
    if (n->numbers == 1)
        return n->most_letters <= 3 || str_ends(piece, S("large"));
    return n->most_letters == 1 && !n->upper && n->numbers <= 3 &&
           strchr("hms", piece.ptr[piece.len - 1]);
}

/* `k8s`, `amd64`, `v1beta1`, `python3`; not `hunter2`. Within a longer name, such as
 * `ubuntu22.04` or `/opt/worker1`, any word may end in a small number. */
static bool is_term(Str piece, const Census *n, bool is_within_name)
{
    static const char *const stems[] = {"python", "ubuntu", "sqlite", "sha",   "base",  "lib",
                                        "aarch",  "ppc",    "float",  "oauth", "route", "b64",
                                        "Xm",     "TLSv",   "IPv",    "K8s",   "microk"};
    size_t stem_length = 0;
    while (stem_length < piece.len && char_is_alpha(piece.ptr[stem_length]))
        stem_length++;
    bool is_version = piece.ptr[0] == 'v' && stem_length == 1;
    if (is_version &&
        (n->most_letters == 1 || str_contains(piece, S("alpha")) || str_contains(piece, S("beta"))))
        return piece.len <= 12;
    if (n->numbers > 1)
        return false;
    bool is_one_case = !n->upper || !n->lower;
    if (is_one_case && piece.len <= (n->upper ? 4u : 5u))
        return true;
    for (size_t i = 0; i < COUNT(stems); i++)
        if (str_starts(piece, str_from(stems[i])) && n->digits <= 4 && piece.len <= 12)
            return true;
    bool ends_in_small_number = n->digits <= 2 && stem_length + n->digits == piece.len;
    return is_within_name && ends_in_small_number && !n->upper && piece.len <= 14;
}

static bool is_harmless_piece(Str word, size_t start, size_t end)
{
    Str piece = str_slice(word, start, end), before = str_slice(word, 0, start);
    Census n = count_characters(piece);
    if (n.digits == piece.len)
        return piece.len <= LONGEST_NUMBER;
    bool is_padded =
        STR_IN(str_drop(word, end), "=", "==") && piece.len % 4 == 4 - (word.len - end);
    if (is_padded && n.upper && n.lower)
        return false; /* base64 */
    if (!n.digits)
        return reads_as_words(piece, &n);
    if (str_ends(before, S("sha256:")) || str_ends(before, S("sha512:")))
        return !n.upper;
    bool is_joined_left = start > 1 && strchr("-./", word.ptr[start - 1]);
    bool is_joined_right = end + 1 < word.len && strchr("-./", word.ptr[end]);
    return is_quantity(piece, &n) || is_term(piece, &n, is_joined_left || is_joined_right);
}

/* `pass#word` and `letmein!`: no path, name or sentence of a setting has these. */
static bool has_odd_sign_at(Str word, size_t at)
{
    if (at >= word.len || !strchr("!#$%&*^", word.ptr[at]))
        return false;
    if (at + 1 == word.len)
        return word.ptr[at] == '!';
    bool starts_variable = word.ptr[at] == '$' && is_upper(word.ptr[at + 1]);
    return char_is_alnum(word.ptr[at + 1]) && !starts_variable;
}

static size_t piece_end(Str word, size_t start)
{
    while (start < word.len && char_is_alnum(word.ptr[start]))
        start++;
    return start;
}

/* What is in doubt runs to the end of the word, since a secret may hold any sign. It starts after
 * the last `=`, or in a path or URL after the last `/`. */
Str shape_doubtful_part(Str word)
{
    size_t part = 0;
    bool is_url = str_contains(word, S("://"));
    bool is_path = is_url;
    for (size_t at = 0; at < word.len;) {
        size_t end = piece_end(word, at);
        if (end == at) {
            is_path |= word.ptr[at] == '/' && at == part;
            bool starts_part = word.ptr[at] == '=' || (is_path && word.ptr[at] == '/');
            part = starts_part ? at + 1 : part;
            at++;
            continue;
        }
        bool is_variable =
            at && word.ptr[at - 1] == '$' && !char_is_digit(word.ptr[at]) && at == part + 1;
        bool is_harmless = is_variable || is_harmless_piece(word, at, end);
        if (!is_harmless || (!is_url && has_odd_sign_at(word, end)))
            return str_drop(word, part);
        at = end;
    }
    return (Str){0};
}

bool shape_is_harmless(Str text)
{
    for (Str word; str_next_word(&text, &word);)
        if (shape_doubtful_part(word).len)
            return false;
    return true;
}

bool shape_is_generated(Str word)
{
    for (size_t at = 0, end; at + SHORTEST_GENERATED <= word.len; at = end + 1) {
        end = piece_end(word, at);
        Census n = count_characters(str_slice(word, at, end));
        if (end - at >= SHORTEST_GENERATED && n.upper && n.lower && n.numbers > 1)
            return true;
    }
    return false;
}

bool shape_is_empty_or_switch(Str text)
{
    return STR_IN(text, "", "true", "false", "null", "~", "{}", "[]", "{", "|", "|-");
}

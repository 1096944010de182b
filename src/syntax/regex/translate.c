/* Reads the pattern by Go's grammar and writes every piece in a form that PCRE2 cannot take for
 * something else: literals as code points, Perl classes spelled out, groups unnamed. */
#include "syntax/regex/translate.h"

#include "base/core/utf8.h"
#include "syntax/regex/regex.h"

enum { MAX_REPEAT = 1000 }; /* Go's, also on the product of nested counts */

typedef struct {
    Buf out;
    Str whole, rest;
    StrVec names;
    Str error;
    int depth;
} Translator;

/* What a repetition operator would apply to. */
typedef struct {
    size_t start; /* in the output; STR_NONE for nothing */
    bool is_assertion;
    int repeats; /* operators applied to it so far */
    int copies;  /* the largest product of counted repeats inside it */
} Atom;

static bool fail(Translator *t, const char *problem, Str text)
{
    t->error = str_format(t->out.arena, "error parsing regexp: %s: `%.*s`", problem, STR_ARG(text));
    return false;
}

/* The text consumed since `mark`, an earlier value of t->rest. */
static Str since(const Translator *t, Str mark)
{
    return str_slice(mark, 0, mark.len - t->rest.len);
}

static int peek(const Translator *t, size_t ahead)
{
    return ahead < t->rest.len ? (unsigned char)t->rest.ptr[ahead] : -1;
}

static bool accept(Translator *t, const char *text)
{
    return str_take_prefix(&t->rest, str_from(text));
}

static uint32_t next_rune(Translator *t)
{
    uint32_t rune = 0;

    if (t->rest.len > 0)
        t->rest = str_drop(t->rest, utf8_decode(t->rest, &rune));
    return rune;
}

static void emit_rune(Translator *t, uint32_t rune)
{
    if (rune >= 0xD800 && rune <= 0xDFFF)
        rune = 0xD7FF; /* PCRE2 refuses surrogates; this neighbour is unassigned too */
    if (rune < 0x80 && !char_is_alnum((int)rune))
        buf_add_char(&t->out, '\\');
    utf8_append(&t->out, rune);
}

static bool read_hex_escape(Translator *t, uint32_t *rune)
{
    bool braced = accept(t, "{");
    int digits = 0;

    for (*rune = 0; braced || digits < 2; digits++) {
        if (braced && accept(t, "}"))
            return digits > 0;
        uint32_t c = next_rune(t);
        int value = c < 0x80 ? char_hex_value((int)c) : -1;
        if (value < 0 || (*rune = *rune * 16 + (uint32_t)value) > 0x10FFFF)
            return false;
    }
    return true;
}

static bool at_octal_digit(const Translator *t)
{
    return peek(t, 0) >= '0' && peek(t, 0) <= '7';
}

/* One character, as itself or as an escape. */
static bool read_literal(Translator *t, uint32_t *rune)
{
    static const char letters[] = "afnrtv", meanings[] = "\a\f\n\r\t\v";
    Str mark = t->rest;

    if ((*rune = next_rune(t)) != '\\')
        return true;
    if (t->rest.len == 0)
        return fail(t, "trailing backslash at end of expression", S(""));
    uint32_t c = *rune = next_rune(t);
    if (c < 0x80 && !char_is_alnum((int)c))
        return true;
    if (c == '0' || (c >= '1' && c <= '7' && at_octal_digit(t))) {
        *rune = c - '0';
        for (int i = 0; i < 2 && at_octal_digit(t); i++)
            *rune = *rune * 8 + next_rune(t) - '0';
        return true;
    }
    if (c < 0x80 && strchr(letters, (int)c)) {
        *rune = (uint32_t)meanings[strchr(letters, (int)c) - letters];
        return true;
    }
    return (c == 'x' && read_hex_escape(t, rune)) ||
           fail(t, "invalid escape sequence", since(t, mark));
}

static const struct {
    const char *name, *property;
} property_aliases[] = {
    {"letter", "L"},
    {"casedletter", "L&"},
    {"uppercaseletter", "Lu"},
    {"lowercaseletter", "Ll"},
    {"titlecaseletter", "Lt"},
    {"modifierletter", "Lm"},
    {"otherletter", "Lo"},
    {"mark", "M"},
    {"nonspacingmark", "Mn"},
    {"number", "N"},
    {"decimalnumber", "Nd"},
    {"digit", "Nd"},
    {"punctuation", "P"},
    {"punct", "P"},
    {"symbol", "S"},
    {"mathsymbol", "Sm"},
    {"currencysymbol", "Sc"},
    {"separator", "Z"},
    {"spaceseparator", "Zs"},
    {"other", "C"},
    {"control", "Cc"},
    {"cntrl", "Cc"},
    {"format", "Cf"},
    {"unassigned", "Cn"},
    {"any", "Any"},
    {"ascii", "ASCII"},
};

/* \pL, \p{Greek}, \P{^Lu}. PCRE2 judges the name; a long one can only be a script. */
static bool translate_property(Translator *t)
{
    Arena *a = t->out.arena;
    Str mark = t->rest, name;
    bool negated = peek(t, 1) == 'P';

    t->rest = str_drop(t->rest, 2);
    if (!accept(t, "{")) {
        name = t->rest;
        next_rune(t);
        name = since(t, name);
    } else if (!str_cut(t->rest, '}', &name, &t->rest)) {
        return fail(t, "invalid character class range", mark);
    }
    negated ^= str_starts(name, S("^"));
    name = str_replace(a, str_strip_prefix(name, S("^")), S("_"), S(""));
    const char *prefix = name.len > 2 ? "sc:" : "";
    for (size_t i = 0; i < COUNT(property_aliases) && *prefix; i++) {
        if (str_eq_nocase(name, str_from(property_aliases[i].name))) {
            name = str_from(property_aliases[i].property);
            prefix = "";
        }
    }
    buf_printf(&t->out, "\\%c{%s%.*s}", negated ? 'P' : 'p', prefix, STR_ARG(name));
    return true;
}

static bool at_class_escape(const Translator *t)
{
    return peek(t, 0) == '\\' && peek(t, 1) > 0 && strchr("dDsSwWpP", peek(t, 1));
}

/* As a member of a bracketed class. Go's \s lacks the vertical tab. */
static bool translate_class_escape(Translator *t)
{
    if (char_lower((char)peek(t, 1)) == 'p')
        return translate_property(t);
    if (peek(t, 1) == 's')
        buf_add_cstr(&t->out, "\\t\\n\\f\\r\\x20");
    else
        buf_add(&t->out, str_slice(t->rest, 0, 2));
    if (peek(t, 1) == 'S')
        buf_add_cstr(&t->out, "\\x0b");
    t->rest = str_drop(t->rest, 2);
    return true;
}

/* The length of the [:name:] that comes next, or 0. */
static size_t posix_class_length(const Translator *t)
{
    enum { LONGEST = 64 };

    if (!str_starts(t->rest, S("[:")))
        return 0;
    size_t end = str_find(str_slice(t->rest, 2, LONGEST), S(":]"));
    return end == STR_NONE ? 0 : end + 4;
}

static bool translate_class_member(Translator *t)
{
    Str mark = t->rest, posix = str_slice(t->rest, 0, posix_class_length(t));
    uint32_t low, high;

    if (posix.len > 0) {
        Str name = str_strip_prefix(str_slice(posix, 2, posix.len - 2), S("^"));
        if (!STR_IN(name, "alnum", "alpha", "ascii", "blank", "cntrl", "digit", "graph", "lower",
                    "print", "punct", "space", "upper", "word", "xdigit"))
            return fail(t, "invalid character class range", posix);
        buf_add(&t->out, posix);
        t->rest = str_drop(t->rest, posix.len);
        return true;
    }
    if (at_class_escape(t))
        return translate_class_escape(t);
    if (!read_literal(t, &low))
        return false;
    emit_rune(t, low);
    if (peek(t, 0) != '-' || peek(t, 1) == ']' || peek(t, 1) < 0)
        return true;
    next_rune(t);
    if (!read_literal(t, &high))
        return false;
    buf_add_char(&t->out, '-');
    emit_rune(t, high);
    return low <= high || fail(t, "invalid character class range", since(t, mark));
}

static bool translate_class(Translator *t)
{
    Str mark = t->rest;

    next_rune(t);
    buf_add_cstr(&t->out, accept(t, "^") ? "[^" : "[");
    do {
        if (t->rest.len == 0)
            return fail(t, "missing closing ]", mark);
        if (!translate_class_member(t))
            return false;
    } while (!accept(t, "]"));
    buf_add_char(&t->out, ']');
    return true;
}

/* Digits with no leading zero; a huge number reads as MAX_REPEAT + 1. */
static bool read_count(Translator *t, int *count)
{
    if (!char_is_digit(peek(t, 0)) || (peek(t, 0) == '0' && char_is_digit(peek(t, 1))))
        return false;
    for (*count = 0; char_is_digit(peek(t, 0));) {
        int grown = *count * 10 + (int)next_rune(t) - '0';
        *count = MIN(grown, MAX_REPEAT + 1);
    }
    return true;
}

/* Takes a repetition operator if one comes next; `*most` is -1 when it has no bound.
 * A brace that starts none is an ordinary character. */
static bool read_repeat(Translator *t, int *least, int *most)
{
    Str mark = t->rest;

    *least = 0, *most = -1;
    if (peek(t, 0) == '{') {
        next_rune(t);
        bool valid = read_count(t, least);
        if (valid && !accept(t, ","))
            *most = *least;
        else if (valid)
            read_count(t, most);
        if (!valid || !accept(t, "}")) {
            t->rest = mark;
            return false;
        }
    } else if (!accept(t, "*") && !accept(t, "+") && !accept(t, "?")) {
        return false;
    }
    accept(t, "?");
    return true;
}

static bool apply_repeat(Translator *t, Atom *atom, Str mark, int least, int most)
{
    Str text = since(t, mark);

    atom->copies *= MAX(1, MAX(least, most));
    if ((most >= 0 && most < least) || atom->copies > MAX_REPEAT)
        return fail(t, "invalid repeat count", text);
    if (atom->start == STR_NONE)
        return fail(t, "missing argument to repetition operator", text);
    if (read_repeat(t, &least, &most))
        return fail(t, "invalid nested repetition operator", since(t, mark));
    if (t->depth + ++atom->repeats > REGEX_MAX_NESTING)
        return fail(t, "expression nests too deeply", t->whole);
    if (atom->is_assertion || atom->repeats > 1) { /* PCRE2 repeats neither without a group */
        Str inner = str_copy(t->out.arena, str_drop(buf_str(&t->out), atom->start));
        t->out.len = atom->start;
        buf_printf(&t->out, "(?:%.*s)", STR_ARG(inner));
    }
    buf_add(&t->out, text);
    return true;
}

static bool read_group_name(Translator *t, Str mark)
{
    Str name;

    if (!str_cut(t->rest, '>', &name, &t->rest))
        return fail(t, "invalid named capture", mark);
    bool valid = name.len > 0;
    for (size_t i = 0; i < name.len; i++)
        valid &= char_is_alnum(name.ptr[i]) || name.ptr[i] == '_';
    VEC_PUSH(t->out.arena, &t->names, name);
    return valid || fail(t, "invalid named capture", since(t, mark));
}

/* The rest of (?flags) or (?flags: */
static bool read_flags(Translator *t, Str mark)
{
    bool clearing = false, has_flag = false;

    while (t->rest.len > 0) {
        uint32_t c = next_rune(t);
        if (c == 'i' || c == 'm' || c == 's' || c == 'U')
            has_flag = true;
        else if (c == '-' && !clearing)
            clearing = true, has_flag = false;
        else if ((c == ':' || c == ')') && (has_flag || !clearing))
            return true;
        else
            break;
    }
    return fail(t, "invalid or unsupported Perl syntax", since(t, mark));
}

static bool translate_alternatives(Translator *t, int *copies);

static bool translate_group(Translator *t, Atom *atom)
{
    Str mark = t->rest, opening = S("(");

    if (accept(t, "(?P<") || accept(t, "(?<")) {
        if (!read_group_name(t, mark))
            return false;
    } else if (accept(t, "(?")) {
        if (!read_flags(t, mark))
            return false;
        opening = since(t, mark);
    } else {
        next_rune(t);
        VEC_PUSH(t->out.arena, &t->names, (Str){0});
    }
    buf_add(&t->out, opening);
    if (++t->depth > REGEX_MAX_NESTING)
        return fail(t, "expression nests too deeply", t->whole);
    if (!translate_alternatives(t, &atom->copies))
        return false;
    t->depth--;
    buf_add_char(&t->out, ')');
    return accept(t, ")") || fail(t, "missing closing )", t->whole);
}

static bool translate_atom(Translator *t, Atom *atom)
{
    Str mark = t->rest;
    uint32_t rune;

    if (accept(t, "\\Q")) {
        while (t->rest.len > 0 && !accept(t, "\\E")) {
            *atom = (Atom){.start = t->out.len, .copies = 1};
            emit_rune(t, next_rune(t));
        }
        return true;
    }
    *atom = (Atom){.start = t->out.len, .copies = 1};
    if (accept(t, "|")) {
        buf_add_char(&t->out, '|');
        atom->start = STR_NONE;
        return true;
    }
    if (peek(t, 0) == '(')
        return translate_group(t, atom);
    if (peek(t, 0) == '[')
        return translate_class(t);
    if (at_class_escape(t)) {
        buf_add_char(&t->out, '[');
        bool valid = translate_class_escape(t);
        buf_add_char(&t->out, ']');
        return valid;
    }
    atom->is_assertion = accept(t, "^") || accept(t, "$") || accept(t, "\\A") || accept(t, "\\z") ||
                         accept(t, "\\b") || accept(t, "\\B");
    if (atom->is_assertion || accept(t, ".")) {
        buf_add(&t->out, since(t, mark));
        return true;
    }
    if (!read_literal(t, &rune))
        return false;
    emit_rune(t, rune);
    return true;
}

/* Takes (?flags) if it comes next. */
static bool accept_flag_setting(Translator *t, Buf *settings)
{
    size_t len = 2;

    while (str_starts(t->rest, S("(?")) && peek(t, len) > 0 && strchr("imsU-", peek(t, len)))
        len++;
    Str mark = t->rest;
    if (peek(t, len) != ')' || !accept(t, "(?"))
        return false;
    if (read_flags(t, mark))
        buf_add(settings, since(t, mark));
    return true;
}

/* Up to a closing parenthesis or the end. A repetition after (?flags) applies to what came before
 * them, so they are held back until something else follows. */
static bool translate_alternatives(Translator *t, int *copies)
{
    Atom atom = {.start = STR_NONE, .copies = 1};
    Buf settings = {.arena = t->out.arena};

    while (t->rest.len > 0 && peek(t, 0) != ')' && t->error.len == 0) {
        Str mark = t->rest;
        int least, most;

        if (read_repeat(t, &least, &most)) {
            apply_repeat(t, &atom, mark, least, most);
        } else if (!accept_flag_setting(t, &settings)) {
            buf_add(&t->out, buf_str(&settings));
            settings.len = 0;
            translate_atom(t, &atom);
        }
        *copies = MAX(*copies, atom.copies);
    }
    return t->error.len == 0;
}

bool regex_translate(Arena *a, Str pattern, Translation *out, Str *error)
{
    Translator t = {.out = {.arena = a}, .whole = pattern, .rest = pattern};
    size_t invalid = utf8_find_invalid(pattern);
    int copies = 1;

    if (invalid != STR_NONE)
        fail(&t, "invalid UTF-8", str_drop(pattern, invalid));
    else if (translate_alternatives(&t, &copies) && t.rest.len > 0)
        fail(&t, "unexpected )", pattern);
    if (t.error.len > 0) {
        *error = t.error;
        return false;
    }
    buf_cstr(&t.out);
    *out = (Translation){buf_str(&t.out), t.names};
    return true;
}

/* Letter case, and the snake, kebab and camel styles of names. */
#include "base/core/unicode.h"
#include "base/core/utf8.h"
#include "template/sprig/family.h"

/* `change` sees each character with the one before it; a space stands before the first. */
static Value map_runes(Call *call, uint32_t (*change)(uint32_t previous, uint32_t rune))
{
    Buf out = {.arena = call->arena};
    uint32_t previous = ' ', rune;

    for (Str rest = arg_scanned(call, 0); rest.len > 0; previous = rune) {
        rest = str_drop(rest, utf8_decode(rest, &rune));
        utf8_append(&out, change(previous, rune));
    }
    return value_string(buf_str(&out));
}

static uint32_t upper_rune(uint32_t previous, uint32_t rune)
{
    (void)previous;
    return unicode_to_upper(rune);
}

static uint32_t lower_rune(uint32_t previous, uint32_t rune)
{
    (void)previous;
    return unicode_to_lower(rune);
}

static uint32_t swapped_rune(uint32_t previous, uint32_t rune)
{
    (void)previous;
    return unicode_is_upper(rune) ? unicode_to_lower(rune) : unicode_to_upper(rune);
}

static uint32_t title_rune(uint32_t previous, uint32_t rune)
{
    bool starts_word = previous < 0x80 ? !char_is_alnum((int)previous) && previous != '_'
                                       : unicode_is_space(previous);
    return starts_word ? unicode_to_upper(rune) : rune;
}

static uint32_t untitle_rune(uint32_t previous, uint32_t rune)
{
    return unicode_is_space(previous) ? unicode_to_lower(rune) : rune;
}

static Value upper(Call *call)
{
    return map_runes(call, upper_rune);
}

static Value lower(Call *call)
{
    return map_runes(call, lower_rune);
}

static Value swap_case(Call *call)
{
    return map_runes(call, swapped_rune);
}

static Value title(Call *call)
{
    return map_runes(call, title_rune);
}

static Value untitle(Call *call)
{
    return map_runes(call, untitle_rune);
}

typedef enum { END, CONNECTOR, PUNCTUATION, CAPITAL, SMALL, NUMBER, OTHER } Class;

static Class class_of(uint32_t rune)
{
    bool is_ideograph = (rune >= 0x3400 && rune <= 0x9FCC) || (rune >= 0x20000 && rune <= 0x2B81D);

    if (rune == '-' || rune == '_' || unicode_is_space(rune))
        return CONNECTOR;
    if ((rune > 0 && rune < 0x80 && strchr("!\"#%&'()*,./:;?@[\\]{}", (int)rune)) ||
        (rune >= 0x2010 && rune <= 0x2027) || (rune >= 0x3001 && rune <= 0x3003))
        return PUNCTUATION;
    if (unicode_is_letter(rune) && !is_ideograph)
        return unicode_is_upper(rune) ? CAPITAL : SMALL;
    return char_is_digit((int)rune) ? NUMBER : OTHER;
}

static Class class_at(Str s, size_t at, size_t *size)
{
    uint32_t rune;

    if (at == s.len)
        return END;
    *size = utf8_decode(str_drop(s, at), &rune);
    return class_of(rune);
}

typedef struct {
    Class class; /* of its first character */
    Str text;
} Word;

/* A run of one class, or a capital with the small letters after it: HTTPServer is HTTP, Server. */
static Word take_word(Str *rest)
{
    size_t end = 0, size = 0, last = 0;
    Class class = class_at(*rest, 0, &end), next;

    while ((next = class_at(*rest, end, &size)) != END &&
           (next == class ||
            (class == PUNCTUATION && (rest->ptr[end] == '-' || rest->ptr[end] == '_')))) {
        last = end;
        end += size;
    }
    if (class == CAPITAL && next == SMALL && last > 0)
        end = last;
    else if (class == CAPITAL)
        while (class_at(*rest, end, &size) == SMALL)
            end += size;
    Word word = {class, str_slice(*rest, 0, end)};
    *rest = str_drop(*rest, end);
    return word;
}

static void write_word(Buf *out, Word word, char connector)
{
    for (Str rest = word.text; rest.len > 0;) {
        uint32_t rune;
        rest = str_drop(rest, utf8_decode(rest, &rune));
        utf8_append(out, word.class == CONNECTOR ? (uint32_t)connector : unicode_to_lower(rune));
    }
}

/* A number joins the word before it (bld4_floor) unless small letters follow it (http_2xx). */
static Value connect_words(Call *call, char connector)
{
    Buf out = {.arena = call->arena};
    Str rest = arg_scanned(call, 0);
    Class previous = END;
    bool in_number = false;

    for (Word word = take_word(&rest); word.class != END; word = take_word(&rest)) {
        size_t size;
        bool separated = previous <= PUNCTUATION || word.class <= PUNCTUATION;
        bool starts_number =
            word.class == NUMBER && (separated || class_at(rest, 0, &size) == SMALL);
        bool continues = in_number && (word.class == SMALL || word.class == NUMBER);

        if (!separated && !continues && (word.class != NUMBER || starts_number))
            buf_add_char(&out, connector);
        write_word(&out, word, connector);
        in_number = continues || starts_number;
        previous = word.class;
    }
    return value_string(buf_str(&out));
}

static Value snake_case(Call *call)
{
    return connect_words(call, '_');
}

static Value kebab_case(Call *call)
{
    return connect_words(call, '-');
}

/* Drops one connector before each word but the first, and lowers a word's leading capitals after
 * the first: HTTP_server gives HttpServer. */
static Value camel_case(Call *call)
{
    Buf out = {.arena = call->arena};
    bool after_connector = true, seen_word = false, in_capitals = false;
    size_t last_start = 0;
    uint32_t rune;

    for (Str rest = arg_scanned(call, 0); rest.len > 0;) {
        rest = str_drop(rest, utf8_decode(rest, &rune));
        bool is_connector = class_of(rune) == CONNECTOR;
        in_capitals = unicode_is_upper(rune) && (after_connector || in_capitals);
        if (after_connector && !is_connector) {
            out.len = seen_word ? last_start : out.len;
            rune = unicode_to_upper(rune);
            seen_word = true;
        } else if (in_capitals) {
            rune = unicode_to_lower(rune);
        }
        last_start = out.len;
        utf8_append(&out, rune);
        after_connector = is_connector;
    }
    /* Sprig doubles the last character of a name that is all connectors. */
    if (!seen_word && out.len > 0)
        utf8_append(&out, rune);
    return value_string(buf_str(&out));
}

static const Function functions[] = {
    FUNCTION_THAT(TRAIT_EDITS, "camelcase", camel_case, &go_string),
    FUNCTION_THAT(TRAIT_EDITS, "kebabcase", kebab_case, &go_string),
    FUNCTION_THAT(TRAIT_EDITS, "lower", lower, &go_string),
    FUNCTION_THAT(TRAIT_EDITS, "snakecase", snake_case, &go_string),
    FUNCTION("swapcase", swap_case, &go_string),
    FUNCTION_THAT(TRAIT_EDITS, "title", title, &go_string),
    FUNCTION_THAT(TRAIT_EDITS, "untitle", untitle, &go_string),
    FUNCTION_THAT(TRAIT_EDITS, "upper", upper, &go_string),
};

const FunctionTable funcs_case = FUNCTION_TABLE(functions);

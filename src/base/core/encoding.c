/* Written out because templates see Go's exact verdict on bad input, offset included. */
#include "base/core/encoding.h"

#include "base/core/buf.h"

typedef struct {
    const char *alphabet;
    unsigned bits;  /* in one character */
    unsigned group; /* characters that padding completes */
} Radix;

static const Radix radix64 = {"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", 6,
                              4};
static const Radix radix32 = {"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", 5, 8};
static const Radix radix16 = {"0123456789abcdef", 4, 2};

static inline Str encode(Arena *a, const Radix *radix, Str bytes)
{
    char *out = arena_bytes(a, bytes.len * 8 / radix->bits + radix->group + 1);
    unsigned mask = (1u << radix->bits) - 1, pending = 0, held = 0;
    size_t len = 0;

    for (size_t i = 0; i < bytes.len; i++) {
        pending = pending << 8 | (unsigned char)bytes.ptr[i];
        for (held += 8; held >= radix->bits; held -= radix->bits)
            out[len++] = radix->alphabet[pending >> (held - radix->bits) & mask];
    }
    if (held > 0)
        out[len++] = radix->alphabet[pending << (radix->bits - held) & mask];
    while (len % radix->group != 0)
        out[len++] = '=';
    out[len] = '\0';
    return (Str){out, len};
}

Str base64_encode(Arena *a, Str bytes)
{
    return encode(a, &radix64, bytes);
}

Str base32_encode(Arena *a, Str bytes)
{
    return encode(a, &radix32, bytes);
}

Str hex_encode(Arena *a, Str bytes)
{
    return encode(a, &radix16, bytes);
}

static bool is_newline(char c)
{
    return c == '\r' || c == '\n';
}

static size_t skip_newlines(Str text, size_t at)
{
    while (at < text.len && is_newline(text.ptr[at]))
        at++;
    return at;
}

/* Decodes up to the first byte outside the alphabet. Returns its offset; `*partial` is the number
 * of characters in the last, incomplete group. */
static size_t decode_digits(Buf *out, const Radix *radix, Str text, size_t *partial)
{
    enum { NOT_A_DIGIT = 0xFF };
    unsigned char values[256];
    unsigned pending = 0, held = 0;
    size_t at = 0, count = 0;

    memset(values, NOT_A_DIGIT, sizeof values);
    for (int i = 0; radix->alphabet[i]; i++)
        values[(unsigned char)radix->alphabet[i]] = (unsigned char)i;
    for (; (at = skip_newlines(text, at)) < text.len; at++, count++) {
        unsigned value = values[(unsigned char)text.ptr[at]];
        if (value == NOT_A_DIGIT)
            break;
        pending = pending << radix->bits | value;
        held += radix->bits;
        if (held >= 8) {
            held -= 8;
            buf_add_char(out, (char)(pending >> held));
        }
    }
    *partial = count % radix->group;
    return at;
}

/* These two give the offset of the fault in what follows the digits, or STR_NONE. */
static size_t check_padding64(Str text, size_t at, size_t partial)
{
    if (at == text.len)
        return partial == 0 ? STR_NONE : at - partial;
    if (text.ptr[at] != '=' || partial < 2)
        return at;
    at = skip_newlines(text, at + 1);
    if (partial == 2) {
        if (at == text.len)
            return at;
        if (text.ptr[at] != '=')
            return at - 1;
        at = skip_newlines(text, at + 1);
    }
    return at < text.len ? at : STR_NONE;
}

static size_t check_padding32(Str text, size_t at, size_t partial)
{
    if (at == text.len)
        return partial == 0 ? STR_NONE : at - partial;
    size_t after = text.len - at - 1;
    if (text.ptr[at] != '=' || partial < 2 || after >= 8)
        return at;
    if (after + partial < 7)
        return text.len;
    for (size_t i = 0; i < 7 - partial; i++)
        if (text.ptr[at + 1 + i] != '=')
            return at + i;
    return partial == 3 || partial == 6 ? at : STR_NONE;
}

static bool finish_decoding(const Buf *bytes, size_t fault, Str *out, size_t *bad_offset)
{
    if (fault == STR_NONE)
        *out = buf_str(bytes);
    else if (bad_offset)
        *bad_offset = fault;
    return fault == STR_NONE;
}

bool base64_decode(Arena *a, Str text, Str *out, size_t *bad_offset)
{
    Buf bytes = {.arena = a};
    size_t partial, end = decode_digits(&bytes, &radix64, text, &partial);

    return finish_decoding(&bytes, check_padding64(text, end, partial), out, bad_offset);
}

bool base32_decode(Arena *a, Str text, Str *out, size_t *bad_offset)
{
    Buf bytes = {.arena = a};

    /* Go counts offsets here after it has removed line breaks. */
    text = str_replace(a, str_replace(a, text, S("\n"), S("")), S("\r"), S(""));
    size_t partial, end = decode_digits(&bytes, &radix32, text, &partial);
    return finish_decoding(&bytes, check_padding32(text, end, partial), out, bad_offset);
}

Str percent_encode(Arena *a, Str bytes, const char *kept)
{
    Buf out = {.arena = a};
    for (size_t i = 0; i < bytes.len; i++) {
        Str byte = str_slice(bytes, i, i + 1);
        if (str_is_alnum_or(byte, "-._~") || str_is_alnum_or(byte, kept))
            buf_add(&out, byte);
        else
            buf_printf(&out, "%%%02X", (unsigned char)bytes.ptr[i]);
    }
    buf_cstr(&out);
    return buf_str(&out);
}

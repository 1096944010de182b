/* fmt's verbs and flags for integers, floats and strings. */
#include <math.h>

#include "base/core/utf8.h"
#include "template/engine/printer.h"

static void pad_with(Printer *p, Str text, char fill)
{
    size_t length = p->has_width ? utf8_length(text) : 0;
    size_t gap = p->has_width && (size_t)p->width > length ? (size_t)p->width - length : 0;
    if (gap && !p->minus)
        buf_repeat(p->out, fill, gap);
    buf_add(p->out, text);
    if (gap && p->minus)
        buf_repeat(p->out, ' ', gap);
}

void printer_pad(Printer *p, Str text)
{
    pad_with(p, text, p->zero ? '0' : ' ');
}

static void write_digits(Printer *p, uint64_t bits, bool is_signed, unsigned base, uint32_t verb)
{
    if (base == 10 && is_signed && !p->has_width && !p->has_precision && !p->plus && !p->space) {
        format_append_int(p->out, (int64_t)bits);
        return;
    }
    bool negative = is_signed && (int64_t)bits < 0;
    uint64_t rest = negative ? -bits : bits;
    if (p->has_precision && p->precision == 0 && rest == 0) {
        pad_with(p, S(""), ' ');
        return;
    }
    const char *sign = negative ? "-" : p->plus ? "+" : p->space ? " " : "";
    int least = p->has_precision                       ? p->precision
                : p->zero && !p->minus && p->has_width ? p->width - (*sign != 0)
                                                       : 0;
    char digits[64];
    int count = 0;
    do
        digits[63 - count++] = (verb == 'X' ? "0123456789ABCDEF" : "0123456789abcdef")[rest % base];
    while (rest /= base);

    Buf text = {.arena = p->out->arena};
    buf_add_cstr(&text, sign);
    if (verb == 'O')
        buf_add(&text, S("0o"));
    if (p->sharp && base == 8 && count >= least && digits[64 - count] != '0')
        buf_add_char(&text, '0');
    else if (p->sharp && (base == 2 || base == 16))
        buf_add_cstr(&text, base == 2 ? "0b" : verb == 'X' ? "0X" : "0x");
    if (least > count)
        buf_repeat(&text, '0', (size_t)(least - count));
    buf_add(&text, (Str){digits + 64 - count, (size_t)count});
    pad_with(p, buf_str(&text), ' ');
}

static void write_character(Printer *p, uint64_t bits, uint32_t verb)
{
    bool valid = bits <= 0x10FFFF && (bits < 0xD800 || bits > 0xDFFF);
    Buf character = {.arena = p->out->arena}, text = {.arena = p->out->arena};
    utf8_append(&character, valid ? (uint32_t)bits : UTF8_REPLACEMENT);
    if (verb == 'c') {
        printer_pad(p, buf_str(&character));
    } else if (verb == 'q') {
        format_append_escaped(&text, buf_str(&character), '\'', p->plus);
        printer_pad(p, buf_str(&text));
    } else {
        buf_printf(&text, "U+%0*llX", p->has_precision ? MAX(p->precision, 4) : 4,
                   (unsigned long long)bits);
        if (p->sharp && valid && format_is_printable((uint32_t)bits))
            buf_printf(&text, " '%.*s'", STR_ARG(buf_str(&character)));
        pad_with(p, buf_str(&text), ' ');
    }
}

bool printer_integer(Printer *p, uint64_t bits, bool is_signed, uint32_t verb)
{
    if (verb == 'v' && p->go_syntax && !is_signed) {
        Printer hexadecimal = *p;
        hexadecimal.sharp = true;
        write_digits(&hexadecimal, bits, false, 16, verb);
    } else if (verb == 'v' || verb == 'd') {
        write_digits(p, bits, is_signed, 10, verb);
    } else if (verb == 'x' || verb == 'X') {
        write_digits(p, bits, is_signed, 16, verb);
    } else if (verb == 'o' || verb == 'O' || verb == 'b') {
        write_digits(p, bits, is_signed, verb == 'b' ? 2 : 8, verb);
    } else if (verb == 'c' || verb == 'q' || verb == 'U') {
        write_character(p, bits, verb);
    } else {
        return false;
    }
    return true;
}

static void append_binary_float(Buf *out, double f)
{
    uint64_t bits;
    memcpy(&bits, &f, sizeof bits);
    int exponent = (int)(bits >> 52);
    uint64_t mantissa = (bits & ((1ull << 52) - 1)) | (uint64_t)(exponent != 0) << 52;
    buf_printf(out, "%llup%+d", (unsigned long long)mantissa, MAX(exponent, 1) - 1075);
}

/* C's %a, but always normalised and with two exponent digits. */
static void append_hex_float(Buf *out, double f, char verb, int precision)
{
    int exponent = 1;
    double mantissa = f == 0 ? 0 : 2 * frexp(f, &exponent);
    size_t start = out->len;
    buf_printf(out, verb == 'x' ? "%.*a" : "%.*A", precision, mantissa);
    out->len -= strlen("p+0");
    if (out->ptr[start + 2] == '2') {
        out->ptr[start + 2] = '1';
        exponent++;
    }
    buf_printf(out, "%c%+03d", verb == 'x' ? 'p' : 'P', exponent - 1);
}

/* The # flag: always a decimal point, and for %g the trailing zeros. */
static Str with_decimal_point(Arena *arena, Str number, char verb, int precision)
{
    int missing = verb == 'g' || verb == 'G' || verb == 'x' ? (precision < 0 ? 6 : precision) : 0;
    const char *exponent_marks = verb == 'x' || verb == 'X' ? "pP" : "eE";
    size_t end = 0;
    bool significant = false;
    for (; end < number.len && !strchr(exponent_marks, number.ptr[end]); end++) {
        significant |= number.ptr[end] != '0' && number.ptr[end] != '.';
        missing -= significant && number.ptr[end] != '.';
    }
    Buf out = {.arena = arena};
    Str mantissa = str_slice(number, 0, end);
    buf_add(&out, mantissa);
    if (!str_contains(mantissa, S("."))) {
        missing -= str_is(mantissa, "0");
        buf_add_char(&out, '.');
    }
    buf_repeat(&out, '0', (size_t)MAX(missing, 0));
    buf_add(&out, str_drop(number, end));
    return buf_str(&out);
}

static Str float_digits(const Printer *p, double magnitude, char verb)
{
    int precision = p->has_precision ? p->precision : strchr("eEf", verb) ? 6 : -1;
    Buf text = {.arena = p->out->arena};
    if (verb == 'b')
        append_binary_float(&text, magnitude);
    else if (verb == 'x' || verb == 'X')
        append_hex_float(&text, magnitude, verb, precision);
    else
        format_append_float(&text, magnitude, verb, precision, 64);
    if (p->sharp && verb != 'b')
        return with_decimal_point(text.arena, buf_str(&text), verb, precision);
    return buf_str(&text);
}

bool printer_float(Printer *p, double f, uint32_t verb)
{
    if (verb == 0 || verb > 'z' || !strchr("vbgGxXfFeE", (int)verb))
        return false;
    Arena *arena = p->out->arena;
    Str sign = signbit(f) && !isnan(f) ? S("-") : p->plus ? S("+") : p->space ? S(" ") : S("");
    if (!isfinite(f)) {
        if (isinf(f) && !sign.len)
            sign = S("+");
        pad_with(p, str_concat(arena, sign, isnan(f) ? S("NaN") : S("Inf")), ' ');
        return true;
    }
    Str digits = float_digits(p, fabs(f), verb == 'v' ? 'g' : verb == 'F' ? 'f' : (char)verb);
    if (p->zero && !p->minus && p->has_width && (size_t)p->width > sign.len + digits.len) {
        buf_add(p->out, sign);
        buf_repeat(p->out, '0', (size_t)p->width - sign.len - digits.len);
        buf_add(p->out, digits);
    } else {
        printer_pad(p, str_concat(arena, sign, digits));
    }
    return true;
}

static Str truncated(const Printer *p, Str s)
{
    if (!p->has_precision)
        return s;
    size_t end = 0;
    uint32_t rune;
    for (int count = 0; count < p->precision && end < s.len; count++)
        end += utf8_decode(str_drop(s, end), &rune);
    return str_slice(s, 0, end);
}

static bool can_backquote(Str s)
{
    for (size_t i = 0; i < s.len; i++) {
        unsigned char c = (unsigned char)s.ptr[i];
        if ((c < ' ' && c != '\t') || c == '`' || c == 0x7F)
            return false;
    }
    return utf8_find_invalid(s) == STR_NONE && !str_contains(s, S("\xEF\xBB\xBF"));
}

bool printer_string(Printer *p, Str s, uint32_t verb)
{
    Buf text = {.arena = p->out->arena};
    if (verb == 's' || (verb == 'v' && !p->go_syntax)) {
        printer_pad(p, truncated(p, s));
        return true;
    }
    if (verb == 'q' || verb == 'v') {
        s = truncated(p, s);
        if (p->sharp && can_backquote(s))
            buf_printf(&text, "`%.*s`", STR_ARG(s));
        else
            format_append_escaped(&text, s, '"', p->plus);
    } else if (verb == 'x' || verb == 'X') {
        if (p->has_precision)
            s = str_slice(s, 0, (size_t)p->precision);
        for (size_t i = 0; i < s.len; i++) {
            if (p->space && i > 0)
                buf_add_char(&text, ' ');
            if (p->sharp && (p->space || i == 0))
                buf_printf(&text, "0%c", (char)verb);
            buf_printf(&text, verb == 'x' ? "%02x" : "%02X", (unsigned char)s.ptr[i]);
        }
    } else {
        return false;
    }
    printer_pad(p, buf_str(&text));
    return true;
}

/* Reads a Sprintf format: flags, widths, argument indexes, and Go's notes on what is amiss. */
#include "base/core/utf8.h"
#include "template/engine/printer.h"

enum { LARGEST_WIDTH = 1000000, NO_ARGUMENT = -1 };

typedef struct {
    Str format;
    size_t at;
    const Value *args;
    size_t count, next;
    bool reordered, bad_index;
    Buf out;
} Formatter;

static bool accept(Formatter *f, char c)
{
    if (f->at >= f->format.len || f->format.ptr[f->at] != c)
        return false;
    f->at++;
    return true;
}

/* An absurd number swallows the rest of the format, as in Go. */
static bool read_number(Formatter *f, int *out)
{
    size_t start = f->at;
    for (*out = 0; f->at < f->format.len && char_is_digit(f->format.ptr[f->at]); f->at++) {
        if (*out > LARGEST_WIDTH) {
            f->at = f->format.len;
            *out = 0;
            return false;
        }
        *out = *out * 10 + (f->format.ptr[f->at] - '0');
    }
    return f->at > start;
}

/* [n]: true when one was there and well formed. */
static bool read_index(Formatter *f)
{
    if (!accept(f, '['))
        return false;
    f->reordered = true;
    Str rest = str_drop(f->format, f->at);
    size_t close = rest.len < 2 ? STR_NONE : str_find_char(rest, ']');
    uint64_t index = 0;
    bool well_formed = close != STR_NONE && str_to_u64(str_slice(rest, 0, close), &index);
    if (close != STR_NONE)
        f->at += close + 1;
    if (well_formed && index >= 1 && index <= f->count)
        f->next = index - 1;
    else
        f->bad_index = true;
    return well_formed;
}

/* The argument of a `*`. */
static bool take_number(Formatter *f, int *out)
{
    *out = 0;
    if (f->next >= f->count)
        return false;
    Value v = f->args[f->next++];
    if ((v.kind != VALUE_INT && v.kind != VALUE_UINT) || v.as.i > LARGEST_WIDTH ||
        v.as.i < (v.kind == VALUE_INT ? -LARGEST_WIDTH : 0))
        return false;
    *out = (int)v.as.i;
    return true;
}

static void read_flags(Formatter *f, Printer *p)
{
    for (;;) {
        if (accept(f, '#'))
            p->sharp = true;
        else if (accept(f, '0'))
            p->zero = true;
        else if (accept(f, '+'))
            p->plus = true;
        else if (accept(f, '-'))
            p->minus = true;
        else if (accept(f, ' '))
            p->space = true;
        else
            return;
    }
}

static void read_width_and_precision(Formatter *f, Printer *p)
{
    bool after_index = read_index(f);
    if (accept(f, '*')) {
        if (!(p->has_width = take_number(f, &p->width)))
            buf_add(&f->out, S("%!(BADWIDTH)"));
        if (p->width < 0) {
            p->width = -p->width;
            p->minus = true;
        }
        after_index = false;
    } else {
        p->has_width = read_number(f, &p->width);
        f->bad_index |= after_index && p->has_width;
    }
    if (f->at + 1 < f->format.len && accept(f, '.')) {
        f->bad_index |= after_index;
        after_index = read_index(f);
        if (accept(f, '*')) {
            if (!(p->has_precision = take_number(f, &p->precision) && p->precision >= 0))
                buf_add(&f->out, S("%!(BADPREC)"));
            after_index = false;
        } else {
            read_number(f, &p->precision);
            p->has_precision = true;
        }
    }
    if (!after_index)
        read_index(f);
}

/* Writes the verb after a %, and returns the argument that it printed. */
static int write_verb(Formatter *f)
{
    if (f->next < f->count && f->args[f->next].type == &go_string && accept(f, 's')) {
        buf_add(&f->out, value_str(f->args[f->next]));
        return (int)f->next++;
    }
    Printer p = {.out = &f->out};
    f->bad_index = false;
    read_flags(f, &p);
    read_width_and_precision(f, &p);
    if (f->at >= f->format.len) {
        buf_add(&f->out, S("%!(NOVERB)"));
        return NO_ARGUMENT;
    }
    uint32_t verb;
    f->at += utf8_decode(str_drop(f->format, f->at), &verb);
    if (verb == '%') {
        buf_add_char(&f->out, '%');
        return NO_ARGUMENT;
    }
    if (f->bad_index || f->next >= f->count) {
        buf_add(&f->out, S("%!"));
        utf8_append(&f->out, verb);
        buf_add(&f->out, f->bad_index ? S("(BADINDEX)") : S("(MISSING)"));
        return NO_ARGUMENT;
    }
    if (verb == 'v' || verb == 'w') {
        p.go_syntax = p.sharp;
        p.field_names = p.plus;
        p.sharp = p.plus = false;
    }
    printer_value(&p, f->args[f->next], verb);
    return (int)f->next++;
}

/* Writes one run of text or one verb. */
static FormatPart write_part(Formatter *f)
{
    FormatPart part = {.argument = NO_ARGUMENT, .format_offset = f->at, .start = f->out.len};
    if (accept(f, '%')) {
        part.argument = write_verb(f);
    } else {
        Str rest = str_drop(f->format, f->at);
        Str text = str_slice(rest, 0, str_find_char(rest, '%'));
        buf_add(&f->out, text);
        f->at += text.len;
    }
    part.end = f->out.len;
    return part;
}

static void write_extra_arguments(Formatter *f)
{
    buf_add(&f->out, S("%!(EXTRA "));
    for (size_t i = f->next; i < f->count; i++) {
        if (i > f->next)
            buf_add(&f->out, S(", "));
        if (f->args[i].kind != VALUE_NIL)
            buf_printf(&f->out, "%s=", f->args[i].type->name);
        format_append_value(&f->out, f->args[i]);
    }
    buf_add_char(&f->out, ')');
}

Str format_sprintf(Arena *arena, Str format, const Value *args, size_t count)
{
    Formatter f = {.format = format, .args = args, .count = count, .out.arena = arena};
    while (f.at < format.len)
        write_part(&f);
    if (!f.reordered && f.next < count)
        write_extra_arguments(&f);
    return buf_str(&f.out);
}

FormatPart format_locate(Arena *arena, Str format, const Value *args, size_t count, size_t offset)
{
    Formatter f = {.format = format, .args = args, .count = count, .out.arena = arena};
    while (f.at < format.len) {
        FormatPart part = write_part(&f);
        if (offset >= part.end)
            continue;
        if (format.ptr[part.format_offset] != '%')
            part.format_offset += offset - part.start;
        return part;
    }
    return (FormatPart){NO_ARGUMENT, format.len, f.out.len, f.out.len};
}

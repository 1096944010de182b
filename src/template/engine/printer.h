/* Private to the format_*.c files: the state of one fmt verb, and the scalar writers. */
#ifndef TEMPLATE_PRINTER_H
#define TEMPLATE_PRINTER_H

#include "template/engine/format.h"

typedef struct {
    Buf *out;
    bool plus, minus, sharp, space, zero;
    bool field_names; /* %+v */
    bool go_syntax;   /* %#v */
    bool has_width, has_precision;
    int width, precision;
    bool in_mistake; /* inside %!verb(...), where String methods are not called */
} Printer;

void printer_value(Printer *p, Value v, uint32_t verb);

/* Writes `text` in the verb's width. */
void printer_pad(Printer *p, Str text);

/* Each is false, having written nothing, when the verb does not suit the type. */
bool printer_integer(Printer *p, uint64_t bits, bool is_signed, uint32_t verb);
bool printer_float(Printer *p, double f, uint32_t verb);
bool printer_string(Printer *p, Str s, uint32_t verb);

/* strconv's quoting between two `quote` characters. */
void format_append_escaped(Buf *out, Str s, char quote, bool ascii_only);

#endif

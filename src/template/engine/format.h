/* Go's fmt and strconv for template values. */
#ifndef TEMPLATE_FORMAT_H
#define TEMPLATE_FORMAT_H

#include "base/core/buf.h"
#include "base/core/number.h"
#include "template/engine/value.h"

/* Printing unwinds (guard_fail) past this much text. */
enum { FORMAT_MAX_BYTES = 128 << 20 };

/* %v. A string comes back as it is, with no copy. Nil is "<nil>". */
Str format_value(Arena *arena, Value v);
void format_append_value(Buf *out, Value v);

Str format_sprint(Arena *arena, const Value *args, size_t count);
Str format_sprintln(Arena *arena, const Value *args, size_t count);

/* Every verb, flag and argument index, and Go's %!verb(type=value) for mistakes. */
Str format_sprintf(Arena *arena, Str format, const Value *args, size_t count);

/* Which part of Sprintf's result holds the byte at `offset`. */
typedef struct {
    int argument;         /* its index, or -1 for the format's own text */
    size_t format_offset; /* of that byte, or of the verb's % */
    size_t start, end;    /* of the part, in the result */
} FormatPart;

FormatPart format_locate(Arena *arena, Str format, const Value *args, size_t count, size_t offset);

/* strconv.Quote, which is also %q. */
void format_append_quoted(Buf *out, Str s);

/* unicode.IsPrint, but for code points that Unicode has not assigned yet. */
bool format_is_printable(uint32_t rune);

#endif

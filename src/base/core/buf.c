/* Growable byte strings. */
#include "base/core/buf.h"

#include <stdio.h>

void buf_reserve(Buf *b, size_t more)
{
    if (b->cap - b->len >= more)
        return;
    size_t needed = more > SIZE_MAX - b->len ? SIZE_MAX : b->len + more;
    size_t cap = MAX(MAX(needed, b->cap * 2), 48);
    b->ptr = arena_grow(b->arena, b->ptr, b->cap, cap);
    b->cap = cap;
}

void buf_repeat(Buf *b, char c, size_t count)
{
    if (count == 0)
        return;
    buf_reserve(b, count);
    memset(b->ptr + b->len, c, count);
    b->len += count;
}

void buf_vprintf(Buf *b, const char *format, va_list args)
{
    char small[256];
    va_list again;
    va_copy(again, args);
    int length = vsnprintf(small, sizeof small, format, args);
    if (length > 0) {
        buf_reserve(b, (size_t)length + 1);
        if ((size_t)length < sizeof small)
            memcpy(b->ptr + b->len, small, (size_t)length);
        else
            vsnprintf(b->ptr + b->len, (size_t)length + 1, format, again);
        b->len += (size_t)length;
    }
    va_end(again);
}

void buf_printf(Buf *b, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buf_vprintf(b, format, args);
    va_end(args);
}

const char *buf_cstr(Buf *b)
{
    buf_reserve(b, 1);
    b->ptr[b->len] = '\0';
    return b->ptr;
}

/* A growable byte string in an arena: `Buf out = {.arena = a};` */
#ifndef PREFLIGHT_BASE_CORE_BUF_H
#define PREFLIGHT_BASE_CORE_BUF_H

#include "base/core/str.h"

typedef struct {
    Arena *arena;
    char *ptr;
    size_t len, cap;
} Buf;

/* Makes room for `more` bytes after `len`. */
void buf_reserve(Buf *b, size_t more);

static inline void buf_add(Buf *b, Str s)
{
    if (s.len == 0)
        return;
    if (b->cap - b->len < s.len)
        buf_reserve(b, s.len);
    memcpy(b->ptr + b->len, s.ptr, s.len);
    b->len += s.len;
}

static inline void buf_add_char(Buf *b, char c)
{
    if (b->cap == b->len)
        buf_reserve(b, 1);
    b->ptr[b->len++] = c;
}

static inline void buf_add_cstr(Buf *b, const char *text)
{
    buf_add(b, str_from(text));
}

/* A view that stays valid while the arena lives; later additions are not part of it. */
static inline Str buf_str(const Buf *b)
{
    return (Str){b->ptr, b->len};
}

void buf_repeat(Buf *b, char c, size_t count);
void buf_printf(Buf *b, const char *format, ...) __attribute__((format(printf, 2, 3)));
void buf_vprintf(Buf *b, const char *format, va_list args) __attribute__((format(printf, 2, 0)));
/* The contents with a NUL after them, which `len` does not count. */
const char *buf_cstr(Buf *b);

#endif

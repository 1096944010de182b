/* Which bytes of a text are hidden: one bit for each, and one for the text's end.
 * A line's ending is never hidden. Its bit says instead that the line has template code in a place
 * where other text would be hidden. */
#ifndef PREFLIGHT_DIAG_SECRETS_MARKS_H
#define PREFLIGHT_DIAG_SECRETS_MARKS_H

#include "base/core/str.h"

typedef struct {
    Str text;
    uint8_t *bits;
} Marks;

static inline Marks marks_new(Arena *a, Str text)
{
    return (Marks){text, NEW_ARRAY(a, uint8_t, text.len / 8 + 1)};
}

/* `at` points into the text. */
static inline bool marks_has(const Marks *marks, const char *at)
{
    size_t offset = (size_t)(at - marks->text.ptr);
    return marks->bits[offset / 8] >> offset % 8 & 1;
}

/* `part` is a view of the text. */
static inline void marks_set(const Marks *marks, Str part, bool hidden)
{
    for (size_t i = 0; i < part.len; i++) {
        size_t at = (size_t)(part.ptr - marks->text.ptr) + i;
        marks->bits[at / 8] = (uint8_t)((marks->bits[at / 8] & ~(1 << at % 8)) | hidden << at % 8);
    }
}

static inline bool marks_any(const Marks *marks, Str part)
{
    for (size_t i = 0; i < part.len; i++)
        if (marks_has(marks, part.ptr + i))
            return true;
    return false;
}

/* Takes off `*rest`, which is not empty, the bytes that are all hidden or all shown. True for
 * hidden ones. */
static inline bool marks_next_run(const Marks *marks, Str *rest, Str *run)
{
    bool hidden = marks_has(marks, rest->ptr);
    size_t len = 1;
    while (len < rest->len && marks_has(marks, rest->ptr + len) == hidden)
        len++;
    *run = str_slice(*rest, 0, len);
    *rest = str_drop(*rest, len);
    return hidden;
}

#endif

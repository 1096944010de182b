/* Offsets to lines and columns. A long text gets a checkpoint every few kilobytes, so that many
 * findings in one file cost no more than reading it; they are filled in on first use. */
#include "base/core/source.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/core/utf8.h"

enum { CHECKPOINT_BYTES = 2048, SHORT_TEXT_BYTES = 2 * CHECKPOINT_BYTES };

struct LineIndex {
    pthread_mutex_t lock;
    uint8_t *_Atomic marks; /* from malloc, since any thread may be the first to ask */
    size_t filled;
    Position checkpoints[];
};

static void release_marks(void *index)
{
    free(((struct LineIndex *)index)->marks);
}

Source *source_new(Arena *a, Str path, Str text)
{
    Source *source = NEW(a, Source);
    source->path = path;
    source->text = text;
    if (text.len > SHORT_TEXT_BYTES) {
        size_t count = text.len / CHECKPOINT_BYTES + 1;
        source->lines = arena_bytes(a, sizeof *source->lines + count * sizeof(Position));
        pthread_mutex_init(&source->lines->lock, NULL);
        source->lines->checkpoints[0] = (Position){1, 1};
        source->lines->filled = 1;
        source->lines->marks = NULL;
        arena_defer(a, release_marks, source->lines);
    }
    return source;
}

Source *source_new_yaml(Arena *a, Str path, Str text)
{
    Source *source = source_new(a, path, text_with_line_feeds(a, text));
    source->is_saved_with_cr = source->text.ptr != text.ptr;
    return source;
}

static Position advance(Position from, Str text)
{
    size_t last = str_find_last_char(text, '\n');
    if (last != STR_NONE) {
        from = (Position){from.line + (uint32_t)str_count_char(text, '\n'), 1};
        text = str_drop(text, last + 1);
    }
    for (size_t i = 0; i < text.len; i++)
        from.column += (text.ptr[i] & 0xC0) != 0x80;
    return from;
}

Position source_position(const Source *source, uint32_t offset)
{
    struct LineIndex *index = source->lines;
    Str before = str_slice(source->text, 0, offset);
    if (!index)
        return advance((Position){1, 1}, before);

    size_t wanted = before.len / CHECKPOINT_BYTES;
    pthread_mutex_lock(&index->lock);
    for (size_t i = index->filled; i <= wanted; i = ++index->filled)
        index->checkpoints[i] =
            advance(index->checkpoints[i - 1],
                    str_slice(before, (i - 1) * CHECKPOINT_BYTES, i * CHECKPOINT_BYTES));
    Position start = index->checkpoints[wanted];
    pthread_mutex_unlock(&index->lock);
    return advance(start, str_drop(before, wanted * CHECKPOINT_BYTES));
}

Span source_line_at(const Source *source, uint32_t offset)
{
    size_t previous = str_find_last_char(str_slice(source->text, 0, offset), '\n');
    size_t start = previous == STR_NONE ? 0 : previous + 1;
    Str rest = str_drop(source->text, start), line = {0};
    str_next_line(&rest, &line);
    return span_of(source, start, start + line.len);
}

bool source_has_marks(const Source *source)
{
    return source->lines && source->lines->marks;
}

const uint8_t *source_marks(Arena *a, const Source *source, const uint8_t *(*find)(Arena *, Str))
{
    struct LineIndex *index = source->lines;
    if (!index)
        return find(a, source->text);
    if (index->marks)
        return index->marks;
    size_t size = source->text.len / 8 + 1;
    const uint8_t *found = find(a, source->text);
    uint8_t *kept = malloc(size), *none = NULL;
    if (!kept)
        guard_out_of_memory();
    memcpy(kept, found, size);
    if (!atomic_compare_exchange_strong(&index->marks, &none, kept))
        free(kept);
    return index->marks;
}

bool span_trace(Span span, Arena *a, Origin *out)
{
    *out = (Origin){0};
    return span.source && span.source->trace && span.source->trace(span.source, span.start, a, out);
}

uint32_t span_offset_in_line(Span span)
{
    return span.start - source_line_at(span.source, span.start).start;
}

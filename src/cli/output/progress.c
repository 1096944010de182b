/* Updates come from any thread; whichever finds the line free and due redraws it. */
#include "cli/output/progress.h"

#include <pthread.h>
#include <stdio.h>

#include "base/os/process.h"
#include "cli/output/output.h"

enum { FIRST_DRAW_MILLISECONDS = 1000, REDRAW_MILLISECONDS = 100 };

#define WIPE_LINE "\r\033[K"

typedef struct {
    pthread_mutex_t lock;
    int64_t due;
    size_t columns;
    bool drawn;
} ProgressLine;

/* Allocates nothing: an arena could unwind while the lock is held. */
static void draw(ProgressLine *line, Str activity, uint64_t done, uint64_t total)
{
    char counts[48] = "", text[256];
    if (total > 0)
        snprintf(counts, sizeof counts, "%3u%% ",
                 (unsigned)(100.0 * (double)MIN(done, total) / (double)total));
    snprintf(text, sizeof text, WIPE_LINE "%s%.*s", counts, STR_ARG(activity));

    size_t start = sizeof WIPE_LINE - 1, length = MIN(strlen(text), start + line->columns - 1);
    for (size_t i = start; i < length; i++)
        if (text[i] < ' ' || text[i] > '~')
            text[i] = '?';
    output_print_error((Str){text, length});
    line->drawn = true;
}

static void update(void *data, Str activity, uint64_t done, uint64_t total)
{
    ProgressLine *line = data;
    if (pthread_mutex_trylock(&line->lock) != 0)
        return;
    int64_t now = process_milliseconds();
    if (now >= line->due) {
        draw(line, activity, done, total);
        line->due = now + REDRAW_MILLISECONDS;
    }
    pthread_mutex_unlock(&line->lock);
}

Progress progress_start(Arena *a)
{
    size_t columns = output_stderr_columns();
    if (columns == 0)
        return (Progress){0};
    ProgressLine *line = NEW(a, ProgressLine);
    pthread_mutex_init(&line->lock, NULL);
    line->due = process_milliseconds() + FIRST_DRAW_MILLISECONDS;
    line->columns = columns;
    return (Progress){update, line};
}

void progress_clear(Progress progress)
{
    const ProgressLine *line = progress.data;
    if (line && line->drawn)
        output_print_error(S(WIPE_LINE));
}

/* Writing comes last, after suppressions and the config have had their say. */
#include "cli/filter/fixes.h"

#include "base/core/map.h"
#include "base/core/utf8.h"
#include "base/os/file.h"

typedef VEC(Edit) Edits;

static int compare_edits(const void *left, const void *right)
{
    const Edit *a = left, *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return str_cmp(a->replacement, b->replacement);
}

/* Several findings may share an edit. It is made once: a line has at most one. */
static Str apply_edits(Arena *a, Str text, Edits *edits)
{
    Buf out = {.arena = a};
    size_t done = 0;
    uint32_t line = 0;
    sort_items(edits->items, edits->len, sizeof(Edit), compare_edits);
    VEC_EACH (edit, edits) {
        if (edit->line == line || edit->start < done)
            continue;
        buf_add(&out, str_slice(text, done, edit->start));
        buf_add(&out, edit->replacement);
        done = edit->end;
        line = edit->line;
    }
    buf_add(&out, str_drop(text, done));
    return buf_str(&out);
}

void fixes_keep_wanted(Report *report)
{
    Arena *a = report->arena;
    Map wanted = {0}, seen = {0};
    VEC_EACH (f, &report->findings)
        VEC_EACH (edit, &(*f)->edits) {
            VEC_PUSH(a, MAP_ENSURE(a, &wanted, edit->file, Edits), *edit);
        }

    size_t kept = 0;
    VEC_EACH (change, &report->changes) {
        Edits *edits = map_get(&wanted, change->file);
        if (!edits || !map_add(a, &seen, change->file))
            continue;
        change->after = apply_edits(a, change->before, edits);
        report->changes.items[kept++] = *change;
    }
    report->changes.len = kept;
}

static bool write_change(Arena *a, const FileChange *change, Str *why)
{
    Str bytes;
    Encoding encoding;
    if (!file_read(a, change->file, FILE_SIZE_LIMIT, &bytes, why))
        return false;
    /* Some readers keep the byte order mark in their text. */
    Str before = text_decode(a, change->before, NULL), after = text_decode(a, change->after, NULL);
    Str saved = text_decode(a, bytes, &encoding);
    if (!str_eq(saved, before) && str_eq(text_with_line_feeds(a, saved), before)) {
        after = str_replace(a, after, S("\n"), S("\r"));
    } else if (!str_eq(saved, before)) {
        *why = S("it changed while it was being checked");
        return false;
    }
    return file_write_atomic(a, change->file, text_encode(a, after, encoding), why);
}

static bool is_mended(const Finding *f, const Map *written)
{
    VEC_EACH (edit, &f->edits)
        if (!map_has(written, edit->file))
            return false;
    return f->edits.len > 0;
}

size_t fixes_write(Report *report)
{
    Map written = {0};
    VEC_EACH (change, &report->changes) {
        Str why;
        if (write_change(report->arena, change, &why))
            map_add(report->arena, &written, change->file);
        else
            report_failure(report, change->file, "cannot write the fix: %.*s", STR_ARG(why));
    }

    size_t count = report->findings.len, kept = 0;
    VEC_EACH (f, &report->findings)
        if (!is_mended(*f, &written))
            report->findings.items[kept++] = *f;
    report->findings.len = kept;
    return count - kept;
}

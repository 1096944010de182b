/* Writing comes last, after suppressions and the config have had their say. */
#include "gate/fixes.h"

#include "base/map.h"
#include "base/utf8.h"
#include "os/file.h"

void fixes_keep_wanted(Report *report)
{
    Map wanted = {0}, seen = {0};
    VEC_EACH (f, &report->findings)
        VEC_EACH (edit, &(*f)->edits)
            map_add(report->arena, &wanted, edit->file);

    size_t kept = 0;
    VEC_EACH (change, &report->changes)
        if (map_has(&wanted, change->file) && map_add(report->arena, &seen, change->file))
            report->changes.items[kept++] = *change;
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
    if (!str_eq(text_decode(a, bytes, &encoding), before)) {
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

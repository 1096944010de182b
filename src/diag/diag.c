/* Collecting diagnostics. */
#include "diag/diag.h"

enum { RECENT_ENTRIES = 4, DIAG_LIMIT = 100000 };

static const char *const severity_names[] = {"note", "warning", "error"};

const char *severity_name(Severity severity)
{
    return severity_names[severity];
}

bool severity_parse(Str name, Severity *out)
{
    for (size_t i = 0; i < COUNT(severity_names); i++) {
        if (str_is(name, severity_names[i])) {
            *out = (Severity)i;
            return true;
        }
    }
    return false;
}

Diag *diag_vadd(Diags *diags, const char *rule, Severity severity, Span at, const char *format,
                va_list args)
{
    Arena *a = diags->arena;
    if (diags->list.len >= DIAG_LIMIT)
        guard_fail("it has more than the limit of %d findings", DIAG_LIMIT);
    Diag *d = NEW(a, Diag);
    *d = (Diag){rule, severity, .at = at, .message = str_vformat(a, format, args), .arena = a};
    VEC_PUSH(a, &diags->list, d);
    return d;
}

Diag *diag_add(Diags *diags, const char *rule, Severity severity, Span at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    Diag *d = diag_vadd(diags, rule, severity, at, format, args);
    va_end(args);
    return d;
}

void diag_help(Diag *d, const char *format, ...)
{
    d->help = STR_FORMAT_REST(d->arena, format);
}

void diag_note(Diag *d, const char *format, ...)
{
    VEC_PUSH(d->arena, &d->notes, STR_FORMAT_REST(d->arena, format));
}

void diag_label(Diag *d, Span at, const char *format, ...)
{
    VEC_PUSH(d->arena, &d->labels, (Label){at, STR_FORMAT_REST(d->arena, format)});
}

void diag_shift(Diag *d, Span lines, int columns)
{
    VEC_PUSH(d->arena, &d->shifts, (Shift){lines, columns});
}

void diags_unchecked(Diags *diags, Str what, Str why)
{
    /* A check often says the same of each object in turn. */
    const Unchecked *entries = diags->unchecked.items;
    for (size_t i = diags->unchecked.len, tried = 0; i-- > 0 && tried++ < RECENT_ENTRIES;)
        if (str_eq(entries[i].what, what) && str_eq(entries[i].why, why))
            return;
    Arena *a = diags->arena;
    VEC_PUSH(a, &diags->unchecked, (Unchecked){str_copy(a, what), str_copy(a, why)});
}

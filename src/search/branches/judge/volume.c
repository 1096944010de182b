/* Looks in the template's text for a volume that is named as the mount is. */
#include "search/branches/judge/volume.h"

static bool continues_a_volume(Str line)
{
    static const char *const others[] = {"{{", "- ", "mount", "readOnly", "subPath", "value"};
    for (size_t i = 0; i < COUNT(others); i++)
        if (str_starts(line, str_from(others[i])))
            return false;
    return true;
}

static Str name_on(Str line)
{
    line = str_strip_prefix(str_trim(line), S("- "));
    return str_starts(line, S("name: ")) ? str_trim(str_drop(line, 6)) : (Str){0};
}

static Span find_volume(const Source *source, Str rendered_name, Str written_name)
{
    Span declared = {0};
    for (Str rest = source->text, line; str_next_line(&rest, &line);) {
        Str text = str_trim(line), name = name_on(text);
        if (!text.len)
            continue;
        if (declared.source && continues_a_volume(text))
            return declared;
        size_t start = (size_t)(text.ptr - source->text.ptr);
        bool names_it = name.len && text.ptr[0] == '-' &&
                        (str_eq(name, rendered_name) || str_eq(name, written_name));
        declared = span_of(names_it ? source : NULL, start, start + text.len);
    }
    return (Span){0};
}

/* The innermost one. */
static Span condition_around(const Subject *subject, Span at)
{
    Span found = {0};
    VEC_EACH (file, &subject->files)
        for (size_t i = 0; (*file)->source == at.source && i < (*file)->branch_count; i++) {
            const Statement *branch = (*file)->branches[i];
            if (branch->span.start < at.start && at.start < branch->as.branch.end_start)
                found = branch->span;
        }
    return found;
}

void volume_explain(Worker *worker, Diag *d)
{
    Origin origin;
    if (check_of(d->rule)->finds != FINDS_MISSING_VOLUME ||
        !span_trace(d->at, worker->scratch, &origin))
        return;
    /* The name may come from a helper, and the volume may be written in any file on the way. */
    Span volume = {0};
    Str written = {0};
    for (size_t i = 0; i <= origin.include_count && !volume.source; i++) {
        Span step = i ? origin.includes[i - 1] : origin.template;
        if (!written.len)
            written = name_on(span_text(source_line_at(step.source, step.start)));
        volume = find_volume(step.source, span_text(d->at), written);
    }
    if (!volume.source)
        return;
    diag_label(d, volume, "these values do not render this volume");
    Span condition = condition_around(worker->subject, volume);
    if (condition.source)
        diag_label(d, condition, "it is inside this");
}

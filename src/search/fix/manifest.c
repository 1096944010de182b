/* Plain YAML as a subject for fixes: one page, which is its own render. */
#include "search/fix/fix.h"

static const void *witness(const FixSubject *self, Arena *a, const Finding *finding)
{
    (void)a, (void)finding;
    return self->given;
}

static FixPages render(const FixSubject *self, Arena *a, const void *setting, const Draft *draft,
                       bool traced)
{
    (void)setting, (void)traced;
    FixPages pages = {0};
    VEC_PUSH(a, &pages, (FixPage){.text = draft_source(draft, self->data)});
    return pages;
}

typedef struct {
    const Source *source;
    Report report; /* its findings */
} FaultyFile;

void fix_manifests(Arena *a, const Context *context, const Release *release, const Diags *diags,
                   Report *report)
{
    bool previews = !context->options->fix && !context->options->diff;
    Map files = {0};
    VEC_EACH (d, &diags->list) {
        const Source *source = (*d)->at.source;
        if (!(*d)->shifts.len || str_is(source->path, "-") || map_has(&files, source->path) ||
            (previews && files.len == FIX_PREVIEW_LIMIT))
            continue;
        FaultyFile file = {source, {.arena = report->arena}};
        map_put(a, &files, source->path, arena_copy(a, &file, sizeof file));
    }
    for (size_t i = 0; files.len && i < report->findings.len; i++) {
        FaultyFile *file = map_get(&files, report->findings.items[i]->at.file);
        if (file)
            VEC_PUSH(a, &file->report.findings, report->findings.items[i]);
    }
    MAP_EACH (entry, &files) {
        FaultyFile *file = entry->value;
        FixSubject subject = {
            .context = context,
            .release = release,
            .data = file->source,
            .given = file->source,
            .witness = witness,
            .render = render,
        };
        Scratch scratch;
        fix_subject(scratch_open(&scratch), &subject, &file->report);
        scratch_close(&scratch);
        file->report.findings.len = 0;
        report_merge(report, &file->report);
    }
}

/* Plain YAML as a subject for fixes: one page, which is its own render. */
#include "fix/fix.h"

static const void *witness(const FixSubject *self, Arena *a, const Finding *finding)
{
    (void)a;
    const Source *file = self->data;
    return str_eq(finding->at.file, file->path) ? file : NULL;
}

static FixPages render(const FixSubject *self, Arena *a, const void *setting, const Draft *draft,
                       bool traced)
{
    (void)setting, (void)traced;
    FixPages pages = {0};
    VEC_PUSH(a, &pages, (FixPage){.text = draft_source(draft, self->data)});
    return pages;
}

void fix_manifest(Arena *a, const Context *context, const Release *release, const Source *file,
                  Report *report)
{
    FixSubject subject = {
        .context = context,
        .release = release,
        .data = file,
        .given = file,
        .witness = witness,
        .render = render,
    };
    fix_subject(a, &subject, report);
}

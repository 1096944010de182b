/* `--from` names no earlier stage. Any other name is taken for an image or a named context. */
#include "base/core/suggest.h"
#include "lint/image/build_step.h"

static bool is_bare_name(Str name)
{
    return text_is_known(name) && !str_contains(name, S("/")) && !str_contains(name, S(":")) &&
           !str_contains(name, S("@"));
}

static void report_name(Lint *lint, const Dockerfile *dockerfile, const Stage *user,
                        const CopySource *source)
{
    Arena *a = lint->arena;
    Suggestion near = {.wanted = source->from};
    StrVec names = {0};
    for (Stage *const *stage = dockerfile->stages.items; *stage != user; stage++) {
        suggest_offer(&near, (*stage)->name);
        if ((*stage)->name.len)
            VEC_PUSH(a, &names, (*stage)->name);
    }
    Diag *d = lint_report(lint, source->from_at, "no stage is named `%.*s`", STR_ARG(source->from));
    diag_note(d,
              "unless the build is given a --build-context of that name, it tries to pull "
              "docker.io/library/%.*s",
              STR_ARG(source->from));
    if (near.best.len)
        diag_help(d, "did you mean `%.*s`?", STR_ARG(near.best));
    else if (names.len)
        diag_help(d, "the stages before it are %s; an image is clearer with its tag",
                  strvec_list(a, &names).ptr);
    else
        diag_help(d, "name the stage with `FROM image AS %.*s`; an image is clearer with its tag",
                  STR_ARG(source->from));
    if (!near.best.len)
        d->severity = SEVERITY_WARNING;
}

static void check_source(Lint *lint, const Dockerfile *dockerfile, const Stage *stage,
                         const CopySource *source)
{
    if (source->origin == FROM_NO_SUCH_INDEX)
        diag_help(lint_report(lint, source->from_at, "there is no stage number %.*s",
                              STR_ARG(source->from)),
                  "stages count from 0, and there are %zu; better, name the stage with `AS`",
                  dockerfile->stages.len);
    else if (source->origin == FROM_LATER_STAGE)
        diag_help(lint_report(lint, source->from_at,
                              "stage `%.*s` does not come before the stage that copies from it",
                              STR_ARG(source->from)),
                  "a stage can copy only from those above it");
    else if (source->origin == FROM_IMAGE && !source->image && is_bare_name(source->from))
        report_name(lint, dockerfile, stage, source);
}

static void on_dockerfile(Lint *lint, const Dockerfile *dockerfile)
{
    VEC_EACH (stage, &dockerfile->stages)
        if (build_includes(dockerfile, *stage))
            VEC_EACH (source, &(*stage)->sources)
                check_source(lint, dockerfile, *stage, source);
}

const Check check_copy_from_unknown_stage = {
    .id = "copy-from-unknown-stage",
    .severity = SEVERITY_ERROR,
    .summary = "COPY --from names a stage that does not exist",
    .why = "A name that is no stage is pulled as an image, and the build fails. It is an error for "
           "a number or a later stage, and a near miss of a stage's name. Any other name without a "
           "tag gets a warning, since it may be an official image or a named context; "
           "`--build-context NAME=DIR` says which.",
    .bad = "FROM golang AS build\nFROM scratch\nCOPY --from=builder /app /app",
    .good = "FROM golang AS build\nFROM scratch\nCOPY --from=build /app /app",
    .on_dockerfile = on_dockerfile,
};

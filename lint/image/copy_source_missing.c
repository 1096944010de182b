/* COPY or ADD names something that its context, or the stage that it copies from, does not hold. */
#include "base/os/path.h"
#include "lint/image/build_step.h"

static void check_in_image(Lint *lint, const CopySource *source)
{
    ImageFile file = image_find(source->image, lint->arena, source->path, NULL);
    if (file.presence != PRESENCE_NO || file.dangles)
        return;
    Diag *d = lint_report(lint, source->at, "`%.*s` is not in `%.*s`", STR_ARG(source->path),
                          STR_ARG(source->from));
    if (file.origin.source)
        diag_label(d, file.origin, "removed here");
    diag_help(d, "%s",
              path_is_absolute(source->written)
                  ? "correct the path, or make the file in that stage"
                  : "with --from, a source is relative to the root, not to the WORKDIR");
}

/* Whether the Dockerfile's folder has a .dockerignore, or something else that is copied. */
static bool looks_like_context(Arena *a, const Dockerfile *dockerfile)
{
    VEC_EACH (stage, &dockerfile->stages)
        VEC_EACH (source, &(*stage)->sources)
            if (source->origin == FROM_CONTEXT && source->path.len > 1 &&
                build_context_find(dockerfile->context, a, source->path).presence == PRESENCE_YES)
                return true;
    return dockerfile->context->ignore_file.len > 0;
}

/* A script or a list of dependencies, in a folder that is there: hardly a product of the build. */
static bool looks_written_by_hand(Arena *a, const BuildContext *context, Str path)
{
    return STR_IN(path_extension(path), ".sh", ".py", ".txt", ".conf", ".toml", ".mod", ".json",
                  ".yaml", ".yml") &&
           build_context_find(context, a, path_dir(path)).presence == PRESENCE_YES;
}

/* Without --build-context we only guess at the folder, and a build may first make what it copies.
 */
static void check_in_context(Lint *lint, const Dockerfile *dockerfile, const CopySource *source,
                             bool is_likely)
{
    const BuildContext *context = dockerfile->context;
    if (build_context_find(context, lint->arena, source->path).presence != PRESENCE_NO)
        return;
    Str near = build_context_nearest(context, lint->arena, source->path),
        name = path_base(source->path);
    bool given = dockerfile->context_use == CONTEXT_GIVEN, ignored = str_eq(near, name);
    if (!given && !str_eq_nocase(near, name) &&
        !(is_likely && looks_written_by_hand(lint->arena, context, source->path))) {
        lint_unchecked(
            lint, dockerfile->syntax.source->path,
            "not all that it copies is beside it; name its context with --build-context DIR");
        return;
    }
    Diag *d = lint_report(lint, source->at, "`%.*s` is not in the build context `%.*s`",
                          STR_ARG(source->written), STR_ARG(context->folder));
    d->severity = given ? SEVERITY_ERROR : SEVERITY_WARNING;
    if (ignored)
        diag_help(d, "%.*s leaves it out: add `!%.*s` there", STR_ARG(context->ignore_file),
                  STR_ARG(str_drop(source->path, 1)));
    else if (str_starts(source->written, S("../")))
        diag_help(d,
                  "a build cannot reach above its context: use the parent folder as the context");
    else if (near.len)
        diag_help(d, "did you mean `%.*s`?", STR_ARG(near));
    else
        diag_help(d, "correct the path, or make the file before the build");
}

static void on_dockerfile(Lint *lint, const Dockerfile *dockerfile)
{
    bool is_likely =
        dockerfile->context_use == CONTEXT_UNKNOWN && looks_like_context(lint->arena, dockerfile);
    VEC_EACH (stage, &dockerfile->stages) {
        if (!build_includes(dockerfile, *stage))
            continue;
        VEC_EACH (source, &(*stage)->sources) {
            if (source->path.len && source->image)
                check_in_image(lint, source);
            else if (source->path.len && source->origin == FROM_CONTEXT && (*stage)->needed)
                check_in_context(lint, dockerfile, source, is_likely);
        }
    }
}

const Check check_copy_source_missing = {
    .id = "copy-source-missing",
    .severity = SEVERITY_ERROR,
    .summary = "a source of COPY or ADD is not in the build context or the stage",
    .why = "The build stops with `not found`. It is an error in the context that --build-context "
           "names, and in a stage that is known not to hold the path. Without that flag the "
           "context is taken to be the Dockerfile's folder, and a script or configuration file "
           "that is not there, a file that .dockerignore leaves out, or one whose letter case "
           "differs gets a warning.",
    .bad = "COPY Start.sh /   # the file is start.sh",
    .good = "COPY start.sh /",
    .on_dockerfile = on_dockerfile,
};

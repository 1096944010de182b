/* Helpers for recording what a stage's instructions do. */
#include "image/dockerfile/builder.h"

#include "base/core/guard.h"
#include "base/os/path.h"

Expander builder_expander(const Builder *b)
{
    return (Expander){.arena = b->arena,
                      .variables = b->stage ? &b->stage->variables : &b->globals,
                      .escape = b->dockerfile->syntax.escape,
                      .is_shell = false};
}

/* Whether the base's glibc may have been replaced. */
static bool touches_libc(const Change *change)
{
    if (change->kind == CHANGE_INSTALL)
        return STR_IN(change->source, "libc6", "glibc");
    Str path = str_strip_prefix(change->path, S("/usr"));
    if (change->kind == CHANGE_COPY)
        return str_starts(path, S("/lib")) || (path.len <= 1 && change->is_tree);
    return str_contains(change->path, S("sources.list")) ||
           str_contains(change->source, S("sources.list")) ||
           str_contains(change->source, S("glibc"));
}

Change *builder_add(Builder *b, Change change)
{
    if (++b->change_count > DOCKERFILE_CHANGE_LIMIT)
        guard_fail("the Dockerfile makes more than the limit of %d changes",
                   DOCKERFILE_CHANGE_LIMIT);
    Stage *stage = b->stage;
    if (touches_libc(&change))
        stage->image.glibc = 0;
    VEC_PUSH(b->arena, &stage->changes, change);
    return &stage->changes.items[stage->changes.len - 1];
}

const Image *builder_snapshot(Builder *b)
{
    Stage *copy = arena_copy(b->arena, b->stage, sizeof *copy);
    copy->image.stage = copy;
    return &copy->image;
}

Str builder_workdir(const Builder *b)
{
    const ImageSetting *workdir = &b->stage->image.config.workdir;
    return workdir->known ? workdir->text : str_concat(b->arena, S("/"), UNKNOWN_TEXT);
}

Str builder_path(const Builder *b, Str folder, Str path)
{
    if (str_starts(path, S("~")) || str_starts(path, UNKNOWN_TEXT))
        return str_format(b->arena, "/%.*s/%.*s", STR_ARG(UNKNOWN_TEXT), STR_ARG(path_base(path)));
    return path_resolve(b->arena, folder, path);
}

bool builder_is_plain_path(Str path)
{
    for (size_t i = 0; i < path.len; i++)
        if (strchr("*?[{", path.ptr[i]))
            return false;
    return text_is_known(path);
}

Str builder_known_folder(Str path)
{
    while (!builder_is_plain_path(path))
        path = path_dir(path);
    return path;
}

Stage *builder_find_stage(const Builder *b, Str name)
{
    VEC_EACH (stage, &b->dockerfile->stages)
        if (*stage != b->stage && name.len && str_eq_nocase((*stage)->name, name))
            return *stage;
    return NULL;
}

const Image *builder_find_image(Builder *b, Str reference, Platform platform)
{
    Dockerfile *d = b->dockerfile;
    Str why = {0};
    const Image *image = text_is_known(reference)
                             ? d->options.find_image(d->options.data, reference, platform, &why)
                             : NULL;
    if (why.len)
        VEC_PUSH(b->arena, &d->unreadable, (UnreadImage){reference, why});
    return image;
}

const Image *builder_find_context(Builder *b, Str name, Platform platform)
{
    VEC_EACH (pair, &b->dockerfile->options.named_contexts) {
        Str given, source;
        if (!str_cut(*pair, '=', &given, &source) || !str_eq_nocase(given, name))
            continue;
        if (build_context_is_folder(source))
            return build_context_as_image(b->arena, source);
        Str reference = str_strip_prefix(source, S("docker-image://"));
        bool is_image = reference.len < source.len;
        const Image *image = is_image ? builder_find_image(b, reference, platform) : NULL;
        return image ? image : image_new(b->arena, source);
    }
    return NULL;
}

void builder_create_folder(Builder *b, Str path, Span at)
{
    if (builder_is_plain_path(path))
        builder_add(b, (Change){.kind = CHANGE_CREATE,
                                .at = at,
                                .path = path,
                                .file = {.presence = PRESENCE_YES, .kind = ENTRY_DIRECTORY}});
    else
        builder_add(b,
                    (Change){.kind = CHANGE_LOCAL, .at = at, .path = builder_known_folder(path)});
}

StrVec builder_arguments(const Builder *b, const Instruction *in, StrVec *spellings)
{
    Expander expander = builder_expander(b);
    StrVec written = in->is_json ? in->json : (StrVec){0}, words = {0};
    for (Str rest = in->arguments, word;
         !in->is_json && dockerfile_next_word(&rest, expander.escape, &word);)
        VEC_PUSH(b->arena, &written, word);
    VEC_EACH (word, &written) {
        VEC_PUSH(b->arena, &words, words_expand(&expander, *word));
        if (spellings)
            VEC_PUSH(b->arena, spellings, in->is_json ? in->arguments : *word);
    }
    return words;
}

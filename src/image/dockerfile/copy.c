/* COPY and ADD. */
#include "image/dockerfile/builder.h"

#include "base/os/path.h"

CopySource copy_origin(Builder *b, Str from, Span at)
{
    const Dockerfile *d = b->dockerfile;
    CopySource source = {.origin = FROM_IMAGE, .from = from, .from_at = at};
    Stage *stage = builder_find_stage(b, from);
    uint64_t index;
    if (!from.len)
        return (CopySource){.origin = FROM_CONTEXT};
    source.image = builder_find_context(b, from, b->stage->image.platform);
    if (source.image)
        return source;
    if (str_to_u64(from, &index)) {
        stage = index < d->stages.len - 1 ? d->stages.items[index] : NULL;
        source.origin = index < b->stage_names.len ? FROM_LATER_STAGE : FROM_NO_SUCH_INDEX;
    } else if (strvec_has(&b->stage_names, str_lower(b->arena, from))) {
        source.origin = FROM_LATER_STAGE;
    }
    if (stage) {
        source.origin = FROM_STAGE;
        source.image = &stage->image;
        VEC_PUSH(b->arena, &b->stage->uses, stage);
    } else if (source.origin == FROM_IMAGE) {
        source.image = builder_find_image(b, from, b->stage->image.platform);
    }
    return source;
}

typedef struct {
    CopySource source;
    Change change; /* what its sources have in common */
    bool selects;  /* --parents or --exclude changes what lands where */
} Copy;

static void read_mode(Str text, ImageFile *file)
{
    uint32_t mode = 0;
    bool octal = text.len > 0 && text.len <= 5;
    for (size_t i = 0; octal && i < text.len; i++) {
        octal = text.ptr[i] >= '0' && text.ptr[i] <= '7';
        mode = mode << 3 | (uint32_t)(text.ptr[i] & 7);
    }
    /* A symbolic mode is there to make the file runnable. */
    *file = (ImageFile){.mode_known = true, .mode = octal ? mode : 0755};
}

static Copy read_flags(Builder *b, const Instruction *in)
{
    Expander expander = builder_expander(b);
    Copy copy = {.change = {.kind = CHANGE_COPY, .at = instruction_span(in)}};
    VEC_EACH (flag, &in->flags) {
        Str name, value;
        str_cut(words_expand(&expander, *flag), '=', &name, &value);
        if (str_is(name, "--from"))
            copy.source = copy_origin(b, value, joined_span(&in->line, *flag));
        else if (str_is(name, "--chmod"))
            read_mode(value, &copy.change.file);
        else if (STR_IN(name, "--parents", "--exclude", "--unpack"))
            copy.selects = true;
    }
    if (copy.source.origin != FROM_CONTEXT)
        copy.change.from =
            copy.source.image ? copy.source.image : image_new(b->arena, copy.source.from);
    return copy;
}

static void add_heredoc(Builder *b, Change change, const Heredoc *heredoc)
{
    Str line, rest;
    str_cut(heredoc->body.text, '\n', &line, &rest);
    change.kind = CHANGE_CREATE;
    change.path =
        change.into_folder ? path_join(b->arena, change.path, heredoc->name) : change.path;
    change.file = (ImageFile){.presence = PRESENCE_YES,
                              .kind = ENTRY_FILE,
                              .mode_known = true,
                              .mode = change.file.mode_known ? change.file.mode : 0644};
    if (!str_starts(line, S("#!")))
        change.file.program.kind = EXECUTABLE_TEXT;
    else if (!str_contains(line, S("$")))
        change.file.program =
            (Executable){.kind = EXECUTABLE_SCRIPT, .interpreter = str_drop(line, 2)};
    builder_add(b, change);
}

static bool is_remote(Str source)
{
    return str_contains(source, S("://")) || str_starts(source, S("git@"));
}

static bool is_archive(Str source)
{
    return str_contains(path_base(source), S(".tar")) ||
           STR_IN(path_extension(source), ".tgz", ".txz", ".tbz", ".tbz2", ".gz", ".xz", ".bz2",
                  ".zst");
}

/* Whether a source that we cannot see is written like a folder of system files. */
static bool looks_like_tree(Str source)
{
    Str name = path_base(source);
    return str_ends(source, S("/")) || str_contains(name, S("root")) ||
           STR_IN(name, ".", "..", "bin", "sbin", "usr", "lib", "lib64", "files", "overlay", "fs",
                  "out", "output", "dist", "build", "install");
}

/* What ADD downloads has mode 0600, unless --chmod says otherwise. */
static void add_download(Builder *b, Change change, Str url)
{
    change.kind = CHANGE_CREATE;
    change.path =
        change.into_folder ? path_join(b->arena, change.path, path_base(url)) : change.path;
    change.file = (ImageFile){.presence = PRESENCE_YES,
                              .kind = ENTRY_FILE,
                              .mode_known = true,
                              .mode = change.file.mode_known ? change.file.mode : 0600};
    if (str_starts(url, S("http")) && !str_ends(url, S(".git")) && !str_contains(url, S(".git#")) &&
        !is_archive(url) && builder_is_plain_path(change.path))
        builder_add(b, change);
}

static void add_source(Builder *b, const Instruction *in, Copy copy, Str written)
{
    Change change = copy.change;
    Str path = path_join(b->arena, S("/"), written);
    bool is_add = in->keyword == KEYWORD_ADD, remote = is_add && is_remote(written);
    bool plain = builder_is_plain_path(written) && !remote && !copy.selects;
    copy.source.written = written;
    copy.source.path = plain ? path : (Str){0};
    VEC_PUSH(b->arena, &b->stage->sources, copy.source);
    VEC_PUSH(b->arena, &b->stage->image.landmarks, path);
    change.source = path;
    change.is_tree = looks_like_tree(written);
    if ((is_add && is_archive(written)) || !text_is_known(written) || (!plain && change.is_tree) ||
        str_is(path_base(path), "*"))
        change = (Change){.kind = CHANGE_OPAQUE,
                          .at = change.at,
                          .path = builder_known_folder(change.path),
                          .source = written,
                          .uncertain = true};
    else if (!plain || !builder_is_plain_path(change.path))
        change = (Change){
            .kind = CHANGE_LOCAL,
            .at = change.at,
            .path = builder_known_folder(change.path),
            .source = str_format(b->arena, "%.*s %.*s", STR_ARG(written), STR_ARG(change.path)),
            .uncertain = true};
    builder_add(b, change);
    if (remote && !copy.selects)
        add_download(b, copy.change, written);
}

void copy_apply(Builder *b, const Instruction *in)
{
    Copy copy = read_flags(b, in);
    StrVec spellings = {0}, words = builder_arguments(b, in, &spellings);
    Str destination = words.items[words.len - 1];
    copy.change.path = builder_path(b, builder_workdir(b), destination);
    copy.change.into_folder = words.len > 2 || str_ends(destination, S("/")) ||
                              str_is(path_base(destination), ".") ||
                              str_eq(copy.change.path, builder_workdir(b));
    VEC_PUSH(b->arena, &b->stage->image.landmarks, copy.change.path);
    VEC_EACH (heredoc, &in->heredocs)
        add_heredoc(b, copy.change, heredoc);
    for (size_t i = 0; i + 1 < words.len && !in->heredocs.len; i++) {
        copy.source.at = joined_span(&in->line, spellings.items[i]);
        add_source(b, in, copy, words.items[i]);
    }
}

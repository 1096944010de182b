/* Looks files up in a build context. */
#include "image/dockerfile/context.h"

#include "base/core/effort.h"
#include "base/core/suggest.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "syntax/glob/glob.h"

static bool read_ignore_file(Arena *a, BuildContext *context, Str path)
{
    Str why;
    const Source *source =
        file_link_info(path).kind == FILE_REGULAR ? file_load(a, path, &why) : NULL;
    if (!source)
        return false;
    context->ignore_file = path;
    for (Str rest = source->text, line; str_next_line(&rest, &line);) {
        line = str_trim(line);
        if (!line.len || line.ptr[0] == '#')
            continue;
        bool negated = line.ptr[0] == '!';
        Str pattern = path_join(a, S("/"), str_trim(str_drop(line, negated)));
        VEC_PUSH(a, &context->ignored, negated ? str_concat(a, S("!"), pattern) : pattern);
    }
    return true;
}

BuildContext *build_context_open(Arena *a, Str folder, Str dockerfile)
{
    BuildContext *context = NEW(a, BuildContext);
    context->folder = folder;
    if (!read_ignore_file(a, context, str_concat(a, dockerfile, S(".dockerignore"))))
        read_ignore_file(a, context, path_join(a, folder, S(".dockerignore")));
    return context;
}

bool glob_covers(Str pattern, Str path)
{
    for (; path.len > 1; path = path_dir(path))
        if (glob_match_path(pattern, path))
            return true;
    return false;
}

/* Whether a pattern could match something inside the folder. */
static bool may_reach_into(Str pattern, Str folder)
{
    for (Str part, name; str_next(&folder, '/', &name);) {
        if (!str_next(&pattern, '/', &part))
            return false;
        if (str_contains(part, S("**")))
            return true;
        if (!glob_match_path(part, name))
            return false;
    }
    return true;
}

static bool build_context_ignores(const BuildContext *context, Str path)
{
    bool ignored = false;
    VEC_EACH (entry, &context->ignored) {
        bool negated = entry->ptr[0] == '!';
        Str pattern = str_drop(*entry, negated);
        if (glob_covers(pattern, path) || (negated && may_reach_into(pattern, path)))
            ignored = !negated;
    }
    return ignored && !str_is(path, "/");
}

static Executable read_executable(Arena *a, Str file)
{
    Arena *scratch = arena_child(a);
    Executable program = {0};
    Stream bytes;
    Str why;
    if (stream_from_file(scratch, file, &bytes, &why))
        executable_read(executable_reader_new(scratch), a, bytes, &program, &why);
    arena_release(scratch);
    return program;
}

ImageFile build_context_find(const BuildContext *context, Arena *a, Str path)
{
    Str file = path_join(a, context->folder, path);
    FileInfo info = file_link_info(file);
    if (!file_is_inside(a, path_dir(file), context->folder) && !str_is(path, "/") &&
        file_info(path_dir(file)).kind != FILE_MISSING)
        return (ImageFile){0};
    if (info.kind == FILE_MISSING || build_context_ignores(context, path))
        return (ImageFile){.presence = PRESENCE_NO};
    if (info.kind == FILE_DIRECTORY)
        return (ImageFile){.presence = PRESENCE_YES, .kind = ENTRY_DIRECTORY};
    if (info.kind != FILE_REGULAR)
        return (ImageFile){0};
    return (ImageFile){.presence = PRESENCE_YES,
                       .kind = ENTRY_FILE,
                       .mode_known = true,
                       .mode = info.mode & 07777,
                       .program = read_executable(a, file)};
}

Str build_context_nearest(const BuildContext *context, Arena *a, Str path)
{
    Str folder = path_join(a, context->folder, path_dir(path)), why;
    Suggestion near = {.wanted = path_base(path)};
    DirEntries entries = {0};
    if (file_is_inside(a, folder, context->folder) && dir_list(a, folder, &entries, &why))
        effort_spend(200 * entries.len, "listing the build context");
    VEC_EACH (entry, &entries)
        suggest_offer(&near, entry->name);
    return near.best;
}

typedef struct {
    Image image;
    const BuildContext *context;
} FolderImage;

static ImageFile folder_lookup(const Image *image, ImageQuery *query, Str path)
{
    return build_context_find(((const FolderImage *)image)->context, query->arena, path);
}

const Image *build_context_as_image(Arena *a, Str folder)
{
    FolderImage *made = NEW(a, FolderImage);
    made->image = *image_new(a, folder);
    made->image.lookup = folder_lookup;
    made->context = build_context_open(a, folder, path_join(a, folder, S("Dockerfile")));
    return &made->image;
}

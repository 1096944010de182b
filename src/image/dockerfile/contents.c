/* What a stage has at a path: its base's answer, carried through each change in turn. */
#include "image/dockerfile/builder.h"

#include "base/core/effort.h"
#include "base/os/path.h"
#include "syntax/glob/glob.h"

typedef struct {
    const Dockerfile *dockerfile;
    const ImageKnowledge *knowledge;
    ImageQuery *query;
    Str path;
    bool tracked;
    ImageFile file;
} Trace;

static void become(Trace *t, Presence presence, const Change *change)
{
    t->file = (ImageFile){.presence = presence, .origin = change->at};
}

/* The change may have brought the file. */
static void doubt_absence(Trace *t, const Change *change)
{
    if (presence_is_absent(t->file.presence))
        become(t, PRESENCE_UNKNOWN, change);
}

/* It could have, but hardly. */
static void weaken_absence(Trace *t, const Change *change)
{
    if (t->file.presence == PRESENCE_NO)
        become(t, PRESENCE_PROBABLY_NOT, change);
}

static void forget_details(Trace *t)
{
    t->file = (ImageFile){.presence = t->file.presence, .origin = t->file.origin};
}

static void apply_unmodelled(Trace *t, const Change *change)
{
    if (!path_within(t->path, change->path))
        return;
    Str name = path_base(t->path);
    bool named = str_contains(change->source, name), opaque = change->kind == CHANGE_OPAQUE;
    if (!t->tracked || (opaque && change->uncertain) ||
        str_contains(change->source, S("systemd")) ||
        (named && (!str_is(name, "init") || str_contains(change->source, S("/init")))))
        doubt_absence(t, change);
    else if (opaque)
        weaken_absence(t, change);
    /* Commands edit scripts, and rebuild a binary that was copied in; hardly one just built. */
    bool may_edit =
        opaque || named || str_contains(change->source, S("*")) || !text_is_known(change->source);
    const Executable *program = &t->file.program;
    if (change->uncertain ||
        (program->is_built ? opaque && named : may_edit || program->kind != EXECUTABLE_SCRIPT))
        forget_details(t);
    else if (may_edit)
        t->file.mode_known = false;
}

static bool packages_may_write(Str path, bool described)
{
    Str top, rest;
    str_cut(str_drop(path, 1), '/', &top, &rest);
    if (STR_IN(top, "opt", "srv") || path_within(path, S("/usr/local")))
        return !described;
    return STR_IN(top, "usr", "bin", "sbin", "etc", "var", "run") || str_starts(top, S("lib"));
}

static void apply_install(Trace *t, const Change *change)
{
    const PackageRule *rule = change->rule;
    Brings brings = rule ? package_brings(t->knowledge, change->manager, change->source,
                                          change->recommends, t->path)
                         : BRINGS_NOT;
    /* An entry that only ties a package to systemd says nothing of what else it brings. */
    bool described = rule && !rule->depends.len && !rule->may_depend.len && !rule->recommends.len;
    bool must_be_listed =
        t->tracked || (described && file_list_has(&t->knowledge->common, t->path));
    if (brings == BRINGS_SURELY && !change->uncertain)
        become(t, PRESENCE_YES, change);
    else if (brings != BRINGS_NOT || (presence_is_absent(t->file.presence) && !must_be_listed &&
                                      packages_may_write(t->path, described)))
        doubt_absence(t, change);
}

static void apply_removal(Trace *t, const Change *change)
{
    if (t->file.presence != PRESENCE_NO &&
        package_removal_takes(t->knowledge, change->manager, change->source, t->path))
        become(t, change->uncertain ? PRESENCE_PROBABLY_NOT : PRESENCE_NO, change);
}

static void note_parent_folder(Trace *t, const Change *change)
{
    if (presence_is_absent(t->file.presence) && path_within(change->path, t->path))
        t->file =
            (ImageFile){.presence = PRESENCE_YES, .kind = ENTRY_DIRECTORY, .origin = change->at};
}

static void apply_creation(Trace *t, const Change *change)
{
    bool matches = str_eq(change->path, t->path) ||
                   (str_ends(change->path, S("/*")) && glob_match_path(change->path, t->path));
    if (matches && change->file.kind != ENTRY_DIRECTORY) {
        t->file = change->file;
        t->file.origin = change->at;
    } else {
        note_parent_folder(t, change);
    }
}

static ImageFile find_source(Trace *t, const Change *change, Str path, bool follow)
{
    const Dockerfile *d = t->dockerfile;
    if (change->from)
        return follow ? image_resolve(change->from, t->query, path, NULL)
                      : change->from->lookup(change->from, t->query, path);
    if (d->context_use == CONTEXT_UNKNOWN)
        return (ImageFile){0};
    ImageFile file = build_context_find(d->context, t->query->arena, path);
    if (d->context_use == CONTEXT_GIVEN)
        return file;
    file.may_be_stale =
        file.program.kind != EXECUTABLE_SCRIPT && file.program.kind != EXECUTABLE_TEXT;
    return file.presence == PRESENCE_NO ? (ImageFile){0} : file;
}

static void take_file(Trace *t, const Change *change, ImageFile source)
{
    t->file = source.presence == PRESENCE_YES ? source : (ImageFile){.presence = PRESENCE_YES};
    t->file.owner_known = false;
    if (!source.program.is_built)
        t->file.origin = change->at;
    if (change->file.mode_known) {
        t->file.mode_known = true;
        t->file.mode = change->file.mode;
    }
}

static bool has_file_extension(Str path)
{
    Str extension = path_extension(path);
    return extension.len > 2 && extension.len < path_base(path).len &&
           STR_IN(extension, ".sh", ".py", ".js", ".jar", ".json", ".yaml", ".yml", ".conf", ".txt",
                  ".md", ".crt", ".pem", ".toml", ".so");
}

/* The source is a folder, or may be one: its contents land below the destination. */
static void copy_contents(Trace *t, const Change *change, const ImageFile *source)
{
    Str below = str_drop(t->path, str_is(change->path, "/") ? 0 : change->path.len);
    Str root = str_or(source->path, change->source);
    ImageFile inner = find_source(t, change, path_join(t->query->arena, root, below), false);
    if (inner.presence == PRESENCE_YES) {
        take_file(t, change, inner);
    } else if (inner.presence == PRESENCE_PROBABLY_NOT) {
        weaken_absence(t, change);
    } else if (inner.presence == PRESENCE_UNKNOWN) {
        bool likely_file = !change->is_tree && source->kind != ENTRY_DIRECTORY;
        if (!likely_file)
            forget_details(t);
        if (likely_file && t->tracked)
            return;
        if (likely_file && str_is(change->path, "/") && shell_is_program(t->path))
            weaken_absence(t, change);
        else
            doubt_absence(t, change);
    }
}

/* A destination with no final slash may still be a folder that exists, so both places count. */
static void apply_copy(Trace *t, const Change *change)
{
    bool at_destination = str_eq(t->path, change->path);
    bool is_folder =
        change->into_folder || t->file.kind == ENTRY_DIRECTORY || t->file.kind == ENTRY_SYMLINK;
    if (!path_within(t->path, change->path) || (at_destination && is_folder)) {
        note_parent_folder(t, change);
        return;
    }
    ImageFile source = find_source(t, change, change->source, true);
    bool by_name = str_eq(path_dir(t->path), change->path) &&
                   str_eq(path_base(t->path), path_base(change->source));
    if (at_destination || (by_name && source.kind != ENTRY_DIRECTORY))
        take_file(t, change, source);
    else if (source.kind == ENTRY_DIRECTORY ||
             (source.kind == ENTRY_UNKNOWN && !has_file_extension(change->source)))
        copy_contents(t, change, &source);
}

static void apply_change(Trace *t, const Change *change)
{
    switch (change->kind) {
    case CHANGE_COPY:
        apply_copy(t, change);
        break;
    case CHANGE_CREATE:
        apply_creation(t, change);
        break;
    case CHANGE_DELETE:
        if (t->file.presence != PRESENCE_NO && glob_covers(change->path, t->path))
            become(t, PRESENCE_NO, change);
        break;
    case CHANGE_MODE:
        t->file.mode_known &= !path_within(t->path, change->path);
        break;
    case CHANGE_INSTALL:
        apply_install(t, change);
        break;
    case CHANGE_REMOVE:
        apply_removal(t, change);
        break;
    case CHANGE_LOCAL:
    case CHANGE_OPAQUE:
        apply_unmodelled(t, change);
        break;
    }
}

static ImageFile trace_path(const Stage *stage, ImageQuery *query, Str path)
{
    query->steps += 1 + stage->changes.len;
    effort_spend(100 + 4 * stage->changes.len, "following files through the stages");
    if (query->steps > IMAGE_QUERY_STEP_LIMIT)
        return (ImageFile){0};
    const ImageKnowledge *knowledge = stage->dockerfile->options.knowledge;
    Trace t = {.dockerfile = stage->dockerfile,
               .knowledge = knowledge,
               .query = query,
               .path = path,
               .tracked = file_list_has(&knowledge->tracked, path),
               .file = stage->base->lookup(stage->base, query, path)};
    VEC_EACH (change, &stage->changes)
        apply_change(&t, change);
    return t.file;
}

/* Where /bin is a link to /usr/bin, the other name of a path; empty if it has none. */
static Str merged_twin(Arena *a, Str path)
{
    Str bare = str_strip_prefix(path, S("/usr"));
    if (!str_starts(bare, S("/bin/")) && !str_starts(bare, S("/sbin/")) &&
        !str_starts(bare, S("/lib")))
        return (Str){0};
    return bare.len < path.len ? bare : str_concat(a, S("/usr"), path);
}

/* We do not know which bases merge /usr, nor follow a base's links when a file is written. So a
 * change that is made under one of a file's two names may hold for the other. */
ImageFile stage_lookup(const Image *image, ImageQuery *query, Str path)
{
    const Stage *stage = image->stage;
    ImageFile file = trace_path(stage, query, path);
    Str twin = merged_twin(query->arena, path);
    if (!twin.len || !presence_is_absent(file.presence) || file.origin.source ||
        str_is(stage->reference, "scratch"))
        return file;
    ImageFile other = trace_path(stage, query, twin);
    return presence_is_absent(other.presence) || !other.origin.source
               ? file
               : (ImageFile){.origin = other.origin};
}

/* The second check reads the changed files from Git, through its watch. It is made only when an
 * unchanged file has a finding. */
#include "cli/filter/earlier.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "cli/filter/suppress.h"
#include "input/run.h"
#include "lint/check.h"

enum { EARLIER_FILES_LIMIT = 500 }; /* each takes a run of git */

/* A release before the change. */
typedef struct {
    const Changes *changes;
    Map texts; /* a Source for each changed file that was there, by its real path */
    /* The earlier release may have had objects that this one lacks. */
    bool is_partial;
} Earlier;

/* Also of a file that was deleted. */
static Str real_path(Arena *a, const Changes *changes, Str path)
{
    Str real = path_resolve(a, changes->working_dir, path);
    file_real_path(a, real, &real);
    return real;
}

static const Source *substitute(const void *data, Str path)
{
    const Earlier *earlier = data;
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    const Source *text = map_get(&earlier->texts, real_path(a, earlier->changes, path));
    scratch_close(&scratch);
    return text;
}

/* Only those files are put back, so any other sight of the change spoils the comparison. That a
 * folder is there is no such sight. */
static bool shows_the_change(const void *data, Access access, Str path)
{
    const Earlier *earlier = data;
    if (!changes_affect(earlier->changes, access, path))
        return false;
    return access != ACCESS_LOOK || file_info(path).kind != FILE_DIRECTORY;
}

static void recall_file(Earlier *earlier, Str file)
{
    Arena *a = earlier->changes->arena;
    Str text;
    switch (changes_earlier_text(earlier->changes, file, &text)) {
    case EARLIER_KNOWN:
        map_put(a, &earlier->texts, file, source_new(a, file, str_copy(a, text)));
        break;
    case EARLIER_ABSENT:
        /* A new chart takes the files beside it out of the release. */
        earlier->is_partial |= str_is(path_base(file), "Chart.yaml");
        break;
    case EARLIER_UNKNOWN:
        earlier->is_partial = true;
        break;
    }
}

/* False if the change is too large to take back. */
static bool recall_files(Earlier *earlier, const Input *now, StrVec *files)
{
    const Changes *changes = earlier->changes;
    Arena *a = changes->arena;
    Str folder;
    StrVec changed = {0};
    /* A kustomization's bases may lie anywhere in the tree. */
    if (!file_real_path(a, now->kind == INPUT_KUSTOMIZATION ? now->tree : now->path, &folder))
        return false;
    MAP_EACH (file, &changes->files) {
        if (changes_is_plain_file(changes, file->key, folder))
            VEC_PUSH(a, &changed, file->key);
        /* A submodule, or a folder that a hook named. */
        earlier->is_partial |= file_info(file->key).kind == FILE_DIRECTORY;
    }
    if (changed.len > EARLIER_FILES_LIMIT)
        return false;
    VEC_EACH (file, &changed)
        recall_file(earlier, *file);

    Map still_there = {0};
    VEC_EACH (file, &now->files) {
        Str real = real_path(a, changes, *file);
        map_add(a, &still_there, real);
        if (map_has(&earlier->texts, real) || !changes_touch(changes, *file))
            VEC_PUSH(a, files, *file);
    }
    MAP_EACH (file, &earlier->texts)
        if (!map_has(&still_there, file->key))
            VEC_PUSH(a, files, path_relative(a, changes->working_dir, file->key));
    return true;
}

static Str finding_key(Arena *a, const Finding *f)
{
    return str_format(a, "%s %d %u:%u %.*s\n%.*s", f->rule, f->severity, f->at.line, f->at.column,
                      STR_ARG(f->at.file), STR_ARG(f->message));
}

static Str failure_key(Arena *a, const Unchecked *failure)
{
    return str_format(a, "%.*s\n%.*s", STR_ARG(failure->what), STR_ARG(failure->why));
}

/* Such a finding may be there only because an object is not. */
static bool rests_on_other_objects(const Finding *f)
{
    const Check *check = check_of(f->rule);
    return check->on_release || check->on_environment;
}

/* Adds the key of all that the release was found to have before the change. */
static void check_as_it_was(const Changes *changes, const Context *context, const Input *now,
                            Map *old)
{
    Arena *a = changes->arena;
    Earlier earlier = {.changes = changes};
    Watch watch = {.matters = shows_the_change, .substitute = substitute, .data = &earlier};
    Input input = *now;
    input.files = (StrVec){0};
    input.watch = NULL;
    if (!recall_files(&earlier, now, &input.files))
        return;

    Inputs inputs = {&input, 1, 1};
    Report report = {.arena = a};
    Watch *outer = watch_swap(&watch);
    run_inputs(context, &inputs, &report);
    watch_swap(outer);
    if (watch.touched)
        return;
    Scopes scopes = scopes_new(a, &inputs);
    suppress_findings(&report, &scopes, context->options);
    VEC_EACH (f, &report.findings)
        if (!earlier.is_partial || !rests_on_other_objects(*f))
            map_add(a, old, finding_key(a, *f));
    VEC_EACH (failure, &report.failures)
        map_add(a, old, failure_key(a, failure));
}

static bool lies_within(const Finding *f, const Map *files)
{
    VEC_EACH (place, &f->related)
        if (!map_has(files, place->file))
            return false;
    return map_has(files, f->at.file);
}

static bool blames_any(const Report *report, const Map *files)
{
    VEC_EACH (f, &report->findings)
        if (lies_within(*f, files))
            return true;
    VEC_EACH (failure, &report->failures)
        if (map_has(files, failure->what))
            return true;
    return false;
}

static void drop_old(Report *report, const Map *unchanged, const Map *old)
{
    Arena *a = report->arena;
    size_t kept = 0;
    VEC_EACH (f, &report->findings)
        if (!lies_within(*f, unchanged) || !map_has(old, finding_key(a, *f)))
            report->findings.items[kept++] = *f;
    report->findings.len = kept;

    kept = 0;
    VEC_EACH (failure, &report->failures)
        if (!map_has(unchanged, failure->what) || !map_has(old, failure_key(a, failure)))
            report->failures.items[kept++] = *failure;
    report->failures.len = kept;

    kept = 0;
    VEC_EACH (entry, &report->unchecked)
        if (!map_has(unchanged, entry->what))
            report->unchecked.items[kept++] = *entry;
    report->unchecked.len = kept;
}

void earlier_drop_old_findings(const Changes *changes, const Context *context, const Inputs *inputs,
                               Report *report)
{
    VEC_EACH (input, inputs) {
        bool is_changed_build =
            input->kind == INPUT_KUSTOMIZATION && input->watch && input->watch->touched;
        if (input->kind != INPUT_MANIFESTS && !is_changed_build)
            continue;
        Map unchanged = {0}, old = {0};
        VEC_EACH (file, &input->files)
            if (!changes_touch(changes, *file))
                map_add(changes->arena, &unchanged, *file);
        if (blames_any(report, &unchanged))
            check_as_it_was(changes, context, input, &old);
        drop_old(report, &unchanged, &old);
    }
}

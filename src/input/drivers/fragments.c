/* The files that a kustomization uses never come here: resolve has given them to its build. */
#include "input/drivers/fragments.h"

#include "base/os/path.h"
#include "kube/kustomize/kustomize.h"
#include "lint/engine.h"

/* KUTTL and Chainsaw match such files against a cluster: 00-assert.yaml, 01-errors.yaml. */
static bool is_assertion(Str name)
{
    Str number, rest;
    uint64_t step;
    return str_cut(name, '-', &number, &rest) && str_to_u64(number, &step) &&
           (str_starts(rest, S("assert")) || str_starts(rest, S("errors")));
}

bool fragments_fill_file(const Source *file)
{
    return str_contains(file->text, S("$patch:")) || is_assertion(path_base(file->path));
}

/* In its folder, or in one just below, such as patches/. */
static bool is_beside_kustomization(Arena *a, Map *folders, Str file)
{
    MapEntry *known = map_entry(a, folders, path_dir(file));
    if (!known->value) {
        bool *is_beside = known->value = NEW(a, bool);
        *is_beside = kustomize_file_in(a, known->key).len ||
                     kustomize_file_in(a, path_join(a, known->key, S(".."))).len;
    }
    return *(bool *)known->value;
}

static bool lacks_parts(const Context *context, const Object *object)
{
    Scratch scratch;
    Diags diags = {.arena = scratch_open(&scratch)};
    Release alone = release_new(context);
    bool lacks = false;
    lint_object(lint_new(context, &alone, &diags), object);
    VEC_EACH (d, &diags.list) {
        Finds finds = check_of((*d)->rule)->finds;
        lacks |= (*d)->is_absence || finds == FINDS_MISSING_FIELD || finds == FINDS_MISSING_VOLUME;
        lacks |= (*d)->is_stray_key && object->pod && !node_at(object->root, "spec.selector");
    }
    scratch_close(&scratch);
    return lacks;
}

void fragments_drop_spare_patches(Arena *a, const Context *context, Release *release,
                                  Report *report)
{
    Map folders = {0};
    Objects all = release->objects;
    release->objects.len = release->crds.len = 0;
    VEC_EACH (each, &all) {
        Object *object = *each;
        Str file = object->document.source->path;
        if (!object->partial && !str_is(file, "-") && is_beside_kustomization(a, &folders, file) &&
            lacks_parts(context, object)) {
            report_unchecked(report, file,
                             "no kustomization uses it and it lacks required fields, so it is "
                             "taken for a spare patch");
        } else {
            release_add(a, release, object);
        }
    }
}

/* The files that a kustomization uses never come here: resolve has given them to its build. */
#include "input/drivers/fragments.h"

#include "base/core/effort.h"
#include "base/os/path.h"
#include "kube/kustomize/kustomize.h"
#include "lint/engine.h"

bool fragments_fill_file(const Source *file)
{
    return str_contains(file->text, S("$patch:"));
}

/* kubeadm finds a patch by its file's name, such as etcd.yaml or kube-apiserver0+merge.yaml. The
 * whole manifest of a static Pod has such a name too, but it has an image. */
bool fragments_is_kubeadm_patch(const Object *object)
{
    if (!str_is(object->kind, "Pod") || !object->pod)
        return false;
    bool is_target =
        STR_IN(object->name, "etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler");
    if (!is_target || !str_starts(path_base(object->document.source->path), object->name))
        return false;
    VEC_EACH (container, &object->pod->containers)
        if (container->image.len)
            return false;
    return true;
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

/* No schema is kept for an API that is gone, so its successor's says what is required. */
static Object at_served_version(const Context *context, const Object *object)
{
    Object moved = *object;
    KubeApi api;
    if (object_api(object, &api) && !schema_is_known(api.schema) &&
        kube_api_find_kind(object->kind, context->kube_minor, &api))
        moved.api_index = (uint16_t)kube_api_index(moved.api_version = api.api_version, api.kind);
    return moved;
}

/* Such an object may be valid, but it is there to annotate another. */
static bool has_only_annotations(const Object *object)
{
    return object->root->len == 3 && node_at(object->root, "metadata.annotations") &&
           object->group.len && object_api(object, &(KubeApi){0});
}

static bool lacks_parts(const Context *context, const Object *written)
{
    Object moved = at_served_version(context, written), *object = &moved;
    Scratch scratch;
    Diags diags = {.arena = scratch_open(&scratch)};
    Release alone = release_new(context);
    bool lacks = has_only_annotations(object);
    lint_object(lint_new(context, &alone, &diags), object);
    VEC_EACH (d, &diags.list) {
        Finds finds = check_of((*d)->rule)->finds;
        lacks |= (*d)->is_absence || finds == FINDS_MISSING_FIELD || finds == FINDS_MISSING_VOLUME;
        lacks |= (*d)->is_stray_key && object->pod && !node_at(object->root, "spec.selector");
    }
    scratch_close(&scratch);
    return lacks;
}

/* Nobody forgets the selector, the pod's labels and an image all at once. */
static bool is_shaped_as_a_patch(const Object *object)
{
    if (!STR_IN(object->kind, "Deployment", "DaemonSet", "StatefulSet") || !object->pod)
        return false;
    if (node_at(object->root, "spec.selector") || node_at(object->root, "spec.template.metadata"))
        return false;
    VEC_EACH (container, &object->pod->containers)
        if (!container->image.len)
            return true;
    return false;
}

static bool is_spare_patch(Arena *a, const Context *context, Map *folders, const Object *object)
{
    Str file = object->document.source->path;
    if (object->partial || str_is(file, "-"))
        return false;
    if (context->repository && is_shaped_as_a_patch(object))
        return true;
    return is_beside_kustomization(a, folders, file) && lacks_parts(context, object);
}

typedef struct {
    size_t empty, filled;
} Strings;

static void count_strings(const Node *node, Strings *count)
{
    effort_spend(1, "counting its empty fields");
    count->filled += node_is_string(node) && node_text(node).len;
    count->empty += node_is_string(node) && !node_text(node).len;
    NODE_EACH_ITEM (item, node)
        count_strings(item, count);
    NODE_EACH_PAIR (pair, node)
        count_strings(&pair->value, count);
}

/* Manuals show all the fields of a custom resource in one object, each with `""` for a value. */
static bool is_blank_form(const Context *context, const Object *object)
{
    enum { FEWEST_BLANKS = 20 };
    Strings count = {0};
    if (context->repository && !kube_group_is_builtin(object->group))
        count_strings(node_get(object->root, "spec"), &count);
    return count.empty >= FEWEST_BLANKS && count.empty > count.filled;
}

void fragments_drop(Arena *a, const Context *context, Release *release, Report *report)
{
    Map folders = {0};
    Objects all = release->objects;
    release->objects.len = release->crds.len = 0;
    VEC_EACH (each, &all) {
        Object *object = *each;
        if (is_spare_patch(a, context, &folders, object)) {
            report_unchecked(report, object->document.source->path,
                             "it lacks required fields, so it is taken for a patch, and no "
                             "kustomization that parses uses it");
        } else if (is_blank_form(context, object)) {
            report_unchecked(report, object->document.source->path,
                             "most of its values are empty, so it is taken for a list of fields");
        } else {
            release_add(a, release, object);
        }
    }
}

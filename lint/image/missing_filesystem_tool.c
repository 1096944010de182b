/* A CSI driver formats a new volume with the `mkfs` of its own image. */
#include "base/os/path.h"
#include "lint/cluster/host_mounts.h"
#include "lint/image/subject.h"

static const char *const file_systems[] = {"ext4", "xfs", "ext3", "ext2", "btrfs"};

/* The driver is the container whose mounts reach the host; the others are its sidecars. */
static bool is_driver(const PodMounts *mounts, const Container *container)
{
    VEC_EACH (mount, &mounts->mounts)
        if (mount->container == container && mount->propagation == PROPAGATE_BOTH_WAYS)
            return true;
    return false;
}

static bool mounts_from_host(const PodMounts *mounts, const Container *container, const char *path)
{
    VEC_EACH (mount, &mounts->mounts)
        if (mount->container == container && mount->volume && str_is(mount->host, path))
            return true;
    return false;
}

/* A driver's socket lies in a folder of its name: `plugins/disk.example.com/csi.sock`. */
static bool serves(Arena *a, const Workload *workload, const Object *class)
{
    Str folder = str_format(a, "/%.*s/", STR_ARG(node_text_at(class->root, "provisioner")));
    VEC_EACH (part, &workload->parts) {
        Str flag = part->component->driver_socket_flag;
        if (flag.len && str_contains(flag_path(a, part->program, flag), folder))
            return true;
    }
    return false;
}

static const Node *file_system_of(const Object *class)
{
    const Node *parameters = node_get(class->root, "parameters");
    NODE_EACH_PAIR (pair, parameters)
        if (STR_IN(node_text(&pair->key), "csi.storage.k8s.io/fstype", "fsType", "fstype"))
            return &pair->value;
    return NULL;
}

static Presence find_mkfs(Arena *a, const ImageSubject *subject, const char *file_system)
{
    Str name = str_format(a, "mkfs.%s", file_system), folder;
    Str folders = str_format(a, "%.*s:%.*s", STR_ARG(IMAGE_DEFAULT_PATH),
                             STR_ARG(subject->image->config.path.text));
    Presence answer = PRESENCE_NO;
    for (size_t i = 0; i < PATH_FOLDER_LIMIT && str_next(&folders, ':', &folder); i++) {
        if (!path_is_absolute(folder))
            continue;
        Presence here =
            image_find(subject->image, a, path_join(a, folder, name), &subject->mounts).presence;
        if (here == PRESENCE_YES)
            return here;
        if (here != PRESENCE_NO)
            answer = PRESENCE_UNKNOWN;
    }
    return answer;
}

static bool has_some_mkfs(Arena *a, const ImageSubject *subject)
{
    for (size_t i = 0; i < COUNT(file_systems); i++)
        if (find_mkfs(a, subject, file_systems[i]) == PRESENCE_YES)
            return true;
    return false;
}

static void check_class(Lint *lint, const ImageSubject *subject, const PodMounts *mounts,
                        const Object *class, const char *file_system)
{
    Arena *a = lint->arena;
    Presence presence = find_mkfs(a, subject, file_system);
    if (presence == PRESENCE_UNKNOWN)
        lint_unchecked(
            lint, str_concat(a, S("image "), subject->container->image),
            "whether it holds `mkfs.%s` is unknown; read the built image with --image REF=SOURCE",
            file_system);
    if (presence != PRESENCE_NO)
        return;
    bool may_use_hosts = mounts_from_host(mounts, subject->container, "/") ||
                         node_is_true(node_get(subject->workload->pod->spec, "hostPID"));
    bool formats = has_some_mkfs(a, subject);
    /* A driver for network shares has no disks to format, and ignores the parameter. */
    bool has_disks = mounts_from_host(mounts, subject->container, "/dev");
    if (!formats && (may_use_hosts || !has_disks))
        return;
    Diag *d = lint_report(
        lint, subject->at, "%.*s asks for %s, and the driver's %.*s lacks `mkfs.%s`",
        STR_ARG(object_title(a, class)), file_system, STR_ARG(subject->name), file_system);
    if (!formats || may_use_hosts)
        d->severity = SEVERITY_WARNING;
    diag_label(d, file_system_of(class)->span, "asked for here");
    diag_help(d, "add `mkfs.%s` to the image, or choose a file system that it can make",
              file_system);
}

static void visit(Lint *lint, const ImageSubject *subject)
{
    Arena *a = lint->arena;
    const Workload *workload = subject->workload;
    if (!subject->lookup || !workload->parts.len || workload->windows)
        return;
    PodMounts mounts = pod_mounts(a, workload->pod);
    if (!is_driver(&mounts, subject->container))
        return;
    VEC_EACH (class, &lint->release->objects) {
        if (!object_is(*class, "storage.k8s.io", "StorageClass") || !serves(a, workload, *class))
            continue;
        for (size_t i = 0; i < COUNT(file_systems); i++)
            if (str_is(node_text(file_system_of(*class)), file_systems[i]))
                check_class(lint, subject, &mounts, *class, file_systems[i]);
    }
}

SUBJECT_ENVIRONMENT_HOOK(visit)

const Check check_missing_filesystem_tool = {
    .id = "missing-filesystem-tool",
    .severity = SEVERITY_ERROR,
    .summary = "a CSI driver's image cannot make the file system that a StorageClass asks for",
    .why = "The volume is created and attached, and the pod that uses it stays in "
           "ContainerCreating. It is an error if the image has `mkfs` for other file systems "
           "only. It is a warning if it has none at all, or if the driver may enter the host and "
           "use the tools there. The image has to be read, with `--image` or `--pull`.",
    .bad = "parameters: {csi.storage.k8s.io/fstype: xfs}\n# the driver's image has only mkfs.ext4",
    .good = "parameters: {csi.storage.k8s.io/fstype: ext4}",
    .on_environment = on_environment,
};

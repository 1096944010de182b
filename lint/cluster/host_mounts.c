/* Joins volume mounts with their volumes. */
#include "lint/cluster/host_mounts.h"

#include "base/os/path.h"
#include "cluster/placement/supply.h"
#include "kube/placeholder.h"

typedef struct {
    const Node *node;
    HostVolume *host;
} Volume;

static Str normal(Arena *a, Str path)
{
    return host_path_canonical(path_join(a, S("/"), path));
}

static Mount read_mount(Arena *a, const Container *container, const Node *node, const Map *volumes)
{
    const Volume *volume = map_get(volumes, node_text_at(node, "name"));
    Mount mount = {
        .container = container,
        .node = node,
        .source = volume ? volume->node : NULL,
        .volume = volume ? volume->host : NULL,
        .at = normal(a, node_text_at(node, "mountPath")),
        .read_only = node_is_true(node_get(node, "readOnly")),
    };
    for (int i = 0; propagation_names[i]; i++)
        if (str_is(node_text_at(node, "mountPropagation"), propagation_names[i]))
            mount.propagation = (Propagation)i;
    if (mount.volume) {
        volume->host->mounted = true;
        mount.host = normal(a, path_join(a, mount.volume->path, node_text_at(node, "subPath")));
    }
    return mount;
}

PodMounts pod_mounts(Arena *a, const Pod *pod)
{
    PodMounts found = {0};
    Map by_name = {0};
    const Node *volumes = node_get(pod->spec, "volumes");
    NODE_EACH_ITEM (node, volumes) {
        const Node *path = node_at(node, "hostPath.path");
        Volume *volume = NEW(a, Volume);
        volume->node = node;
        /* A hostPath with no path is a fault of its own, and counts as no volume at all. */
        if (path || !node_pair(node, S("hostPath")))
            map_put(a, &by_name, node_text_at(node, "name"), volume);
        if (!path_is_absolute(node_text(path)) || placeholder_is_marked(node_text(path)))
            continue;
        volume->host = NEW(a, HostVolume);
        *volume->host = (HostVolume){.path_node = path,
                                     .path = normal(a, node_text(path)),
                                     .type = node_text_at(node, "hostPath.type")};
        VEC_PUSH(a, &found.volumes, volume->host);
    }
    VEC_EACH (container, &pod->containers) {
        const Node *mounts = node_get(container->node, "volumeMounts");
        NODE_EACH_ITEM (mount, mounts)
            VEC_PUSH(a, &found.mounts, read_mount(a, container, mount, &by_name));
    }
    return found;
}

const Mount *mount_holding(const PodMounts *mounts, const Container *container, Str path)
{
    const Mount *innermost = NULL;
    VEC_EACH (mount, &mounts->mounts) {
        if (mount->container == container && path_within(path, mount->at) &&
            (!innermost || mount->at.len > innermost->at.len))
            innermost = mount;
    }
    return innermost;
}

Str path_rebase(Arena *a, Str path, Str from, Str to)
{
    return host_path_canonical(path_join(a, to, str_drop(path, from.len)));
}

Str flag_path(Arena *a, const Program *program, Str flag)
{
    Str address = str_strip_prefix(program_flag(program, flag), S("unix:"));
    return path_is_absolute(address) && !placeholder_is_marked(address)
               ? host_path_canonical(path_clean(a, address))
               : S("");
}

ClusterNodes workload_hosts(Survey *survey, const Workload *workload, bool *certain)
{
    const Constraints *constraints = workload->constraints;
    if (!facts_know_nodes(survey->facts)) {
        *certain = !constraints->selector.len && !constraints->terms.len && !constraints->node_name;
        return survey->facts->lone_hosts;
    }
    *certain = workload->fit.nodes.len > 0;
    return supply_expected_nodes(survey, workload);
}

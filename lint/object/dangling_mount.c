/* A mount names a volume of its pod, or one of its StatefulSet's claim templates. */
#include "lint/schema/fields.h"

/* Whether a `volumes` key somewhere else has it: then misplaced-key has named the cause. */
static bool has_stray_volumes(const Node *node, const Node *rightful)
{
    NODE_EACH_ITEM (item, node)
        if (has_stray_volumes(item, rightful))
            return true;
    NODE_EACH_PAIR (pair, node) {
        if (&pair->value != rightful && str_is(node_text(&pair->key), "volumes") &&
            (node_is_list(&pair->value) || node_is_null(&pair->value)))
            return true;
        if (has_stray_volumes(&pair->value, rightful))
            return true;
    }
    return false;
}

static void report(Lint *lint, const Container *container, const Node *name, const Names *volumes)
{
    Str shown = str_excerpt(lint->arena, node_text(name), 80);
    Diag *d = lint_report(lint, name->span,
                          "container `%.*s` mounts `%.*s`, but the pod has no such volume",
                          STR_ARG(container->name), STR_ARG(shown));
    d->blame = BLAME_USE;
    d->cause = node_text(name);
    Str nearest = names_nearest(volumes, node_text(name));
    const Pair *list = node_pair(container->pod->spec, S("volumes"));
    if (list)
        diag_label(d, list->key.span, "the pod's volumes");
    if (nearest.len)
        diag_help(d, "did you mean `%.*s`?", STR_ARG(nearest));
    else if (lint->release->is_chart)
        diag_help(d, "add the volume, or give the mount the same condition as its volume");
    else
        diag_help(d, "add the volume, or remove the mount");
}

static void visit(Lint *lint, const Pod *pod)
{
    const Node *root = pod->owner->root, *list = node_get(pod->spec, "volumes");
    if (pod->owner->partial || !(node_is_list(list) || node_is_null(list)))
        return;
    Names volumes = {0};
    names_add_items(lint->arena, &volumes, list, "name");
    names_add_items(lint->arena, &volumes, node_at(root, "spec.volumeClaimTemplates"),
                    "metadata.name");

    bool searched = false;
    VEC_EACH (container, &pod->containers) {
        const Node *uses[] = {node_get(container->node, "volumeMounts"),
                              node_get(container->node, "volumeDevices")};
        for (size_t i = 0; i < COUNT(uses); i++) {
            NODE_EACH_ITEM (use, uses[i]) {
                const Node *name = node_get(use, "name");
                if (!node_text(name).len || names_get(&volumes, node_text(name)))
                    continue;
                if (!searched && has_stray_volumes(root, list))
                    return;
                searched = true;
                report(lint, container, name, &volumes);
            }
        }
    }
}

const Check check_dangling_mount = {
    .id = "dangling-mount",
    .severity = SEVERITY_ERROR,
    .finds = FINDS_MISSING_VOLUME,
    .summary = "a container mounts a volume that its pod does not have",
    .why = "The API server refuses the workload. In a chart the usual cause is a mount and a "
           "volume that are behind different conditions.",
    .bad = "volumeMounts:\n  - {name: config, mountPath: /etc/app}\n# and no volume named config",
    .good = "volumeMounts:\n  - {name: config, mountPath: /etc/app}\n# in the pod:\nvolumes:\n  - "
            "{name: config, configMap: {name: app}}",
    .on_pod = visit,
};

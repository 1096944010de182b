/* CRDs are large and mostly unused, so they are read in place rather than converted. */
#include "kube/crd.h"

#include "base/core/effort.h"

static bool defines(const Object *crd, Str group, Str kind)
{
    effort_spend(50, "looking for CRDs");
    return str_eq(node_text_at(crd->root, "spec.group"), group) &&
           str_eq(node_text_at(crd->root, "spec.names.kind"), kind);
}

const Object *crd_next(const Objects *crds, Str group, Str kind, size_t *index)
{
    uint16_t hash = (uint16_t)str_hash(kind);
    size_t first = *index;
    const Object *found = NULL;
    while (!found && *index < crds->len) {
        const Object *crd = crds->items[(*index)++];
        if (crd->kind_hash == hash && str_ends(crd->name, group) && defines(crd, group, kind))
            found = crd;
    }
    effort_spend(*index - first, "looking for CRDs");
    return found;
}

const Object *crd_find(const Objects *crds, Str group, Str kind)
{
    return crd_next(crds, group, kind, &(size_t){0});
}

const Node *crd_version(const Object *crd, Str version)
{
    const Node *versions = node_at(crd->root, "spec.versions");
    NODE_EACH_ITEM (entry, versions)
        if (str_eq(node_text_at(entry, "name"), version))
            return entry;
    return NULL;
}

Schema crd_schema(const Object *crd, Str version)
{
    if (!crd)
        return (Schema){0};
    const Node *json = node_at(crd_version(crd, version), "schema.openAPIV3Schema");
    return schema_from_json(json ? json : node_at(crd->root, "spec.validation.openAPIV3Schema"),
                            NULL);
}

bool crd_drops_status(const Object *crd, Str version)
{
    return node_at(crd_version(crd, version), "subresources.status") ||
           node_at(crd->root, "spec.subresources.status");
}

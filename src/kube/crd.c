/* CRDs are large and mostly unused, so they are read in place rather than converted. */
#include "kube/crd.h"

#include "base/effort.h"

const Object *crd_find(const Objects *crds, Str group, Str kind)
{
    for (size_t i = 0; i < crds->len; i++) {
        const Object *crd = crds->items[i];
        bool may_be_it = str_ends(crd->name, group);
        effort_spend(may_be_it ? 50 : 2, "looking for CRDs");
        if (may_be_it && str_eq(node_text_at(crd->root, "spec.group"), group) &&
            str_eq(node_text_at(crd->root, "spec.names.kind"), kind))
            return crd;
    }
    return NULL;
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

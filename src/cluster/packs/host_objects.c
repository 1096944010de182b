/* Reads a node's DMI data and PCI devices from an object such as a NodeFeature. */
#include "cluster/packs/host_objects.h"

static const Node *follow(const Node *node, const StrVec *keys)
{
    VEC_EACH (key, keys)
        node = node_find(node, *key);
    return node;
}

static void add_host_object(Facts *facts, const HostFields *fields, const Object *object)
{
    const Node *label = node_find(node_at(object->root, "metadata.labels"), fields->node_label);
    HostFacts *host = facts_host(facts, str_or(node_text(label), object->name));
    if (!host->dmi)
        host->dmi = follow(object->root, &fields->dmi);
    if (host->pci_devices.len)
        return;
    NODE_EACH_ITEM (device, follow(object->root, &fields->pci_devices))
        VEC_PUSH(facts->arena, &host->pci_devices,
                 (PciDevice){node_text_at(device, "attributes.class"),
                             node_text_at(device, "attributes.vendor"),
                             node_text_at(device, "attributes.device")});
}

void packs_add_host_objects(const Packs *packs, Facts *facts)
{
    PackList list = packs_with(facts->arena, packs, "snapshot");
    VEC_EACH (pack, &list) {
        VEC_EACH (kind, &(*pack)->snapshot) {
            Str group, version;
            if (!kind->host || !str_cut(kind->api_version, '/', &group, &version))
                continue;
            VEC_EACH (object, facts_objects(facts, group, kind->kind))
                add_host_object(facts, kind->host, *object);
        }
    }
}

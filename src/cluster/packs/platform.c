/* Tries the packs' matches on nodes. */
#include "cluster/packs/platform.h"

const Platforms *platforms_gather(Arena *a, const Packs *packs)
{
    Platforms *platforms = NEW(a, Platforms);
    PackList list = packs_with(a, packs, "distributions");
    VEC_EACH (pack, &list) {
        VEC_EACH (distribution, &(*pack)->distributions)
            VEC_PUSH(a, &platforms->distributions, distribution);
    }
    list = packs_with(a, packs, "places");
    VEC_EACH (pack, &list) {
        VEC_EACH (place, &(*pack)->places)
            VEC_PUSH(a, &platforms->places, place);
    }
    list = packs_with(a, packs, "virtualization");
    VEC_EACH (pack, &list) {
        VEC_EACH (sign, &(*pack)->virtualization)
            VEC_PUSH(a, &platforms->signs, sign);
    }
    return platforms;
}

/* Patterns are "key" or "key=value". */
static bool has_label(const ClusterNode *node, const StrVec *patterns)
{
    VEC_EACH (pattern, patterns) {
        Str key, value;
        bool with_value = str_cut(*pattern, '=', &key, &value);
        Str start = str_slice(key, 0, str_find_char(key, '*'));
        VEC_EACH (label, &node->labels) {
            if (str_starts(label->key, start) && pattern_match(key, label->key) &&
                (!with_value || pattern_match(value, label->value)))
                return true;
        }
    }
    return false;
}

static bool dmi_matches(const NodeMatch *match, Str value, Str product)
{
    return pattern_match_any(&match->dmi, value) &&
           (!match->product.len || pattern_match_any(&match->product, product));
}

static bool has_dmi(const ClusterNode *node, const NodeMatch *match)
{
    const Node *dmi = node->host->dmi;
    for (const char *const *field = host_dmi_fields; dmi && *field; field++)
        if (dmi_matches(match, node_text_at(dmi, *field), node_text_at(dmi, "product_name")))
            return true;
    return false;
}

static bool allows(const StrVec *patterns, Str text)
{
    return !patterns->len || pattern_match_any(patterns, text);
}

static bool matches_any(const NodeMatches *matches, const ClusterNode *node)
{
    VEC_EACH (match, matches) {
        if (allows(&match->kubelet_version, node->kubelet_version) &&
            allows(&match->os_image, node->os_image) && allows(&match->runtime, node->runtime) &&
            allows(&match->provider_id, node->provider_id) &&
            allows(&match->architecture, node->architecture) &&
            (!match->labels.len || has_label(node, &match->labels)) &&
            (!match->dmi.len || has_dmi(node, match)))
            return true;
    }
    return false;
}

static Virtualization answer(Str word, Str evidence, bool unconfirmed)
{
    return (Virtualization){
        .is_vm = str_is(word, "none") ? TRUTH_NO : TRUTH_YES,
        .unconfirmed = unconfirmed,
        .hypervisor = STR_IN(word, "none", "vm") ? S("") : word,
        .evidence = evidence,
    };
}

static Str evidence_of(const VirtualizationSign *sign)
{
    const NodeMatch *match = &sign->match.items[0];
    return match->dmi.len           ? S("its DMI data")
           : match->provider_id.len ? S("its provider ID")
                                    : S("its labels");
}

Virtualization platform_virtualization(const Platforms *platforms, const ClusterNode *node,
                                       Assumption assume)
{
    Str seen = node ? node->host->virtualization : S("");
    if (seen.len && !str_is(seen, "unknown"))
        return answer(seen, S("its host facts"), false);
    if (assume == ASSUME_VM)
        return answer(S("vm"), S("--assume vm"), false);
    if (assume == ASSUME_BARE_METAL)
        return answer(S("none"), S("--assume bare-metal"), false);
    VEC_EACH (sign, &platforms->signs) {
        if (node && matches_any(&(*sign)->match, node) && !matches_any(&(*sign)->unless, node))
            return answer((*sign)->answer, evidence_of(*sign), (*sign)->unconfirmed);
    }
    return (Virtualization){.is_vm = TRUTH_UNKNOWN};
}

Str platform_dmi_hypervisor(const Platforms *platforms, Str value, Str product_name)
{
    VEC_EACH (sign, &platforms->signs) {
        VEC_EACH (match, &(*sign)->match) {
            if (dmi_matches(match, value, product_name))
                return (*sign)->answer;
        }
    }
    return S("");
}

bool platform_node_is(const Distribution *distribution, const ClusterNode *node)
{
    return !distribution->match.len || matches_any(&distribution->match, node);
}

bool platform_node_is_chosen(const NodeChoice *choice, const ClusterNode *node)
{
    return (!choice->only.len || matches_any(&choice->only, node)) &&
           !matches_any(&choice->except, node);
}

static bool cluster_is(const Distribution *distribution, const Facts *facts)
{
    static const HostFacts unknown_host;
    ClusterNode control_plane = {.kubelet_version = facts->version, .host = &unknown_host};
    VEC_EACH (group, &distribution->groups) {
        if (facts_has_group(facts, *group))
            return true;
    }
    VEC_EACH (node, &facts->nodes) {
        if (platform_node_is(distribution, *node))
            return true;
    }
    return platform_node_is(distribution, &control_plane);
}

Distributions platform_of_cluster(Arena *a, const Platforms *platforms, const Facts *facts)
{
    Distributions found = {0};
    VEC_EACH (distribution, &platforms->distributions) {
        if (cluster_is(*distribution, facts))
            VEC_PUSH(a, &found, *distribution);
    }
    return found;
}

const HostPlace *platform_place(const Platforms *platforms, Str id)
{
    VEC_EACH (place, &platforms->places) {
        if (str_eq((*place)->id, id))
            return *place;
    }
    return NULL;
}

StrVec platform_expand(Arena *a, const Platforms *platforms, Str path)
{
    StrVec paths = {0};
    Str place, rest;
    if (!str_starts(path, S("{")) || !str_cut(str_drop(path, 1), '}', &place, &rest)) {
        VEC_PUSH(a, &paths, path);
        return paths;
    }
    /* Backwards, so that the standard location comes first. */
    for (size_t i = platforms->distributions.len; i-- > 0;) {
        VEC_EACH (location, &platforms->distributions.items[i]->locations) {
            if (!str_eq(location->place, place))
                continue;
            VEC_EACH (root, &location->paths) {
                Str whole = str_concat(a, *root, rest);
                if (!strvec_has(&paths, whole))
                    VEC_PUSH(a, &paths, whole);
            }
        }
    }
    return paths;
}

/* Whether a label such as `.../pci-0302_10de.present` names the vendor. */
static bool has_pci_label(const ClusterNode *node, Str vendor)
{
    VEC_EACH (label, &node->labels) {
        size_t at = str_find(label->key, S("/pci-"));
        if (at != STR_NONE && str_contains(str_drop(label->key, at), vendor))
            return true;
    }
    return false;
}

static bool shows_hardware(const Hardware *hardware, const ClusterNode *node)
{
    VEC_EACH (resource, &node->allocatable) {
        if (resource->amount > 0 && pattern_match_any(&hardware->resources, resource->name))
            return true;
    }
    VEC_EACH (taint, &node->taints) {
        if (pattern_match_any(&hardware->taints, (*taint)->key))
            return true;
    }
    return has_label(node, &hardware->labels) ||
           (hardware->pci_vendor.len && has_pci_label(node, hardware->pci_vendor));
}

Truth platform_has_hardware(const Hardware *hardware, const ClusterNode *node)
{
    if (!hardware->pci_vendor.len || !node->host->pci_devices.len)
        return shows_hardware(hardware, node) ? TRUTH_YES : TRUTH_UNKNOWN;
    VEC_EACH (device, &node->host->pci_devices) {
        if (str_eq(device->vendor, hardware->pci_vendor) &&
            allows(&hardware->pci_classes, device->class))
            return TRUTH_YES;
    }
    return TRUTH_NO;
}

static void add_expanded(Arena *a, Map *paths, const Platforms *platforms, Str path)
{
    StrVec expanded = platform_expand(a, platforms, path);
    VEC_EACH (each, &expanded)
        map_add(a, paths, *each);
}

StrVec host_program_paths(Arena *a, Str name)
{
    static const char *const folders[] = {"/usr/local/sbin", "/usr/local/bin", "/usr/sbin",
                                          "/usr/bin",        "/sbin",          "/bin"};
    StrVec paths = {0};
    for (size_t i = 0; i < COUNT(folders); i++)
        VEC_PUSH(a, &paths, str_format(a, "%s/%.*s", folders[i], STR_ARG(name)));
    return paths;
}

StrVec packs_host_paths(Arena *a, const Packs *packs)
{
    const Platforms *platforms = platforms_gather(a, packs);
    PackList list = packs_with(a, packs, "components");
    Map paths = {0};
    VEC_EACH (place, &platforms->places)
        add_expanded(a, &paths, platforms, str_format(a, "{%.*s}", STR_ARG((*place)->id)));
    VEC_EACH (pack, &list) {
        VEC_EACH (component, &(*pack)->components) {
            VEC_EACH (need, &component->mounts) {
                add_expanded(a, &paths, platforms, need->path);
                if (need->unless_on_host.len)
                    map_add(a, &paths, need->unless_on_host);
                VEC_EACH (path, &need->alternatives)
                    add_expanded(a, &paths, platforms, *path);
            }
            VEC_EACH (need, &component->host_programs) {
                StrVec candidates = host_program_paths(a, need->name);
                VEC_EACH (path, &candidates)
                    map_add(a, &paths, *path);
            }
            VEC_EACH (path, &component->host_paths)
                add_expanded(a, &paths, platforms, *path);
        }
    }
    StrVec sorted = {0};
    MAP_EACH (entry, &paths)
        VEC_PUSH(a, &sorted, entry->key);
    str_sort(sorted.items, sorted.len);
    return sorted;
}

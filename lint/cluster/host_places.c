/* Reads paths and nodes by the packs' table of distributions. */
#include "lint/cluster/host_places.h"

#include "base/os/path.h"

static bool belongs(const HostPlace *place, Str root, Str path, PlaceUse *use)
{
    if (place->socket) {
        /* /run holds far more than one socket. */
        use->is_folder_of_socket = str_eq(path, path_dir(root)) && str_count_char(path, '/') > 1;
        return use->is_folder_of_socket || str_eq(path, root);
    }
    if (!path_within(path, root))
        return false;
    Str entry, below;
    use->rest = str_drop(path, root.len);
    str_cut(str_drop(use->rest, 1), '/', &entry, &below);
    return !use->rest.len || !place->contents.len || strvec_has(&place->contents, entry);
}

PlaceUse place_of_path(const Platforms *platforms, Str path)
{
    PlaceUse best = {0};
    VEC_EACH (distribution, &platforms->distributions) {
        VEC_EACH (location, &(*distribution)->locations) {
            const HostPlace *place = platform_place(platforms, location->place);
            VEC_EACH (root, &location->paths) {
                PlaceUse use = {.place = place,
                                .root = *root,
                                .is_side_by_side = location->side_by_side,
                                .owner = location->exclusive ? *distribution : NULL};
                if (place && place->fixed && !best.place &&
                    str_eq(path_base(path), path_base(*root)))
                    best = (PlaceUse){.place = place, .root = path};
                /* A fixed place outside any known location beats the folder around it. */
                bool longer = !best.place || root->len >= best.root.len;
                if (place && longer && belongs(place, *root, path, &use))
                    best = use;
            }
        }
    }
    return best;
}

Whereabouts place_on_node(Survey *survey, const HostPlace *place, const ClusterNode *node)
{
    if (str_is(place->id, "kubelet-root") && node->host->kubelet_root.len)
        return (Whereabouts){&node->host->kubelet_root, 1, S(""), true};
    /* A declared pool, or a host alone, says nothing of its distribution. */
    if (!node->kubelet_version.len)
        return (Whereabouts){0};
    VEC_EACH (distribution, survey_node_distributions(survey, node)) {
        VEC_EACH (location, &(*distribution)->locations) {
            if (str_eq(location->place, place->id))
                return (Whereabouts){location->paths.items, location->paths.len,
                                     (*distribution)->title, !location->usually,
                                     location->own_network};
        }
    }
    return (Whereabouts){0};
}

bool whereabouts_include(const Whereabouts *where, Str root)
{
    for (size_t i = 0; i < where->count; i++)
        if (str_eq(host_path_canonical(where->paths[i]), root))
            return true;
    return false;
}

static bool within_any(Str path, const StrVec *folders)
{
    VEC_EACH (folder, folders) {
        if (path_within(path, *folder))
            return true;
    }
    return false;
}

bool place_is_deserted(Arena *a, const PlaceUse *use, const HostFacts *host)
{
    VEC_EACH (marker, &use->place->markers) {
        if (host_path_kind(host, path_join(a, use->root, *marker)) == HOST_PATH_ABSENT)
            return true;
    }
    return false;
}

bool path_is_in_standard_folder(Str path)
{
    Str top, below;
    str_cut(str_drop(path, 1), '/', &top, &below);
    return STR_IN(top, "", "bin", "boot", "dev", "etc", "home", "lib", "lib64", "media", "mnt",
                  "opt", "proc", "root", "run", "sbin", "srv", "sys", "tmp", "usr", "var");
}

Str place_read_only(Survey *survey, Str path, const ClusterNode *node)
{
    if (within_any(path, &node->host->read_only))
        return S("the host");
    bool is_there_already = str_count_char(path, '/') < 2 && path_is_in_standard_folder(path);
    if (!node->kubelet_version.len || is_there_already)
        return S("");
    VEC_EACH (distribution, survey_node_distributions(survey, node)) {
        const StrVec *writable = &(*distribution)->writable;
        if ((writable->len && !within_any(path, writable)) ||
            within_any(path, &(*distribution)->read_only))
            return (*distribution)->title;
    }
    return S("");
}

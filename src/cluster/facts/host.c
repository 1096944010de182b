/* What a HostFacts document says of a path, also of one that it does not list. */
#include "base/os/path.h"
#include "cluster/facts/index.h"

const char *const host_path_kind_names[] = {
    "unknown", "absent", "file", "directory", "socket", "char-device", "block-device", NULL,
};

const char *const host_dmi_fields[] = {
    "product_name", "sys_vendor", "board_vendor", "bios_vendor", "product_version", NULL,
};

Str host_path_canonical(Str path)
{
    return path_within(path, S("/var/run")) ? str_drop(path, strlen("/var")) : path;
}

void host_index_paths(Arena *a, HostFacts *host)
{
    static const HostPathKind kinds[] = {
        HOST_PATH_UNKNOWN, HOST_PATH_ABSENT,      HOST_PATH_FILE,         HOST_PATH_DIRECTORY,
        HOST_PATH_SOCKET,  HOST_PATH_CHAR_DEVICE, HOST_PATH_BLOCK_DEVICE,
    };
    NODE_EACH_PAIR (pair, host->paths) {
        Str path = host_path_canonical(path_clean(a, node_text(&pair->key)));
        for (size_t kind = HOST_PATH_ABSENT; kind < COUNT(kinds); kind++) {
            if (!str_is(node_text(&pair->value), host_path_kind_names[kind]))
                continue;
            map_put(a, &host->path_kinds, path, &kinds[kind]);
            for (Str up = path_dir(path);
                 kind != HOST_PATH_ABSENT && !map_has(&host->path_kinds, up); up = path_dir(up))
                map_put(a, &host->path_kinds, up, &kinds[HOST_PATH_DIRECTORY]);
        }
    }
}

HostPathKind host_path_kind(const HostFacts *host, Str path)
{
    if (!host->path_kinds.len)
        return HOST_PATH_UNKNOWN;
    path = host_path_canonical(path);
    const HostPathKind *kind = map_get(&host->path_kinds, path);
    if (kind)
        return *kind;
    while (!kind && path.len > 1) {
        path = path_dir(path);
        kind = map_get(&host->path_kinds, path);
    }
    return kind && *kind != HOST_PATH_DIRECTORY ? HOST_PATH_ABSENT : HOST_PATH_UNKNOWN;
}

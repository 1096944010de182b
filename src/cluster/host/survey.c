/* Gathers the facts and writes the document. What could not be learnt is left out. */
#include "cluster/host/survey.h"

#include "base/os/path.h"
#include "cluster/host/machine.h"
#include "syntax/yaml/quote.h"

Str host_name(const HostRoot *root)
{
    /* In a container, /proc gives the container's name even through the host's mount. */
    Str name = host_read(root, S("/etc/hostname"));
    return str_lower(root->arena,
                     name.len ? name : host_read(root, S("/proc/sys/kernel/hostname")));
}

static void write_field(Buf *out, const char *key, Str value)
{
    Str quoted = yaml_quoted(out->arena, value);
    if (value.len)
        buf_printf(out, "%s: %.*s\n", key, STR_ARG(quoted));
}

static void write_section(Buf *out, const char *key, const Buf *body)
{
    if (body->len)
        buf_printf(out, "%s:\n%.*s", key, STR_ARG(buf_str(body)));
}

static Str operating_system(const HostRoot *root)
{
    Str text = host_read(root, S("/etc/os-release")), line, key, value;
    for (text = text.len ? text : host_read(root, S("/usr/lib/os-release"));
         str_next_line(&text, &line);)
        if (str_cut(line, '=', &key, &value) && str_is(key, "PRETTY_NAME"))
            return STR_IN(str_slice(value, 0, 1), "\"", "'") ? str_slice(value, 1, value.len - 1)
                                                             : value;
    return (Str){0};
}

/* The running kubelet's arguments, separated by NULs. */
static Str kubelet_arguments(const HostRoot *root)
{
    DirEntries processes = host_list(root, S("/proc"));
    VEC_EACH (process, &processes) {
        if (!char_is_digit(process->name.ptr[0]))
            continue;
        Str line =
            host_read(root, str_format(root->arena, "/proc/%.*s/cmdline", STR_ARG(process->name)));
        if (str_is(path_base(str_slice(line, 0, str_find_char(line, '\0'))), "kubelet"))
            return line;
    }
    return (Str){0};
}

static Str flag_value(Str arguments, const char *flag)
{
    for (Str argument, name, value; str_next(&arguments, '\0', &argument);) {
        bool joined = str_cut(argument, '=', &name, &value);
        if (str_is(name, flag) && (joined || str_next(&arguments, '\0', &value)))
            return value;
    }
    return (Str){0};
}

/* Where some distribution keeps a place, and this host has `below` it. */
static StrVec places_present(const HostRoot *root, const Platforms *platforms, const char *place,
                             Str below, HostPathKind kind)
{
    StrVec candidates = platform_expand(root->arena, platforms, str_from(place)), present = {0};
    VEC_EACH (path, &candidates)
        if (host_stat(root, path_join(root->arena, *path, below), NULL) == kind &&
            !strvec_has(&present, *path))
            VEC_PUSH(root->arena, &present, *path);
    return present;
}

static Str kubelet_root(const HostRoot *root, const Platforms *platforms, Str arguments)
{
    Str given = flag_value(arguments, "--root-dir");
    if (path_is_absolute(given))
        return given;
    StrVec used = places_present(root, platforms, "{kubelet-root}", S("pods"), HOST_PATH_DIRECTORY);
    Str first = {0}, other;
    /* The kubelet makes its folder 0750, so the collector may be unable to look inside. */
    bool runs_with_default = arguments.len && !given.len;
    if (!used.len && runs_with_default &&
        host_stat(root, S("/var/lib/kubelet"), &other) == HOST_PATH_DIRECTORY)
        return other;
    VEC_EACH (path, &used) {
        host_stat(root, *path, &other);
        if (first.len && !str_eq(first, other))
            return (Str){0};
        first = other;
    }
    return first;
}

static Str runtime_of(Str socket)
{
    return str_contains(socket, S("crio"))         ? S("cri-o")
           : str_contains(socket, S("docker"))     ? S("docker")
           : str_contains(socket, S("containerd")) ? S("containerd")
                                                   : S("");
}

/* Docker brings a containerd, and either may be the kubelet's: then only its flag tells. */
static Str container_runtime(const HostRoot *root, const Platforms *platforms, Str arguments)
{
    Str found = runtime_of(flag_value(arguments, "--container-runtime-endpoint"));
    if (found.len)
        return found;
    StrVec sockets = places_present(root, platforms, "{runtime-socket}", S(""), HOST_PATH_SOCKET);
    VEC_EACH (socket, &sockets) {
        if (found.len && !str_eq(found, runtime_of(*socket)))
            return (Str){0};
        found = runtime_of(*socket);
    }
    return found;
}

static void write_dmi(Buf *out, const HostRoot *root)
{
    Buf body = {.arena = root->arena};
    for (const char *const *field = host_dmi_fields; *field; field++)
        write_field(&body, str_format(root->arena, "  %s", *field).ptr, machine_dmi(root, *field));
    write_section(out, "dmi", &body);
}

static Str pci_number(const HostRoot *root, Str address, const char *file)
{
    Str text = host_read(
        root, str_format(root->arena, "/sys/bus/pci/devices/%.*s/%s", STR_ARG(address), file));
    return yaml_quoted(root->arena, str_slice(str_strip_prefix(text, S("0x")), 0, 4));
}

static void write_pci_devices(Buf *out, const HostRoot *root)
{
    Buf body = {.arena = root->arena};
    DirEntries devices = host_list(root, S("/sys/bus/pci/devices"));
    VEC_EACH (entry, &devices) {
        Str class = pci_number(root, entry->name, "class"),
            vendor = pci_number(root, entry->name, "vendor");
        Str device = pci_number(root, entry->name, "device");
        buf_printf(&body, "- {class: %.*s, vendor: %.*s, device: %.*s}\n", STR_ARG(class),
                   STR_ARG(vendor), STR_ARG(device));
    }
    write_section(out, "pciDevices", &body);
}

/* By the host's own mount table, which is that of its first process: ours is all read-only. */
static bool is_read_only(Str mounts, Str path)
{
    size_t deepest = 0;
    bool read_only = false;
    for (Str line, device, point, type, options; str_next_line(&mounts, &line);) {
        if (str_next_word(&line, &device) && str_next_word(&line, &point) &&
            str_next_word(&line, &type) && str_next_word(&line, &options) &&
            path_within(path, point) && point.len >= deepest) {
            deepest = point.len;
            read_only = str_is(options, "ro") || str_starts(options, S("ro,"));
        }
    }
    return read_only;
}

static void write_paths(Buf *out, const HostRoot *root, StrVec paths)
{
    Arena *a = root->arena;
    Buf kinds = {.arena = a}, read_only = {.arena = a};
    Str mounts = host_read(root, S("/proc/1/mounts")), resolved;
    Map seen = {0};
    str_sort(paths.items, paths.len);
    VEC_EACH (each, &paths) {
        Str path = path_clean(a, *each), key = yaml_quoted(a, path);
        HostPathKind kind = host_stat(root, path, &resolved);
        if (!path_is_absolute(path) || str_contains(path, S("*")) || kind == HOST_PATH_UNKNOWN ||
            !map_add(a, &seen, path))
            continue;
        buf_printf(&kinds, "  %.*s: %s\n", STR_ARG(key), host_path_kind_names[kind]);
        if (kind == HOST_PATH_ABSENT && is_read_only(mounts, resolved))
            buf_printf(&read_only, "- %.*s\n", STR_ARG(key));
    }
    write_section(out, "paths", &kinds);
    write_section(out, "readOnly", &read_only);
}

Str host_survey(const HostRoot *root, const Packs *packs, Str node, const StrVec *paths)
{
    Arena *a = root->arena;
    const Platforms *platforms = platforms_gather(a, packs);
    Str kubelet = kubelet_arguments(root), virtualization = machine_virtualization(root, platforms);
    StrVec all_paths = packs_host_paths(a, packs);
    VEC_APPEND(a, &all_paths, paths);

    Buf out = {.arena = a};
    buf_add(&out, S("apiVersion: preflight/v1\nkind: HostFacts\n"));
    write_field(&out, "node", node);
    write_field(&out, "virtualization", str_or(virtualization, S("unknown")));
    write_field(&out, "architecture", machine_architecture(root));
    write_field(&out, "os", operating_system(root));
    write_field(&out, "containerRuntime", container_runtime(root, platforms, kubelet));
    write_field(&out, "kubeletRoot", kubelet_root(root, platforms, kubelet));
    write_dmi(&out, root);
    write_pci_devices(&out, root);
    write_paths(&out, root, all_paths);
    return buf_str(&out);
}

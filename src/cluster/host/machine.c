/* Only x86 has a CPU flag for "under a hypervisor". Elsewhere its absence says nothing, and the
 * firmware's tables decide. */
#include "cluster/host/machine.h"

#include "base/os/path.h"
#include "syntax/executable/executable.h"
#include "syntax/executable/platform.h"

enum { PROGRAM_HEAD_BYTES = 64 << 10 };

Str machine_dmi(const HostRoot *root, const char *field)
{
    return host_read(root, path_join(root->arena, S("/sys/class/dmi/id"), str_from(field)));
}

/* The first CPU's value for a key of /proc/cpuinfo. */
static Str cpu_field(const HostRoot *root, const char *key)
{
    Str line, name, value;
    for (Str rest = host_read(root, S("/proc/cpuinfo")); str_next_line(&rest, &line);)
        if (str_cut(line, ':', &name, &value) && str_is(str_trim(name), key))
            return str_trim(value);
    return (Str){0};
}

static bool has_word(Str words, const char *wanted)
{
    for (Str word; str_next_word(&words, &word);)
        if (str_is(word, wanted))
            return true;
    return false;
}

/* Without /proc, the machine's own programs tell. */
static Str architecture_of_programs(const HostRoot *root)
{
    static const char *const programs[] = {"/sbin/init", "/bin/sh", "/usr/bin/env"};
    ExecutableReader *reader = executable_reader_new(root->arena);
    for (size_t i = 0; i < COUNT(programs); i++) {
        Str head = host_read_head(root, str_from(programs[i]), PROGRAM_HEAD_BYTES), why;
        Executable program;
        if (executable_read(reader, root->arena, stream_from_memory(root->arena, head), &program,
                            &why) &&
            program.arch.len)
            return program.arch;
    }
    return (Str){0};
}

Str machine_architecture(const HostRoot *root)
{
    Str reported = host_read(root, S("/proc/sys/kernel/arch"));
    if (reported.len)
        return platform_arch(reported);
    if (has_word(cpu_field(root, "flags"), "lm"))
        return S("amd64");
    if (has_word(cpu_field(root, "Features"), "asimd") ||
        STR_IN(cpu_field(root, "CPU architecture"), "8", "9", "AArch64"))
        return S("arm64");
    return architecture_of_programs(root);
}

static Str from_dmi(const HostRoot *root, const Platforms *platforms)
{
    Str product = machine_dmi(root, "product_name"), found = {0};
    for (const char *const *field = host_dmi_fields; *field && !found.len; field++)
        found = platform_dmi_hypervisor(platforms, machine_dmi(root, *field), product);
    return found;
}

static Str device_tree(const HostRoot *root)
{
    Str usual = S("/proc/device-tree");
    return host_stat(root, usual, NULL) == HOST_PATH_DIRECTORY ? usual
                                                               : S("/sys/firmware/devicetree/base");
}

static bool has_entry(const HostRoot *root, Str tree, const char *name)
{
    return host_stat(root, path_join(root->arena, tree, str_from(name)), NULL) == HOST_PATH_FILE;
}

static Str from_device_tree(const HostRoot *root)
{
    Arena *a = root->arena;
    Str tree = device_tree(root),
        named = host_read(root, path_join(a, tree, S("hypervisor/compatible")));
    if (str_contains(named, S("kvm")))
        return S("kvm");
    if (str_contains(named, S("xen")) || str_contains(named, S("vmware")))
        return str_contains(named, S("xen")) ? S("xen") : S("vmware");
    /* A partition that a management console made, unless QEMU only plays one. */
    if (has_entry(root, tree, "ibm,partition-name") && has_entry(root, tree, "hmc-managed?") &&
        !has_entry(root, tree, "chosen/qemu,graphic-width"))
        return S("powervm");
    DirEntries entries = host_list(root, tree);
    VEC_EACH (entry, &entries)
        if (str_starts(entry->name, S("fw-cfg")) || str_is(entry->name, "hypervisor"))
            return str_is(entry->name, "hypervisor") ? S("vm") : S("qemu");
    Str compatible = host_read(root, path_join(a, tree, S("compatible")));
    if (str_contains(compatible, S("qemu,pseries")))
        return S("qemu");
    return str_contains(compatible, S("dummy-virt")) ? S("vm") : S("");
}

/* Firmware that names a product, with no hint of a hypervisor that we do not know. */
static bool names_real_hardware(const HostRoot *root)
{
    Arena *a = root->arena;
    Str names[] = {machine_dmi(root, "sys_vendor"), machine_dmi(root, "product_name"),
                   host_read(root, path_join(a, device_tree(root), S("model")))};
    Str all = str_lower(a, str_trim(str_join(a, names, COUNT(names), S(" "))));
    return all.len && !str_contains(all, S("virt")) && !str_contains(all, S("cloud")) &&
           !str_contains(all, S("vm")) && !str_contains(all, S("vserver")) && !has_word(all, "ecs");
}

Str machine_virtualization(const HostRoot *root, const Platforms *platforms)
{
    /* Xen's control domain has the real hardware. */
    if (str_contains(host_read(root, S("/proc/xen/capabilities")), S("control_d")))
        return S("none");
    Str found = from_dmi(root, platforms), flags = cpu_field(root, "flags");
    /* Google's bare metal has the firmware names of its virtual machines. Only the CPU tells. */
    if (str_is(found, "google") && flags.len && !has_word(flags, "hypervisor"))
        return S("none");
    found = found.len ? found : from_device_tree(root);
    if (found.len)
        return found;
    if (host_stat(root, S("/proc/xen"), NULL) == HOST_PATH_DIRECTORY ||
        str_is(host_read(root, S("/sys/hypervisor/type")), "xen"))
        return S("xen");
    if (has_word(flags, "hypervisor"))
        return S("vm");
    return flags.len || names_real_hardware(root) ? S("none") : S("");
}

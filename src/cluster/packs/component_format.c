/* The fields of a pack's `components`, and what must hold between them. */
#include "cluster/packs/sections.h"

#include "base/os/path.h"
#include "kube/version.h"

static const char *const mount_levels[] = {"required", "usual", "if-on-host", "if-mounted", NULL};
static const char *const mount_scopes[] = {"container", "pod", NULL};
const char *const propagation_names[] = {"None", "HostToContainer", "Bidirectional", NULL};
static const char *const stock_words[] = {"unknown", "has", "probably-lacks", "lacks", NULL};
static const char *const label_reaches[] = {"own", "any", NULL};

static const char *verify_match(const void *record)
{
    const ContainerMatch *m = record;
    bool says_something = m->image.len || m->tag.len || m->command.len || m->arg.len ||
                          m->kind.len || m->host_path.len || m->version_below.len || m->env ||
                          m->labels || m->node_selector || m->setting || m->default_command ||
                          m->privileged || m->host_pid;
    return says_something ? NULL : "is empty, and would hold for every container";
}

static bool is_host_path(Str path)
{
    return path_is_absolute(path) || (str_starts(path, S("{")) && str_contains(path, S("}")));
}

static const char *verify_mount(const void *record)
{
    const MountNeed *need = record;
    bool paths_hold = is_host_path(need->path);
    VEC_EACH (path, &need->alternatives)
        paths_hold = paths_hold && is_host_path(*path);
    if (!paths_hold)
        return "takes paths that start with `/`, or with a place such as `{kubelet-root}`";
    if (need->unless_on_host.len && need->level != MOUNT_IF_ON_HOST)
        return "takes `unlessOnHost` only with `need: if-on-host`";
    if (need->at.len && !STR_IN(need->at, "same", "as-on-host") && !path_is_absolute(need->at))
        return "takes `same`, `as-on-host` or an absolute path as `at`";
    return NULL;
}

static const char *verify_crd(const void *record)
{
    const CrdNeed *need = record;
    return str_count_char(need->name, '.') >= 2 ? NULL
                                                : "has a name of the form `plural.example.com`";
}

static const char *verify_file(const void *record)
{
    const FileNeed *need = record;
    return path_is_absolute(need->path) && pack_paths_are_absolute(&need->fallbacks)
               ? NULL
               : "takes absolute paths";
}

static const char *verify_offer(const void *record)
{
    const LabelOffer *offer = record;
    bool has_one_gap = offer->keys.len == 1 && str_count_char(offer->keys.items[0], '*') == 1;
    return !offer->pci || has_one_gap ? NULL
                                      : "with `pci` has one key, with one `*` for the fields";
}

static const char *verify_component(const void *record)
{
    const Component *component = record;
    int minor;
    if (!component->condition.when.len)
        return "needs at least one entry under `match`";
    if (component->kubernetes.len && !kube_version_minor(component->kubernetes, &minor))
        return "takes a version such as \"1.32\" as `kubernetes`";
    return NULL;
}

static const RecordField match_fields[] = {
    RECORD_FIELD(ContainerMatch, "image", image, RECORD_TEXTS),
    RECORD_FIELD(ContainerMatch, "tag", tag, RECORD_TEXTS),
    RECORD_FIELD(ContainerMatch, "command", command, RECORD_TEXTS),
    RECORD_FIELD(ContainerMatch, "arg", arg, RECORD_TEXTS),
    RECORD_FIELD(ContainerMatch, "kind", kind, RECORD_TEXTS),
    RECORD_FIELD(ContainerMatch, "hostPath", host_path, RECORD_TEXTS),
    RECORD_FIELD(ContainerMatch, "versionBelow", version_below, RECORD_TEXT),
    RECORD_FIELD(ContainerMatch, "env", env, RECORD_PAIRS),
    RECORD_FIELD(ContainerMatch, "setting", setting, RECORD_PAIRS),
    RECORD_FIELD(ContainerMatch, "labels", labels, RECORD_PAIRS),
    RECORD_FIELD(ContainerMatch, "nodeSelector", node_selector, RECORD_PAIRS),
    RECORD_FIELD(ContainerMatch, "defaultCommand", default_command, RECORD_FLAG),
    RECORD_FIELD(ContainerMatch, "privileged", privileged, RECORD_FLAG),
    RECORD_FIELD(ContainerMatch, "hostPID", host_pid, RECORD_FLAG),
    {0},
};
static const RecordType match_type = {"a match", sizeof(ContainerMatch), match_fields,
                                      verify_match};

static const RecordField mount_fields[] = {
    RECORD_FIELD(MountNeed, "path", path, RECORD_TEXT, .required = true),
    RECORD_FIELD(MountNeed, "or", alternatives, RECORD_TEXTS),
    RECORD_FIELD(MountNeed, "at", at, RECORD_TEXT),
    RECORD_FIELD(MountNeed, "atFlag", at_flag, RECORD_TEXT),
    RECORD_FIELD(MountNeed, "atEnv", at_env, RECORD_TEXT),
    RECORD_FIELD(MountNeed, "anySource", any_source, RECORD_FLAG),
    RECORD_FIELD(MountNeed, "need", level, RECORD_CHOICE, .choices = mount_levels),
    RECORD_FIELD(MountNeed, "unlessOnHost", unless_on_host, RECORD_TEXT),
    RECORD_FIELD(MountNeed, "scope", scope, RECORD_CHOICE, .choices = mount_scopes),
    RECORD_FIELD(MountNeed, "propagation", propagation, RECORD_CHOICE,
                 .choices = propagation_names),
    RECORD_FIELD(MountNeed, "writable", writable, RECORD_FLAG),
    RECORD_FIELD(MountNeed, "unconfirmed", unconfirmed, RECORD_FLAG),
    RECORD_FIELD(MountNeed, "when", condition.when, RECORD_SEVERAL, .of = &match_type),
    RECORD_FIELD(MountNeed, "unless", condition.unless, RECORD_SEVERAL, .of = &match_type),
    RECORD_FIELD(MountNeed, "why", why, RECORD_TEXT, .required = true),
    {0},
};
static const RecordType mount_type = {"a mount", sizeof(MountNeed), mount_fields, verify_mount};

static const RecordField crd_fields[] = {
    RECORD_FIELD(CrdNeed, "name", name, RECORD_TEXT, .required = true),
    RECORD_FIELD(CrdNeed, "or", alternatives, RECORD_TEXTS),
    RECORD_FIELD(CrdNeed, "kind", kind, RECORD_TEXT, .required = true),
    RECORD_FIELD(CrdNeed, "degrades", degrades, RECORD_FLAG),
    RECORD_FIELD(CrdNeed, "unconfirmed", unconfirmed, RECORD_FLAG),
    RECORD_FIELD(CrdNeed, "when", condition.when, RECORD_SEVERAL, .of = &match_type),
    RECORD_FIELD(CrdNeed, "unless", condition.unless, RECORD_SEVERAL, .of = &match_type),
    RECORD_FIELD(CrdNeed, "why", why, RECORD_TEXT, .required = true),
    {0},
};
static const RecordType crd_type = {"a CRD", sizeof(CrdNeed), crd_fields, verify_crd};

static const RecordField permission_fields[] = {
    RECORD_FIELD(PermissionNeed, "verbs", verbs, RECORD_TEXTS, .required = true),
    RECORD_FIELD(PermissionNeed, "resources", resources, RECORD_TEXTS, .required = true),
    RECORD_FIELD(PermissionNeed, "group", group, RECORD_TEXT),
    RECORD_FIELD(PermissionNeed, "namespaced", namespaced, RECORD_FLAG),
    RECORD_FIELD(PermissionNeed, "degrades", degrades, RECORD_FLAG),
    RECORD_FIELD(PermissionNeed, "unconfirmed", unconfirmed, RECORD_FLAG),
    RECORD_FIELD(PermissionNeed, "when", condition.when, RECORD_SEVERAL, .of = &match_type),
    RECORD_FIELD(PermissionNeed, "unless", condition.unless, RECORD_SEVERAL, .of = &match_type),
    RECORD_FIELD(PermissionNeed, "why", why, RECORD_TEXT, .required = true),
    {0},
};
static const RecordType permission_type = {"a permission", sizeof(PermissionNeed),
                                           permission_fields};

static const char *verify_port(const void *record)
{
    const ListenPort *port = record;
    uint64_t number;
    if (!port->port.len)
        return port->flags.len ? NULL : "needs `flag` or `default`";
    bool is_port = str_to_u64(port->port, &number) && number >= 1 && number <= UINT16_MAX;
    return is_port ? NULL : "takes a number from 1 to 65535 as `default`";
}

static const RecordField port_fields[] = {
    RECORD_FIELD(ListenPort, "flag", flags, RECORD_TEXTS),
    RECORD_FIELD(ListenPort, "default", port, RECORD_TEXT),
    RECORD_FIELD(ListenPort, "when", condition.when, RECORD_SEVERAL, .of = &match_type),
    RECORD_FIELD(ListenPort, "unless", condition.unless, RECORD_SEVERAL, .of = &match_type),
    {0},
};
static const RecordType port_type = {"a port", sizeof(ListenPort), port_fields, verify_port};

static const char *verify_host_program(const void *record)
{
    const HostProgramNeed *need = record;
    return str_contains(need->name, S("/")) ? "takes a name without a folder" : NULL;
}

static const RecordField host_program_fields[] = {
    RECORD_FIELD(HostProgramNeed, "name", name, RECORD_TEXT, .required = true),
    RECORD_FIELD(HostProgramNeed, "package", package, RECORD_TEXT),
    RECORD_FIELD(HostProgramNeed, "degrades", degrades, RECORD_FLAG),
    RECORD_FIELD(HostProgramNeed, "when", condition.when, RECORD_SEVERAL, .of = &match_type),
    RECORD_FIELD(HostProgramNeed, "unless", condition.unless, RECORD_SEVERAL, .of = &match_type),
    RECORD_FIELD(HostProgramNeed, "why", why, RECORD_TEXT, .required = true),
    {0},
};
static const RecordType host_program_type = {"a host program", sizeof(HostProgramNeed),
                                             host_program_fields, verify_host_program};

static const RecordField pod_network_fields[] = {
    RECORD_FIELD(PodNetwork, "env", env, RECORD_TEXT),
    RECORD_FIELD(PodNetwork, "setting", setting, RECORD_TEXTS),
    RECORD_FIELD(PodNetwork, "degrades", degrades, RECORD_FLAG),
    RECORD_FIELD(PodNetwork, "when", condition.when, RECORD_SEVERAL, .of = &match_type),
    RECORD_FIELD(PodNetwork, "unless", condition.unless, RECORD_SEVERAL, .of = &match_type),
    RECORD_FIELD(PodNetwork, "why", why, RECORD_TEXT, .required = true),
    {0},
};
static const RecordType pod_network_type = {"`podNetwork`", sizeof(PodNetwork), pod_network_fields};

static const RecordField file_fields[] = {
    RECORD_FIELD(FileNeed, "path", path, RECORD_TEXT, .required = true),
    RECORD_FIELD(FileNeed, "onlyOnVM", only_on_vm, RECORD_FLAG),
    RECORD_FIELD(FileNeed, "package", package, RECORD_TEXT),
    RECORD_FIELD(FileNeed, "fallbacks", fallbacks, RECORD_TEXTS),
    RECORD_FIELD(FileNeed, "stock", stock, RECORD_CHOICE, .choices = stock_words),
    RECORD_FIELD(FileNeed, "unconfirmed", unconfirmed, RECORD_FLAG),
    RECORD_FIELD(FileNeed, "why", why, RECORD_TEXT, .required = true),
    {0},
};
static const RecordType file_type = {"a file", sizeof(FileNeed), file_fields, verify_file};

static const RecordField flag_fields[] = {
    RECORD_FIELD(HostPathFlag, "flag", flag, RECORD_TEXT, .required = true),
    RECORD_FIELD(HostPathFlag, "sameFileAs", same_file_as, RECORD_TEXT, .required = true),
    RECORD_FIELD(HostPathFlag, "why", why, RECORD_TEXT, .required = true),
    {0},
};
static const RecordType flag_type = {"a host path flag", sizeof(HostPathFlag), flag_fields};

static const RecordField runtime_fields[] = {
    RECORD_FIELD(RuntimeClassNeed, "name", name, RECORD_TEXT, .required = true),
    RECORD_FIELD(RuntimeClassNeed, "distributions", distributions, RECORD_TEXTS, .required = true),
    RECORD_FIELD(RuntimeClassNeed, "why", why, RECORD_TEXT, .required = true),
    {0},
};
static const RecordType runtime_type = {"a runtime class", sizeof(RuntimeClassNeed),
                                        runtime_fields};

static const RecordField pci_fields[] = {
    RECORD_FIELD(PciLabelling, "fieldsSetting", fields_setting, RECORD_TEXT),
    RECORD_FIELD(PciLabelling, "fields", fields, RECORD_TEXTS, .required = true),
    RECORD_FIELD(PciLabelling, "classesSetting", classes_setting, RECORD_TEXT),
    RECORD_FIELD(PciLabelling, "classes", classes, RECORD_TEXTS, .required = true),
    {0},
};
static const RecordType pci_type = {"`pci`", sizeof(PciLabelling), pci_fields};

static const RecordField offer_fields[] = {
    RECORD_FIELD(LabelOffer, "key", keys, RECORD_TEXTS, .required = true),
    RECORD_FIELD(LabelOffer, "value", values, RECORD_TEXTS),
    RECORD_FIELD(LabelOffer, "nodes", reach, RECORD_CHOICE, .choices = label_reaches),
    RECORD_FIELD(LabelOffer, "given", given, RECORD_TEXTS),
    RECORD_FIELD(LabelOffer, "through", through, RECORD_TEXT),
    RECORD_FIELD(LabelOffer, "hardware", hardware, RECORD_TEXT),
    RECORD_FIELD(LabelOffer, "pci", pci, RECORD_ONE, .of = &pci_type),
    RECORD_FIELD(LabelOffer, "conditional", conditional, RECORD_FLAG),
    RECORD_FIELD(LabelOffer, "rare", rare, RECORD_FLAG),
    {0},
};
static const RecordType offer_type = {"a provided label", sizeof(LabelOffer), offer_fields,
                                      verify_offer};

static const RecordField list_fields[] = {
    RECORD_FIELD(LabelList, "kind", kind, RECORD_TEXT),
    RECORD_FIELD(LabelList, "path", paths, RECORD_TEXTS, .required = true),
    RECORD_FIELD(LabelList, "prefix", prefix, RECORD_TEXT),
    {0},
};
static const RecordType list_type = {"a label list", sizeof(LabelList), list_fields};

static const RecordField provides_fields[] = {
    RECORD_FIELD(Provisions, "labels", labels, RECORD_SEVERAL, .of = &offer_type),
    RECORD_FIELD(Provisions, "labelLists", label_lists, RECORD_SEVERAL, .of = &list_type),
    RECORD_FIELD(Provisions, "crds", crds, RECORD_TEXTS),
    RECORD_FIELD(Provisions, "resources", resources, RECORD_TEXTS),
    RECORD_FIELD(Provisions, "objects", objects, RECORD_TEXTS),
    {0},
};
static const RecordType provides_type = {"`provides`", sizeof(Provisions), provides_fields};

static const RecordField dockerfile_fields[] = {
    RECORD_FIELD(DockerfileMatch, "copies", copies, RECORD_TEXTS, .required = true),
    RECORD_FIELD(DockerfileMatch, "mentions", mentions, RECORD_TEXTS),
    {0},
};
static const RecordType dockerfile_type = {"`dockerfile`", sizeof(DockerfileMatch),
                                           dockerfile_fields};

static const RecordField spawns_fields[] = {
    RECORD_FIELD(Spawns, "criticalPods", critical_pods, RECORD_FLAG),
    RECORD_FIELD(Spawns, "privilegedPods", privileged_pods, RECORD_FLAG),
    {0},
};
static const RecordType spawns_type = {"`spawns`", sizeof(Spawns), spawns_fields};

static const RecordField component_fields[] = {
    RECORD_FIELD(Component, "id", id, RECORD_TEXT, .required = true),
    RECORD_FIELD(Component, "title", title, RECORD_TEXT, .required = true),
    RECORD_FIELD(Component, "match", condition.when, RECORD_SEVERAL, .of = &match_type,
                 .required = true),
    RECORD_FIELD(Component, "unless", condition.unless, RECORD_SEVERAL, .of = &match_type),
    RECORD_FIELD(Component, "dockerfile", dockerfile, RECORD_ONE, .of = &dockerfile_type),
    RECORD_FIELD(Component, "generic", generic, RECORD_FLAG),
    RECORD_FIELD(Component, "idle", idle, RECORD_TEXT),
    RECORD_FIELD(Component, "hardware", hardware, RECORD_TEXT),
    RECORD_FIELD(Component, "config", config, RECORD_TEXT),
    RECORD_FIELD(Component, "evidence", evidence, RECORD_TEXTS),
    RECORD_FIELD(Component, "kubernetes", kubernetes, RECORD_TEXT),
    RECORD_FIELD(Component, "privileged", privileged, RECORD_TEXT),
    RECORD_FIELD(Component, "hostNetwork", host_network, RECORD_TEXT),
    RECORD_FIELD(Component, "runtimeClass", runtime_class, RECORD_ONE, .of = &runtime_type),
    RECORD_FIELD(Component, "mounts", mounts, RECORD_SEVERAL, .of = &mount_type),
    RECORD_FIELD(Component, "hostPaths", host_paths, RECORD_TEXTS),
    RECORD_FIELD(Component, "hostPathFlags", host_path_flags, RECORD_SEVERAL, .of = &flag_type),
    RECORD_FIELD(Component, "crds", crds, RECORD_SEVERAL, .of = &crd_type),
    RECORD_FIELD(Component, "files", files, RECORD_SEVERAL, .of = &file_type),
    RECORD_FIELD(Component, "permissions", permissions, RECORD_SEVERAL, .of = &permission_type),
    RECORD_FIELD(Component, "ports", ports, RECORD_SEVERAL, .of = &port_type),
    RECORD_FIELD(Component, "hostPrograms", host_programs, RECORD_SEVERAL,
                 .of = &host_program_type),
    RECORD_FIELD(Component, "hostPID", host_pid, RECORD_TEXT),
    RECORD_FIELD(Component, "everyNode", every_node, RECORD_TEXT),
    RECORD_FIELD(Component, "podNetwork", pod_network, RECORD_ONE, .of = &pod_network_type),
    RECORD_FIELD(Component, "driverSocketFlag", driver_socket_flag, RECORD_TEXT),
    RECORD_FIELD(Component, "spawns", spawns, RECORD_ONE, .of = &spawns_type),
    RECORD_FIELD(Component, "provides", provides, RECORD_ONE, .of = &provides_type),
    {0},
};
const RecordType component_type = {"a component", sizeof(Component), component_fields,
                                   verify_component};

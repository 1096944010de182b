/* The fields of a rule pack, and what must hold between them. */
#include "cluster/packs/format.h"

#include "base/core/map.h"
#include "base/os/path.h"
#include "cluster/packs/operator_format.h"
#include "cluster/packs/outline.h"
#include "cluster/packs/symptom_format.h"
#include "kube/version.h"
#include "syntax/json/read.h"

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

static bool are_absolute(const StrVec *paths)
{
    VEC_EACH (path, paths) {
        if (!path_is_absolute(*path))
            return false;
    }
    return true;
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
    return path_is_absolute(need->path) && are_absolute(&need->fallbacks) ? NULL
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

static const char *verify_location(const void *record)
{
    const HostLocation *location = record;
    return location->paths.len && are_absolute(&location->paths) ? NULL : "takes absolute paths";
}

static const char *verify_pod_security(const void *record)
{
    const PodSecurityDefault *standard = record;
    return STR_IN(standard->enforce, "baseline", "restricted") ? NULL
                                                               : "enforces baseline or restricted";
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
static const RecordType component_type = {"a component", sizeof(Component), component_fields,
                                          verify_component};

static const RecordField hardware_fields[] = {
    RECORD_FIELD(Hardware, "id", id, RECORD_TEXT, .required = true),
    RECORD_FIELD(Hardware, "title", title, RECORD_TEXT, .required = true),
    RECORD_FIELD(Hardware, "pciVendor", pci_vendor, RECORD_TEXT),
    RECORD_FIELD(Hardware, "pciClasses", pci_classes, RECORD_TEXTS),
    RECORD_FIELD(Hardware, "labels", labels, RECORD_TEXTS),
    RECORD_FIELD(Hardware, "resources", resources, RECORD_TEXTS),
    RECORD_FIELD(Hardware, "virtualResources", virtual_resources, RECORD_TEXTS),
    RECORD_FIELD(Hardware, "taints", taints, RECORD_TEXTS),
    {0},
};
static const RecordType hardware_type = {"hardware", sizeof(Hardware), hardware_fields};

static const RecordField label_fields[] = {
    RECORD_FIELD(KnownLabel, "key", keys, RECORD_TEXTS, .required = true),
    RECORD_FIELD(KnownLabel, "values", values, RECORD_TEXTS),
    RECORD_FIELD(KnownLabel, "setBy", set_by, RECORD_TEXT, .required = true),
    RECORD_FIELD(KnownLabel, "replacedBy", replaced_by, RECORD_TEXT),
    RECORD_FIELD(KnownLabel, "wellKnown", well_known, RECORD_FLAG),
    RECORD_FIELD(KnownLabel, "platform", platform, RECORD_FLAG),
    {0},
};
static const RecordType label_type = {"a label", sizeof(KnownLabel), label_fields};

static const RecordField api_fields[] = {
    RECORD_FIELD(KnownApi, "group", groups, RECORD_TEXTS, .required = true),
    RECORD_FIELD(KnownApi, "installedBy", installed_by, RECORD_TEXT, .required = true),
    RECORD_FIELD(KnownApi, "builtInto", built_into, RECORD_TEXT),
    RECORD_FIELD(KnownApi, "definedBy", defined_by, RECORD_TEXT),
    RECORD_FIELD(KnownApi, "local", local, RECORD_FLAG),
    RECORD_FIELD(KnownApi, "aggregated", aggregated, RECORD_FLAG),
    RECORD_FIELD(KnownApi, "coreKinds", core_kinds, RECORD_TEXTS),
    RECORD_FIELD(KnownApi, "fixedNames", fixed_names, RECORD_PAIRS),
    {0},
};
static const RecordType api_type = {"an API group", sizeof(KnownApi), api_fields};

static const char *verify_outline(const void *record)
{
    return outline_is_well_formed(((const Outline *)record)->spec)
               ? NULL
               : "each field must be a map of fields, a list of one item, or one of string, "
                 "integer, number, boolean, labels, map and any";
}

static const RecordField outline_fields[] = {
    RECORD_FIELD(Outline, "apiVersion", api_version, RECORD_TEXT, .required = true),
    RECORD_FIELD(Outline, "kind", kind, RECORD_TEXT, .required = true),
    RECORD_FIELD(Outline, "spec", spec, RECORD_MAP, .required = true),
    {0},
};
static const RecordType outline_type = {"an outline", sizeof(Outline), outline_fields,
                                        verify_outline};

static const char *verify_convention(const void *record)
{
    Scratch scratch;
    bool is_json = json_read(scratch_open(&scratch), ((const Convention *)record)->value) != NULL;
    scratch_close(&scratch);
    return is_json ? NULL : "its `value` must be JSON";
}

static const char *const convention_forms[] = {"collection", "scalar", "lines", "json", NULL};
static const RecordField convention_fields[] = {
    RECORD_FIELD(Convention, "names", names, RECORD_TEXTS, .required = true),
    RECORD_FIELD(Convention, "form", form, RECORD_CHOICE, .choices = convention_forms),
    RECORD_FIELD(Convention, "field", field, RECORD_TEXT),
    RECORD_FIELD(Convention, "kinds", kinds, RECORD_TEXTS),
    RECORD_FIELD(Convention, "value", value, RECORD_TEXT, .required = true),
    {0},
};
static const RecordType convention_type = {"a convention", sizeof(Convention), convention_fields,
                                           verify_convention};

static const RecordField node_fields[] = {
    RECORD_FIELD(NodeMatch, "kubeletVersion", kubelet_version, RECORD_TEXTS),
    RECORD_FIELD(NodeMatch, "osImage", os_image, RECORD_TEXTS),
    RECORD_FIELD(NodeMatch, "runtime", runtime, RECORD_TEXTS),
    RECORD_FIELD(NodeMatch, "providerID", provider_id, RECORD_TEXTS),
    RECORD_FIELD(NodeMatch, "architecture", architecture, RECORD_TEXTS),
    RECORD_FIELD(NodeMatch, "label", labels, RECORD_TEXTS),
    RECORD_FIELD(NodeMatch, "dmi", dmi, RECORD_TEXTS),
    RECORD_FIELD(NodeMatch, "product", product, RECORD_TEXTS),
    {0},
};
const RecordType node_match_type = {"a node match", sizeof(NodeMatch), node_fields};

static const RecordField sign_fields[] = {
    RECORD_FIELD(VirtualizationSign, "answer", answer, RECORD_TEXT, .required = true),
    RECORD_FIELD(VirtualizationSign, "match", match, RECORD_SEVERAL, .of = &node_match_type,
                 .required = true),
    RECORD_FIELD(VirtualizationSign, "unless", unless, RECORD_SEVERAL, .of = &node_match_type),
    RECORD_FIELD(VirtualizationSign, "unconfirmed", unconfirmed, RECORD_FLAG),
    {0},
};
static const RecordType sign_type = {"a sign of virtualization", sizeof(VirtualizationSign),
                                     sign_fields};

static const RecordField place_fields[] = {
    RECORD_FIELD(HostPlace, "id", id, RECORD_TEXT, .required = true),
    RECORD_FIELD(HostPlace, "title", title, RECORD_TEXT, .required = true),
    RECORD_FIELD(HostPlace, "contents", contents, RECORD_TEXTS),
    RECORD_FIELD(HostPlace, "markers", markers, RECORD_TEXTS),
    RECORD_FIELD(HostPlace, "fixed", fixed, RECORD_FLAG),
    RECORD_FIELD(HostPlace, "socket", socket, RECORD_FLAG),
    {0},
};
static const RecordType place_type = {"a place", sizeof(HostPlace), place_fields};

static const RecordField location_fields[] = {
    RECORD_FIELD(HostLocation, "place", place, RECORD_TEXT, .required = true),
    RECORD_FIELD(HostLocation, "path", paths, RECORD_TEXTS, .required = true),
    RECORD_FIELD(HostLocation, "exclusive", exclusive, RECORD_FLAG),
    RECORD_FIELD(HostLocation, "sideBySide", side_by_side, RECORD_FLAG),
    RECORD_FIELD(HostLocation, "ownNetwork", own_network, RECORD_FLAG),
    RECORD_FIELD(HostLocation, "usually", usually, RECORD_FLAG),
    {0},
};
static const RecordType location_type = {"a location", sizeof(HostLocation), location_fields,
                                         verify_location};

static const RecordField security_fields[] = {
    RECORD_FIELD(PodSecurityDefault, "enforce", enforce, RECORD_TEXT, .required = true),
    RECORD_FIELD(PodSecurityDefault, "exempt", exempt, RECORD_TEXTS),
    RECORD_FIELD(PodSecurityDefault, "condition", condition, RECORD_TEXT),
    {0},
};
static const RecordType security_type = {"`podSecurity`", sizeof(PodSecurityDefault),
                                         security_fields, verify_pod_security};

static const RecordField constraints_fields[] = {
    RECORD_FIELD(SecurityConstraints, "group", group, RECORD_TEXT, .required = true),
    RECORD_FIELD(SecurityConstraints, "kind", kind, RECORD_TEXT, .required = true),
    RECORD_FIELD(SecurityConstraints, "plural", plural, RECORD_TEXT, .required = true),
    RECORD_FIELD(SecurityConstraints, "builtIn", built_in, RECORD_MAP),
    RECORD_FIELD(SecurityConstraints, "exempt", exempt, RECORD_TEXTS),
    RECORD_FIELD(SecurityConstraints, "runLevelLabel", exempt_label, RECORD_TEXT),
    {0},
};
static const RecordType constraints_type = {"`securityConstraints`", sizeof(SecurityConstraints),
                                            constraints_fields};

static const RecordField distribution_fields[] = {
    RECORD_FIELD(Distribution, "id", id, RECORD_TEXT, .required = true),
    RECORD_FIELD(Distribution, "title", title, RECORD_TEXT, .required = true),
    RECORD_FIELD(Distribution, "match", match, RECORD_SEVERAL, .of = &node_match_type),
    RECORD_FIELD(Distribution, "addsNodes", adds_nodes, RECORD_FLAG),
    RECORD_FIELD(Distribution, "completesSecurityContext", completes_security_context, RECORD_FLAG),
    RECORD_FIELD(Distribution, "toleratesExtendedResources", tolerates_resources, RECORD_FLAG),
    RECORD_FIELD(Distribution, "groups", groups, RECORD_TEXTS),
    RECORD_FIELD(Distribution, "paths", locations, RECORD_SEVERAL, .of = &location_type),
    RECORD_FIELD(Distribution, "writable", writable, RECORD_TEXTS),
    RECORD_FIELD(Distribution, "readOnly", read_only, RECORD_TEXTS),
    RECORD_FIELD(Distribution, "podSecurity", pod_security, RECORD_ONE, .of = &security_type),
    RECORD_FIELD(Distribution, "securityConstraints", security_constraints, RECORD_ONE,
                 .of = &constraints_type),
    RECORD_FIELD(Distribution, "criticalPodsNeedQuota", critical_pods_need_quota, RECORD_FLAG),
    {0},
};
static const RecordType distribution_type = {"a distribution", sizeof(Distribution),
                                             distribution_fields};

static const RecordField host_fields[] = {
    RECORD_FIELD(HostFields, "nodeLabel", node_label, RECORD_TEXT, .required = true),
    RECORD_FIELD(HostFields, "dmi", dmi, RECORD_TEXTS, .required = true),
    RECORD_FIELD(HostFields, "pciDevices", pci_devices, RECORD_TEXTS, .required = true),
    {0},
};
static const RecordType host_type = {"`host`", sizeof(HostFields), host_fields};

static const RecordField listed_fields[] = {
    RECORD_FIELD(ListedKind, "apiVersion", api_version, RECORD_TEXT, .required = true),
    RECORD_FIELD(ListedKind, "kind", kind, RECORD_TEXT, .required = true),
    RECORD_FIELD(ListedKind, "plural", plural, RECORD_TEXT, .required = true),
    RECORD_FIELD(ListedKind, "namespaced", namespaced, RECORD_FLAG),
    RECORD_FIELD(ListedKind, "fields", fields, RECORD_TEXTS, .required = true),
    RECORD_FIELD(ListedKind, "host", host, RECORD_ONE, .of = &host_type),
    {0},
};
static const RecordType listed_type = {"a listed kind", sizeof(ListedKind), listed_fields};

static const RecordField retired_fields[] = {
    RECORD_FIELD(RetiredRegistry, "prefix", prefixes, RECORD_TEXTS, .required = true),
    RECORD_FIELD(RetiredRegistry, "only", only, RECORD_TEXTS),
    RECORD_FIELD(RetiredRegistry, "except", except, RECORD_TEXTS),
    RECORD_FIELD(RetiredRegistry, "successor", successor, RECORD_TEXT, .required = true),
    RECORD_FIELD(RetiredRegistry, "why", why, RECORD_TEXT, .required = true),
    {0},
};
static const RecordType retired_type = {"a retired registry", sizeof(RetiredRegistry),
                                        retired_fields};

static const RecordField pack_fields[] = {
    RECORD_ENVELOPE,
    RECORD_FIELD(Pack, "name", name, RECORD_TEXT),
    RECORD_FIELD(Pack, "keywords", keywords, RECORD_TEXTS),
    RECORD_FIELD(Pack, "components", components, RECORD_SEVERAL, .of = &component_type),
    RECORD_FIELD(Pack, "hardware", hardware, RECORD_SEVERAL, .of = &hardware_type),
    RECORD_FIELD(Pack, "labels", labels, RECORD_SEVERAL, .of = &label_type),
    RECORD_FIELD(Pack, "apis", apis, RECORD_SEVERAL, .of = &api_type),
    RECORD_FIELD(Pack, "outlines", outlines, RECORD_SEVERAL, .of = &outline_type),
    RECORD_FIELD(Pack, "conventions", conventions, RECORD_SEVERAL, .of = &convention_type),
    RECORD_FIELD(Pack, "virtualization", virtualization, RECORD_SEVERAL, .of = &sign_type),
    RECORD_FIELD(Pack, "places", places, RECORD_SEVERAL, .of = &place_type),
    RECORD_FIELD(Pack, "distributions", distributions, RECORD_SEVERAL, .of = &distribution_type),
    RECORD_FIELD(Pack, "symptoms", symptoms, RECORD_SEVERAL, .of = &symptom_type),
    RECORD_FIELD(Pack, "recoveries", recoveries, RECORD_SEVERAL, .of = &recovery_type),
    RECORD_FIELD(Pack, "operators", operators, RECORD_SEVERAL, .of = &operator_type),
    RECORD_FIELD(Pack, "retiredRegistries", retired_registries, RECORD_SEVERAL,
                 .of = &retired_type),
    RECORD_FIELD(Pack, "snapshot", snapshot, RECORD_SEVERAL, .of = &listed_type),
    {0},
};
static const RecordType pack_type = {"a rule pack", sizeof(Pack), pack_fields};

static const Node *load_root(Arena *a, Span text, RecordError *error)
{
    YamlDocuments documents = {0};
    YamlError syntax;
    if (!yaml_load_all(a, text, &documents, &syntax))
        record_fail(a, error, syntax.at, "%.*s", STR_ARG(yaml_error_cause(&syntax)));
    else if (documents.len != 1)
        record_fail(a, error, documents.len ? documents.items[1].span : text,
                    "a rule pack is one YAML document");
    else if (documents.items[0].duplicate_count)
        record_fail(a, error, documents.items[0].duplicates[0].kept.key.span,
                    "this key is repeated");
    else
        return documents.items[0].root;
    return NULL;
}

static bool finish_components(Arena *a, Pack *pack, const Node *root, RecordError *error)
{
    static const Provisions nothing;
    Map ids = {0};
    for (size_t i = 0; i < pack->components.len; i++) {
        Component *component = &pack->components.items[i];
        if (!component->provides)
            component->provides = &nothing;
        if (!map_add(a, &ids, component->id))
            return record_fail(a, error, node_item(node_get(root, "components"), i)->span,
                               "two components have the id `%.*s`", STR_ARG(component->id));
    }
    return true;
}

static const Pack *read_fields(Arena *a, const Node *root, RecordError *error)
{
    Pack *pack = NEW(a, Pack);
    bool sound =
        record_read(a, &pack_type, root, pack, error) && finish_components(a, pack, root, error);
    return sound ? pack : NULL;
}

const Pack *pack_read(Arena *a, const Source *source, RecordError *error)
{
    const Node *root = load_root(a, source_span(source), error);
    if (!root || !record_check_version(a, root, error))
        return NULL;
    if (!str_is(node_text_at(root, "kind"), "RulePack"))
        record_fail(a, error, root->span, "`kind: RulePack` is expected");
    else if (!node_text_at(root, "name").len)
        record_fail(a, error, root->span, "a rule pack needs `name`");
    else if (node_get(root, "snapshot")) /* or a repository could have Secrets read and saved */
        record_fail(a, error, node_get(root, "snapshot")->span,
                    "only the built-in packs may say what a snapshot reads");
    else
        return read_fields(a, root, error);
    return NULL;
}

const Pack *pack_read_section(Arena *a, Span text, RecordError *error)
{
    const Node *root = load_root(a, text, error);
    return root ? read_fields(a, root, error) : NULL;
}

/* The fields of a pack's `places`, `distributions` and `virtualization`. */
#include "cluster/packs/sections.h"

#include "base/os/path.h"

bool pack_paths_are_absolute(const StrVec *paths)
{
    VEC_EACH (path, paths) {
        if (!path_is_absolute(*path))
            return false;
    }
    return true;
}

static const char *verify_location(const void *record)
{
    const HostLocation *location = record;
    return location->paths.len && pack_paths_are_absolute(&location->paths)
               ? NULL
               : "takes absolute paths";
}

static const char *verify_pod_security(const void *record)
{
    const PodSecurityDefault *standard = record;
    return STR_IN(standard->enforce, "baseline", "restricted") ? NULL
                                                               : "enforces baseline or restricted";
}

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

static const RecordField virtualization_fields[] = {
    RECORD_FIELD(VirtualizationSign, "answer", answer, RECORD_TEXT, .required = true),
    RECORD_FIELD(VirtualizationSign, "match", match, RECORD_SEVERAL, .of = &node_match_type,
                 .required = true),
    RECORD_FIELD(VirtualizationSign, "unless", unless, RECORD_SEVERAL, .of = &node_match_type),
    RECORD_FIELD(VirtualizationSign, "unconfirmed", unconfirmed, RECORD_FLAG),
    {0},
};
const RecordType virtualization_type = {"a sign of virtualization", sizeof(VirtualizationSign),
                                        virtualization_fields};

static const RecordField place_fields[] = {
    RECORD_FIELD(HostPlace, "id", id, RECORD_TEXT, .required = true),
    RECORD_FIELD(HostPlace, "title", title, RECORD_TEXT, .required = true),
    RECORD_FIELD(HostPlace, "contents", contents, RECORD_TEXTS),
    RECORD_FIELD(HostPlace, "markers", markers, RECORD_TEXTS),
    RECORD_FIELD(HostPlace, "fixed", fixed, RECORD_FLAG),
    RECORD_FIELD(HostPlace, "socket", socket, RECORD_FLAG),
    {0},
};
const RecordType place_type = {"a place", sizeof(HostPlace), place_fields};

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
const RecordType distribution_type = {"a distribution", sizeof(Distribution), distribution_fields};

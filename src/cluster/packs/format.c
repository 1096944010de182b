/* Reads a rule pack. The fields of its short sections are here; see sections.h for the others. */
#include "cluster/packs/format.h"

#include "base/core/map.h"
#include "cluster/packs/outline.h"
#include "cluster/packs/sections.h"
#include "syntax/json/read.h"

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
    RECORD_FIELD(Pack, "virtualization", virtualization, RECORD_SEVERAL,
                 .of = &virtualization_type),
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

/* Matches a wanted label against what components provide, reading their configuration. */
#include "cluster/placement/offers.h"

#include "base/core/buf.h"
#include "cluster/placement/rbac.h"
#include "kube/apis.h"

/* One component of one workload, with its settings. */
typedef struct {
    Workload *workload;
    const Component *component;
    const Node *settings;
    Span settings_at;
    bool settings_known;
} Producer;

typedef struct Suppliers {
    Workloads installed;
    VEC(Producer) producers;
    Workloads node_editors; /* that no pack describes, and that may change nodes */
    Map new_objects;        /* the release's custom resources, by kind */
    Map offers;             /* by the address of the requirement */
} Suppliers;

typedef VEC(const Node *) Nodes;

/* The order in which the fields of a PCI device appear in a key. */
static const char *const pci_fields[] = {"class", "vendor", "device", "subsystem_vendor",
                                         "subsystem_device"};

const Part *workload_part(const Workload *workload, const Component *component)
{
    VEC_EACH (part, &workload->parts) {
        if (part->component == component)
            return part;
    }
    return NULL;
}

/* With no ConfigMap the defaults hold; with one that we cannot read, nothing is known. */
static void read_settings(Survey *survey, Producer *producer)
{
    const Workload *workload = producer->workload;
    const Node *volumes = node_get(workload->pod->spec, "volumes");
    producer->settings_known = true;
    NODE_EACH_ITEM (volume, volumes) {
        Str name = node_text_at(volume, "configMap.name");
        const Object *map = survey_find(survey, S("ConfigMap"), workload->namespace, name);
        const Node *text =
            map ? node_find(node_get(map->root, "data"), producer->component->config) : NULL;
        if (name.len && !map)
            producer->settings_known = false;
        if (!name.len || !text)
            continue;
        YamlError error;
        producer->settings =
            yaml_load(survey->arena, source_new(survey->arena, name, node_text(text)), &error);
        producer->settings_known = producer->settings != NULL;
        producer->settings_at = text->span;
        return;
    }
}

static void add_producers(Survey *survey, Suppliers *suppliers, const Workloads *workloads)
{
    VEC_EACH (workload, workloads) {
        VEC_EACH (part, &(*workload)->parts) {
            Producer producer = {.workload = *workload, .component = part->component};
            if (!part->component->provides->labels.len &&
                !part->component->provides->label_lists.len)
                continue;
            if (part->component->config.len)
                read_settings(survey, &producer);
            VEC_PUSH(survey->arena, &suppliers->producers, producer);
        }
    }
}

static void index_release(Survey *survey, Suppliers *suppliers)
{
    Arena *a = survey->arena;
    VEC_EACH (each, &survey->workloads) {
        Workload *workload = *each;
        if (!workload->installed && !workload->parts.len &&
            (rbac_allows(survey, workload, "patch", S(""), S("nodes")) ||
             rbac_allows(survey, workload, "update", S(""), S("nodes"))))
            VEC_PUSH(a, &suppliers->node_editors, workload);
    }
    VEC_EACH (object, survey->objects) {
        if (!(*object)->live && (*object)->group.len && !kube_group_is_builtin((*object)->group))
            objects_file_under(a, &suppliers->new_objects, (*object)->kind, *object);
    }
}

static Suppliers *suppliers_of(Survey *survey)
{
    static const char *const kinds[] = {"DaemonSet", "Deployment"};
    if (survey->suppliers)
        return survey->suppliers;
    Suppliers *suppliers = survey->suppliers = NEW(survey->arena, Suppliers);
    for (size_t i = 0; i < COUNT(kinds); i++) {
        VEC_EACH (each, facts_objects(survey->facts, S("apps"), str_from(kinds[i]))) {
            const Object *object = *each;
            if (!object->pod || survey_find(survey, object->kind, object->namespace, object->name))
                continue;
            Workload *workload = survey_describe(survey, object);
            workload->installed = true;
            VEC_PUSH(survey->arena, &suppliers->installed, workload);
        }
    }
    index_release(survey, suppliers);
    add_producers(survey, suppliers, &survey->workloads);
    add_producers(survey, suppliers, &suppliers->installed);
    return suppliers;
}

const Workloads *survey_installed(Survey *survey)
{
    return &suppliers_of(survey)->installed;
}

/* Follows a dotted path, through every item of the lists on the way. */
static void collect(Arena *a, const Node *n, Str path, Nodes *out)
{
    Str key;
    if (node_is_list(n)) {
        NODE_EACH_ITEM (item, n)
            collect(a, item, path, out);
    } else if (str_next(&path, '.', &key)) {
        if (node_is_map(n))
            collect(a, node_find(n, key), path, out);
    } else if (!node_is_null(n)) {
        VEC_PUSH(a, out, n);
    }
}

static StrVec setting_or(Arena *a, const Producer *producer, Str path, StrVec defaults)
{
    Nodes found = {0};
    StrVec values = {0};
    collect(a, producer->settings, path, &found);
    VEC_EACH (value, &found)
        VEC_PUSH(a, &values, node_text(*value));
    return path.len && values.len ? values : defaults;
}

static bool class_is_listed(const StrVec *prefixes, Str class)
{
    VEC_EACH (prefix, prefixes) {
        if (str_starts(class, *prefix))
            return true;
    }
    return false;
}

/* What the key's fields would read for this hardware. */
static Str pci_example(Arena *a, const StrVec *fields, const Hardware *hardware)
{
    StrVec parts = {0};
    for (size_t i = 0; i < COUNT(pci_fields); i++) {
        Str field = str_from(pci_fields[i]), part = str_format(a, "<%.*s>", STR_ARG(field));
        if (hardware && str_is(field, "vendor"))
            part = hardware->pci_vendor;
        if (hardware && hardware->pci_classes.len && str_is(field, "class"))
            part = hardware->pci_classes.items[0];
        if (strvec_has(fields, field))
            VEC_PUSH(a, &parts, part);
    }
    return str_join(a, parts.items, parts.len, S("_"));
}

/* False if the key does not have one part for each field. */
static bool read_pci_fields(Str text, const StrVec *fields, PciDevice *device)
{
    Str *targets[] = {&device->class, &device->vendor, &device->device};
    for (size_t i = 0; i < COUNT(pci_fields); i++) {
        Str part;
        if (!strvec_has(fields, str_from(pci_fields[i])))
            continue;
        if (!str_next(&text, '_', &part))
            return false;
        if (i < COUNT(targets))
            *targets[i] = part;
    }
    return !text.len;
}

static bool class_is_labelled(const Offer *offer, const StrVec *classes)
{
    if (offer->pci.class.len)
        return class_is_listed(classes, offer->pci.class);
    bool listed = !offer->hardware || !offer->hardware->pci_classes.len;
    for (size_t i = 0; !listed && i < offer->hardware->pci_classes.len; i++)
        listed = class_is_listed(classes, offer->hardware->pci_classes.items[i]);
    return listed;
}

static void judge_pci(Survey *survey, const Producer *producer, Str key, Offer *offer)
{
    Arena *a = survey->arena;
    const PciLabelling *pci = offer->terms->pci;
    Str before, after;
    str_cut(offer->terms->keys.items[0], '*', &before, &after);
    Str wanted = str_slice(key, before.len, key.len - after.len);
    offer->hardware = packs_pci_vendor_in(survey->arena, survey->packs, wanted);
    if (!producer->settings_known) {
        offer->uncertain = true;
        return;
    }
    StrVec fields = setting_or(a, producer, pci->fields_setting, pci->fields);
    StrVec classes = setting_or(a, producer, pci->classes_setting, pci->classes);
    if (!read_pci_fields(wanted, &fields, &offer->pci))
        offer->settings_fault =
            str_format(a, "writes `%.*s%.*s%.*s` instead, as its `%.*s` is [%.*s]", STR_ARG(before),
                       STR_ARG(pci_example(a, &fields, offer->hardware)), STR_ARG(after),
                       STR_ARG(pci->fields_setting), STR_ARG(strvec_list(a, &fields)));
    else if (!class_is_labelled(offer, &classes))
        offer->settings_fault =
            str_format(a, "does not label that class of device, as its `%.*s` is [%.*s]",
                       STR_ARG(pci->classes_setting), STR_ARG(strvec_list(a, &classes)));
}

static bool values_fit(const StrVec *offered, const Requirement *requirement)
{
    VEC_EACH (value, offered) {
        if (requirement_accepts(requirement, *value))
            return true;
    }
    return !offered->len;
}

static Offer offer_new(Survey *survey, const Producer *producer, const LabelOffer *terms)
{
    Arena *a = survey->arena;
    Offer offer = {
        .producer = producer->workload,
        .title = producer->component->title,
        .terms = terms,
        .hardware = terms->hardware.len ? packs_hardware(a, survey->packs, terms->hardware) : NULL,
        .through = terms->through.len ? packs_component(a, survey->packs, terms->through) : NULL,
        .uncertain = terms->conditional,
        .already_ran = producer->workload->installed,
        .settings = producer->settings_at,
    };
    VEC_EACH (label, &terms->given) {
        Requirement given = {.op = REQUIRE_EXISTS};
        Str value;
        if (str_cut(*label, '=', &given.key, &value)) {
            given.op = REQUIRE_IN;
            VEC_PUSH(a, &given.values, value);
        }
        given.key_id = facts_label_id(survey->facts, given.key);
        VEC_PUSH(a, &offer.given, given);
    }
    return offer;
}

static void add_own_offer(Survey *survey, const Producer *producer, const Requirement *requirement,
                          Offers *offers)
{
    const LabelOffer *other_value = NULL;
    VEC_EACH (terms, &producer->component->provides->labels) {
        if (!pattern_match_any(&terms->keys, requirement->key))
            continue;
        if (!values_fit(&terms->values, requirement)) {
            other_value = terms;
            continue;
        }
        Offer offer = offer_new(survey, producer, terms);
        if (terms->pci)
            judge_pci(survey, producer, requirement->key, &offer);
        VEC_PUSH(survey->arena, offers, offer);
        return;
    }
    if (other_value) {
        Offer offer = offer_new(survey, producer, other_value);
        offer.settings_fault = str_format(survey->arena, "gives it the value \"%.*s\"",
                                          STR_ARG(other_value->values.items[0]));
        VEC_PUSH(survey->arena, offers, offer);
    }
}

/* A line of a label template as a pattern: each action may print anything. */
static Str template_pattern(Arena *a, Str line)
{
    Buf pattern = {.arena = a};
    size_t start;
    while ((start = str_find(line, S("{{"))) != STR_NONE) {
        size_t length = str_find(str_drop(line, start), S("}}"));
        buf_add(&pattern, str_slice(line, 0, start));
        buf_add_char(&pattern, '*');
        line = length == STR_NONE ? S("") : str_drop(line, start + length + 2);
    }
    buf_add(&pattern, line);
    return str_trim(buf_str(&pattern));
}

static bool entry_fits(Arena *a, const LabelList *list, Str key, Str value,
                       const Requirement *requirement)
{
    bool computed = str_starts(value, S("@")) || str_contains(value, S("*"));
    if (!str_contains(key, S("/")))
        key = str_concat(a, list->prefix, key);
    return pattern_match(key, requirement->key) &&
           (computed || requirement_accepts(requirement, value));
}

/* `labels` is a map, or a template that prints lines of `key=value`. */
static bool lists_label(Arena *a, const LabelList *list, const Node *labels,
                        const Requirement *requirement)
{
    Str lines = node_text(labels), line, key, value;
    NODE_EACH_PAIR (pair, labels) {
        if (entry_fits(a, list, node_text(&pair->key), node_text(&pair->value), requirement))
            return true;
    }
    while (str_next_line(&lines, &line)) {
        if (str_cut(template_pattern(a, line), '=', &key, &value) &&
            entry_fits(a, list, key, value, requirement))
            return true;
    }
    return false;
}

static bool document_lists(Arena *a, const LabelList *list, const Node *root,
                           const Requirement *requirement)
{
    Nodes found = {0};
    VEC_EACH (path, &list->paths)
        collect(a, root, *path, &found);
    VEC_EACH (labels, &found) {
        if (lists_label(a, list, *labels, requirement))
            return true;
    }
    return false;
}

static bool release_lists(Survey *survey, const LabelList *list, const Requirement *requirement)
{
    const Objects *objects = objects_filed_under(&suppliers_of(survey)->new_objects, list->kind);
    VEC_EACH (object, objects) {
        if (document_lists(survey->arena, list, (*object)->root, requirement))
            return true;
    }
    return false;
}

static void add_listed_offers(Survey *survey, const Producer *producer,
                              const Requirement *requirement, Offers *offers)
{
    static const LabelOffer listed = {.conditional = true};
    VEC_EACH (list, &producer->component->provides->label_lists) {
        bool in_objects = list->kind.len > 0;
        if (in_objects ? release_lists(survey, list, requirement)
                       : document_lists(survey->arena, list, producer->settings, requirement)) {
            Offer offer = {.producer = producer->workload,
                           .title = producer->component->title,
                           .terms = &listed,
                           .uncertain = true,
                           .already_ran = !in_objects && producer->workload->installed};
            VEC_PUSH(survey->arena, offers, offer);
        }
    }
}

/* The release may bring rules for a producer that the facts do not show. */
static void add_unseen_readers(Survey *survey, const Requirement *requirement, Offers *offers)
{
    if (!suppliers_of(survey)->new_objects.len)
        return;
    PackList packs = packs_with(survey->arena, survey->packs, "components");
    VEC_EACH (pack, &packs) {
        VEC_EACH (component, &(*pack)->components) {
            bool seen = !component->provides->label_lists.len;
            VEC_EACH (producer, &suppliers_of(survey)->producers)
                seen = seen || producer->component == component;
            if (!seen)
                add_listed_offers(survey, &(Producer){.component = component}, requirement, offers);
        }
    }
}

/* "longhorn" for node.longhorn.io/x. */
static Str vendor_of(Str key)
{
    Str domain, name;
    if (!str_cut(key, '/', &domain, &name))
        return S("");
    domain = str_slice(domain, 0, str_find_last_char(domain, '.'));
    size_t dot = str_find_last_char(domain, '.');
    return dot == STR_NONE ? domain : str_drop(domain, dot + 1);
}

static bool is_about(const Workload *workload, Str key, bool by_vendor)
{
    Str vendor = by_vendor ? vendor_of(key) : S("");
    VEC_EACH (container, &workload->pod->containers) {
        if (container_mentions(container, key) ||
            (vendor.len && str_contains(container->image, vendor)))
            return true;
    }
    return false;
}

/* A program that no pack describes, which may change nodes and seems to know this label. */
static void add_unknown_labellers(Survey *survey, const Requirement *requirement, Offers *offers)
{
    static const LabelOffer anywhere = {.reach = LABEL_ANY_NODE, .conditional = true};
    bool by_vendor = !survey_label(survey, requirement->key);
    VEC_EACH (each, &suppliers_of(survey)->node_editors) {
        Workload *workload = *each;
        if (!is_about(workload, requirement->key, by_vendor))
            continue;
        VEC_PUSH(survey->arena, offers,
                 (Offer){.producer = workload,
                         .title = object_title(survey->arena, workload->object),
                         .terms = &anywhere,
                         .uncertain = true});
    }
}

const Offers *offers_for(Survey *survey, const Requirement *requirement)
{
    Suppliers *suppliers = suppliers_of(survey);
    Str values =
        str_join(survey->arena, requirement->values.items, requirement->values.len, S(","));
    Str key = str_format(survey->arena, "%d %.*s %.*s", (int)requirement->op,
                         STR_ARG(requirement->key), STR_ARG(values));
    Offers *offers = map_get(&suppliers->offers, key);
    if (offers)
        return offers;
    offers = NEW(survey->arena, Offers);
    map_put(survey->arena, &suppliers->offers, key, offers);
    VEC_EACH (producer, &suppliers->producers) {
        add_own_offer(survey, producer, requirement, offers);
        add_listed_offers(survey, producer, requirement, offers);
    }
    add_unseen_readers(survey, requirement, offers);
    add_unknown_labellers(survey, requirement, offers);
    return offers;
}

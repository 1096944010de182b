/* Compares a wanted label with those on the nodes. */
#include "lint/cluster/near_miss.h"

#include "base/core/suggest.h"
#include "base/os/path.h"

enum { TYPO_DISTANCE = 2, FAR = 100 };

static bool has_digit(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (char_is_digit(text.ptr[i]))
            return true;
    return false;
}

/* The PCI vendor that a key such as `pci-0300_10de.present` names, if the packs know it. */
static Str pci_vendor_in(Lint *lint, Str key)
{
    if (!str_contains(key, S("pci-")))
        return S("");
    const Hardware *hardware = packs_pci_vendor_in(lint->arena, lint->context->packs, key);
    return hardware ? hardware->pci_vendor : S("");
}

static size_t key_distance(Str wanted, Str vendor, Str key)
{
    if (vendor.len)
        return str_contains(key, S("pci-")) && str_contains(key, vendor)
                   ? edit_distance(wanted, key)
                   : FAR;
    /* In a short key, or among digits, two edits make another word rather than a typo. */
    size_t allowed = wanted.len < 8 || has_digit(path_base(wanted)) ? 1 : TYPO_DISTANCE;
    if (MAX(wanted.len, key.len) - MIN(wanted.len, key.len) <= allowed) {
        size_t distance = edit_distance(wanted, key);
        if (distance <= allowed)
            return distance;
    }
    return str_eq_nocase(path_base(wanted), path_base(key)) ? TYPO_DISTANCE + 1 : FAR;
}

static uint32_t nearest_key(Lint *lint, Str wanted)
{
    const Facts *facts = lint->context->facts;
    const KnownLabel *known = survey_label(lint_survey(lint), wanted);
    uint32_t best = known ? facts_label_id(facts, known->replaced_by) : FACTS_NO_LABEL;
    if (best != FACTS_NO_LABEL)
        return best;
    const LabelColumns *keys = facts_labels(facts);
    Str vendor = pci_vendor_in(lint, wanted);
    size_t best_distance = FAR;
    for (uint32_t id = 0; id < keys->len; id++) {
        size_t distance = key_distance(wanted, vendor, keys->items[id]->key);
        if (distance < best_distance) {
            best_distance = distance;
            best = id;
        }
    }
    return best;
}

/* The position of the value most like a wanted one; none if some node has what is wanted. */
static size_t nearest_value(const Requirement *requirement, const LabelColumn *column)
{
    size_t best = SIZE_MAX, best_distance = 0;
    for (size_t i = 0; i < column->values.len; i++) {
        Str value = column->values.items[i].key;
        if (column->id == requirement->key_id && requirement_accepts(requirement, value))
            return SIZE_MAX;
        size_t distance =
            requirement->values.len ? edit_distance(requirement->values.items[0], value) : 0;
        if (best == SIZE_MAX || distance < best_distance) {
            best_distance = distance;
            best = i;
        }
    }
    return best;
}

NearMiss near_miss_find(Lint *lint, const Requirement *requirement)
{
    const Facts *facts = lint->context->facts;
    NearMiss miss = {0};
    if (!requirement_wants_label(requirement))
        return miss;
    uint32_t id = requirement->key_id != FACTS_NO_LABEL ? requirement->key_id
                                                        : nearest_key(lint, requirement->key);
    if (id == FACTS_NO_LABEL)
        return miss;
    const LabelColumn *column = facts_labels(facts)->items[id];
    size_t value = nearest_value(requirement, column);
    VEC_EACH (use, &column->uses) {
        if (use->value == value)
            VEC_PUSH(lint->arena, &miss.nodes, facts->nodes.items[use->node]);
    }
    if (miss.nodes.len)
        miss.label = cluster_node_label(miss.nodes.items[0], id);
    return miss;
}

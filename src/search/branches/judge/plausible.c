/* Weighs each choice of a witness against the class of its fault. */
#include "search/branches/judge/plausible.h"

#include "kube/apis.h"
#include "search/branches/values/demand.h"

enum { OLDEST_LIKELY_MINOR = 21, LIKELY_WITNESS_SIZE = 7 };

bool plausible_switch(const Subject *subject, const Choice *choice)
{
    if (choice->value.kind != VALUE_BOOL || !choice->value.as.b)
        return false;
    const Slot *parent = usage_find(subject->usage, keypath_parent(choice->path));
    return !slot_has(usage_find(subject->usage, choice->path), USE_PRINTED | USE_DUMPED) &&
           (str_is(keypath_name(choice->path), "enabled") ||
            !slot_has(parent, USE_DUMPED | USE_PASSED_ON));
}

static bool names_an_api(Arena *a, const Choice *choice)
{
    Str group, version;
    if (str_starts(choice->path, KEYPATH_APIS))
        return !str_cut(keypath_name(choice->path), '/', &group, &version) ||
               kube_group_is_builtin(group);
    return str_eq(choice->path, KEYPATH_KUBE_VERSION) ||
           str_contains(str_lower(a, choice->path), S("apiversion")) ||
           str_contains(str_lower(a, choice->path), S("kubeversion"));
}

static const char *doubt_about(const Subject *subject, const Choice *choice, FaultClass class)
{
    const Value *given = keypath_find(&subject->values, choice->path);
    int minor;
    if (class == FAULT_CONTENT)
        return "other values that go with these may put it right";
    if (choice->basis == BASIS_EMPTIED)
        return "it needs a default to be emptied";
    if (choice->basis == BASIS_NULLED)
        return "it needs a default to be set to null";
    if (str_eq(choice->path, KEYPATH_KUBE_VERSION) &&
        kube_version_minor(value_str(choice->value), &minor) && minor < OLDEST_LIKELY_MINOR)
        return "it needs a very old Kubernetes";
    if (choice->basis == BASIS_CERTAIN && choice->shape && choice->value.kind == VALUE_STRING &&
        class == FAULT_TYPE)
        return "it needs the text to be JSON";
    if (choice->value.kind >= VALUE_LIST && choice_is_made_up(choice) &&
        demand_text_only(usage_find(subject->usage, choice->path)))
        return "the value has the type of its default; the template would take a string";
    if (choice->basis == BASIS_CERTAIN && choice->value.kind == VALUE_STRING &&
        !demand_lines(usage_find(subject->usage, choice->path)))
        return "it needs the text to have several lines";
    if (class == FAULT_TYPE && str_is(keypath_name(choice->path), "kind"))
        return "the other values may not be meant for this kind";
    if (given && value_truth(*given) && given->kind != choice->value.kind)
        return "it needs a value of another type than the default";
    return NULL;
}

static bool turns_a_feature_on(const Choice *choice)
{
    Str name = keypath_name(choice->path);
    return str_starts(name, S("enable")) || str_starts(name, S("create")) ||
           str_starts(name, S("deploy"));
}

/* Two settings that the chart offers as alternatives are not meant to be used together. */
static bool may_be_contradictory(const Subject *subject, const Suspect *suspect)
{
    Scenario witness = suspect->witness;
    if (witness.len > 1 && check_of(suspect->fault.rule)->finds == FINDS_REPEATED_KEY)
        return true;
    for (size_t i = 0; i < witness.len && witness.len > 1; i++) {
        const Choice *choice = &witness.items[i];
        const Choice *outer = scenario_covering((Scenario){witness.items, i}, choice->path);
        if (suspect->fault.class == FAULT_TYPE && choice->value.kind == VALUE_BOOL &&
            !turns_a_feature_on(choice))
            return true;
        if (subject->chart && outer && outer->basis == BASIS_LIKELY && choice_is_made_up(choice) &&
            choice->value.kind == VALUE_STRING && suspect->fault.class == FAULT_SYNTAX)
            return true;
    }
    return witness.len > LIKELY_WITNESS_SIZE && subject->chart;
}

/* A template may compare with "-" or "*" only to treat it specially in one place. */
static bool is_punctuation(Value value)
{
    for (size_t i = 0; value.kind == VALUE_STRING && i < value.len; i++)
        if (char_is_alnum(value.as.text[i]))
            return false;
    return value.kind == VALUE_STRING && value.len;
}

bool plausible_witness(const Subject *subject, Arena *a, Suspect *suspect)
{
    FaultClass class = suspect->fault.class;
    for (size_t i = 0; i < suspect->witness.len; i++) {
        const Choice *choice = &suspect->witness.items[i];
        if (choice->basis == BASIS_NULLED &&
            !(class == FAULT_CRASH && scenario_find(subject->nullable, choice->path)))
            return false;
        if (choice->basis == BASIS_EMPTIED && class != FAULT_SYNTAX && class != FAULT_LAYOUT)
            return false;
        if (class >= FAULT_TYPE &&
            (names_an_api(a, choice) || (choice->basis == BASIS_CERTAIN && !choice->shape)))
            return false;
        if (choice->basis == BASIS_GUESS && !choice->shape && choice->value.kind != VALUE_STRING)
            return false; /* it only answers a test for its type */
        if (is_punctuation(choice->value))
            return false;
        if (class == FAULT_CONTENT && !plausible_switch(subject, choice))
            return false;
        if (!suspect->doubt)
            suspect->doubt = doubt_about(subject, choice, class);
    }
    if (!suspect->doubt && may_be_contradictory(subject, suspect))
        suspect->doubt = "these settings may not be meant to go together";
    return true;
}

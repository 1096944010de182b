/* Each kind of setting has its own test. */
#include "search/branches/judge/evidence.h"

#include "kube/apis.h"
#include "search/branches/values/demand.h"
#include "search/branches/values/destination.h"
#include "search/branches/values/examples.h"

enum { OLDEST_LIKELY_MINOR = 21 };

bool evidence_is_switch(const Subject *subject, const Choice *choice)
{
    bool is_on = choice->value.kind == VALUE_BOOL && choice->value.as.b;
    /* `if eq .Values.type "NodePort"`: the word only picks an arm. */
    bool is_mode = choice->value.kind == VALUE_STRING && choice->basis == BASIS_EXACT &&
                   !keypath_is_flag(choice->path);
    return (is_on || is_mode) &&
           !slot_has(usage_find(subject->usage, choice->path), USE_PRINTED | USE_DUMPED);
}

static Value example_of(Shaper *shaper, KeyPath path)
{
    Value sample = examples_sample(shaper->subject, path);
    return value_truth(sample) ? sample : examples_comment(shaper->subject, shaper->arena, path);
}

static bool is_same_type(Value a, Value b)
{
    return (a.kind == VALUE_INT ? VALUE_FLOAT : a.kind) ==
           (b.kind == VALUE_INT ? VALUE_FLOAT : b.kind);
}

bool evidence_is_documented(Shaper *shaper, const Choice *choice)
{
    Value example = example_of(shaper, choice->path);
    return value_truth(example) && is_same_type(example, choice->value);
}

bool evidence_shows_key(Shaper *shaper, const Choice *choice, Str key)
{
    Value example = example_of(shaper, choice->path);
    return example.kind == VALUE_MAP && value_map_get(example.as.map, key);
}

/* We know the fields of no cluster but the one that was named. On any other, only a fault that
 * keeps the text from being read can be shown. */
static Evidence of_other_cluster(FaultClass class)
{
    return class >= FAULT_TYPE ? EVIDENCE_GUESSED : EVIDENCE_OFFERED;
}

static Evidence of_kube_minor(int minor, FaultClass class)
{
    return minor < OLDEST_LIKELY_MINOR ? EVIDENCE_GUESSED : of_other_cluster(class);
}

/* `ingress.apiVersion: extensions/v1beta1` asks for a cluster that still serves it. */
static bool names_an_unserved_api(const Subject *subject, Value value)
{
    bool is_builtin = false;
    if (value.kind != VALUE_STRING || !str_contains(value_str(value), S("/")))
        return false;
    for (size_t i = 0; i < kube_api_count(); i++) {
        KubeApi api = kube_api_at(i);
        if (!str_eq(api.api_version, value_str(value)))
            continue;
        if (kube_api_is_served(&api, subject->context->kube_minor))
            return false;
        is_builtin = true;
    }
    return is_builtin;
}

static Evidence of_flag(const Choice *choice, FaultClass class)
{
    Str group, version;
    int minor;
    if (str_eq(choice->path, KEYPATH_KUBE_VERSION) &&
        kube_version_minor(value_str(choice->value), &minor))
        return of_kube_minor(minor, class);
    if (!str_starts(choice->path, KEYPATH_APIS))
        return EVIDENCE_OFFERED;
    bool is_custom =
        str_cut(keypath_name(choice->path), '/', &group, &version) && !kube_group_is_builtin(group);
    return is_custom ? EVIDENCE_OFFERED : of_other_cluster(class);
}

/* A chart that writes `and .x .x.y` in one place expects that `x` can be null. */
static Evidence of_null(const Subject *subject, const Choice *choice, FaultClass class)
{
    bool is_expected = class == FAULT_CRASH && scenario_find(subject->nullable, choice->path);
    return is_expected ? EVIDENCE_UNUSUAL : EVIDENCE_GUESSED;
}

/* `banner: false` above `{{ .Values.banner | nindent 4 }}` means "no banner yet". */
static bool stands_for_unset(Shaper *shaper, const Choice *choice, const Slot *slot)
{
    bool has_other_example =
        value_truth(example_of(shaper, choice->path)) && !evidence_is_documented(shaper, choice);
    bool is_written = slot_has(slot, USE_PRINTED | USE_DUMPED | USE_AS_TEXT);
    return !demand_met(slot, choice->value) || (has_other_example && is_written);
}

/* `""`, `{}` and `false` are often written for a value that is not set, whatever its type. So
 * another type is believed if the chart shows it, or the field takes it. */
static Evidence of_other_type(Shaper *shaper, const Choice *choice, const Slot *slot, Value preset)
{
    if (evidence_is_documented(shaper, choice))
        return EVIDENCE_OFFERED;
    bool is_same_as_text = choice->value.kind == VALUE_STRING && demand_varies(slot) &&
                           str_contains(value_str(choice->value), S(": "));
    if (value_truth(preset))
        return is_same_as_text ? EVIDENCE_UNUSUAL : EVIDENCE_GUESSED;
    bool is_needed = !demand_met(slot, preset);
    bool is_taken = slot && destination_fit(shaper, &slot->landing, choice->value) > FIT_NOWHERE;
    return is_needed || is_taken ? EVIDENCE_TYPED : EVIDENCE_GUESSED;
}

/* Any action that is not quoted can be broken by several lines, or by JSON. And where the default
 * is `{}` but the template takes only text, either of the two may be the slip. */
static bool is_unusual(const Slot *slot, Value value)
{
    if (value_is_collection(value.kind))
        return demand_text_only(slot);
    if (value.kind != VALUE_STRING || demand_lines(slot) || demand_varies(slot))
        return false;
    return str_contains(value_str(value), S("\n")) || str_starts(value_str(value), S("{\""));
}

/* `eq .storageClass "-"` gives that text a meaning in one place, and does not invite it in others.
 */
static bool is_punctuation(Value value)
{
    for (size_t i = 0; value.kind == VALUE_STRING && i < value.len; i++)
        if (char_is_alnum(value.as.text[i]))
            return false;
    return value.kind == VALUE_STRING;
}

static Evidence of_value(Shaper *shaper, const Choice *choice, Comparison use)
{
    const Slot *slot = usage_find(shaper->subject->usage, choice->path);
    Value value = choice->value, preset = subject_default(shaper->subject, choice->path);
    if (value.kind == VALUE_BOOL && value.as.b && stands_for_unset(shaper, choice, slot))
        return EVIDENCE_GUESSED;
    if (is_punctuation(value))
        return EVIDENCE_GUESSED;
    if (preset.kind != VALUE_NIL && !is_same_type(preset, value))
        return of_other_type(shaper, choice, slot, preset);

    bool is_switch = value.kind == VALUE_BOOL && (preset.kind == VALUE_BOOL || !choice->shape);
    bool only_answers_a_type_test = demand_varies(slot) && !choice->shape && !is_switch &&
                                    !use.is_named && choice->basis == BASIS_GUESS;
    if (only_answers_a_type_test)
        return EVIDENCE_GUESSED;
    if (is_switch || use.is_named)
        return EVIDENCE_OFFERED;
    return is_unusual(slot, value) ? EVIDENCE_UNUSUAL : EVIDENCE_TYPED;
}

Evidence evidence_of(Shaper *shaper, const Choice *choice, Comparison use, FaultClass class)
{
    int minor;
    if (keypath_is_flag(choice->path))
        return of_flag(choice, class);
    if (choice->basis == BASIS_NULLED)
        return of_null(shaper->subject, choice, class);
    if (choice->basis == BASIS_EMPTIED)
        return EVIDENCE_GUESSED;
    /* `semverCompare ">=1.19" .Values.target`: the value may well stand for --kube-version. */
    if (use.is_version && kube_version_minor(value_str(choice->value), &minor))
        return of_kube_minor(minor, class);
    if (names_an_unserved_api(shaper->subject, choice->value))
        return of_other_cluster(class);
    /* What a field says is its writer's business, so only switches can show a bad value. */
    if (class == FAULT_CONTENT && !evidence_is_switch(shaper->subject, choice))
        return EVIDENCE_GUESSED;
    return of_value(shaper, choice, use);
}

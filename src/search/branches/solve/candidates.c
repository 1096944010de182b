/* Draws candidates from the constants of a condition, the input's shapes, and emptiness. */
#include "search/branches/solve/candidates.h"

#include "kube/apis.h"
#include "search/branches/values/convention.h"
#include "search/branches/values/examples.h"

typedef struct {
    Shaper *shaper;
    Arena *a;
    const Operand *input;
    const Terms *terms;
    Value schema;
    const Slot *slot;
    Choices choices;
} Draft;

static void offer(Draft *d, Value value, Basis basis)
{
    if (value.kind == VALUE_INT) /* a values file has only floats */
        value = value_float((double)value.as.i);
    value.lineage = NULL;
    if (value.kind == VALUE_NIL ||
        examples_schema_allows(d->shaper->subject, d->a, d->input->path, value))
        VEC_PUSH(d->a, &d->choices, (Choice){d->input->path, value, (uint8_t)basis, 0});
}

/* Takes the next "1.25" out of a text such as ">=1.25-0 <1.30". */
static bool next_version(Str *rest, uint64_t *major, uint64_t *minor)
{
    while (rest->len) {
        size_t start = 0, end;
        Str first, second, third;
        while (start < rest->len && !char_is_digit(rest->ptr[start]))
            start++;
        for (end = start;
             end < rest->len && (char_is_digit(rest->ptr[end]) || rest->ptr[end] == '.');)
            end++;
        str_cut(str_slice(*rest, start, end), '.', &first, &second);
        str_cut(second, '.', &second, &third);
        *rest = str_drop(*rest, end);
        if (str_to_u64(first, major) && str_to_u64(second, minor) && *major < 10000 &&
            *minor < 10000)
            return true;
    }
    return false;
}

static void offer_kube_minor(Draft *d, uint64_t minor)
{
    const ChartRun *chart = d->shaper->subject->chart;
    if (minor < 1 || minor > 99)
        return;
    Str version = str_format(d->a, "v1.%d.0", (int)minor);
    if (helm_supports_kube_version(d->a, chart->engine, version))
        offer(d, value_string(version), BASIS_EXACT);
}

static void offer_kube_versions(Draft *d)
{
    uint64_t major, minor;
    VEC_EACH (constant, &d->terms->constants) {
        Str text = constant->kind == VALUE_STRING ? value_str(*constant) : (Str){0};
        bool found =
            constant->kind == VALUE_INT ? (minor = constant->as.u, true) : str_to_u64(text, &minor);
        while (found || next_version(&text, &major, &minor)) {
            offer_kube_minor(d, minor + 1);
            offer_kube_minor(d, minor);
            offer_kube_minor(d, minor - 1);
            found = false;
        }
    }
}

/* An API cannot be taken away by a flag, only by going back to a version without it. */
static void offer_version_without(Draft *d, Str api)
{
    const Subject *subject = d->shaper->subject;
    int since = KUBE_NEVER;
    for (size_t i = 0; i < kube_api_count(); i++) {
        KubeApi known = kube_api_at(i);
        Str kind = str_strip_prefix(str_strip_prefix(api, known.api_version), S("/"));
        if (str_starts(api, known.api_version) && (!kind.len || str_eq(kind, known.kind)))
            since = MIN(since, known.default_since);
    }
    Str version = str_format(d->a, "v1.%d.0", since - 1);
    if (since > 1 && since <= subject->context->kube_minor &&
        helm_supports_kube_version(d->a, subject->chart->engine, version))
        VEC_PUSH(d->a, &d->choices, (Choice){KEYPATH_KUBE_VERSION, value_string(version), 0, 0});
}

static void offer_flags(Draft *d)
{
    KeyPath path = d->input->path;
    if (str_eq(path, KEYPATH_KUBE_VERSION)) {
        offer_kube_versions(d);
    } else if (str_eq(path, KEYPATH_NAMESPACE)) {
        VEC_EACH (constant, &d->terms->constants)
            if (constant->kind == VALUE_STRING &&
                format_holds(FORMAT_DNS_LABEL, value_str(*constant)))
                offer(d, *constant, BASIS_EXACT);
        offer(d, value_string(S("example")), BASIS_EXACT);
    } else if (str_starts(path, KEYPATH_APIS) && value_truth(d->input->value)) {
        offer_version_without(d, keypath_name(path));
    } else {
        offer(d, value_bool(true), BASIS_EXACT);
    }
}

static void offer_other_types(Draft *d)
{
    Value now = d->input->value;
    Arena *a = d->a;
    ValueMap *map = value_map_new(a, 1);
    value_map_put(a, map, S("example"), value_string(S("one")));
    if ((now.kind == VALUE_MAP || now.kind == VALUE_LIST) && value_truth(now) && d->slot &&
        d->slot->landing.indented && !d->slot->children.len)
        offer(d, shape_as_text(a, now), BASIS_CERTAIN); /* the same thing, written as text */
    offer(d, value_string(S("example")), BASIS_GUESS);
    offer(d, value_bool(true), BASIS_GUESS);
    offer(d, value_float(2), BASIS_GUESS);
    offer(d, value_map(&go_map, map), BASIS_GUESS);
    offer(d, value_list(&go_list, &map->entries[0].value, 1), BASIS_GUESS);
}

static void offer_constant(Draft *d, Value constant, ValueKind kind)
{
    bool any = kind == VALUE_NIL;
    bool is_list = kind == VALUE_LIST || (any && slot_has(d->slot, USE_AS_LIST));
    if (constant.kind == VALUE_INT || constant.kind == VALUE_FLOAT) {
        double number = constant.kind == VALUE_INT ? (double)constant.as.i : constant.as.f;
        for (int step = 0; step < 3 && (any || kind == VALUE_FLOAT); step++) {
            double near = number + (step == 2 ? -1 : step);
            if (near >= 0)
                offer(d, value_float(near), near > 0 ? BASIS_LIKELY : BASIS_EMPTIED);
        }
    } else if (constant.kind == VALUE_STRING && constant.len > 1 && is_list) {
        ListBuilder list = {0};
        for (size_t i = 0; i < d->input->value.len; i++)
            list_push(d->a, &list, d->input->value.as.items[i]);
        list_push(d->a, &list, constant);
        offer(d, list_finish(&go_list, &list), BASIS_LIKELY);
    } else if (constant.kind == VALUE_STRING && any &&
               STR_IN(value_str(constant), "true", "false")) {
        offer(d, value_bool(str_is(value_str(constant), "true")), BASIS_GUESS);
        offer(d, constant, BASIS_EXACT);
    } else if ((any || kind == constant.kind) && (constant.kind != VALUE_STRING || constant.len)) {
        offer(d, constant, d->terms->compares ? BASIS_EXACT : BASIS_GUESS);
    }
}

/* For `contains`, `hasPrefix` and their like. */
static void offer_fragment(Draft *d, Value constant, ValueKind kind)
{
    Value now = d->input->value;
    Str text = constant.kind == VALUE_STRING ? value_str(constant) : S("0");
    bool has_word = false;
    for (size_t i = 0; i < text.len; i++)
        has_word |= char_is_alnum(text.ptr[i]);
    if (has_word && !str_contains(text, S("%")))
        offer_constant(d, constant, kind);
    if (kind != VALUE_STRING || !now.len || constant.kind != VALUE_STRING)
        return;
    Str more = str_is(text, "{{") ? S("{{ \"\" }}") : str_concat(d->a, text, S("example"));
    offer(d, value_string(str_concat(d->a, value_str(now), more)), BASIS_GUESS);
}

static void offer_versions(Draft *d)
{
    uint64_t major, minor;
    VEC_EACH (constant, &d->terms->constants) {
        Str text = constant->kind == VALUE_STRING ? value_str(*constant) : (Str){0};
        while (next_version(&text, &major, &minor)) {
            int high = (int)major, low = (int)minor;
            offer(d, value_string(str_format(d->a, "%d.%d.0", high, low + 1)), BASIS_LIKELY);
            offer(d, value_string(str_format(d->a, "%d.%d.0", high, low)), BASIS_LIKELY);
            offer(d,
                  value_string(str_format(d->a, "%d.%d.0", low ? high : MAX(high - 1, 0),
                                          low ? low - 1 : 0)),
                  BASIS_LIKELY);
        }
    }
}

static void offer_known_alternatives(Draft *d, ValueKind kind)
{
    Value choices = examples_keyword(d->schema, "enum");
    if (d->slot)
        VEC_EACH (literal, &d->slot->literals)
            if (literal->kind == VALUE_STRING && literal->len && kind == VALUE_STRING &&
                !str_is(value_str(*literal), "<nil>"))
                offer(d, *literal, BASIS_EXACT);
    for (size_t i = 0; choices.kind == VALUE_LIST && i < choices.len; i++)
        offer(d, choices.as.items[i], BASIS_EXACT);
}

static void offer_shapes(Draft *d)
{
    const Shapes *shapes = shapes_at(d->shaper, d->input->path);
    for (size_t i = 0; i < shapes->len; i++)
        VEC_PUSH(d->a, &d->choices, shapes->items[i]);
}

/* For `eq (len .Values.providers) 1`: the shapes have two entries. */
static void offer_one_entry(Draft *d)
{
    Choice one = shapes_at(d->shaper, d->input->path)->items[0];
    if (one.value.kind == VALUE_LIST) {
        offer(d, value_list(&go_list, one.value.as.items, 1), one.basis);
    } else if (one.value.kind == VALUE_MAP && one.value.as.map->len) {
        const ValueEntry *first = one.value.as.map->entries;
        ValueMap *map = value_map_new(d->a, 1);
        value_map_put(d->a, map, first->key, first->value);
        offer(d, value_map(&go_map, map), one.basis);
    }
}

/* `sampleLimit: false` stands for a number that is not set, and `subPaths: false` for a list. */
static void offer_other_switch(Draft *d)
{
    Value named = convention_scalar(d->shaper, d->a, keypath_name(d->input->path), S("example"));
    if (!d->input->value.as.b && slot_has(d->slot, USE_RANGED | USE_AS_LIST))
        offer_shapes(d);
    if (!d->input->value.as.b && named.kind > VALUE_BOOL && slot_has(d->slot, USE_PRINTED))
        offer(d, named, BASIS_LIKELY);
    offer(d, value_bool(!d->input->value.as.b), BASIS_EXACT);
}

static void offer_empty(Draft *d, ValueKind kind)
{
    if (kind == VALUE_STRING)
        offer(d, value_string(S("")), BASIS_EMPTIED);
    else if (kind == VALUE_FLOAT)
        offer(d, value_float(0), BASIS_EMPTIED);
    else if (kind == VALUE_LIST)
        offer(d, value_list(&go_list, NULL, 0), BASIS_EMPTIED);
    offer(d, value_nil(), BASIS_NULLED);
}

Choices candidates_for(Shaper *shaper, Arena *a, const Operand *input, const Terms *terms)
{
    Draft d = {shaper,
               a,
               input,
               terms,
               examples_schema(shaper->subject, input->path),
               usage_find(shaper->subject->usage, input->path)};
    ValueKind kind = input->value.kind == VALUE_INT ? VALUE_FLOAT : input->value.kind;
    if (keypath_is_flag(input->path)) {
        offer_flags(&d);
        return d.choices;
    }
    if (kind == VALUE_BOOL)
        offer_other_switch(&d);
    if (terms->compares_versions)
        offer_versions(&d);
    else if (!terms->tests_kind)
        VEC_EACH (constant, &terms->constants)
            if (terms->compares)
                offer_constant(&d, *constant, kind);
    if (terms->compares)
        offer_known_alternatives(&d, kind);
    if (kind != VALUE_BOOL && (terms->constants.len || !value_truth(input->value)))
        offer_shapes(&d);
    if (terms->counts && terms->compares)
        offer_one_entry(&d);
    if (terms->compares && kind == VALUE_STRING)
        offer(&d, value_string(S("example")), BASIS_GUESS);
    if (!terms->compares && !terms->tests_kind)
        VEC_EACH (constant, &terms->constants)
            offer_fragment(&d, *constant, kind);
    if (terms->tests_kind)
        offer_other_types(&d);
    offer_empty(&d, kind);
    return d.choices;
}

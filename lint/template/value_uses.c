/* What the static rules ask about the use of one value. In doubt, a value counts as used. */
#include "helm/chart/metadata.h"
#include "lint/template/static.h"

static const Usage *whole_usage(Lint *lint)
{
    const Usage *usage = lint_chart_usage(lint);
    return usage && usage->complete ? usage : NULL;
}

/* A map that is read, but never by key, goes somewhere whole: into a merge, say. */
static bool is_used_whole(const Slot *slot)
{
    bool is_picked_apart = slot->children.len || slot->element;
    return slot_has(slot, USE_DUMPED | USE_RANGED | USE_PASSED_ON) ||
           (!is_picked_apart && !slot_has(slot, USE_OPTIONAL));
}

/* A computed key, as in `index .Values $part`, may be any of `keys`. */
static bool may_be_used(const Slot *slot, const Str *keys, size_t count, bool tests_count)
{
    if (!slot)
        return false;
    if (count == 0) {
        bool is_only_tested = !(slot->uses & ~(unsigned)(USE_TESTED | USE_OPTIONAL)) &&
                              !slot->children.len && !slot->element;
        return tests_count || !is_only_tested;
    }
    return is_used_whole(slot) ||
           may_be_used(map_get(&slot->children, keys[0]), keys + 1, count - 1, tests_count) ||
           may_be_used(slot->element, keys + 1, count - 1, tests_count);
}

static bool is_for_absent_subchart(const Chart *chart, Str key)
{
    VEC_EACH (dependency, &chart->metadata.dependencies)
        if (dependency->missing &&
            (str_eq(dependency_key(dependency), key) || str_is(key, "global")))
            return true;
    return false;
}

/* Text in values.yaml and in the chart's other files may be given to `tpl`. */
static bool is_read_in_text(Arena *a, const Chart *chart, const StrVec *keys)
{
    Str read = str_concat(a, S(".Values."), str_join(a, keys->items, keys->len, S(".")));
    if (chart->values_source && str_contains(chart->values_source->text, read))
        return true;
    VEC_EACH (file, &chart->files) {
        Str bytes;
        HelmError error;
        if (!chart_file_is_crd(file) && !str_ends(file->name, S(".md")) &&
            chart_file_read(a, file, &bytes, &error) && str_contains(bytes, read))
            return true;
    }
    return false;
}

bool static_value_is_idle(Lint *lint, const StrVec *keys, bool may_be_tested)
{
    const Usage *usage = whole_usage(lint);
    const Chart *chart = lint->chart->engine->units.items[0]->chart;
    if (!usage || usage->lacks_helper || is_for_absent_subchart(chart, keys->items[0]))
        return false;
    return !may_be_used(&usage->root, keys->items, keys->len, !may_be_tested) &&
           !is_read_in_text(lint->arena, chart, keys);
}

bool static_value_is_written(Lint *lint, const StrVec *keys)
{
    const Usage *usage = whole_usage(lint);
    const Slot *slot = usage ? &usage->root : NULL;
    for (size_t i = 0; slot && i < keys->len; i++) {
        if (slot->is_rewritten || map_has(&slot->written, keys->items[i]))
            return true;
        slot = slot_child(slot, keys->items[i]);
    }
    return !usage;
}

const Slot *static_value_slot(Lint *lint, const StrVec *keys)
{
    const Usage *usage = whole_usage(lint);
    const Slot *slot = usage ? &usage->root : NULL;
    VEC_EACH (key, keys)
        slot = slot_child(slot, *key);
    return slot;
}

unsigned static_value_uses(Lint *lint, const StrVec *keys)
{
    const Slot *slot = static_value_slot(lint, keys);
    return slot ? slot->uses : ~0u;
}

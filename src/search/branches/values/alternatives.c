/* The path's other shapes, and where its default names no type, the plain ones that the template
 * would take as well. */
#include "search/branches/values/alternatives.h"

#include "search/branches/values/demand.h"
#include "search/branches/values/examples.h"

typedef struct {
    Arena *a;
    const Choice *ours;
    const Slot *slot;
    VEC(Choice) found;
} Alternatives;

static void add(Alternatives *all, Value value)
{
    if (demand_met(all->slot, value))
        VEC_PUSH(all->a, &all->found, (Choice){all->ours->path, value, BASIS_GUESS, 0});
}

static Value as_map(Arena *a, const Value *items, size_t count)
{
    ValueMap *map = value_map_new(a, count);
    for (size_t i = 0; i < count; i++)
        value_map_put(a, map, str_format(a, "example-%zu", i + 1), items[i]);
    return value_map(&go_map, map);
}

/* In a block scalar any word will do, and after `toYaml . | indent 4` none is meant. */
static bool may_be_a_scalar(const Slot *slot)
{
    bool is_dumped_as_block = slot_has(slot, USE_DUMPED) && slot->landing.indented;
    return slot->landing.kind != LANDING_TEXT && !is_dumped_as_block && !slot->literals.len;
}

static void add_plain_shapes(Alternatives *all)
{
    Value word = value_string(S("example")), words[] = {word, value_string(S("example-2"))};
    ValueKind ours = all->ours->value.kind;
    if (may_be_a_scalar(all->slot)) {
        add(all, word);
        add(all, value_float(2));
    }
    if (!slot_has(all->slot, USE_DUMPED))
        return;
    if (ours != VALUE_MAP)
        add(all, as_map(all->a, words, COUNT(words)));
    if (ours != VALUE_LIST)
        add(all, value_list(&go_list, arena_copy(all->a, words, sizeof words), COUNT(words)));
}

/* A default of `[]` says nothing about the items: `name: {{ . }}` in a `range` wants plain names.
 */
static bool items_may_be_words(const Slot *slot, Value v)
{
    if (v.kind != VALUE_LIST || !v.len)
        return false;
    Value item = v.as.items[0];
    if (item.kind == VALUE_STRING)
        return str_contains(value_str(item), S("\n"));
    return slot_has(slot, USE_RANGED);
}

/* Where the default and its example are both maps, or both lists, nobody would write a word. */
static bool is_shown_as_collection(const Subject *subject, Arena *a, const Choice *choice)
{
    ValueKind kind = choice->value.kind;
    return value_is_collection(kind) && subject_default(subject, choice->path).kind == kind &&
           examples_comment(subject, a, choice->path).kind == kind;
}

Scenario alternatives_to(Shaper *shaper, Arena *a, const Choice *choice)
{
    const Subject *subject = shaper->subject;
    Alternatives all = {a, choice, usage_find(subject->usage, choice->path)};
    const Shapes *shapes = shapes_at(shaper, choice->path);
    bool rules_out_words = is_shown_as_collection(subject, a, choice);
    for (size_t i = 0; i < shapes->len; i++)
        if (shapes->items[i].shape != choice->shape &&
            (!rules_out_words || value_is_collection(shapes->items[i].value.kind)))
            VEC_PUSH(a, &all.found, shapes->items[i]);

    Value preset = subject_default(subject, choice->path), word = value_string(S("example"));
    bool names_no_type = preset.kind == VALUE_NIL || (preset.kind == VALUE_STRING && !preset.len);
    if (all.slot && names_no_type)
        add_plain_shapes(&all);
    if (items_may_be_words(all.slot, choice->value))
        add(&all, value_list(&go_list, arena_copy(a, &word, sizeof word), 1));
    /* `range $name, $item := .x` goes over a map as well as a list. */
    if (choice->value.kind == VALUE_LIST && preset.kind != VALUE_LIST &&
        slot_has(all.slot, USE_RANGED))
        add(&all, as_map(a, choice->value.as.items, choice->value.len));
    return (Scenario){all.found.items, all.found.len};
}

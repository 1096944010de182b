/* Collects candidates for a value from every source, keeps those that the templates could use, and
 * adds the fields that the templates read. */
#include "search/branches/values/shape.h"

#include "base/core/buf.h"
#include "search/branches/values/examples.h"
#include "search/branches/values/maker.h"
#include "template/marshal/codec.h"

enum { TAG_MAX_BYTES = 40 };

static Shapes make_shapes(Shaper *shaper, KeyPath path, int depth);

/* The path from its last key but one, as a DNS label. */
static Str tag_of(Arena *a, KeyPath path)
{
    Buf out = {.arena = a};
    Str steps = path, last = path;
    PathStep step;
    for (Str rest = path, at = path; keypath_next(&rest, &step); at = rest) {
        if (step.index < 0) {
            steps = last;
            last = at;
        }
    }
    for (size_t i = 0; i < steps.len; i++) {
        if (char_is_alpha(steps.ptr[i]) || (out.len && char_is_digit(steps.ptr[i])))
            buf_add_char(&out, char_lower(steps.ptr[i]));
        else if (out.len && out.ptr[out.len - 1] != '-')
            buf_add_char(&out, '-');
    }
    Str tag = str_strip_suffix(buf_str(&out), S("-")), word;
    while (tag.len > TAG_MAX_BYTES && str_find_char(tag, '-') < tag.len - 4)
        str_next(&tag, '-', &word);
    tag = str_drop(tag, tag.len > TAG_MAX_BYTES ? tag.len - TAG_MAX_BYTES : 0);
    while (tag.len && !char_is_alpha(tag.ptr[0]))
        tag = str_drop(tag, 1);
    return tag.len > 4 ? tag : str_concat(a, tag.len ? S("my-") : S("example"), tag);
}

Value maker_part(Shaper *shaper, KeyPath path, int depth)
{
    if (++shaper->parts > SHAPE_MAX_PARTS)
        return value_string(S("example"));
    return make_shapes(shaper, path, depth).items[0].value;
}

void maker_add_field(Shaper *shaper, ValueMap *map, KeyPath path, Str key, int depth)
{
    const Value *present = value_map_get(map, key);
    KeyPath field = keypath_key(shaper->arena, path, key);
    if ((present && present->kind != VALUE_NIL) || keypath_find(&shaper->subject->values, field))
        return;
    value_map_put(shaper->arena, map, key, maker_part(shaper, field, depth + 1));
}

void maker_add_needed_fields(Shaper *shaper, ValueMap *map, KeyPath path, int depth)
{
    const Slot *slot = usage_find(shaper->subject->usage, path);
    if (slot)
        MAP_EACH (child, &slot->children)
            if (!slot_has(child->value, USE_OPTIONAL | USE_RANGED))
                maker_add_field(shaper, map, path, child->key, depth);
    Value required = examples_keyword(examples_schema(shaper->subject, path), "required");
    for (size_t i = 0; required.kind == VALUE_LIST && i < required.len; i++)
        if (required.as.items[i].kind == VALUE_STRING)
            maker_add_field(shaper, map, path, value_str(required.as.items[i]), depth);
}

static Value complete(Shaper *shaper, Value value, KeyPath path, int depth)
{
    Arena *a = shaper->arena;
    if (depth > SHAPE_MAX_DEPTH || !value_is_collection(value.kind) ||
        !usage_find(shaper->subject->usage, path))
        return value;
    if (value.kind == VALUE_LIST) {
        Value *items = NEW_ARRAY(a, Value, value.len);
        for (size_t i = 0; i < value.len; i++)
            items[i] = complete(shaper, value.as.items[i], keypath_item(a, path, i), depth + 1);
        return value_list(&go_list, items, value.len);
    }
    ValueMap *map = value_map_copy(a, value.as.map);
    for (size_t i = 0; i < map->len; i++) {
        ValueEntry *entry = &map->entries[i];
        entry->value = complete(shaper, entry->value, keypath_key(a, path, entry->key), depth + 1);
    }
    maker_add_needed_fields(shaper, map, path, depth);
    return value_map(&go_map, map);
}

Value shape_least_map(Shaper *shaper, KeyPath path)
{
    return complete(shaper, value_map(&go_map, value_map_new(shaper->arena, 4)), path, 0);
}

static Value second_of(Arena *a, Value first)
{
    /* Nothing may follow YAML that is given as text, as in `"{name: a}"`. */
    if (first.kind == VALUE_STRING && STR_IN(str_slice(value_str(first), 0, 1), "{", "[") &&
        !str_starts(value_str(first), S("{{")))
        return first;
    if (first.kind == VALUE_STRING && !str_contains(value_str(first), S("\n")))
        return value_string(str_concat(a, value_str(first), S("-2")));
    const Value *name = first.kind == VALUE_MAP ? value_map_get(first.as.map, S("name")) : NULL;
    if (!name)
        return first;
    ValueMap *map = value_map_copy(a, first.as.map);
    value_map_put(a, map, S("name"), second_of(a, *name));
    return value_map(&go_map, map);
}

Value shape_grow(Arena *a, Value value)
{
    if (value.kind == VALUE_LIST && value.len == 1) {
        Value items[] = {value.as.items[0], second_of(a, value.as.items[0])};
        return value_list(&go_list, arena_copy(a, items, sizeof items), 2);
    }
    if (value.kind != VALUE_MAP || value.as.map->len != 1)
        return value;
    ValueEntry only = value.as.map->entries[0];
    ValueMap *map = value_map_copy(a, value.as.map);
    value_map_put(a, map, str_concat(a, only.key, S("-2")),
                  only.value.kind == VALUE_MAP ? second_of(a, only.value) : only.value);
    return value_map(&go_map, map);
}

Value shape_as_text(Arena *a, Value value)
{
    Str text = {0}, error;
    codec_to_yaml(a, value, &text, &error);
    return value_string(str_trim_right(text));
}

/* Shapes of one class break, or do not break, a layout alike. */
static int class_of(Value value)
{
    if (value.kind == VALUE_LIST)
        return 20 + (value.len && value.as.items[0].kind == VALUE_MAP);
    if (value.kind == VALUE_STRING && str_contains(value_str(value), S("\n")))
        return 30 + str_starts(value_str(value), S("- "));
    return value.kind;
}

bool maker_has_enough(const Maker *m)
{
    return m->shapes.len == (m->depth ? 1 : SHAPE_MAX);
}

void maker_offer(Maker *m, Value value, Basis basis)
{
    if (value_is_collection(value.kind) && demand_lines(m->slot) &&
        (demand_scalar(m->slot) || (m->declared == VALUE_STRING && !demand_collection(m->slot) &&
                                    (demand_varies(m->slot) || !slot_has(m->slot, USE_DUMPED)))))
        value = shape_as_text(m->a, shape_grow(m->a, value));
    if (value.kind == VALUE_NIL || maker_has_enough(m) || !demand_met(m->slot, value) ||
        !examples_schema_allows(m->shaper->subject, m->a, m->path, value))
        return;
    for (size_t i = 0; i < m->shapes.len; i++)
        if (class_of(m->shapes.items[i].value) == class_of(value))
            return;
    if (value.kind == VALUE_LIST || (slot_has(m->slot, USE_RANGED) && !demand_map(m->slot)))
        value = shape_grow(m->a, value);
    size_t own_keys = value.kind == VALUE_MAP ? value.as.map->len : 0;
    value = complete(m->shaper, value, m->path, m->depth);
    if (basis == BASIS_CERTAIN && value.kind == VALUE_MAP && value.as.map->len > own_keys)
        basis = BASIS_LIKELY;
    if (value_truth(value))
        m->shapes.items[m->shapes.len++] = (Choice){m->path, value, (uint8_t)basis, 0};
}

/* A shape of the default's own type goes first; one of another type needs more than a name. */
static bool prefer_declared(Maker *m)
{
    for (size_t i = 0; i < m->shapes.len; i++) {
        Choice shape = m->shapes.items[i];
        if (shape.value.kind == m->declared) {
            memmove(m->shapes.items + 1, m->shapes.items, i * sizeof shape);
            m->shapes.items[0] = shape;
            return true;
        }
    }
    return m->shapes.len && m->declared == VALUE_NIL;
}

static Shapes make_shapes(Shaper *shaper, KeyPath path, int depth)
{
    const Subject *subject = shaper->subject;
    const Value *declared = keypath_find(&subject->values, path);
    Maker m = {.shaper = shaper,
               .a = shaper->arena,
               .path = path,
               .name = keypath_name(path),
               .tag = tag_of(shaper->arena, path),
               .slot = maker_intended_landing(shaper, usage_find(subject->usage, path),
                                              keypath_name(path)),
               .schema = examples_schema(subject, path),
               .declared = declared ? declared->kind : VALUE_NIL,
               .depth = depth};
    if (m.declared == VALUE_INT)
        m.declared = VALUE_FLOAT;
    maker_offer_documented(&m);
    /* Lines of their own may belong to the key above them or to its parent. */
    bool is_ambiguous = m.slot && m.slot->landing.kind == LANDING_LINES && !m.is_documented &&
                        !value_is_collection(m.declared);
    bool is_certain = m.shapes.len && m.shapes.items[0].basis == BASIS_CERTAIN;
    if (!is_certain && (!prefer_declared(&m) || is_ambiguous) && !maker_has_enough(&m))
        maker_offer_generic(&m);
    if (!is_certain && m.declared == VALUE_LIST)
        prefer_declared(&m);
    const Value last_resorts[] = {value_string(m.tag), value_float(2), value_bool(true)};
    for (size_t i = 0; !m.shapes.len && i < COUNT(last_resorts); i++)
        maker_offer(&m, last_resorts[i], BASIS_GUESS);
    if (!m.shapes.len)
        m.shapes.items[m.shapes.len++] = (Choice){path, last_resorts[0], BASIS_GUESS, 0};
    for (size_t i = 0; i < m.shapes.len; i++)
        m.shapes.items[i].shape = (uint8_t)(i + 1);
    return m.shapes;
}

const Shapes *shapes_at(Shaper *shaper, KeyPath path)
{
    const Shapes *known = map_get(&shaper->known, path);
    if (known)
        return known;
    path = str_copy(shaper->arena, path);
    shaper->parts = 0;
    Shapes made = make_shapes(shaper, path, 0);
    known = arena_copy(shaper->arena, &made, sizeof made);
    map_put(shaper->arena, &shaper->known, path, known);
    return known;
}

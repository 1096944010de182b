/* Collects candidates for a value from every source, keeps those that the templates could use, and
 * adds the fields that the templates read. */
#include "explore/shape.h"

#include "base/buf.h"
#include "codec/codec.h"
#include "explore/convention.h"
#include "explore/examples.h"
#include "kube/apis.h"
#include "kube/crd.h"
#include "pack/outline.h"

enum { TAG_MAX_BYTES = 40 };

typedef struct {
    Shaper *shaper;
    Arena *a;
    KeyPath path;
    Str name, tag;
    const Slot *slot;
    Value schema; /* from values.schema.json */
    ValueKind declared;
    int depth;
    bool is_documented; /* some shape comes from its name or from an example */
    Shapes shapes;
} Maker;

static Shapes make_shapes(Shaper *shaper, KeyPath path, int depth);

static bool is_collection(ValueKind kind)
{
    return kind == VALUE_LIST || kind == VALUE_MAP;
}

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

static Schema schema_of_level(const Maker *m, const Landing *landing, const Level *level)
{
    const Subject *subject = m->shaper->subject;
    KubeApi api;
    Str group, version;
    if (level && !level->outer && str_is(level->key, "metadata"))
        return schema_of_metadata();
    if (level) {
        Schema outer = schema_of_level(m, landing, level->outer);
        return level->is_item ? schema_element(outer) : schema_child(outer, level->key);
    }
    bool is_builtin = kube_api_find(landing->api_version, landing->object_kind, &api);
    if (is_builtin && schema_is_known(api.schema))
        return api.schema;
    if (!is_builtin && str_cut(landing->api_version, '/', &group, &version)) {
        const Object *crd = crd_find(&subject->crds, group, landing->object_kind);
        return crd ? crd_schema(crd, version)
                   : outline_schema(m->a, subject->context->packs, landing->api_version,
                                    landing->object_kind);
    }
    if (kube_api_find_kind(landing->object_kind, subject->context->kube_minor, &api))
        return api.schema;
    return (Schema){0};
}

static bool lands_whole(const Slot *slot)
{
    return slot && slot->landing.level &&
           (slot->landing.kind == LANDING_VALUE || slot->landing.kind == LANDING_LINES);
}

static bool is_polymorphic(const Slot *slot)
{
    return slot_has(slot, USE_KIND_TESTED);
}

static bool wants_map(const Slot *slot)
{
    return slot && slot->children.len;
}

static bool wants_collection(const Slot *slot)
{
    return wants_map(slot) || slot_has(slot, USE_RANGED | USE_AS_LIST | USE_AS_MAP);
}

static bool wants_scalar(const Slot *slot)
{
    return slot && !wants_collection(slot) && !slot_has(slot, USE_DUMPED) &&
           (slot_has(slot, USE_PRINTED | USE_AS_TEXT | USE_AS_NUMBER) || slot->literals.len);
}

bool shape_is_text_only(const Slot *slot)
{
    return wants_scalar(slot) && !slot_has(slot, USE_KIND_TESTED | USE_PASSED_ON);
}

/* A string that the template pastes in as lines of YAML or of a file. */
static bool wants_lines(const Slot *slot)
{
    return slot && slot->landing.indented && slot->landing.kind >= LANDING_VALUE &&
           !slot_has(slot, USE_QUOTED) && !slot->literals.len;
}

/* A map that is only picked apart must have some field that the template reads. */
static bool has_wanted_field(const Slot *slot, const ValueMap *map)
{
    if (!wants_map(slot) || slot_has(slot, USE_DUMPED | USE_PASSED_ON | USE_RANGED))
        return true;
    MAP_EACH (child, &slot->children)
        if (value_map_get(map, child->key))
            return true;
    return false;
}

static bool fits(const Slot *slot, Value value, int depth)
{
    if (!slot || is_polymorphic(slot))
        return true;
    if (!is_collection(value.kind)) {
        bool needs_text = slot_has(slot, USE_AS_TEXT) && !slot_has(slot, USE_DUMPED);
        return !wants_collection(slot) && (value.kind == VALUE_STRING || !needs_text);
    }
    if (wants_scalar(slot))
        return false;
    bool only_map = wants_map(slot) || (slot_has(slot, USE_AS_MAP) && !slot_has(slot, USE_RANGED));
    if (value.kind == VALUE_LIST)
        return !only_map && (!value.len || depth || fits(slot->element, value.as.items[0], 1));
    return !slot_has(slot, USE_AS_LIST) && has_wanted_field(slot, value.as.map) &&
           (!value.as.map->len || depth || !slot_has(slot, USE_RANGED) ||
            fits(slot->element, value.as.map->entries[0].value, 1));
}

static Value first_shape(Shaper *shaper, KeyPath path, int depth)
{
    if (++shaper->parts > SHAPE_MAX_PARTS)
        return value_string(S("example"));
    return make_shapes(shaper, path, depth).items[0].value;
}

static void add_field(Shaper *shaper, ValueMap *map, KeyPath path, Str key, int depth)
{
    const Value *present = value_map_get(map, key);
    KeyPath field = keypath_key(shaper->arena, path, key);
    if ((present && present->kind != VALUE_NIL) || keypath_find(&shaper->subject->values, field))
        return;
    value_map_put(shaper->arena, map, key, first_shape(shaper, field, depth + 1));
}

static void add_needed_fields(Shaper *shaper, ValueMap *map, KeyPath path, int depth)
{
    const Slot *slot = usage_find(shaper->subject->usage, path);
    if (slot)
        MAP_EACH (child, &slot->children)
            if (!slot_has(child->value, USE_OPTIONAL | USE_RANGED))
                add_field(shaper, map, path, child->key, depth);
    Value required = examples_keyword(examples_schema(shaper->subject, path), "required");
    for (size_t i = 0; required.kind == VALUE_LIST && i < required.len; i++)
        if (required.as.items[i].kind == VALUE_STRING)
            add_field(shaper, map, path, value_str(required.as.items[i]), depth);
}

static Value complete(Shaper *shaper, Value value, KeyPath path, int depth)
{
    Arena *a = shaper->arena;
    if (depth > SHAPE_MAX_DEPTH || !is_collection(value.kind) ||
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
    add_needed_fields(shaper, map, path, depth);
    return value_map(&go_map, map);
}

Value shape_least_map(Shaper *shaper, KeyPath path)
{
    return complete(shaper, value_map(&go_map, value_map_new(shaper->arena, 4)), path, 0);
}

static Value second_of(Arena *a, Value first)
{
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
    value_map_put(a, map, str_concat(a, only.key, S("-2")), only.value);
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

/* Of a value inside another one, only the likeliest shape is used. */
static bool has_enough(const Maker *m)
{
    return m->shapes.len == (m->depth ? 1 : SHAPE_MAX);
}

static void offer(Maker *m, Value value, Basis basis)
{
    if (is_collection(value.kind) && wants_lines(m->slot) &&
        (wants_scalar(m->slot) || (m->declared == VALUE_STRING && !wants_collection(m->slot) &&
                                   (is_polymorphic(m->slot) || !slot_has(m->slot, USE_DUMPED)))))
        value = shape_as_text(m->a, shape_grow(m->a, value));
    if (value.kind == VALUE_NIL || has_enough(m) || !fits(m->slot, value, 0) ||
        !examples_schema_allows(m->a, m->schema, value))
        return;
    for (size_t i = 0; i < m->shapes.len; i++)
        if (class_of(m->shapes.items[i].value) == class_of(value))
            return;
    if (value.kind == VALUE_LIST || (slot_has(m->slot, USE_RANGED) && !wants_map(m->slot)))
        value = shape_grow(m->a, value);
    size_t own_keys = value.kind == VALUE_MAP ? value.as.map->len : 0;
    value = complete(m->shaper, value, m->path, m->depth);
    if (basis == BASIS_CERTAIN && value.kind == VALUE_MAP && value.as.map->len > own_keys)
        basis = BASIS_LIKELY;
    if (value_truth(value))
        m->shapes.items[m->shapes.len++] = (Choice){m->path, value, (uint8_t)basis, 0};
}

/* Whether the template's text, where it prints the value, is in or just below `field`. */
static bool lands_near(const Slot *slot, Str field)
{
    if (!lands_whole(slot) || !slot_has(slot, USE_DUMPED))
        return false;
    int beyond = 0;
    for (const Level *level = slot->landing.previous; level && beyond < 3; level = level->outer) {
        if (str_eq(level->key, field))
            return true;
        beyond += (beyond || level == slot->landing.level) && !level->is_item;
    }
    return str_eq(level_key(slot->landing.level), field);
}

static bool is_text_map(Value value)
{
    return value.kind == VALUE_MAP && value.as.map->len &&
           value.as.map->entries[0].value.kind == VALUE_STRING;
}

/* A custom resource may use a well-known name for something else. */
static bool contradicts_landing(const Maker *m, Value named, Str field)
{
    if (str_is(field, "rules"))
        return !m->slot || !str_ends(m->slot->landing.object_kind, S("Role"));
    if (!lands_whole(m->slot))
        return false;
    const Landing *landing = &m->slot->landing;
    Str key = level_key(landing->level);
    const Level *level = landing->level;
    while (level->is_item && level->outer && named.kind == VALUE_LIST)
        level = level->outer;
    Schema schema = schema_of_level(m, landing, level);
    /* Where the default agrees with the name, a scalar field is the wrong place for it. */
    bool is_misplaced = m->declared == VALUE_MAP && schema_type(schema) == SCHEMA_STRING;
    return (str_eq(key, field) || str_eq(key, m->name)) && !is_misplaced &&
           !convention_fits(schema, named);
}

/* `strategy:` above a dump of `.Values.updateStrategy`. */
static bool is_named_after_landing(const Maker *m)
{
    return lands_whole(m->slot) && slot_has(m->slot, USE_DUMPED) &&
           !m->slot->landing.level->is_item &&
           str_ends(str_lower(m->a, m->name), str_lower(m->a, m->slot->landing.level->key));
}

/* What the Kubernetes field under which it is printed takes. */
static void offer_for_landing(Maker *m)
{
    Str field;
    if (!lands_whole(m->slot) || (wants_collection(m->slot) && !slot_has(m->slot, USE_DUMPED)))
        return;
    const Landing *landing = &m->slot->landing;
    Schema schema = schema_of_level(m, landing, landing->level);
    Value named = convention_collection(m->a, level_key(landing->level), m->tag, &field);
    if (landing->level->is_item)
        named = named.kind == VALUE_LIST ? named.as.items[0] : value_nil();
    Value typed = convention_for_schema(m->a, schema, level_key(landing->level), m->tag);
    Basis basis = is_named_after_landing(m) && typed.kind >= VALUE_LIST &&
                          (typed.kind == m->declared || !m->declared)
                      ? BASIS_CERTAIN
                      : BASIS_LIKELY;
    if (convention_fits(schema, named) && !contradicts_landing(m, named, field))
        offer(m, named, basis);
    offer(m, typed, basis);
}

static void offer_example(Maker *m, Value example)
{
    if (!value_truth(example) || (example.kind == VALUE_STRING && wants_lines(m->slot) &&
                                  !str_contains(str_trim(value_str(example)), S("\n"))))
        return;
    bool any_keys = is_text_map(example) && !wants_map(m->slot);
    offer(m, any_keys ? shape_grow(m->a, example) : example, BASIS_LIKELY);
}

static bool is_item(KeyPath path)
{
    return keypath_enters_list(str_drop(path, keypath_parent(path).len));
}

/* `config: {{ .config }}` where the field takes a string: such text is often JSON. */
static bool takes_json_text(const Maker *m)
{
    Str name = str_lower(m->a, m->name);
    if (m->declared != VALUE_STRING || !lands_whole(m->slot) || m->slot->landing.indented ||
        !(str_is(name, "config") || str_ends(name, S("json"))))
        return false;
    const Landing *landing = &m->slot->landing;
    return str_eq(level_key(landing->level), m->name) &&
           schema_type(schema_of_level(m, landing, landing->level)) == SCHEMA_STRING;
}

/* A default of `{}` or `[]` invites a collection, even where the template forgets toYaml. */
static bool offer_as_declared(Maker *m)
{
    Str field;
    if (!is_collection(m->declared) || !shape_is_text_only(m->slot))
        return false;
    Value value = examples_sample(m->shaper->subject, m->path);
    if (value.kind == VALUE_NIL)
        value = examples_comment(m->shaper->subject, m->a, m->path);
    Value named = convention_collection(m->a, m->name, m->tag, &field);
    if (value.kind == VALUE_NIL || value.kind == named.kind)
        value = named;
    if (value.kind != m->declared)
        return false;
    m->shapes.items[m->shapes.len++] = (Choice){m->path, shape_grow(m->a, value), BASIS_CERTAIN, 0};
    return true;
}

static void offer_documented(Maker *m)
{
    Str field;
    if (offer_as_declared(m))
        return;
    if (takes_json_text(m))
        offer(m, value_string(S("{\"name\": \"example\"}")), BASIS_CERTAIN);
    Value choices = examples_keyword(m->schema, "enum");
    for (size_t i = 0; choices.kind == VALUE_LIST && i < choices.len; i++)
        offer(m, choices.as.items[i], BASIS_EXACT);
    if (m->declared == VALUE_BOOL && !wants_collection(m->slot) && !m->shapes.len) {
        m->shapes.items[m->shapes.len++] = (Choice){m->path, value_bool(true), BASIS_EXACT, 0};
        return;
    }
    Value named = convention_collection(m->a, m->name, m->tag, &field);
    if (is_item(m->path))
        named = named.kind == VALUE_LIST ? named.as.items[0] : value_nil();
    if (contradicts_landing(m, named, field))
        named = value_nil();
    bool near =
        lands_near(m->slot, field) ||
        (m->declared == VALUE_MAP && STR_IN(field, "labels", "annotations", "nodeSelector"));
    if (near || named.kind == m->declared || m->declared == VALUE_NIL || wants_lines(m->slot))
        offer(m, named,
              near && (named.kind == m->declared || !m->declared) ? BASIS_CERTAIN : BASIS_LIKELY);
    if (is_named_after_landing(m))
        offer_for_landing(m);
    if (m->shapes.len && m->shapes.items[0].basis == BASIS_CERTAIN)
        return;
    offer_example(m, examples_sample(m->shaper->subject, m->path));
    offer_example(m, examples_comment(m->shaper->subject, m->a, m->path));
    m->is_documented = m->shapes.len > 0;
    if (m->declared != VALUE_LIST || !m->is_documented ||
        m->shapes.items[0].value.kind != VALUE_LIST)
        offer_for_landing(m);
}

static Value generic_element(Maker *m, ValueKind kind, Str key, size_t index)
{
    if (!m->slot || !m->slot->element || m->depth >= SHAPE_MAX_DEPTH)
        return value_string(kind == VALUE_LIST ? key : index ? S("two") : S("one"));
    return first_shape(m->shaper,
                       kind == VALUE_LIST ? keypath_item(m->a, m->path, index)
                                          : keypath_key(m->a, m->path, key),
                       m->depth + 1);
}

static void offer_collection(Maker *m, ValueKind kind)
{
    ListBuilder list = {0};
    ValueMap *map = value_map_new(m->a, 2);
    if (has_enough(m))
        return;
    for (size_t i = 0; i < 2; i++) {
        Str key = str_format(m->a, "%.*s-%zu", STR_ARG(m->tag), i + 1);
        Value element = generic_element(m, kind, key, i);
        list_push(m->a, &list, element);
        value_map_put(m->a, map, key, element);
    }
    offer(m, kind == VALUE_LIST ? list_finish(&go_list, &list) : value_map(&go_map, map),
          BASIS_GUESS);
}

/* A map with the fields that are read, or failing any needed one, the first. */
static Value generic_struct(Maker *m)
{
    ValueMap *map = value_map_new(m->a, 4);
    if (m->depth < SHAPE_MAX_DEPTH)
        add_needed_fields(m->shaper, map, m->path, m->depth);
    bool may_be_empty = m->depth && !slot_has(m->slot, USE_OPTIONAL);
    if (!map->len && !may_be_empty && m->depth < SHAPE_MAX_DEPTH)
        add_field(m->shaper, map, m->path, m->slot->children.items[0].key, m->depth);
    return value_map(&go_map, map);
}

static bool spells_boolean(Value v)
{
    return v.kind == VALUE_BOOL ||
           (v.kind == VALUE_STRING && STR_IN(value_str(v), "true", "false"));
}

static void offer_scalars(Maker *m)
{
    /* An operator's least data takes no special case, so that a witness names the field. */
    if (m->slot && (m->shaper->subject->chart || !m->depth))
        VEC_EACH (literal, &m->slot->literals)
            if (literal->kind == VALUE_STRING && m->declared != VALUE_FLOAT &&
                !spells_boolean(*literal) && literal->len > 1)
                offer(m, *literal, BASIS_EXACT);
    Value named = convention_scalar(m->a, m->name, m->tag);
    if (named.kind == m->declared || m->declared == VALUE_NIL || named.kind == VALUE_FLOAT)
        offer(m, named, named.kind == VALUE_BOOL ? BASIS_EXACT : BASIS_LIKELY);
    if (m->slot && m->slot->literals.len && m->declared == VALUE_NIL &&
        spells_boolean(m->slot->literals.items[0]))
        offer(m, value_bool(true), BASIS_LIKELY);
    if (m->slot && m->slot->literals.len && m->slot->literals.items[0].kind == VALUE_INT)
        offer(m, value_float(2), BASIS_GUESS);
    if (m->shapes.len)
        return;
    unsigned uses = m->slot ? m->slot->uses & ~(unsigned)(USE_TESTED | USE_OPTIONAL) : 0;
    if (m->declared == VALUE_NIL && !uses && !(m->slot && m->slot->literals.len))
        offer(m, value_bool(true), BASIS_GUESS);
    if (m->declared == VALUE_FLOAT || slot_has(m->slot, USE_AS_NUMBER))
        offer(m, value_float(2), BASIS_GUESS);
    if (m->declared != VALUE_FLOAT)
        offer(m, value_string(m->tag), BASIS_GUESS);
}

static void offer_generic(Maker *m)
{
    const Slot *slot = m->slot;
    ValueKind kind = m->declared;
    if (wants_map(slot) && !slot_has(slot, USE_RANGED)) {
        m->shapes.items[m->shapes.len++] = (Choice){m->path, generic_struct(m), BASIS_GUESS, 0};
        return;
    }
    bool pasted = wants_lines(slot) && (wants_scalar(slot) || kind == VALUE_STRING);
    bool has_scalar_name = !is_collection(kind) && !wants_collection(slot) &&
                           convention_scalar(m->a, m->name, m->tag).kind != VALUE_NIL;
    if (!pasted && (has_scalar_name || (m->depth && is_polymorphic(slot) &&
                                        slot_has(slot, USE_PRINTED | USE_AS_TEXT))))
        offer_scalars(m);
    if (is_collection(kind) || wants_collection(slot) || pasted ||
        (kind == VALUE_NIL && slot_has(slot, USE_DUMPED))) {
        bool map_first = is_collection(kind)
                             ? kind == VALUE_MAP
                             : slot_has(slot, USE_AS_MAP) || !slot_has(slot, USE_RANGED);
        offer_collection(m, map_first ? VALUE_MAP : VALUE_LIST);
        /* `{}` is often written for an empty list, but hardly `[]` for a map. */
        if (kind != VALUE_LIST && (!pasted || slot->landing.kind != LANDING_TEXT))
            offer_collection(m, map_first ? VALUE_LIST : VALUE_MAP);
    }
    if (slot && slot->landing.kind == LANDING_LINES && !slot->landing.indented &&
        wants_scalar(slot))
        offer(m, value_string(S("# example")), BASIS_GUESS);
    if (!m->shapes.len || (!is_collection(kind) && !wants_lines(slot)))
        offer_scalars(m);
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

/* Lines that are indented too far are meant for the field, a little further out, that they are
 * named after. */
static const Slot *with_intended_landing(Arena *a, const Slot *slot, Str name)
{
    Str field;
    if (!lands_whole(slot) || slot->landing.kind != LANDING_LINES || !slot_has(slot, USE_DUMPED) ||
        convention_collection(a, name, S(""), &field).kind == VALUE_NIL)
        return slot;
    const Level *level = slot->landing.level;
    for (int hops = 0; level && hops < 4; level = level->outer, hops++) {
        if (level->is_item || !str_eq(level->key, field))
            continue;
        Slot *moved = arena_copy(a, slot, sizeof *slot);
        moved->landing.level = level;
        return moved;
    }
    return slot;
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
               .slot = with_intended_landing(shaper->arena, usage_find(subject->usage, path),
                                             keypath_name(path)),
               .schema = examples_schema(subject, path),
               .declared = declared ? declared->kind : VALUE_NIL,
               .depth = depth};
    if (m.declared == VALUE_INT)
        m.declared = VALUE_FLOAT;
    offer_documented(&m);
    /* Lines of their own may belong to the key above them or to its parent. */
    bool is_ambiguous = m.slot && m.slot->landing.kind == LANDING_LINES && !m.is_documented &&
                        !is_collection(m.declared);
    bool is_certain = m.shapes.len && m.shapes.items[0].basis == BASIS_CERTAIN;
    if (!is_certain && (!prefer_declared(&m) || is_ambiguous) && !has_enough(&m))
        offer_generic(&m);
    if (!is_certain && m.declared == VALUE_LIST)
        prefer_declared(&m);
    const Value last_resorts[] = {value_string(m.tag), value_float(2), value_bool(true)};
    for (size_t i = 0; !m.shapes.len && i < COUNT(last_resorts); i++)
        offer(&m, last_resorts[i], BASIS_GUESS);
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

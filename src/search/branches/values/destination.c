/* Follows a landing's keys down the schema of its object's kind. */
#include "search/branches/values/destination.h"

#include "kube/apis.h"
#include "lint/engine.h"
#include "lint/schema/kind_schema.h"
#include "lint/schema/walk.h"
#include "template/engine/format.h"
#include "template/marshal/codec.h"

enum { NEARBY_LEVELS = 3 }; /* how far out from where it lands a value may have been meant to go */

bool destination_is_whole(const Slot *slot)
{
    return slot && slot->landing.level &&
           (slot->landing.kind == LANDING_VALUE || slot->landing.kind == LANDING_LINES);
}

static Lint *lint_in(Arena *a, const Subject *subject)
{
    Release *release = NEW(a, Release);
    Diags *diags = NEW(a, Diags);
    *release = release_new(subject->context);
    release->crds = subject->crds;
    diags->arena = a;
    return lint_new(subject->context, release, diags);
}

/* Where a helper prints the apiVersion, the template's text does not show it, and where conditions
 * choose it, the text shows the last, which is often long gone. The kind is then taken at the
 * version that the target serves. */
static Schema schema_of_kind(Shaper *shaper, const Landing *landing)
{
    int minor = shaper->subject->context->kube_minor;
    Object object = {.api_version = landing->api_version, .kind = landing->object_kind};
    object.api_index = (uint16_t)kube_api_index(object.api_version, object.kind);
    bool has_group = str_cut(object.api_version, '/', &object.group, &object.version);
    bool is_custom = has_group && !kube_group_is_builtin(object.group);

    KubeApi api;
    bool is_served = object_api(&object, &api) && kube_api_is_served(&api, minor);
    if (!is_custom && !is_served && kube_api_find_kind(object.kind, minor, &api))
        return api.schema;
    return kind_schema(lint_in(shaper->arena, shaper->subject), &object).schema;
}

Schema destination_schema(Shaper *shaper, const Landing *landing, const YamlLevel *level)
{
    if (!level)
        return schema_of_kind(shaper, landing);
    if (!level->outer && str_is(level->key, "metadata"))
        return schema_of_metadata();
    Schema outer = destination_schema(shaper, landing, level->outer);
    return level->is_item ? schema_element(outer) : schema_child(outer, level->key);
}

/* What the rules would read, had toYaml written the value. */
static Node node_of(Arena *a, Value value)
{
    static const Source nowhere = {.path = STR_INIT(""), .text = STR_INIT("")};
    Node node = {.span = {&nowhere, 0, 0}};
    if (value.kind == VALUE_LIST) {
        Node *items = NEW_ARRAY(a, Node, value.len);
        for (size_t i = 0; i < value.len; i++)
            items[i] = node_of(a, value.as.items[i]);
        return (Node){.span = node.span, .items = items, .len = value.len, .kind = NODE_LIST};
    }
    if (value.kind == VALUE_MAP) {
        const ValueMap *map = value.as.map;
        Pair *pairs = NEW_ARRAY(a, Pair, map->len);
        for (size_t i = 0; i < map->len; i++)
            pairs[i] = (Pair){node_of(a, value_string(map->entries[i].key)),
                              node_of(a, map->entries[i].value)};
        return (Node){
            .span = node.span, .pairs = pairs, .len = (uint32_t)map->len, .kind = NODE_MAP};
    }
    Str text = value.kind == VALUE_NIL ? S("") : format_value(a, value);
    int64_t whole;
    node.text = text.ptr;
    node.len = (uint32_t)text.len;
    if (value.kind == VALUE_NIL)
        node.kind = NODE_NULL;
    else if (value.kind == VALUE_BOOL)
        node.kind = NODE_BOOL;
    else if (value.kind == VALUE_STRING)
        node.kind = NODE_STRING;
    else
        node.kind = str_to_i64(text, &whole) ? NODE_INT : NODE_FLOAT;
    return node;
}

bool destination_takes(Shaper *shaper, Schema schema, Value value)
{
    if (!schema_is_known(schema))
        return true;
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    Node node = node_of(a, value);
    bool is_taken = walk_accepts(lint_in(a, shaper->subject), schema, &node);
    scratch_close(&scratch);
    return is_taken;
}

/* A list that is printed beside an item continues that item's list. */
static Schema schema_for(Shaper *shaper, const Landing *landing, const YamlLevel *level, Value v)
{
    while (v.kind == VALUE_LIST && level && level->is_item)
        level = level->outer;
    return destination_schema(shaper, landing, level);
}

static Fit fit_nearby(Shaper *shaper, const Landing *landing, Value value)
{
    int beyond = 0;
    for (const YamlLevel *level = landing->previous; level && beyond < NEARBY_LEVELS;
         level = level->outer) {
        Schema schema = schema_for(shaper, landing, level, value);
        bool is_bare_key = level == landing->previous && !level->is_item && !level->has_value;
        if (schema_type(schema) != SCHEMA_ANY && destination_takes(shaper, schema, value))
            return is_bare_key ? FIT_KEY_ABOVE : FIT_NEARBY;
        beyond += (beyond || level == landing->level) && !level->is_item;
    }
    return FIT_NOWHERE;
}

Fit destination_fit(Shaper *shaper, const Landing *landing, Value value)
{
    KubeApi api;
    Str error;
    if (landing->kind != LANDING_VALUE && landing->kind != LANDING_LINES)
        return FIT_UNKNOWN;
    if (kube_api_find(landing->api_version, landing->object_kind, &api) &&
        !kube_api_is_served(&api, shaper->subject->context->kube_minor))
        return FIT_UNKNOWN; /* values are made for the APIs that the target serves */
    bool is_pasted = value.kind == VALUE_STRING && landing->kind == LANDING_LINES;
    if (is_pasted && !codec_from_yaml(shaper->arena, value_str(value), &value, &error))
        return FIT_NOWHERE;

    Schema schema = schema_for(shaper, landing, landing->level, value);
    bool is_known = schema_type(schema) != SCHEMA_ANY;
    if (is_known && destination_takes(shaper, schema, value))
        return FIT_HERE;
    Fit nearby = landing->kind == LANDING_LINES ? fit_nearby(shaper, landing, value) : FIT_NOWHERE;
    return nearby == FIT_NOWHERE && !is_known ? FIT_UNKNOWN : nearby;
}

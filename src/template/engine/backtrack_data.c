/* Follows a byte back through structure: into the value that toYaml dumped, through merges, and
 * out again into the text that fromYaml read. */
#include "syntax/yaml/load.h"
#include "template/engine/backtrack.h"
#include "template/engine/function.h"

enum { MOST_ROUTE_STEPS = 64, MOST_CALLS_SEARCHED = 256 };

typedef struct {
    Str key;
    int32_t index;
} Step;

/* The way from a container down to the spot; the step to take first comes last. */
typedef struct {
    Arena *arena;
    TextMemo *memo;
    Step steps[MOST_ROUTE_STEPS];
    int budget;
    Spot *spot;
} Route;

static const Value *member(Value container, Step step)
{
    if (container.kind == VALUE_MAP && step.index == LINEAGE_NO_INDEX)
        return value_map_get(container.as.map, step.key);
    if (container.kind == VALUE_LIST && (uint32_t)step.index < container.len)
        return &container.as.items[step.index];
    return NULL;
}

/* What `fromYaml` returns for a broken text is its complaint, and comes from where reading fails.
 */
static bool into_broken_text(Route *route, Value text)
{
    YamlError error;
    Source *source = source_new(route->arena, (Str){0}, value_str(text));
    if (yaml_load(route->arena, source, &error) || !text.len)
        return false;
    bool lacks_colon = str_is(error.problem, "could not find expected ':'");
    size_t offset = lacks_colon ? error.context_at.start : error.at.start;
    *route->spot = (Spot){.value = text, .offset = MIN(offset, (size_t)text.len - 1)};
    return true;
}

static bool into_text(Route *route, size_t count, Value text)
{
    const Node *node = text_memo_yaml(route->memo, value_str(text)), *key = NULL;
    if (!node && count == 1 && str_is(route->steps[0].key, "Error"))
        return into_broken_text(route, text);
    while (node && count > 0) {
        Step step = route->steps[--count];
        const Pair *pair = node_pair(node, step.key);
        key = pair ? &pair->key : NULL;
        node = pair ? &pair->value : node_item(node, (uint32_t)step.index);
    }
    if (node)
        *route->spot =
            (Spot){.value = text, .offset = (route->spot->on_key && key ? key : node)->span.start};
    return node != NULL;
}

static bool search_lineage(Route *route, size_t count, const Lineage *lineage);

/* Goes down `count` steps from `container`, and on from the last value that has a lineage. */
static bool search_value(Route *route, size_t count, Value container)
{
    const Lineage *known = container.lineage;
    size_t below_known = count;
    while (count > 0) {
        const Value *next = member(container, route->steps[--count]);
        if (!next)
            return false;
        container = *next;
        if (container.lineage) {
            known = container.lineage;
            below_known = count;
        }
    }
    if (below_known > 0)
        return search_lineage(route, below_known, known);
    route->spot->value = container;
    return known != NULL;
}

static bool search_call(Route *route, size_t count, const Lineage *call)
{
    const Value *args = call->as.call.args;
    size_t arg_count = call->as.call.count;
    Str name = str_from(call->as.call.function ? call->as.call.function->name : "");
    if (STR_IN(name, "fromYaml", "fromYamlArray", "fromJson", "fromJsonArray", "mustFromJson"))
        return into_text(route, count, args[0]);
    /* The first argument of a merge is its result by now, so the others are asked before it. */
    bool last_wins = str_ends(name, S("Overwrite"));
    for (size_t i = 1; i <= arg_count; i++)
        if (search_value(route, count, args[last_wins ? arg_count - i : i % arg_count]))
            return true;
    return search_lineage(route, count, call->as.call.result.lineage);
}

static bool search_lineage(Route *route, size_t count, const Lineage *lineage)
{
    if (!lineage || --route->budget < 0)
        return false;
    if (lineage->kind == LINEAGE_CALL)
        return search_call(route, count, lineage);
    if (lineage->kind == LINEAGE_MEMBER && count < MOST_ROUTE_STEPS) {
        route->steps[count] = (Step){lineage->as.step.key, lineage->as.step.index};
        return search_lineage(route, count + 1, lineage->as.step.parent);
    }
    if (lineage->kind != LINEAGE_PATH)
        return false;
    /* Given by no file (--set, or a witness): all that is known is the path. */
    while (count > 0) {
        Step step = route->steps[--count];
        Lineage *below = lineage_key(route->arena, lineage, step.key, (Span){0}, (Span){0});
        below->as.step.index = step.index;
        lineage = below;
    }
    route->spot->value = (Value){.lineage = lineage};
    return true;
}

bool backtrack_member(Arena *arena, TextMemo *memo, Spot *spot)
{
    Route route = {.arena = arena, .memo = memo, .budget = MOST_CALLS_SEARCHED, .spot = spot};
    return search_lineage(&route, 0, spot->value.lineage);
}

/* The last entry or item that starts at or before `offset`. */
static size_t child_at(const Node *node, size_t offset)
{
    size_t begun =
        COUNT_WHILE(i, node->len,
                    (node_is_map(node) ? node->pairs[i].key : node->items[i]).span.start <= offset);
    return begun ? begun - 1 : 0;
}

/* A dash or a line's padding belongs to what follows it. */
static size_t skip_markers(Str text, size_t offset)
{
    while (str_starts(str_drop(text, offset), S(" ")) ||
           str_starts(str_drop(text, offset), S("- ")))
        offset++;
    return offset;
}

bool backtrack_dump(Arena *arena, TextMemo *memo, Value dumped, Spot *spot)
{
    Step down[MOST_ROUTE_STEPS];
    size_t count = 0, offset = skip_markers(value_str(spot->value), spot->offset);
    Spot found = {.value = dumped};
    const Node *node = text_memo_yaml(memo, value_str(spot->value));
    while (node_count(node) && count < MOST_ROUTE_STEPS && !found.on_key) {
        size_t index = child_at(node, offset);
        const Pair *pair = node_pair_at(node, index);
        down[count++] = pair ? (Step){node_text(&pair->key), LINEAGE_NO_INDEX}
                             : (Step){.index = (int32_t)index};
        found.on_key = pair && offset <= pair->key.span.end;
        node = pair ? &pair->value : node_item(node, index);
    }
    if (node_is_string(node) && !found.on_key) {
        Str rest_of_line, ignored;
        str_cut(str_drop(value_str(spot->value), offset), '\n', &rest_of_line, &ignored);
        size_t inside = str_find(node_text(node), rest_of_line);
        found.offset = inside == STR_NONE ? 0 : inside;
    }
    Route route = {.arena = arena, .memo = memo, .budget = MOST_CALLS_SEARCHED, .spot = &found};
    for (size_t i = 0; i < count; i++)
        route.steps[count - 1 - i] = down[i];
    if (!search_value(&route, count, dumped))
        found = (Spot){.value = dumped};
    *spot = found;
    return true;
}

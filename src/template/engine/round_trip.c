/* Finds the value behind a dumped text, and walks it beside what was parsed from that text. */
#include "template/engine/round_trip.h"

#include "template/engine/function.h"

bool output_sole_value(const Output *output, Value *out)
{
    bool found = false;
    for (size_t i = 0; i < output->segment_count; i++) {
        const Segment *segment = &output->segments[i];
        size_t end = i + 1 < output->segment_count ? segment[1].start : output->text.len;
        bool blank = !str_trim(str_slice(output->text, segment->start, end)).len;
        if (segment->statement->kind == STATEMENT_TEXT ? blank : blank && found)
            continue;
        if (segment->statement->kind == STATEMENT_TEXT || (found && value_truth(*out)))
            return false;
        *out = segment->value;
        found = true;
    }
    return found;
}

/* Looks through helpers, `trim`, `indent` and functions that hand an argument on. */
static const Value *find_dumped(Value text)
{
    while (text.lineage && text.lineage->kind == LINEAGE_CALL) {
        const Lineage *call = text.lineage;
        if (function_has(call->as.call.function, TRAIT_DUMPS))
            return &call->as.call.args[0];
        if (function_has(call->as.call.function, TRAIT_TRIMS | TRAIT_INDENTS))
            text = call->as.call.args[call->as.call.count - 1];
        else if (!call->as.call.output)
            text = call->as.call.result;
        else if (!output_sole_value(call->as.call.output, &text))
            return NULL;
    }
    return NULL;
}

/* Every number is read back as a float. */
static bool is_same_kind(Value before, Value after)
{
    return before.kind == after.kind || (before.kind == VALUE_INT && after.kind == VALUE_FLOAT);
}

/* A map may have been changed since it was dumped, so only what still agrees is taken. */
static void restore(Value before, Value *after)
{
    if (!is_same_kind(before, *after))
        return;
    if (after->kind == VALUE_STRING && !str_eq(value_str(before), value_str(*after)))
        return;
    after->lineage = before.lineage;
    for (size_t i = 0; after->kind == VALUE_LIST && i < MIN(before.len, after->len); i++)
        restore(before.as.items[i], (Value *)&after->as.items[i]);
    for (size_t i = 0; after->kind == VALUE_MAP && i < after->as.map->len; i++) {
        ValueEntry *entry = &after->as.map->entries[i];
        const Value *earlier = value_map_get(before.as.map, entry->key);
        if (earlier)
            restore(*earlier, &entry->value);
    }
}

Value round_trip_restore(Value text, Value parsed)
{
    const Value *dumped = find_dumped(text);
    if (dumped)
        restore(*dumped, &parsed);
    return parsed;
}

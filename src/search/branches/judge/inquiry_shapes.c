/* Tries what else a user might have written for each value that we made up. */
#include "search/branches/judge/evidence.h"
#include "search/branches/judge/inquiry.h"
#include "search/branches/values/alternatives.h"
#include "search/branches/values/demand.h"
#include "search/branches/values/destination.h"

static size_t count_misfits(const Outcome *outcome)
{
    size_t count = 0;
    VEC_EACH (d, &outcome->diags.list) {
        Finds finds = check_of((*d)->rule)->finds;
        count += fault_class(*d) == FAULT_TYPE || finds == FINDS_MISPLACED_KEY ||
                 finds == FINDS_GLUED_LINES;
    }
    return count;
}

/* How many keys and types are wrong apart from the suspect. Text that does not parse cannot tell,
 * so it is rendered without the choice. */
static size_t other_misfits(Inquiry *q, const Choice *choice)
{
    const Suspect *suspect = q->suspect;
    if (fault_blocks(suspect->fault))
        return count_misfits(
            inquiry_render(q, scenario_without(q->a, suspect->witness, choice->path)));
    bool is_one_itself = suspect->fault.class == FAULT_TYPE ||
                         check_of(suspect->fault.rule)->finds == FINDS_MISPLACED_KEY;
    size_t count = count_misfits(inquiry_render(q, suspect->witness));
    return count - (count && is_one_itself);
}

/* No default, example or schema speaks for its shape. Then another need not pass a schema either:
 * a list of words stands for any list. */
static bool is_blind_guess(Inquiry *q, const Choice *choice)
{
    Shaper *shaper = &q->worker->shaper;
    const Slot *slot = usage_find(shaper->subject->usage, choice->path);
    return subject_default(shaper->subject, choice->path).kind == VALUE_NIL &&
           !evidence_is_documented(shaper, choice) &&
           !(slot && destination_fit(shaper, &slot->landing, choice->value) > FIT_NOWHERE);
}

/* If the template works with a list where we gave it a map, our map was a wrong guess. A shape
 * that only breaks in some other way is no more plausible than ours. */
static bool works_in_another_shape(Inquiry *q, size_t index)
{
    Scenario witness = q->suspect->witness;
    Scenario others = alternatives_to(&q->worker->shaper, q->a, &witness.items[index]);
    size_t allowed = others.len ? other_misfits(q, &witness.items[index]) : 0;
    bool is_blind = fault_blocks(q->suspect->fault) && is_blind_guess(q, &witness.items[index]);
    for (size_t i = 0; i < others.len; i++) {
        Outcome *outcome =
            inquiry_render(q, scenario_replace(q->a, witness, index, others.items[i]));
        bool fits = count_misfits(outcome) <= allowed ||
                    (is_blind && value_is_collection(others.items[i].value.kind));
        if (outcome_is_readable(outcome) && !inquiry_shows(q, outcome) && fits)
            return true;
    }
    return false;
}

static bool stands_alone(const Outcome *outcome, Str word)
{
    VEC_EACH (text, &outcome->texts)
        for (Str rest = (*text)->text, line; str_next_line(&rest, &line);)
            if (str_starts(line, S(" ")) && str_eq(str_trim(line), word))
                return true;
    return false;
}

/* `{{ tpl .Values.sidecars . | nindent 8 }}` pastes lines of YAML, and we gave it one word. */
static bool works_with_lines(Inquiry *q, size_t index)
{
    static const char *const pastes[] = {"- name: example", "example: example"};
    Scenario witness = q->suspect->witness;
    Choice choice = witness.items[index];
    bool is_word = choice.value.kind == VALUE_STRING && choice_is_made_up(&choice) &&
                   !str_has_char(value_str(choice.value), ' ');
    if (!is_word || q->suspect->fault.class != FAULT_SYNTAX ||
        !stands_alone(inquiry_render(q, witness), value_str(choice.value)))
        return false;
    size_t allowed = other_misfits(q, &choice);
    for (size_t i = 0; i < COUNT(pastes); i++) {
        choice.value = value_string(str_from(pastes[i]));
        Outcome *outcome = inquiry_render(q, scenario_replace(q->a, witness, index, choice));
        if (outcome_is_readable(outcome) && count_misfits(outcome) <= allowed)
            return true;
    }
    return false;
}

/* The value with `name` in place of the name of its first item, or of its own. Nil without one. */
static Value renamed(Arena *a, Value value, Str name)
{
    if (value.kind == VALUE_LIST && value.len) {
        Value *items = arena_copy(a, value.as.items, value.len * sizeof *items);
        items[0] = renamed(a, items[0], name);
        return items[0].kind == VALUE_NIL ? items[0] : value_list(&go_list, items, value.len);
    }
    if (value.kind != VALUE_MAP || !value_map_get(value.as.map, S("name")))
        return value_nil();
    ValueMap *map = value_map_copy(a, value.as.map);
    value_map_put(a, map, S("name"), value_string(name));
    return value_map(&go_map, map);
}

/* Where `volumes` replaces the chart's own, its writer is meant to bring the one that is mounted.
 */
static bool could_supply_the_part(Inquiry *q, size_t index)
{
    Choice choice = q->suspect->witness.items[index];
    choice.value = renamed(q->a, choice.value, q->name);
    if (q->known.row != ROW_BETWEEN_PARTS || !q->name.len || choice.value.kind == VALUE_NIL)
        return false;
    Outcome *outcome =
        inquiry_render(q, scenario_replace(q->a, q->suspect->witness, index, choice));
    return outcome_is_readable(outcome) && !inquiry_shows(q, outcome);
}

/* A copy in which every text is another; an empty one only with `fills_blanks`. */
static Value reworded(Arena *a, Value value, bool fills_blanks)
{
    if (value.kind == VALUE_STRING && !value.len && fills_blanks)
        return value_string(S("example"));
    if (value.kind == VALUE_STRING && value.len)
        return value_string(str_concat(a, value_str(value), S("-3")));
    if (value.kind != VALUE_MAP)
        return value;
    ValueMap *map = value_map_copy(a, value.as.map);
    for (size_t i = 0; i < map->len; i++)
        map->entries[i].value = reworded(a, map->entries[i].value, fills_blanks);
    return value_map(&go_map, map);
}

/* Our second item is a copy of the first, so an object that is named after `.user` comes twice. A
 * user's two items differ. The output must keep its length, or the new words only hid the item. */
static bool has_items_too_alike(Inquiry *q, size_t index, bool fills_blanks)
{
    Scenario witness = q->suspect->witness;
    Choice choice = witness.items[index];
    bool is_pair = choice.value.kind == VALUE_LIST && choice.value.len == 2;
    if (!is_pair || check_of(q->suspect->fault.rule)->finds != FINDS_REPEATED_NAME)
        return false;
    Value items[] = {choice.value.as.items[0],
                     reworded(q->a, choice.value.as.items[1], fills_blanks)};
    choice.value = value_list(&go_list, arena_copy(q->a, items, sizeof items), COUNT(items));
    size_t lines = outcome_count_text(inquiry_render(q, witness), S("\n"));
    Outcome *outcome = inquiry_render(q, scenario_replace(q->a, witness, index, choice));
    return outcome_is_readable(outcome) && !inquiry_shows(q, outcome) &&
           outcome_count_text(outcome, S("\n")) == lines;
}

bool inquiry_works_otherwise(Inquiry *q)
{
    for (size_t i = 0; i < q->suspect->witness.len; i++) {
        if (q->is_open[i] && works_in_another_shape(q, i))
            return true;
        if (works_with_lines(q, i) || could_supply_the_part(q, i))
            return true;
        if (has_items_too_alike(q, i, false) || has_items_too_alike(q, i, true))
            return true;
    }
    return false;
}

/* Fills in what is blank or absent, as the user of these settings would. */
#include "search/branches/judge/cure.h"
#include "search/branches/judge/inquiry.h"
#include "search/branches/solve/condition.h"
#include "search/branches/values/examples.h"

enum { GUARDS_TRIED = 24 }; /* blank conditions that are filled, one render each */

/* `b64enc` of a key that nobody has set, behind the switch that needs it: its user will set it.
 * A chain that breaks halfway, as `.Values.srvice.port` does, is more likely a slip. */
static bool lacks_an_argument(const Outcome *outcome)
{
    return outcome->failures.len && outcome->failures.items->error.value.kind == VALUE_NIL &&
           outcome->failures.items->error.kind == TEMPLATE_ERROR_ARGUMENT_TYPE;
}

/* The same for `printf "%s"`, which does not fail. */
static bool prints_a_lacking_argument(Inquiry *q, const Diag *d)
{
    for (size_t i = 0; i < q->suspect->witness.len; i++)
        if (choice_is_made_up(&q->suspect->witness.items[i]))
            return false;
    return str_contains(span_text(source_line_at(d->at.source, d->at.start)), S("(<nil>)"));
}

/* `sidecar: {}` is the user's to fill. If we gave it a name and no image, we left the gap. */
static bool fails_in_a_map_of_ours(Inquiry *q, const Outcome *outcome)
{
    const Subject *subject = q->worker->subject;
    Scenario witness = q->suspect->witness;
    KeyPath absent;
    if (!outcome->failures.len ||
        outcome->failures.items->error.kind != TEMPLATE_ERROR_NIL_POINTER ||
        !condition_path(subject, q->a, outcome->failures.items->error.value, &absent))
        return false;
    KeyPath map = keypath_parent(absent);
    for (size_t i = 0; map.len && i < witness.len; i++)
        if (choice_is_made_up(&witness.items[i]) && str_starts(witness.items[i].path, map))
            return !value_truth(subject_default(subject, map));
    return false;
}

/* `- name: data` and then `{}`: the volume is nothing without the source that its user gives. */
static bool item_waits_for_content(const Diag *d)
{
    if (fault_class(d) != FAULT_SYNTAX)
        return false;
    Span line = source_line_at(d->at.source, d->at.start);
    if (!line.start || !str_is(str_trim(span_text(line)), "{}"))
        return false;
    Str above = str_trim_right(str_slice(line.source->text, 0, line.start));
    Span item = source_line_at(line.source, (uint32_t)above.len);
    return str_starts(str_trim_left(span_text(item)), S("- name:"));
}

/* Whoever writes `cluster.keySecret` also switches on the `cluster.enabled` beside it. */
static Scenario switches_beside_texts(Inquiry *q)
{
    const Subject *subject = q->worker->subject;
    Scenario witness = q->suspect->witness, switches = {0};
    for (size_t i = 0; i < witness.len; i++) {
        KeyPath section = keypath_parent(witness.items[i].path);
        const Slot *slot = usage_find(subject->usage, section);
        if (!section.len || !slot || !choice_is_made_up(&witness.items[i]))
            continue;
        MAP_EACH (child, &slot->children) {
            Choice on = {keypath_key(q->a, section, child->key), value_bool(true), BASIS_EXACT};
            Value preset = subject_default(subject, on.path);
            if (preset.kind == VALUE_BOOL && !preset.as.b && !scenario_find(witness, on.path))
                switches = scenario_join(q->a, switches, scenario_of(q->a, on));
        }
    }
    return switches;
}

/* The mount tests `.Values.useFiles`, which the chart offers nowhere, and the volume tests
 * `.Values.auth.useFiles`, which it does. Nobody sets the first without the second. */
static Scenario switches_that_were_meant(Inquiry *q, const Outcome *outcome)
{
    const Subject *subject = q->worker->subject;
    Scenario witness = q->suspect->witness, meant = {0};
    for (size_t i = 0; subject->chart && i < witness.len; i++) {
        const Choice *slip = &witness.items[i];
        if (slip->value.kind != VALUE_BOOL || keypath_is_flag(slip->path) ||
            scenario_covering((Scenario){witness.items, i}, slip->path) ||
            examples_mention(subject, q->a, slip->path))
            continue;
        VEC_EACH (decision, &outcome->trace->decisions) {
            Terms terms = condition_terms(subject, q->a, decision->arm->value);
            VEC_EACH (input, &terms.inputs) {
                Choice twin = {input->path, slip->value, BASIS_EXACT};
                if (str_eq(keypath_name(twin.path), keypath_name(slip->path)) &&
                    subject_default(subject, twin.path).kind == VALUE_BOOL)
                    meant = scenario_join(q->a, meant, scenario_of(q->a, twin));
            }
        }
    }
    return meant;
}

void inquiry_note_blanks(Inquiry *q, const Outcome *outcome, const Diag *d)
{
    q->blanks = cure_blanks(q->worker, q->a, outcome, BLANKS_DOCUMENTED);
    q->absent = cure_blanks(q->worker, q->a, outcome, BLANKS_ANY);
    q->empty = cure_blanks(q->worker, q->a, outcome, BLANKS_AND_EMPTY);
    if (lacks_an_argument(outcome) || prints_a_lacking_argument(q, d) ||
        fails_in_a_map_of_ours(q, outcome))
        q->blanks = q->absent;
    if (item_waits_for_content(d))
        q->blanks = q->empty;
    Finds finds = check_of(d->rule)->finds;
    bool lacks_a_part = finds == FINDS_MISSING_VOLUME || finds == FINDS_BROKEN_REFERENCE;
    if (!lacks_a_part && q->known.row != ROW_VALUE)
        return;
    q->guards = cure_blank_guards(q->worker, q->a, outcome, S(""));
    if (lacks_a_part) {
        q->guards = scenario_join(q->a, switches_beside_texts(q), q->guards);
        q->guards = scenario_join(q->a, switches_that_were_meant(q, outcome), q->guards);
    }
    /* `rules:` over `range .Values.hosts`: whoever switches the Ingress on lists its hosts. */
    if (d->is_absence && q->known.row == ROW_VALUE)
        q->lists = cure_blank_lists(q->worker, q->a, outcome);
    q->guards = scenario_join(q->a, q->lists, q->guards);
    q->name = str_copy(q->a, span_text(d->at));
    q->name_count = outcome_count_text(outcome, q->name);
}

static bool is_cured_by(Inquiry *q, Scenario fills)
{
    if (!fills.len)
        return false;
    Outcome *outcome = inquiry_render(q, scenario_join(q->a, q->suspect->witness, fills));
    bool may_be_hidden = !fault_blocks(q->suspect->fault) && !outcome_is_readable(outcome);
    return may_be_hidden ? q->known.row == ROW_VALUE : !inquiry_shows(q, outcome);
}

bool inquiry_needs_blank(Inquiry *q)
{
    return is_cured_by(q, q->blanks);
}

/* `if .Values.driver` around the volume. The missing part must appear: a blank that only takes
 * the mount away when it is filled, as `existingSecret` may, is no companion. */
static bool blank_guard_hides_the_part(Inquiry *q)
{
    for (size_t i = 0; i < MIN(q->guards.len, GUARDS_TRIED); i++) {
        Scenario fill = {&q->guards.items[i], 1};
        Outcome *outcome = inquiry_render(q, scenario_join(q->a, q->suspect->witness, fill));
        if (outcome_is_readable(outcome) && !inquiry_shows(q, outcome) &&
            outcome_count_text(outcome, q->name) > q->name_count)
            return true;
    }
    return false;
}

static bool is_volume_named(Value item, Str name)
{
    if (item.kind != VALUE_MAP)
        return false;
    /* Mounts, variables, containers and ports have names too. */
    for (size_t i = 0; i < item.as.map->len; i++)
        if (STR_IN(item.as.map->entries[i].key, "mountPath", "value", "valueFrom", "image",
                   "containerPort"))
            return false;
    const Value *own = value_map_get(item.as.map, S("name"));
    return own && own->kind == VALUE_STRING && str_eq(value_str(*own), name);
}

/* `# - name: cache` below `extraVolumes: []`: the chart leaves that volume to its user. */
static bool example_has_the_volume(Inquiry *q)
{
    if (check_of(q->suspect->fault.rule)->finds != FINDS_MISSING_VOLUME)
        return false;
    Scenario blanks = scenario_join(q->a, q->guards, q->empty);
    for (size_t i = 0; i < blanks.len; i++) {
        Value example = examples_comment(q->worker->subject, q->a, blanks.items[i].path);
        for (size_t n = 0; example.kind == VALUE_LIST && n < example.len; n++)
            if (is_volume_named(example.as.items[n], q->name))
                return true;
    }
    return false;
}

bool inquiry_needs_companion(Inquiry *q)
{
    if (q->absent.len > q->blanks.len && is_cured_by(q, q->absent))
        return true;
    if (q->empty.len > q->absent.len && is_cured_by(q, q->empty))
        return true;
    /* The lists alone too: a filled `extraIngresses` brings one more Ingress without hosts. */
    if (q->known.row == ROW_VALUE)
        return is_cured_by(q, scenario_join(q->a, q->guards, q->empty)) || is_cured_by(q, q->lists);
    return example_has_the_volume(q) || blank_guard_hides_the_part(q);
}

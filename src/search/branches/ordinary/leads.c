/* The packs propose values by the field's name. Only a render decides: see trials.c. */
#include "search/branches/ordinary/leads.h"

#include "search/branches/ordinary/absent_key.h"
#include "search/branches/solve/condition.h"
#include "search/branches/values/convention.h"
#include "syntax/yaml/line.h"
#include "template/marshal/codec.h"

enum { LINES_ABOVE = 4 }; /* within which the key of a list is looked for */

typedef struct {
    Worker *worker;
    const Outcome *outcome;
    const Printed *print;
    Str field;
    bool is_bare; /* the template puts no quote before it, and no text after it */
} Site;

/* The key of the action's line; for `- {{ . }}`, the key of the list. */
static Str field_of(Span action)
{
    Span at = source_line_at(action.source, action.start);
    YamlLine line = yaml_line_read(span_text(at));
    bool is_item = line.item && !line.key.len;
    Str before = str_trim(str_slice(action.source->text, at.start, action.start));
    if (str_ends(before, S("}}:")))
        return S("*"); /* `{{ $key }}: {{ $value }}` */
    for (int i = 0; is_item && !line.key.len && at.start && i < LINES_ABOVE; i++) {
        at = source_line_at(at.source, at.start - 1);
        if (!str_contains(span_text(at), S("{{")))
            line = yaml_line_read(span_text(at));
    }
    return line.key;
}

static bool is_bare(Span action)
{
    Span line = source_line_at(action.source, action.start);
    Str before = str_slice(action.source->text, line.start, action.start);
    Str after = str_trim(str_slice(action.source->text, action.end, line.end));
    Str word = str_trim(before);
    bool starts_value = !word.len || str_ends(word, S(":")) || str_ends(word, S("-"));
    return starts_value && !after.len;
}

static bool is_in_loop_over_map(const Site *site)
{
    const Decision *decisions = site->outcome->trace->decisions.items;
    for (int32_t at = site->print->outer; at != DECISION_NONE; at = decisions[at].outer)
        if (decisions[at].arm->branch->kind == STATEMENT_RANGE)
            return decisions[at].arm->value.kind == VALUE_MAP;
    return false;
}

static bool takes_any_entry(const Convention *convention)
{
    return str_is(convention->field, "*");
}

/* Such a value is there to test the quoting. One for keys of a certain name tests its form. */
static bool is_for_any_key(const Convention *convention)
{
    return strvec_has(&convention->names, S("*"));
}

static bool suits_site(const Site *site, const Convention *convention)
{
    if (takes_any_entry(convention) ? !is_in_loop_over_map(site)
                                    : !str_eq(convention->field, site->field))
        return false;
    VEC_EACH (kind, &convention->kinds)
        if (str_contains(site->outcome->texts.items[0]->text,
                         str_concat(site->worker->scratch, S("kind: "), *kind)))
            return true;
    return !convention->kinds.len;
}

/* A chart with a value of its own for the digest does not mean its tag to hold one. */
static bool has_own_place(Worker *worker, KeyPath path, Str text)
{
    const Slot *parent = usage_find(worker->subject->usage, keypath_parent(path));
    if (!parent || !str_contains(text, S("sha256:")))
        return false;
    MAP_EACH (sibling, &parent->children) {
        Str name = str_lower(worker->scratch, sibling->key);
        if (str_ends(name, S("digest")) || str_starts(name, S("sha")))
            return true;
    }
    return false;
}

static bool is_free_entry(const Subject *subject, KeyPath path)
{
    const Slot *map = usage_find(subject->usage, keypath_parent(path));
    bool is_meant_as_list = subject_default(subject, keypath_parent(path)).kind == VALUE_LIST;
    return map && map->element && !map_has(&map->children, keypath_name(path)) && !is_meant_as_list;
}

/* Where the entries are names, keys, addresses or base64, a number is not ordinary. There is no
 * field where one action prints the key too. */
static bool takes_free_text(const Site *site, KeyPath path)
{
    const Slot *slot = usage_find(site->worker->subject->usage, keypath_parent(path))->element;
    const YamlLevel *entry = slot->landing.level;
    bool is_encoded = str_is(slot->landing.object_kind, "Secret") && entry &&
                      str_is(yaml_level_key(entry->outer), "data");
    return STR_IN(site->field, "", "*", "value", "replacement") && !is_encoded;
}

/* An entry that values.yaml has is there for a purpose, such as a URL. So we add one. */
static KeyPath entry_to_set(const Site *site, KeyPath path)
{
    bool is_taken = subject_default(site->worker->subject, path).kind != VALUE_NIL;
    return is_taken ? keypath_key(site->worker->scratch, keypath_parent(path), S("example")) : path;
}

static bool suits_input(const Site *site, const Convention *convention, const Operand *input)
{
    if (strvec_has(&convention->names, S("--kube-version")))
        return str_eq(input->path, KEYPATH_KUBE_VERSION);
    if (keypath_is_flag(input->path))
        return false;
    if (!is_for_any_key(convention))
        return convention_suits(convention, keypath_name(input->path)) &&
               !has_own_place(site->worker, input->path, convention->value);
    if (input->value.kind != VALUE_STRING)
        return false;
    if (takes_any_entry(convention))
        return is_free_entry(site->worker->subject, input->path) &&
               takes_free_text(site, input->path);
    /* A chart's one host is mostly its own address too. A wildcard is one more in a list. */
    return !str_starts(convention->value, S("\"*.")) || keypath_enters_list(input->path);
}

/* Works out what the action would print, which spares the render where the chart has taken care. */
static bool may_break(const Site *site, const Lead *lead)
{
    Arena *a = site->worker->scratch;
    Value printed;
    size_t work = 0;
    if (!condition_evaluate(site->worker->subject, a, site->print->value,
                            (Scenario){&lead->ordinary, 1}, false, &printed, &work) ||
        printed.kind != VALUE_STRING)
        return false;
    Str text = value_str(printed), ordinary = value_str(lead->ordinary.value);
    if (lead->needs_quotes)
        return str_ends(text, site->field.len ? ordinary : str_concat(a, S(": "), ordinary));
    if (keypath_is_flag(lead->ordinary.path))
        return str_has_char(text, '+');
    bool is_whole = str_contains(text, ordinary);
    return str_has_char(text, '@') && !(is_whole && str_is(site->field, "image"));
}

/* Text that `tpl` has parsed has no line to point at. */
static bool is_in_a_file(const Subject *subject, Span action)
{
    VEC_EACH (file, &subject->files)
        if ((*file)->source == action.source)
            return true;
    return false;
}

static void add_lead(const Site *site, Lead lead, Leads *out)
{
    Worker *worker = site->worker;
    Scenario both =
        scenario_join(worker->scratch, site->outcome->scenario, (Scenario){&lead.ordinary, 1});
    lead.scenario = scenario_copy(worker->arena, both);
    lead.ordinary = *scenario_find(lead.scenario, lead.ordinary.path);
    VEC_PUSH(worker->arena, out, lead);
}

static void try_absence(const Site *site, Leads *out)
{
    Lead lead = {site->outcome->rendered.items[0], .action = site->print->statement->span};
    if (absent_key_find(site->worker, site->outcome->trace, site->print, &lead.ordinary) &&
        is_in_a_file(site->worker->subject, lead.action))
        add_lead(site, lead, out);
}

static void try_convention(const Site *site, const Convention *convention, Leads *out)
{
    Worker *worker = site->worker;
    Arena *a = worker->scratch;
    Lead lead = {site->outcome->rendered.items[0], .action = site->print->statement->span,
                 .field = site->field, .needs_quotes = is_for_any_key(convention)};
    Value value;
    Str error;
    if ((lead.needs_quotes && !site->is_bare) || !suits_site(site, convention))
        return;
    Terms terms = condition_terms(worker->subject, a, site->print->value);
    VEC_EACH (input, &terms.inputs) {
        if (!suits_input(site, convention, input) ||
            !codec_from_json(a, convention->value, &value, &error) || value.kind != VALUE_STRING)
            continue;
        /* A distribution's mark goes behind the target's own version. */
        if (keypath_is_flag(input->path))
            value = value_string(
                str_concat(a, worker->subject->chart->target.kube_version, value_str(value)));
        lead.ordinary = (Choice){input->path, value, BASIS_CERTAIN, 0};
        if (!may_break(site, &lead) || !is_in_a_file(worker->subject, lead.action))
            continue;
        if (takes_any_entry(convention))
            lead.ordinary.path = entry_to_set(site, input->path);
        add_lead(site, lead, out);
        return;
    }
}

static bool is_sound_page_of_root_chart(const Outcome *outcome)
{
    if (outcome->failures.len || outcome->unparsable || outcome->texts.len != 1)
        return false;
    const HelmTemplate *file = outcome->rendered.items[0]->helm;
    return file && !file->unit->parent;
}

void leads_note(Worker *worker, Arena *a, const Outcome *outcome, KeySet *seen, Leads *out)
{
    if (!is_sound_page_of_root_chart(outcome))
        return;
    const Conventions *ordinary = conventions_ordinary(&worker->shaper);
    VEC_EACH (print, &outcome->trace->prints) {
        bool is_word = print->value.kind == VALUE_STRING && print->value.len;
        if (!is_word || !keyset_add(a, seen, (uintptr_t)print->statement))
            continue;
        Span action = print->statement->span;
        Site site = {worker, outcome, print, field_of(action), is_bare(action)};
        VEC_EACH (convention, ordinary)
            try_convention(&site, *convention, out);
        try_absence(&site, out);
    }
}

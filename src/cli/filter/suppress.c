/* Suppressions are indexed by file and rule. Their ranges nest, so each knows the one around it,
 * and a finding costs one binary search. */
#include "cli/filter/suppress.h"

#include "cli/filter/directives.h"
#include "lint/engine.h"

typedef struct Suppression {
    Directive directive;
    struct Suppression *outer;
    bool used;
} Suppression;

typedef VEC(Suppression) Suppressions;

typedef struct {
    Arena *arena;
    const Scopes *scopes;
    const Options *options;
    Map index;  /* Suppressions by index_key */
    Map broken; /* charts and files that did not render or parse in full */
    /* Rules silenced by an annotation that we could not place: it came from a helper or values. */
    Map annotated_elsewhere;
} Sifter;

static Str index_key(Arena *a, bool annotation, Str rule, Str file)
{
    return str_format(a, "%d %.*s %.*s", annotation, STR_ARG(rule), STR_ARG(file));
}

static int compare_ranges(const void *left, const void *right)
{
    const Directive *a = &((const Suppression *)left)->directive,
                    *b = &((const Suppression *)right)->directive;
    if (a->first_line != b->first_line)
        return a->first_line < b->first_line ? -1 : 1;
    return (a->rule.start > b->rule.start) - (a->rule.start < b->rule.start);
}

/* The innermost of `from` and those around it that reaches `line`. */
static Suppression *reaching(Suppression *from, uint32_t line)
{
    while (from && from->directive.last_line < line)
        from = from->outer;
    return from;
}

static void index_sources(Sifter *s, const Report *report)
{
    Arena *a = s->arena;
    Map seen = {0};
    VEC_EACH (source, &report->sources) {
        if (!map_add(a, &seen, (*source)->path))
            continue;
        Directives directives = directives_scan(a, *source);
        VEC_EACH (d, &directives) {
            Str key =
                index_key(a, d->kind == DIRECTIVE_ANNOTATION, span_text(d->rule), (*source)->path);
            MapEntry *entry = map_entry(a, &s->index, key);
            if (!entry->value)
                entry->value = NEW(a, Suppressions);
            VEC_PUSH(a, (Suppressions *)entry->value, (Suppression){.directive = *d});
        }
    }
    MAP_EACH (entry, &s->index) {
        Suppressions *list = entry->value;
        sort_items(list->items, list->len, sizeof *list->items, compare_ranges);
        for (size_t i = 1; i < list->len; i++)
            list->items[i].outer =
                reaching(&list->items[i - 1], list->items[i].directive.first_line);
    }
}

/* Marks the suppressions of the rule that cover the place, and says whether there is one. */
static bool use_at(Sifter *s, bool annotation, const char *rule, const Place *place)
{
    Suppressions *list =
        map_get(&s->index, index_key(s->arena, annotation, str_from(rule), place->file));
    size_t begun =
        COUNT_WHILE(i, list ? list->len : 0, list->items[i].directive.first_line <= place->line);
    Suppression *innermost = reaching(begun > 0 ? &list->items[begun - 1] : NULL, place->line);
    for (Suppression *each = innermost; each && !each->used; each = each->outer)
        each->used = true;
    return innermost != NULL;
}

/* A finding may be silenced at any place that it shows: the values line or the template. */
static bool use(Sifter *s, bool annotation, const Finding *f)
{
    if (s->index.len == 0)
        return false;
    bool found = use_at(s, annotation, f->rule, &f->at);
    VEC_EACH (place, &f->related)
        found |= use_at(s, annotation, f->rule, place);
    return found;
}

static bool is_suppressed(Sifter *s, const Finding *f)
{
    bool annotated = false;
    for (Str rest = f->ignored_rules, rule; !annotated && directives_next_rule(&rest, &rule);)
        annotated = str_is(rule, f->rule);
    if (annotated && !use(s, true, f))
        map_add(s->arena, &s->annotated_elsewhere, str_from(f->rule));
    return use(s, false, f) || annotated;
}

/* One file serves `lint` and `check`, with facts and without: what this run did not look for may
 * well be found by another. */
static bool could_have_fired(const Sifter *s, const Check *check, const Directive *d)
{
    const Options *options = s->options;
    Str file = d->rule.source->path;
    bool structural = check->on_object || check->on_schema || check->on_pod ||
                      check->on_container || check->on_release;
    bool needs_facts =
        !structural && (check->on_environment || check->on_given_object || check->on_image);
    bool all_branches = options->mode == MODE_LINT && !options->no_explore;
    if (needs_facts && options->mode == MODE_LINT && options->facts.len == 0)
        return false;
    if (check->opt_in && !strvec_has(&options->enabled_rules, str_from(check->id)))
        return false;
    if (d->kind == DIRECTIVE_ANNOTATION && map_has(&s->annotated_elsewhere, str_from(check->id)))
        return false;
    if (scopes_chart_of(s->scopes, file).len > 0 && (!all_branches || needs_facts))
        return false;
    /* A rendered stream holds one branch of somebody's templates. */
    return !str_is(file, "-") && !map_has(&s->broken, scopes_scope_of(s->scopes, file));
}

static void report_unused(Sifter *s, Report *report)
{
    Diags diags = {.arena = s->arena};
    Lint *lint = lint_new(&(Context){.options = s->options}, NULL, &diags);
    MAP_EACH (entry, &s->index)
        VEC_EACH (suppression, (Suppressions *)entry->value) {
            const Directive *d = &suppression->directive;
            const Check *check = lint_find_check(span_text(d->rule));
            if (!suppression->used && (!check || could_have_fired(s, check, d)))
                lint_unused_suppression(lint, d->rule);
        }
    report_add_diags(report, &diags);
}

size_t suppress_findings(Report *report, const Scopes *scopes, const Options *options)
{
    Sifter s = {.arena = report->arena, .scopes = scopes, .options = options};
    index_sources(&s, report);

    size_t before = report->findings.len, kept = 0;
    VEC_EACH (each, &report->findings) {
        Finding *f = *each;
        if (is_suppressed(&s, f))
            continue;
        if (check_blocks(check_of(f->rule)))
            map_add(s.arena, &s.broken, scopes_scope_of(scopes, f->at.file));
        report->findings.items[kept++] = f;
    }
    report->findings.len = kept;
    VEC_EACH (failure, &report->failures)
        map_add(s.arena, &s.broken, scopes_scope_of(scopes, failure->what));

    report_unused(&s, report);
    return before - kept;
}

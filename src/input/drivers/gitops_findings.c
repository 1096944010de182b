/* A finding at one of the release's values is always reported. One in the chart's own text is
 * reported only if it stops this install, and then not if a value that we do not know may cure it.
 */
#include "input/drivers/gitops_findings.h"

#include "base/os/path.h"
#include "cluster/facts/facts.h"

typedef struct {
    Arena *arena;
    const Install *install;
    const ChartRun *run;
    bool has_variables; /* some value is still `${NAME}` */
    Map without;        /* the diagnostics of a render without those values; see identity */
} Judge;

/* Returns false for a value that is itself unknown. */
static bool drop_variables(Judge *j, Value *value)
{
    if (value->kind == VALUE_STRING && text_is_open(value_str(*value))) {
        j->has_variables = true;
        return false;
    }
    if (value->kind == VALUE_MAP) {
        const ValueMap *old = value->as.map;
        value->as.map = value_map_new(j->arena, old->len);
        for (size_t i = 0; i < old->len; i++) {
            Value inner = old->entries[i].value;
            j->has_variables |= text_is_open(old->entries[i].key);
            if (!text_is_open(old->entries[i].key) && drop_variables(j, &inner))
                value_map_put(j->arena, value->as.map, old->entries[i].key, inner);
        }
    } else if (value->kind == VALUE_LIST) {
        Value *items = NEW_ARRAY(j->arena, Value, value->len);
        size_t kept = 0;
        for (size_t i = 0; i < value->len; i++) {
            items[kept] = value->as.items[i];
            kept += drop_variables(j, &items[kept]);
        }
        value->as.items = items;
        value->len = kept;
    }
    return true;
}

static Str identity(Arena *a, const Diag *d)
{
    Span at = diag_blamed_span(d, a);
    return str_format(a, "%p %u %.*s", (const void *)at.source, at.start, STR_ARG(d->message));
}

/* `semverCompare` fails on "${VERSION}", and will not on the real value. A failure that stays the
 * same when such values are left out does not come from them. */
static void render_without_variables(Judge *j, const Evaluation *given)
{
    ChartRun *other = arena_copy(j->arena, j->run, sizeof *j->run);
    drop_variables(j, &other->given);
    bool has_failure = false;
    VEC_EACH (d, &given->diags.list)
        has_failure |= !(*d)->subject.len && (*d)->severity == SEVERITY_ERROR;
    if (!j->has_variables || !has_failure)
        return;
    const Evaluation *evaluation = chart_evaluate(other, j->arena, value_nil(), 0);
    VEC_EACH (d, &evaluation->diags.list)
        map_add(j->arena, &j->without, identity(j->arena, *d));
}

static bool is_the_charts(const Judge *j, Span at)
{
    if (!at.source || at.source == j->install->owner->document.source)
        return !at.source;
    VEC_EACH (unit, &j->run->engine->units)
        if (at.source == (*unit)->chart->values_source)
            return true;
    /* values-prod.yaml often lies in the chart's folder. */
    VEC_EACH (document, &j->install->given.documents)
        if (at.source == document->span.source)
            return j->install->chart->unpacked &&
                   path_within(at.source->path, j->install->chart->path);
    VEC_EACH (unit, &j->run->engine->units)
        if (path_within(at.source->path, (*unit)->chart->path) || str_is((*unit)->chart->path, "."))
            return true;
    return false;
}

static bool rests_on_a_variable(const Judge *j, const Diag *d, Span blamed)
{
    if (!j->has_variables)
        return false;
    const Check *check = check_of(d->rule);
    bool is_about_render = check->on_values || check->on_template_error || check->on_yaml_error;
    if (is_about_render)
        return !map_has(&j->without, identity(j->arena, d));
    return text_is_open(span_text(d->at)) || text_is_open(span_text(blamed)) ||
           text_is_open(d->message);
}

/* More values could supply what is missing, or switch the template's branch off. */
static bool rests_on_unknown_values(const Judge *j, const Diag *d, bool is_charts)
{
    const Check *check = check_of(d->rule);
    bool is_a_lack = d->is_absence || d->asks_for_values || check->finds == FINDS_MISSING_FIELD ||
                     check->on_release || check->on_template_error;
    return j->install->unknown_values.len && (is_charts || is_a_lack);
}

static bool is_about_the_cluster(const Judge *j, const Diag *d)
{
    const Check *check = check_of(d->rule);
    return j->run->context->facts->given && (check->on_environment || check->on_given_object);
}

/* Nobody can edit a downloaded chart, and a value that is missing belongs in the release. */
static void tie_to_release(const Judge *j, const Diag *d, bool is_charts, Finding *f, Arena *kept)
{
    const Object *owner = j->install->owner;
    const Node *annotations = node_at(owner->root, "metadata.annotations");
    Str ignored[] = {f->ignored_rules, node_text(node_get(annotations, "preflight/ignore"))};
    if (ignored[1].len)
        f->ignored_rules = str_join(kept, ignored, 2, S(","));
    if (!is_charts)
        return;
    Place release = place_from_span(kept, j->install->at);
    if (j->install->chart->unpacked || d->asks_for_values) {
        Place in_chart = f->at;
        in_chart.message = S("in the chart");
        f->at = release;
        VEC_PUSH(kept, &f->related, in_chart);
    } else {
        release.message =
            str_format(kept, "with the values of %.*s", STR_ARG(object_title(j->arena, owner)));
        VEC_PUSH(kept, &f->related, release);
    }
}

void gitops_findings_report(const Install *install, const ChartRun *run, const Evaluation *given,
                            Report *report)
{
    Judge j = {run->arena, install, run};
    render_without_variables(&j, given);
    VEC_EACH (each, &given->diags.list) {
        const Diag *d = *each;
        Span blamed = diag_blamed_span(d, j.arena);
        bool is_charts = is_the_charts(&j, blamed);
        bool is_authors_concern =
            is_charts && d->severity < SEVERITY_ERROR && !is_about_the_cluster(&j, d);
        bool follows_refusal =
            given->refusals.len && check_of(d->rule)->finds == FINDS_MISSING_FIELD;
        if (is_authors_concern || follows_refusal || rests_on_unknown_values(&j, d, is_charts))
            continue;
        if (rests_on_a_variable(&j, d, blamed)) {
            report_unchecked(
                report,
                str_concat(j.arena, S("the chart of "), object_title(j.arena, install->owner)),
                "some of its values are variables that only the cluster can fill in");
            continue;
        }
        Finding *f = report_add_diag(report, d);
        tie_to_release(&j, d, is_charts, f, report->arena);
        /* The other releases of the repository may bring what the cluster lacks today. */
        bool is_doubtful = is_about_the_cluster(&j, d) ||
                           node_is_true(node_at(install->owner->root, "spec.suspend"));
        if (is_doubtful)
            f->severity = MIN(f->severity, SEVERITY_WARNING);
    }
}

/* Fills the blanks that may be behind a finding, and renders again. */
#include "search/branches/judge/given.h"

#include "search/branches/judge/cure.h"
#include "search/branches/judge/shrink.h"
#include "search/branches/judge/table.h"

enum { RENDERS_OF_A_CHART = 16, ERRORS_EXPLAINED = 16 };

typedef struct {
    Worker *worker;
    Arena *a;
    size_t renders;
} Excuser;

static const Outcome *render_all(Excuser *e, Scenario scenario)
{
    e->renders++;
    return probe(e->worker, (Pages){0}, scenario, PROBE_WHOLE | PROBE_RELEASE);
}

static const Diag *find_in(const Outcome *outcome, const Finding *f)
{
    VEC_EACH (d, &outcome->diags.list)
        if (strcmp((*d)->rule, f->rule) == 0 && str_eq((*d)->message, f->message))
            return *d;
    return NULL;
}

/* The path of the blank, or an empty one. */
static KeyPath find_blank(Excuser *e, const Finding *f, Str name)
{
    VEC_EACH (page, &e->worker->subject->pages) {
        if (!str_contains(page->template->file->source->text, name))
            continue;
        Outcome *traced =
            probe(e->worker, (Pages){{page}, 1}, (Scenario){0}, PROBE_TRACED | PROBE_UNCHECKED);
        Scenario fills = cure_blank_guards(e->worker, e->a, traced, name);
        for (size_t i = 0; i < fills.len && e->renders < RENDERS_OF_A_CHART; i++) {
            const Outcome *filled = render_all(e, (Scenario){&fills.items[i], 1});
            if (!filled->cut && !filled->failures.len && !filled->unparsable && !find_in(filled, f))
                return fills.items[i].path;
        }
    }
    return (KeyPath){0};
}

typedef struct {
    Worker *worker;
    Pages page;
    const Finding *error;
} Filling;

static bool cures(void *context, Scenario fills)
{
    const Filling *f = context;
    const Outcome *outcome = probe(f->worker, f->page, fills, PROBE_TRACED);
    return fills.len && !outcome->cut && !outcome->failures.len && !outcome->unparsable &&
           !find_in(outcome, f->error);
}

/* Fills the one blank that the error's page prints, if that cures it. Else it is empty. */
static Scenario fill_printed_blank(Excuser *e, const Finding *error)
{
    VEC_EACH (page, &e->worker->subject->pages) {
        if (!finding_names_file(error, page->template->file->source->path))
            continue;
        Filling filling = {e->worker, {{page}, 1}, error};
        Outcome *traced = probe(e->worker, filling.page, (Scenario){0}, PROBE_TRACED);
        if (!find_in(traced, error))
            continue;
        Scenario fills = cure_blanks(e->worker, e->a, traced, BLANKS_AND_EMPTY);
        if (!cures(&filling, fills))
            break;
        fills = shrink(e->a, fills, cures, &filling);
        return fills.len == 1 ? fills : (Scenario){0};
    }
    return (Scenario){0};
}

static size_t count_refusals(const Outcome *outcome)
{
    size_t count = 0;
    VEC_EACH (failure, &outcome->failures)
        count += failure->error.kind == TEMPLATE_ERROR_REFUSED;
    return count;
}

/* Another file has `fail "set domain"`, so Helm never sends the host `shop.` of this one. */
static bool is_asked_for(Excuser *e, Scenario fill)
{
    unsigned mode = PROBE_WHOLE | PROBE_UNCHECKED;
    size_t before = count_refusals(probe(e->worker, (Pages){0}, (Scenario){0}, mode));
    if (!before)
        return false;
    const Outcome *filled = probe(e->worker, (Pages){0}, fill, mode);
    return !filled->cut && count_refusals(filled) < before;
}

/* "`-config` is no valid name" does not tell that `service.name` is blank. */
static void name_blanks(Excuser *e, const Subject *subject, Report *report)
{
    size_t explained = 0;
    VEC_EACH (each, &report->findings) {
        Finding *f = *each;
        if (table_row(check_of(f->rule)->finds) != ROW_VALUE || f->severity != SEVERITY_ERROR ||
            f->witness.values_json.len || !f->rendered.len || explained++ >= ERRORS_EXPLAINED)
            continue;
        if (!e->worker)
            e->worker = worker_new(e->a, subject);
        Scenario fill = fill_printed_blank(e, f);
        if (!fill.len)
            continue;
        Str blank = keypath_text(e->a, fill.items[0].path);
        if (is_asked_for(e, fill)) {
            f->severity = SEVERITY_NOTE;
            f->help =
                str_format(report->arena, "set `%.*s`, which the chart asks for", STR_ARG(blank));
        } else {
            f->help =
                str_format(report->arena,
                           "give `%.*s` a default, or ask the chart's user for it with `required`",
                           STR_ARG(blank));
        }
        f->cause = str_hash(blank);
        f->cause_spans_objects = true;
    }
}

void given_excuse_blanks(const Subject *subject, Arena *a, Report *report)
{
    Excuser e = {.a = a};
    if (subject->chart->given.as.map->len)
        return;
    name_blanks(&e, subject, report);
    VEC_EACH (each, &report->findings) {
        Finding *f = *each;
        if (check_of(f->rule)->finds != FINDS_BROKEN_REFERENCE || f->severity == SEVERITY_NOTE ||
            f->witness.values_json.len || e.renders >= RENDERS_OF_A_CHART)
            continue;
        if (!e.worker)
            e.worker = worker_new(a, subject);
        const Diag *d = find_in(render_all(&e, (Scenario){0}), f);
        Str name = d ? str_copy(a, span_text(d->at)) : S("");
        name = str_strip_suffix(str_strip_prefix(name, S("\"")), S("\""));
        KeyPath blank = name.len ? find_blank(&e, f, name) : (KeyPath){0};
        if (!blank.len)
            continue;
        f->severity = SEVERITY_NOTE;
        VEC_PUSH(report->arena, &f->notes,
                 str_format(report->arena, "it goes away once `%.*s`, which is blank, is set",
                            STR_ARG(keypath_text(a, blank))));
    }
}

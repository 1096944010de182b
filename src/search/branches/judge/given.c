/* Fills the blank of each condition around the missing name, and renders the chart again. */
#include "search/branches/judge/given.h"

#include "search/branches/judge/cure.h"

enum { RENDERS_OF_A_CHART = 16 };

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

void given_excuse_blanks(const Subject *subject, Arena *a, Report *report)
{
    Excuser e = {.a = a};
    if (subject->chart->given.as.map->len)
        return;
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

/* Fills the blank of each condition around the missing name, and renders the chart again. */
#include "search/branches/judge/given.h"

#include "search/branches/judge/cure.h"

enum { RENDERS_OF_A_CHART = 8, TRIES_OF_A_CHART = 100 }; /* a try renders one page */

typedef struct {
    Worker *worker;
    Arena *a;
    size_t renders, tries;
} Excuser;

/* The finding's own page is traced, since a rule may ask where a name came from. */
static const Outcome *render_all(Excuser *e, const Finding *f, Scenario scenario)
{
    Pages traced = {0};
    VEC_EACH (page, &e->worker->subject->pages)
        if (!traced.len && finding_names_file(f, page->template->file->source->path))
            traced.items[traced.len++] = page;
    e->renders++;
    return probe(e->worker, traced, scenario, PROBE_WHOLE | PROBE_RELEASE | PROBE_TRACED);
}

static const Diag *find_in(const Outcome *outcome, const Finding *f)
{
    VEC_EACH (d, &outcome->diags.list)
        if (strcmp((*d)->rule, f->rule) == 0 && str_eq((*d)->message, f->message))
            return *d;
    return NULL;
}

static Outcome *render_page(Excuser *e, const Page *page, Scenario scenario, unsigned mode)
{
    return probe(e->worker, (Pages){{page}, 1}, scenario, mode | PROBE_UNPARSED);
}

static Str text_of(const Outcome *outcome)
{
    return outcome->texts.len ? str_trim(outcome->texts.items[0]->text) : S("");
}

/* The blanks that may keep this page from writing the name: those around it, or where a helper
 * makes the name, all of a page that writes nothing. */
static Scenario blanks_of(Excuser *e, const Page *page, Str name)
{
    Outcome *traced = render_page(e, page, (Scenario){0}, PROBE_TRACED);
    return cure_blank_guards(e->worker, e->a, traced, text_of(traced).len ? name : S(""));
}

static bool cures(Excuser *e, const Page *page, Scenario fill, const Finding *f, Str name)
{
    if (e->tries++ >= TRIES_OF_A_CHART ||
        !str_contains(text_of(render_page(e, page, fill, 0)), name))
        return false;
    const Outcome *filled = render_all(e, f, fill);
    return !filled->cut && !filled->failures.len && !filled->unparsable && !find_in(filled, f);
}

/* The path of the blank, or an empty one. */
static KeyPath find_blank(Excuser *e, const Finding *f, Str name)
{
    VEC_EACH (page, &e->worker->subject->pages) {
        Scenario fills = page->switches.len ? (Scenario){0} : blanks_of(e, page, name);
        for (size_t i = 0; i < fills.len && e->renders < RENDERS_OF_A_CHART; i++)
            if (cures(e, page, (Scenario){&fills.items[i], 1}, f, name))
                return fills.items[i].path;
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
        const Diag *d = find_in(render_all(&e, f, (Scenario){0}), f);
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

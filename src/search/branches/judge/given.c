/* Fills the blank of each condition around the missing name, and renders the chart again. */
#include "search/branches/judge/given.h"

#include "search/branches/judge/cure.h"

enum { RENDERS_OF_A_CHART = 8, TRIES_OF_A_CHART = 100 }; /* a try renders one page */

typedef struct {
    Worker *worker;
    Arena *a;
    size_t renders, tries;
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

/* The blanks that may keep a page from writing what is missing: those around a key's name, and all
 * those of a page that writes nothing. */
static Scenario blanks_of(Excuser *e, const Page *page, Str name)
{
    Outcome *traced =
        probe(e->worker, (Pages){{page}, 1}, (Scenario){0}, PROBE_TRACED | PROBE_UNPARSED);
    bool is_silent = !traced->texts.len || !str_trim(traced->texts.items[0]->text).len;
    if (!is_silent && !name.len)
        return (Scenario){0};
    return cure_blank_guards(e->worker, e->a, traced, is_silent ? S("") : name);
}

static bool makes_the_named_object(Excuser *e, const Outcome *outcome, const Finding *f)
{
    VEC_EACH (object, &outcome->release.objects) {
        Str title =
            str_format(e->a, "%.*s `%.*s`", STR_ARG((*object)->kind), STR_ARG((*object)->name));
        if (str_contains(f->message, title))
            return true;
    }
    return false;
}

/* `name` is empty if a probe cannot show the finding, as when its rule compares two renders. Then
 * the object that it names must appear. */
static bool cures(Excuser *e, const Page *page, Scenario fill, const Finding *f, Str name)
{
    if (e->tries++ >= TRIES_OF_A_CHART)
        return false;
    const Outcome *alone = probe(e->worker, (Pages){{page}, 1}, fill, PROBE_RELEASE);
    if (!name.len)
        return makes_the_named_object(e, alone, f);
    if (!alone->texts.len || !str_contains(alone->texts.items[0]->text, name))
        return false;
    const Outcome *filled = render_all(e, fill);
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
        const Diag *d = find_in(render_all(&e, (Scenario){0}), f);
        Str name = d ? str_copy(a, span_text(d->at)) : S("");
        name = str_strip_suffix(str_strip_prefix(name, S("\"")), S("\""));
        KeyPath blank = find_blank(&e, f, name);
        if (!blank.len)
            continue;
        f->severity = SEVERITY_NOTE;
        VEC_PUSH(report->arena, &f->notes,
                 str_format(report->arena, "it goes away once `%.*s`, which is blank, is set",
                            STR_ARG(keypath_text(a, blank))));
    }
}

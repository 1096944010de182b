/* Most kinds take names of 253 characters, so only the pages of the others are rendered. */
#include "search/branches/ordinary/long_name.h"

#include "search/branches/judge/witness.h"

enum {
    DEFAULT_LENGTH = 12, /* of `release-name`, which has been tried */
    USUAL_LENGTH = 30,
    HELM_LENGTH = 53,
};

static Scenario named(Arena *a, size_t length)
{
    char *name = memset(arena_bytes(a, length), 'r', length);
    return scenario_of(
        a, (Choice){KEYPATH_RELEASE, value_string((Str){name, length}), BASIS_EXACT, 0});
}

static bool has_short_names(const Page *page)
{
    Str text = page->template->file->source->text;
    bool is_service =
        str_contains(text, S("kind: Service\n")) || str_contains(text, S("kind: Service\r"));
    return !page->helm->unit->parent && (is_service || str_contains(text, S("kind: Job")) ||
                                         str_contains(text, S("kind: CronJob")));
}

static Diag *refusal_at(Worker *worker, const Page *page, size_t length, unsigned mode)
{
    Outcome *outcome = probe(worker, (Pages){{page}, 1}, named(worker->arena, length), mode);
    VEC_EACH (d, &outcome->diags.list) {
        bool is_about_a_value =
            (*d)->severity == SEVERITY_ERROR && check_of((*d)->rule)->finds == FINDS_BAD_VALUE;
        if (is_about_a_value && str_contains(span_text((*d)->at), S("rrrrrrrrrrrr")))
            return *d;
    }
    return NULL;
}

/* A name of length `fails` is refused. */
static size_t longest_that_works(Worker *worker, const Page *page, size_t fails)
{
    size_t works = DEFAULT_LENGTH - 1;
    while (works + 1 < fails) {
        size_t middle = (works + fails) / 2;
        if (refusal_at(worker, page, middle, 0))
            fails = middle;
        else
            works = middle;
    }
    return works;
}

Finding *long_name_try(Worker *worker)
{
    const Subject *subject = worker->subject;
    const Page *tightest = NULL;
    size_t longest = HELM_LENGTH;
    if (subject->context->options->release.len || subject->is_refused)
        return NULL;
    VEC_EACH (page, &subject->pages) {
        if (longest < DEFAULT_LENGTH || !has_short_names(page) ||
            !refusal_at(worker, page, longest, 0))
            continue;
        longest = longest_that_works(worker, page, longest);
        tightest = page;
    }
    Diag *d = tightest && longest >= DEFAULT_LENGTH
                  ? refusal_at(worker, tightest, longest + 1, PROBE_TRACED)
                  : NULL;
    if (!d)
        return NULL;
    d->message = str_format(
        d->arena,
        "this is too long with a release name of more than %zu characters; Helm allows %d", longest,
        HELM_LENGTH);
    d->severity = longest < USUAL_LENGTH ? SEVERITY_WARNING : SEVERITY_NOTE;
    d->blame = BLAME_USE;
    diag_help(d, "shorten the release's part with `trunc` before the rest is added");
    Finding *finding = finding_from_diag(worker->arena, d);
    finding->witness = witness_setting(worker, named(worker->arena, longest + 1));
    return finding;
}

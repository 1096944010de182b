/* Tries each proposed edit: renders it, and takes the cheapest that leaves the document clean. */
#include "search/fix/cure.h"

#include "base/core/effort.h"
#include "search/fix/made_up.h"
#include "search/fix/propose.h"
#include "search/fix/rivals.h"
#include "syntax/yaml/outline.h"

enum { ORDINARY_STEPS = 200000, BYTES_PER_STEP = 32 };

typedef struct {
    Fixer *fixer;
    Arena *arena;
    Site site;
    const Draft *start;
    const Document *original;
    const Diag *fault;
    int trials;
    bool is_in_doubt; /* a sound edit was found, but may not be the right one */
    Str choices;
} Search;

typedef struct {
    const Draft *draft;
    const Document *document;
    const Diag *next; /* a structural fault that is left; NULL when clean */
    size_t complaints;
    int cost;
} Trial;

typedef VEC(Trial) Trials;

FixPages fixer_render(Fixer *fixer, Arena *a, const void *setting, const Draft *draft, bool traced)
{
    /* Fixes that were asked for have a budget of their own, and a larger one. */
    const Options *options = fixer->subject->context->options;
    if (options->fix || options->diff)
        effort_exchange((Effort){0});
    FixPages pages = fixer->subject->render(fixer->subject, a, setting, draft, traced);
    VEC_EACH (page, &pages) {
        /* Text is the measure of an ordinary template; one that loops may write next to none. */
        uint64_t work = (page->steps - MIN(page->steps, ORDINARY_STEPS)) * BYTES_PER_STEP;
        fixer->bytes_left -= MIN(fixer->bytes_left, work + (page->text ? page->text->text.len : 0));
    }
    return pages;
}

bool fixer_is_harmless(Fixer *fixer, const void *setting, const Draft *before, const Draft *after)
{
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    FixPages old = fixer_render(fixer, a, setting, before, false);
    FixPages new = fixer_render(fixer, a, setting, after, false);
    bool harmless = old.len == new.len;
    for (size_t i = 0; harmless && i < old.len; i++) {
        if (old.items[i].text && new.items[i].text &&
            str_eq(old.items[i].text->text, new.items[i].text->text))
            continue;
        Verdict was = verdict_new(fixer->subject, a, old.items[i]);
        Verdict is = verdict_new(fixer->subject, a, new.items[i]);
        harmless = verdict_is_harmless(&was, &is);
    }
    scratch_close(&scratch);
    return harmless;
}

/* Another fault that the document had from the start is not this edit's to cure. */
static bool was_there(const Search *s, const Diag *fault)
{
    VEC_EACH (old, &s->original->faults)
        if (*old != s->fault && fault_is_same(s->arena, *old, fault))
            return true;
    return false;
}

/* `# {{ toYaml . | indent 4 }}` was meant to be gone. An edit that makes it parse revives it. */
static bool rewrites_a_comment(const Proposal *proposal)
{
    Str before = proposal->file->text, after = proposal->text, old, new;
    while (str_next_line(&before, &old) && str_next_line(&after, &new))
        if (str_starts(str_trim_left(old), S("#")) && str_contains(old, S("indent")) &&
            !str_eq(str_trim_left(old), str_trim_left(new)))
            return true;
    return false;
}

static bool run_trial(Search *s, const Draft *draft, const Proposal *proposal, Trial *out)
{
    const FixSubject *subject = s->fixer->subject;
    if (++s->trials > FIX_TRIAL_LIMIT || !s->fixer->bytes_left || rewrites_a_comment(proposal) ||
        (subject->is_editable && !subject->is_editable(subject, proposal->file->path)))
        return false;
    Draft *step = draft_add(s->arena, draft, proposal->file, proposal->text, s->site.owner);
    step->is_as_advised = proposal->cost == SHIFT_COST;
    draft = step;
    FixPages pages = fixer_render(s->fixer, s->arena, s->site.setting, draft, true);
    if (s->site.page >= pages.len)
        return false;
    Verdict verdict = verdict_new(subject, s->arena, pages.items[s->site.page]);
    if (s->site.document >= verdict.documents.len)
        return false;
    *out = (Trial){.draft = draft,
                   .document = verdict_document(&verdict, s->site.document),
                   .cost = proposal->cost};
    VEC_EACH (fault, &out->document->faults) {
        if (was_there(s, *fault))
            continue;
        out->complaints++;
        /* An edit may uncover faults in values, but must not take a key from where it is needed. */
        bool took_a_key =
            s->original->parses && check_of((*fault)->rule)->finds == FINDS_MISSING_FIELD;
        if (!out->next && (took_a_key || fault_is_structural(*fault)))
            out->next = *fault;
    }
    if (!s->original->parses)
        return true;
    return !out->next &&
           document_count_structural(out->document) < document_count_structural(s->original);
}

static int compare_trials(const void *a, const void *b)
{
    const Trial *left = a, *right = b;
    if (!left->next != !right->next)
        return left->next ? 1 : -1;
    if (left->complaints != right->complaints)
        return left->complaints < right->complaints ? -1 : 1;
    size_t left_over = document_count_structural(left->document);
    size_t right_over = document_count_structural(right->document);
    if (left_over != right_over)
        return left_over < right_over ? -1 : 1;
    if (left->cost != right->cost)
        return left->cost - right->cost;
    return str_cmp(left->draft->after->text, right->draft->after->text);
}

static bool passes_guards(Search *s, const Draft *draft)
{
    VEC_EACH (guard, &s->fixer->guards)
        if (!fixer_is_harmless(s->fixer, *guard, s->start, draft))
            return false;
    const void *own = s->site.whole ? s->site.whole : s->site.setting;
    return own == s->fixer->guards.items[0] || fixer_is_harmless(s->fixer, own, s->start, draft);
}

static bool has_equal(Search *s, const Trials *trials, const Trial *best)
{
    for (const Trial *other = best + 1; other < trials->items + trials->len; other++)
        if (!other->next && other->complaints == best->complaints && other->cost == best->cost &&
            !document_means_the_same(best->document, other->document) &&
            passes_guards(s, other->draft))
            return true;
    return false;
}

static size_t changed_lines(const Draft *step)
{
    Str before = step->before->text, after = step->after->text, old, new;
    size_t count = 0;
    while (str_next_line(&before, &old) && str_next_line(&after, &new))
        count += !str_eq(old, new);
    return count;
}

static size_t count_oddities(Arena *a, const Document *document)
{
    return outline_count_odd_steps(a, document->text) + outline_count_odd_lists(a, document->text);
}

/* Whether `a` is nearer to what a person would write than `b`: it keeps to the document's usual
 * step of indentation, or else touches fewer lines. */
static bool is_more_natural(Search *s, const Trial *a, const Trial *b)
{
    size_t odd_in_a = count_oddities(s->arena, a->document);
    size_t odd_in_b = count_oddities(s->arena, b->document);
    bool keeps_authors_number = b->cost == 0;
    if (odd_in_a != odd_in_b && !keeps_authors_number)
        return odd_in_a < odd_in_b;
    return changed_lines(a->draft) < changed_lines(b->draft);
}

/* Of the edits that give the meaning of `best`. */
static const Draft *most_natural_like(Search *s, const Trials *trials, const Trial *best)
{
    for (const Trial *other = best + 1; other < trials->items + trials->len; other++)
        if (!other->next && document_means_the_same(best->document, other->document) &&
            is_more_natural(s, other, best) && passes_guards(s, other->draft))
            best = other;
    return best->draft;
}

static size_t count_code_bytes(Str text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.len; i++)
        count += text.ptr[i] != ' ' && !char_is_digit(text.ptr[i]);
    return count;
}

/* It changes spaces and numbers, and no trim marker or function. */
static bool only_moves_lines(const Draft *step)
{
    return count_code_bytes(step->before->text) == count_code_bytes(step->after->text);
}

static bool is_clearly_right(Search *s, const Trials *trials, const Trial *best)
{
    bool has_witness = s->site.owner->witness.values_json.len > 0;
    if (has_witness && only_moves_lines(best->draft) &&
        made_up_value_decides(s->fixer->subject, s->arena, s->fault, s->original, best->document))
        return false;
    /* A trim marker, or a key that waits for an action, shows what the author meant. */
    bool follows_the_template = best->cost < SHIFT_COST && best->draft->previous == s->start;
    if (!follows_the_template) {
        Doubt doubt = rivals_search(s->fixer, s->arena, s->original, best->document);
        s->choices = doubt.choices;
        if (!doubt.is_clear)
            return false;
    }
    return !has_equal(s, trials, best);
}

static size_t lines_before(const Document *document, const Diag *fault)
{
    Span above = span_of(document->text.source, document->text.start, fault->at.start);
    return str_count_char(span_text(above), '\n');
}

/* Whether the edit has only uncovered a second fault. */
static bool makes_progress(const Document *before, const Diag *fault, const Trial *trial)
{
    return !before->parses && rule_is_about_layout(trial->next->rule) &&
           trial->next->severity == SEVERITY_ERROR &&
           (trial->document->parses ||
            lines_before(trial->document, trial->next) > lines_before(before, fault) + 1);
}

static const Draft *search(Search *s, const Draft *draft, const Document *document,
                           const Diag *fault, int depth)
{
    Proposals proposals = propose_for_fault(s->arena, fault);
    Trials trials = {0};
    Trial trial;
    VEC_EACH (proposal, &proposals.list)
        if (run_trial(s, draft, proposal, &trial))
            VEC_PUSH(s->arena, &trials, trial);
    sort_items(trials.items, trials.len, sizeof trial, compare_trials);
    VEC_EACH (next, &trials) {
        /* If the likeliest reading cannot be had safely, another reading is no substitute. */
        if (!trials.items[0].next &&
            !document_means_the_same(trials.items[0].document, next->document))
            continue;
        if (!next->next && passes_guards(s, next->draft)) {
            s->is_in_doubt = !is_clearly_right(s, &trials, next);
            return s->is_in_doubt ? NULL : most_natural_like(s, &trials, next);
        }
        if (!next->next || depth + 1 == FIX_CHAIN_LIMIT || !makes_progress(document, fault, next))
            continue;
        const Draft *cured = search(s, next->draft, next->document, next->next, depth + 1);
        if (cured || s->is_in_doubt)
            return cured;
    }
    return NULL;
}

/* Copies the steps above `start` out of the search's arena. */
static const Draft *keep(Fixer *fixer, const Draft *start, const Draft *draft)
{
    if (draft == start)
        return start;
    Arena *a = fixer->arena;
    const Draft *previous = keep(fixer, start, draft->previous);
    Draft *kept = draft_add(a, previous, draft_source(previous, draft->before),
                            str_copy(a, draft->after->text), draft->owner);
    kept->is_as_advised = draft->is_as_advised;
    return kept;
}

Cure cure_fault(Fixer *fixer, const Draft *draft, Site site, const Document *document,
                const Diag *fault)
{
    Scratch scratch;
    Search s = {.fixer = fixer,
                .arena = scratch_open(&scratch),
                .site = site,
                .start = draft,
                .original = document,
                .fault = fault,
                .trials = 0};
    const Draft *cured = search(&s, draft, document, fault, 0);
    if (cured)
        cured = keep(fixer, draft, cured);
    Cure cure = {.draft = cured, .choices = str_copy(fixer->arena, s.choices)};
    scratch_close(&scratch);
    return cure;
}

/* Cures the findings one by one, then holds the result against every explored setting. A setting
 * that it harms becomes a guard, and the search starts again. */
#include "search/fix/cure.h"

typedef struct {
    Finding *finding;
    const void *setting;
    const void *whole; /* see Site */
    Cure cure;
    const Finding *cured_by; /* when another's edits cure it too */
} Target;

typedef struct {
    Fixer fixer;
    VEC(Target) targets;
    const Draft *draft;
} Run;

static const Diag *find_fault(Arena *a, const Document *document, const Finding *f)
{
    VEC_EACH (fault, &document->faults) {
        if (strcmp((*fault)->rule, f->rule) != 0)
            continue;
        Span at = diag_blamed_span(*fault, a);
        if (str_eq(at.source->path, f->at.file) &&
            source_position(at.source, at.start).line == f->at.line)
            return *fault;
    }
    return NULL;
}

/* In text that was not rendered, the finding's line tells the document. */
static bool may_hold(Span document, const Finding *f)
{
    const Source *source = document.source;
    return source->trace || (source_position(source, document.start).line <= f->at.line &&
                             source_position(source, document.end).line >= f->at.line);
}

/* Whether the draft still shows the target's fault. If so, and `cured` is not NULL, seeks a cure.
 */
static bool locate(Fixer *fixer, const Draft *draft, const Target *target, Cure *cured)
{
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    FixPages pages = fixer_render(fixer, a, target->setting, draft, true);
    const Diag *fault = NULL;
    for (size_t p = 0; p < pages.len && !fault; p++) {
        if (!pages.items[p].text || !finding_names_file(target->finding, pages.items[p].text->path))
            continue;
        Verdict verdict = verdict_new(fixer->subject, a, pages.items[p]);
        for (size_t d = 0; d < verdict.documents.len && !fault; d++) {
            if (!may_hold(verdict.documents.items[d].text, target->finding))
                continue;
            const Document *document = verdict_document(&verdict, d);
            if ((fault = find_fault(a, document, target->finding)) && cured)
                *cured = cure_fault(fixer, draft,
                                    (Site){.setting = target->setting,
                                           .whole = target->whole,
                                           .page = p,
                                           .document = d,
                                           .owner = target->finding},
                                    document, fault);
        }
    }
    scratch_close(&scratch);
    return fault != NULL;
}

/* Unless the fault needs what another file does to the values. */
static void narrow_target(Fixer *fixer, Target *target)
{
    const FixSubject *subject = fixer->subject;
    Target near = {.finding = target->finding, .whole = target->setting};
    if (subject->narrow)
        near.setting = subject->narrow(subject, fixer->arena, target->setting, target->finding);
    if (near.setting && locate(fixer, NULL, &near, NULL))
        *target = near;
}

/* The owner of the first step after which the target's fault is gone. */
static const Finding *find_cure(Fixer *fixer, const Draft *draft, const Target *target)
{
    for (; draft; draft = draft->previous)
        if (locate(fixer, draft->previous, target, NULL))
            return draft->owner;
    return NULL;
}

static void cure_targets(Run *run)
{
    run->draft = NULL;
    VEC_EACH (target, &run->targets) {
        target->cure = (Cure){0};
        target->cured_by = NULL;
        if (!run->fixer.bytes_left)
            continue;
        if (!locate(&run->fixer, run->draft, target, &target->cure))
            target->cured_by = find_cure(&run->fixer, run->draft, target);
        else if (target->cure.draft)
            run->draft = target->cure.draft;
    }
}

static Finding *owner_for_page(const Draft *draft, Str path)
{
    for (; draft; draft = draft->previous)
        if (finding_names_file(draft->owner, path))
            return draft->owner;
    return NULL;
}

/* A cure for one layout fault in a document that did not parse before, and so hid it. */
static const Draft *cure_hidden(Run *run, Site site, Verdict *before, Verdict *after)
{
    if (before->documents.len != after->documents.len)
        return NULL;
    for (; site.document < after->documents.len; site.document++) {
        if (str_eq(span_text(before->documents.items[site.document].text),
                   span_text(after->documents.items[site.document].text)) ||
            verdict_document(before, site.document)->parses)
            continue;
        const Document *document = verdict_document(after, site.document);
        VEC_EACH (fault, &document->faults) {
            const Draft *cured =
                rule_may_have_fix((*fault)->rule, (*fault)->severity)
                    ? cure_fault(&run->fixer, run->draft, site, document, *fault).draft
                    : NULL;
            if (cured)
                return cured;
        }
    }
    return NULL;
}

/* So that a second run finds nothing more to do. */
static bool cure_one_hidden(Run *run, const void *setting)
{
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    FixPages old = fixer_render(&run->fixer, a, setting, NULL, false);
    FixPages new = fixer_render(&run->fixer, a, setting, run->draft, true);
    const Draft *cured = NULL;
    for (size_t p = 0; p < MIN(old.len, new.len) && !cured; p++) {
        Finding *owner =
            new.items[p].text ? owner_for_page(run->draft, new.items[p].text->path) : NULL;
        if (!owner)
            continue;
        Verdict before = verdict_new(run->fixer.subject, a, old.items[p]);
        Verdict after = verdict_new(run->fixer.subject, a, new.items[p]);
        cured =
            cure_hidden(run, (Site){.setting = setting, .page = p, .document = 0, .owner = owner},
                        &before, &after);
    }
    scratch_close(&scratch);
    run->draft = cured ? cured : run->draft;
    return cured != NULL;
}

static void cure_all_hidden(Run *run)
{
    const FixSubject *subject = run->fixer.subject;
    for (size_t i = 0; run->draft && i < subject->explored_count; i++)
        for (int n = 0; n < FIX_CHAIN_LIMIT && run->fixer.bytes_left; n++)
            if (!cure_one_hidden(run, subject->explored[i]))
                break;
}

static const void *find_harmed_setting(Run *run)
{
    const FixSubject *subject = run->fixer.subject;
    for (size_t i = 0; run->draft && i < subject->explored_count; i++)
        if (!fixer_is_harmless(&run->fixer, subject->explored[i], NULL, run->draft))
            return subject->explored[i];
    return NULL;
}

static void cure_and_verify(Run *run)
{
    for (int round = 0; round < FIX_ROUND_LIMIT; round++) {
        cure_targets(run);
        cure_all_hidden(run);
        const void *harmed = find_harmed_setting(run);
        if (!harmed)
            return;
        VEC_PUSH(run->fixer.arena, &run->fixer.guards, harmed);
    }
    run->draft = NULL;
}

void fix_subject(Arena *a, const FixSubject *subject, Report *report)
{
    bool in_earnest = subject->context->options->fix || subject->context->options->diff;
    Run run = {.fixer = {.subject = subject, .arena = a}};
    for (size_t i = 0; i < report->findings.len; i++) {
        Finding *f = report->findings.items[i];
        if (!rule_may_have_fix(f->rule, f->severity) ||
            (!in_earnest && run.targets.len == FIX_PREVIEW_LIMIT))
            continue;
        const void *setting = subject->witness(subject, a, f);
        if (setting)
            VEC_PUSH(a, &run.targets, (Target){.finding = f, .setting = setting, .cured_by = NULL});
    }
    run.fixer.bytes_left = in_earnest ? FIX_BYTE_LIMIT : FIX_PREVIEW_BYTE_LIMIT;
    VEC_PUSH(a, &run.fixer.guards, subject->given);
    VEC_EACH (target, &run.targets)
        if (run.fixer.bytes_left)
            narrow_target(&run.fixer, target);
    if (in_earnest)
        cure_and_verify(&run);
    else
        cure_targets(&run);
    if (in_earnest && !run.fixer.bytes_left)
        report_unchecked(report, S("some fixes"),
                         "the search stops after rendering %d MiB; run it again for the rest",
                         FIX_BYTE_LIMIT >> 20);
    VEC_EACH (target, &run.targets)
        if (target->cure.choices.len)
            target->finding->help = str_copy(report->arena, target->cure.choices);
    draft_publish(a, run.draft, report, in_earnest);
    VEC_EACH (target, &run.targets)
        if (target->cured_by) {
            target->finding->edits = target->cured_by->edits;
            target->finding->help = target->cured_by->help;
        }
}

/* Pasted text in which a pack knows the words of a failure. */
#include "cluster/symptoms/symptoms.h"
#include "diag/secrets/mask.h"
#include "diag/secrets/said.h"
#include "lint/check.h"

/* A copy of the source, in which each line that is quoted is masked as a log is. */
typedef struct {
    const Source *source;
    char *text;
} Shown;

/* The matched words are the symptom's own, and names: only a credential is hidden there. */
static Span masked(Arena *a, Shown *shown, Span at)
{
    if (!shown->source) {
        shown->text = arena_copy(a, at.source->text.ptr, at.source->text.len);
        shown->source = source_new(a, at.source->path, (Str){shown->text, at.source->text.len});
    }
    Span window = mask_window(at);
    Str line = span_text(window);
    Marks strict = said_marks(a, line, SAID_BY_PROGRAM);
    Marks lenient = said_marks(a, line, SAID_BY_KUBERNETES);
    for (size_t i = window.start; i < window.end; i++) {
        bool is_matched = i >= at.start && i < at.end;
        if (marks_has(is_matched ? &lenient : &strict, at.source->text.ptr + i))
            shown->text[i] = '*';
    }
    return span_of(shown->source, at.start, at.end);
}

static void check_text(Lint *lint, Symptoms *symptoms, Shown *shown, Span text)
{
    Sightings sightings = symptoms_find(lint->arena, symptoms, span_text(text));
    bool knows_cause = sightings.len && sightings.items[0].symptom->level != SYMPTOM_STATE;
    VEC_EACH (seen, &sightings) {
        /* `CrashLoopBackOff` adds nothing to its cause. But a row of a table may be another pod's.
         */
        bool is_explained = knows_cause && seen->symptom->level == SYMPTOM_STATE;
        if (is_explained && !seen->names_pod)
            continue;
        Span at = span_of(text.source, text.start + seen->start, text.start + seen->end);
        Diag *d = lint_report(lint, masked(lint->arena, shown, at), "%.*s", STR_ARG(seen->cause));
        d->help = seen->help;
        if (is_explained)
            d->severity = SEVERITY_NOTE;
        diag_note(d, "to confirm it: preflight %.*s", STR_ARG(seen->confirm));
        if (seen->is_last)
            lint_unchecked(lint, str_concat(lint->arena, S("further findings like: "), seen->cause),
                           "one symptom is reported at most %d times", SYMPTOMS_MOST_SIGHTINGS);
    }
}

static void visit(Lint *lint, const Evidence *evidence)
{
    if (!evidence->texts.len)
        return;
    Symptoms *symptoms = symptoms_new(arena_child(lint->arena), lint->context->packs);
    Shown shown = {0};
    VEC_EACH (text, &evidence->texts)
        check_text(lint, symptoms, &shown, *text);
}

const Check check_known_symptom = {
    .id = "known-symptom",
    .severity = SEVERITY_WARNING,
    .summary = "a log, an event or an error has the words of a known failure",
    .why = "`preflight diagnose` holds pasted text against the symptoms in the rule packs. Words "
           "alone prove nothing, so the finding gives the likely cause and the command that "
           "confirms it.",
    .bad = "exec /usr/bin/agent: exec format error",
    .good = "agent: listening on :8080",
    .on_evidence = visit,
};

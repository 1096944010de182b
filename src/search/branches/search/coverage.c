/* Walks the files that are rendered and the helpers that something includes. */
#include "search/branches/search/coverage.h"

typedef struct {
    const uint8_t *arms;
    Report *report;
    bool lists_missed;
} Count;

static const char *const reasons[] = {
    [ARM_UNREACHED] = "it lies behind an arm that was not taken, or behind a failure",
    [ARM_FIXED] = "its condition depends on no value or flag",
    [ARM_EXCLUDED] = "a condition around it rules it out",
    [ARM_UNSOLVED] = "no values were found that turn its condition this way",
    [ARM_OUT_OF_BUDGET] = "the step budget ran out",
};

static void count_arm(Count *count, const Statement *branch, bool body)
{
    Coverage *coverage = &count->report->coverage;
    Arena *a = count->report->arena;
    uint8_t state = count->arms[template_arm(branch, body)];
    coverage->arms++;
    coverage->taken += state == ARM_TAKEN;
    if (state == ARM_TAKEN || !count->lists_missed)
        return;
    Position at = source_position(branch->span.source, branch->span.start);
    Str action = str_excerpt(a, span_text(branch->span), 100);
    VEC_PUSH(a, &coverage->missed,
             (MissedArm){str_copy(a, branch->span.source->path), at.line, at.column,
                         str_format(a, "%.*s: %s", STR_ARG(action), body ? "body" : "else"),
                         str_from(reasons[state])});
}

static bool is_branch(const Statement *s)
{
    return s->kind == STATEMENT_IF || s->kind == STATEMENT_WITH || s->kind == STATEMENT_RANGE;
}

static void count_body(Count *count, const Statement *s)
{
    for (; s; s = s->next) {
        if (!is_branch(s))
            continue;
        count_arm(count, s, true);
        count_arm(count, s, false);
        count_body(count, s->as.branch.body);
        count_body(count, s->as.branch.otherwise);
    }
}

/* A helper whose name is computed is known only by having run. */
static bool has_run(const uint8_t *arms, const Template *helper)
{
    const Statement *s = helper->body;
    while (s && !is_branch(s))
        s = s->next;
    return s &&
           (arms[template_arm(s, true)] == ARM_TAKEN || arms[template_arm(s, false)] == ARM_TAKEN);
}

void coverage_report(const Subject *subject, Arena *a, const uint8_t *arms, Report *report)
{
    Count count = {arms, report, subject->context->options->coverage};
    Map counted = {0};
    report->coverage.measured = true;
    VEC_EACH (page, &subject->pages)
        if (!page->is_notes && map_add(a, &counted, page->template->file->source->path))
            count_body(&count, page->template->body);
    VEC_EACH (file, &subject->files) {
        for (size_t i = 0; i < (*file)->define_count; i++) {
            const Template *helper = (*file)->defines[i];
            if (usage_reaches(subject->usage, helper) || has_run(arms, helper))
                count_body(&count, helper->body);
        }
    }
}

/* Renders as the given values are rendered, so that lineage is at hand when a rule asks. */
#include "search/joints/trial.h"

#include "lint/engine.h"
#include "search/trial/refusal.h"

bool trial_has_budget(JointTrials *t)
{
    t->was_cut |= t->bytes > JOINT_TEXT_LIMIT;
    return t->bytes <= JOINT_TEXT_LIMIT;
}

typedef struct {
    ChartRun *run;
    Arena *arena;
    Value overlay;
    Evaluation *rendered;
} Render;

static Render plan(JointTrials *t, Arena *a, Settings settings)
{
    Scenario scenario = scenario_join(a, settings.switches, settings.moves);
    const Subject *subject = t->subject;
    ChartRun *run = arena_copy(a, subject->chart, sizeof *run);
    run->target = probe_target(t->worker, a, scenario);
    run->target.only_files = settings.only_files;
    return (Render){run, a, scenario_overlay(a, scenario, subject->values, subject->root, NULL)};
}

/* It touches nothing of the trials, so any thread may run it. */
static void render(void *renders, size_t index, size_t thread)
{
    Render *r = (Render *)renders + index;
    (void)thread;
    r->rendered = chart_evaluate(r->run, r->arena, r->overlay, 0);
    r->rendered->release.namespace = r->run->target.namespace;
}

static Evaluation *charge(JointTrials *t, Evaluation *e)
{
    VEC_EACH (object, &e->release.objects)
        if (!(*object)->from_crds_folder)
            t->bytes += span_text((*object)->document).len;
    return e;
}

Evaluation *trial_render(JointTrials *t, Arena *a, Settings settings)
{
    Render only = plan(t, a, settings);
    render(&only, 0, 0);
    return charge(t, only.rendered);
}

void trial_render_each(JointTrials *t, Trial *trials, size_t count)
{
    Render *renders = NEW_ARRAY(t->arena, Render, count);
    for (size_t i = 0; i < count; i++)
        renders[i] = plan(t, trials[i].arena, trials[i].settings);
    pool_for(t->subject->context->pool, count, render, renders);
    for (size_t i = 0; i < count; i++)
        trials[i].rendered = charge(t, renders[i].rendered);
}

bool trial_is_whole(const Evaluation *e)
{
    return e->prepared && !e->release.incomplete && !chart_is_refused(e);
}

void trial_lint(JointTrials *t, Evaluation *e, Settings settings, const Release *unmoved)
{
    Settings without_moves = {settings.switches, .only_files = settings.only_files};
    if (!settings.moves.len)
        unmoved = &e->release;
    else if (!unmoved)
        unmoved = settings.switches.len ? &trial_render(t, e->diags.arena, without_moves)->release
                                        : &t->given->release;
    e->release.unmoved = unmoved;
    e->diags.list.len = 0;
    lint_release(lint_new(t->subject->context, &e->release, &e->diags));
}

Evaluation *trial_check(JointTrials *t, Arena *a, Settings settings, const Release *unmoved)
{
    Evaluation *e = trial_render(t, a, settings);
    if (!trial_is_whole(e))
        return NULL;
    trial_lint(t, e, settings, unmoved);
    return e;
}

bool trial_is_joint(const Diag *d)
{
    return check_of(d->rule)->finds == FINDS_BROKEN_REFERENCE && d->severity > SEVERITY_NOTE &&
           d->at.source;
}

Str trial_identity(Arena *a, const Diag *d)
{
    Str line = str_trim(span_text(source_line_at(d->at.source, d->at.start))), key, kind, rest;
    str_cut(line, ':', &key, &rest);
    str_cut(d->subject, '/', &kind, &rest);
    return str_format(a, "%s %.*s %.*s %.*s", d->rule, STR_ARG(d->at.source->path), STR_ARG(kind),
                      STR_ARG(rest.len && key.len < line.len ? key : S("")));
}

const Diag *trial_find_fault(Arena *a, const Evaluation *e, Str identity)
{
    for (size_t i = 0; e && i < e->diags.list.len; i++)
        if (trial_is_joint(e->diags.list.items[i]) &&
            str_eq(trial_identity(a, e->diags.list.items[i]), identity))
            return e->diags.list.items[i];
    return NULL;
}

/* Renders once more, noting only which arms and templates are entered. */
#include "lint/template/reached.h"

#include "template/engine/lineage.h"

typedef struct {
    Arena *arena;
    Map entered; /* by the address of an arm's or a template's first statement */
} Visits;

static Str address_of(const Statement *const *first)
{
    return (Str){(const char *)first, sizeof(void *)};
}

static void note(Visits *visits, const Statement *first)
{
    if (!map_has(&visits->entered, address_of(&first)))
        map_add(visits->arena, &visits->entered, str_copy(visits->arena, address_of(&first)));
}

static void on_branch(void *visits, const Trail *arm)
{
    note(visits, arm->body ? arm->branch->as.branch.body : arm->branch->as.branch.otherwise);
}

static void on_enter(void *visits, const Trail *call)
{
    if (call->template)
        note(visits, call->template->body);
}

static void render_all(const ChartRun *run, Visits *visits)
{
    Arena *a = visits->arena;
    Tracer tracer = {visits, .arms_only = true, .on_branch = on_branch, .on_enter = on_enter};
    RenderOptions options = {.tracer = &tracer, .deterministic = true};
    HelmRelease release;
    HelmError refusal;
    TemplateError error;
    Output output;
    if (!helm_prepare(helm_session_new(a, run->engine), a, run->given, &run->target, &release,
                      &refusal))
        return;
    VEC_EACH (template, &run->engine->templates)
        if (helm_renders(&release, template))
            helm_render_file(&release, a, template, &options, &output, &error);
}

/* The last statement that starts at or before an offset. */
typedef struct {
    uint32_t offset, start;
    bool is_reached;
} Nearest;

static void find_nearest(const Visits *visits, const Statement *first, Nearest *nearest)
{
    bool is_entered = map_has(&visits->entered, address_of(&first));
    for (const Statement *s = first; s && s->span.start <= nearest->offset; s = s->next) {
        if (s->span.start >= nearest->start)
            *nearest = (Nearest){nearest->offset, s->span.start, is_entered};
        bool holds_offset = !s->next || s->next->span.start > nearest->offset;
        bool has_arms =
            s->kind == STATEMENT_IF || s->kind == STATEMENT_WITH || s->kind == STATEMENT_RANGE;
        if (holds_offset && has_arms) {
            find_nearest(visits, s->as.branch.body, nearest);
            find_nearest(visits, s->as.branch.otherwise, nearest);
        }
    }
}

static bool is_reached(const ChartRun *run, const Visits *visits, Span at)
{
    if (at.source == run->engine->units.items[0]->chart->values_source)
        return false;
    Nearest nearest = {at.start, .is_reached = true};
    VEC_EACH (file, &run->engine->templates) {
        if (!file->parsed || file->parsed->source != at.source)
            continue;
        find_nearest(visits, file->parsed->root->body, &nearest);
        for (size_t i = 0; i < file->parsed->define_count; i++)
            find_nearest(visits, file->parsed->defines[i]->body, &nearest);
    }
    return nearest.is_reached;
}

void reached_keep(const ChartRun *run, Diags *diags)
{
    if (!diags->list.len)
        return;
    Scratch scratch;
    Visits visits = {scratch_open(&scratch)};
    size_t kept = 0;
    render_all(run, &visits);
    VEC_EACH (d, &diags->list)
        if (is_reached(run, &visits, (*d)->at))
            diags->list.items[kept++] = *d;
    diags->list.len = kept;
    scratch_close(&scratch);
}

/* Runs the rules that read a chart's templates without rendering them. */
#include "lint/template/static.h"

#include "lint/engine.h"
#include "lint/template/reached.h"
#include "lint/template/templates.h"

enum { NEARBY_LINES = 2 };

bool static_starts_line(Span span)
{
    const char *text = span.source->text.ptr;
    size_t at = span.start;
    while (at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t'))
        at--;
    return at == 0 || text[at - 1] == '\n';
}

/* Faults of one family on one line have one cause. */
typedef enum { FAMILY_LAYOUT, FAMILY_READ } Family;

static Str line_key(Arena *a, Family family, Str file, uint32_t line)
{
    return str_format(a, "%d:%u:%.*s", family, line, STR_ARG(file));
}

static Map reported_lines(Arena *a, const Report *report)
{
    Map lines = {0};
    VEC_EACH (finding, &report->findings) {
        Finding *f = *finding;
        Finds finds = check_of(f->rule)->finds;
        bool crashes = finds == FINDS_CRASH && f->severity > SEVERITY_NOTE;
        bool is_blank = finds == FINDS_MISSING_FIELD;
        Family family = crashes || is_blank ? FAMILY_READ : FAMILY_LAYOUT;
        /* A render has shown what the value does there, which says more than its type can. */
        if (f->witness.values_json.len && f->severity > SEVERITY_NOTE)
            map_put(a, &lines, line_key(a, FAMILY_READ, f->at.file, f->at.line), f);
        if (f->severity != SEVERITY_ERROR && !crashes && finds != FINDS_GLUED_LINES)
            continue;
        map_put(a, &lines, line_key(a, family, f->at.file, f->at.line), f);
        VEC_EACH (place, &f->related)
            map_put(a, &lines, line_key(a, family, place->file, place->line), f);
    }
    return lines;
}

/* The finding that a render gave for the same fault, or NULL. */
static Finding *find_rendered(Arena *a, const Map *lines, const Diag *d)
{
    Finds finds = check_of(d->rule)->finds;
    bool glued = finds == FINDS_GLUED_LINES;
    Family family = glued || finds == FINDS_BAD_LAYOUT ? FAMILY_LAYOUT : FAMILY_READ;
    uint32_t line = source_position(d->at.source, d->at.start).line;
    uint32_t reach = glued ? NEARBY_LINES : 0;
    Finding *found = NULL;
    for (uint32_t near = line - MIN(line, reach); !found && near <= line + reach; near++)
        found = map_get(lines, line_key(a, family, d->at.source->path, near));
    return found;
}

/* The render's finding shows an effect, such as a repeated key: this points at why. */
static void add_cause(Arena *a, Finding *effect, const Diag *cause)
{
    Place place = place_from_span(a, cause->at);
    place.message = str_copy(a, cause->message);
    VEC_PUSH(a, &effect->related, place);
}

struct StaticRules {
    const ChartRun *run;
    Diags diags; /* in an arena of its own */
};

StaticRules *static_rules_begin(const ChartRun *run)
{
    StaticRules *rules = NEW(run->arena, StaticRules);
    *rules = (StaticRules){run, {.arena = arena_child(run->arena)}};
    return rules;
}

void static_rules_check(StaticRules *rules)
{
    const ChartRun *run = rules->run;
    Lint *lint = lint_new(run->context, NULL, &rules->diags);
    FieldReads reads = {0};
    VEC_EACH (file, &run->engine->templates) {
        if (file->unit->parent || !file->parsed)
            continue;
        if (file->role == HELM_MANIFEST)
            lint_template(lint, run, file->parsed->root);
        reads_collect(lint->arena, file->parsed->root, &reads);
        for (size_t i = 0; i < file->parsed->define_count; i++) {
            if (file->role != HELM_NOTES)
                lint_template(lint, run, file->parsed->defines[i]);
            reads_collect(lint->arena, file->parsed->defines[i], &reads);
        }
    }
    lint_reads(lint, run, &reads);
    /* `check` is about one install, mostly of somebody else's chart. */
    if (run->context->options->mode == MODE_CHECK)
        reached_keep(run, &rules->diags);
}

static bool is_in_a_template(const ChartRun *run, Span at)
{
    VEC_EACH (file, &run->engine->templates)
        if (file->parsed && file->parsed->source == at.source)
            return true;
    return false;
}

/* A crash, a syntax error or a glued line already says what is wrong with its line. */
static bool shows_its_cause(const Finding *f)
{
    const Check *check = check_of(f->rule);
    return check_blocks(check) || check->finds == FINDS_GLUED_LINES;
}

void static_rules_report(StaticRules *rules, Report *report)
{
    Arena *a = rules->diags.arena;
    causes_merge(a, report);
    causes_show_loops(rules->run, report);
    Map lines = rules->diags.list.len ? reported_lines(a, report) : (Map){0};
    VEC_EACH (d, &rules->diags.list) {
        Finding *rendered = find_rendered(a, &lines, *d);
        if (!rendered || !is_in_a_template(rules->run, (*d)->at))
            report_add_diag(report, *d);
        else if (!shows_its_cause(rendered))
            add_cause(report->arena, rendered, *d);
    }
    VEC_EACH (item, &rules->diags.unchecked)
        report_unchecked(report, item->what, "%.*s", STR_ARG(item->why));
}

/* Parses a chart's templates and schemas: one on first use, or all at once on every core. Aliases
 * of one chart share the result for each file. */
#include "base/core/utf8.h"
#include "helm/chart/session.h"

typedef struct {
    const ChartFile *file;
    bool is_schema;
    bool is_read; /* else see `failure` */
    HelmError failure;
    const Source *source;
    TemplateFile *parsed;
    const TemplateError *error;
    bool is_numbered;
    const JsonSchema *schema;
    Str schema_error;
} Compiled;

typedef struct {
    const HelmEngine *engine;
    Arena **arenas;
} Compiler;

static void compile(const HelmEngine *engine, Arena *a, Compiled *c)
{
    Str text;
    TemplateError error;
    if (c->is_read || !(c->is_read = chart_file_read(a, c->file, &text, &c->failure)))
        return;
    if (c->is_schema) {
        c->schema = json_schema_compile(a, text, &c->schema_error);
        if (!c->schema && text_is_wide(text))
            c->schema_error = S("it is saved as UTF-16 or UTF-32; save it as UTF-8");
        return;
    }
    c->source = source_new(a, c->file->path, text);
    c->parsed = template_parse(a, c->source, &engine->parse, &error);
    if (!c->parsed)
        c->error = arena_copy(a, &error, sizeof error);
}

static Compiled *entry_for(HelmEngine *engine, const ChartFile *file, bool is_schema)
{
    MapEntry *entry = map_entry(engine->arena, &engine->compiled, file->path);
    if (!entry->value)
        entry->value = arena_copy(engine->arena, &(Compiled){.file = file, .is_schema = is_schema},
                                  sizeof(Compiled));
    return entry->value;
}

static Compiled *compiled(HelmEngine *engine, const ChartFile *file, bool is_schema,
                          HelmError *error)
{
    Compiled *c = entry_for(engine, file, is_schema);
    compile(engine, engine->arena, c);
    if (!c->is_read)
        *error = c->failure;
    return c->is_read ? c : NULL;
}

bool helm_compile_template(HelmEngine *engine, HelmTemplate *template, HelmError *error)
{
    if (template->source)
        return true;
    Compiled *c = compiled(engine, template->file, false, error);
    if (!c)
        return false;
    if (c->parsed && !c->is_numbered)
        engine->branch_count = template_number_branches(c->parsed, engine->branch_count);
    c->is_numbered = true;
    template->source = c->source;
    template->parsed = c->parsed;
    template->error = c->error;
    return true;
}

bool helm_compile_schema(HelmEngine *engine, HelmUnit *unit, HelmError *error)
{
    if (!unit->chart->schema || unit->schema_read)
        return true;
    const Compiled *c = compiled(engine, unit->chart->schema, true, error);
    if (!c)
        return false;
    unit->schema = c->schema;
    unit->schema_error = c->schema_error;
    unit->schema_read = true;
    return true;
}

static void compile_task(void *context, size_t index, size_t worker)
{
    const Compiler *compiler = context;
    compile(compiler->engine, compiler->arenas[worker],
            compiler->engine->compiled.items[index].value);
}

bool helm_engine_compile(HelmEngine *engine, Pool *pool, HelmError *error)
{
    /* Schemas first: one of them can take as long as all the templates. */
    VEC_EACH (unit, &engine->units)
        if ((*unit)->chart->schema)
            entry_for(engine, (*unit)->chart->schema, true);
    VEC_EACH (template, &engine->templates)
        entry_for(engine, template->file, false);
    pool_for(pool, engine->compiled.len, compile_task,
             &(Compiler){engine, pool_arenas(pool, engine->arena)});

    VEC_EACH (template, &engine->templates)
        if (!helm_compile_template(engine, template, error))
            return false;
    VEC_EACH (unit, &engine->units)
        if (!helm_compile_schema(engine, *unit, error))
            return false;
    return true;
}

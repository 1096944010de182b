/* From a session and values to the data that each template runs with. */
#include "helm/chart/coalesce.h"
#include "helm/chart/dependencies.h"
#include "helm/chart/files.h"
#include "helm/chart/lookup.h"
#include "helm/chart/objects.h"
#include "helm/chart/switch_key.h"
#include "helm/chart/values.h"

HelmSession *helm_session_new(Arena *a, HelmEngine *engine)
{
    HelmSession *session = NEW(a, HelmSession);
    *session = (HelmSession){.arena = a,
                             .engine = engine,
                             .defaults = NEW_ARRAY(a, Value, engine->units.len),
                             .files = NEW_ARRAY(a, Value, engine->units.len),
                             .templates = NEW_ARRAY(a, Value, engine->templates.len)};
    VEC_EACH (each, &engine->units) {
        const HelmUnit *unit = *each;
        session->defaults[unit->index] = value_deep_copy(a, unit->defaults);
        value_share(session->defaults[unit->index]);
        session->files[unit->index] =
            files_new(a, unit->chart, &engine->units.items[0]->chart->outside);
    }
    return session;
}

static bool link_templates(HelmSession *session, HelmVariant *variant, HelmError *error)
{
    HelmEngine *engine = session->engine;
    variant->set = template_set_new(session->arena, &engine->parse);
    variant->texts = text_cache_new(session->arena);
    VEC_EACH (template, &engine->templates) {
        if (!variant->enabled[template->unit->index])
            continue;
        if (!helm_compile_template(engine, template, error))
            return false;
        if (template->parsed)
            template_set_add(variant->set, template->parsed, template->name);
    }
    return true;
}

static const HelmVariant *find_variant(HelmSession *session, const Switches *switches,
                                       HelmError *error)
{
    Arena *a = session->arena;
    HelmEngine *engine = session->engine;
    HelmVariant *variant =
        map_get(&session->variants, (Str){(const char *)switches->units, switches->size});
    if (variant)
        return variant;
    variant = NEW(a, HelmVariant);
    variant->enabled = arena_copy(a, switches->units, switches->size);
    variant->charts = NEW_ARRAY(a, Value, engine->units.len);
    if (!dependencies_import(session, switches, &variant->defaults, error) ||
        !link_templates(session, variant, error))
        return NULL;
    for (size_t i = 0; i < engine->units.len; i++) {
        HelmUnit *unit = engine->units.items[i];
        if (!variant->enabled[i])
            continue;
        if (!helm_compile_schema(engine, unit, error))
            return NULL;
        variant->charts[i] = object_chart(a, unit, switches->dependencies[i], engine->helm_version);
        value_share(variant->charts[i]);
    }
    map_put(a, &session->variants, (Str){(const char *)variant->enabled, switches->size}, variant);
    return variant;
}

/* What all the charts of a release see alike. */
typedef struct {
    Value release, capabilities;
} Common;

static Value bind_unit(HelmRelease *release, Arena *a, const HelmUnit *unit, const Common *common)
{
    const GoType *type = object_values_type(release->engine->helm_version);
    ValueMap *root = value_map_new(a, 7), *subcharts = value_map_new(a, unit->children.len);
    VEC_EACH (child, &unit->children)
        if (release->enabled[(*child)->index])
            value_map_put(a, subcharts, (*child)->name,
                          value_map(&go_map, bind_unit(release, a, *child, common).as.map));
    Value values = helm_unit_values(release, unit);
    if (values.kind != VALUE_MAP)
        values = value_map(type, value_map_new(a, 0));
    values.type = type;
    value_map_put(a, root, S("Capabilities"), common->capabilities);
    value_map_put(a, root, S("Chart"), release->variant->charts[unit->index]);
    value_map_put(a, root, S("Files"), release->session->files[unit->index]);
    value_map_put(a, root, S("Release"), common->release);
    value_map_put(a, root, S("Subcharts"), value_map(&go_map, subcharts));
    value_map_put(a, root, S("Values"), values);
    return release->roots[unit->index] = value_map(type, root);
}

static bool bind_roots(HelmRelease *release, Arena *a, HelmError *error)
{
    const HelmEngine *engine = release->engine;
    Common common;
    if (!object_release(a, &release->target, &common.release, error) ||
        !object_capabilities(a, &release->target, engine->helm_version, &common.capabilities,
                             error))
        return false;
    release->steps = NEW(a, uint64_t);
    release->lookups = NEW(a, Lookups);
    *release->lookups = (Lookups){release->target.cluster, release->enabled, engine->units.len,
                                  release->target.is_upgrade};
    release->roots = NEW_ARRAY(a, Value, engine->units.len);
    bind_unit(release, a, engine->units.items[0], &common);
    return true;
}

static const HelmVariant *variant_for(HelmSession *session, Arena *a, Value given, HelmError *error)
{
    Str key = switch_key(session, a, given);
    const HelmVariant *variant = map_get(&session->decided, key);
    Switches switches;
    if (variant || !dependencies_decide(session, a, given, &switches, error))
        return variant;
    variant = find_variant(session, &switches, error);
    if (variant)
        map_put(session->arena, &session->decided, str_copy(session->arena, key), variant);
    return variant;
}

bool helm_prepare(HelmSession *session, Arena *a, Value given, const HelmTarget *target,
                  HelmRelease *out, HelmError *error)
{
    HelmEngine *engine = session->engine;
    const HelmUnit *root = engine->units.items[0];
    Value values = value_deep_copy(a, given);
    values.lineage = root->place;
    const HelmVariant *variant = variant_for(session, a, values, error);
    if (!variant)
        return false;
    Coalescer c = {.arena = a,
                   .helm_version = engine->helm_version,
                   .defaults = variant->defaults,
                   .enabled = variant->enabled,
                   .error = error};
    if (!coalesce_unit(&c, root, &values))
        return false;
    *out = (HelmRelease){.engine = engine,
                         .session = session,
                         .target = *target,
                         .values = values,
                         .enabled = variant->enabled,
                         .set = variant->set,
                         .variant = variant};
    return bind_roots(out, a, error);
}

Value helm_unit_values(const HelmRelease *release, const HelmUnit *unit)
{
    Value values = release->values;
    VEC_EACH (key, &unit->prefix) {
        const Value *inner = values.kind == VALUE_MAP ? value_map_get(values.as.map, *key) : NULL;
        values = inner ? *inner : value_nil();
    }
    return values;
}

HelmSchemaFaults helm_validate(const HelmRelease *release, Arena *a)
{
    HelmSchemaFaults all = {0};
    VEC_EACH (each, &release->engine->units) {
        const HelmUnit *unit = *each;
        JsonFaults faults = {0};
        if (release->enabled[unit->index] && unit->schema)
            json_schema_validate(unit->schema, a, helm_unit_values(release, unit), &faults);
        VEC_EACH (fault, &faults)
            VEC_PUSH(a, &all, (HelmSchemaFault){unit, *fault});
    }
    return all;
}

bool helm_renders(const HelmRelease *release, const HelmTemplate *template)
{
    const Map *only = release->target.only_files;
    return release->enabled[template->unit->index] && template->role != HELM_PARTIAL &&
           (!only || map_has(only, template->file->path));
}

/* Helm keeps one `$` for all the files of a chart, and changes its .Template for each. */
static Value root_for(const HelmRelease *release, Arena *a, const HelmTemplate *template,
                      Journal *journal)
{
    HelmSession *session = release->session;
    Value root = release->roots[template->unit->index];
    Value *current = &session->templates[template->index];
    if (current->kind == VALUE_NIL) {
        *current = object_template(session->arena, template, release->engine->helm_version);
        value_share(*current);
    }
    if (journal && root.as.map->shared)
        journal_save(journal, a, root.as.map);
    value_map_put(a, root.as.map, S("Template"), *current);
    return root;
}

/* Many files can each stay just under their own limit. */
static bool charge_release(const HelmRelease *release, Arena *a, uint64_t steps, Output *out,
                           TemplateError *error)
{
    *release->steps += steps + out->text.len / HELM_BYTES_PER_STEP;
    if (*release->steps <= HELM_STEP_LIMIT)
        return true;
    *out = (Output){0};
    *error = (TemplateError){
        .kind = TEMPLATE_ERROR_LIMIT,
        .message = str_format(
            a, "the chart's templates and their output pass the limit of %d steps in all",
            HELM_STEP_LIMIT)};
    return false;
}

bool helm_render_file(const HelmRelease *release, Arena *a, const HelmTemplate *template,
                      const RenderOptions *options, Output *out, TemplateError *error)
{
    *out = (Output){0};
    if (!template->parsed) {
        *error = *template->error;
        return false;
    }
    RenderOptions own = *options;
    own.texts = release->variant->texts;
    own.helm_version = release->engine->helm_version;
    own.memo = release->engine->memo;
    own.strip_no_value = true;
    own.host = release->lookups;
    size_t earlier_guesses = release->lookups->guess_count;
    const Template *top = template_set_find(release->set, template->name);
    Value root = root_for(release, a, template, options->journal);
    uint64_t steps = 0;
    own.steps_used = &steps;
    bool ok = !top || template_render(a, release->set, top, root, &own, out, error);
    if (!ok)
        error->follows_guess = release->lookups->guess_count > earlier_guesses;
    if (options->steps_used)
        *options->steps_used += steps;
    return (options->max_steps || charge_release(release, a, steps, out, error)) && ok;
}

/* A pack may name what another defines, so names are checked once all packs are there. */
#include "cluster/packs/format.h"
#include "cluster/packs/platform.h"

typedef struct {
    Arena *arena;
    const Packs *packs;
    const Platforms *platforms;
    const Source *source;
    RecordError *error;
    bool failed;
} Checker;

static void require(Checker *c, bool defined, const char *what, Str name)
{
    if (defined || c->failed)
        return;
    size_t start = str_find(c->source->text, name);
    Span at =
        start == STR_NONE ? span_of(c->source, 0, 0) : span_of(c->source, start, start + name.len);
    record_fail(c->arena, c->error, at, "no pack defines the %s `%.*s`", what,
                STR_ARG(str_excerpt(c->arena, name, 60)));
    c->failed = true;
}

static void check_hardware(Checker *c, Str id)
{
    require(c, !id.len || packs_hardware(c->arena, c->packs, id), "hardware", id);
}

static void check_place(Checker *c, Str id)
{
    require(c, platform_place(c->platforms, id), "place", id);
}

static void check_path(Checker *c, Str path)
{
    if (str_starts(path, S("{")))
        check_place(c, str_slice(path, 1, str_find_char(path, '}')));
}

static void check_distribution(Checker *c, Str id)
{
    bool defined = !id.len;
    VEC_EACH (distribution, &c->platforms->distributions)
        defined = defined || str_eq((*distribution)->id, id);
    require(c, defined, "distribution", id);
}

static void check_component(Checker *c, const Component *component)
{
    check_hardware(c, component->hardware);
    VEC_EACH (need, &component->mounts) {
        check_path(c, need->path);
        VEC_EACH (path, &need->alternatives)
            check_path(c, *path);
    }
    if (component->runtime_class) {
        VEC_EACH (id, &component->runtime_class->distributions)
            check_distribution(c, *id);
    }
    VEC_EACH (offer, &component->provides->labels) {
        check_hardware(c, offer->hardware);
        require(c, !offer->through.len || packs_component(c->arena, c->packs, offer->through),
                "component", offer->through);
    }
}

bool pack_check_references(Arena *a, const Packs *packs, const Pack *pack, const Source *source,
                           RecordError *error)
{
    Checker c = {.arena = a,
                 .packs = packs,
                 .platforms = platforms_gather(a, packs),
                 .source = source,
                 .error = error};
    VEC_EACH (component, &pack->components)
        check_component(&c, component);
    VEC_EACH (maker, &pack->operators) {
        VEC_EACH (operand, &maker->operands)
            check_hardware(&c, operand->hardware);
    }
    VEC_EACH (api, &pack->apis) {
        if (api->built_into.len)
            check_distribution(&c, api->built_into);
    }
    VEC_EACH (distribution, &pack->distributions) {
        VEC_EACH (location, &distribution->locations)
            check_place(&c, location->place);
    }
    return !c.failed;
}

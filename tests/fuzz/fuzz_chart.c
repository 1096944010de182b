/* A chart's own files: as an archive, or as sections between form feeds: .helmignore, then
 * Chart.yaml and values.yaml of a chart, its subchart and so on. */
#include "helm/engine.h"
#include "helm/glob.h"
#include "helm/ignore.h"
#include "helm/listing.h"
#include "helm/metadata.h"
#include "helm/values.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    Arena arena;
    Str text;
} Case;

enum { DEPTH = 3 };

static const Source *next_section(Case *c)
{
    Str text = {0};
    str_next(&c->text, '\f', &text);
    return source_new(&c->arena, S("section"), text);
}

static Chart *read_chart(Case *c, int depth)
{
    Arena *a = &c->arena;
    Chart *chart = NEW(a, Chart);
    HelmError error;
    if (depth == DEPTH || !metadata_read(a, next_section(c), NULL, &chart->metadata, &error) ||
        !values_parse(a, next_section(c), true, &chart->values, &error))
        return NULL;
    Chart *subchart = read_chart(c, depth + 1);
    if (subchart)
        VEC_PUSH(a, &chart->subcharts, subchart);
    return chart;
}

static void run(void *context)
{
    Case *c = context;
    Arena *a = &c->arena;
    HelmError error;
    HelmRelease release;
    IgnoreRules rules = {0};
    Loader loader = {.arena = a, .error = &error};
    listing_from_archive(&loader, S("app.tgz"), c->text, &(ChartFiles){0});

    const Source *patterns = next_section(c);
    glob_match(a, GLOB_FILES, patterns->text, S("conf/\xc3\xa9/a.ini"));
    if (ignore_parse(a, patterns, &rules, &error))
        ignore_matches(a, &rules, S("conf/a.ini"), false);

    const Chart *chart = read_chart(c, 0);
    for (int major = 3; chart && major <= 4; major++) {
        HelmEngine *engine = helm_engine_new(a, chart, major, major == 3, &error);
        if (engine)
            helm_prepare(helm_session_new(a, engine), a, values_empty(a), &(HelmTarget){0},
                         &release, &error);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Case c = {.arena.limit = 256 << 20, .text = {(const char *)data, size}};
    GuardFailure failure;
    guard_run(run, &c, &failure);
    arena_release(&c.arena);
    return 0;
}

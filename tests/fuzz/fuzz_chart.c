/* A chart's own files: as an archive, or as sections between form feeds: .helmignore, then
 * Chart.yaml and values.yaml of a chart, its subchart and so on. */
#include "helm/chart/engine.h"
#include "helm/chart/ignore.h"
#include "helm/chart/listing.h"
#include "helm/chart/metadata.h"
#include "helm/chart/values.h"
#include "syntax/glob/glob.h"
#include "tests/fuzz/harness.h"

enum { DEPTH = 3 };

static const Source *next_section(Arena *a, Str *rest)
{
    Str text = {0};
    str_next(rest, '\f', &text);
    return source_new(a, S("section"), text);
}

static Chart *read_chart(Arena *a, Str *rest, int depth)
{
    Chart *chart = NEW(a, Chart);
    HelmError error;
    if (depth == DEPTH ||
        !metadata_read(a, next_section(a, rest), NULL, &chart->metadata, &error) ||
        !values_parse(a, next_section(a, rest), true, &chart->values, &error))
        return NULL;
    Chart *subchart = read_chart(a, rest, depth + 1);
    if (subchart)
        VEC_PUSH(a, &chart->subcharts, subchart);
    return chart;
}

static void fuzz(Arena *a, Str input)
{
    HelmError error;
    HelmRelease release;
    IgnoreRules rules = {0};
    Loader loader = {.arena = a, .error = &error};
    listing_from_archive(&loader, S("app.tgz"), input, &(ChartFiles){0});

    const Source *patterns = next_section(a, &input);
    glob_match(GLOB_FILES, patterns->text, S("conf/\xc3\xa9/a.ini"));
    if (ignore_parse(a, patterns, &rules, &error))
        ignore_matches(&rules, S("conf/a.ini"), false);

    const Chart *chart = read_chart(a, &input, 0);
    for (int major = 3; chart && major <= 4; major++) {
        HelmEngine *engine = helm_engine_new(a, chart, major, major == 3, &error);
        if (engine)
            helm_prepare(helm_session_new(a, engine), a, values_empty(a), &(HelmTarget){0},
                         &release, &error);
    }
}

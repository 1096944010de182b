/* A subchart that is missing leaves the rest to check. A library that is missing leaves nothing. */
#include "input/drivers/chart_gaps.h"

#include "base/os/path.h"

static bool has_version(const Chart *chart, Str name, Str version)
{
    VEC_EACH (subchart, &chart->subcharts)
        if (str_eq((*subchart)->metadata.name, name) &&
            str_eq((*subchart)->metadata.version, version))
            return true;
    return false;
}

static void list_dependency(ChartRun *run, const Chart *chart, const ChartDependency *dependency,
                            Report *report)
{
    Arena *a = run->arena;
    if (dependency->missing) {
        Str cure = chart_dependency_cure(a, chart, dependency);
        Str what = str_format(a, "the dependency `%.*s` of %.*s", STR_ARG(dependency->name),
                              STR_ARG(chart->path));
        run->incomplete = true;
        if (dependency->place.where == CHART_NOT_FETCHED)
            report_failure(report, what, "%.*s", STR_ARG(cure));
        else
            report_unchecked(report, what, "it is not in charts/: %.*s", STR_ARG(cure));
    } else if (dependency->place.where == CHART_BY_NAME) {
        bool is_as_locked =
            !dependency->locked.len || has_version(chart, dependency->name, dependency->locked);
        /* Worded without the chart, so that a hundred users of one library make one line. */
        report_unchecked(
            report, str_format(a, "the published chart `%.*s`", STR_ARG(dependency->name)),
            "it is not in charts/, so the one at `%.*s` stands in for it%s",
            STR_ARG(dependency->place.path),
            is_as_locked ? ""
                         : ", in another version than is locked; --fetch-charts gets that one");
    }
}

/* `.Files.Glob "files/crds/..."` brings a manifest into the render, where it is checked. */
static bool templates_read(const ChartRun *run, Str name)
{
    VEC_EACH (template, &run->engine->templates) {
        Str text = template->source->text;
        if (str_contains(text, S(".Files")) && str_contains(text, name))
            return true;
    }
    return false;
}

/* Then it is an input of its own. */
static bool is_named(const Input *input, Str path)
{
    VEC_EACH (named, &input->named_paths)
        if (path_within(path, *named))
            return true;
    return false;
}

static void list_manifests(const ChartRun *run, Report *report)
{
    Arena *a = run->arena;
    const Input *input = run->input;
    Str last = {0};
    bool is_read = false;
    VEC_EACH (path, &input->manifests) {
        Str inside = str_strip_prefix(*path, str_concat(a, input->path, S("/")));
        Str entry = str_slice(inside, 0, str_find_char(inside, '/'));
        if (!str_eq(entry, last))
            is_read = templates_read(run, entry);
        last = entry;
        if (!is_read && !is_named(input, *path))
            report_unchecked(report, *path,
                             "Helm does not install it with its chart; name it to check it");
    }
}

void chart_gaps_list(ChartRun *run, Report *report)
{
    VEC_EACH (unit, &run->engine->units) {
        const Chart *chart = (*unit)->chart;
        VEC_EACH (dependency, &chart->metadata.dependencies)
            list_dependency(run, chart, dependency, report);
        VEC_EACH (path, &chart->outside) {
            run->incomplete = true;
            report_unchecked(report, *path, "it leads out of the tree, so it is not read");
        }
    }
    list_manifests(run, report);
}

void chart_gaps_fail(const ChartRun *run, Report *report)
{
    StrVec names = {0};
    Str cure = {0};
    VEC_EACH (unit, &run->engine->units) {
        VEC_EACH (dependency, &(*unit)->chart->metadata.dependencies) {
            if (!dependency->missing)
                continue;
            VEC_PUSH(run->arena, &names,
                     str_format(run->arena, "`%.*s`", STR_ARG(dependency->name)));
            cure = str_or(cure, chart_dependency_cure(run->arena, (*unit)->chart, dependency));
        }
    }
    const StrVec *unread = &run->engine->units.items[0]->chart->outside;
    if (names.len == 0 && unread->len)
        report_failure(report, run->input->path,
                       "its templates do not render without %.*s, which leads out of the tree: "
                       "name a folder that holds both",
                       STR_ARG(unread->items[0]));
    if (names.len == 0)
        return;
    Str listed = strvec_list_some(run->arena, &names, 5);
    report_failure(report, run->input->path,
                   "its templates do not render while charts/ lacks %.*s: %.*s", STR_ARG(listed),
                   STR_ARG(cure));
}

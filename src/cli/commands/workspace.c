/* Files are looked for upwards from what is checked, then from the working directory, and never
 * above the root of a repository. A flag always wins over the config. */
#include "cli/commands/workspace.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "cli/commands/commands.h"
#include "cli/filter/baseline.h"
#include "input/discover/walk.h"
#include "syntax/glob/glob.h"

static bool has_entry(Arena *a, Str dir, Str name)
{
    return file_link_info(path_join(a, dir, name)).kind != FILE_MISSING;
}

/* The nearest folder that holds `name`; empty if there is none. */
static Str find_upwards(Arena *a, Str dir, Str name)
{
    for (;; dir = path_dir(dir)) {
        if (has_entry(a, dir, name))
            return dir;
        if (dir.len <= 1 || has_entry(a, dir, S(".git")))
            return (Str){0};
    }
}

static Str common_folder(Arena *a, const Options *options, Str working_dir)
{
    /* A hook's result must not depend on which files a commit happens to touch. */
    if (options->changed_files)
        return working_dir;
    Str common = {0}, real;
    VEC_EACH (path, &options->paths) {
        if (!file_real_path(a, *path, &real) || !path_is_absolute(real))
            continue;
        if (common.len == 0)
            common = file_info(real).kind == FILE_DIRECTORY ? real : path_dir(real);
        while (common.len > 1 && !path_within(real, common))
            common = path_dir(common);
    }
    return str_or(common, working_dir);
}

/* As reached from the working directory; empty if there is none. */
static Str find_file(Arena *a, const Workspace *w, Str name)
{
    Str dir = find_upwards(a, w->start, name);
    if (dir.len == 0 && !str_eq(w->start, w->working_dir))
        dir = find_upwards(a, w->working_dir, name);
    return dir.len > 0 ? path_relative(a, w->working_dir, path_join(a, dir, name)) : dir;
}

/* A file that we came across may be a stranger's link to anywhere. */
static bool check_found_file(Arena *a, Str path, Report *report)
{
    if (file_link_info(path).kind != FILE_LINK || file_is_inside(a, path, path_dir(path)))
        return true;
    report_failure(report, path, "it is a link that leads %s",
                   file_info(path).kind == FILE_MISSING ? "nowhere, or in a loop"
                                                        : "out of its folder");
    return false;
}

static bool open_config(Arena *a, const Arguments *arguments, Workspace *w, Report *report)
{
    if (arguments->no_config)
        return true;
    if (arguments->config.len > 0)
        return config_load(a, arguments->config, &w->config, report);
    Str path = find_file(a, w, S(CONFIG_FILE_NAME));
    if (path.len == 0)
        path = find_file(a, w, S(CONFIG_OTHER_FILE_NAME));
    return path.len == 0 ||
           (check_found_file(a, path, report) && config_load(a, path, &w->config, report));
}

static Str new_baseline_path(Arena *a, const Workspace *w)
{
    Str dir = path_within(w->start, w->repository) ? w->repository : w->start;
    if (w->config.dir.len > 0 && path_within(w->start, w->config.dir))
        dir = w->config.dir;
    return path_relative(a, w->working_dir, path_join(a, dir, S(BASELINE_FILE_NAME)));
}

static bool find_baseline(Arena *a, const Arguments *arguments, Workspace *w, Report *report)
{
    w->baseline = arguments->baseline;
    /* What a repository has accepted still breaks an install, so `check` must be told to. */
    bool wanted = arguments->write_baseline ||
                  (arguments->command->bit == FOR_LINT && !arguments->no_baseline);
    if (w->baseline.len > 0 || !wanted)
        return true;

    w->baseline =
        w->config.baseline.len > 0 ? w->config.baseline : find_file(a, w, S(BASELINE_FILE_NAME));
    if (w->baseline.len == 0 && arguments->write_baseline)
        w->baseline = new_baseline_path(a, w);
    return w->baseline.len == 0 || check_found_file(a, w->baseline, report);
}

bool workspace_open(Arena *a, const Arguments *arguments, Workspace *out, Report *report)
{
    *out = (Workspace){.working_dir = dir_current(a)};
    out->start = common_folder(a, &arguments->options, out->working_dir);
    out->repository = walk_repository(a, out->start);
    if (out->repository.len == 0)
        out->repository = out->working_dir;
    return open_config(a, arguments, out, report) && find_baseline(a, arguments, out, report);
}

static StrVec joined(Arena *a, const StrVec *first, const StrVec *second)
{
    StrVec both = {0};
    VEC_APPEND(a, &both, first);
    VEC_APPEND(a, &both, second);
    return both;
}

/* The config's pairs whose key no flag gives, then the flags'. */
static StrVec joined_pairs(Arena *a, const StrVec *config, const StrVec *flags)
{
    Map given = {0};
    StrVec kept = {0};
    VEC_EACH (pair, flags)
        map_add(a, &given, str_slice(*pair, 0, str_find_char(*pair, '=')));
    VEC_EACH (pair, config)
        if (!map_has(&given, str_slice(*pair, 0, str_find_char(*pair, '='))))
            VEC_PUSH(a, &kept, *pair);
    return joined(a, &kept, flags);
}

/* A PATH that the user typed is checked even if the config excludes it. */
static StrVec exclusions(Arena *a, const Workspace *w, const Options *options)
{
    StrVec kept = {0};
    VEC_EACH (glob, &w->config.exclude) {
        bool overruled = false;
        for (size_t i = 0; i < options->paths.len && !options->changed_files && !overruled; i++)
            overruled = walk_skips(&(StrVec){glob, 1},
                                   path_resolve(a, w->working_dir, options->paths.items[i]));
        if (!overruled)
            VEC_PUSH(a, &kept, *glob);
    }
    return kept;
}

static bool names_a_cluster(const Options *options)
{
    const ClusterOptions *cluster = &options->cluster;
    return options->facts.len || cluster->kubeconfig.len || cluster->context.len ||
           cluster->in_cluster || cluster->installed;
}

Arguments workspace_arguments(Arena *a, const Workspace *workspace, const Arguments *given)
{
    const Config *config = &workspace->config;
    Arguments merged = *given;
    Options *options = &merged.options;

    merged.fail_on = str_or(given->fail_on, config->fail_on);
    merged.assume = str_or(given->assume, config->assume);
    merged.helm_version = str_or(given->helm_version, config->helm_version);
    options->namespace = str_or(options->namespace, config->namespace);
    /* For `check`, the cluster has its own version. */
    if (given->command->bit == FOR_LINT && options->facts.len == 0)
        options->kube_version = str_or(options->kube_version, config->kube_version);
    if (!names_a_cluster(options))
        options->facts = config->facts;

    options->skip = exclusions(a, workspace, options);
    options->api_versions = joined(a, &config->api_versions, &options->api_versions);
    options->crds = joined(a, &config->crds, &options->crds);
    options->schemas = joined(a, &config->schemas, &options->schemas);
    options->rule_dirs = joined(a, &config->rule_dirs, &options->rule_dirs);
    options->enabled_rules = joined(a, &config->enabled_rules, &options->enabled_rules);
    options->images.sources = joined_pairs(a, &config->images, &options->images.sources);
    options->operator_functions =
        joined_pairs(a, &config->operator_functions, &options->operator_functions);
    return merged;
}

static Options entry_options(Arena *a, const ChartConfig *entry, const Arguments *given,
                             const Options *run)
{
    Options options = *run;
    options.values.files = joined(a, &entry->values, &run->values.files);
    options.api_versions = joined(a, &entry->api_versions, &run->api_versions);
    options.release = str_or(given->options.release, entry->release);
    options.namespace = str_or(given->options.namespace, str_or(entry->namespace, run->namespace));
    if (given->helm_version.len == 0 && entry->helm_version.len > 0)
        options.helm_version = str_is(entry->helm_version, "4") ? 4 : 3;
    return options;
}

OptionsList workspace_chart_options(Arena *a, const Workspace *workspace, const Arguments *given,
                                    const Options *run, Str chart)
{
    OptionsList list = {0};
    Str real;
    /* `check` is about the values on its command line. */
    if (run->mode != MODE_LINT || workspace->config.charts.len == 0 ||
        !file_real_path(a, chart, &real))
        return list;

    VEC_EACH (entry, &workspace->config.charts) {
        if (!glob_match_path(entry->glob, real))
            continue;
        Options options = entry_options(a, entry, given, run);
        size_t versions = given->options.kube_version.len > 0 ? 0 : entry->kube_versions.len;
        for (size_t i = 0; i < MAX(versions, 1); i++) {
            if (versions > 0)
                options.kube_version = entry->kube_versions.items[i];
            VEC_PUSH(a, &list, arena_copy(a, &options, sizeof options));
        }
    }
    return list;
}

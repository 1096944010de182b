/* .preflight.yaml. Whatever it says, no path that it gives may lead out of its folder. */
#include "base/os/path.h"
#include "cli/config/config.h"
#include "syntax/glob/glob.h"
#include "tests/fuzz/harness.h"

static void require_inside(const StrVec *paths)
{
    VEC_EACH (path, paths)
        require(!path_is_absolute(*path) && !path_within(*path, S("..")) && !str_is(*path, "-"));
}

static void fuzz(Arena *a, Str input)
{
    Report report = {.arena = a};
    Config config;
    if (!config_parse(a, source_new(a, S(CONFIG_FILE_NAME), input), &config, &report)) {
        require(report.failures.len > 0);
        return;
    }
    require_inside(&config.facts);
    require_inside(&config.crds);
    require_inside(&config.rule_dirs);
    require_inside(&(StrVec){&config.baseline, 1});
    VEC_EACH (chart, &config.charts)
        require_inside(&chart->values);
    VEC_EACH (glob, &config.exclude)
        glob_match_path(*glob, path_join(a, config.dir, S("charts/agent/templates/a.yaml")));
}

/* .preflight.yaml. Whatever it says, no path that it gives may lead out of its folder. */
#include <stdlib.h>

#include "config/config.h"
#include "os/path.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    Arena arena;
    Str text;
} Case;

static void require_inside(const StrVec *paths)
{
    VEC_EACH (path, paths)
        if (path_is_absolute(*path) || path_within(*path, S("..")) || str_is(*path, "-"))
            abort();
}

static void parse(void *context)
{
    Case *c = context;
    Report report = {.arena = &c->arena};
    Config config;
    if (!config_parse(&c->arena, source_new(&c->arena, S(CONFIG_FILE_NAME), c->text), &config,
                      &report)) {
        if (report.failures.len == 0)
            abort();
        return;
    }
    require_inside(&config.facts);
    require_inside(&config.crds);
    require_inside(&config.rule_dirs);
    require_inside(&(StrVec){&config.baseline, 1});
    VEC_EACH (chart, &config.charts)
        require_inside(&chart->values);
    VEC_EACH (glob, &config.exclude)
        path_glob(*glob, path_join(&c->arena, config.dir, S("charts/agent/templates/a.yaml")));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Case c = {.text = {(const char *)data, size}};
    GuardFailure failure;
    guard_run(parse, &c, &failure);
    arena_release(&c.arena);
    return 0;
}

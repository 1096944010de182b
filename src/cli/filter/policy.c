/* A walk already leaves out excluded inputs; this also covers part of a chart, such as a
 * subchart that is someone else's. */
#include "cli/filter/policy.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "input/discover/walk.h"

Policy policy_new(Arena *a, const Config *config, const Options *options, const StrVec *disabled)
{
    static const SeverityOverride off = {.off = true};
    Policy policy = {.arena = a, .exclusions = &options->skip, .working_dir = dir_current(a)};
    VEC_EACH (override, &config->severities)
        if (!override->off || !strvec_has(&options->enabled_rules, str_from(override->rule)))
            map_put(a, &policy.overrides, str_from(override->rule), override);
    VEC_EACH (rule, disabled)
        map_put(a, &policy.overrides, *rule, &off);
    return policy;
}

static bool is_excluded(const Policy *policy, Str file)
{
    if (policy->exclusions->len == 0 || str_is(file, "-"))
        return false;
    return walk_skips(policy->exclusions, path_resolve(policy->arena, policy->working_dir, file));
}

void policy_apply(const Policy *policy, Report *report)
{
    size_t kept = 0;
    VEC_EACH (each, &report->findings) {
        Finding *f = *each;
        const SeverityOverride *override = map_get(&policy->overrides, str_from(f->rule));
        if ((override && override->off) || is_excluded(policy, f->at.file))
            continue;
        if (override)
            f->severity = override->severity;
        report->findings.items[kept++] = f;
    }
    report->findings.len = kept;
}

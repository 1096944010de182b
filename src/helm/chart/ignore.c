/* .helmignore looks like .gitignore and is not: `!x` leaves out everything but x. */
#include "helm/chart/ignore.h"

#include "base/core/effort.h"
#include "base/os/path.h"
#include "syntax/glob/glob.h"

static IgnoreRule rule_from_line(Str line)
{
    IgnoreRule rule = {.negated = str_starts(line, S("!"))};
    line = str_strip_prefix(line, S("!"));
    rule.folders_only = str_ends(line, S("/"));
    line = str_strip_suffix(line, S("/"));
    rule.whole_path = str_contains(line, S("/"));
    rule.pattern = str_strip_prefix(line, S("/"));
    return rule;
}

bool ignore_parse(Arena *a, const Source *source, IgnoreRules *rules, HelmError *error)
{
    Str rest = source ? source->text : (Str){0}, line;
    while (str_next_line(&rest, &line)) {
        line = str_trim(line);
        if (line.len == 0 || line.ptr[0] == '#')
            continue;
        size_t start = (size_t)(line.ptr - source->text.ptr);
        Span at = span_of(source, start, start + line.len);
        if (str_contains(line, S("**")))
            return helm_invalid(a, error, at, "Helm does not take `**` in .helmignore");
        if (glob_match(GLOB_IGNORE, line, S("")) == GLOB_MALFORMED)
            return helm_invalid(a, error, at, "this .helmignore pattern is malformed");
        VEC_PUSH(a, rules, rule_from_line(line));
    }
    VEC_PUSH(a, rules, rule_from_line(S("templates/.?*")));
    return true;
}

bool ignore_matches(const IgnoreRules *rules, Str name, bool is_folder)
{
    Str base = path_base(name);
    effort_earn(GLOB_ALLOWANCE);
    effort_spend(rules->len, "matching .helmignore");
    VEC_EACH (rule, rules) {
        Str subject = rule->whole_path ? name : base;
        bool matches = (is_folder || !rule->folders_only) &&
                       glob_match(GLOB_IGNORE, rule->pattern, subject) == GLOB_MATCH;
        if (matches != rule->negated)
            return true;
    }
    return false;
}

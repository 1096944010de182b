/* Rules form a list from the last written to the first, so the first match decides. */
#include "input/discover/gitignore.h"

#include "base/core/effort.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "syntax/glob/glob.h"

enum { RULE_STEPS = 100 };

struct Gitignore {
    const Gitignore *earlier;
    Str dir, pattern;
    bool negated, only_dirs, anchored;
};

static const Gitignore *add_rule(Arena *a, const Gitignore *earlier, Str dir, Str line)
{
    while (str_ends(line, S(" ")) && !str_ends(line, S("\\ ")))
        line.len--;
    if (line.len == 0 || line.ptr[0] == '#')
        return earlier;
    effort_spend(RULE_STEPS, "reading .gitignore");
    Gitignore *rule = NEW(a, Gitignore);
    Str pattern = str_strip_suffix(str_strip_prefix(line, S("!")), S("/"));
    *rule = (Gitignore){earlier,
                        dir,
                        str_strip_prefix(pattern, S("/")),
                        line.ptr[0] == '!',
                        str_ends(line, S("/")),
                        str_contains(pattern, S("/"))};
    return rule;
}

const Gitignore *gitignore_enter(Arena *a, const Gitignore *outer, Str dir)
{
    Str path = path_join(a, dir, S(".gitignore")), why;
    const Source *source =
        file_link_info(path).kind == FILE_REGULAR ? file_load(a, path, &why) : NULL;
    for (Str rest = source ? source->text : S(""), line; str_next_line(&rest, &line);)
        outer = add_rule(a, outer, dir, line);
    return outer;
}

const Gitignore *gitignore_above(Arena *a, Str root, Str dir)
{
    if (dir.len <= root.len || !path_within(dir, root))
        return NULL;
    return gitignore_enter(a, gitignore_above(a, root, path_dir(dir)), path_dir(dir));
}

bool gitignore_matches(const Gitignore *rules, Str absolute_path, bool is_dir)
{
    Str name = path_base(absolute_path);
    effort_earn(GLOB_ALLOWANCE);
    for (const Gitignore *rule = rules; rule; rule = rule->earlier) {
        Str subject = rule->anchored
                          ? str_strip_prefix(str_drop(absolute_path, rule->dir.len), S("/"))
                          : name;
        if (glob_match_path(rule->pattern, subject) && (is_dir || !rule->only_dirs))
            return !rule->negated;
    }
    return false;
}

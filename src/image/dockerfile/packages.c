/* The command lines of apt, dnf, yum, microdnf, zypper and apk, and of dpkg and rpm. */
#include "image/dockerfile/builder.h"

#include "base/os/path.h"

typedef enum { ACTION_NONE, ACTION_INSTALL, ACTION_REMOVE, ACTION_OTHER } Action;

typedef struct {
    PackageManager manager;
    Str program;
    Action action;
    bool has_verb, recommends, other_root, dry_run;
    Str virtual_name;
    VEC(size_t) operands; /* indexes of words */
} Invocation;

static PackageManager manager_of(Str program)
{
    if (STR_IN(program, "apt-get", "apt", "aptitude", "dpkg", "apt-mark", "apt-cache"))
        return MANAGER_APT;
    if (STR_IN(program, "dnf", "dnf5", "yum", "microdnf", "tdnf", "zypper", "rpm"))
        return MANAGER_RPM;
    return str_is(program, "apk") ? MANAGER_APK : MANAGER_NONE;
}

static Action action_of(Str verb)
{
    if (STR_IN(verb, "install", "reinstall", "add", "in"))
        return ACTION_INSTALL;
    if (STR_IN(verb, "remove", "purge", "autoremove", "autopurge", "erase", "del", "rm"))
        return ACTION_REMOVE;
    bool harmless = STR_IN(verb, "update", "upgrade", "dist-upgrade", "full-upgrade", "clean",
                           "autoclean", "makecache", "refresh", "ref", "up", "patch", "cache",
                           "list", "info", "search", "policy", "hold", "auto", "manual", "repolist",
                           "check-update", "config-manager", "addrepo", "ar");
    return harmless ? ACTION_NONE : ACTION_OTHER;
}

static bool takes_value(const Invocation *call, Str option)
{
    if (call->manager == MANAGER_APT)
        return STR_IN(option, "-o", "--option", "-t", "--target-release", "-c");
    if (call->manager == MANAGER_APK)
        return STR_IN(option, "-t", "--virtual", "-X", "--repository", "--arch", "--cache-dir");
    return STR_IN(option, "--setopt", "--enablerepo", "--disablerepo", "--repo", "--releasever",
                  "-x", "--exclude", "--from");
}

static void read_option(Invocation *call, Str option, Str value)
{
    bool low_level = STR_IN(call->program, "dpkg", "rpm");
    if (low_level && STR_IN(option, "-e", "--erase", "-r", "--remove", "-P", "--purge")) {
        call->action = ACTION_REMOVE;
        call->has_verb = true;
    }
    if (str_is(option, "--no-install-recommends") ||
        str_contains(value, S("Install-Recommends=false")))
        call->recommends = false;
    if (call->manager == MANAGER_APK && STR_IN(option, "-t", "--virtual"))
        call->virtual_name = value;
    call->other_root |= STR_IN(option, "--installroot", "--root", "-p") ||
                        (str_is(option, "-R") && call->manager == MANAGER_RPM);
    call->dry_run |=
        STR_IN(option, "--download-only", "--downloadonly", "--simulate", "--dry-run", "-s") ||
        (call->manager == MANAGER_APT && STR_IN(option, "-d", "-dy", "-yd"));
}

static void read_invocation(Arena *a, const StrVec *words, Invocation *call)
{
    for (size_t i = 1; i < words->len; i++) {
        Str word = words->items[i], option, value;
        if (str_starts(word, S("-"))) {
            if (!str_cut(word, '=', &option, &value) && takes_value(call, option) &&
                i + 1 < words->len)
                value = words->items[++i];
            read_option(call, option, value);
        } else if (call->has_verb) {
            VEC_PUSH(a, &call->operands, i);
        } else {
            call->action = action_of(word);
            call->has_verb = true;
        }
    }
}

/* Without its version, architecture or suite. */
static Str package_name(PackageManager manager, Str word)
{
    for (size_t i = 1; i < word.len; i++) {
        char c = word.ptr[i];
        Str rest = str_drop(word, i + 1);
        bool rpm_suffix =
            manager == MANAGER_RPM && ((c == '-' && rest.len && char_is_digit(rest.ptr[0])) ||
                                       (c == '.' && STR_IN(rest, "x86_64", "aarch64", "noarch")));
        if (rpm_suffix || strchr("=<>~:/@", c))
            return str_slice(word, 0, i);
    }
    return word;
}

/* A file, a group, a pattern or a variable may stand for any package. */
static bool is_plain_name(Str word)
{
    return word.len && char_is_alnum(word.ptr[0]) && !str_contains(word, S("://")) &&
           !STR_IN(path_extension(word), ".deb", ".rpm", ".apk");
}

/* Something else may still need what was installed under a virtual name. */
static void remove_virtual(Builder *b, Change change, const StrVec *members)
{
    change.uncertain = true;
    VEC_EACH (member, members) {
        change.source = *member;
        builder_add(b, change);
    }
}

static void note_virtual(Builder *b, Str virtual_name, Str package)
{
    VEC_PUSH(b->arena, MAP_ENSURE(b->arena, &b->virtual_packages, virtual_name, StrVec), package);
}

static void apply_operand(const RunCommand *run, const Invocation *call, size_t index)
{
    Builder *b = run->builder;
    Str word = run->command.words.items[index], name = package_name(call->manager, word);
    bool apt_minus = call->manager == MANAGER_APT && str_ends(name, S("-"));
    Change change = {.kind = CHANGE_INSTALL,
                     .at = run_word_span(run, index),
                     .path = S("/"),
                     .source = name,
                     .manager = call->manager,
                     .rule = package_find(b->dockerfile->options.knowledge, call->manager, name),
                     .recommends = call->recommends,
                     .uncertain = run->command.conditional};
    if (call->action == ACTION_REMOVE || apt_minus) {
        change.kind = CHANGE_REMOVE;
        change.source = str_strip_suffix(name, S("-"));
        if (run->command.conditional)
            return;
        const StrVec *members = map_get(&b->virtual_packages, name);
        if (members)
            remove_virtual(b, change, members);
    } else if (!is_plain_name(word) || !builder_is_plain_path(name)) {
        change = (Change){.kind = CHANGE_OPAQUE, .at = change.at, .path = S("/"), .source = word};
    } else if (call->virtual_name.len) {
        note_virtual(b, call->virtual_name, name);
    }
    builder_add(b, change);
}

bool packages_apply(const RunCommand *run)
{
    Builder *b = run->builder;
    Str program = path_base(run->command.words.items[0]);
    Invocation call = {.manager = manager_of(program), .program = program, .recommends = true};
    if (call.manager == MANAGER_NONE)
        return false;
    b->stage->image.manager = call.manager;
    read_invocation(b->arena, &run->command.words, &call);
    if (call.other_root)
        builder_add(b, (Change){.kind = CHANGE_OPAQUE,
                                .at = run->at,
                                .path = S("/"),
                                .source = UNKNOWN_TEXT,
                                .uncertain = true});
    else if (call.action == ACTION_OTHER)
        run_unmodelled(run, CHANGE_OPAQUE);
    else if (call.dry_run)
        builder_add(b, (Change){.kind = CHANGE_LOCAL, .at = run->at, .path = S("/")});
    else if (call.action != ACTION_NONE)
        VEC_EACH (index, &call.operands)
            apply_operand(run, &call, *index);
    return true;
}

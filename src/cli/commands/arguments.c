/* Reads the command line as Helm does: flags may stand anywhere, take `--flag value`,
 * `--flag=value`, `-f value` or `-fvalue`, and end at `--`. */
#include "base/core/suggest.h"
#include "base/os/path.h"
#include "cli/commands/flags.h"
#include "lint/engine.h"
#include "lint/rule_names.h"

typedef struct {
    Arena *arena;
    char **rest, **end;
    Arguments *out;
    Flags flags; /* of the command */
    Str why;
} Parser;

__attribute__((format(printf, 2, 3))) static bool fail(Parser *p, const char *format, ...)
{
    p->why = STR_FORMAT_REST(p->arena, format);
    return false;
}

/* "; did you mean `--x`?", or nothing. */
static const char *hint(Parser *p, const char *prefix, Str best)
{
    return best.len ? str_format(p->arena, "; did you mean `%s%.*s`?", prefix, STR_ARG(best)).ptr
                    : "";
}

static bool is_choice(const char *choices, Str value)
{
    for (Str rest = str_from(choices), choice; str_next_word(&rest, &choice);)
        if (str_eq(choice, value))
            return true;
    return false;
}

static bool check_choice(Parser *p, const char *what, const char *choices, Str value)
{
    if (is_choice(choices, value))
        return true;
    Str listed = flag_choices_text(p->arena, choices);
    return fail(p, "%s takes %.*s, not `%.*s`", what, STR_ARG(listed), STR_ARG(value));
}

static bool check_rule(Parser *p, Str id)
{
    if (lint_find_check(id))
        return true;
    Str nearest = lint_nearest_rule(id);
    return fail(p, "there is no rule `%.*s`%s", STR_ARG(id),
                nearest.len ? hint(p, "", nearest) : "; the `rules` command lists them");
}

static bool read_switch(Str text, bool *out)
{
    *out = STR_IN(text, "true", "True", "TRUE", "t", "T", "1");
    return *out || STR_IN(text, "false", "False", "FALSE", "f", "F", "0");
}

static bool read_count(Str text, size_t *out)
{
    uint64_t count;
    if (!str_to_u64(text, &count) || count == 0 || count > UINT16_MAX)
        return false;
    *out = (size_t)count;
    return true;
}

static bool read_bytes(Str text, uint64_t *out)
{
    text = str_strip_suffix(str_strip_suffix(text, S("B")), S("i"));
    size_t unit =
        text.len ? str_find_char(S("kmgt"), char_lower(text.ptr[text.len - 1])) : STR_NONE;
    unsigned shift = unit == STR_NONE ? 0 : 10 * ((unsigned)unit + 1);
    uint64_t count;
    if (!str_to_u64(str_slice(text, 0, text.len - (shift > 0)), &count) || count == 0 ||
        count > UINT64_MAX >> shift)
        return false;
    *out = count << shift;
    return true;
}

static bool read_shard(Str text, Shard *out)
{
    Str index, count;
    return str_cut(text, '/', &index, &count) && read_count(index, &out->index) &&
           read_count(count, &out->count) && out->index <= out->count;
}

static bool is_pair(Str text)
{
    Str key, value;
    return str_cut(text, '=', &key, &value) && key.len > 0 && value.len > 0;
}

static bool store(Parser *p, const Flag *flag, Str value)
{
    void *field = (char *)p->out + flag->offset;
    const char *name = str_format(p->arena, "--%s", flag->name).ptr, *wanted = NULL;

    switch (flag->kind) {
    case FLAG_SWITCH:
        wanted = read_switch(value, field) ? NULL : "no value, or true or false";
        break;
    case FLAG_TEXT:
        *(Str *)field = value;
        return !flag->choices || check_choice(p, name, flag->choices, value);
    case FLAG_LIST:
    case FLAG_PAIRS:
        wanted = flag->kind == FLAG_LIST || is_pair(value) ? NULL : flag->value;
        VEC_PUSH(p->arena, (StrVec *)field, value);
        break;
    case FLAG_COMMA_LIST:
    case FLAG_RULES:
        for (Str item; str_next(&value, ',', &item);) {
            if (flag->kind == FLAG_RULES && !check_rule(p, item))
                return false;
            VEC_PUSH(p->arena, (StrVec *)field, item);
        }
        break;
    case FLAG_COUNT:
        wanted = read_count(value, field) ? NULL : "a number from 1 to 65535";
        break;
    case FLAG_BYTES:
        wanted = read_bytes(value, field) ? NULL : "a size such as 500M or 20G";
        break;
    case FLAG_SHARD:
        wanted = read_shard(value, field) ? NULL : "I/N with I from 1 to N, such as 2/4";
        break;
    }
    return !wanted || fail(p, "%s takes %s, not `%.*s`", name, wanted, STR_ARG(value));
}

/* For a flag with no value attached: a switch, or one whose value is the next argument. */
static bool store_next(Parser *p, const Flag *flag)
{
    if (flag->kind == FLAG_SWITCH)
        return store(p, flag, S("true"));
    if (p->rest == p->end)
        return fail(p, "--%s needs a value: --%s %s", flag->name, flag->name, flag->value);
    return store(p, flag, str_from(*p->rest++));
}

static const Flag *find_flag(const Flags *flags, Str name)
{
    VEC_EACH (flag, flags)
        if (str_is(name, (*flag)->name) || (name.len == 1 && name.ptr[0] == (*flag)->letter))
            return *flag;
    return NULL;
}

static bool fail_unknown_flag(Parser *p, const char *dashes, Str name)
{
    Flags all = flags_for(p->arena, FOR_ALL, NULL);
    const Flag *elsewhere = find_flag(&all, name);
    for (const Subcommand *c = commands; elsewhere && c < commands + command_count; c++)
        if (elsewhere->commands & c->bit)
            return p->out->command ? fail(p, "--%s is for `%s`, not for `%s`", elsewhere->name,
                                          c->name, p->out->command->name)
                                   : fail(p, "the command comes first: %.*s %s --%s",
                                          STR_ARG(p->out->program), c->name, elsewhere->name);

    Suggestion nearest = {.wanted = name};
    Str completed = {0};
    VEC_EACH (flag, &p->flags) {
        suggest_offer(&nearest, str_from((*flag)->name));
        if (name.len > 2 && completed.len == 0 && str_contains(str_from((*flag)->name), name))
            completed = str_from((*flag)->name);
    }
    return fail(p, "unknown flag `%s%.*s`%s", dashes, STR_ARG(name),
                hint(p, "--", str_or(nearest.best, completed)));
}

static bool parse_long(Parser *p, Str text)
{
    Str name, value;
    bool has_value = str_cut(text, '=', &name, &value);
    const Flag *flag = find_flag(&p->flags, name);
    if (!flag)
        return fail_unknown_flag(p, "--", name);
    return has_value ? store(p, flag, value) : store_next(p, flag);
}

/* Switches may be run together; the first flag that takes a value takes the rest. */
static bool parse_short(Parser *p, Str letters)
{
    if (letters.len > 1 && find_flag(&p->flags, letters))
        return fail(p, "unknown flag `-%.*s`%s", STR_ARG(letters), hint(p, "--", letters));
    while (letters.len > 0) {
        const Flag *flag = find_flag(&p->flags, str_slice(letters, 0, 1));
        if (!flag)
            return fail_unknown_flag(p, "-", str_slice(letters, 0, 1));
        letters = str_drop(letters, 1);
        if (letters.len > 0 && (flag->kind != FLAG_SWITCH || letters.ptr[0] == '='))
            return store(p, flag, str_strip_prefix(letters, S("=")));
        if (!store_next(p, flag))
            return false;
    }
    return true;
}

static bool parse_command(Parser *p, Str name)
{
    if (STR_IN(name, "help", "version")) {
        *(str_is(name, "help") ? &p->out->help : &p->out->version) = true;
        return true;
    }
    Suggestion nearest = {.wanted = str_is(name, "template") ? S("render") : name};
    for (const Subcommand *c = commands; c < commands + command_count; c++) {
        if (str_is(name, c->name)) {
            p->out->command = c;
            p->flags = flags_for(p->arena, c->bit, NULL);
            return true;
        }
        suggest_offer(&nearest, str_from(c->name));
    }
    Str best = nearest.best.len ? nearest.best : str_concat(p->arena, S("lint "), name);
    return fail(p, "unknown command `%.*s`%s", STR_ARG(name), hint(p, "", best));
}

static bool parse_all(Parser *p)
{
    bool flags_ended = false, ok = true;
    while (ok && p->rest < p->end) {
        Str argument = str_from(*p->rest++);
        bool is_flag = !flags_ended && argument.len > 1 && argument.ptr[0] == '-';
        if (is_flag && str_is(argument, "--"))
            flags_ended = true;
        else if (is_flag && argument.ptr[1] == '-')
            ok = parse_long(p, str_drop(argument, 2));
        else if (is_flag)
            ok = parse_short(p, str_drop(argument, 1));
        else if (!p->out->command)
            ok = parse_command(p, argument);
        else if (argument.len == 0)
            ok = fail(p, "an argument is empty");
        else
            VEC_PUSH(p->arena, &p->out->options.paths, argument);
    }
    return ok;
}

static bool check_operands(Parser *p)
{
    const Subcommand *command = p->out->command;
    const StrVec *operands = &p->out->options.paths;
    switch (command->operands) {
    case OPERANDS_PATHS:
        return true;
    case OPERANDS_NONE:
        return operands->len == 0 || fail(p, "`%s` takes no arguments", command->name);
    case OPERAND_PATH:
        return operands->len == 1 ||
               fail(p, "`%s` takes one %s%s", command->name, command->usage,
                    operands->len == 2 ? "; name the release with --release" : "");
    case OPERAND_RULE:
    case OPERAND_SHELL:
        break;
    }
    if (operands->len != 1)
        return fail(p, "`%s` takes one %s", command->name, command->usage);
    return command->operands == OPERAND_RULE
               ? check_rule(p, operands->items[0])
               : check_choice(p, "`completion`", COMPLETION_SHELLS, operands->items[0]);
}

static bool check_combinations(Parser *p)
{
    const Arguments *given = p->out;
    const Options *options = &given->options;
    bool reads_stdin = strvec_has(&options->paths, S("-"));
    const struct {
        bool found;
        const char *flags;
    } clashes[] = {
        {given->config.len && given->no_config, "--config and --no-config"},
        {given->baseline.len && given->no_baseline, "--baseline and --no-baseline"},
        {given->write_baseline && given->no_baseline, "--write-baseline and --no-baseline"},
        {given->write_baseline && options->diff, "--write-baseline and --diff"},
        {given->write_baseline && given->changed_since.len, "--write-baseline and --changed-since"},
        {given->write_baseline && options->changed_files, "--write-baseline and --changed-files"},
        {options->cluster.logs && options->facts.len, "--logs and --facts"},
        {reads_stdin && given->changed_since.len, "stdin and --changed-since"},
        {reads_stdin && strvec_has(&options->values.files, S("-")), "`-` and `-f -`"},
        {reads_stdin && strvec_has(&options->facts, S("-")), "`-` and `--facts -`"},
    };
    for (size_t i = 0; i < COUNT(clashes); i++)
        if (clashes[i].found)
            return fail(p, "%s cannot be used together", clashes[i].flags);
    return !options->cluster.logs || options->cluster.installed ||
           fail(p, "--logs needs --installed");
}

/* To kubectl and Helm, `-o json` is a format. A file of that name is `-o ./json`. */
static bool read_output_as_format(Parser *p)
{
    Arguments *given = p->out;
    const Flag *format = find_flag(&p->flags, S("format"));
    if (!given->output.len || given->format.len)
        return true;
    bool is_theirs = STR_IN(given->output, "yaml", "wide", "name", "table");
    if (!is_theirs && !is_choice(format->choices, given->output))
        return true;
    given->format = given->output;
    given->output = (Str){0};
    return check_choice(p, "-o, as a format,", format->choices, given->format);
}

bool arguments_parse(Arena *a, int argc, char **argv, Arguments *out, Str *why)
{
    *out = (Arguments){.program = argc > 0 ? path_base(str_from(argv[0])) : S("preflight")};
    Parser p = {.arena = a, .rest = argv + (argc > 0), .end = argv + argc, .out = out};
    /* Before the command, only the flags that every command has. */
    Flags all = flags_for(a, FOR_ALL, NULL);
    VEC_EACH (flag, &all)
        if ((*flag)->commands == FOR_ALL)
            VEC_PUSH(a, &p.flags, *flag);

    bool ok = parse_all(&p);
    if (ok && out->command && !out->help && !out->version)
        ok = check_operands(&p) && check_combinations(&p) && read_output_as_format(&p);
    *why = p.why;
    return ok;
}

Options arguments_options(const Arguments *arguments)
{
    CommandBit command = arguments->command->bit;
    Options options = arguments->options;
    options.mode = command == FOR_LINT       ? MODE_LINT
                   : command == FOR_RENDER   ? MODE_RENDER
                   : command == FOR_DIAGNOSE ? MODE_DIAGNOSE
                                             : MODE_CHECK;
    options.helm_version = str_is(arguments->helm_version, "4") ? 4 : 3;
    if (arguments->assume.len > 0)
        options.assume = str_is(arguments->assume, "vm") ? ASSUME_VM : ASSUME_BARE_METAL;
    if (!severity_parse(arguments->fail_on, &options.fail_on))
        options.fail_on = SEVERITY_ERROR;
    return options;
}

ColorChoice arguments_color(const Arguments *arguments)
{
    if (str_is(arguments->color, "always"))
        return COLOR_ALWAYS;
    return str_is(arguments->color, "never") ? COLOR_NEVER : COLOR_AUTO;
}

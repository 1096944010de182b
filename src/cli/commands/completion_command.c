/* `preflight completion`: scripts for bash, zsh and fish, from the tables of commands and flags. */
#include "base/core/buf.h"
#include "cli/commands/flags.h"
#include "cli/output/escape.h"
#include "lint/engine.h"

/* What may follow a flag or a command. */
typedef struct {
    bool paths;
    const char *words; /* between spaces; may be NULL */
} Candidates;

static const char *rule_ids(Arena *a)
{
    Buf ids = {.arena = a};
    for (size_t i = 0; i < lint_check_count; i++)
        buf_printf(&ids, "%s%s", i > 0 ? " " : "", lint_checks[i]->id);
    return buf_cstr(&ids);
}

static Candidates flag_candidates(Arena *a, const Flag *flag)
{
    return (Candidates){.paths = STR_IN(str_from(flag->value), "FILE", "DIR", "PATH"),
                        .words = flag->kind == FLAG_RULES ? rule_ids(a) : flag->choices};
}

static Candidates operand_candidates(Arena *a, const Subcommand *command)
{
    if (command->operands == OPERAND_RULE)
        return (Candidates){.words = rule_ids(a)};
    if (command->operands == OPERAND_SHELL)
        return (Candidates){.words = COMPLETION_SHELLS};
    return (Candidates){.paths = command->operands != OPERANDS_NONE};
}

static const char *function_name(Arena *a, Str program)
{
    Buf name = {.arena = a};
    buf_add_char(&name, '_');
    for (size_t i = 0; i < program.len; i++)
        buf_add_char(&name,
                     char_is_alnum(program.ptr[i]) || program.ptr[i] == '-' ? program.ptr[i] : '_');
    return buf_cstr(&name);
}

static void add_bash_candidates(Buf *out, Candidates candidates)
{
    if (candidates.paths)
        buf_add_cstr(out, "compopt -o default 2>/dev/null ;;\n");
    else
        buf_printf(out, "words='%s' ;;\n", candidates.words ? candidates.words : "");
}

static void add_bash_command(Buf *out, const Subcommand *command)
{
    Arena *a = out->arena;
    Flags flags = flags_for(a, command->bit, NULL);
    buf_printf(out, "    %s)\n        case \"$previous $current\" in\n", command->name);
    VEC_EACH (each, &flags) {
        const Flag *flag = *each;
        if (!flag->value)
            continue;
        buf_printf(out, "        '--%s '*", flag->name);
        if (flag->letter)
            buf_printf(out, " | '-%c '*", flag->letter);
        buf_add_cstr(out, ") ");
        add_bash_candidates(out, flag_candidates(a, flag));
    }
    buf_add_cstr(out, "        *' -'*) words='");
    VEC_EACH (flag, &flags)
        buf_printf(out, "--%s ", (*flag)->name);
    buf_add_cstr(out, "' ;;\n        *) ");
    add_bash_candidates(out, operand_candidates(a, command));
    buf_add_cstr(out, "        esac\n        ;;\n");
}

static void add_bash(Buf *out, Str program)
{
    const char *function = function_name(out->arena, program);
    buf_printf(
        out,
        "%s() {\n"
        "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
        "    local words='' command=''\n"
        "    ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}\n"
        "    # bash splits --flag=value at the sign.\n"
        "    [[ $current == = ]] && current=''\n"
        "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
        "    case $command in\n",
        function);
    for (size_t i = 0; i < command_count; i++)
        add_bash_command(out, &commands[i]);
    buf_add_cstr(out, "    *) words='");
    for (size_t i = 0; i < command_count; i++)
        buf_printf(out, "%s ", commands[i].name);
    buf_printf(
        out,
        "--help --version' ;;\n"
        "    esac\n"
        "    IFS=$'\\n' read -r -d '' -a COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
        "    return 0\n"
        "}\n"
        "complete -F %s %.*s\n",
        function, STR_ARG(program));
}

static const char *zsh_action(Arena *a, Candidates candidates)
{
    if (candidates.words)
        return str_format(a, "(%s)", candidates.words).ptr;
    return candidates.paths ? "_files" : " ";
}

static void add_zsh_spec(Buf *out, Str spec)
{
    buf_add_cstr(out, " \\\n            ");
    escape_shell_word(out, spec);
}

static void add_zsh_flag(Buf *out, const Flag *flag)
{
    Arena *a = out->arena;
    Str help = str_replace(a, str_from(flag->help), S(":"), S("\\:"));
    const char *value =
        flag->value
            ? str_format(a, ":%s:%s", flag->value, zsh_action(a, flag_candidates(a, flag))).ptr
            : "";
    add_zsh_spec(out, str_format(a, "*--%s%s[%.*s]%s", flag->name, flag->value ? "=" : "",
                                 STR_ARG(help), value));
    if (flag->letter)
        add_zsh_spec(out, str_format(a, "*-%c%s[%.*s]%s", flag->letter, flag->value ? "+" : "",
                                     STR_ARG(help), value));
}

static void add_zsh(Buf *out, Str program)
{
    Arena *a = out->arena;
    const char *function = function_name(a, program);
    buf_printf(
        out, "#compdef %.*s\n%s() {\n    if ((CURRENT == 2)); then\n        local -a subcommands=(",
        STR_ARG(program), function);
    for (size_t i = 0; i < command_count; i++)
        add_zsh_spec(out, str_format(a, "%s:%s", commands[i].name, commands[i].summary));
    buf_add_cstr(out, ")\n        _describe command subcommands\n        return\n    fi\n"
                      "    shift words\n    ((CURRENT--))\n    case $words[1] in\n");
    for (const Subcommand *command = commands; command < commands + command_count; command++) {
        Flags flags = flags_for(a, command->bit, NULL);
        buf_printf(out, "    %s)\n        _arguments -s -S", command->name);
        VEC_EACH (flag, &flags)
            add_zsh_flag(out, *flag);
        if (command->operands != OPERANDS_NONE)
            add_zsh_spec(
                out, str_format(a, "*:argument:%s", zsh_action(a, operand_candidates(a, command))));
        buf_add_cstr(out, "\n        ;;\n");
    }
    buf_printf(out,
               "    esac\n}\n"
               "# Autoloaded from fpath, or sourced.\n"
               "if [[ $zsh_eval_context[-1] == loadautofunc ]]; then %s \"$@\"; else compdef %s "
               "%.*s; fi\n",
               function, function, STR_ARG(program));
}

static void add_fish_candidates(Buf *out, Candidates candidates)
{
    if (candidates.paths)
        buf_add_cstr(out, " -F");
    if (candidates.words)
        buf_printf(out, " -a '%s'", candidates.words);
}

static void add_fish_description(Buf *out, const char *text)
{
    buf_add_cstr(out, " -d ");
    escape_shell_word(out, str_from(text));
    buf_add_char(out, '\n');
}

static void add_fish_flag(Buf *out, const Flag *flag)
{
    buf_printf(out, " -l %s", flag->name);
    if (flag->letter)
        buf_printf(out, " -s %c", flag->letter);
    if (flag->value) {
        Candidates candidates = flag_candidates(out->arena, flag);
        buf_add_cstr(out, candidates.paths ? " -r" : " -x");
        add_fish_candidates(out, candidates);
    }
    add_fish_description(out, flag->help);
}

static void add_fish(Buf *out, Str program)
{
    Arena *a = out->arena;
    buf_printf(out, "complete -c %.*s -f\n", STR_ARG(program));
    for (const Subcommand *command = commands; command < commands + command_count; command++) {
        buf_printf(out, "complete -c %.*s -n __fish_use_subcommand -a %s", STR_ARG(program),
                   command->name);
        add_fish_description(out, command->summary);

        Str within = str_format(a, "complete -c %.*s -n '__fish_seen_subcommand_from %s'",
                                STR_ARG(program), command->name);
        buf_add(out, within);
        add_fish_candidates(out, operand_candidates(a, command));
        buf_add_char(out, '\n');
        Flags flags = flags_for(a, command->bit, NULL);
        VEC_EACH (flag, &flags) {
            buf_add(out, within);
            add_fish_flag(out, *flag);
        }
    }
}

int command_completion(Arena *a, const Arguments *arguments)
{
    Str shell = arguments->options.paths.items[0];
    Buf out = {.arena = a};
    if (str_is(shell, "bash"))
        add_bash(&out, arguments->program);
    else if (str_is(shell, "zsh"))
        add_zsh(&out, arguments->program);
    else
        add_fish(&out, arguments->program);
    return command_print(buf_str(&out));
}

/* `preflight man`: the reference of commands and flags, in roff for man or in Markdown for docs/.
 */
#include "base/core/buf.h"
#include "cli/commands/flags.h"

static Str commands_taking(Arena *a, const Flag *flag)
{
    if (flag->commands == FOR_ALL)
        return S("all");
    StrVec names = {0};
    for (const Subcommand *command = commands; command < commands + command_count; command++)
        if (flag->commands & command->bit)
            VEC_PUSH(a, &names, str_from(command->name));
    return strvec_list(a, &names);
}

static Str synopsis(Arena *a, const Subcommand *command, Str program)
{
    return str_trim_right(
        str_format(a, "%.*s %s %s", STR_ARG(program), command->name, command->usage));
}

/* One line of text after `request`, which may be empty. */
static void add_roff(Buf *out, const char *request, Str text)
{
    buf_printf(out, "%s\\&", request);
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == '-' || c == '\\')
            buf_add_char(out, '\\');
        if (c == '\'' || c == '`')
            buf_add_cstr(out, c == '`' ? "\\(ga" : "\\(aq");
        else
            buf_add_char(out, c == '\\' ? 'e' : c);
    }
    buf_add_char(out, '\n');
}

static void add_roff_command(Buf *out, const Subcommand *command, Str program)
{
    Arena *a = out->arena;
    add_roff(out, ".SS ", synopsis(a, command, program));
    add_roff(out, "", str_format(a, "%s: %s.", command->name, command->summary));
    add_roff(out, "", str_from(command->description));
    for (const Example *example = command->examples; example->line; example++) {
        add_roff(out, ".TP\n", str_format(a, "%s:", example->purpose));
        add_roff(out, ".B ", example_line(a, example, program));
    }
}

static void add_roff_flags(Buf *out, const FlagGroup *group)
{
    Arena *a = out->arena;
    add_roff(out, ".SS ", str_from(group->title));
    for (const Flag *flag = group->flags; flag < group->flags + group->count; flag++) {
        add_roff(out, ".TP\n.B ", flag_synopsis(a, flag));
        add_roff(out, "", flag_description(a, flag));
        add_roff(out, "", str_format(a, "[%s]", str_cstr(a, commands_taking(a, flag))));
    }
}

static Str roff_page(Arena *a, Str program)
{
    Buf out = {.arena = a};
    buf_printf(&out, ".TH \"%.*s\" 1 \"\" \"preflight " PREFLIGHT_VERSION "\"\n.nh\n.ad l\n",
               STR_ARG(program));
    buf_printf(&out, ".SH NAME\n%.*s \\- %s\n", STR_ARG(program), program_summary);
    add_roff(&out, ".SH SYNOPSIS\n.B ", program);
    buf_add_cstr(&out, "COMMAND [flags] [arguments]\n.SH COMMANDS\n");
    for (size_t i = 0; i < command_count; i++)
        add_roff_command(&out, &commands[i], program);
    buf_add_cstr(&out, ".SH OPTIONS\nEach ends with the commands that take it.\n");
    for (size_t i = 0; i < flag_group_count; i++)
        add_roff_flags(&out, &flag_groups[i]);
    add_roff(&out, ".SH EXIT STATUS\n", str_from(exit_status_help));
    buf_add_cstr(&out,
                 ".SH ENVIRONMENT\n"
                 ".TP\n.B KUBECONFIG\nThe kubeconfig files of check and facts.\n"
                 ".TP\n.B NO_COLOR\nIf set, no colour.\n"
                 ".SH FILES\n"
                 ".TP\n.I .preflight.yaml\nThe config, found upwards from what is checked.\n"
                 ".TP\n.I .preflight\\-baseline.json\nAccepted findings, found in the same way.\n"
                 ".SH SEE ALSO\n.BR helm (1),\n.BR kubectl (1)\n");
    return buf_str(&out);
}

static void add_markdown_command(Buf *out, const Subcommand *command, Str program)
{
    Arena *a = out->arena;
    buf_printf(out, "\n## %s\n\n`%s`: %s. %s\n\n```sh\n", command->name,
               str_cstr(a, synopsis(a, command, program)), command->summary, command->description);
    for (const Example *example = command->examples; example->line; example++)
        buf_printf(out, "# %s\n%s\n", example->purpose,
                   str_cstr(a, example_line(a, example, program)));
    buf_add_cstr(out, "```\n");
}

static void add_markdown_flags(Buf *out, const FlagGroup *group)
{
    Arena *a = out->arena;
    buf_printf(out, "\n### %s\n\n| Flag | Meaning | Commands |\n|---|---|---|\n", group->title);
    for (const Flag *flag = group->flags; flag < group->flags + group->count; flag++)
        buf_printf(out, "| `%s` | %s | %s |\n", str_cstr(a, flag_synopsis(a, flag)),
                   str_cstr(a, flag_description(a, flag)), str_cstr(a, commands_taking(a, flag)));
}

static Str markdown_page(Arena *a, Str program)
{
    Buf out = {.arena = a};
    buf_add_cstr(
        &out,
        "# Commands and flags\n\n<!-- Written by `make docs` from the table behind --help. -->\n");
    for (size_t i = 0; i < command_count; i++)
        add_markdown_command(&out, &commands[i], program);
    buf_add_cstr(
        &out, "\n## Flags\n\nFlags that Helm has too mean what they mean to Helm. `--flag value`, "
              "`--flag=value`, `-f value` and\n`-fvalue` all work, and flags that add to a list "
              "may be repeated.\n");
    for (size_t i = 0; i < flag_group_count; i++)
        add_markdown_flags(&out, &flag_groups[i]);
    return buf_str(&out);
}

int command_man(Arena *a, const Arguments *arguments)
{
    bool markdown = str_is(arguments->format, "markdown");
    return command_print((markdown ? markdown_page : roff_page)(a, arguments->program));
}

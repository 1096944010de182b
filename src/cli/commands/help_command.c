/* --help, for the program and for each command. */
#include "cli/commands/flags.h"
#include "cli/output/pen.h"

enum { HELP_WIDTH = 100, FLAG_COLUMN = 34, COMMAND_COLUMN = 14 };

static void write_title(Pen *pen, const char *title)
{
    pen_newline(pen);
    pen_printf(pen, INK_BOLD, "%s:", title);
    pen_newline(pen);
}

static void write_example(Pen *pen, const Example *example, Str program)
{
    pen_printf(pen, INK_FAINT, "  # %s", example->purpose);
    pen_newline(pen);
    pen_write(pen, INK_PLAIN, S("  "));
    pen_paragraph(pen, INK_PLAIN, example_line(pen->out.arena, example, program), 0);
}

static void write_flag(Pen *pen, const Flag *flag)
{
    Arena *a = pen->out.arena;
    Str synopsis = str_concat(a, flag->letter ? S("  ") : S("      "), flag_synopsis(a, flag));
    if (synopsis.len + 2 > FLAG_COLUMN) {
        pen_paragraph(pen, INK_CYAN, synopsis, 0);
        synopsis = S("");
    }
    pen_write_padded(pen, INK_CYAN, synopsis, FLAG_COLUMN);
    pen_wrap(pen, flag_description(a, flag), FLAG_COLUMN, HELP_WIDTH);
}

static void write_exit_status(Pen *pen)
{
    write_title(pen, "Exit status");
    pen_write(pen, INK_PLAIN, S("  "));
    pen_wrap(pen, str_from(exit_status_help), 2, HELP_WIDTH);
}

static void write_command_help(Pen *pen, const Subcommand *command, Str program)
{
    Arena *a = pen->out.arena;
    pen_write(pen, INK_BOLD, S("Usage: "));
    pen_paragraph(
        pen, INK_PLAIN,
        str_format(a, "%.*s %s [flags] %s", STR_ARG(program), command->name, command->usage), 0);
    pen_newline(pen);
    pen_wrap(pen,
             str_format(a, "%c%s. %s", command->summary[0] - 'a' + 'A', command->summary + 1,
                        command->description),
             0, HELP_WIDTH);

    write_title(pen, "Examples");
    for (const Example *example = command->examples; example->line; example++)
        write_example(pen, example, program);
    for (const FlagGroup *group = flag_groups; group < flag_groups + flag_group_count; group++) {
        Flags flags = flags_for(a, command->bit, group);
        if (flags.len > 0)
            write_title(pen, group->title);
        VEC_EACH (flag, &flags)
            write_flag(pen, *flag);
    }
    if (command->run == command_lint)
        write_exit_status(pen);
}

static void write_program_help(Pen *pen, Str program)
{
    enum { COMMANDS_WITH_EXAMPLES = 4 };
    pen_write(pen, INK_BOLD, program);
    pen_printf(pen, INK_PLAIN, ": %s", program_summary);
    pen_newline(pen);
    pen_newline(pen);
    pen_write(pen, INK_BOLD, S("Usage: "));
    pen_printf(pen, INK_PLAIN, "%.*s COMMAND [flags] [arguments]", STR_ARG(program));
    pen_newline(pen);

    write_title(pen, "Commands");
    for (const Subcommand *command = commands; command < commands + command_count; command++) {
        pen_write_padded(pen, INK_CYAN, str_format(pen->out.arena, "  %s", command->name),
                         COMMAND_COLUMN);
        pen_wrap(pen, str_from(command->summary), COMMAND_COLUMN, HELP_WIDTH);
    }
    write_title(pen, "Examples");
    for (size_t i = 0; i < COMMANDS_WITH_EXAMPLES; i++)
        write_example(pen, &commands[i].examples[0], program);
    write_exit_status(pen);
    pen_newline(pen);
    pen_printf(pen, INK_PLAIN,
               "`%.*s COMMAND --help` lists a command's flags; --version shows the version.",
               STR_ARG(program));
    pen_newline(pen);
}

int command_help(Arena *a, const Arguments *arguments)
{
    ColorChoice color = arguments_color(arguments);
    Pen pen = {.out = {.arena = a},
               .color = arguments->help ? output_stdout_has_color(color)
                                        : output_stderr_has_color(color)};
    if (arguments->command)
        write_command_help(&pen, arguments->command, arguments->program);
    else
        write_program_help(&pen, arguments->program);

    if (arguments->help)
        return command_print(pen_finish(&pen));
    /* Nobody asked for it: the command is missing. */
    output_print_error(pen_finish(&pen));
    return STATUS_NOT_CHECKED;
}

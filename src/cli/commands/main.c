/* The program's entry: parses the command line, runs one command, and is the only code to exit. */
#include <signal.h>

#include "base/core/guard.h"
#include "cli/commands/commands.h"

typedef struct {
    int argc;
    char **argv;
    Arena arena;
    int status;
} Program;

static int dispatch(Arena *a, int argc, char **argv)
{
    Arguments arguments;
    Str why;
    if (!arguments_parse(a, argc, argv, &arguments, &why)) {
        const char *command = arguments.command ? arguments.command->name : "";
        output_error("%.*s\nsee `%.*s %s%s--help`", STR_ARG(why), STR_ARG(arguments.program),
                     command, *command ? " " : "");
        return STATUS_NOT_CHECKED;
    }
    if (arguments.version)
        return command_print(S("preflight " PREFLIGHT_VERSION "\n"));
    if (arguments.help || !arguments.command)
        return command_help(a, &arguments);
    return arguments.command->run(a, &arguments);
}

static void run(void *context)
{
    Program *program = context;
    program->status = dispatch(&program->arena, program->argc, program->argv);
}

static void name_file(void *argument)
{
    const GuardFailure *failure = argument;
    output_error("%s: %s", failure->file, failure->message);
}

int main(int argc, char **argv)
{
    /* A closed pipe or a file-size limit is then an error from write, which we can explain. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    Program program = {.argc = argc, .argv = argv, .status = STATUS_NOT_CHECKED};
    GuardFailure failure;
    if (!guard_run(run, &program, &failure) &&
        !(failure.file[0] && guard_run(name_file, &failure, &(GuardFailure){0}))) {
        /* Not output_error, which needs memory. */
        output_print_error(S("preflight: "));
        output_print_error(str_from(failure.message));
        output_print_error(S("\n"));
    }
    arena_release(&program.arena);
    return program.status;
}

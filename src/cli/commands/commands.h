/* The table of commands. With flags.h, it is the one source of the parser, --help, the man page
 * and the completions. */
#ifndef PREFLIGHT_CLI_COMMANDS_COMMANDS_H
#define PREFLIGHT_CLI_COMMANDS_COMMANDS_H

#include "cli/commands/arguments.h"

/* Bits, so that a flag can name the commands that take it. */
typedef enum {
    FOR_LINT = 1 << 0,
    FOR_CHECK = 1 << 1,
    FOR_RENDER = 1 << 2,
    FOR_FACTS = 1 << 3,
    FOR_RULES = 1 << 4,
    FOR_EXPLAIN = 1 << 5,
    FOR_COMPLETION = 1 << 6,
    FOR_MAN = 1 << 7,
    FOR_DIAGNOSE = 1 << 8,
    FOR_ALL = (1 << 9) - 1,
} CommandBit;

typedef enum { OPERANDS_NONE, OPERANDS_PATHS, OPERAND_PATH, OPERAND_RULE, OPERAND_SHELL } Operands;

typedef struct {
    const char *purpose;
    const char *line; /* `@` stands for the program's name */
} Example;

/* Prints its result and returns the exit status. */
typedef int CommandRun(Arena *a, const Arguments *arguments);

struct Subcommand {
    const char *name;
    CommandBit bit;
    Operands operands;
    const char *usage; /* of the operands */
    const char *summary, *description;
    Example examples[6]; /* ends at an empty one */
    CommandRun *run;
};

#define COMPLETION_SHELLS "bash zsh fish"

extern const char program_summary[], exit_status_help[];
extern const Subcommand commands[];
extern const size_t command_count;

CommandRun command_lint, command_render, command_facts, command_rules, command_explain;
CommandRun command_completion, command_man, command_help;

/* For a command whose whole result is `text`. */
int command_print(Str text);
Str example_line(Arena *a, const Example *example, Str program);

#endif

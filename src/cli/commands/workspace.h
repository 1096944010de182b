/* Where a run takes place: its repository, config and baseline. */
#ifndef PREFLIGHT_CLI_COMMANDS_WORKSPACE_H
#define PREFLIGHT_CLI_COMMANDS_WORKSPACE_H

#include "cli/commands/arguments.h"
#include "cli/config/config.h"

typedef struct {
    Str working_dir; /* real and absolute, like the next two */
    Str start;       /* the deepest folder that holds every PATH */
    Str repository;  /* the root of the Git repository around it; else the working directory */
    Config config;   /* empty without a config file */
    Str baseline;    /* the file to read or write; empty when there is none */
} Workspace;

/* On false, `report` has the failures. */
bool workspace_open(Arena *a, const Arguments *arguments, Workspace *out, Report *report);

/* The arguments, with the config's settings where no flag says otherwise. */
Arguments workspace_arguments(Arena *a, const Workspace *workspace, const Arguments *given);

/* The options for each time that a chart is to be checked, from the config's entries for it.
 * Empty if it has none. `given` are the arguments without the config. */
typedef VEC(const Options *) OptionsList;
OptionsList workspace_chart_options(Arena *a, const Workspace *workspace, const Arguments *given,
                                    const Options *run, Str chart);

#endif

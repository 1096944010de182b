/* The command line, parsed. */
#ifndef PREFLIGHT_CLI_COMMANDS_ARGUMENTS_H
#define PREFLIGHT_CLI_COMMANDS_ARGUMENTS_H

#include "cli/filter/shard.h"
#include "cli/output/output.h"
#include "invocation/options.h"

enum { STATUS_CLEAN, STATUS_FINDINGS, STATUS_NOT_CHECKED };

typedef struct Subcommand Subcommand;

typedef struct {
    bool host, collector;
    Str root, node, collector_image;
    StrVec paths;
} FactsArguments;

/* A text is empty, and a number 0, when its flag was not given. */
typedef struct {
    Str program;               /* the name that we were started by */
    const Subcommand *command; /* NULL for a bare --help or --version */
    Options options;           /* `paths` holds the operands of any command */
    bool help, version;

    /* Each is one of its flag's choices. The config may still fill some in. */
    Str format, color, fail_on, assume, helm_version;

    Str output;
    bool verbose;
    Str config, baseline, changed_since;
    bool no_config, no_baseline, write_baseline;
    Shard shard;
    StrVec disabled_rules;
    FactsArguments facts;
} Arguments;

/* On false, `*why` says what is wrong and what to type instead. */
bool arguments_parse(Arena *a, int argc, char **argv, Arguments *out, Str *why);

/* The options, with the defaults for what is still open. */
Options arguments_options(const Arguments *arguments);
ColorChoice arguments_color(const Arguments *arguments);

#endif

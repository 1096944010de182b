/* Private to src/config: turns the paths and patterns that a config names into ones we can use,
 * and refuses those that lead out of its folder. */
#ifndef PREFLIGHT_CLI_CONFIG_PATHS_H
#define PREFLIGHT_CLI_CONFIG_PATHS_H

#include "syntax/yaml/record.h"

typedef struct {
    Arena *arena;
    Str dir, working_dir; /* real and absolute */
    RecordError error;
} ConfigReader;

/* Checks the scalar `written`, and sets `*out` to its usable form. On false, `r->error` says why.
 */
typedef bool ConfigRefiner(ConfigReader *r, const Node *written, Str *out);

/* As reached from the working directory. The first need not exist yet. */
ConfigRefiner config_output_path, config_input_path;
/* An input path whose packs lie inside too. */
ConfigRefiner config_rules_path;
/* An input path, or oci:DIR[:TAG]. */
ConfigRefiner config_image_source;
/* Absolute globs. */
ConfigRefiner config_chart_glob, config_exclusion;

/* Fails with "`written` complaint". */
bool config_refuse(ConfigReader *r, const Node *written, const char *complaint);

#endif

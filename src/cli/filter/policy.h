/* What the user has decided about whole rules and paths: severities, rules off, exclusions. */
#ifndef PREFLIGHT_CLI_FILTER_POLICY_H
#define PREFLIGHT_CLI_FILTER_POLICY_H

#include "cli/config/config.h"
#include "invocation/options.h"

typedef struct {
    Arena *arena;
    Map overrides; /* SeverityOverride by rule */
    const StrVec *exclusions;
    Str working_dir;
} Policy;

/* `disabled` holds the ids of known rules. */
Policy policy_new(Arena *a, const Config *config, const Options *options, const StrVec *disabled);

/* Drops the findings of rules that are off and of excluded files, and sets severities. */
void policy_apply(const Policy *policy, Report *report);

#endif

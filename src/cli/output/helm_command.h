/* Witnesses and remedies as Helm's flags, quoted to paste into a shell. */
#ifndef PREFLIGHT_CLI_OUTPUT_HELM_COMMAND_H
#define PREFLIGHT_CLI_OUTPUT_HELM_COMMAND_H

#include "diag/finding.h"
#include "invocation/options.h"

static inline bool setting_is_present(const Setting *setting)
{
    return setting->values_json.len > 0 || setting->flags.len > 0;
}

/* "--set a.b=true --api-versions x/v1"; empty when there is no setting. */
Str helm_command_flags(Arena *a, const Setting *setting);

/* The flags of the `helm template` call that the finding's input was checked as, with secrets
 * masked. */
Str helm_command_given(Arena *a, const Finding *f);

/* The call that the finding's input was checked as, with its witness added. For an operator's
 * template, the data to render it with. Empty when there is no witness. */
Str helm_command_witness(Arena *a, const Finding *f);

#endif

/* `preflight facts`. */
#include "cli/commands.h"

int command_facts(Arena *a, const Arguments *arguments)
{
    (void)a;
    (void)arguments;
    output_error("this build cannot read a cluster; save its facts with "
                 "`kubectl get nodes,crds -o yaml`");
    return STATUS_NOT_CHECKED;
}

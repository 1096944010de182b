/* `preflight rules` and `preflight explain`. */
#include "cli/commands/commands.h"
#include "cli/output/rule_docs.h"
#include "lint/engine.h"

int command_rules(Arena *a, const Arguments *arguments)
{
    if (str_is(arguments->format, "json"))
        return command_print(rule_docs_json(a));
    if (str_is(arguments->format, "markdown"))
        return command_print(rule_docs_markdown(a));
    return command_print(rule_docs_list(a, output_stdout_has_color(arguments_color(arguments))));
}

int command_explain(Arena *a, const Arguments *arguments)
{
    const Check *check = lint_find_check(arguments->options.paths.items[0]);
    return command_print(
        rule_docs_explain(a, check, output_stdout_has_color(arguments_color(arguments))));
}

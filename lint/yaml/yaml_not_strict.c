/* Helm's parser takes some text that YAML 1.2 forbids. */
#include "lint/check.h"
#include "syntax/yaml/strict.h"

static void visit(Lint *lint, const Object *object)
{
    /* The whole first line, with a list item's dash, keeps the columns as they were. */
    Span text = object->document;
    text.start = source_line_at(text.source, text.start).start;
    YamlError error;
    if (object->root->style == STYLE_FLOW || yaml_strict_accepts(lint->arena, text, &error))
        return;
    Diag *d = lint_report(lint, error.at, "strict YAML 1.2 parsers refuse this line: %.*s",
                          STR_ARG(error.problem));
    d->blame = BLAME_LAYOUT;
    diag_help(d, "indent continued lines and closing brackets deeper than their key, and put a "
                 "space before `#`");
}

const Check check_yaml_not_strict = {
    .id = "yaml-not-strict",
    .severity = SEVERITY_WARNING,
    .opt_in = true,
    .summary = "Helm accepts this YAML, but strict YAML 1.2 parsers do not",
    .why = "Editors, formatters and policy tools that follow YAML 1.2 cannot read the file, "
           "although it installs.",
    .bad = "args: [\n  --verbose\n]",
    .good = "args: [\n  --verbose\n  ]",
    .on_object = visit,
};

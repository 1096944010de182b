/* `generateName` works with `kubectl create`. Helm asks the server for each object by its name. */
#include "lint/install/steps.h"

/* As `argocd.argoproj.io/hook` marks a Job that Argo CD creates by itself. */
static bool is_hook_of_other_tool(const Object *object)
{
    NODE_EACH_PAIR (pair, node_at(object->root, "metadata.annotations"))
        if (str_ends(node_text(&pair->key), S("/hook")) && !object->hooks.len)
            return true;
    return false;
}

static void visit(Lint *lint, const Object *object)
{
    const Options *options = lint->context->options;
    const Pair *prefix = node_pair_at_path(object->root, "metadata.generateName");
    if (!lint->release->is_chart || options->install.is_template_only || !prefix ||
        !node_text(&prefix->value).len)
        return;
    bool is_helm4 = options->helm_version >= 4;
    if (object->name.len) {
        if (is_helm4 && !object->hooks.len)
            diag_help(lint_report(lint, prefix->key.span,
                                  "Helm 4 refuses an object with both `name` and `generateName`"),
                      "remove `generateName`, which has no effect beside a name");
        return;
    }
    if (is_helm4 && !install_is_server_side(lint) && !object->hooks.len)
        return;
    Diag *d = lint_report(lint, prefix->key.span,
                          "Helm cannot install a %.*s that has `generateName` and no `name`",
                          STR_ARG(object->kind));
    if (options->mode == MODE_LINT && is_hook_of_other_tool(object))
        d->severity = SEVERITY_NOTE;
}

const Check check_generated_name = {
    .id = "generated-name",
    .severity = SEVERITY_ERROR,
    .summary = "an object of a chart leaves its name to the server",
    .why = "Helm stops with \"resource name may not be empty\", also for a hook. Helm 4 refuses "
           "`generateName` beside a name too. In `lint`, it is a note for an object that is marked "
           "as another tool's hook.",
    .bad = "metadata:\n  generateName: migrate-",
    .good = "metadata:\n  name: migrate-{{ .Release.Revision }}",
    .help = "give it a `name`; `{{ .Release.Revision }}` makes a new one for each upgrade",
    .on_given_object = visit,
};

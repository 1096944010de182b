/* Some operators heed only the custom resource of one name. */
#include "lint/cluster/survey.h"

#include "kube/apis.h"

static void visit(Lint *lint, const Release *release)
{
    VEC_EACH (each, &release->objects) {
        const Object *object = *each;
        if (!object->group.len || !object->name.len || kube_group_is_builtin(object->group))
            continue;
        const KnownApi *api = packs_api(lint->arena, lint->context->packs, object->group);
        Str name = api ? node_text(node_find(api->fixed_names, object->kind)) : S("");
        if (!name.len || str_eq(name, object->name))
            continue;
        lint_focus(lint, object);
        Diag *d = lint_report(lint, node_at(object->root, "metadata.name")->span,
                              "%.*s heeds only the %.*s named `%.*s`", STR_ARG(api->installed_by),
                              STR_ARG(object->kind), STR_ARG(name));
        diag_help(d, "name it `%.*s`", STR_ARG(name));
    }
}

const Check check_ignored_resource_name = {
    .id = "ignored-resource-name",
    .severity = SEVERITY_ERROR,
    .summary = "a custom resource that its operator heeds only under another name",
    .why = "An operator that is configured through a single object looks for it by name, and does "
           "nothing with any other. The rule packs give that name.",
    .bad = "apiVersion: npu.openfuyao.com/v1\nkind: NPUClusterPolicy\nmetadata: {name: npu}",
    .good = "apiVersion: npu.openfuyao.com/v1\nkind: NPUClusterPolicy\nmetadata: {name: cluster}",
    .on_environment = visit,
};

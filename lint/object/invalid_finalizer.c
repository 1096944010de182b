/* `finalizers: [cleanup.example.com]`, where `example.com/cleanup` is due. */
#include "lint/schema/fields.h"

/* Kinds whose validation in the server asks for a prefix. The others take any qualified name. */
static bool wants_prefix(const Object *object)
{
    static const char *const groups[] = {"",
                                         "apps",
                                         "batch",
                                         "autoscaling",
                                         "networking.k8s.io",
                                         "rbac.authorization.k8s.io",
                                         "storage.k8s.io",
                                         "scheduling.k8s.io",
                                         "discovery.k8s.io"};
    for (size_t i = 0; i < COUNT(groups); i++)
        if (str_is(object->group, groups[i]))
            return true;
    return false;
}

static void visit(Lint *lint, const Object *object)
{
    const Node *finalizers = node_at(object->root, "metadata.finalizers");
    KubeApi api;
    if (!node_count(finalizers) || object->live)
        return;
    bool is_strict = object_api(object, &api) && wants_prefix(object);
    NODE_EACH_ITEM (item, finalizers) {
        Str name = node_text(item);
        bool is_standard = STR_IN(name, "kubernetes", "orphan", "foregroundDeletion");
        if (!node_is_string(item) || is_standard)
            continue;
        if (!format_holds(FORMAT_LABEL_KEY, name))
            field_check_format(lint, item, FORMAT_LABEL_KEY, "as a finalizer");
        else if (is_strict && !str_has_char(name, '/'))
            lint_report(lint, item->span, "the finalizer `%.*s` has no domain and slash before it",
                        STR_ARG(name));
    }
}

const Check check_invalid_finalizer = {
    .id = "invalid-finalizer",
    .severity = SEVERITY_ERROR,
    .summary = "a finalizer's name is not one that the API server takes",
    .why = "A finalizer is named like a label key. Most built-in kinds also refuse one with no "
           "domain, unless it is one of Kubernetes' own.",
    .bad = "finalizers: [cleanup.example.com]",
    .good = "finalizers: [example.com/cleanup]",
    .help = "name it as in `example.com/cleanup`",
    .on_object = visit,
};

/* The schema walk (walk.h) reports most of this rule. Here are the bounds that depend on the kind.
 * */
#include "lint/schema/fields.h"

enum { HIGHEST_USER_PRIORITY = 1000000000 };

static void visit(Lint *lint, const Object *object)
{
    if (object_is(object, "scheduling.k8s.io", "PriorityClass") &&
        !str_starts(object->name, S("system-")) &&
        field_int(object->root, "value") > HIGHEST_USER_PRIORITY)
        with_help(lint_report(lint, node_get(object->root, "value")->span,
                              "a priority above %d is reserved for Kubernetes' own classes",
                              HIGHEST_USER_PRIORITY),
                  "choose a lower value");

    if (!str_is(object->group, "admissionregistration.k8s.io"))
        return;
    const Node *webhooks = node_get(object->root, "webhooks");
    NODE_EACH_ITEM (webhook, webhooks) {
        const Node *url = node_at(webhook, "clientConfig.url");
        if (field_is_set(url) && !str_starts(node_text(url), S("https://")))
            with_help(lint_report(lint, url->span, "a webhook's URL must start with `https://`"),
                      "write an `https://` URL, or name a `service` instead");
    }
}

const Check check_invalid_value = {
    .id = "invalid-value",
    .severity = SEVERITY_ERROR,
    .summary = "a value is out of its range, or not in its format",
    .why = "The API server refuses the object: a number is out of bounds, a text is not the "
           "address, path, time or base64 that the field takes, or a custom resource breaks a "
           "pattern or a limit of its CRD.",
    .bad = "defaultMode: 644",
    .good = "defaultMode: 0644",
    .on_object = visit,
};

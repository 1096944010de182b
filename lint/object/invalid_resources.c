/* Compares quantities, not text: 900Mi is less than 1Gi. */
#include "kube/quantity.h"
#include "lint/schema/fields.h"

static bool is_extended(Str name)
{
    return str_find_char(name, '/') != STR_NONE && !str_contains(name, S("kubernetes.io/"));
}

static bool is_hugepages(Str name)
{
    return str_starts(name, S("hugepages-"));
}

static void check_entries(Lint *lint, const Node *amounts)
{
    NODE_EACH_PAIR (pair, amounts) {
        Str name = node_text(&pair->key);
        Quantity amount;
        /* What is no quantity belongs to the schema walk. */
        if (!node_quantity(&pair->value, &amount))
            continue;
        if (str_find_char(name, '/') != STR_NONE)
            field_check_format(lint, &pair->key, FORMAT_LABEL_KEY, "as the name of a resource");
        else if (!STR_IN(name, "cpu", "memory", "ephemeral-storage") && !is_hugepages(name))
            diag_help(lint_report(lint, pair->key.span, "a container has no resource `%.*s`",
                                  STR_ARG(name)),
                      "use `cpu`, `memory`, `ephemeral-storage`, `hugepages-SIZE` or a name with a "
                      "domain, such as `example.com/gpu`");
        if (is_extended(name) && !quantity_is_whole(amount))
            with_help(lint_report(lint, pair->value.span,
                                  "`%.*s` can be asked for only in whole numbers", STR_ARG(name)),
                      "ask for a whole number");
    }
}

static void check_request(Lint *lint, const Pair *request, const Node *limit)
{
    Str name = node_text(&request->key);
    bool must_equal = is_extended(name) || is_hugepages(name);
    Quantity want, cap = {0};
    if (!node_quantity(&request->value, &want))
        return;
    if (!limit) {
        if (must_equal && !lint->object->partial)
            as_absence(
                with_help(lint_report(lint, request->key.span,
                                      "a request for `%.*s` needs an equal limit", STR_ARG(name)),
                          "put the same amount under `limits`"));
        return;
    }
    /* A null limit is a limit of zero, except in a patch, where it removes the limit. */
    if (node_is_null(limit) ? lint->object->partial : !node_quantity(limit, &cap))
        return;
    if (must_equal ? quantity_cmp(want, cap) == 0 : quantity_cmp(want, cap) <= 0)
        return;

    Str shown = node_is_null(limit) ? S("null, which counts as 0") : node_text(limit);
    Diag *d = with_help(lint_report(lint, request->value.span,
                                    "the request for `%.*s` (%.*s) %s its limit (%.*s)",
                                    STR_ARG(name), STR_ARG(node_text(&request->value)),
                                    must_equal ? "must equal" : "exceeds", STR_ARG(shown)),
                        "set the request and the limit to the same amount");
    diag_label(d, limit->span, "the limit is set here");
    diag_help(d, must_equal ? "give only the limit" : "lower the request or raise the limit");
}

static void visit(Lint *lint, const Container *container)
{
    const Node *resources = node_get(container->node, "resources");
    const Node *requests = node_get(resources, "requests"), *limits = node_get(resources, "limits");
    check_entries(lint, requests);
    check_entries(lint, limits);

    Names by_name = {0};
    NODE_EACH_PAIR (limit, limits)
        names_add(lint->arena, &by_name, node_text(&limit->key), &limit->value);
    NODE_EACH_PAIR (request, requests)
        check_request(lint, request, names_get(&by_name, node_text(&request->key)));
}

const Check check_invalid_resources = {
    .id = "invalid-resources",
    .severity = SEVERITY_ERROR,
    .summary = "a container's requests and limits do not fit together",
    .why = "The API server refuses a request above its limit and a resource that it does not "
           "know. Devices and huge pages cannot be overcommitted, so their request must equal "
           "their limit; devices come in whole numbers.",
    .bad = "resources: {requests: {memory: 2Gi}, limits: {memory: 1Gi}}",
    .good = "resources: {requests: {memory: 900Mi}, limits: {memory: 1Gi}}",
    .on_container = visit,
};

/* An upgrade takes away only what the last revision had. So a field that was set by hand stays,
 * also beside one of the chart's that excludes it. */
#include "helm/history/history.h"
#include "lint/install/existing.h"

/* One part of an object: in the new manifest, in the last revision's, and in the cluster. */
typedef struct {
    const Node *wanted, *before, *held;
} Versions;

static Versions field_of(Versions v, const char *key)
{
    return (Versions){node_get(v.wanted, key), node_get(v.before, key), node_get(v.held, key)};
}

static Map by_name(Arena *a, const Node *list)
{
    Map items = {0};
    NODE_EACH_ITEM (item, list)
        map_put(a, &items, node_text_at(item, "name"), item);
    return items;
}

/* Lists of containers and of variables are merged by name. */
static void each_item(Lint *lint, Versions list, void (*check)(Lint *, Versions))
{
    Map before = by_name(lint->arena, list.before), held = by_name(lint->arena, list.held);
    NODE_EACH_ITEM (item, list.wanted) {
        Str name = node_text_at(item, "name");
        check(lint, (Versions){item, map_get(&before, name), map_get(&held, name)});
    }
}

/* `choices` ends in NULL. */
static void check_choice(Lint *lint, Versions v, const char *const *choices)
{
    const Pair *chosen = NULL;
    NODE_EACH_PAIR (pair, v.wanted) {
        bool is_set = node_count(&pair->value) || node_text(&pair->value).len;
        if (str_in(node_text(&pair->key), choices) && is_set && !node_is_null(&pair->value))
            chosen = pair;
    }
    for (; chosen && *choices; choices++) {
        Versions other = field_of(v, *choices);
        if (other.held && !other.before && !other.wanted)
            lint_report(lint, chosen->key.span,
                        "`%.*s` excludes `%s`, which was set in the cluster and stays there",
                        STR_ARG(node_text(&chosen->key)), *choices);
    }
}

static void check_variable(Lint *lint, Versions variable)
{
    check_choice(lint, variable, (const char *const[]){"value", "valueFrom", NULL});
}

static void check_container(Lint *lint, Versions container)
{
    static const char *const probes[] = {"livenessProbe", "readinessProbe", "startupProbe"};
    static const char *const handlers[] = {"exec", "httpGet", "tcpSocket", "grpc", NULL};
    for (size_t i = 0; i < COUNT(probes); i++)
        check_choice(lint, field_of(container, probes[i]), handlers);
    each_item(lint, field_of(container, "env"), check_variable);
}

static void visit(Lint *lint, const Object *object)
{
    const HelmHistory *history = lint->context->history;
    if (!object->pod || object->hooks.len || !history ||
        lint->context->options->install.force_replace)
        return;
    const Object *held = existing_updated(lint, object);
    if (!held || !held->pod)
        return;
    if (lint->release->is_upgrade && !history->is_read) {
        lint_unchecked(lint, S("whether a field that was set by hand excludes one of the chart's"),
                       "the release's last manifest is not known");
        return;
    }
    /* An object that is taken over is in no manifest, so it keeps all that it has. */
    const Object *before = lint->release->is_upgrade ? existing_in_manifest(lint, object) : NULL;
    Versions pod = {object->pod->spec, before && before->pod ? before->pod->spec : NULL,
                    held->pod->spec};
    each_item(lint, field_of(pod, "initContainers"), check_container);
    each_item(lint, field_of(pod, "containers"), check_container);
}

const Check check_leftover_field = {
    .id = "leftover-field",
    .severity = SEVERITY_ERROR,
    .summary = "a field that was set by hand excludes one that the upgrade sets",
    .why = "Helm merges an upgrade into the cluster's object, and removes only what the last "
           "revision had. After `kubectl set env` or `kubectl edit`, a variable can end up with "
           "both `value` and `valueFrom`, or a probe with two handlers, and the server refuses "
           "that.",
    .bad = "# set by hand in the cluster: value: debug\n- name: LEVEL\n  valueFrom: "
           "{configMapKeyRef: {name: app, key: level}}",
    .good = "- name: LEVEL\n  value: debug",
    .help = "take that field out of the cluster's object with `kubectl edit`, then upgrade",
    .on_given_object = visit,
};

/* The rules that relate a pod's fields to each other, and to the workload that makes it. */
#include "lint/schema/fields.h"

enum { NAMESERVERS_MOST = 3 };

static void check_restart_policy(Lint *lint, const Pod *pod)
{
    const Object *owner = pod->owner;
    const Node *policy = node_get(pod->spec, "restartPolicy");
    if (STR_IN(owner->kind, "Job", "CronJob")) {
        if (str_is(field_text_or(pod->spec, "restartPolicy", "Always"), "Always"))
            as_absence(with_help(
                lint_report(lint, policy ? policy->span : field_span(pod->spec),
                            "the pods of a %.*s need `restartPolicy: Never` or `OnFailure`",
                            STR_ARG(owner->kind)),
                "set `restartPolicy: Never` in the pod's `spec`"));
    } else if (!STR_IN(owner->kind, "Pod", "PodTemplate")) {
        if (STR_IN(node_text(policy), "Never", "OnFailure"))
            with_help(lint_report(lint, policy->span,
                                  "the pods of a %.*s can only have `restartPolicy: Always`",
                                  STR_ARG(owner->kind)),
                      "remove `restartPolicy`");
        field_forbid(lint, pod->spec, "activeDeadlineSeconds", "on pods that are always restarted");
    }
}

static void check_dns(Lint *lint, const Node *spec)
{
    if (str_is(node_text_at(spec, "dnsPolicy"), "None"))
        field_require(lint, spec, "dnsConfig.nameservers", "with `dnsPolicy: None`");
    if (node_count(node_at(spec, "dnsConfig.nameservers")) > NAMESERVERS_MOST)
        with_help(lint_report(lint, field_key_span(spec, "dnsConfig.nameservers"),
                              "a pod can have at most %d name servers", NAMESERVERS_MOST),
                  "remove the rest");
}

static void check_namespaces(Lint *lint, const Node *spec)
{
    const char *const shared[] = {"hostNetwork", "hostPID", "hostIPC"};
    if (field_is_false(node_get(spec, "hostUsers")))
        for (size_t i = 0; i < COUNT(shared); i++)
            if (node_is_true(node_get(spec, shared[i])))
                field_forbid(lint, spec, shared[i], "with `hostUsers: false`");
    if (node_is_true(node_get(spec, "shareProcessNamespace")) &&
        node_is_true(node_get(spec, "hostPID")))
        field_forbid(lint, spec, "shareProcessNamespace", "with `hostPID`");
    if (node_is_true(node_at(spec, "securityContext.windowsOptions.hostProcess")) &&
        !node_is_true(node_get(spec, "hostNetwork")))
        with_help(lint_report(lint,
                              field_key_span(spec, "securityContext.windowsOptions.hostProcess"),
                              "a host process pod needs `hostNetwork: true`"),
                  "set `hostNetwork: true` in the pod's `spec`");
}

static void check_profiles(Lint *lint, const Node *holder)
{
    const Node *context = node_get(holder, "securityContext");
    const Node *profiles[] = {node_get(context, "seccompProfile"),
                              node_get(context, "appArmorProfile")};
    for (size_t i = 0; i < COUNT(profiles); i++) {
        Str type = node_text_at(profiles[i], "type");
        if (str_is(type, "Localhost") && !node_is_string(node_get(profiles[i], "localhostProfile")))
            field_require(lint, profiles[i], "localhostProfile", "with `type: Localhost`");
        else if (STR_IN(type, "RuntimeDefault", "Unconfined"))
            field_forbid(lint, profiles[i], "localhostProfile", "unless `type` is `Localhost`");
    }
}

static void check_apparmor_annotations(Lint *lint, const Pod *pod)
{
    const Node *annotations = node_get(pod->metadata, "annotations");
    Str prefix = S("container.apparmor.security.beta.kubernetes.io/");
    Names containers = {0};
    if (node_count(annotations))
        VEC_EACH (container, &pod->containers)
            names_add(lint->arena, &containers, container->name, container->node);
    NODE_EACH_PAIR (pair, annotations) {
        Str name = str_strip_prefix(node_text(&pair->key), prefix);
        if (name.len < pair->key.len && !names_get(&containers, name))
            with_help(
                lint_report(lint, pair->key.span,
                            "this AppArmor annotation is for container `%.*s`, which the pod lacks",
                            STR_ARG(name)),
                "name one of its containers, or remove the annotation");
    }
}

static void check_downward_items(Lint *lint, const Node *items)
{
    NODE_EACH_ITEM (item, items) {
        const Node *path = node_at(item, "fieldRef.fieldPath");
        if (node_text(path).len && !str_starts(node_text(path), S("metadata.")))
            with_help(lint_report(lint, path->span,
                                  "a volume can show only fields of the pod's `metadata`"),
                      "use a field such as `metadata.name`, or pass this one in `env`");
        field_require(lint, node_get(item, "resourceFieldRef"), "containerName", "in a volume");
    }
}

static void visit(Lint *lint, const Pod *pod)
{
    if (!object_is_new_and_whole(pod->owner) || !node_is_map(pod->spec))
        return;
    check_restart_policy(lint, pod);
    check_dns(lint, pod->spec);
    check_namespaces(lint, pod->spec);
    check_apparmor_annotations(lint, pod);
    field_forbid(lint, pod->spec, "ephemeralContainers", "except on a running pod");
    check_profiles(lint, pod->spec);
    VEC_EACH (container, &pod->containers)
        check_profiles(lint, container->node);
    const Node *volumes = node_get(pod->spec, "volumes");
    NODE_EACH_ITEM (volume, volumes)
        check_downward_items(lint, node_at(volume, "downwardAPI.items"));
}

const Check check_invalid_pod = {
    .id = "invalid-pod",
    .severity = SEVERITY_ERROR,
    .summary = "a pod's settings contradict each other, or its workload",
    .why = "The API server refuses, among others, a Job whose pods would always restart, a "
           "Deployment whose pods would not, `dnsPolicy: None` without name servers, and an "
           "AppArmor annotation for a container that is not there.",
    .bad = "kind: Job\nspec:\n  template:\n    spec: {containers: [...]}",
    .good = "kind: Job\nspec:\n  template:\n    spec: {restartPolicy: Never, containers: [...]}",
    .on_pod = visit,
};

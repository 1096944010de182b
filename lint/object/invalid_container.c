/* The rules that relate a container's fields to each other. */
#include "lint/schema/fields.h"

/* Later versions let any container have a restart policy, or drop it while that is switched off. */
enum { LAST_WITHOUT_RESTART_RULES = 33 };
enum { LAST_WITH_STRICT_ENV_NAMES = 31, DEFAULT_GRACE_SECONDS = 30 };

static void check_restart_policy(Lint *lint, const Container *c)
{
    const Node *policy = node_get(c->node, "restartPolicy");
    if (c->role == CONTAINER_INIT && !field_is_set(policy)) {
        const char *const fields[] = {"livenessProbe", "readinessProbe", "startupProbe",
                                      "lifecycle"};
        for (size_t i = 0; i < COUNT(fields); i++)
            field_forbid(lint, c->node, fields[i],
                         "on an init container without `restartPolicy: Always`");
    }
    if (!policy || lint->release->kube_minor > LAST_WITHOUT_RESTART_RULES)
        return;
    if (c->role == CONTAINER_MAIN)
        field_forbid(lint, c->node, "restartPolicy",
                     "on a container, only on an init container or the pod");
    else if (STR_IN(node_text(policy), "Never", "OnFailure"))
        with_help(lint_report(lint, policy->span,
                              "an init container's `restartPolicy` can only be `Always`"),
                  "write `Always` for a sidecar, or remove the field");
}

static void check_probes(Lint *lint, const Node *container)
{
    const char *const thresholds[] = {"livenessProbe.successThreshold",
                                      "startupProbe.successThreshold"};
    for (size_t i = 0; i < COUNT(thresholds); i++)
        if (field_int(container, thresholds[i]) > 1)
            with_help(lint_report(lint, node_at(container, thresholds[i])->span, "`%s` must be 1",
                                  thresholds[i]),
                      "set it to 1, or remove it");
    field_forbid(lint, node_get(container, "readinessProbe"), "terminationGracePeriodSeconds",
                 "on a readiness probe");
}

static void check_sleep(Lint *lint, const Container *c)
{
    const char *path = "lifecycle.preStop.sleep.seconds";
    int64_t grace = DEFAULT_GRACE_SECONDS;
    node_int(node_get(c->pod->spec, "terminationGracePeriodSeconds"), &grace);
    if (grace >= 0 && field_int(c->node, path) > grace)
        with_help(lint_report(
                      lint, node_at(c->node, path)->span,
                      "the hook sleeps longer than `terminationGracePeriodSeconds`, which is %lld",
                      (long long)grace),
                  "sleep for less, or raise `terminationGracePeriodSeconds`");
}

/* The schema walk applies the looser rule of later versions. */
static void check_env_name(Lint *lint, const Node *name)
{
    Str text = node_text(name);
    if (lint->release->kube_minor > LAST_WITH_STRICT_ENV_NAMES || !text.len ||
        !format_holds(FORMAT_ENV_NAME, text))
        return;
    if (char_is_digit(text.ptr[0]) || !format_holds(FORMAT_CONFIG_KEY, str_slice(text, 0, 200)))
        with_help(
            lint_report(
                lint, name->span,
                "in Kubernetes 1.%d a variable's name may hold only letters, digits, `-`, `_` "
                "and `.`, and no digit first",
                lint->release->kube_minor),
            "rename the variable");
}

static bool is_pod_field(Str path)
{
    bool subscripted =
        str_starts(path, S("metadata.labels['")) || str_starts(path, S("metadata.annotations['"));
    return subscripted ? str_ends(path, S("']"))
                       : STR_IN(path, "metadata.name", "metadata.namespace", "metadata.uid",
                                "spec.nodeName", "spec.host", "spec.serviceAccountName",
                                "status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs");
}

static bool is_resource_field(Str path)
{
    Str list, name;
    return str_cut(path, '.', &list, &name) && STR_IN(list, "limits", "requests") &&
           (STR_IN(name, "cpu", "memory", "ephemeral-storage") ||
            str_starts(name, S("hugepages-")));
}

static void check_reference(Lint *lint, const Node *path, bool (*is_known)(Str), const char *known)
{
    if (!node_text(path).len || is_known(node_text(path)))
        return;
    Str shown = lint_quote(lint, path);
    Diag *d = lint_report(lint, path->span, "%.*s cannot be put in an environment variable",
                          STR_ARG(shown));
    diag_help(d, "use %s", known);
}

static void check_env(Lint *lint, const Node *variables)
{
    NODE_EACH_ITEM (variable, variables) {
        const Node *source = node_get(variable, "valueFrom");
        check_env_name(lint, node_get(variable, "name"));
        if (!node_is_map(source))
            continue;
        field_forbid(lint, variable, "value", "together with `valueFrom`");
        check_reference(lint, node_at(source, "fieldRef.fieldPath"), is_pod_field,
                        "metadata.name, .namespace, .uid, .labels['KEY'] or .annotations['KEY'], "
                        "spec.nodeName or .serviceAccountName, or status.podIP or .hostIP");
        check_reference(lint, node_at(source, "resourceFieldRef.resource"), is_resource_field,
                        "`limits.` or `requests.`, then cpu, memory, ephemeral-storage or "
                        "hugepages-SIZE");
    }
}

static void check_privilege(Lint *lint, const Node *container)
{
    const Node *context = node_get(container, "securityContext");
    const Node *mounts = node_get(container, "volumeMounts");
    bool privileged = node_is_true(node_get(context, "privileged"));
    const Node *escalation = node_get(context, "allowPrivilegeEscalation");
    if (field_is_false(escalation) &&
        (privileged || field_lists(node_at(context, "capabilities.add"), "CAP_SYS_ADMIN"))) {
        Diag *d = with_help(
            lint_report(lint, escalation->span,
                        "`allowPrivilegeEscalation` cannot be false in a container that %s",
                        privileged ? "is privileged" : "adds CAP_SYS_ADMIN"),
            "remove `allowPrivilegeEscalation`, or take the privilege away");
        diag_label(d, field_key_span(context, privileged ? "privileged" : "capabilities"),
                   "set here");
    }
    NODE_EACH_ITEM (mount, mounts) {
        const Node *propagation = node_get(mount, "mountPropagation");
        if (STR_IN(node_text_at(mount, "recursiveReadOnly"), "Enabled", "IfPossible") &&
            !node_is_true(node_get(mount, "readOnly")))
            field_forbid(lint, mount, "recursiveReadOnly", "without `readOnly: true`");
        if (!privileged && str_is(node_text(propagation), "Bidirectional"))
            with_help(lint_report(
                          lint, propagation->span,
                          "only a privileged container can mount with `Bidirectional` propagation"),
                      "set `securityContext.privileged: true`, or use `HostToContainer`");
    }
}

static void visit(Lint *lint, const Container *container)
{
    if (!object_is_new_and_whole(container->pod->owner))
        return;
    if (str_trim(container->image).len != container->image.len)
        with_help(lint_report(lint, node_get(container->node, "image")->span,
                              "the image's name starts or ends with white space"),
                  "remove the white space");
    check_restart_policy(lint, container);
    check_probes(lint, container->node);
    check_sleep(lint, container);
    check_env(lint, node_get(container->node, "env"));
    check_privilege(lint, container->node);
}

const Check check_invalid_container = {
    .id = "invalid-container",
    .severity = SEVERITY_ERROR,
    .summary = "a container's settings contradict each other",
    .why = "The API server refuses, among others, a variable with both `value` and `valueFrom`, "
           "a probe on an init container that is no sidecar, a privileged container that forbids "
           "privilege escalation, and bidirectional mount propagation without privilege.",
    .bad = "securityContext: {privileged: true, allowPrivilegeEscalation: false}",
    .good = "securityContext: {privileged: true}",
    .on_container = visit,
};

/* Helm's order, as `helm install` and `helm upgrade` have it. */
#include "lint/install/steps.h"

#include "helm/chart/manifest.h"
#include "helm/history/history.h"

bool install_is_by_helm(const Lint *lint, const Object *object)
{
    return lint->release->is_chart || object->helm_source.len;
}

bool install_in_crds_folder(const Object *object)
{
    return object->from_crds_folder || (str_contains(object->helm_source, S("crds/")) &&
                                        !str_contains(object->helm_source, S("templates/")));
}

bool install_is_server_side(const Lint *lint)
{
    const Options *options = lint->context->options;
    return options->helm_version >= 4 && !options->install.is_template_only &&
           !str_is(options->install.server_side, "false");
}

bool install_may_be_client_side(const Lint *lint)
{
    const HelmHistory *history = lint->context->history;
    return lint->release->is_upgrade && !(history && history->is_read) &&
           !str_is(lint->context->options->install.server_side, "true");
}

Str install_identity(const Lint *lint, const Object *object)
{
    KubeApi api;
    bool cluster_wide = object_api(object, &api) && !api.namespaced;
    Str parts[] = {object->group, object->kind, cluster_wide ? S("") : lint_namespace(lint, object),
                   object->name};
    return str_join(lint->arena, parts, COUNT(parts), S(" "));
}

/* `Pre-Install, pre-upgrade` lists `pre-install`. */
static bool lists(Str words, const char *wanted)
{
    for (Str word; str_next(&words, ',', &word);)
        if (str_eq_nocase(str_trim(word), str_from(wanted)))
            return true;
    return false;
}

static Str annotation(const Object *object, const char *key)
{
    return node_text(node_get(node_at(object->root, "metadata.annotations"), key));
}

/* A plain file is applied in its own order, but a test or a delete hook in it is still no part of
 * what must come up. */
static bool is_hook(const Lint *lint, const Object *object)
{
    if (!object->hooks.len || install_in_crds_folder(object))
        return false;
    bool is_for_installs =
        str_contains(object->hooks, S("install")) || str_contains(object->hooks, S("upgrade"));
    return install_is_by_helm(lint, object) || !is_for_installs;
}

static bool is_sent_in(const Lint *lint, const Object *object, InstallStep step)
{
    bool upgrade = lint->release->is_upgrade;
    if (install_in_crds_folder(object))
        return step == STEP_CRDS && (!upgrade || lint->context->options->install.is_template_only);
    if (!is_hook(lint, object))
        return step == STEP_APPLY;
    if (step == STEP_PRE_HOOKS)
        return lists(object->hooks, upgrade ? "pre-upgrade" : "pre-install");
    return step == STEP_POST_HOOKS &&
           lists(object->hooks, upgrade ? "post-upgrade" : "post-install");
}

Moment install_sends(const Lint *lint, const Object *object)
{
    InstallStep step = STEP_CRDS;
    while (step < STEP_NEVER && !is_sent_in(lint, object, step))
        step++;
    return (Moment){step, object};
}

Moment install_needs_kind(const Lint *lint, const Object *object)
{
    Moment sent = install_sends(lint, object);
    if (sent.step != STEP_APPLY)
        return sent;
    bool resolves_first =
        install_is_by_helm(lint, object) && !lint->context->options->install.is_template_only;
    return (Moment){resolves_first ? STEP_RESOLVE : STEP_APPLY};
}

Moment install_would_wait(const Lint *lint, const Object *workload)
{
    Moment sent = install_sends(lint, workload);
    if (sent.step == STEP_NEVER)
        return sent;
    if (is_hook(lint, workload))
        return STR_IN(workload->kind, "Job", "Pod") ? sent : (Moment){STEP_AFTERWARDS};
    bool is_awaited =
        install_is_by_helm(lint, workload) && !STR_IN(workload->kind, "Job", "CronJob");
    return (Moment){is_awaited ? STEP_WAIT : STEP_AFTERWARDS};
}

Moment install_needs_running(const Lint *lint, const Object *workload)
{
    Moment moment = install_would_wait(lint, workload);
    if (moment.step == STEP_WAIT && !lint->context->options->install.wait)
        moment.step = STEP_AFTERWARDS;
    return moment;
}

/* Helm takes a weight that is no whole number for 0. */
static int64_t hook_weight(const Object *hook)
{
    int64_t weight;
    return str_to_i64(str_strip_prefix(annotation(hook, "helm.sh/hook-weight"), S("+")), &weight)
               ? weight
               : 0;
}

/* Hooks go by weight, then by name. The rest goes by kind, and one kind is sent all at once. */
static bool has_earlier_turn(const Lint *lint, const Object *first, const Object *second)
{
    if (!install_is_by_helm(lint, first) || install_in_crds_folder(first))
        return false;
    if (is_hook(lint, first) && hook_weight(first) != hook_weight(second))
        return hook_weight(first) < hook_weight(second);
    if (is_hook(lint, first) && !str_eq(first->name, second->name))
        return str_cmp(first->name, second->name) < 0;
    return manifest_compare_kinds(first->kind, second->kind, lint->context->options->helm_version) <
           0;
}

bool moment_is_before(const Lint *lint, Moment first, Moment second)
{
    if (first.step != second.step)
        return first.step < second.step;
    if (!first.turn || !second.turn)
        return first.turn != NULL;
    return has_earlier_turn(lint, first.turn, second.turn);
}

/* Helm never deletes a CRD, since its resources would go with it. */
static bool has_delete_policy(const Object *hook, const char *policy)
{
    Str policies =
        str_or(annotation(hook, "helm.sh/hook-delete-policy"), S("before-hook-creation"));
    return lists(policies, policy) && !str_is(hook->kind, "CustomResourceDefinition");
}

bool install_keeps_present_crd(const Lint *lint, const Object *shipped)
{
    if (!install_in_crds_folder(shipped) || lint->context->options->install.is_template_only)
        return false;
    return lint->release->is_upgrade || !install_is_server_side(lint);
}

bool install_clears_way_for(const Object *hook)
{
    return has_delete_policy(hook, "before-hook-creation");
}

bool install_meets_itself(const Lint *lint, const Object *hook)
{
    return is_sent_in(lint, hook, STEP_PRE_HOOKS) && is_sent_in(lint, hook, STEP_POST_HOOKS) &&
           !has_delete_policy(hook, "hook-succeeded");
}

Timing install_provides(const Lint *lint, const Object *provider, Moment by)
{
    Timing timing = NOT_SENT;
    for (InstallStep step = STEP_CRDS; step < STEP_NEVER; step++) {
        if (!is_sent_in(lint, provider, step))
            continue;
        if (moment_is_before(lint, by, (Moment){step, provider}))
            return timing == NOT_SENT ? TOO_LATE : timing;
        /* The hooks of one event are deleted together, when the last has succeeded. */
        bool is_deleted = is_hook(lint, provider) && step < by.step &&
                          has_delete_policy(provider, "hook-succeeded");
        timing = is_deleted ? DELETED_BY_THEN : IN_TIME;
    }
    return timing;
}

const char *install_why_absent(const Lint *lint, const Object *provider, Timing timing)
{
    if (timing == DELETED_BY_THEN)
        return "`hook-succeeded` has Helm delete it as soon as the hooks have run";
    if (timing == TOO_LATE && is_hook(lint, provider))
        return "this hook comes later";
    if (timing == TOO_LATE)
        return "this is no hook, and Helm creates it later";
    if (install_in_crds_folder(provider))
        return "Helm does not install `crds/` on an upgrade";
    return lint->release->is_upgrade ? "its hook does not run on an upgrade"
                                     : "its hook does not run on an install";
}

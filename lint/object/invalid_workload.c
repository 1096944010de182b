/* Update strategies, Jobs and disruption budgets, with the server's defaults in mind. */
#include "lint/schema/fields.h"

enum { DEFAULT_PROGRESS_DEADLINE = 600 };

/* A count or a percentage; `fallback` when absent, and -1 when it is malformed. */
static int64_t amount_of(const Node *amount, int64_t fallback)
{
    int64_t number = -1;
    if (node_is_null(amount))
        return fallback;
    if (!node_int(amount, &number) && str_ends(node_text(amount), S("%")))
        str_to_i64(str_strip_suffix(node_text(amount), S("%")), &number);
    return number;
}

static void check_percentage(Lint *lint, const Node *map, const char *field)
{
    const Node *amount = node_get(map, field);
    if (node_is_string(amount) && amount_of(amount, 0) > 100)
        with_help(lint_report(lint, amount->span, "`%s` cannot be more than 100%%", field),
                  "write 100% or less");
}

static void report_no_progress(Lint *lint, const Node *rolling)
{
    with_help(lint_report(lint, node_get(rolling, "maxUnavailable")->span,
                          "`maxUnavailable` and `maxSurge` cannot both be 0"),
              "set one of them to 1 or more");
}

static void check_deployment(Lint *lint, const Node *spec)
{
    const Node *strategy = node_get(spec, "strategy"),
               *rolling = node_get(strategy, "rollingUpdate");
    if (str_is(node_text_at(strategy, "type"), "Recreate"))
        field_forbid(lint, strategy, "rollingUpdate", "with `type: Recreate`");
    else if (!amount_of(node_get(rolling, "maxUnavailable"), 1) &&
             !amount_of(node_get(rolling, "maxSurge"), 1))
        report_no_progress(lint, rolling);
    check_percentage(lint, rolling, "maxUnavailable");

    int64_t deadline = DEFAULT_PROGRESS_DEADLINE;
    bool given = node_int(node_get(spec, "progressDeadlineSeconds"), &deadline);
    if (deadline <= field_int(spec, "minReadySeconds"))
        with_help(
            lint_report(lint,
                        node_get(spec, given ? "progressDeadlineSeconds" : "minReadySeconds")->span,
                        "`progressDeadlineSeconds` (%lld) must be more than `minReadySeconds`",
                        (long long)deadline),
            "raise `progressDeadlineSeconds` above it");
}

static void check_daemon_set(Lint *lint, const Node *spec)
{
    const Node *rolling = node_at(spec, "updateStrategy.rollingUpdate");
    if (!str_is(field_text_or(spec, "updateStrategy.type", "RollingUpdate"), "RollingUpdate"))
        return;
    int64_t unavailable = amount_of(node_get(rolling, "maxUnavailable"), 1);
    int64_t surge = amount_of(node_get(rolling, "maxSurge"), 0);
    if (unavailable == 0 && surge == 0)
        report_no_progress(lint, rolling);
    if (unavailable > 0 && surge > 0)
        with_help(lint_report(lint, node_get(rolling, "maxSurge")->span,
                              "a DaemonSet with `maxSurge` needs `maxUnavailable: 0`"),
                  "set `maxUnavailable: 0`, or remove `maxSurge`");
    check_percentage(lint, rolling, "maxUnavailable");
    check_percentage(lint, rolling, "maxSurge");
}

static void check_job(Lint *lint, const Node *spec)
{
    if (!node_is_true(node_get(spec, "manualSelector")) &&
        node_count(node_at(spec, "selector.matchLabels")))
        field_forbid(lint, spec, "selector", "on a Job without `manualSelector: true`");
    if (str_is(node_text_at(spec, "completionMode"), "Indexed")) {
        if (field_is_set(node_get(spec, "parallelism")))
            field_require(lint, spec, "completions", "with `completionMode: Indexed`");
    } else {
        field_forbid(lint, spec, "backoffLimitPerIndex", "without `completionMode: Indexed`");
    }
    if (str_is(node_text_at(spec, "template.spec.restartPolicy"), "OnFailure"))
        field_forbid(lint, spec, "podFailurePolicy", "with `restartPolicy: OnFailure`");
}

static void visit(Lint *lint, const Object *object)
{
    const Node *spec = node_get(object->root, "spec");
    if (!object_is_new_and_whole(object))
        return;
    if (object_is(object, "apps", "Deployment")) {
        check_deployment(lint, spec);
    } else if (object_is(object, "apps", "DaemonSet")) {
        check_daemon_set(lint, spec);
    } else if (object_is(object, "apps", "StatefulSet")) {
        if (str_is(node_text_at(spec, "updateStrategy.type"), "OnDelete"))
            field_forbid(lint, node_get(spec, "updateStrategy"), "rollingUpdate",
                         "with `type: OnDelete`");
    } else if (object_is(object, "batch", "Job")) {
        check_job(lint, spec);
    } else if (object_is(object, "batch", "CronJob")) {
        check_job(lint, node_at(spec, "jobTemplate.spec"));
    } else if (object_is(object, "policy", "PodDisruptionBudget")) {
        check_percentage(lint, spec, "minAvailable");
        check_percentage(lint, spec, "maxUnavailable");
    }
}

const Check check_invalid_workload = {
    .id = "invalid-workload",
    .severity = SEVERITY_ERROR,
    .summary = "a workload's update strategy or completion settings contradict each other",
    .why = "The API server refuses `rollingUpdate` settings on a strategy that does not roll, a "
           "rolling update that may neither add nor remove a pod, a DaemonSet that may do both, "
           "and a Job with a selector of its own.",
    .bad = "strategy:\n  type: Recreate\n  rollingUpdate: {maxSurge: 1}",
    .good = "strategy:\n  type: Recreate",
    .on_object = visit,
};

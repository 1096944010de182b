/* The kubelet's test for runAsNonRoot, made on the image's USER. */
#include "lint/image/subject.h"

static void advise(const ImageSubject *subject, Str name, Diag *d)
{
    uint64_t uid;
    if (image_user_id(subject->image, name, &uid) == PRESENCE_YES && uid)
        diag_help(d, "set `runAsUser: %llu`, or build the image with `USER %llu`",
                  (unsigned long long)uid, (unsigned long long)uid);
    else
        diag_help(
            d, "set `runAsUser` to a number other than 0, or build the image with such a `USER`");
}

static void check_given_user(Lint *lint, const Node *demand, const Node *user)
{
    int64_t uid;
    if (!node_int(user, &uid) || uid)
        return;
    Diag *d = lint_report(lint, user->span, "`runAsUser` is 0, which `runAsNonRoot` forbids");
    diag_label(d, demand->span, "set here");
    diag_note(d, "the container is never created: CreateContainerConfigError");
    diag_help(d, "choose another user, or set `runAsNonRoot: false` on this container");
}

/* As OpenShift does to a pod that names none. */
static bool cluster_assigns_user(Lint *lint)
{
    if (!lint->context->facts->given)
        return false;
    VEC_EACH (distribution, survey_distributions(lint_survey(lint)))
        if ((*distribution)->completes_security_context)
            return true;
    return false;
}

static void visit(Lint *lint, const ImageSubject *subject)
{
    const ImageSetting *user = &subject->image->config.user;
    const Node *demand = subject_security(subject, "runAsNonRoot");
    Str name, group;
    uint64_t uid = 0;
    str_cut(user->text, ':', &name, &group);
    bool is_number = !name.len || str_to_u64(name, &uid);
    const Node *given = subject_security(subject, "runAsUser");
    if (node_is_true(demand) && !subject->workload->windows)
        check_given_user(lint, demand, given);
    if (!node_is_true(demand) || given || !user->known || uid || cluster_assigns_user(lint))
        return;
    Diag *d = is_number || str_is(name, "root")
                  ? lint_report(lint, demand->span, "`runAsNonRoot` is set, but %.*s runs as root",
                                STR_ARG(subject->name))
                  : lint_report(lint, demand->span,
                                "`runAsNonRoot` is set, but the user of %.*s is the name `%.*s`, "
                                "which the kubelet cannot verify",
                                STR_ARG(subject->name), STR_ARG(name));
    diag_note(d, "the container is never created: CreateContainerConfigError");
    subject_cite(subject, &(ImageFile){.presence = PRESENCE_YES, .origin = user->at}, d);
    advise(subject, name, d);
    if (subject->image->stock)
        d->severity = SEVERITY_WARNING;
}

SUBJECT_ENVIRONMENT_HOOK(visit)

const Check check_run_as_non_root_conflict = {
    .id = "run-as-non-root-conflict",
    .severity = SEVERITY_ERROR,
    .summary = "runAsNonRoot is set, and the container's user is root or a name",
    .why = "Without `runAsUser`, the kubelet goes by the image's USER, and accepts only a number "
           "other than 0. It is a warning when the image is a well-known base that was not read.",
    .bad = "securityContext: {runAsNonRoot: true}   # the image has USER app",
    .good = "securityContext: {runAsNonRoot: true, runAsUser: 1000}",
    .on_environment = on_environment,
};

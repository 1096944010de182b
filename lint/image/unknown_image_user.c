/* The image's USER is a name that its own /etc/passwd does not have. */
#include "lint/image/subject.h"

static void visit(Lint *lint, const ImageSubject *subject)
{
    const ImageSetting *user = &subject->image->config.user;
    uint64_t uid;
    if (!user->known || subject_security(subject, "runAsUser") ||
        node_is_true(subject_security(subject, "runAsNonRoot")) ||
        image_user_id(subject->image, user->text, &uid) != PRESENCE_NO)
        return;
    Span at = subject->container || !user->at.source ? subject->at : user->at;
    Diag *d =
        lint_report(lint, at, "%.*s runs as `%.*s`, a user that its /etc/passwd does not have",
                    STR_ARG(subject->name), STR_ARG(user->text));
    diag_help(d, "give `USER` as a number, or add the user to the image");
}

SUBJECT_HOOKS(visit)

const Check check_unknown_image_user = {
    .id = "unknown-image-user",
    .severity = SEVERITY_ERROR,
    .summary = "the image's user is not in its /etc/passwd",
    .why = "The runtime looks a user's name up in the image, and does not create the container if "
           "it is not there.",
    .bad = "FROM scratch\nUSER app",
    .good = "FROM scratch\nUSER 65532",
    .on_environment = on_environment,
    .on_image = on_image,
};

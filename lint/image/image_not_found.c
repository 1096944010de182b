/* The registry says that it has no such tag or digest. */
#include "lint/image/subject.h"

static void visit(Lint *lint, const ImageSubject *subject)
{
    const ImageLookup *lookup = subject->lookup;
    if (!lookup || (lookup->status != IMAGE_NO_SUCH_TAG && lookup->status != IMAGE_NO_SUCH_NAME))
        return;
    Diag *d = lint_report(lint, subject->at, "%.*s does not exist in its registry",
                          STR_ARG(subject->name));
    diag_note(d, "%.*s", STR_ARG(lookup->why));
    diag_help(d, "the pod would stay in ImagePullBackOff: correct the %s, or push the image",
              lookup->status == IMAGE_NO_SUCH_TAG ? "tag" : "name");
    /* Some registries hide a private repository in this way from those who are not logged in. */
    if (lookup->status == IMAGE_NO_SUCH_NAME &&
        node_count(node_get(subject->container->pod->spec, "imagePullSecrets")))
        d->severity = SEVERITY_WARNING;
}

SUBJECT_ENVIRONMENT_HOOK(visit)

const Check check_image_not_found = {
    .id = "image-not-found",
    .severity = SEVERITY_ERROR,
    .summary = "the registry has no such image",
    .why = "The kubelet cannot pull it, and the pod stays in ImagePullBackOff. This needs --pull "
           "or a docker:// source. A registry that cannot be reached, or wants a log-in, leaves "
           "the image unchecked.",
    .bad = "image: registry.example.com/agent:v1.20   # never pushed",
    .good = "image: registry.example.com/agent:v1.2.0",
    .on_environment = on_environment,
};

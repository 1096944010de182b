/* The image has no build for a node that would get the pod. */
#include "lint/image/subject.h"

static void visit(Lint *lint, const ImageSubject *subject)
{
    Arena *a = lint->arena;
    if (!subject->lookup || subject->lookup->status != IMAGE_NO_BUILD)
        return;
    Platform wanted = subject->platform;
    Str where = S("that the pod selects");
    if (!wanted.arch.len && platform_parse(lint->context->options->images.platform, &wanted))
        where = S("given by --platform");
    else if (subject->nodes.len)
        where = str_concat(a, S("of "), cluster_nodes_text(a, &subject->nodes));
    Diag *d = lint_report(lint, subject->at, "%.*s has no build for %s, the platform %.*s",
                          STR_ARG(subject->name), platform_text(a, wanted).ptr, STR_ARG(where));
    diag_help(d,
              "it is built for %s: publish a build for %s too, or keep the pod off such nodes with "
              "a `kubernetes.io/%s` node selector",
              platform_list_text(a, &subject->lookup->platforms).ptr, platform_text(a, wanted).ptr,
              str_is(wanted.os, "windows") ? "os" : "arch");
    if (!subject->is_only_platform &&
        (!subject->workload->constraints->daemon || subject->awaits_labels)) {
        d->severity = SEVERITY_WARNING;
        diag_note(d, "the scheduler does not look at images, so it may pick such a node");
    }
}

SUBJECT_ENVIRONMENT_HOOK(visit)

const Check check_image_wrong_platform = {
    .id = "image-wrong-platform",
    .severity = SEVERITY_ERROR,
    .summary = "the image has no build for the architecture of a node that would get the pod",
    .why = "The pull fails with `no match for platform`, or the container dies with `exec format "
           "error`. It is an error for a DaemonSet, and when every node that fits is of that "
           "platform; a warning when the scheduler may pick another.",
    .bad = "nodeSelector: {kubernetes.io/arch: arm64}   # the image is amd64 only",
    .good = "nodeSelector: {kubernetes.io/arch: amd64}",
    .on_environment = on_environment,
};

/* Any other file that a pack says its component needs. */
#include "lint/image/file_need.h"

static void visit(Lint *lint, const ImageSubject *subject)
{
    file_needs_check(lint, subject, false);
}

SUBJECT_HOOKS(visit)

const Check check_image_lacks_file = {
    .id = "image-lacks-file",
    .severity = SEVERITY_ERROR,
    .summary = "the image lacks a file that its component needs",
    .why = "A rule pack lists files without which a component cannot do its job, such as a shell "
           "that its driver runs. A path that a volume supplies is not judged.",
    .bad = "FROM ascend-k8sdeviceplugin:v6.0.0\nRUN rm /bin/sh",
    .good = "FROM ascend-k8sdeviceplugin:v6.0.0",
    .on_environment = on_environment,
    .on_image = on_image,
};

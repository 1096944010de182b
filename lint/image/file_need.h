/* A file that a pack says a component needs, held against its image and its nodes. */
#ifndef PREFLIGHT_LINT_IMAGE_FILE_NEED_H
#define PREFLIGHT_LINT_IMAGE_FILE_NEED_H

#include "lint/image/subject.h"

/* Reports, under the running check, if the image lacks it. `file` is what the image has there. */
void file_need_check(Lint *lint, const ImageSubject *subject, Str needer, const FileNeed *need,
                     ImageFile file);
/* The same for the needs of the subject's components that are, or are not, for systemd on a VM. */
void file_needs_check(Lint *lint, const ImageSubject *subject, bool of_systemd);

#endif

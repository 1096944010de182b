/* Whether a program would start in an image: what the runtime, the kernel and the loader would say.
 */
#ifndef PREFLIGHT_LINT_IMAGE_LAUNCH_H
#define PREFLIGHT_LINT_IMAGE_LAUNCH_H

#include "image/oci/image.h"
#include "lint/check.h"

enum { PATH_FOLDER_LIMIT = 100 }; /* a longer PATH is not searched */

typedef enum {
    LAUNCH_FINE, /* as far as is known */
    LAUNCH_NO_COMMAND,
    LAUNCH_NOT_FOUND,
    LAUNCH_NOT_EXECUTABLE,
    LAUNCH_NOT_FOR_USER,
    LAUNCH_NO_SHELL,
    LAUNCH_NO_SHEBANG,
    LAUNCH_SHEBANG_CR,
    LAUNCH_NO_INTERPRETER,
    LAUNCH_NO_LOADER,
    LAUNCH_OTHER_SYSTEM,
    LAUNCH_OTHER_ARCH,
    LAUNCH_FIXED_ARCH,
    LAUNCH_OLD_GLIBC,
} LaunchFaultKind;

typedef struct {
    LaunchFaultKind kind;
    bool proven;
    Str program;    /* as it is named */
    ImageFile file; /* the program, or where it was looked for */
    Str missing;    /* the interpreter or loader */
    ImageFile missing_file;
    Str searched; /* the PATH, if the program was looked for on it */
    uint64_t uid;
} LaunchFault;

typedef struct {
    const char *role; /* "the command", "the liveness probe" */
    StrVec argv;
    Span at;
    bool known, shell_form;
    bool is_later; /* the container is running by then, and may have made files */
    /* Set by launch_examine. */
    LaunchFault fault;
    Str systemd_program; /* init or systemctl, if it starts one */
    ImageFile systemd_file;
} Launch;

typedef struct {
    const Image *image;
    const StrVec *mounts, *injected;
    ImageSetting path, workdir;
    bool path_may_differ; /* envFrom could set it */
    uint64_t uid;         /* 0 if unknown */
    bool strict_modes;    /* it has no capability that overrides file modes */
} LaunchSite;

/* With the image's own settings. Borrows `mounts`. */
LaunchSite launch_site(Lint *lint, const Image *image, const StrVec *mounts);
/* ENTRYPOINT followed by CMD; at `fallback` if no Dockerfile line gives them. */
Launch launch_of_image(Arena *a, const ImageConfig *config, Span fallback);
void launch_examine(Arena *a, const LaunchSite *site, Launch *launch);

/* Reports at the launch, as an error if the fault is proven and else as a warning. */
Diag *launch_report(Lint *lint, const Launch *launch, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif

/* A program in the image is built for another processor, or system, than the image. */
#include "base/os/path.h"
#include "image/oci/tree.h"
#include "lint/image/subject.h"

static Diag *report_launch(Lint *lint, const ImageSubject *subject, const Launch *launch)
{
    const LaunchFault *fault = &launch->fault;
    const Executable *program = &fault->file.program;
    if (fault->kind == LAUNCH_OTHER_SYSTEM)
        return launch_report(lint, launch, "%s runs `%.*s`, which is a %s program, not a Linux one",
                             launch->role, STR_ARG(fault->program),
                             program->kind == EXECUTABLE_MACH_O ? "macOS" : "Windows");
    if (fault->kind == LAUNCH_OTHER_ARCH)
        return launch_report(lint, launch,
                             "%s runs `%.*s`, which is built for %.*s, but %.*s is for %.*s",
                             launch->role, STR_ARG(fault->program), STR_ARG(program->arch),
                             STR_ARG(subject->name), STR_ARG(subject->image->platform.arch));
    Diag *d = launch_report(
        lint, launch, "%s runs `%.*s`, which is built for %.*s whatever platform %.*s is built for",
        launch->role, STR_ARG(fault->program), STR_ARG(program->arch), STR_ARG(subject->name));
    d->severity = SEVERITY_NOTE;
    return d;
}

/* Toolchains keep foreign programs too, but not on the PATH. */
static void report_others(Lint *lint, const ImageSubject *subject)
{
    const Image *image = subject->image;
    Str folders = image->config.path.text;
    if (!image->tree || !image->platform.arch.len ||
        str_count_char(folders, ':') > PATH_FOLDER_LIMIT)
        return;
    for (Str folder; str_next(&folders, ':', &folder);) {
        StrVec names = file_tree_list(image->tree, lint->arena, folder);
        VEC_EACH (name, &names) {
            Str path = path_join(lint->arena, folder, *name);
            const LayerEntry *entry = file_tree_follow(image->tree, path);
            Str arch = entry && entry->program ? entry->program->arch : (Str){0};
            if (!arch.len || platform_arch_runs(image->platform.arch, arch))
                continue;
            Diag *d = lint_report(
                lint, subject->at, "`%.*s` is built for %.*s, but %.*s is for %.*s", STR_ARG(path),
                STR_ARG(arch), STR_ARG(subject->name), STR_ARG(image->platform.arch));
            d->severity = SEVERITY_WARNING;
            diag_help(d, "whatever runs it gets `exec format error`: build or download it for %.*s",
                      STR_ARG(image->platform.arch));
            return;
        }
    }
}

static void visit(Lint *lint, const ImageSubject *subject)
{
    bool reported = false;
    VEC_EACH (launch, &subject->launches) {
        LaunchFaultKind kind = launch->fault.kind;
        if (kind != LAUNCH_OTHER_SYSTEM && kind != LAUNCH_OTHER_ARCH && kind != LAUNCH_FIXED_ARCH)
            continue;
        Diag *d = report_launch(lint, subject, launch);
        subject_cite(subject, &launch->fault.file, d);
        diag_help(d, "build it for the image's platform: declare `ARG TARGETOS TARGETARCH` and, "
                     "for Go, set GOOS and GOARCH from them");
        reported = true;
    }
    if (!reported)
        report_others(lint, subject);
}

SUBJECT_HOOKS(visit)

const Check check_binary_wrong_architecture = {
    .id = "binary-wrong-architecture",
    .severity = SEVERITY_ERROR,
    .summary = "a program is built for another architecture than its image",
    .why = "The image pulls, and the container dies with `exec format error`. It is an error for a "
           "command, probe or hook, and a warning for another program on the PATH. A Dockerfile "
           "that fixes a program's architecture gets a note until --platform, `FROM --platform` or "
           "a node says what it is built for.",
    .bad = "RUN GOARCH=amd64 go build -o /app",
    .good = "ARG TARGETARCH\nRUN GOARCH=$TARGETARCH go build -o /app",
    .on_environment = on_environment,
    .on_image = on_image,
};

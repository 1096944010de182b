/* The program is there, but the kernel refuses to run it. */
#include "lint/image/build_step.h"

static Str obstacle(Arena *a, const LaunchFault *fault)
{
    const ImageFile *file = &fault->file;
    if (file->kind == ENTRY_DIRECTORY)
        return S("it is a folder");
    if (file->kind == ENTRY_SPECIAL)
        return S("it is a device or a pipe");
    if (fault->kind == LAUNCH_NOT_FOR_USER)
        return str_format(
            a, "its mode is %04o, its owner is user %u, and the container runs as user %llu",
            file->mode, file->uid, (unsigned long long)fault->uid);
    return str_format(a, "its mode is %04o", file->mode);
}

static void visit(Lint *lint, const ImageSubject *subject)
{
    VEC_EACH (launch, &subject->launches) {
        const LaunchFault *fault = &launch->fault;
        if (fault->kind != LAUNCH_NOT_EXECUTABLE && fault->kind != LAUNCH_NOT_FOR_USER)
            continue;
        Diag *d = launch_report(
            lint, launch, "%s runs `%.*s`, which is not executable in %.*s: %.*s", launch->role,
            STR_ARG(fault->program), STR_ARG(subject->name), STR_ARG(obstacle(lint->arena, fault)));
        subject_cite(subject, &fault->file, d);
        diag_help(d, "%s",
                  fault->file.kind == ENTRY_FILE ? "give it mode 0755, as with `COPY --chmod=0755`"
                                                 : "name the program's own file");
    }
}

SUBJECT_HOOKS(visit)
BUILD_STEP_HOOK(visit)

const Check check_command_not_executable = {
    .id = "command-not-executable",
    .severity = SEVERITY_ERROR,
    .summary = "a command, exec probe or hook is in the image but cannot be executed",
    .why = "A folder, or a file with no execute bit, fails with `permission denied`. A file that "
           "only its owner may execute fails for another user once capabilities are dropped, and "
           "gets a warning otherwise.",
    .bad = "COPY --chmod=644 start.sh /start.sh\nENTRYPOINT [\"/start.sh\"]",
    .good = "COPY --chmod=755 start.sh /start.sh\nENTRYPOINT [\"/start.sh\"]",
    .on_environment = on_environment,
    .on_dockerfile = on_dockerfile,
    .on_image = on_image,
};

/* The shell, the `#!` interpreter or the dynamic loader that a program needs is not in the image.
 */
#include "base/os/path.h"
#include "lint/image/build_step.h"

static const char *hedge(const ImageFile *file)
{
    return file->presence == PRESENCE_NO ? "" : "probably ";
}

static Diag *report_shell(Lint *lint, const ImageSubject *subject, const Launch *launch)
{
    const LaunchFault *fault = &launch->fault;
    bool implied = launch->shell_form && str_eq(fault->program, launch->argv.items[0]);
    Diag *d = launch_report(lint, launch, "%s %s the shell `%.*s`, which is %snot in %.*s",
                            launch->role, implied ? "is in shell form and so needs" : "runs",
                            STR_ARG(fault->program), hedge(&fault->file), STR_ARG(subject->name));
    if (image_find(subject->image, lint->arena, S("/bin/sh"), NULL).presence == PRESENCE_YES)
        diag_help(d, "use `/bin/sh`, or %s",
                  subject_install_advice(lint->arena, subject, path_base(fault->program)).ptr);
    else if (implied)
        diag_help(d,
                  "use the JSON form, `[\"program\", \"argument\"]`, or a base that has a shell");
    else
        diag_help(d, "run the program itself, or use an image that has a shell");
    return d;
}

static Diag *report_loader(Lint *lint, const ImageSubject *subject, const Launch *launch)
{
    const LaunchFault *fault = &launch->fault;
    bool guessed = fault->file.program.linkage_guessed;
    const char *libc = str_contains(fault->missing, S("musl")) ? "musl" : "glibc";
    Diag *d = launch_report(
        lint, launch,
        "%s runs `%.*s`, which is %slinked against %s, and its loader `%.*s` is %snot in %.*s",
        launch->role, STR_ARG(fault->program), guessed ? "probably " : "", libc,
        STR_ARG(fault->missing), hedge(&fault->missing_file), STR_ARG(subject->name));
    if (subject->image->libc == LIBC_MUSL)
        diag_note(d, "the image's C library is musl");
    diag_note(d, "the runtime will say `no such file or directory`, although the program is there");
    diag_help(d, "link it statically (for Go, CGO_ENABLED=0), or use a base that has %s", libc);
    return d;
}

static Diag *report_script(Lint *lint, const ImageSubject *subject, const Launch *launch)
{
    const LaunchFault *fault = &launch->fault;
    Arena *a = lint->arena;
    Str problem, help;
    if (fault->kind == LAUNCH_SHEBANG_CR) {
        problem = S("whose `#!` line ends in a carriage return (CR)");
        help = S("save the script with LF line endings, not CRLF, and rebuild the image");
    } else if (fault->kind == LAUNCH_NO_SHEBANG) {
        problem =
            S("which is neither a binary nor starts with a `#!` line that names an interpreter");
        help = S("make `#!/bin/sh` its very first bytes, with no blank line or byte order mark "
                 "before them");
    } else {
        problem = str_format(a, "whose interpreter `%s` is %snot in %.*s",
                             str_excerpt(a, fault->missing, 80).ptr, hedge(&fault->missing_file),
                             STR_ARG(subject->name));
        help = S("add the interpreter to the image, or name one that it has in the `#!` line");
    }
    Diag *d = launch_report(lint, launch, "%s runs `%.*s`, %.*s", launch->role,
                            STR_ARG(fault->program), STR_ARG(problem));
    diag_help(d, "%.*s", STR_ARG(help));
    return d;
}

static void visit(Lint *lint, const ImageSubject *subject)
{
    VEC_EACH (launch, &subject->launches) {
        LaunchFaultKind kind = launch->fault.kind;
        if (kind == LAUNCH_NO_SHELL)
            subject_cite(subject, &launch->fault.file, report_shell(lint, subject, launch));
        else if (kind == LAUNCH_NO_LOADER)
            subject_cite(subject, &launch->fault.file, report_loader(lint, subject, launch));
        else if (kind == LAUNCH_SHEBANG_CR || kind == LAUNCH_NO_SHEBANG ||
                 kind == LAUNCH_NO_INTERPRETER)
            subject_cite(subject, &launch->fault.file, report_script(lint, subject, launch));
    }
}

SUBJECT_HOOKS(visit)
BUILD_STEP_HOOK(visit)

const Check check_missing_interpreter = {
    .id = "missing-interpreter",
    .severity = SEVERITY_ERROR,
    .summary = "the shell, interpreter or loader that a command needs is not in the image",
    .why = "The shell form needs /bin/sh, a script needs what its `#!` line names, and a dynamic "
           "binary needs its loader. Distroless images have no shell, Alpine has no glibc, and a "
           "`#!` line that ends in CR names a file that does not exist. The runtime then blames "
           "the program: `no such file or directory`.",
    .bad = "FROM gcr.io/distroless/static\nCOPY server /server\nENTRYPOINT /server",
    .good = "FROM gcr.io/distroless/static\nCOPY server /server\nENTRYPOINT [\"/server\"]",
    .on_environment = on_environment,
    .on_dockerfile = on_dockerfile,
    .on_image = on_image,
};

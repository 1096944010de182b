/* Compares the symbol versions that a program needs with those that the image's glibc defines. */
#include "lint/image/subject.h"

static void visit(Lint *lint, const ImageSubject *subject)
{
    VEC_EACH (launch, &subject->launches) {
        const LaunchFault *fault = &launch->fault;
        const Executable *program = &fault->file.program;
        if (fault->kind != LAUNCH_OLD_GLIBC)
            continue;
        uint32_t has = subject->image->glibc;
        bool needs = program->glibc_needed > has;
        Diag *d = launch_report(
            lint, launch, "%s runs `%.*s`, which %s glibc 2.%u, but %.*s has 2.%u", launch->role,
            STR_ARG(fault->program),
            !needs                     ? "is built against"
            : program->linkage_guessed ? "probably needs"
                                       : "needs",
            needs ? program->glibc_needed : program->glibc_built, STR_ARG(subject->name), has);
        subject_cite(subject, &fault->file, d);
        diag_help(d, "build it on the same release as the final image or an older one, or link it "
                     "statically");
    }
}

SUBJECT_HOOKS(visit)

const Check check_glibc_too_old = {
    .id = "glibc-too-old",
    .severity = SEVERITY_ERROR,
    .summary = "a program needs a newer glibc than its image has",
    .why = "The loader stops with \"version `GLIBC_2.34' not found\". In an image, the program's "
           "own version needs are read. In a Dockerfile, a C program that is linked against 2.34 "
           "or later is sure to need 2.34; any other program that is built on a newer release than "
           "the final stage's gets a warning.",
    .bad = "FROM debian:12 AS build\nRUN gcc -o /app app.c\nFROM debian:11\nCOPY --from=build /app "
           "/app\nCMD [\"/app\"]",
    .good = "FROM debian:12 AS build\nRUN gcc -o /app app.c\nFROM debian:12\nCOPY --from=build "
            "/app /app\nCMD [\"/app\"]",
    .on_environment = on_environment,
    .on_image = on_image,
};

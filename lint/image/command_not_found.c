/* A command, probe or hook names a program that the image does not hold. */
#include "base/core/suggest.h"
#include "base/os/path.h"
#include "image/oci/tree.h"
#include "lint/image/build_step.h"

/* A file beside the missing one, or on the PATH, that is spelled almost like it. */
static Str nearest_file(Arena *a, const Image *image, const LaunchFault *fault)
{
    Suggestion near = {.wanted = path_base(fault->program)};
    Str folders = fault->searched.len ? fault->searched : path_dir(fault->file.path);
    for (Str folder; image->tree && str_next(&folders, ':', &folder);) {
        StrVec names = file_tree_list(image->tree, a, folder);
        VEC_EACH (name, &names)
            suggest_offer(&near, *name);
    }
    return str_eq(near.best, near.wanted) ? (Str){0} : near.best;
}

/* A file of the same name where the image keeps its own programs. */
static Str same_name_elsewhere(Arena *a, const Image *image, Str program)
{
    VEC_EACH (landmark, &image->landmarks) {
        Str inside = path_join(a, *landmark, path_base(program));
        Str path = str_eq(path_base(*landmark), path_base(program)) ? *landmark : inside;
        ImageFile file = image->tree && path.ptr == inside.ptr ? (ImageFile){0}
                                                               : image_find(image, a, path, NULL);
        if (file.presence == PRESENCE_YES && file.kind != ENTRY_DIRECTORY)
            return path;
    }
    return (Str){0};
}

static void advise(Lint *lint, const ImageSubject *subject, const LaunchFault *fault, Diag *d)
{
    Str elsewhere = same_name_elsewhere(lint->arena, subject->image, fault->program);
    Str near = nearest_file(lint->arena, subject->image, fault);
    if (str_contains(fault->program, S(" ")))
        diag_help(d, "no shell splits this into words: make each a list item of its own");
    else if (str_contains(fault->program, S("$")))
        diag_help(d,
                  "no shell expands variables here: write the path out, or run it through `sh -c`");
    else if (str_starts(fault->program, S("-")))
        diag_help(d, "the image has no ENTRYPOINT, so the first argument is taken for the program: "
                     "name the program first");
    else if (str_starts(fault->program, S("[")))
        diag_help(
            d,
            "the JSON form needs double quotes around each word; anything else goes to the shell");
    else if (fault->file.dangles || fault->file.loops)
        diag_help(d, "repair the link, or add its target to the image");
    else if (elsewhere.len)
        diag_help(d, "the image has `%.*s`: use that path", STR_ARG(elsewhere));
    else if (near.len)
        diag_help(d, "did you mean `%.*s`?", STR_ARG(near));
    else
        diag_help(d, "correct the name, or add the program to the image");
}

static void report_missing(Lint *lint, const ImageSubject *subject, const Launch *launch)
{
    const LaunchFault *fault = &launch->fault;
    Arena *a = lint->arena;
    Str detail = fault->file.loops ? S(": it is a loop of symbolic links")
                 : fault->file.dangles
                     ? str_format(a, ": it is a link to `%.*s`, which is not there",
                                  STR_ARG(fault->file.path))
                     : (Str){0};
    Diag *d = launch_report(lint, launch, "%s runs `%s`, which is %snot %s %.*s%.*s", launch->role,
                            str_excerpt(a, fault->program, 80).ptr,
                            fault->file.presence == PRESENCE_NO ? "" : "probably ",
                            fault->searched.len ? "on the PATH of" : "in", STR_ARG(subject->name),
                            STR_ARG(detail));
    if (fault->searched.len)
        diag_note(d, "PATH is %.*s", STR_ARG(fault->searched));
    subject_cite(subject, &fault->file, d);
    advise(lint, subject, fault, d);
}

/* On a VM, vm-image-lacks-systemd reports it. */
static bool belongs_to_systemd(Lint *lint, const ImageSubject *subject, const Launch *launch)
{
    ClusterNodes nodes;
    if (!str_eq(launch->systemd_program, launch->fault.program) || launch->is_later)
        return false;
    Virtualization v = subject_virtualization(lint, subject, &nodes);
    return v.is_vm == TRUTH_YES && !v.unconfirmed;
}

static void visit(Lint *lint, const ImageSubject *subject)
{
    VEC_EACH (launch, &subject->launches) {
        if (launch->fault.kind == LAUNCH_NO_COMMAND)
            diag_help(
                launch_report(lint, launch,
                              "the container has nothing to run: %.*s has no ENTRYPOINT or CMD",
                              STR_ARG(subject->name)),
                "give the container a `command`");
        else if (launch->fault.kind == LAUNCH_NOT_FOUND &&
                 !belongs_to_systemd(lint, subject, launch))
            report_missing(lint, subject, launch);
    }
}

SUBJECT_HOOKS(visit)
BUILD_STEP_HOOK(visit)

const Check check_command_not_found = {
    .id = "command-not-found",
    .severity = SEVERITY_ERROR,
    .summary = "a command, exec probe or hook is not in the image",
    .why = "The runtime looks the program up inside the image, on the image's PATH. If it is not "
           "there the container never starts, or the probe never passes. A path under a volume, or "
           "one that a GPU runtime supplies, is not judged. The first command of a `sh -c` script "
           "gets a warning.",
    .bad = "FROM scratch\nCOPY server /usr/bin/server\nENTRYPOINT [\"/server\"]",
    .good = "FROM scratch\nCOPY server /usr/bin/server\nENTRYPOINT [\"/usr/bin/server\"]",
    .on_environment = on_environment,
    .on_dockerfile = on_dockerfile,
    .on_image = on_image,
};

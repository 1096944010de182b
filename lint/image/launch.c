/* Follows a command from its name to its file, its interpreter and its C library. */
#include "lint/image/launch.h"

#include "base/os/path.h"
#include "image/dockerfile/shell.h"
#include "image/store/image_store.h"

enum { INTERPRETER_DEPTH_LIMIT = 4, SCRIPT_COMMAND_LIMIT = 200 };

typedef struct {
    Arena *arena;
    const LaunchSite *site;
} Examiner;

LaunchSite launch_site(Lint *lint, const Image *image, const StrVec *mounts)
{
    const ImageConfig *config = &image->config;
    LaunchSite site = {.image = image,
                       .mounts = mounts,
                       .injected = &image_store_knowledge(lint->context)->injected,
                       .path = config->path,
                       .workdir = config->workdir};
    if (!config->user.known || image_user_id(image, config->user.text, &site.uid) != PRESENCE_YES)
        site.uid = 0;
    return site;
}

Launch launch_of_image(Arena *a, const ImageConfig *config, Span fallback)
{
    const ImageCommand *first = config->entrypoint.argv.len ? &config->entrypoint : &config->cmd;
    Launch launch = {
        .role = first == &config->entrypoint ? "the entry point" : "the default command",
        .at = first->at.source ? first->at : fallback,
        .known = config->entrypoint.known && first->known,
        .shell_form = first->shell_form,
    };
    /* A base that we do not know may have an entry point, to which CMD is only an argument. */
    launch.argv = strvec_copy(a, &first->argv);
    for (size_t i = 0; first != &config->cmd && i < config->cmd.argv.len; i++)
        VEC_PUSH(a, &launch.argv, config->cmd.argv.items[i]);
    return launch;
}

static ImageFile find_path(const Examiner *e, Str path)
{
    const LaunchSite *site = e->site;
    if (!text_is_known(path) || (!path_is_absolute(path) && !site->workdir.known))
        return (ImageFile){0};
    if (!path_is_absolute(path))
        path = str_format(e->arena, "%.*s/%.*s", STR_ARG(site->workdir.text), STR_ARG(path));
    ImageFile file = image_find(site->image, e->arena, path, site->mounts);
    return presence_is_absent(file.presence) && file_list_has(site->injected, file.path)
               ? (ImageFile){0}
               : file;
}

static bool cannot_run(const ImageFile *file)
{
    return file->kind == ENTRY_DIRECTORY || file->kind == ENTRY_SPECIAL ||
           (file->mode_known && !(file->mode & 0111));
}

/* The first executable file of that name; failing that, the most telling of the misses. */
static ImageFile search_path(const Examiner *e, Str name)
{
    const ImageSetting *path = &e->site->path;
    if (!path->known || str_count_char(path->text, ':') > PATH_FOLDER_LIMIT)
        return (ImageFile){0};
    ImageFile best = {.presence = PRESENCE_NO};
    bool unsure = false;
    for (Str rest = path->text, folder; str_next(&rest, ':', &folder);) {
        ImageFile file = find_path(
            e, str_format(e->arena, "%.*s/%.*s", STR_ARG(str_or(folder, S("."))), STR_ARG(name)));
        /* A base hardly has another program of the name that the Dockerfile gives its own. */
        bool is_own = file.origin.source && !e->site->mounts->len;
        if (file.presence == PRESENCE_YES && !cannot_run(&file))
            return unsure && !is_own ? (ImageFile){.presence = PRESENCE_YES, .path = file.path}
                                     : file;
        unsure |= file.presence == PRESENCE_UNKNOWN;
        bool telling =
            file.presence != PRESENCE_NO || file.dangles || file.loops || file.origin.source;
        if (telling && best.presence == PRESENCE_NO && file.kind != ENTRY_DIRECTORY)
            best = file;
    }
    return unsure ? (ImageFile){0} : best;
}

static ImageFile find_program(const Examiner *e, Str name)
{
    return str_contains(name, S("/")) ? find_path(e, name) : search_path(e, name);
}

static bool fail(LaunchFault *fault, LaunchFaultKind kind, bool proven)
{
    fault->kind = kind;
    fault->proven = proven && !fault->file.may_be_stale;
    return true;
}

static bool fail_missing(LaunchFault *fault, LaunchFaultKind kind, Str name, ImageFile file)
{
    fault->missing = name;
    fault->missing_file = file;
    return fail(fault, kind, file.presence == PRESENCE_NO);
}

/* We do not know the user's groups, so the group's bits count too. */
static bool denied_to_user(const LaunchSite *site, const ImageFile *file)
{
    return site->uid && file->mode_known && file->owner_known &&
           !(file->mode & (file->uid == site->uid ? 0100 : 0011));
}

/* A Dockerfile's program: we know which C library it was linked to, but not that loader's path. */
static bool lacks_libc(const Examiner *e, LaunchFault *fault)
{
    static const Str loaders[][2] = {
        [LIBC_GLIBC] = {STR_INIT("/lib64/ld-linux-x86-64.so.2"),
                        STR_INIT("/lib/ld-linux-aarch64.so.1")},
        [LIBC_MUSL] = {STR_INIT("/lib/ld-musl-x86_64.so.1"), STR_INIT("/lib/ld-musl-aarch64.so.1")},
    };
    const Executable *program = &fault->file.program;
    if (program->linked_to < LIBC_GLIBC || program->linked_to == e->site->image->libc)
        return false;
    const Str *names = loaders[program->linked_to];
    ImageFile first = find_path(e, names[0]), second = find_path(e, names[1]);
    if (!presence_is_absent(first.presence) || !presence_is_absent(second.presence))
        return false;
    fail_missing(fault, LAUNCH_NO_LOADER, names[str_is(program->arch, "arm64")], first);
    fault->proven &= !program->linkage_guessed;
    return true;
}

/* A volume over a folder of libraries may bring a newer glibc. */
static bool mounts_libraries(const LaunchSite *site)
{
    VEC_EACH (mount, site->mounts)
        if (str_starts(str_strip_prefix(*mount, S("/usr")), S("/lib")) &&
            (str_count_char(str_strip_prefix(*mount, S("/usr")), '/') == 1 ||
             str_contains(*mount, S("-linux-gnu"))))
            return true;
    return false;
}

static bool examine_elf(const Examiner *e, LaunchFault *fault)
{
    const Image *image = e->site->image;
    const Executable *program = &fault->file.program;
    Str arch = image->platform.arch;
    if (program->arch.len && arch.len && !platform_arch_runs(arch, program->arch))
        return fail(fault, LAUNCH_OTHER_ARCH, true);
    ImageFile loader =
        program->interpreter.len ? find_path(e, program->interpreter) : (ImageFile){0};
    if (presence_is_absent(loader.presence))
        return fail_missing(fault, LAUNCH_NO_LOADER, program->interpreter, loader);
    if (lacks_libc(e, fault))
        return true;
    if (image->glibc && MAX(program->glibc_needed, program->glibc_built) > image->glibc &&
        !mounts_libraries(e->site))
        return fail(fault, LAUNCH_OLD_GLIBC,
                    program->glibc_needed > image->glibc && !program->linkage_guessed);
    return program->arch.len && !arch.len && program->is_built &&
           fail(fault, LAUNCH_FIXED_ARCH, false);
}

static bool examine_file(const Examiner *e, LaunchFault *fault, int depth);

/* The kernel ends the interpreter's name at a space or a tab, but not at a carriage return. */
static bool examine_script(const Examiner *e, LaunchFault *fault, int depth)
{
    Str line = fault->file.program.interpreter, rest = line, name = {0}, argument = {0}, more;
    if (!str_next_word(&rest, &name))
        return fail(fault, LAUNCH_NO_SHEBANG, true);
    str_next_word(&rest, &argument);
    bool through_env = str_is(path_base(name), "env") && argument.len && argument.ptr[0] != '-' &&
                       !str_next_word(&rest, &more);
    if (str_ends(line, S("\r")))
        return fail(fault, LAUNCH_SHEBANG_CR,
                    !argument.len || through_env || shell_is_program(name));
    ImageFile interpreter = find_path(e, name);
    if (through_env && !presence_is_absent(interpreter.presence)) {
        name = argument;
        interpreter = find_program(e, name);
    }
    if (presence_is_absent(interpreter.presence))
        return fail_missing(fault, LAUNCH_NO_INTERPRETER, name, interpreter);
    LaunchFault inner = {.program = name, .file = interpreter};
    if (depth == INTERPRETER_DEPTH_LIMIT || !examine_file(e, &inner, depth + 1))
        return false;
    *fault = inner;
    return true;
}

static bool examine_file(const Examiner *e, LaunchFault *fault, int depth)
{
    const ImageFile *file = &fault->file;
    fault->uid = e->site->uid;
    if (presence_is_absent(file->presence))
        return fail(fault, shell_is_program(fault->program) ? LAUNCH_NO_SHELL : LAUNCH_NOT_FOUND,
                    file->presence == PRESENCE_NO);
    if (cannot_run(file))
        return fail(fault, LAUNCH_NOT_EXECUTABLE, true);
    if (denied_to_user(e->site, file))
        return fail(fault, LAUNCH_NOT_FOR_USER,
                    e->site->strict_modes ||
                        (file->program.kind == EXECUTABLE_SCRIPT && !(file->mode & 0044)));
    switch (file->program.kind) {
    case EXECUTABLE_TEXT:
        return fail(fault, LAUNCH_NO_SHEBANG, true);
    case EXECUTABLE_SCRIPT:
        return examine_script(e, fault, depth);
    case EXECUTABLE_ELF:
        return examine_elf(e, fault);
    case EXECUTABLE_MACH_O:
    case EXECUTABLE_WINDOWS:
        return fail(fault, LAUNCH_OTHER_SYSTEM, true);
    default:
        return false;
    }
}

static LaunchFault examine_program(const Examiner *e, Str name)
{
    LaunchFault fault = {.program = name, .file = find_program(e, name)};
    examine_file(e, &fault, 0);
    if (!str_contains(fault.program, S("/"))) {
        fault.searched = e->site->path.text;
        fault.proven &= !e->site->path_may_differ || fault.file.presence == PRESENCE_YES;
    }
    return fault;
}

static void note_systemd(const Examiner *e, Launch *launch, Str name)
{
    if (!STR_IN(name, "/sbin/init", "/usr/sbin/init", "/lib/systemd/systemd",
                "/usr/lib/systemd/systemd") &&
        !STR_IN(str_strip_prefix(name, S("/usr")), "systemctl", "/bin/systemctl"))
        return;
    launch->systemd_program = name;
    launch->systemd_file = find_program(e, name);
}

/* Only the first command is sure to run with the image as it was built. A profile or an option
 * may change even that, so its faults are never proven. */
static void examine_shell_script(const Examiner *e, Launch *launch, Str script, bool is_login)
{
    ShellReader reader = shell_reader(e->arena, script, NULL);
    ShellCommand command;
    bool untouched = !is_login;
    for (int i = 0; i < SCRIPT_COMMAND_LIMIT && shell_next(&reader, &command) && command.words.len;
         i++) {
        const StrVec *words = &command.words;
        Str name = words->items[words->len > 1 && str_is(words->items[0], "exec")];
        untouched &= !command.variables.values.len && !reader.variables->values.len;
        if (untouched && !command.conditional && !command.may_fail && !str_starts(name, S("~")) &&
            !str_contains(name, S("*")) && !shell_is_builtin(name)) {
            LaunchFault fault = examine_program(e, name);
            fault.proven = false;
            /* A shell runs a text with no `#!` line by itself. */
            if (fault.kind != LAUNCH_NO_SHEBANG)
                launch->fault = fault;
        }
        if (!command.conditional && !command.may_fail)
            note_systemd(e, launch, name);
        untouched &= str_is(name, "set");
    }
}

void launch_examine(Arena *a, const LaunchSite *site, Launch *launch)
{
    Examiner e = {a, site};
    if (!launch->argv.len) {
        if (launch->known)
            fail(&launch->fault, LAUNCH_NO_COMMAND, true);
        return;
    }
    note_systemd(&e, launch, launch->argv.items[0]);
    if (!launch->known)
        return;
    launch->fault = examine_program(&e, launch->argv.items[0]);
    size_t script = shell_script_index(&launch->argv);
    bool is_login = false;
    for (size_t i = 1; i < script; i++)
        is_login |= str_contains(launch->argv.items[i], S("l")) &&
                    !str_is(launch->argv.items[i], "pipefail");
    if (script && launch->fault.kind == LAUNCH_FINE)
        examine_shell_script(&e, launch, launch->argv.items[script], is_login);
    /* Programs write to these folders, so a probe may find there what the image lacks. */
    Str path = launch->fault.file.path;
    if (launch->is_later && launch->fault.kind == LAUNCH_NOT_FOUND &&
        (path_within(path, S("/tmp")) || path_within(path, S("/run")) ||
         path_within(path, S("/var"))))
        launch->fault.proven = false;
}

Diag *launch_report(Lint *lint, const Launch *launch, const char *format, ...)
{
    Str message = STR_FORMAT_REST(lint->arena, format);
    Diag *d = lint_report(lint, launch->at, "%.*s", STR_ARG(message));
    d->severity = launch->fault.proven ? SEVERITY_ERROR : SEVERITY_WARNING;
    return d;
}

/* The programs that go build, a C compiler and cargo make: for what processor, against what libc.
 */
#include "image/dockerfile/builder.h"

#include "base/os/path.h"

/* glibc 2.34 gave __libc_start_main a new version, which everything linked there needs. */
enum { GLIBC_NEW_START = 34 };

static Str variable(const RunCommand *run, const char *name)
{
    Str value = {0};
    variables_get(&run->command.variables, str_from(name), &value);
    return value;
}

/* Whether an argument holds the text, or is unknown and so may. */
static bool may_mention(const RunCommand *run, Str text)
{
    VEC_EACH (word, &run->command.words)
        if (str_contains(*word, text) || str_eq(*word, UNKNOWN_TEXT))
            return true;
    return false;
}

static Str output_of(const RunCommand *run)
{
    const StrVec *words = &run->command.words;
    for (size_t i = 1; i < words->len; i++) {
        if (str_is(words->items[i], "-o") && i + 1 < words->len)
            return words->items[i + 1];
        if (str_starts(words->items[i], S("-o=")))
            return str_drop(words->items[i], 3);
    }
    return (Str){0};
}

static Executable native_program(const Image *stage)
{
    return (Executable){.kind = EXECUTABLE_ELF, .arch = stage->platform.arch, .is_built = true};
}

static void link_to_libc(Executable *program, const Image *stage, bool guessed)
{
    program->linked_to = stage->libc;
    program->linkage_guessed = guessed;
    program->glibc_needed = stage->glibc >= GLIBC_NEW_START ? GLIBC_NEW_START : 0;
    program->glibc_built = stage->glibc;
}

/* Go links libc only if cgo is on and the program uses it, as `net` does; we do not see the
 * program. cgo is on by default where there is a C compiler, which musl images do not have. */
static Executable go_program(const RunCommand *run)
{
    const Image *stage = &run->builder->stage->image;
    Str arch = variable(run, "GOARCH"), cgo = variable(run, "CGO_ENABLED"),
        os = variable(run, "GOOS");
    if (os.len && !str_is(os, "linux"))
        return (Executable){0};
    Executable program = native_program(stage);
    if (arch.len)
        program.arch = text_is_known(arch) ? arch : (Str){0};
    bool by_default = !cgo.len && stage->libc == LIBC_GLIBC && !may_mention(run, S("netgo"));
    if ((str_is(cgo, "1") || by_default) && !may_mention(run, S("static")) &&
        !variable(run, "GOFLAGS").len && !variable(run, "CC").len) {
        link_to_libc(&program, stage, true);
        program.glibc_built = program.glibc_needed;
    }
    return program;
}

static Executable c_program(const RunCommand *run)
{
    const Image *stage = &run->builder->stage->image;
    const StrVec *words = &run->command.words;
    if (strvec_has(words, S("-c")) || strvec_has(words, S("-shared")) ||
        may_mention(run, S("target")))
        return (Executable){0};
    Executable program = native_program(stage);
    if (!may_mention(run, S("static")) && !may_mention(run, S("-nostdlib")))
        link_to_libc(&program, stage, false);
    return program;
}

/* Its musl targets are static. A setting that we do not see may make any target so. */
static Executable rust_program(const RunCommand *run)
{
    const Image *stage = &run->builder->stage->image;
    if (may_mention(run, S("--target")) || variable(run, "RUSTFLAGS").len ||
        variable(run, "CARGO_BUILD_TARGET").len)
        return (Executable){0};
    Executable program = native_program(stage);
    if (stage->libc == LIBC_GLIBC)
        link_to_libc(&program, stage, true);
    return program;
}

static void add_output(const RunCommand *run, Str path, Executable program)
{
    Span at = run_word_span(run, 0);
    ImageFile file = {
        .presence = PRESENCE_YES, .kind = ENTRY_FILE, .program = program, .origin = at};
    builder_add(run->builder,
                (Change){.kind = CHANGE_CREATE, .at = at, .path = path, .file = file});
}

/* `go env -w NAME=VALUE` sets a default for the later builds of the stage. */
static void write_go_settings(const RunCommand *run)
{
    Builder *b = run->builder;
    VEC_EACH (word, &run->command.words) {
        Str name, value, old;
        if (str_cut(*word, '=', &name, &value) && !variables_get(&b->stage->env, name, &old))
            variables_set(b->arena, &b->stage->variables, name,
                          run->command.conditional ? UNKNOWN_TEXT : value);
    }
}

bool compilers_apply(const RunCommand *run)
{
    Builder *b = run->builder;
    const StrVec *words = &run->command.words;
    Str program = path_base(words->items[0]), verb = words->len > 1 ? words->items[1] : (Str){0};
    bool is_go = str_is(program, "go") && str_is(verb, "build"),
         is_rust = str_is(program, "cargo") && str_is(verb, "build");
    if (str_is(program, "go") && str_is(verb, "env"))
        write_go_settings(run);
    if (!is_go && !is_rust && !STR_IN(program, "gcc", "g++", "cc", "c++", "clang", "clang++"))
        return false;
    run_unmodelled(run, CHANGE_LOCAL);
    Str output = output_of(run), path = builder_path(b, run->folder, output);
    if (run->command.conditional || !builder_is_plain_path(path))
        return true;
    if (is_rust)
        add_output(run, path_join(b->arena, run->folder, S("target/release/*")), rust_program(run));
    else if (is_go && (!output.len || str_ends(output, S("/")) || str_is(output, ".")))
        return true;
    else if (output.len)
        add_output(run, path, is_go ? go_program(run) : c_program(run));
    return true;
}

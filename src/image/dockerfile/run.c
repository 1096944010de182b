/* RUN: what each command of its script does to the stage's files. */
#include "image/dockerfile/builder.h"

#include "base/os/path.h"

enum { SCRIPT_DEPTH_LIMIT = 4 }; /* sh -c inside sh -c */

Span run_word_span(const RunCommand *run, size_t index)
{
    return run->script ? joined_span(run->script, run->command.spellings.items[index]) : run->at;
}

void run_unmodelled(const RunCommand *run, ChangeKind kind)
{
    const StrVec *words = &run->command.words;
    Str text = str_join(run->builder->arena, words->items, words->len, S(" "));
    builder_add(
        run->builder,
        (Change){.kind = kind, .at = run_word_span(run, 0), .path = S("/"), .source = text});
}

typedef struct {
    StrVec written, paths;
    Str letters;     /* of its short options */
    bool has_values; /* an option may have taken one of the operands */
} Operands;

static Operands read_operands(const RunCommand *run)
{
    Arena *a = run->builder->arena;
    Operands operands = {0};
    for (size_t i = 1; i < run->command.words.len; i++) {
        Str word = run->command.words.items[i];
        if (str_starts(word, S("--"))) {
            operands.has_values |=
                str_starts(word, S("--target")) || str_starts(word, S("--parents"));
        } else if (str_starts(word, S("-"))) {
            operands.letters = str_concat(a, str_slice(operands.letters, 0, 64), word);
            i += STR_IN(word, "-m", "-o", "-g", "-Dm");
        } else {
            VEC_PUSH(a, &operands.written, word);
            VEC_PUSH(a, &operands.paths, builder_path(run->builder, run->folder, word));
        }
    }
    operands.has_values |=
        str_contains(operands.letters, S("t")) || str_contains(operands.letters, S("d"));
    return operands;
}

static void add_for_path(const RunCommand *run, ChangeKind kind, Str path)
{
    builder_add(run->builder, (Change){.kind = kind, .at = run_word_span(run, 0), .path = path});
}

static void apply_chmod(const RunCommand *run, const Operands *operands)
{
    for (size_t i = 1; i < operands->paths.len; i++)
        add_for_path(run, CHANGE_MODE, builder_known_folder(operands->paths.items[i]));
}

static void create_file(const RunCommand *run, Str path, Span at)
{
    if (builder_is_plain_path(path))
        builder_add(
            run->builder,
            (Change){.kind = CHANGE_CREATE, .at = at, .path = path, .file.presence = PRESENCE_YES});
    else
        builder_add(run->builder, (Change){.kind = CHANGE_LOCAL,
                                           .at = at,
                                           .path = builder_known_folder(path),
                                           .source = path});
}

/* cp, mv, install and ln. Only a single file that the stage is known to hold is followed. */
static void apply_transfer(const RunCommand *run, Str program, const Operands *operands)
{
    Builder *b = run->builder;
    size_t count = operands->paths.len;
    if (count < 2 || operands->has_values) {
        run_unmodelled(run, CHANGE_OPAQUE);
        return;
    }
    Str from = operands->paths.items[0], to = operands->paths.items[count - 1];
    const Image *now = builder_snapshot(b);
    bool simple = count == 2 && !run->command.conditional && builder_is_plain_path(from) &&
                  builder_is_plain_path(to);
    Change change = {.kind = CHANGE_COPY,
                     .at = run_word_span(run, 0),
                     .path = to,
                     .source = from,
                     .from = now,
                     .into_folder = str_ends(operands->written.items[1], S("/"))};
    if (str_is(program, "install"))
        change.file = (ImageFile){.mode_known = true, .mode = 0755};
    if (simple && str_is(program, "ln") && !change.into_folder &&
        STR_IN(operands->letters, "-s", "-sf") &&
        (str_eq(path_base(from), path_base(to)) ||
         image_find(now, b->arena, to, NULL).presence == PRESENCE_NO)) {
        change.kind = CHANGE_CREATE;
        change.file = (ImageFile){
            .presence = PRESENCE_YES, .kind = ENTRY_SYMLINK, .link = operands->written.items[0]};
    } else if (!simple || str_is(program, "ln") ||
               image_find(now, b->arena, from, NULL).kind != ENTRY_FILE) {
        change = (Change){.kind = CHANGE_LOCAL,
                          .at = change.at,
                          .path = builder_known_folder(to),
                          .uncertain = true,
                          .source = str_join(b->arena, operands->paths.items, count, S(" "))};
    }
    builder_add(b, change);
    if (simple && str_is(program, "mv") && !path_within(from, to))
        add_for_path(run, CHANGE_DELETE, from);
}

static bool apply_file_command(RunCommand *run, Str program)
{
    if (!STR_IN(program, "cd", "pushd", "popd", "rm", "mkdir", "touch", "chmod", "cp", "mv",
                "install", "ln"))
        return false;
    Operands operands = read_operands(run);
    if (STR_IN(program, "cd", "pushd", "popd")) {
        bool known = operands.paths.len == 1 && !run->command.conditional &&
                     builder_is_plain_path(operands.paths.items[0]);
        run->folder =
            known ? operands.paths.items[0] : builder_path(run->builder, S("/"), UNKNOWN_TEXT);
    } else if (str_is(program, "chmod")) {
        apply_chmod(run, &operands);
    } else if (STR_IN(program, "cp", "mv", "install", "ln")) {
        apply_transfer(run, program, &operands);
    }
    VEC_EACH (path, &operands.paths) {
        if (str_is(program, "mkdir"))
            builder_create_folder(run->builder, *path, run_word_span(run, 0));
        else if (str_is(program, "touch"))
            create_file(run, *path, run_word_span(run, 0));
        else if (str_is(program, "rm") && !run->command.conditional && text_is_known(*path))
            add_for_path(run, CHANGE_DELETE, *path);
    }
    return true;
}

static void drop_word(ShellCommand *command)
{
    command->words = (StrVec){command->words.items + 1, command->words.len - 1, 0};
    command->spellings = (StrVec){command->spellings.items + 1, command->spellings.len - 1, 0};
}

/* Takes off `sudo -E`, `env A=b` and their like. */
static void unwrap(Arena *a, ShellCommand *command)
{
    while (command->words.len > 1 && STR_IN(path_base(command->words.items[0]), "sudo", "env",
                                            "exec", "time", "nice", "eatmydata")) {
        for (drop_word(command); command->words.len > 1; drop_word(command)) {
            Str word = command->words.items[0], name, value;
            if (str_cut(word, '=', &name, &value))
                variables_set(a, &command->variables, name, value);
            else if (!str_starts(word, S("-")))
                break;
        }
    }
}

static void apply_script(RunCommand run, Str script, const Variables *variables, int depth);

static void apply_command(RunCommand *run, int depth)
{
    const ImageKnowledge *knowledge = run->builder->dockerfile->options.knowledge;
    ShellCommand *command = &run->command;
    VEC_EACH (output, &command->outputs)
        if (!str_starts(*output, S("/dev/")))
            create_file(run, builder_path(run->builder, run->folder, *output), run->at);
    unwrap(run->builder->arena, command);
    if (!command->words.len)
        return;
    Str program = path_base(command->words.items[0]);
    size_t script = shell_script_index(&command->words);
    if (script && depth < SCRIPT_DEPTH_LIMIT) {
        RunCommand inner = *run;
        inner.script = NULL;
        apply_script(inner, command->words.items[script], &command->variables, depth + 1);
    } else if (!apply_file_command(run, program) && !packages_apply(run) && !compilers_apply(run) &&
               !strvec_has(&knowledge->inert_commands, program)) {
        run_unmodelled(run, strvec_has(&knowledge->local_commands, program) ? CHANGE_LOCAL
                                                                            : CHANGE_OPAQUE);
    }
}

static void apply_script(RunCommand run, Str script, const Variables *variables, int depth)
{
    bool conditional = run.command.conditional;
    ShellReader reader = shell_reader(run.builder->arena, script, variables);
    while (shell_next(&reader, &run.command)) {
        run.command.conditional |= conditional;
        apply_command(&run, depth);
    }
}

/* `--mount=type=bind,from=stage,target=/path` */
static void read_mount(Builder *b, const Instruction *in, Str flag, BuildStep *step)
{
    Expander expander = builder_expander(b);
    Str fields = words_expand(&expander, str_drop(flag, sizeof "--mount=" - 1));
    for (Str field, key, value; str_next(&fields, ',', &field);) {
        str_cut(field, '=', &key, &value);
        if (STR_IN(key, "target", "dst", "destination"))
            VEC_PUSH(b->arena, &step->mounts,
                     builder_known_folder(builder_path(b, builder_workdir(b), value)));
        else if (str_is(key, "from") && value.len)
            VEC_PUSH(b->arena, &b->stage->sources,
                     copy_origin(b, value, joined_span(&in->line, flag)));
    }
}

/* The here-document that is the script itself, as in `RUN <<EOF` and `RUN bash -e <<EOF`. */
static const JoinedText *heredoc_script(const Instruction *in)
{
    Str rest = in->arguments, first = {0};
    str_next_word(&rest, &first);
    bool is_script =
        in->heredocs.len == 1 &&
        (str_starts(first, S("<<")) ? !str_contains(rest, S(">")) : shell_is_program(first));
    return is_script ? &in->heredocs.items[0].body : NULL;
}

/* Whether a script has no `#!` line, or one that names a shell. */
static bool is_for_shell(Str script)
{
    Str line = {0}, word;
    str_next_line(&script, &line);
    bool is_shell = !str_starts(line, S("#!"));
    while (str_next_word(&line, &word))
        is_shell |= shell_is_program(word);
    return is_shell;
}

void run_apply(Builder *b, const Instruction *in)
{
    Stage *stage = b->stage;
    BuildStep step = {.command = builder_command(b, in), .image = builder_snapshot(b)};
    VEC_EACH (flag, &in->flags)
        if (str_starts(*flag, S("--mount=")))
            read_mount(b, in, *flag, &step);
    const JoinedText *body = heredoc_script(in);
    if (!body || !str_starts(body->text, S("#!")))
        VEC_PUSH(b->arena, &stage->steps, step);

    RunCommand run = {.builder = b, .at = instruction_span(in), .folder = builder_workdir(b)};
    if (in->is_json) {
        run.command = (ShellCommand){
            .words = in->json, .spellings = in->json, .variables.outer = &stage->variables};
        apply_command(&run, 0);
    } else if (!shell_script_index(&step.command.argv) || (body && !is_for_shell(body->text))) {
        builder_add(b, (Change){.kind = CHANGE_OPAQUE,
                                .at = run.at,
                                .path = S("/"),
                                .source = body ? body->text : in->arguments});
    } else {
        run.script = body ? body : &in->line;
        apply_script(run, body ? body->text : in->arguments, &stage->variables, 0);
    }
    /* What a command writes below a mount is not kept, and what it reads there is not ours. */
    VEC_EACH (mount, &step.mounts)
        builder_add(b, (Change){.kind = CHANGE_LOCAL, .at = run.at, .path = *mount});
}

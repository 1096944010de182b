/* Goes through the instructions: stages, variables and the image's configuration. */
#include "image/dockerfile/builder.h"

#include "base/core/guard.h"
#include "base/os/path.h"

static bool given_argument(const Builder *b, Str name, Str *value)
{
    return image_env(&(ImageConfig){.env = b->dockerfile->options.build_args}, name, value);
}

/* BuildKit defines these before the first line. */
static void define_platform_arguments(Builder *b)
{
    Arena *a = b->arena;
    Platform platform = b->dockerfile->options.platform;
    static const char *const names[] = {"TARGETPLATFORM", "TARGETARCH", "TARGETOS", "TARGETVARIANT",
                                        "BUILDPLATFORM",  "BUILDARCH",  "BUILDOS",  "BUILDVARIANT"};
    for (size_t i = 0; i < COUNT(names); i++)
        variables_set(a, &b->globals, str_from(names[i]), UNKNOWN_TEXT);
    variables_set(a, &b->globals, S("TARGETOS"), str_or(platform.os, S("linux")));
    if (platform.arch.len) {
        variables_set(a, &b->globals, S("TARGETPLATFORM"), platform_text(a, platform));
        variables_set(a, &b->globals, S("TARGETARCH"), platform.arch);
    }
}

static void apply_arg(Builder *b, const Instruction *in)
{
    Expander expander = builder_expander(b);
    Variables *scope = b->stage ? &b->stage->variables : &b->globals;
    for (Str rest = in->arguments, word, name, value;
         dockerfile_next_word(&rest, expander.escape, &word);) {
        bool has_value = str_cut(word, '=', &name, &value);
        value = words_expand(&expander, value);
        if (b->stage && !map_has(&b->globals.values, name))
            variables_set(b->arena, &b->for_from, name, S(""));
        /* An ENV of the same name wins. */
        if (b->stage && variables_get(&b->stage->env, name, &value))
            continue;
        if (given_argument(b, name, &value) || has_value ||
            variables_get(&b->globals, name, &value) || variables_get(scope, name, &value))
            variables_set(b->arena, scope, name, value);
        else
            variables_declare(b->arena, scope, name);
    }
}

static void set_env(Builder *b, Str name, Str value, Span at)
{
    Stage *stage = b->stage;
    variables_set(b->arena, &stage->variables, name, value);
    variables_set(b->arena, &stage->env, name, value);
    if (str_is(name, "PATH"))
        stage->image.config.path = (ImageSetting){text_is_known(value), value, at};
}

/* Every value of one ENV is expanded before any is set. */
static void apply_env(Builder *b, const Instruction *in)
{
    Expander expander = builder_expander(b);
    StrVec names = {0}, values = {0};
    for (Str rest = in->arguments, word, name, value;
         dockerfile_next_word(&rest, expander.escape, &word);) {
        if (!str_cut(word, '=', &name, &value)) {
            value = str_trim(rest);
            rest = (Str){0};
        }
        VEC_PUSH(b->arena, &names, words_expand(&expander, name));
        VEC_PUSH(b->arena, &values, words_expand(&expander, value));
    }
    Span at = instruction_span(in);
    for (size_t i = 0; i < names.len; i++)
        set_env(b, names.items[i], values.items[i], at);
}

static Str stage_name(Arena *a, const Instruction *from, char escape)
{
    Str rest = from->arguments, word;
    for (int i = 0; i < 3; i++)
        dockerfile_next_word(&rest, escape, &word);
    return str_lower(a, word);
}

/* The base's ONBUILD instructions run first, and may change anything. */
static void run_triggers(Builder *b)
{
    b->stage->image.config = (ImageConfig){0};
    builder_add(b, (Change){.kind = CHANGE_OPAQUE,
                            .at = b->stage->image.at,
                            .path = S("/"),
                            .source = UNKNOWN_TEXT,
                            .uncertain = true});
}

static void inherit_stage(Builder *b, Stage *parent)
{
    Stage *stage = b->stage;
    VEC_PUSH(b->arena, &stage->uses, parent);
    stage->reference = parent->reference;
    stage->base_known = parent->base_known;
    stage->variables.outer = &parent->variables;
    stage->env.outer = &parent->env;
    stage->shell = parent->shell;
    if (parent->has_triggers)
        run_triggers(b);
}

static void inherit_image(Builder *b, Str reference)
{
    Stage *stage = b->stage;
    const ImageConfig *config = &stage->base->config;
    stage->reference = reference;
    VEC_PUSH(b->arena, &stage->image.references, reference);
    stage->shell = config->shell;
    if (!stage->shell.len) {
        VEC_PUSH(b->arena, &stage->shell, S("/bin/sh"));
        VEC_PUSH(b->arena, &stage->shell, S("-c"));
    }
    if (config->path.known)
        set_env(b, S("PATH"), config->path.text, (Span){0});
    VEC_EACH (entry, &config->env) {
        Str name, value;
        if (str_cut(*entry, '=', &name, &value))
            set_env(b, name, value, (Span){0});
    }
    if (config->has_triggers)
        run_triggers(b);
}

static void start_image(Builder *b, const Instruction *in, Platform platform)
{
    Arena *a = b->arena;
    Stage *stage = b->stage;
    const Image *base = stage->base;
    const Source *source = b->dockerfile->syntax.source;
    stage->image = (Image){
        .name = source->path,
        .at = instruction_span(in),
        .platform = platform,
        .config = base->config,
        .references = strvec_copy(a, &base->references),
        .landmarks = strvec_copy(a, &base->landmarks),
        .recipe = source->text,
        .libc = base->libc,
        .glibc = base->glibc,
        .manager = base->manager,
        .lookup = stage_lookup,
        .stage = stage,
    };
    stage->image.config.volumes = strvec_copy(a, &base->config.volumes);
}

/* The rules list some images only to say that they exist. */
static bool is_described(const Image *image)
{
    const Stock *stock = image->stock;
    return !stock || stock->system || stock->files.lacks.len || stock->files.probably_lacks.len;
}

/* Only the ARGs before the first FROM reach a FROM. One that a stage declares is empty there, which
 * leaves nothing of `$BASE`, and `alpine:` of `alpine:$TAG`. */
static Str base_reference(Builder *b, const Instruction *from)
{
    Expander expander = builder_expander(b);
    Str rest = from->arguments, by_globals = words_take_value(&expander, &rest);
    expander.variables = &b->for_from;
    rest = from->arguments;
    Str reference = words_take_value(&expander, &rest);
    bool is_cut_short = !reference.len || str_ends(reference, S(":")) ||
                        str_starts(reference, S(":")) || str_starts(reference, S("/"));
    if (is_cut_short && !str_eq(reference, by_globals))
        VEC_PUSH(
            b->arena, &b->dockerfile->syntax.faults,
            (SyntaxFault){instruction_span(from),
                          S("this `FROM` uses an `ARG` of an earlier stage, which is empty here"),
                          S("declare that `ARG` before the first `FROM`")});
    return reference;
}

/* `ARG TOOLS=scratch` only keeps `FROM $TOOLS AS tools` valid until the build names the image. For
 * the last stage, scratch is a base like any other. */
static bool is_stand_in(const Builder *b, const Instruction *from, Str reference)
{
    bool is_last = b->dockerfile->stages.len + 1 == b->stage_names.len;
    Str name = str_slice(reference, 0, str_find_char(reference, ':'));
    return str_is(name, "scratch") && !str_contains(from->arguments, name) && !is_last;
}

static void apply_from(Builder *b, const Instruction *in)
{
    Arena *a = b->arena;
    const BuildOptions *options = &b->dockerfile->options;
    b->stage = NULL;
    Expander expander = builder_expander(b);
    Str reference = base_reference(b, in);
    if (is_stand_in(b, in, reference))
        reference = UNKNOWN_TEXT;
    const Image *context = builder_find_context(b, reference, options->platform);
    Stage *parent = context ? NULL : builder_find_stage(b, reference);
    Platform platform = parent ? parent->image.platform : options->platform;
    VEC_EACH (flag, &in->flags) {
        Str value = words_expand(&expander, str_drop(*flag, sizeof "--platform=" - 1));
        if (str_starts(*flag, S("--platform=")) &&
            (!text_is_known(value) || !platform_parse(value, &platform)))
            platform = (Platform){0};
    }
    const Image *base = parent ? &parent->image : context;
    if (!base)
        base = builder_find_image(b, reference, platform);
    b->stage = NEW(a, Stage);
    *b->stage = (Stage){.dockerfile = b->dockerfile,
                        .name = stage_name(a, in, expander.escape),
                        .base = base ? base : image_new(a, reference),
                        .base_known = base && is_described(base)};
    b->has_own_cmd = false;
    VEC_PUSH(a, &b->dockerfile->stages, b->stage);
    start_image(b, in, platform);
    if (parent)
        inherit_stage(b, parent);
    else
        inherit_image(b, reference);
}

ImageCommand builder_command(const Builder *b, const Instruction *in)
{
    ImageCommand command = {
        .known = true, .shell_form = !in->is_json, .argv = in->json, .at = instruction_span(in)};
    if (command.shell_form) {
        command.argv = strvec_copy(b->arena, &b->stage->shell);
        VEC_PUSH(b->arena, &command.argv, in->arguments);
    }
    if (!in->arguments.len || (command.argv.len == 1 && !command.argv.items[0].len))
        command.argv.len = 0;
    return command;
}

static ImageSetting read_setting(const Builder *b, const Instruction *in)
{
    Expander expander = builder_expander(b);
    Str value = words_expand(&expander, in->arguments);
    return (ImageSetting){text_is_known(value), value, instruction_span(in)};
}

static void apply_workdir(Builder *b, const Instruction *in)
{
    Str path = builder_path(b, builder_workdir(b), read_setting(b, in).text);
    b->stage->image.config.workdir =
        (ImageSetting){text_is_known(path), path, instruction_span(in)};
    builder_create_folder(b, path, instruction_span(in));
}

static void apply_volume(Builder *b, const Instruction *in)
{
    StrVec paths = builder_arguments(b, in, NULL);
    VEC_EACH (path, &paths)
        VEC_PUSH(b->arena, &b->stage->image.config.volumes,
                 builder_known_folder(builder_path(b, S("/"), *path)));
}

static void apply_in_stage(Builder *b, const Instruction *in)
{
    ImageConfig *config = &b->stage->image.config;
    switch (in->keyword) {
    case KEYWORD_ADD:
    case KEYWORD_COPY:
        copy_apply(b, in);
        break;
    case KEYWORD_RUN:
        run_apply(b, in);
        break;
    case KEYWORD_ENV:
        apply_env(b, in);
        break;
    case KEYWORD_WORKDIR:
        apply_workdir(b, in);
        break;
    case KEYWORD_VOLUME:
        apply_volume(b, in);
        break;
    case KEYWORD_USER:
        config->user = read_setting(b, in);
        break;
    case KEYWORD_SHELL:
        b->stage->shell = in->json;
        break;
    case KEYWORD_CMD:
        config->cmd = builder_command(b, in);
        b->has_own_cmd = true;
        break;
    case KEYWORD_ENTRYPOINT:
        config->entrypoint = builder_command(b, in);
        if (!b->has_own_cmd)
            config->cmd = (ImageCommand){.known = true};
        break;
    default:
        b->stage->has_triggers |= in->keyword == KEYWORD_ONBUILD;
    }
}

/* A stage uses only earlier ones, so one pass backwards finds all that the target needs. */
static void choose_target(Builder *b)
{
    Dockerfile *d = b->dockerfile;
    b->stage = NULL;
    Stage *target = d->stages.len ? d->stages.items[d->stages.len - 1] : NULL;
    d->target = target = d->options.target.len ? builder_find_stage(b, d->options.target) : target;
    if (target)
        target->needed = true;
    for (size_t i = d->stages.len; i-- > 0;) {
        Stage *stage = d->stages.items[i];
        VEC_EACH (used, &stage->uses)
            (*used)->needed |= stage->needed;
    }
}

/* The Dockerfile's own folder is taken for the context if it holds all that is copied. */
static bool context_fits(Arena *a, const Dockerfile *d)
{
    VEC_EACH (stage, &d->stages)
        VEC_EACH (source, &(*stage)->sources)
            if ((*stage)->needed && source->origin == FROM_CONTEXT && source->path.len &&
                build_context_find(d->context, a, source->path).presence == PRESENCE_NO)
                return false;
    return true;
}

Dockerfile *dockerfile_read(Arena *a, const Source *source, const BuildOptions *options)
{
    Dockerfile *d = NEW(a, Dockerfile);
    *d = (Dockerfile){.syntax = dockerfile_parse(a, source), .options = *options};
    Builder b = {.arena = a, .dockerfile = d};
    b.for_from.outer = &b.globals;
    define_platform_arguments(&b);
    VEC_EACH (in, &d->syntax.instructions)
        if (in->keyword == KEYWORD_FROM)
            VEC_PUSH(a, &b.stage_names, stage_name(a, in, d->syntax.escape));
    if (b.stage_names.len > DOCKERFILE_STAGE_LIMIT)
        guard_fail("the Dockerfile has more than the limit of %d stages", DOCKERFILE_STAGE_LIMIT);
    VEC_EACH (in, &d->syntax.instructions) {
        if (in->keyword == KEYWORD_FROM)
            apply_from(&b, in);
        else if (in->keyword == KEYWORD_ARG)
            apply_arg(&b, in);
        else if (b.stage)
            apply_in_stage(&b, in);
    }
    choose_target(&b);
    d->context = build_context_open(
        a, options->context.len ? options->context : path_dir(source->path), source->path);
    d->context_use = options->context.len ? CONTEXT_GIVEN
                     : context_fits(a, d) ? CONTEXT_INFERRED
                                          : CONTEXT_UNKNOWN;
    VEC_EACH (stage, &d->stages) {
        Image *image = &(*stage)->image;
        image->users_known = *stage == d->target &&
                             image_find(image, a, S("/etc/passwd"), NULL).presence == PRESENCE_NO;
    }
    return d;
}

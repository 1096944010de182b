/* Tries the packs' matches on containers. */
#include "cluster/packs/recognise.h"

#include "base/core/buf.h"
#include "base/core/effort.h"
#include "base/os/path.h"
#include "syntax/yaml/load.h"

enum { EXPANDED_LIMIT = 4096 }; /* bytes that $(VAR) may add to one argument */

static void split_reference(Str reference, Program *program)
{
    Str digest;
    str_cut(reference, '@', &reference, &digest);
    size_t colon = str_find_last_char(path_base(reference), ':');
    size_t end =
        colon == STR_NONE ? reference.len : reference.len - path_base(reference).len + colon;
    program->repository = str_slice(reference, 0, end);
    program->tag = str_drop(reference, end + 1);
}

Str image_repository(Str reference)
{
    Program program;
    split_reference(reference, &program);
    return program.repository;
}

/* Replaces each $(NAME) that has a literal value, as the kubelet does. */
static Str expand(Arena *a, const Map *env, Str text)
{
    Buf out = {.arena = a};
    size_t limit = text.len + EXPANDED_LIMIT, start;
    while ((start = str_find(text, S("$("))) != STR_NONE && out.len < limit) {
        size_t length = str_find_char(str_drop(text, start), ')');
        if (length == STR_NONE)
            break;
        const Node *value = map_get(env, str_slice(text, start + 2, start + length));
        buf_add(&out, str_slice(text, 0, value ? start : start + length + 1));
        buf_add(&out, str_slice(node_text(value), 0, EXPANDED_LIMIT));
        text = str_drop(text, start + length + 1);
    }
    if (!out.len)
        return text;
    buf_add(&out, text);
    return buf_str(&out);
}

/* After such a word, the name of the program is still to come. */
static bool precedes_program(Str word)
{
    return str_starts(word, S("-")) || str_contains(word, S("=")) ||
           STR_IN(path_base(word), "sh", "bash", "ash", "env", "exec", "nohup", "tini", "dumb-init",
                  "pipefail", "if", "then", "else", "do", "!", "(", "{");
}

/* `*at_start` says whether the next word is where a command starts. */
static void add_word(Arena *a, Program *program, Str word, bool *at_start)
{
    VEC_PUSH(a, &program->words, word);
    if (STR_IN(word, "&&", "||", "|", "&")) {
        *at_start = true;
    } else if (*at_start && !precedes_program(word)) {
        VEC_PUSH(a, &program->commands, path_base(word));
        *at_start = false;
    }
}

static void add_line(Arena *a, Program *program, Str line, bool *at_start)
{
    Str command, word;
    for (bool more = true; more; *at_start = *at_start || more) {
        more = str_cut(line, ';', &command, &line);
        while (str_next_word(&command, &word))
            add_word(a, program, word, at_start);
    }
}

static void add_words(Arena *a, Program *program, const Node *list, bool *at_start)
{
    NODE_EACH_ITEM (item, list) {
        Str lines = expand(a, &program->env, node_text(item)), line;
        while (str_next_line(&lines, &line)) {
            if (!str_starts(str_trim_left(line), S("#")))
                add_line(a, program, line, at_start);
            if (lines.len && !str_ends(line, S("\\")))
                *at_start = true;
        }
    }
}

static Program *program_new(Arena *a, const Container *container)
{
    Program *program = NEW(a, Program);
    const Node *env = node_get(container->node, "env");
    program->container = container;
    split_reference(container->image, program);
    NODE_EACH_ITEM (variable, env)
        map_put(a, &program->env, node_text_at(variable, "name"), node_get(variable, "value"));
    bool at_start = true;
    add_words(a, program, node_get(container->node, "command"), &at_start);
    add_words(a, program, node_get(container->node, "args"), &at_start);
    return program;
}

static bool any_word(const StrVec *words, const StrVec *patterns)
{
    VEC_EACH (word, words) {
        if (pattern_match_any(patterns, *word))
            return true;
    }
    return false;
}

static bool next_number(Str *text, uint64_t *number)
{
    size_t digits = str_leading_digits(*text);
    bool found = str_to_u64(str_slice(*text, 0, digits), number);
    *text = str_strip_prefix(str_drop(*text, digits), S("."));
    return found;
}

/* A tag that is no version, such as `latest`, is below none. */
static bool version_below(Str tag, Str bound)
{
    uint64_t have, want;
    tag = str_strip_prefix(tag, S("v"));
    bound = str_strip_prefix(bound, S("v"));
    while (next_number(&bound, &want) && next_number(&tag, &have)) {
        if (have != want)
            return have < want;
    }
    return false;
}

static bool term_demands(const Node *term, const Pair *wanted)
{
    const Node *expressions = node_get(term, "matchExpressions");
    NODE_EACH_ITEM (expression, expressions) {
        const Node *values = node_get(expression, "values");
        if (str_eq(node_text_at(expression, "key"), node_text(&wanted->key)) &&
            str_is(node_text_at(expression, "operator"), "In") && node_count(values) == 1 &&
            pattern_match(node_text(&wanted->value), node_text(node_item(values, 0))))
            return true;
    }
    return false;
}

static bool has_pair(const Node *map, const Pair *wanted)
{
    const Node *value = node_find(map, node_text(&wanted->key));
    return value && pattern_match(node_text(&wanted->value), node_text(value));
}

static bool selects(const Node *spec, const Pair *wanted)
{
    const Node *terms = node_at(spec, "affinity.nodeAffinity."
                                      "requiredDuringSchedulingIgnoredDuringExecution."
                                      "nodeSelectorTerms");
    bool every_term = node_count(terms) > 0;
    NODE_EACH_ITEM (term, terms)
        every_term = every_term && term_demands(term, wanted);
    return every_term || has_pair(node_get(spec, "nodeSelector"), wanted);
}

static bool has_host_path(const Pod *pod, const StrVec *patterns)
{
    const Node *volumes = node_get(pod->spec, "volumes");
    NODE_EACH_ITEM (volume, volumes)
        if (pattern_match_any(patterns, node_text_at(volume, "hostPath.path")))
            return true;
    return false;
}

static bool pod_matches(const Pod *pod, const ContainerMatch *match)
{
    if (!pod)
        return !match->labels && !match->node_selector && !match->host_pid && !match->host_path.len;
    if (match->host_path.len && !has_host_path(pod, &match->host_path))
        return false;
    NODE_EACH_PAIR (wanted, match->labels) {
        if (!has_pair(node_get(pod->metadata, "labels"), wanted) &&
            !has_pair(node_at(pod->owner->root, "metadata.labels"), wanted))
            return false;
    }
    NODE_EACH_PAIR (wanted, match->node_selector) {
        if (!selects(pod->spec, wanted))
            return false;
    }
    return (!match->kind.len || pattern_match_any(&match->kind, pod->owner->kind)) &&
           (!match->host_pid || node_is_true(node_get(pod->spec, "hostPID")));
}

static bool holds_pair(const Node *tree, const Pair *wanted)
{
    effort_spend(1, "reading a component's settings");
    NODE_EACH_ITEM (item, tree) {
        if (holds_pair(item, wanted))
            return true;
    }
    NODE_EACH_PAIR (pair, tree) {
        if (holds_pair(&pair->value, wanted))
            return true;
    }
    return has_pair(tree, wanted);
}

static bool has_setting(const Program *program, const Pair *wanted)
{
    bool found = false;
    for (size_t i = 0; program->config_files && !found && i < program->config_files->len; i++) {
        Str text = program->config_files->items[i];
        if (!str_contains(text, node_text(&wanted->key)))
            continue;
        Scratch scratch;
        YamlError error;
        Arena *a = scratch_open(&scratch);
        found = holds_pair(yaml_load(a, source_new(a, S(""), text), &error), wanted);
        scratch_close(&scratch);
    }
    return found;
}

static bool matches(const Program *program, const ContainerMatch *match)
{
    const Container *container = program->container;
    if ((match->image.len && !pattern_match_any(&match->image, program->repository)) ||
        (match->tag.len && !pattern_match_any(&match->tag, program->tag)) ||
        (match->command.len && !any_word(&program->commands, &match->command)) ||
        (match->arg.len && !any_word(&program->words, &match->arg)) ||
        (match->version_below.len && !version_below(program->tag, match->version_below)) ||
        (match->default_command && node_count(node_get(container->node, "command"))) ||
        (match->privileged && !container_is_privileged(container)))
        return false;
    NODE_EACH_PAIR (wanted, match->env) {
        const Node *value = map_get(&program->env, node_text(&wanted->key));
        if (!value || !pattern_match(node_text(&wanted->value), node_text(value)))
            return false;
    }
    NODE_EACH_PAIR (wanted, match->setting) {
        if (!has_setting(program, wanted))
            return false;
    }
    return pod_matches(container->pod, match);
}

static bool matches_any(const Program *program, const ContainerMatches *list)
{
    VEC_EACH (match, list) {
        if (matches(program, match))
            return true;
    }
    return false;
}

bool container_is_privileged(const Container *container)
{
    return node_is_true(node_at(container->node, "securityContext.privileged"));
}

bool container_mentions(const Container *container, Str text)
{
    static const char *const fields[] = {"command", "args", "env"};
    for (size_t i = 0; i < COUNT(fields); i++) {
        const Node *list = node_get(container->node, fields[i]);
        NODE_EACH_ITEM (item, list) {
            if (str_contains(node_text(node_is_map(item) ? node_get(item, "value") : item), text))
                return true;
        }
    }
    return false;
}

bool program_meets(const Program *program, const ContainerCondition *condition)
{
    return (!condition->when.len || matches_any(program, &condition->when)) &&
           !matches_any(program, &condition->unless);
}

Str program_flag(const Program *program, Str name)
{
    for (size_t i = 0; i < program->words.len; i++) {
        Str word = program->words.items[i], flag, value;
        if (!str_starts(word, S("-")))
            continue;
        bool joined = str_cut(str_strip_prefix(str_drop(word, 1), S("-")), '=', &flag, &value);
        if (str_eq(flag, name))
            return joined || i + 1 == program->words.len ? value : program->words.items[i + 1];
    }
    return S("");
}

static void add_parts(Arena *a, const Packs *packs, Program *program, Parts *parts)
{
    Str words = str_join(a, program->words.items, program->words.len, S(" "));
    PackList list = packs_mentioned(
        a, packs, str_format(a, "%.*s %.*s", STR_ARG(program->repository), STR_ARG(words)));
    VEC_EACH (pack, &list) {
        effort_spend(24 * (*pack)->components.len, "recognising components");
        VEC_EACH (component, &(*pack)->components) {
            if (program_meets(program, &component->condition))
                VEC_PUSH(a, parts, (Part){component, program});
        }
    }
}

/* An init container often borrows the main image to prepare something. */
static bool only_prepares(const Container *container)
{
    return container->role == CONTAINER_INIT &&
           !str_is(node_text_at(container->node, "restartPolicy"), "Always");
}

static bool only_waits(const Program *program)
{
    return program->commands.len == 1 && STR_IN(program->commands.items[0], "sleep", "tail");
}

Parts recognise_pod(Arena *a, const Packs *packs, const Pod *pod)
{
    Parts parts = {0}, specific = {0};
    VEC_EACH (container, &pod->containers) {
        if (container->role == CONTAINER_EPHEMERAL || only_prepares(container))
            continue;
        ArenaMark mark = arena_mark(a);
        size_t known = parts.len;
        Program *program = program_new(a, container);
        if (!only_waits(program))
            add_parts(a, packs, program, &parts);
        if (parts.len == known)
            arena_rewind(a, mark);
    }
    VEC_EACH (part, &parts) {
        if (!part->component->generic)
            VEC_PUSH(a, &specific, *part);
    }
    return specific.len ? specific : parts;
}

Components recognise_image(Arena *a, const Packs *packs, Str reference)
{
    Container container = {.image = reference};
    Parts parts = {0};
    Components components = {0};
    add_parts(a, packs, program_new(a, &container), &parts);
    VEC_EACH (part, &parts) {
        if (!part->component->generic)
            VEC_PUSH(a, &components, part->component);
    }
    return components;
}

static bool contents_match(const DockerfileMatch *match, const StrVec *paths, Str text)
{
    bool copied = false, mentioned = !match->mentions.len;
    VEC_EACH (path, paths)
        copied = copied || pattern_match_any(&match->copies, path_base(*path));
    VEC_EACH (word, &match->mentions)
        mentioned = mentioned || str_contains(text, *word);
    return copied && mentioned;
}

Components recognise_contents(Arena *a, const Packs *packs, const StrVec *paths, Str text)
{
    Components components = {0};
    PackList list = packs_with(a, packs, "components");
    VEC_EACH (pack, &list) {
        VEC_EACH (component, &(*pack)->components) {
            if (component->dockerfile && contents_match(component->dockerfile, paths, text))
                VEC_PUSH(a, &components, component);
        }
    }
    return components;
}

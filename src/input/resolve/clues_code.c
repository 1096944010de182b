/* What scripts, programs and tests do with manifests and labels. */
#include "input/resolve/clues_readers.h"

#include "base/os/path.h"
#include "kube/kustomize/kustomize.h"
#include "kube/names.h"
#include "kube/placeholder.h"

/* sed -e 's/teststorage/5Gi/' -e "s|IMG|$IMG|" */
static void find_sed_patterns(Clues *clues, Str path, Str line)
{
    for (size_t i = 1; i + 2 < line.len; i++) {
        char separator = line.ptr[i + 1];
        bool starts_word = str_has_char(S(" '\";"), line.ptr[i - 1]);
        if (!starts_word || line.ptr[i] != 's' || !str_has_char(S("/|#@,~!+;"), separator))
            continue;
        Str pattern = str_drop(line, i + 2);
        pattern = str_slice(pattern, 0, str_find_char(pattern, separator));
        clues_note(clues, &clues->replaced, pattern, path);
        i += pattern.len;
    }
}

/* The first string after `strings.Replace(`, `.replace(` or Ansible's `regexp:`. */
static void find_replaced_string(Clues *clues, Str path, Str line)
{
    size_t at = MIN(str_find(line, S("eplace")), str_find(line, S("regexp:")));
    if (at == STR_NONE)
        return;
    Str rest = str_drop(line, at);
    size_t open = MIN(str_find_char(rest, '"'), str_find_char(rest, '\''));
    if (open == STR_NONE)
        return;
    Str inside = str_drop(rest, open + 1);
    clues_note(clues, &clues->replaced, str_slice(inside, 0, str_find_char(inside, rest.ptr[open])),
               path);
}

/* A program that swaps whole lines keeps them in a table: `SLOT_AFFINITY: ""`: `{{ ... }}`. */
static void find_replaced_key(Clues *clues, Str path, Str line)
{
    Str key, rest;
    line = str_trim(line);
    if (STR_IN(str_slice(line, 0, 1), "`", "\"", "'") &&
        str_cut(str_drop(line, 1), ':', &key, &rest) && str_is_alnum_or(key, "_") &&
        placeholder_is_capitals(key))
        clues_note(clues, &clues->replaced, key, path);
}

/* kubectl label node "$NODE" example.com/role=gateway */
static void find_set_labels(Clues *clues, Str path, Str line)
{
    Str key, value;
    if (!str_contains(line, S(" label ")) || !str_contains(line, S(" no")))
        return;
    for (Str word; str_next_word(&line, &word);)
        if (str_cut(clues_unquote(word), '=', &key, &value))
            clues_note(clues, &clues->set_labels, key, path);
}

/* PATCH="$(dirname "$0")/more.yaml" */
static void note_file_variable(Arena *a, Map *files, Str line)
{
    Str name, value;
    if (!str_cut(str_trim(line), '=', &name, &value) || !str_is_alnum_or(name, "_"))
        return;
    Str file = path_base(clues_unquote(value));
    if (clues_is_yaml(file))
        *MAP_ENSURE(a, files, name, Str) = file;
}

/* The file that `$PATCH` or `${PATCH}` stands for; any other word is itself. */
static Str expand_file_variable(const Map *files, Str word)
{
    Str name = word;
    if (!str_take_prefix(&name, S("$")))
        return word;
    const Str *file = map_get(files, str_strip_suffix(str_strip_prefix(name, S("{")), S("}")));
    return file ? *file : word;
}

/* Both take a part of an object:
 *     kubectl patch daemonset agent --patch-file more.yaml
 *     kubectl apply --server-side --field-manager=logs -f more.yaml */
static void find_patch_files(Clues *clues, Str path, Str line, const Map *file_variables)
{
    bool patches = str_contains(line, S("kubectl")) && str_contains(line, S(" patch "));
    if (!patches && !str_contains(line, S("--patch-file")) &&
        !str_contains(line, S("--field-manager")))
        return;
    for (Str word; str_next_word(&line, &word);) {
        Str file = str_slice(word, 0, str_find_char(word, ')'));
        file = clues_unquote(str_strip_prefix(file, S("--patch-file=")));
        file = expand_file_variable(file_variables, file);
        if (clues_is_yaml(file))
            clues_note(clues, &clues->named_files, path_base(file), path);
    }
}

/* yq -i '.spec.replicas = 3' a.yaml. A field that is absent is reported at its parent, so that
 * counts as set too. */
static void find_set_fields(Clues *clues, Str path, Str line)
{
    bool is_in_place = str_contains(line, S(" -i ")) || str_contains(line, S(" --inplace "));
    if (!is_in_place || (!str_contains(line, S("yq ")) && !str_contains(line, S("YQ"))))
        return;
    Str file = {0}, target = {0}, before = {0};
    for (Str word; str_next_word(&line, &word); before = word) {
        if (clues_is_yaml(clues_unquote(word)))
            file = path_base(clues_unquote(word));
        Str left =
            STR_IN(word, "=", "|=", "+=") ? before : str_slice(word, 0, str_find_char(word, '='));
        if (!target.len && str_has_char(word, '=') && str_starts(clues_unquote(left), S(".")))
            target = clues_unquote(left);
    }
    Str parent = {0}, field = {0};
    for (Str step; str_next(&target, '.', &step);) {
        parent = field;
        field = str_slice(step, 0, str_find_char(step, '['));
    }
    if (!file.len || !field.len)
        return;
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    clues_note(clues, &clues->set_fields, str_join(a, (Str[]){file, field}, 2, S(":")), path);
    clues_note(clues, &clues->set_fields, str_join(a, (Str[]){file, parent}, 2, S(":")), path);
    scratch_close(&scratch);
}

/* A pattern for all the manifests of a folder takes its kustomization along. */
static Str with_kustomization(Arena *a, Str path)
{
    bool is_all = STR_IN(path_base(path), "*", "*.yaml");
    return is_all ? path_join(a, path_dir(path), S("kustomization.yaml")) : path;
}

/* `cp config/dev/kustomization.yaml bin`, but no backup to `kustomization.yaml.bak`. */
static void find_copied_kustomization(Clues *clues, Str path, Str line)
{
    Str word, from = {0}, to;
    bool copies = false;
    if (!str_contains(line, S("cp ")))
        return;
    while (!from.len && str_next_word(&line, &word) && !str_starts(word, S("#"))) {
        if (copies && !str_starts(word, S("-")))
            from = clues_fixed_tail(with_kustomization(clues->arena, word));
        copies |= STR_IN(word, "cp", "@cp");
    }
    /* Without its folder, the name would fit every kustomization. */
    bool is_kustomization = str_has_char(from, '/') && kustomize_is_file_name(path_base(from));
    if (!is_kustomization || !str_next_word(&line, &to))
        return;
    Str name = path_base(clues_unquote(str_strip_suffix(to, S(";"))));
    if (kustomize_is_file_name(name) || !path_extension(name).len)
        clues_note(clues, &clues->copied, from, path);
}

/* A program's strings: "example.com/ready" may be a label, "assets/agent.yaml" is a manifest. */
static void find_strings(Clues *clues, Str path, Str line, bool is_test)
{
    Str outside, inside;
    while (str_next(&line, '"', &outside) && str_next(&line, '"', &inside)) {
        if (clues_is_yaml(inside))
            clues_note(clues, &clues->named_files, path_base(inside), path);
        else if (!is_test && str_has_char(inside, '/') && format_holds(FORMAT_LABEL_KEY, inside))
            clues_note(clues, &clues->label_keys, inside, path);
    }
}

static void find_tested_files(Clues *clues, Str path, Str line)
{
    Str outside, inside;
    while (str_next(&line, '"', &outside) && str_next(&line, '"', &inside)) {
        if (!clues_is_yaml(inside) && !str_ends(inside, S(".json")))
            continue;
        clues_note(clues, &clues->tested_files, path_base(inside), path);
        if (str_starts(inside, S("../")))
            clues_note(clues, &clues->tested_files, clues_fixed_tail(inside), path);
    }
}

/* A script that installs stops at a refusal. One that tests goes on, and looks at the outcome:
 *     kubectl apply -f "$file" || status=$?
 *     if kubectl create -f "$file"; then fail; fi */
static bool asks_whether_accepted(Str script)
{
    for (Str line; str_next_line(&script, &line);) {
        bool sends =
            str_contains(line, S("kubectl apply ")) || str_contains(line, S("kubectl create "));
        Str command = str_trim_left(line);
        bool looks = str_contains(line, S("$?")) || str_starts(command, S("if kubectl ")) ||
                     str_starts(command, S("! "));
        if (sends && looks)
            return true;
    }
    return false;
}

/* The folder of `find cases -name ...`, or of a pattern for its files. */
static void find_searched_folders(Clues *clues, Str path, Str line)
{
    Str before = {0};
    for (Str word; str_next_word(&line, &word) && !str_starts(word, S("#")); before = word) {
        size_t pattern = str_find(word, S("/*"));
        bool follows_find = str_is(before, "find") || str_ends(before, S("(find"));
        if (follows_find || pattern != STR_NONE)
            clues_note(clues, &clues->tested_files,
                       path_base(clues_unquote(str_slice(word, 0, pattern))), path);
    }
}

static void find_embedded(Clues *clues, Str path, Str line)
{
    Str rest = str_trim_left(line);
    if (!str_take_prefix(&rest, S("//go:embed ")))
        return;
    for (Str word; str_next_word(&rest, &word);) {
        Str pattern = str_strip_prefix(clues_unquote(word), S("all:"));
        /* All the files of a folder are taken to be embedded if some are. */
        Str fixed = str_slice(pattern, 0, str_find_char(pattern, '*'));
        fixed = fixed.len < pattern.len ? path_dir(str_concat(clues->arena, fixed, S("x"))) : fixed;
        clues_note(clues, &clues->embedded,
                   path_clean(clues->arena, path_join(clues->arena, path_dir(path), fixed)), path);
    }
}

/* YAML holds the steps of Ansible and of CI. */
bool clues_is_code(Str path)
{
    return STR_IN(path_extension(path), ".go", ".py", ".rs", ".sh", ".bash", ".mk", ".yaml",
                  ".yml") ||
           str_starts(path_base(path), S("Makefile"));
}

void clues_from_code(Clues *clues, Str path, Str text)
{
    Str extension = path_extension(path);
    bool is_program = STR_IN(extension, ".go", ".py", ".rs");
    bool is_test = str_ends(path, S("_test.go"));
    bool is_pytest = str_is(extension, ".py") && str_starts(path_base(path), S("test_"));
    /* Rust keeps the tests in the file that they test. */
    bool has_rust_tests = str_is(extension, ".rs") && (str_contains(text, S("#[cfg(test)]")) ||
                                                       str_contains(text, S("#[test]")));
    bool is_shell_test = STR_IN(extension, ".sh", ".bash") && asks_whether_accepted(text);
    /* A test that does not decode its files gives them to kubectl as they are. */
    if (is_test && !str_contains(text, S("yaml.Unmarshal")))
        is_program = false;
    if (str_contains(text, S("LoadRestrictionsNone")) || str_contains(text, S("load_restrictor")))
        clues_note(clues, &clues->habits, HABIT_LIFTS_RESTRICTOR, path);
    if (!is_program && !is_test)
        clues_from_outputs(clues, path, text);
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    Map file_variables = {0};
    for (Str line; str_next_line(&text, &line);) {
        if (str_contains(line, S("sed ")) || str_contains(line, S("-e ")))
            find_sed_patterns(clues, path, line);
        find_replaced_string(clues, path, line);
        if (is_test || is_pytest || has_rust_tests)
            find_tested_files(clues, path, line);
        if (is_shell_test)
            find_searched_folders(clues, path, line);
        if (is_program) {
            find_strings(clues, path, line, is_test);
            find_embedded(clues, path, line);
            find_replaced_key(clues, path, line);
        } else {
            find_set_labels(clues, path, line);
            note_file_variable(a, &file_variables, line);
            find_patch_files(clues, path, line, &file_variables);
            find_set_fields(clues, path, line);
            find_copied_kustomization(clues, path, line);
        }
    }
    scratch_close(&scratch);
}

/* A clue can only excuse a finding, or point to a file that is then parsed. */
#include "input/resolve/repository_scan.h"

#include "base/os/path.h"
#include "input/discover/classify.h"
#include "input/resolve/script_variables.h"
#include "kube/kustomize/kustomize.h"
#include "kube/names.h"
#include "kube/object.h"
#include "syntax/yaml/line.h"
#include "syntax/yaml/load.h"

static void note(Clues *clues, Map *map, Str key, Str path)
{
    Arena *a = clues->arena;
    StrVec *files = map_get(map, key);
    if (!key.len || (files && str_eq(files->items[files->len - 1], path)))
        return;
    if (!files)
        files = MAP_ENSURE(a, map, str_copy(a, key), StrVec);
    VEC_PUSH(a, files, str_copy(a, path));
}

static Str bare(Str word)
{
    while (word.len && str_has_char(S("\"'"), word.ptr[0]))
        word = str_drop(word, 1);
    while (word.len && str_has_char(S("\"',"), word.ptr[word.len - 1]))
        word.len--;
    return word;
}

static bool is_yaml(Str path)
{
    return STR_IN(path_extension(path), ".yaml", ".yml");
}

static Str value_of(const YamlLine *line)
{
    Str rest = line->value, word = {0};
    str_next_word(&rest, &word);
    return bare(word);
}

/* The fields of one document that name a CRD. */
typedef struct {
    bool is_crd;
    Str group, kind, plural;
    size_t names_column; /* of the keys under `names:`, plus one; 0 outside it */
} CrdNames;

static void read_crd_line(CrdNames *crd, const YamlLine *line)
{
    Str value = value_of(line);
    if (line->key_indent < crd->names_column)
        crd->names_column = 0;
    if (str_is(line->key, "kind") && str_is(value, "CustomResourceDefinition"))
        crd->is_crd = true;
    else if (str_is(line->key, "names") && !crd->kind.len)
        crd->names_column = line->key_indent + 1;
    else if (str_is(line->key, "group"))
        crd->group = str_or(crd->group, value);
    else if (crd->names_column && str_is(line->key, "kind"))
        crd->kind = value;
    else if (crd->names_column && str_is(line->key, "plural"))
        crd->plural = value;
}

/* names: {plural: routes, kind: Route} */
static void read_names_in_braces(CrdNames *crd, Str braces)
{
    Str entries = str_slice(braces, 1, str_find_char(braces, '}'));
    for (Str entry; str_next(&entries, ',', &entry);) {
        YamlLine line = yaml_line_read(str_trim(entry));
        line.key_indent = crd->names_column;
        read_crd_line(crd, &line);
    }
}

static void note_crd(Clues *clues, const CrdNames *crd, Str path)
{
    if (!crd->is_crd || !crd->group.len)
        return;
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    Str kind = str_join(a, (Str[]){crd->kind, crd->group}, 2, S("."));
    note(clues, &clues->crds, kind, path);
    note(clues, &clues->crds, str_concat(a, S("."), crd->group), path);
    note(clues, &clues->plurals, kind, crd->plural);
    note(clues, &clues->crds, str_join(a, (Str[]){crd->plural, crd->group}, 2, S(".")), path);
    scratch_close(&scratch);
}

/* JSON has no lines to go by, so it is parsed. It may be a `List` of CRDs. */
static void find_crds_in_braces(Clues *clues, Str path, Str text)
{
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    Objects objects = {0};
    for (Span rest = source_span(source_new(a, path, text)), part;
         yaml_next_document(&rest, &part);) {
        Str start = str_trim_left(str_strip_prefix(str_trim_left(span_text(part)), S("---")));
        bool is_in_braces = str_starts(start, S("{")) && !str_starts(start, S("{{"));
        YamlDocument document;
        YamlError error;
        if (is_in_braces && yaml_load_first(a, part, &document, &error))
            objects_from_document(a, &document, &objects);
    }
    VEC_EACH (each, &objects) {
        const Node *spec = node_get((*each)->root, "spec");
        CrdNames crd = {str_is((*each)->kind, "CustomResourceDefinition"),
                        node_text_at(spec, "group"), node_text_at(spec, "names.kind"),
                        node_text_at(spec, "names.plural")};
        note_crd(clues, &crd, path);
    }
    scratch_close(&scratch);
}

static void find_crds(Clues *clues, Str path, Str text)
{
    CrdNames crd = {0};
    for (Str line; str_next_line(&text, &line);) {
        if (str_starts(line, S("---"))) {
            note_crd(clues, &crd, path);
            crd = (CrdNames){0};
        }
        /* Most of a CRD is its schema, which lies deeper. */
        if (str_starts(line, S("          ")))
            continue;
        YamlLine yaml = yaml_line_read(line);
        if (yaml.key.len)
            read_crd_line(&crd, &yaml);
        if (crd.names_column && str_starts(yaml.value, S("{")))
            read_names_in_braces(&crd, yaml.value);
    }
    note_crd(clues, &crd, path);
}

/* Each word of `apiGroups: [a.example.com]`, or of `- routes` below `resources:`. */
static void note_mutated(Clues *clues, Str path, Str list)
{
    list = str_strip_suffix(str_strip_prefix(str_trim(list), S("[")), S("]"));
    for (Str word; str_next(&list, ',', &word);)
        note(clues, &clues->mutated, bare(str_trim(word)), path);
}

static void find_mutated_in(Clues *clues, Str path, Str document)
{
    bool is_in_list = false;
    if (!str_contains(document, S("kind: MutatingWebhookConfiguration")))
        return;
    for (Str line; str_next_line(&document, &line);) {
        YamlLine yaml = yaml_line_read(line);
        if (yaml.key.len)
            is_in_list = STR_IN(yaml.key, "apiGroups", "resources");
        if (is_in_list)
            note_mutated(clues, path, yaml.value);
    }
}

static void find_mutated(Clues *clues, Str path, Str text)
{
    while (text.len) {
        Str document = str_slice(text, 0, str_find(text, S("\n---")));
        find_mutated_in(clues, path, document);
        text = str_drop(text, document.len + 1);
    }
}

/* `image: a/b:1`, and Kustomize's `newName: a/b`, also inside braces. One with `*` is a policy's
 * pattern, and installs nothing. */
static void find_images(Clues *clues, Str path, Str text)
{
    static const char *const keys[] = {"image: ", "newName: "};
    for (size_t i = 0; i < COUNT(keys); i++) {
        Str key = str_from(keys[i]), rest = text, word;
        for (size_t at; (at = str_find(rest, key)) != STR_NONE;) {
            rest = str_drop(rest, at + key.len);
            if (str_next_word(&rest, &word) && str_has_char(word, '/') && !str_has_char(word, '*'))
                note(clues, &clues->images, bare(str_strip_suffix(word, S("}"))), path);
        }
    }
}

/* Within a few lines of the resource `nodes` stands a verb that changes it. */
static bool may_edit_nodes(Str text)
{
    enum { RULE_BYTES = 300 };
    if (!str_contains(text, S("verbs")))
        return false;
    for (size_t at; (at = str_find(text, S("nodes"))) != STR_NONE;) {
        text = str_drop(text, at + strlen("nodes"));
        Str rule = str_slice(text, 0, RULE_BYTES);
        rule = str_slice(rule, 0, str_find(rule, S("apiGroups")));
        Str verbs = str_drop(rule, MIN(str_find(rule, S("verbs")), rule.len));
        if (str_contains(verbs, S("patch")) || str_contains(verbs, S("update")) ||
            str_has_char(verbs, '*'))
            return true;
    }
    return false;
}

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
        note(clues, &clues->replaced, pattern, path);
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
    note(clues, &clues->replaced, str_slice(inside, 0, str_find_char(inside, rest.ptr[open])),
         path);
}

/* kubectl label node "$NODE" example.com/role=gateway */
static void find_set_labels(Clues *clues, Str path, Str line)
{
    Str key, value;
    if (!str_contains(line, S(" label ")) || !str_contains(line, S(" no")))
        return;
    for (Str word; str_next_word(&line, &word);)
        if (str_cut(bare(word), '=', &key, &value))
            note(clues, &clues->set_labels, key, path);
}

/* Both take a part of an object:
 *     kubectl patch daemonset agent --patch-file more.yaml
 *     kubectl apply --server-side --field-manager=logs -f more.yaml */
static void find_patch_files(Clues *clues, Str path, Str line)
{
    bool patches = str_contains(line, S("kubectl")) && str_contains(line, S(" patch "));
    if (!patches && !str_contains(line, S("--patch-file")) &&
        !str_contains(line, S("--field-manager")))
        return;
    for (Str word; str_next_word(&line, &word);) {
        Str file = str_slice(word, 0, str_find_char(word, ')'));
        file = bare(str_strip_prefix(file, S("--patch-file=")));
        if (is_yaml(file))
            note(clues, &clues->named_files, path_base(file), path);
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
        if (is_yaml(bare(word)))
            file = path_base(bare(word));
        Str left =
            STR_IN(word, "=", "|=", "+=") ? before : str_slice(word, 0, str_find_char(word, '='));
        if (!target.len && str_has_char(word, '=') && str_starts(bare(left), S(".")))
            target = bare(left);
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
    note(clues, &clues->set_fields, str_join(a, (Str[]){file, field}, 2, S(":")), path);
    note(clues, &clues->set_fields, str_join(a, (Str[]){file, parent}, 2, S(":")), path);
    scratch_close(&scratch);
}

/* Of `$(ROOT)/config/own.env`, the part that is the same in every run: `config/own.env`. */
static Str fixed_tail(Str word)
{
    Str path = bare(str_strip_suffix(word, S(";"))), part;
    Str tail = path;
    while (str_next(&path, '/', &part))
        if (STR_IN(part, "", ".", "..") || !str_is_alnum_or(part, "._-"))
            tail = path;
    return tail;
}

/* envsubst < a.tpl > a.yaml; curl -o a.yaml; cp b.yaml a.yaml; or a Makefile's rule `a.yaml:` */
static void find_made_files(Clues *clues, Str path, Str line)
{
    bool is_rule = !str_starts(line, S("\t")) && !is_yaml(path);
    bool copies = false;
    Str before = {0};
    for (Str word; str_next_word(&line, &word) && !str_starts(word, S("#")); before = word) {
        copies |= STR_IN(str_strip_prefix(word, S("@")), "cp", "mv", "ln");
        bool is_last =
            STR_IN(str_slice(str_trim(line), 0, 2), "", "&&", "\\") || str_ends(word, S(";"));
        bool is_output = STR_IN(before, ">", "-o", "-O", "-Lo", "--output", "tee", "touch");
        bool is_target = is_rule && !before.len && str_ends(word, S(":"));
        bool is_written = str_starts(word, S(">")) || is_output || is_target || (copies && is_last);
        if (!is_written)
            continue;
        Str tail = fixed_tail(str_strip_suffix(str_strip_prefix(word, S(">")), S(":")));
        /* `deploy:` is no file, and `cp a.yaml base` does not make a folder. */
        if (path_extension(tail).len)
            note(clues, &clues->made_files, tail, path);
    }
}

/* `name` is empty for files whose names the script does not spell out. */
static void note_made_in(Clues *clues, Str path, Str folder, Str name)
{
    Str tail = fixed_tail(str_strip_suffix(bare(str_strip_suffix(folder, S(";"))), S("/")));
    if (!tail.len || path_extension(tail).len)
        return;
    Scratch scratch;
    Str made = str_join(scratch_open(&scratch), (Str[]){tail, name}, 2, S("/"));
    note(clues, &clues->made_files, made, path);
    scratch_close(&scratch);
}

/* Takes from `line` up to the end of the command that it starts with. */
static StrVec take_operands(Arena *a, Str *line)
{
    StrVec operands = {0};
    for (Str word; str_next_word(line, &word) && !str_has_char(S("&|;#\\>"), word.ptr[0]);) {
        if (!str_starts(word, S("-")))
            VEC_PUSH(a, &operands, word);
        if (str_ends(word, S(";")))
            break;
    }
    return operands;
}

/* cp a.yaml b.yaml config/samples */
static void note_copies(Clues *clues, Str path, const StrVec *operands)
{
    for (size_t i = 0; i + 1 < operands->len; i++) {
        Str name = path_base(bare(operands->items[i]));
        note_made_in(clues, path, operands->items[operands->len - 1],
                     str_is_alnum_or(name, "._-") ? name : S(""));
    }
}

/* A script names only the folder that it copies to or makes, or that a generator fills:
 *     controller-gen crd output:crd:artifacts:config=config/crd/bases
 *     operator-sdk generate kustomize manifests */
static void find_filled_folders(Clues *clues, Arena *scratch, Str path, Str line)
{
    if (str_starts(str_trim_left(line), S("#")))
        return;
    if (str_contains(line, S(" generate kustomize manifests")))
        note_made_in(clues, path, S("config/manifests/bases"), S(""));
    for (Str word, option, folder; str_next_word(&line, &word) && !str_starts(word, S("#"));) {
        Str command = str_strip_prefix(word, S("@"));
        if (STR_IN(command, "cp", "mv", "ln")) {
            StrVec operands = take_operands(scratch, &line);
            note_copies(clues, path, &operands);
        } else if (str_is(command, "mkdir")) {
            StrVec folders = take_operands(scratch, &line);
            VEC_EACH (each, &folders)
                note_made_in(clues, path, *each, S(""));
        } else if (str_starts(word, S("output:")) && str_cut(word, '=', &option, &folder)) {
            note_made_in(clues, path, folder, S(""));
        }
    }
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
            from = fixed_tail(with_kustomization(clues->arena, word));
        copies |= STR_IN(word, "cp", "@cp");
    }
    /* Without its folder, the name would fit every kustomization. */
    bool is_kustomization = str_has_char(from, '/') && kustomize_is_file_name(path_base(from));
    if (!is_kustomization || !str_next_word(&line, &to))
        return;
    Str name = path_base(bare(str_strip_suffix(to, S(";"))));
    if (kustomize_is_file_name(name) || !path_extension(name).len)
        note(clues, &clues->copied, from, path);
}

/* A program's strings: "example.com/ready" may be a label, "assets/agent.yaml" is a manifest. */
static void find_strings(Clues *clues, Str path, Str line, bool is_test)
{
    Str outside, inside;
    while (str_next(&line, '"', &outside) && str_next(&line, '"', &inside)) {
        if (is_yaml(inside))
            note(clues, &clues->named_files, path_base(inside), path);
        else if (!is_test && str_has_char(inside, '/') && format_holds(FORMAT_LABEL_KEY, inside))
            note(clues, &clues->label_keys, inside, path);
    }
}

static void find_tested_files(Clues *clues, Str path, Str line)
{
    Str outside, inside;
    while (str_next(&line, '"', &outside) && str_next(&line, '"', &inside)) {
        if (!is_yaml(inside) && !str_ends(inside, S(".json")))
            continue;
        note(clues, &clues->tested_files, path_base(inside), path);
        if (str_starts(inside, S("../")))
            note(clues, &clues->tested_files, fixed_tail(inside), path);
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
            note(clues, &clues->tested_files, path_base(bare(str_slice(word, 0, pattern))), path);
    }
}

/* A variable may be set otherwise by the caller, so each line counts also as it is written. */
static void find_outputs(Clues *clues, Str path, Str text)
{
    Scratch scratch;
    ScriptVariables variables = {.arena = scratch_open(&scratch)};
    for (Str line; str_next_line(&text, &line);) {
        Str expanded = is_yaml(path) ? line : script_variables_expand(&variables, line);
        find_made_files(clues, path, line);
        if (expanded.ptr != line.ptr)
            find_made_files(clues, path, expanded);
        find_filled_folders(clues, variables.arena, path, expanded);
    }
    scratch_close(&scratch);
}

static void find_embedded(Clues *clues, Str path, Str line)
{
    Str rest = str_trim_left(line);
    if (!str_take_prefix(&rest, S("//go:embed ")))
        return;
    for (Str word; str_next_word(&rest, &word);) {
        Str pattern = str_strip_prefix(bare(word), S("all:"));
        /* All the files of a folder are taken to be embedded if some are. */
        Str fixed = str_slice(pattern, 0, str_find_char(pattern, '*'));
        fixed = fixed.len < pattern.len ? path_dir(str_concat(clues->arena, fixed, S("x"))) : fixed;
        note(clues, &clues->embedded,
             path_clean(clues->arena, path_join(clues->arena, path_dir(path), fixed)), path);
    }
}

bool clues_is_manifest(Str path)
{
    return STR_IN(path_extension(path), ".yaml", ".yml", ".json") ||
           classify_is_data_template(path);
}

/* YAML holds the steps of Ansible and of CI. */
bool clues_is_code(Str path)
{
    return STR_IN(path_extension(path), ".go", ".py", ".rs", ".sh", ".bash", ".mk", ".yaml",
                  ".yml") ||
           str_starts(path_base(path), S("Makefile"));
}

void clues_from_manifest(Clues *clues, Str path, Str text)
{
    bool has_crds = str_contains(text, S("CustomResourceDefinition"));
    clues->kustomizations += kustomize_is_file_name(path_base(path));
    if (has_crds)
        find_crds_in_braces(clues, path, text);
    /* Most JSON is no manifest, and the other clues are words that any data may have. */
    if (str_is(path_extension(path), ".json"))
        return;
    if (has_crds)
        find_crds(clues, path, text);
    if (str_contains(text, S("MutatingWebhookConfiguration")))
        find_mutated(clues, path, text);
    find_images(clues, path, text);
    if (may_edit_nodes(text))
        note(clues, &clues->habits, HABIT_EDITS_NODES, path);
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
        note(clues, &clues->habits, HABIT_LIFTS_RESTRICTOR, path);
    if (!is_program && !is_test)
        find_outputs(clues, path, text);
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
        } else {
            find_set_labels(clues, path, line);
            find_patch_files(clues, path, line);
            find_set_fields(clues, path, line);
            find_copied_kustomization(clues, path, line);
        }
    }
}

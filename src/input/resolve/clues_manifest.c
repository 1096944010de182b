/* What manifests define and name: CRDs, mutating webhooks, images, and rights to nodes. */
#include "input/resolve/clues_readers.h"

#include "base/os/path.h"
#include "input/discover/classify.h"
#include "kube/kustomize/kustomize.h"
#include "kube/object.h"
#include "syntax/yaml/line.h"
#include "syntax/yaml/load.h"

enum { LONGEST_CHART_PATH = 256 };

static Str value_of(const YamlLine *line)
{
    Str rest = line->value, word = {0};
    str_next_word(&rest, &word);
    return clues_unquote(word);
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
    clues_note(clues, &clues->crds, kind, path);
    clues_note(clues, &clues->crds, str_concat(a, S("."), crd->group), path);
    clues_note(clues, &clues->plurals, kind, crd->plural);
    clues_note(clues, &clues->crds, str_join(a, (Str[]){crd->plural, crd->group}, 2, S(".")), path);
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
        clues_note(clues, &clues->mutated, clues_unquote(str_trim(word)), path);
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

/* The keys below `helm:`, also those in the text of its `values`. A chart that renders the
 * Application may fill in any of their values, so it cannot be parsed. */
static void find_given_values_in(Clues *clues, Str path, Str document)
{
    if (!str_contains(document, S("kind: Application")))
        return;
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    StrVec keys = {0};
    Str chart = {0};
    size_t helm_column = STR_NONE;
    for (Str line; str_next_line(&document, &line);) {
        YamlLine yaml = yaml_line_read(line);
        if (yaml.key.len && yaml.key_indent > helm_column)
            VEC_PUSH(a, &keys, yaml.key);
        else if (yaml.key.len)
            helm_column = str_is(yaml.key, "helm") ? yaml.key_indent : STR_NONE;
        if (helm_column == STR_NONE && str_is(yaml.key, "path"))
            chart = path_clean(a, str_slice(value_of(&yaml), 0, LONGEST_CHART_PATH));
    }
    for (size_t i = 0; chart.len && i < keys.len; i++)
        clues_note(clues, &clues->given_values,
                   str_join(a, (Str[]){chart, keys.items[i]}, 2, S(":")), path);
    scratch_close(&scratch);
}

static void read_documents(Clues *clues, Str path, Str text, void (*read)(Clues *, Str, Str))
{
    while (text.len) {
        Str document = str_slice(text, 0, str_find(text, S("\n---")));
        read(clues, path, document);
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
                clues_note(clues, &clues->images, clues_unquote(str_strip_suffix(word, S("}"))),
                           path);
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

bool clues_is_manifest(Str path)
{
    return STR_IN(path_extension(path), ".yaml", ".yml", ".json") ||
           classify_is_data_template(path);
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
        read_documents(clues, path, text, find_mutated_in);
    if (str_contains(text, S("argoproj.io/")))
        read_documents(clues, path, text, find_given_values_in);
    find_images(clues, path, text);
    if (may_edit_nodes(text))
        clues_note(clues, &clues->habits, HABIT_EDITS_NODES, path);
}

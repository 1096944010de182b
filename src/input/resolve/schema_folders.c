/* A catalog has thousands of files, so each is looked for by name when a kind needs it. */
#include "input/resolve/schema_folders.h"

#include "base/core/watch.h"
#include "base/os/file.h"
#include "base/os/path.h"

typedef struct {
    StrVec tried; /* the last is the one found, if any */
    const Node *schema;
    Str fault;
} Entry;

typedef struct {
    SchemaFolders answers; /* first, so that one can be cast to the other */
    Arena *arena;
    StrVec folders;
    pthread_mutex_t lock;
    Map entries;
} Folders;

/* For monitoring.coreos.com/v1 PodMonitor, the most telling first. */
static StrVec file_names(Arena *a, Str group, Str version, Str kind)
{
    Str lower = str_lower(a, kind), first_label, rest;
    str_cut(group, '.', &first_label, &rest);
    /* podmonitor_v1.json, as openapi2jsonschema.py writes it */
    Str plain = str_format(a, "%.*s_%.*s.json", STR_ARG(lower), STR_ARG(version));
    StrVec names = {0};
    /* monitoring.coreos.com/podmonitor_v1.json, as in the CRDs-catalog */
    VEC_PUSH(a, &names, path_join(a, group, plain));
    /* podmonitor-monitoring-v1.json, as in kubernetes-json-schema */
    VEC_PUSH(a, &names,
             str_format(a, "%.*s-%.*s-%.*s.json", STR_ARG(lower), STR_ARG(first_label),
                        STR_ARG(version)));
    VEC_PUSH(a, &names, plain);
    return names;
}

/* The converters write an int-or-string as oneOf: [{type: string}, {type: integer}], and a quantity
 * likewise. A CRD's branches cannot name types, so this puts Kubernetes' own word back. */
static void restore_int_or_string(const Node *node)
{
    NODE_EACH_ITEM (item, node)
        restore_int_or_string(item);
    NODE_EACH_PAIR (pair, node) {
        bool names_types =
            str_is(node_text(&pair->key), "oneOf") && node_get(node_item(&pair->value, 0), "type");
        if (!names_types) {
            restore_int_or_string(&pair->value);
            continue;
        }
        Pair *own = (Pair *)pair; /* ours until the schema is shared */
        bool has_integer = str_is(node_text_at(node_item(&pair->value, 1), "type"), "integer");
        Str word = has_integer ? S("x-kubernetes-int-or-string") : S("x-any-type");
        own->key.text = word.ptr;
        own->key.len = (uint32_t)word.len;
        own->value = (Node){pair->value.span, .text = "true", .len = 4, .kind = NODE_BOOL};
        ((Node *)node)->lacks = 0;
    }
}

/* What a keyword's value should be, if it is something else; else NULL. These are the keywords
 * that checks read, and they would pass over `"maximum": "5"`. */
static const char *wanted_form(Str keyword, const Node *value)
{
    bool is_number = value->kind == NODE_INT || value->kind == NODE_FLOAT;
    bool is_bool = value->kind == NODE_BOOL;
    if (node_is_null(value))
        return NULL;
    if (STR_IN(keyword, "minimum", "maximum", "multipleOf", "minLength", "maxLength", "minItems",
               "maxItems", "minProperties", "maxProperties"))
        return is_number ? NULL : "a number";
    if (STR_IN(keyword, "exclusiveMinimum", "exclusiveMaximum"))
        return is_bool || is_number ? NULL : "true, false or a number";
    if (STR_IN(keyword, "pattern", "format"))
        return node_is_string(value) ? NULL : "a string";
    if (STR_IN(keyword, "required", "enum", "allOf", "anyOf", "oneOf"))
        return node_is_list(value) ? NULL : "a list";
    if (str_is(keyword, "type"))
        return node_is_string(value) || node_is_list(value) ? NULL : "a string or a list";
    if (str_is(keyword, "properties"))
        return node_is_map(value) ? NULL : "a map";
    if (STR_IN(keyword, "additionalProperties", "not"))
        return node_is_map(value) || is_bool ? NULL : "a map, true or false";
    if (str_is(keyword, "items"))
        return node_is_scalar(value) && !is_bool ? "a map" : NULL;
    return NULL;
}

/* Only schemas are entered: a field may be named `maximum`, and a `default` may hold anything. */
static const Pair *find_malformed(const Node *schema)
{
    const Pair *found = NULL;
    NODE_EACH_PAIR (pair, schema) {
        Str keyword = node_text(&pair->key);
        if (wanted_form(keyword, &pair->value))
            return pair;
        if (STR_IN(keyword, "items", "additionalProperties", "not"))
            found = find_malformed(&pair->value);
        if (STR_IN(keyword, "allOf", "anyOf", "oneOf"))
            NODE_EACH_ITEM (branch, &pair->value)
                found = found ? found : find_malformed(branch);
        if (str_is(keyword, "properties"))
            NODE_EACH_PAIR (field, &pair->value)
                found = found ? found : find_malformed(&field->value);
        if (found)
            break;
    }
    return found;
}

static Str describe_malformed(Arena *a, const Pair *pair)
{
    Str keyword = node_text(&pair->key);
    const char *wanted = wanted_form(keyword, &pair->value);
    YamlError error = {str_format(a, "`%.*s` is %s, and must be %s", STR_ARG(keyword),
                                  node_kind_name(&pair->value), wanted),
                       pair->value.span, .document = pair->value.span};
    return yaml_error_text(a, &error);
}

static void load(Arena *a, Str path, Entry *entry)
{
    Str why;
    YamlError error;
    const Source *source = file_load(a, path, &why);
    const Node *root = source ? yaml_load(a, source, &error) : NULL;
    const Pair *malformed = find_malformed(root);
    if (!source)
        entry->fault = str_format(a, "%.*s: %.*s", STR_ARG(path), STR_ARG(why));
    else if (!root)
        entry->fault = yaml_error_text(a, &error);
    else if (!node_is_map(root))
        entry->fault = str_format(a, "%.*s: it is no JSON object", STR_ARG(path));
    else if (malformed)
        entry->fault = describe_malformed(a, malformed);
    else
        entry->schema = root;
    restore_int_or_string(entry->schema);
}

static Entry search(const Folders *self, Str group, Str version, Str kind)
{
    Arena *a = self->arena;
    Entry entry = {0};
    StrVec names = file_names(a, group, version, kind);
    VEC_EACH (folder, &self->folders) {
        VEC_EACH (name, &names) {
            Str path = path_join(a, *folder, *name);
            VEC_PUSH(a, &entry.tried, path);
            if (file_info(path).kind != FILE_REGULAR)
                continue;
            load(a, path, &entry);
            return entry;
        }
    }
    return entry;
}

/* These come from a manifest, and must not lead out of the folder. */
static bool is_name(Str text)
{
    return text.len && char_is_alnum(text.ptr[0]) && str_is_alnum_or(text, ".-");
}

static const Node *find(SchemaFolders *answers, Str group, Str version, Str kind)
{
    Folders *self = (Folders *)answers;
    if (!is_name(group) || !is_name(version) || !is_name(kind))
        return NULL;
    Scratch scratch;
    Str key = str_join(scratch_open(&scratch), (Str[]){group, version, kind}, 3, S("/"));
    GuardCleanup locked;
    guard_lock(&locked, &self->lock);
    const Entry *entry = map_get(&self->entries, key);
    if (!entry) {
        Entry found = search(self, group, version, kind);
        entry = arena_copy(self->arena, &found, sizeof found);
        map_put(self->arena, &self->entries, str_copy(self->arena, key), entry);
    }
    guard_pop(&locked);
    scratch_close(&scratch);
    VEC_EACH (path, &entry->tried)
        watch_note(ACCESS_READ, *path);
    if (entry->fault.len)
        guard_fail("a schema of --schemas cannot be read: %.*s", STR_ARG(entry->fault));
    return entry->schema;
}

/* kubernetes-json-schema has a folder for each version. Only the standalone ones lack `$ref`. */
static void add_folder(Folders *self, Str folder, Str kube_version)
{
    static const char *const flavours[] = {"-standalone-strict", "-standalone"};
    Arena *a = self->arena;
    Str number = str_strip_prefix(kube_version, S("v"));
    Str versions[] = {str_concat(a, S("v"), number), str_format(a, "v%.*s.0", STR_ARG(number)),
                      S("master")};
    VEC_PUSH(a, &self->folders, folder);
    for (size_t v = 0; v < COUNT(versions); v++) {
        for (size_t f = 0; f < COUNT(flavours); f++) {
            Str below = path_join(a, folder, str_concat(a, versions[v], str_from(flavours[f])));
            if (file_info(below).kind == FILE_DIRECTORY)
                VEC_PUSH(a, &self->folders, below);
        }
    }
}

SchemaFolders *schema_folders_new(Arena *a, const StrVec *folders, Str kube_version, Report *report)
{
    if (!folders->len)
        return NULL;
    Folders *self = NEW(a, Folders);
    *self = (Folders){{find}, arena_child(a)};
    pthread_mutex_init(&self->lock, NULL);
    VEC_EACH (folder, folders) {
        if (file_info(*folder).kind == FILE_DIRECTORY)
            add_folder(self, *folder, kube_version);
        else
            report_failure(report, *folder, "--schemas takes a folder on this machine");
    }
    return &self->answers;
}

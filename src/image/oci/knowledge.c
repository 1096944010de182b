/* Reads the files of rules/images. */
#include "image/oci/knowledge.h"

#include "base/core/embedded.h"
#include "base/core/suggest.h"
#include "base/os/file.h"
#include "syntax/yaml/load.h"

typedef struct {
    Arena *arena;
    ImageKnowledge *knowledge;
    Str problem; /* the first */
} Loader;

static void complain(Loader *l, const Node *at, Str problem)
{
    if (!l->problem.len)
        l->problem = yaml_error_text(l->arena, &(YamlError){.problem = problem, .at = at->span});
}

static void expect_keys(Loader *l, const Node *map, const char *const *keys)
{
    if (!node_is_map(map))
        complain(l, map, S("expected a map"));
    NODE_EACH_PAIR (pair, map) {
        Suggestion near = {.wanted = node_text(&pair->key)};
        if (str_in(near.wanted, keys))
            continue;
        for (const char *const *key = keys; *key; key++)
            suggest_offer(&near, str_from(*key));
        Str hint = near.best.len
                       ? str_format(l->arena, "; did you mean `%.*s`?", STR_ARG(near.best))
                       : (Str){0};
        complain(
            l, &pair->key,
            str_format(l->arena, "unknown key `%.*s`%.*s", STR_ARG(near.wanted), STR_ARG(hint)));
    }
}

#define EXPECT_KEYS(l, map, ...) expect_keys((l), (map), (const char *const[]){__VA_ARGS__, NULL})

/* One text, or a list of them. */
static void add_texts(Loader *l, const Node *node, StrVec *out)
{
    if (node_is_scalar(node))
        VEC_PUSH(l->arena, out, node_text(node));
    else if (node_is_map(node))
        complain(l, node, S("expected a text or a list"));
    NODE_EACH_ITEM (item, node) {
        if (!node_is_scalar(item))
            complain(l, item, S("expected a text"));
        VEC_PUSH(l->arena, out, node_text(item));
    }
}

static StrVec texts(Loader *l, const Node *map, const char *key)
{
    StrVec out = {0};
    add_texts(l, node_get(map, key), &out);
    return out;
}

/* The position of the value among the three words, counted from 1; 0 when the key is absent. */
static int choice(Loader *l, const Node *node, const char *const words[3])
{
    for (int i = 0; i < 3; i++)
        if (str_is(node_text(node), words[i]))
            return i + 1;
    if (node)
        complain(l, node,
                 str_format(l->arena, "expected %s, %s or %s", words[0], words[1], words[2]));
    return 0;
}

/* In the order of PackageManager and Libc, after their value for "not given". */
static const char *const manager_words[] = {"apt", "rpm", "apk"};
static const char *const libc_words[] = {"none", "glibc", "musl"};

static PackageManager read_manager(Loader *l, const Node *map)
{
    return (PackageManager)choice(l, node_get(map, "manager"), manager_words);
}

static uint32_t read_glibc(Loader *l, const Node *map)
{
    const Node *node = node_get(map, "glibc");
    uint32_t version = glibc_version_parse(node_text(node));
    if (node && !version)
        complain(l, node, S("expected a version such as \"2.36\""));
    return version;
}

static FileLists read_files(Loader *l, const Node *map)
{
    return (FileLists){texts(l, map, "has"), texts(l, map, "lacks"),
                       texts(l, map, "probablyLacks")};
}

static void read_system(Loader *l, const Node *map)
{
    EXPECT_KEYS(l, map, "name", "libc", "manager", "folders", "emptyFolders", "has", "lacks",
                "probablyLacks", "releases");
    BaseSystem *system = NEW(l->arena, BaseSystem);
    *system = (BaseSystem){
        .name = node_text_at(map, "name"),
        .libc = (Libc)choice(l, node_get(map, "libc"), libc_words),
        .manager = read_manager(l, map),
        .folders = texts(l, map, "folders"),
        .empty_folders = texts(l, map, "emptyFolders"),
        .files = read_files(l, map),
    };
    if (!system->name.len || !node_get(map, "folders"))
        complain(l, map, S("a system needs `name` and `folders`"));
    NODE_EACH_ITEM (item, node_get(map, "releases")) {
        EXPECT_KEYS(l, item, "codename", "version", "glibc");
        VEC_PUSH(l->arena, &system->releases,
                 (SystemRelease){node_text_at(item, "codename"), node_text_at(item, "version"),
                                 read_glibc(l, item)});
    }
    VEC_PUSH(l->arena, &l->knowledge->systems, system);
}

static const BaseSystem *find_system(Loader *l, const Node *name)
{
    VEC_EACH (system, &l->knowledge->systems)
        if (str_eq((*system)->name, node_text(name)))
            return *system;
    if (!node_is_null(name))
        complain(l, name, S("no system has this name"));
    return NULL;
}

static ImageSetting read_setting(const Node *map, const char *key)
{
    return (ImageSetting){.known = node_get(map, key) != NULL, .text = node_text_at(map, key)};
}

static void read_image(Loader *l, const Node *map)
{
    EXPECT_KEYS(l, map, "name", "tag", "system", "extended", "has", "lacks", "probablyLacks",
                "glibc", "user", "workdir", "cmd");
    Stock stock = {
        .names = texts(l, map, "name"),
        .tags = texts(l, map, "tag"),
        .system = find_system(l, node_get(map, "system")),
        .extended = node_is_true(node_get(map, "extended")),
        .files = read_files(l, map),
        .glibc = read_glibc(l, map),
        .user = read_setting(map, "user"),
        .workdir = read_setting(map, "workdir"),
        .cmd = {.known = node_get(map, "cmd") != NULL, .argv = texts(l, map, "cmd")},
    };
    if (!stock.names.len)
        complain(l, map, S("an image needs a `name`"));
    VEC_PUSH(l->arena, &l->knowledge->images, stock);
}

static void read_package(Loader *l, const Node *map)
{
    EXPECT_KEYS(l, map, "manager", "names", "brings", "depends", "mayDepend", "recommends");
    VEC_PUSH(l->arena, &l->knowledge->packages,
             (PackageRule){.manager = read_manager(l, map),
                           .names = texts(l, map, "names"),
                           .brings = texts(l, map, "brings"),
                           .depends = texts(l, map, "depends"),
                           .may_depend = texts(l, map, "mayDepend"),
                           .recommends = texts(l, map, "recommends")});
}

static void read_section(Loader *l, const Node *root, const char *key,
                         void (*read)(Loader *, const Node *))
{
    const Node *list = node_get(root, key);
    if (!node_is_null(list) && !node_is_list(list))
        complain(l, list, S("expected a list"));
    NODE_EACH_ITEM (item, list)
        read(l, item);
}

static void read_rest(Loader *l, const Node *root)
{
    ImageKnowledge *k = l->knowledge;
    EXPECT_KEYS(l, root, "apiVersion", "kind", "systems", "images", "packages", "mirrors",
                "tracked", "common", "injected", "commands");
    read_section(l, root, "images", read_image);
    read_section(l, root, "packages", read_package);
    add_texts(l, node_get(root, "mirrors"), &k->mirrors);
    add_texts(l, node_get(root, "tracked"), &k->tracked);
    add_texts(l, node_get(root, "common"), &k->common);
    add_texts(l, node_get(root, "injected"), &k->injected);
    const Node *commands = node_get(root, "commands");
    if (commands)
        EXPECT_KEYS(l, commands, "inert", "local");
    add_texts(l, node_get(commands, "inert"), &k->inert_commands);
    add_texts(l, node_get(commands, "local"), &k->local_commands);
}

static const Node *parse_file(Loader *l, const Source *source)
{
    YamlError error;
    const Node *root = yaml_load(l->arena, source, &error);
    if (!root)
        l->problem = yaml_error_text(l->arena, &error);
    else if (!str_is(node_text_at(root, "kind"), "ImageKnowledge"))
        complain(l, root, S("expected `kind: ImageKnowledge`"));
    else if (!str_is(node_text_at(root, "apiVersion"), "preflight/v1"))
        complain(l, root,
                 S("this preflight reads only `apiVersion: preflight/v1`; a newer format needs a "
                   "newer preflight"));
    return root;
}

bool image_knowledge_load(Arena *a, const StrVec *user_files, ImageKnowledge *out, Str *why)
{
    *out = (ImageKnowledge){0};
    Loader l = {.arena = a, .knowledge = out};
    VEC(const Node *) roots = {0};
    VEC_EACH (path, user_files) {
        const Source *source = file_load(a, *path, why);
        if (!source) {
            *why = str_format(a, "%.*s: %.*s", STR_ARG(*path), STR_ARG(*why));
            return false;
        }
        VEC_PUSH(a, &roots, parse_file(&l, source));
    }
    for (const EmbeddedFile *file = embedded_packs; file < embedded_packs + embedded_pack_count;
         file++)
        if (str_starts(file->path, S("rules/images/")))
            VEC_PUSH(a, &roots, parse_file(&l, source_new(a, file->path, file->text)));
    /* An image may name a system of any file. */
    for (size_t i = 0; i < roots.len && !l.problem.len; i++)
        read_section(&l, roots.items[i], "systems", read_system);
    for (size_t i = 0; i < roots.len && !l.problem.len; i++)
        read_rest(&l, roots.items[i]);
    *why = l.problem;
    return !why->len;
}

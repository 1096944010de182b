/* Reads what a real image's files say of it. */
#include "image/oci/system.h"

#include "base/core/buf.h"
#include "base/os/path.h"

#define DPKG_STATUS S("/var/lib/dpkg/status")
#define DPKG_FOLDER S("/var/lib/dpkg/status.d") /* distroless images: a file for each package */
#define APK_DATABASE S("/lib/apk/db/installed")

static bool is_dpkg(Str path)
{
    return str_eq(path, DPKG_STATUS) ||
           (str_eq(path_dir(path), DPKG_FOLDER) && !str_ends(path, S(".md5sums")));
}

bool system_is_database(Str path)
{
    return STR_IN(path, "/etc/passwd", "/etc/os-release", "/usr/lib/os-release") || is_dpkg(path) ||
           str_eq(str_strip_prefix(path, S("/usr")), APK_DATABASE);
}

bool system_is_glibc(Str path)
{
    Str name = path_base(path);
    return str_is(name, "libc.so.6") ||
           (str_starts(name, S("libc-2.")) && str_ends(name, S(".so")));
}

/* One installed package a line. Both databases are paragraphs with a field for the name. */
static Str installed_packages(Arena *a, Str database, Str name_field)
{
    Buf out = {.arena = a};
    Str name = {0}, line;
    bool removed = false;
    for (bool more = true; more;) {
        more = str_next_line(&database, &line);
        if (!more || !line.len) {
            if (name.len && !removed)
                buf_printf(&out, "%.*s\n", STR_ARG(name));
            name = (Str){0};
            removed = false;
        } else if (str_starts(line, name_field)) {
            name = str_trim(str_drop(line, name_field.len));
        } else if (str_starts(line, S("Status:"))) {
            removed = str_ends(line, S("config-files")) || str_ends(line, S("not-installed"));
        }
    }
    return buf_str(&out);
}

/* "name:uid" lines. */
static Str user_ids(Arena *a, Str passwd)
{
    Buf out = {.arena = a};
    for (Str line, name, password, uid; str_next_line(&passwd, &line);)
        if (str_next(&line, ':', &name) && str_next(&line, ':', &password) &&
            str_next(&line, ':', &uid))
            buf_printf(&out, "%.*s:%.*s\n", STR_ARG(str_trim(name)), STR_ARG(uid));
    return buf_str(&out);
}

static Str release_name(Arena *a, Str os_release)
{
    Str name = {0};
    for (Str line, key, value; str_next_line(&os_release, &line);)
        if (str_cut(line, '=', &key, &value) &&
            (str_is(key, "PRETTY_NAME") || (str_is(key, "NAME") && !name.len)))
            name = value;
    if (name.len >= 2 && (name.ptr[0] == '"' || name.ptr[0] == '\''))
        name = str_slice(name, 1, name.len - 1);
    return str_excerpt(a, name, 80);
}

Str system_database_digest(Arena *a, Str path, Str contents)
{
    if (str_ends(path, S("/os-release")))
        return release_name(a, contents);
    if (str_is(path, "/etc/passwd"))
        return user_ids(a, contents);
    return installed_packages(a, contents, is_dpkg(path) ? S("Package:") : S("P:"));
}

static Str text_of(const FileTree *tree, Str path)
{
    const LayerEntry *entry = file_tree_follow(tree, path);
    return entry ? entry->text : (Str){0};
}

static void add_packages(Arena *a, Image *image, Str names, PackageManager manager)
{
    for (Str name; str_next_line(&names, &name);) {
        VEC_PUSH(a, &image->packages, name);
        image->manager = manager;
    }
}

static void read_packages(Arena *a, Image *image, const FileTree *tree)
{
    StrVec files = file_tree_list(tree, a, DPKG_FOLDER);
    VEC_EACH (name, &files)
        add_packages(a, image, text_of(tree, path_join(a, DPKG_FOLDER, *name)), MANAGER_NONE);
    add_packages(a, image, text_of(tree, DPKG_STATUS), MANAGER_APT);
    add_packages(a, image, text_of(tree, APK_DATABASE), MANAGER_APK);
    if (file_tree_follow(tree, S("/usr/bin/rpm")))
        image->manager = MANAGER_RPM;
}

/* The newest of the C libraries that no later layer has replaced: a program may carry its own. */
static uint32_t newest_glibc(const FileTree *tree, const Layer *layers, size_t layer_count)
{
    uint32_t newest = 0;
    for (size_t i = 0; i < layer_count; i++)
        VEC_EACH (entry, &layers[i].entries)
            if (entry->program && entry->program->glibc_defined > newest &&
                file_tree_follow(tree, entry->path) == entry)
                newest = entry->program->glibc_defined;
    return newest;
}

static ImageFile tree_lookup(const Image *image, ImageQuery *query, Str path)
{
    (void)query;
    static const EntryKind kinds[] = {
        [TAR_FILE] = ENTRY_FILE,       [TAR_DIRECTORY] = ENTRY_DIRECTORY,
        [TAR_SYMLINK] = ENTRY_SYMLINK, [TAR_HARDLINK] = ENTRY_FILE,
        [TAR_SPECIAL] = ENTRY_SPECIAL,
    };
    const LayerEntry *entry = file_tree_entry(image->tree, path);
    if (!entry)
        return (ImageFile){.presence = PRESENCE_NO};
    return (ImageFile){
        .presence = PRESENCE_YES,
        .kind = kinds[entry->kind],
        .link = entry->kind == TAR_SYMLINK ? entry->text : (Str){0},
        .mode_known = true,
        .owner_known = true,
        .mode = entry->mode,
        .uid = entry->uid,
        .program = entry->program ? *entry->program : (Executable){0},
    };
}

static void note_landmarks(Arena *a, Image *image, const FileTree *tree)
{
    static const Str folders[] = {STR_INIT("/"), STR_INIT("/usr/local/bin"), STR_INIT("/usr/bin")};
    for (size_t i = 0; i < COUNT(folders); i++) {
        StrVec names = file_tree_list(tree, a, folders[i]);
        VEC_EACH (name, &names)
            VEC_PUSH(a, &image->landmarks, path_join(a, folders[i], *name));
    }
    image->recipe = str_join(a, image->config.env.items, image->config.env.len, S("\n"));
}

void system_attach(Arena *a, Image *image, const FileTree *tree, const Layer *layers,
                   size_t layer_count)
{
    image->tree = tree;
    image->lookup = tree_lookup;
    image->system = text_of(tree, S("/etc/os-release"));
    if (!image->system.len)
        image->system = text_of(tree, S("/usr/lib/os-release"));
    image->users = text_of(tree, S("/etc/passwd"));
    image->users_known = image->users.len || !file_tree_follow(tree, S("/etc/passwd"));
    read_packages(a, image, tree);
    note_landmarks(a, image, tree);
    image->glibc = newest_glibc(tree, layers, layer_count);
    Str musl_loader = S("ld-musl-");
    StrVec libraries = file_tree_list(tree, a, S("/lib"));
    VEC_EACH (name, &libraries)
        if (str_starts(*name, musl_loader))
            image->libc = LIBC_MUSL;
    if (image->glibc)
        image->libc = LIBC_GLIBC;
}

/* Images and packages as the rules describe them. */
#include "base/os/path.h"
#include "cluster/packs/pack.h"
#include "image/oci/knowledge.h"
#include "image/oci/reference.h"

enum { DEPENDENCY_DEPTH_LIMIT = 4 };

bool file_list_has(const StrVec *list, Str path)
{
    bool in_system_folder = STR_IN(str_strip_prefix(path_dir(path), S("/usr")), "/bin", "/sbin",
                                   "/lib", "/lib64", "/lib/systemd");
    VEC_EACH (entry, list)
        if (path_is_absolute(*entry) ? pattern_match(*entry, path)
                                     : in_system_folder && pattern_match(*entry, path_base(path)))
            return true;
    return false;
}

static Presence listed(const FileLists *files, Str path)
{
    if (file_list_has(&files->has, path))
        return PRESENCE_YES;
    if (file_list_has(&files->lacks, path))
        return PRESENCE_NO;
    return file_list_has(&files->probably_lacks, path) ? PRESENCE_PROBABLY_NOT : PRESENCE_UNKNOWN;
}

static bool system_may_hold(const BaseSystem *system, Str path)
{
    VEC_EACH (folder, &system->folders)
        if (path_within(path, *folder) || path_within(*folder, path))
            return true;
    return strvec_has(&system->empty_folders, path);
}

static ImageFile stock_lookup(const Image *image, ImageQuery *query, Str path)
{
    (void)query;
    const Stock *stock = image->stock;
    Presence presence = listed(&stock->files, path);
    if (presence != PRESENCE_UNKNOWN || !stock->system)
        return (ImageFile){.presence = presence};
    presence =
        system_may_hold(stock->system, path) ? listed(&stock->system->files, path) : PRESENCE_NO;
    return (ImageFile){.presence = stock->extended && presence != PRESENCE_YES ? PRESENCE_UNKNOWN
                                                                               : presence};
}

/* The tag of an extended image starts with its own version, not the system's. */
static uint32_t release_glibc(const Stock *stock, Str tag)
{
    VEC_EACH (release, &stock->system->releases) {
        Str version = release->version, after = str_drop(tag, version.len);
        bool starts =
            version.len && str_starts(tag, version) && (!after.len || !char_is_digit(after.ptr[0]));
        if ((release->codename.len && str_contains(tag, release->codename)) ||
            (starts && !stock->extended))
            return release->glibc;
    }
    return 0;
}

static Image *stock_image(Arena *a, const Stock *stock, Str reference, Str tag)
{
    Image *image = image_new(a, reference);
    image->stock = stock;
    image->lookup = stock_lookup;
    VEC_PUSH(a, &image->references, reference);
    if (stock->system) {
        image->libc = stock->system->libc;
        image->manager = stock->system->manager;
        image->glibc = stock->glibc;
        uint32_t named = release_glibc(stock, tag);
        if (named && (stock->extended || !stock->glibc))
            image->glibc = named;
    }
    bool plain = stock->system && !stock->extended;
    image->config = (ImageConfig){
        .entrypoint.known = plain,
        .cmd = stock->cmd,
        .user = stock->user.known ? stock->user : (ImageSetting){.known = plain},
        .workdir =
            stock->workdir.known ? stock->workdir : (ImageSetting){.known = plain, .text = S("/")},
        .path = {.known = plain, .text = IMAGE_DEFAULT_PATH},
    };
    return image;
}

Image *stock_find(Arena *a, const ImageKnowledge *knowledge, Str reference)
{
    ImageRef ref;
    if (!image_ref_parse(a, reference, &ref, NULL))
        return NULL;
    Str name = image_ref_familiar(a, &ref);
    VEC_EACH (mirror, &knowledge->mirrors)
        if (path_within(name, *mirror))
            name = str_strip_prefix(str_drop(name, mirror->len + 1), S("library/"));
    VEC_EACH (stock, &knowledge->images) {
        if (!pattern_match_any(&stock->names, name))
            continue;
        /* A digest alone does not tell which variant it is. */
        if (stock->tags.len && !ref.tag.len)
            return NULL;
        if (!stock->tags.len || pattern_match_any(&stock->tags, ref.tag))
            return stock_image(a, stock, reference, ref.tag);
    }
    return NULL;
}

Image *stock_from_files(Arena *a, Str reference, const FileLists *files)
{
    Stock *stock = NEW(a, Stock);
    stock->files = *files;
    return stock_image(a, stock, reference, (Str){0});
}

static bool applies(const PackageRule *rule, PackageManager manager)
{
    return rule->manager == MANAGER_NONE || rule->manager == manager;
}

const PackageRule *package_find(const ImageKnowledge *knowledge, PackageManager manager, Str name)
{
    VEC_EACH (rule, &knowledge->packages)
        if (applies(rule, manager) && strvec_has(&rule->names, name))
            return rule;
    return NULL;
}

typedef struct {
    const ImageKnowledge *knowledge;
    PackageManager manager;
    bool recommends;
    Str path;
} Question;

static Brings any_brings(const Question *q, const StrVec *names, int depth)
{
    Brings best = BRINGS_NOT;
    for (size_t i = 0; i < names->len && depth < DEPENDENCY_DEPTH_LIMIT; i++) {
        const PackageRule *rule = package_find(q->knowledge, q->manager, names->items[i]);
        if (!rule)
            continue;
        if (file_list_has(&rule->brings, q->path))
            return BRINGS_SURELY;
        Brings needed = any_brings(q, &rule->depends, depth + 1);
        if (!needed && (any_brings(q, &rule->may_depend, depth + 1) ||
                        (q->recommends && any_brings(q, &rule->recommends, depth + 1))))
            needed = BRINGS_MAYBE;
        best = MAX(best, needed);
    }
    return best;
}

Brings package_brings(const ImageKnowledge *knowledge, PackageManager manager, Str name,
                      bool recommends, Str path)
{
    Question question = {
        .knowledge = knowledge, .manager = manager, .recommends = recommends, .path = path};
    return any_brings(&question, &(StrVec){.items = &name, .len = 1}, 0);
}

static bool matches_any(Str pattern, const StrVec *names)
{
    VEC_EACH (name, names)
        if (pattern_match(pattern, *name))
            return true;
    return false;
}

bool package_removal_takes(const ImageKnowledge *knowledge, PackageManager manager, Str pattern,
                           Str path)
{
    VEC_EACH (rule, &knowledge->packages)
        if (applies(rule, manager) && file_list_has(&rule->brings, path) &&
            (matches_any(pattern, &rule->names) || matches_any(pattern, &rule->depends)))
            return true;
    return false;
}

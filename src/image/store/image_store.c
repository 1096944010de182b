/* Remembers the images that were read. One is read at a time, which also bounds memory. */
#include "image/store/image_store.h"

#include <pthread.h>

#include "base/core/effort.h"
#include "base/core/guard.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "cluster/packs/recognise.h"
#include "image/oci/reference.h"
#include "image/store/image_source.h"

typedef struct {
    const ImageLookup *lookup; /* still NULL if memory ran out, so that the next one asks again */
    bool being_read;
} Entry;

struct ImageStore {
    Arena *arena;
    pthread_mutex_t lock; /* recursive: reading a Dockerfile reads its bases */
    Map lookups;          /* to Entry */
    Map used_pairs;
    ImageKnowledge knowledge;
    bool has_knowledge;
};

static void check_pair(Arena *a, Str pair, Report *report)
{
    Str reference, source, why;
    ImageRef ref;
    str_cut(pair, '=', &reference, &source);
    if (!image_ref_parse(a, reference, &ref, &why))
        report_failure(report, S("--image"), "`%.*s` is not an image reference: %.*s",
                       STR_ARG(reference), STR_ARG(why));
    else if (image_source_parse(a, source).kind == SOURCE_MISSING)
        report_failure(report, source,
                       "no such file or folder; --image takes an OCI layout, an image archive, a "
                       "Dockerfile or docker://NAME");
}

Str image_options_context(Str given, Str *name)
{
    Str source;
    /* A folder may have a `=` in its own name. */
    if (file_info(given).kind != FILE_DIRECTORY && str_cut(given, '=', name, &source))
        return source;
    *name = S("");
    return given;
}

static void check_options(Arena *a, const ImageOptions *options, Report *report)
{
    Platform platform;
    VEC_EACH (pair, &options->sources)
        check_pair(a, *pair, report);
    VEC_EACH (argument, &options->build_args)
        if (!str_contains(*argument, S("=")))
            report_failure(report, S("--build-arg"), "`%.*s` needs a value: NAME=VALUE",
                           STR_ARG(*argument));
    if (options->platform.len && !platform_parse(options->platform, &platform))
        report_failure(report, S("--platform"), "`%.*s` is not a platform such as linux/arm64",
                       STR_ARG(options->platform));
    VEC_EACH (given, &options->build_contexts) {
        Str name, source = image_options_context(*given, &name);
        bool needs_folder = !name.len || build_context_is_folder(source);
        if (needs_folder && file_info(source).kind != FILE_DIRECTORY)
            report_failure(report, source, "--build-context needs a folder, and this is none");
    }
    if (options->registry_ca.len && file_info(options->registry_ca).kind != FILE_REGULAR)
        report_failure(report, options->registry_ca,
                       "--registry-ca needs a file, and this is none");
}

static void find_knowledge_files(Arena *a, const StrVec *rule_dirs, StrVec *files)
{
    VEC_EACH (dir, rule_dirs) {
        Str folder = path_join(a, *dir, S("images")), why;
        DirEntries entries = {0};
        dir_list(a, folder, &entries, &why);
        VEC_EACH (entry, &entries)
            if (path_has_extension(entry->name, ".yaml") || path_has_extension(entry->name, ".yml"))
                VEC_PUSH(a, files, path_join(a, folder, entry->name));
    }
}

ImageStore *image_store_new(Arena *a, const Options *options, Report *report)
{
    size_t failures = report->failures.len;
    ImageStore *store = NEW(a, ImageStore);
    store->arena = arena_child(a);
    pthread_mutexattr_t recursive;
    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&store->lock, &recursive);
    check_options(a, &options->images, report);

    StrVec files = {0};
    Str why;
    find_knowledge_files(a, &options->rule_dirs, &files);
    store->has_knowledge = files.len > 0;
    if (files.len && !image_knowledge_load(a, &files, &store->knowledge, &why))
        report_failure(report, S("--rules"), "%.*s", STR_ARG(why));
    return report->failures.len == failures ? store : NULL;
}

void image_store_finish(const Context *context, Report *report)
{
    VEC_EACH (pair, &context->options->images.sources)
        if (!map_has(&context->images->used_pairs, *pair))
            report_unchecked(report, str_concat(report->arena, S("--image "), *pair),
                             "no container or Dockerfile that was checked names this image");
}

const ImageKnowledge *image_store_knowledge(const Context *context)
{
    ImageStore *store = context->images;
    GuardCleanup held;
    Str why;
    guard_lock(&held, &store->lock);
    if (!store->has_knowledge &&
        !image_knowledge_load(store->arena, &(StrVec){0}, &store->knowledge, &why))
        guard_fail("%.*s", STR_ARG(why));
    store->has_knowledge = true;
    guard_pop(&held);
    return &store->knowledge;
}

Str image_store_source(const Context *context, Arena *a, Str reference, bool may_pull)
{
    const ImageOptions *options = &context->options->images;
    ImageRef wanted, given;
    if ((!options->sources.len && !options->pull) || !image_ref_parse(a, reference, &wanted, NULL))
        return (Str){0};
    for (size_t i = options->sources.len; i-- > 0;) {
        Str pair = options->sources.items[i], name, source;
        str_cut(pair, '=', &name, &source);
        effort_spend(50, "looking for the sources of images");
        if (!image_ref_parse(a, name, &given, NULL) || !image_ref_matches(&wanted, &given))
            continue;
        GuardCleanup held;
        guard_lock(&held, &context->images->lock);
        map_add(context->images->arena, &context->images->used_pairs, pair);
        guard_pop(&held);
        return source;
    }
    return options->pull && may_pull ? str_concat(a, S("docker://"), image_ref_text(a, &wanted))
                                     : (Str){0};
}

typedef struct {
    const Context *context;
    Arena *arena;
    Str source, reference;
    Platform platform;
    ImageLookup *lookup;
} Reading;

static void read_source(void *argument)
{
    Reading *r = argument;
    *r->lookup = image_source_read(r->context, r->arena, r->source, r->reference, r->platform);
}

static Platform chosen_platform(const Context *context, Platform platform)
{
    if (!platform.arch.len)
        platform_parse(context->options->images.platform, &platform);
    return platform;
}

/* A limit that is hit in one image leaves that image unreadable, and the run goes on. */
static ImageLookup *read_anew(const Context *context, Str source, Str reference, Platform platform)
{
    Arena *a = context->images->arena;
    platform = (Platform){str_copy(a, platform.os), str_copy(a, platform.arch),
                          str_copy(a, platform.variant)};
    Reading reading = {.context = context,
                       .arena = arena_child(a),
                       .source = str_copy(a, source),
                       .reference = str_copy(a, reference),
                       .platform = platform,
                       .lookup = NEW(a, ImageLookup)};
    GuardFailure failure;
    if (!guard_run(read_source, &reading, &failure)) {
        arena_release(reading.arena);
        if (failure.out_of_memory)
            guard_raise(failure);
        *reading.lookup = (ImageLookup){.status = IMAGE_UNREADABLE,
                                        .why = str_copy(a, str_from(failure.message))};
    }
    return reading.lookup;
}

static void stop_reading(void *entry)
{
    ((Entry *)entry)->being_read = false;
}

/* Gives NULL only to a Dockerfile that starts from the very reference that it stands for. */
const ImageLookup *image_store_read(const Context *context, Str source, Str reference,
                                    Platform platform)
{
    ImageStore *store = context->images;
    GuardCleanup held;
    guard_lock(&held, &store->lock);
    platform = chosen_platform(context, platform);
    Str key =
        str_format(store->arena, "%.*s %.*s %.*s/%.*s/%.*s", STR_ARG(source), STR_ARG(reference),
                   STR_ARG(platform.os), STR_ARG(platform.arch), STR_ARG(platform.variant));
    Entry *entry = map_get(&store->lookups, key);
    if (!entry)
        map_put(store->arena, &store->lookups, key, entry = NEW(store->arena, Entry));
    if (!entry->lookup && !entry->being_read) {
        GuardCleanup reading;
        entry->being_read = true;
        guard_push(&reading, stop_reading, entry);
        entry->lookup = read_anew(context, source, reference, platform);
        guard_pop(&reading);
    }
    const ImageLookup *lookup = entry->lookup;
    guard_pop(&held);
    return lookup;
}

const Image *image_store_stock(const Context *context, Arena *a, Str reference)
{
    FileLists files = {0};
    Components components = recognise_image(a, context->packs, reference);
    VEC_EACH (component, &components) {
        VEC_EACH (need, &(*component)->files) {
            if (need->stock != STOCK_UNKNOWN)
                VEC_PUSH(a,
                         need->stock == STOCK_HAS     ? &files.has
                         : need->stock == STOCK_LACKS ? &files.lacks
                                                      : &files.probably_lacks,
                         need->path);
        }
    }
    if (files.has.len || files.lacks.len || files.probably_lacks.len)
        return stock_from_files(a, reference, &files);
    return stock_find(a, image_store_knowledge(context), reference);
}

typedef struct {
    const Context *context;
    Arena *arena;
    Str path;
} BaseFinder;

/* A Dockerfile that rebuilds an image under its own name starts from the published one. */
static const Image *find_base(void *data, Str reference, Platform platform, Str *why)
{
    const BaseFinder *finder = data;
    Str source = image_store_source(finder->context, finder->arena, reference, false);
    const ImageLookup *lookup =
        source.len && !str_eq(image_source_parse(finder->arena, source).location, finder->path)
            ? image_store_read(finder->context, source, reference, platform)
            : NULL;
    if (!lookup)
        return image_store_stock(finder->context, finder->arena, reference);
    if (lookup->status == IMAGE_READ)
        return lookup->image;
    *why = lookup->status == IMAGE_NO_BUILD ? S("it has no build for this platform") : lookup->why;
    return NULL;
}

Dockerfile *image_store_dockerfile(const Context *context, Arena *a, const Source *source,
                                   Str target, Platform platform)
{
    const ImageOptions *given = &context->options->images;
    BuildOptions options = {
        .knowledge = image_store_knowledge(context),
        .target = str_or(target, given->target),
        .build_args = given->build_args,
        .platform = chosen_platform(context, platform),
        .find_image = find_base,
        .data = &(BaseFinder){context, a, source->path},
    };
    VEC_EACH (each, &given->build_contexts) {
        Str name, folder = image_options_context(*each, &name);
        if (name.len)
            VEC_PUSH(a, &options.named_contexts, *each);
        else
            options.context = folder;
    }
    return dockerfile_read(a, source, &options);
}

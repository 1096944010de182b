/* From an index to one platform's manifest, configuration and file tree. */
#include "image/oci/load.h"

#include "image/oci/digest.h"
#include "image/oci/system.h"

static bool blame(Arena *a, const char *what, const Descriptor *blob, const char *joint, Str *why)
{
    Str name = blob->digest.len ? image_digest_short(blob->digest) : blob->file;
    *why = str_format(a, "its %s %.*s%s%.*s", what, STR_ARG(name), joint, STR_ARG(*why));
    return false;
}

static bool fetch_document(Arena *a, Repository *repository, const Descriptor *blob,
                           bool is_manifest, Str *bytes, Str *why)
{
    const char *what = is_manifest ? "manifest" : "configuration";
    if (!repository->document(repository, blob, is_manifest, bytes, why))
        return blame(a, what, blob, " cannot be read: ", why);
    if (!blob->digest.len || str_eq(blob->digest, image_digest_of(a, blob->digest, *bytes)))
        return true;
    *why = S("does not match its digest");
    return blame(a, what, blob, " ", why);
}

/* Afterwards `blob->manifest` is set, also if it fails for being an artifact's. */
static bool fetch_manifest(Arena *a, Repository *repository, Descriptor *blob, Str *why)
{
    if (blob->manifest)
        return true;
    ImageManifest *manifest = NEW(a, ImageManifest);
    Str text;
    if (!fetch_document(a, repository, blob, true, &text, why))
        return false;
    bool is_image = image_manifest_parse(a, text, manifest, why);
    if (is_image || manifest->is_artifact)
        blob->manifest = manifest;
    return is_image || blame(a, "manifest", blob, " ", why);
}

static bool fetch_config(Arena *a, Repository *repository, const ImageManifest *manifest,
                         Image *image, StrVec *diff_ids, Str *why)
{
    Str text;
    return fetch_document(a, repository, &manifest->config, false, &text, why) &&
           (image_manifest_parse_config(a, text, image, diff_ids, why) ||
            blame(a, "configuration", &manifest->config, " ", why));
}

StrVec image_names(Arena *a, const Repository *repository)
{
    StrVec names = {0};
    if (!repository->root.is_index || !repository->stamp)
        return names;
    VEC_EACH (entry, &repository->root.entries)
        if (entry->names.len && !strvec_has(&names, entry->names.items[0]))
            VEC_PUSH(a, &names, entry->names.items[0]);
    return names;
}

/* A layout names an image by a bare tag or by a whole reference, and so may the user. */
static bool is_named(Arena *a, const Descriptor *entry, Str name)
{
    ImageRef wanted, given;
    bool is_ref = image_ref_parse(a, name, &wanted, NULL);
    if (is_ref && wanted.digest.len && str_eq(wanted.digest, entry->digest))
        return true;
    bool is_bare = !str_contains(name, S(":")) && !str_contains(name, S("/"));
    VEC_EACH (own, &entry->names) {
        if (str_eq(*own, name) ||
            (is_ref && !is_bare && entry->names.len == 1 && str_eq(*own, wanted.tag)))
            return true;
        if (str_contains(*own, S(":")) && image_ref_parse(a, *own, &given, NULL) &&
            ((is_ref && image_ref_matches(&wanted, &given)) || str_eq(given.tag, name)))
            return true;
    }
    return false;
}

typedef struct {
    Arena *arena;
    Repository *repository;
    Builds *builds;
    size_t visited;
    Str *why;
} BuildSearch;

/* An entry that states its platform is believed, so that only the chosen one is fetched. */
static bool collect(BuildSearch *search, Descriptor entry, int depth)
{
    Arena *a = search->arena;
    if (depth > INDEX_DEPTH_LIMIT || ++search->visited > MANIFEST_ENTRY_LIMIT) {
        *search->why = S("its indexes are nested too deeply, or list too many images");
        return false;
    }
    bool is_index =
        str_contains(entry.media_type, S(".index.")) || str_contains(entry.media_type, S(".list."));
    if (is_index || !entry.platform.arch.len) {
        if (!fetch_manifest(a, search->repository, &entry, search->why))
            return entry.manifest != NULL; /* an artifact beside the images is passed over */
        if (entry.manifest->is_index) {
            VEC_EACH (inner, &entry.manifest->entries)
                if (!collect(search, *inner, depth + 1))
                    return false;
            return true;
        }
        Image image = {0};
        StrVec diff_ids;
        if (!fetch_config(a, search->repository, entry.manifest, &image, &diff_ids, search->why))
            return false;
        entry.platform = image.platform;
    }
    Str text, why;
    bool absent = !entry.manifest && search->repository->stamp &&
                  !search->repository->document(search->repository, &entry, true, &text, &why);
    VEC_PUSH(a, search->builds, (Build){entry.platform, entry, absent});
    return true;
}

bool image_builds(Arena *a, Repository *repository, Str name, Builds *out, Str *why)
{
    *out = (Builds){0};
    BuildSearch search = {.arena = a, .repository = repository, .builds = out, .why = why};
    if (!name.len && !collect(&search, (Descriptor){.manifest = &repository->root}, 0))
        return false;
    VEC_EACH (entry, &repository->root.entries)
        if (name.len && is_named(a, entry, name) && !collect(&search, *entry, 1))
            return false;
    if (out->len)
        return true;
    StrVec names = image_names(a, repository);
    *why = !name.len ? S("it holds no image")
                     : str_format(a, "it holds no image named `%.*s`%s%.*s", STR_ARG(name),
                                  names.len ? ", only " : "", STR_ARG(strvec_list(a, &names)));
    return false;
}

const Build *image_best_build(const Builds *builds, Platform node)
{
    const Build *best = NULL;
    int best_fit = 0;
    VEC_EACH (build, builds) {
        int fit = platform_fit(node, build->platform);
        if (build->absent && !node.arch.len)
            fit = MIN(fit, 1);
        if (fit > best_fit) {
            best = build;
            best_fit = fit;
        }
    }
    return best;
}

static bool load_files(Arena *a, Repository *repository, const ImageManifest *manifest,
                       const StrVec *diff_ids, const LoadOptions *options, Image *image, Str *why)
{
    const Descriptors *blobs = &manifest->entries;
    Layer *layers = NEW_ARRAY(a, Layer, blobs->len);
    if (!image_load_layers(a, repository, blobs, diff_ids, options, layers, why))
        return false;
    FileTree *tree = file_tree_new(a);
    for (size_t i = 0; i < blobs->len; i++) {
        if (!file_tree_apply(tree, &layers[i], why)) {
            *why = str_format(a, "%s: %.*s", image_layer_title(a, blobs, i).ptr, STR_ARG(*why));
            return false;
        }
    }
    system_attach(a, image, tree, layers, blobs->len);
    return true;
}

const Image *image_load(Arena *a, Repository *repository, const Build *build,
                        const LoadOptions *options, Str *why)
{
    Descriptor descriptor = build->descriptor;
    if (!fetch_manifest(a, repository, &descriptor, why))
        return NULL;
    if (descriptor.manifest->is_index) {
        *why = S("an index stands where a platform's manifest should");
        return NULL;
    }
    Image *image = image_new(a, options->name);
    image->at = span_of(source_new(a, options->name, (Str){0}), 0, 0);
    StrVec diff_ids;
    if (!fetch_config(a, repository, descriptor.manifest, image, &diff_ids, why))
        return NULL;
    /* A node pulls by what the index declares, whatever the configuration says. */
    image->platform = build->platform;
    if (image->platform.os.len && !str_is(image->platform.os, "linux"))
        return image;
    return load_files(a, repository, descriptor.manifest, &diff_ids, options, image, why) ? image
                                                                                          : NULL;
}

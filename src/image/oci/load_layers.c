/* Fetches, verifies, indexes and caches layers. A manifest's digest is of the blob as stored;
 * `docker save` has only the configuration's digests, which are of the unpacked tar. */
#include "base/core/map.h"
#include "image/oci/digest.h"
#include "image/oci/layer_cache.h"
#include "image/oci/load.h"

typedef struct {
    Arena *arena;
    const LoadOptions *options;
    Str title, digest, stamp;
    Layer *layer;
    bool indexed; /* by the cache, for another copy: this one need only be verified */
    bool too_large;
    LayerFetch *fetch;
    Stream input;
    uint64_t received;
    Str input_error;
} Job;

Str image_layer_title(Arena *a, const Descriptors *blobs, size_t index)
{
    const Descriptor *blob = &blobs->items[index];
    Str name = str_or(blob->digest, blob->file);
    return str_format(a, "layer %zu of %zu (%.*s)", index + 1, blobs->len, STR_ARG(name));
}

/* Counts the blob's bytes, and ends one that runs on past its stated size. */
static bool metered_next(void *self, Str *chunk, Str *why)
{
    Job *job = self;
    const LoadOptions *options = job->options;
    uint64_t size = job->fetch->blob->size;
    if (!job->input_error.len) {
        job->fetch->interrupted = !stream_next(job->input, chunk, &job->input_error);
        job->received += job->fetch->interrupted ? 0 : chunk->len;
    }
    if (!job->input_error.len && job->received > size)
        job->input_error = S("it is longer than its manifest says, so it cannot match its digest");
    *why = job->input_error;
    if (!why->len && options->progress)
        options->progress(options->progress_data, job->title, job->received,
                          size == SIZE_UNKNOWN ? 0 : size);
    return !why->len;
}

/* Headers and padding may add to the files' sizes, but not without end. */
static uint64_t stream_limit(const Job *job)
{
    return job->options->layer_size_limit + (uint64_t)LAYER_ENTRY_LIMIT * 2048;
}

/* A blob that is not what the manifest promised explains any trouble in unpacking it. */
static Str verify(Job *job, DigestTap *tap)
{
    Arena *a = job->arena;
    uint64_t size = job->fetch->blob->size;
    Str why;
    if (!stream_drain(image_digest_tap_stream(tap), &why))
        return why;
    if (size != SIZE_UNKNOWN && job->received < size)
        return str_format(a, "it is cut off after %llu of %llu bytes",
                          (unsigned long long)job->received, (unsigned long long)size);
    Str actual = image_digest_tap_result(tap, a);
    if (!str_eq(actual, job->digest))
        return str_format(a, "it is corrupt: its digest is %.*s, not %.*s",
                          STR_ARG(image_digest_short(actual)),
                          STR_ARG(image_digest_short(job->digest)));
    return (Str){0};
}

static Str index_blob(Job *job, Arena *scratch)
{
    const Descriptor *blob = job->fetch->blob;
    Stream bytes = {.next = metered_next, .self = job};
    job->too_large = blob->size != SIZE_UNKNOWN && blob->size > stream_limit(job);
    if (job->too_large)
        return S("it is larger than the size limit");
    if (!blob->digest.len)
        bytes = tar_decompress(
            scratch, bytes, (TarLimits){.bytes = stream_limit(job), .too_large = &job->too_large});
    DigestTap *tap = image_digest_tap(scratch, job->digest, bytes);
    Str why = {0};
    if (!job->indexed)
        layer_read(job->arena, image_digest_tap_stream(tap), job->options->layer_size_limit,
                   job->layer, &why);
    job->too_large |= job->layer->too_large;
    if (job->too_large && why.len)
        return why;
    Str mismatch = verify(job, tap);
    return str_or(mismatch, why);
}

static bool read_layer(LayerFetch *fetch, Stream bytes)
{
    Job *job = fetch->context;
    job->input = bytes;
    job->received = 0;
    job->input_error = (Str){0};
    Arena *scratch = arena_child(job->arena);
    fetch->why = str_copy(job->arena, index_blob(job, scratch));
    fetch->done = !fetch->why.len;
    if (fetch->done && job->options->cache_folder.len)
        layer_cache_save(scratch, job->options->cache_folder, job->digest, job->layer, job->stamp);
    arena_release(scratch);
    return fetch->done;
}

static void consult_cache(Job *job)
{
    const LoadOptions *options = job->options;
    Str stamp;
    job->indexed =
        options->cache_folder.len &&
        layer_cache_load(job->arena, options->cache_folder, job->digest, job->layer, &stamp) &&
        job->layer->unpacked_bytes <= options->layer_size_limit;
    job->fetch->done = job->indexed && (!job->stamp.len || str_eq(stamp, job->stamp));
}

/* Empty unless the layer is of a kind that cannot be read. */
static Str unsupported(const Descriptor *blob, Str digest)
{
    if (!image_digest_is_valid(digest))
        return S("the configuration has no valid digest for it");
    if (str_ends(blob->media_type, S("+encrypted")))
        return S("it is encrypted");
    return (Str){0};
}

static bool first_failure(Arena *a, const Descriptors *blobs, const Job *jobs, Str *why)
{
    for (size_t i = 0; i < blobs->len; i++) {
        if (jobs[i].fetch->why.len) {
            *why = str_format(a, "%s: %.*s%s", image_layer_title(a, blobs, i).ptr,
                              STR_ARG(jobs[i].fetch->why),
                              jobs[i].too_large ? "; raise it with --max-layer-size" : "");
            return true;
        }
    }
    return false;
}

bool image_load_layers(Arena *a, Repository *repository, const Descriptors *blobs,
                       const StrVec *diff_ids, const LoadOptions *options, Layer *out, Str *why)
{
    LayerFetch *fetches = NEW_ARRAY(a, LayerFetch, blobs->len);
    Job *jobs = NEW_ARRAY(a, Job, blobs->len);
    Map first_with_file = {0};
    for (size_t i = 0; i < blobs->len; i++) {
        const Descriptor *blob = &blobs->items[i];
        jobs[i] = (Job){
            .arena = a,
            .options = options,
            .title =
                str_format(a, "%.*s: layer %zu of %zu", STR_ARG(options->name), i + 1, blobs->len),
            .digest = blob->digest.len || i >= diff_ids->len ? blob->digest : diff_ids->items[i],
            .stamp = repository->stamp ? repository->stamp(repository, blob) : (Str){0},
            .layer = &out[i],
            .fetch = &fetches[i],
        };
        fetches[i] = (LayerFetch){.blob = blob,
                                  .read = read_layer,
                                  .context = &jobs[i],
                                  .why = unsupported(blob, jobs[i].digest)};
        MapEntry *first = map_entry(a, &first_with_file, blob->file);
        if (first->value) {
            jobs[i].layer = first->value;
            fetches[i].done = true;
        } else if (!fetches[i].why.len) {
            first->value = &out[i];
            consult_cache(&jobs[i]);
        }
    }
    if (first_failure(a, blobs, jobs, why))
        return false;
    repository->layers(repository, fetches, blobs->len);
    for (size_t i = 0; i < blobs->len; i++)
        out[i] = *jobs[i].layer;
    return !first_failure(a, blobs, jobs, why);
}

/* An image's documents, its references, a layer and a cached index: the input is tried as each. */
#include "base/guard.h"
#include "image/layer_cache.h"
#include "image/manifest.h"
#include "image/reference.h"
#include "image/system.h"

typedef struct {
    Arena arena;
    Str bytes;
} Trial;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Twice, so that its whiteouts have something to remove. */
static void use_layer(Arena *a, const Layer *layer)
{
    Str why;
    FileTree *tree = file_tree_new(a);
    for (int i = 0; i < 2; i++)
        if (!file_tree_apply(tree, layer, &why))
            return;
    Image *image = image_new(a, S("image"));
    uint64_t uid;
    system_attach(a, image, tree, layer, 1);
    image_user_id(image, S("app"), &uid);
    for (size_t i = 0; i < MIN(layer->entries.len, 20); i++)
        image_find(image, a, layer->entries.items[i].path, NULL);
}

static void check(void *argument)
{
    Trial *trial = argument;
    Arena *a = &trial->arena;
    ImageManifest manifest;
    ImageRef ref;
    StrVec diff_ids;
    Layer layer, again;
    Str why, stamp;
    image_manifest_parse(a, trial->bytes, &manifest, &why);
    image_manifest_parse_docker_save(a, trial->bytes, &manifest, &why);
    image_manifest_parse_config(a, trial->bytes, image_new(a, S("image")), &diff_ids, &why);
    image_ref_parse(a, trial->bytes, &ref, &why);
    if (layer_decode(a, trial->bytes, &layer, &stamp))
        use_layer(a, &layer);
    if (!layer_read(a, stream_from_memory(a, trial->bytes), 1 << 20, &layer, &why))
        return;
    if (!layer_decode(a, layer_encode(a, &layer, S("stamp")), &again, &stamp))
        __builtin_trap();
    use_layer(a, &again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Trial trial = {.bytes = {(const char *)data, size}};
    GuardFailure failure;
    guard_run(check, &trial, &failure);
    arena_release(&trial.arena);
    return 0;
}

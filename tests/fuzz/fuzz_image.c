/* An image's documents, its references, a layer and a cached index: the input is tried as each. */
#include "image/oci/layer_cache.h"
#include "image/oci/manifest.h"
#include "image/oci/reference.h"
#include "image/oci/system.h"
#include "tests/fuzz/harness.h"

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

static void fuzz(Arena *a, Str input)
{
    ImageManifest manifest;
    ImageRef ref;
    StrVec diff_ids;
    Layer layer, again;
    Str why, stamp;
    image_manifest_parse(a, input, &manifest, &why);
    image_manifest_parse_docker_save(a, input, &manifest, &why);
    image_manifest_parse_config(a, input, image_new(a, S("image")), &diff_ids, &why);
    image_ref_parse(a, input, &ref, &why);
    if (layer_decode(a, input, &layer, &stamp))
        use_layer(a, &layer);
    if (!layer_read(a, stream_from_memory(a, input), 1 << 20, &layer, &why))
        return;
    require(layer_decode(a, layer_encode(a, &layer, S("stamp")), &again, &stamp));
    use_layer(a, &again);
}

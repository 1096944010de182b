/* Reads indexes, manifests and configurations. */
#include "image/oci/manifest.h"

#include "base/os/path.h"
#include "image/oci/digest.h"
#include "syntax/json/read.h"

static bool refuse(Str *why, const char *cause)
{
    *why = str_from(cause);
    return false;
}

static Platform read_platform(const cJSON *json)
{
    return (Platform){json_read_text(json, "os"),
                      platform_arch(json_read_text(json, "architecture")),
                      json_read_text(json, "variant")};
}

static bool read_descriptor(Arena *a, const cJSON *json, Descriptor *out, Str *why)
{
    double size = cJSON_GetNumberValue(cJSON_GetObjectItem(json, "size"));
    *out = (Descriptor){
        .media_type = json_read_text(json, "mediaType"),
        .digest = json_read_text(json, "digest"),
        .size = size >= 0 && size < 0x1p53 ? (uint64_t)size : SIZE_UNKNOWN,
        .platform = read_platform(cJSON_GetObjectItem(json, "platform")),
    };
    if (!image_digest_is_valid(out->digest))
        return refuse(why, "holds a digest that is malformed, or neither SHA-256 nor SHA-512");
    out->file = str_concat(a, S("blobs/"), str_replace(a, out->digest, S(":"), S("/")));
    static const char *const keys[] = {"io.containerd.image.name",
                                       "org.opencontainers.image.ref.name"};
    for (size_t i = 0; i < COUNT(keys); i++) {
        Str name = json_read_text(cJSON_GetObjectItem(json, "annotations"), keys[i]);
        if (name.len)
            VEC_PUSH(a, &out->names, name);
    }
    return true;
}

static bool is_image_config(Str type)
{
    return STR_IN(type, "", "application/vnd.oci.image.config.v1+json",
                  "application/vnd.docker.container.image.v1+json", "application/octet-stream");
}

/* Attestations, signatures and SBOMs ride along in an index, some with the platform of the image
 * that they are about. */
static bool rides_along(const cJSON *item, const Descriptor *entry)
{
    bool is_document = !entry->media_type.len || str_contains(entry->media_type, S(".manifest.")) ||
                       str_contains(entry->media_type, S(".index."));
    return !is_document || str_is(entry->platform.os, "unknown") ||
           !is_image_config(json_read_text(item, "artifactType"));
}

static bool read_entries(Arena *a, const cJSON *list, ImageManifest *out, Str *why)
{
    if (cJSON_GetArraySize(list) > MANIFEST_ENTRY_LIMIT)
        return refuse(why, "has more entries than the limit allows");
    JSON_EACH (item, list) {
        Descriptor entry;
        if (!read_descriptor(a, item, &entry, why))
            return false;
        if (!out->is_index || !rides_along(item, &entry))
            VEC_PUSH(a, &out->entries, entry);
    }
    return true;
}

bool image_manifest_parse(Arena *a, Str text, ImageManifest *out, Str *why)
{
    const cJSON *json = json_read(a, text);
    if (!cJSON_IsObject(json))
        return refuse(why, "is not a JSON object");
    if (cJSON_GetObjectItem(json, "fsLayers"))
        return refuse(why,
                      "is in Docker's obsolete schema 1; push the image again with a newer tool");
    const cJSON *manifests = cJSON_GetObjectItem(json, "manifests");
    const cJSON *config = cJSON_GetObjectItem(json, "config");
    if (!manifests == !config)
        return refuse(why, "is neither an image manifest nor an index");
    *out = (ImageManifest){.is_index = manifests != NULL};
    if (manifests)
        return read_entries(a, manifests, out, why);
    if (!read_descriptor(a, config, &out->config, why))
        return false;
    Str type = out->config.media_type;
    out->is_artifact = !is_image_config(type);
    if (out->is_artifact) {
        *why = str_format(a, "describes no container image but `%s`", str_excerpt(a, type, 80).ptr);
        return false;
    }
    return read_entries(a, cJSON_GetObjectItem(json, "layers"), out, why);
}

static Descriptor saved_file(Arena *a, Str name)
{
    return (Descriptor){.file = str_drop(path_join(a, S("/"), name), 1), .size = SIZE_UNKNOWN};
}

/* A configuration's file is named after its digest, in one of several ways. */
static Descriptor saved_config(Arena *a, Str name)
{
    Descriptor config = saved_file(a, name);
    Str hex = str_strip_prefix(str_strip_suffix(path_base(config.file), S(".json")), S("sha256:"));
    Str digest = str_concat(a, S("sha256:"), hex);
    if (image_digest_is_valid(digest))
        config.digest = digest;
    return config;
}

bool image_manifest_parse_docker_save(Arena *a, Str text, ImageManifest *out, Str *why)
{
    const cJSON *json = json_read(a, text);
    if (!cJSON_IsArray(json) || cJSON_GetArraySize(json) > MANIFEST_ENTRY_LIMIT)
        return refuse(why, "is not a JSON list of images");
    *out = (ImageManifest){.is_index = true};
    JSON_EACH (item, json) {
        Str config = json_read_text(item, "Config");
        StrVec layers = json_read_strings(a, cJSON_GetObjectItem(item, "Layers"));
        if (!config.len || layers.len > MANIFEST_ENTRY_LIMIT)
            return refuse(why, "lists an image with no `Config`, or with too many layers");
        ImageManifest *manifest = NEW(a, ImageManifest);
        manifest->config = saved_config(a, config);
        VEC_EACH (layer, &layers)
            VEC_PUSH(a, &manifest->entries, saved_file(a, *layer));
        StrVec names = json_read_strings(a, cJSON_GetObjectItem(item, "RepoTags"));
        VEC_PUSH(a, &out->entries, (Descriptor){.names = names, .manifest = manifest});
    }
    return true;
}

static ImageCommand read_command(Arena *a, const cJSON *json)
{
    ImageCommand command = {.known = true, .argv = json_read_strings(a, json)};
    if (cJSON_IsString(json))
        VEC_PUSH(a, &command.argv, str_from(json->valuestring));
    /* `ENTRYPOINT [""]` is how an inherited one is cleared. */
    if (command.argv.len == 1 && !command.argv.items[0].len)
        command.argv.len = 0;
    return command;
}

bool image_manifest_parse_config(Arena *a, Str text, Image *image, StrVec *diff_ids, Str *why)
{
    const cJSON *json = json_read(a, text);
    if (!cJSON_IsObject(json))
        return refuse(why, "is not a JSON object");
    const cJSON *run = cJSON_GetObjectItem(json, "config");
    image->platform = read_platform(json);
    image->config = (ImageConfig){
        .entrypoint = read_command(a, cJSON_GetObjectItem(run, "Entrypoint")),
        .cmd = read_command(a, cJSON_GetObjectItem(run, "Cmd")),
        .user = {.known = true, .text = json_read_text(run, "User")},
        .workdir = {.known = true, .text = path_join(a, S("/"), json_read_text(run, "WorkingDir"))},
        .path = {.known = true, .text = IMAGE_DEFAULT_PATH},
        .env = json_read_strings(a, cJSON_GetObjectItem(run, "Env")),
        .shell = json_read_strings(a, cJSON_GetObjectItem(run, "Shell")),
        .has_triggers = cJSON_GetArraySize(cJSON_GetObjectItem(run, "OnBuild")) > 0,
    };
    JSON_EACH (volume, cJSON_GetObjectItem(run, "Volumes")) {
        if (volume->string)
            VEC_PUSH(a, &image->config.volumes, path_join(a, S("/"), str_from(volume->string)));
    }
    image_env(&image->config, S("PATH"), &image->config.path.text);
    *diff_ids =
        json_read_strings(a, cJSON_GetObjectItem(cJSON_GetObjectItem(json, "rootfs"), "diff_ids"));
    return true;
}

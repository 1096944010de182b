/* A chart in an OCI registry is one layer of the manifest that its version tags. A tag cannot hold
 * a `+`, so Helm writes `_` for it. */
#include "helm/chart/chart.h"
#include "image/oci/digest.h"
#include "image/oci/registry.h"
#include "input/fetch/remote.h"
#include "input/fetch/versions.h"
#include "syntax/json/read.h"

static bool choose_version(Arena *a, Registry *registry, Str wanted, Str *version, Str *why)
{
    StrVec tags = {0};
    *version = wanted;
    if (version_is_exact(wanted))
        return true;
    if (!registry_tags(registry, &tags, why))
        return false;
    VEC_EACH (tag, &tags)
        *tag = str_replace(a, *tag, S("_"), S("+"));
    *version = version_choose(a, &tags, wanted);
    if (!version->len)
        *why = str_format(a, "the registry has no version `%.*s` of it",
                          STR_ARG(str_or(wanted, S("*"))));
    return version->len > 0;
}

static Str chart_layer(Arena *a, Str manifest)
{
    JSON_EACH (layer, cJSON_GetObjectItem(json_read(a, manifest), "layers")) {
        if (STR_IN(json_read_text(layer, "mediaType"),
                   "application/vnd.cncf.helm.chart.content.v1.tar+gzip", "application/tar+gzip"))
            return json_read_text(layer, "digest");
    }
    return (Str){0};
}

static bool parse_reference(Arena *a, Str text, ImageRef *ref, Str *why)
{
    if (image_ref_parse(a, text, ref, why))
        return true;
    *why = str_concat(a, S("that is no address in a registry: "), *why);
    return false;
}

static bool get_chart(Arena *a, const Remote *remote, const ChartRequest *request, Download *out,
                      Str *why)
{
    Str folder = str_strip_prefix(remote->repository.url, S("oci://"));
    Str name = str_join(a, (Str[]){folder, request->name}, 2, S("/")), manifest;
    ImageRef ref;
    if (!parse_reference(a, name, &ref, why))
        return false;
    Registry *registry =
        registry_new(a, &ref,
                     &(RegistryOptions){remote->options->registry_ca, remote->options->plain_http,
                                        helm_config_registry_logins(a)});
    out->label = request->tag;
    if (!out->label.len && !choose_version(a, registry, request->version, &out->label, why))
        return false;
    /* The tag becomes part of a URL, so it has to be well-formed too. */
    Str tag = str_replace(a, out->label, S("+"), S("_"));
    Str mark = image_digest_is_valid(tag) ? S("@") : S(":");
    if (!parse_reference(a, str_join(a, (Str[]){name, tag}, 2, mark), &ref, why) ||
        !registry_manifest(registry, tag, &manifest, why))
        return false;
    Str digest = chart_layer(a, manifest);
    if (image_digest_is_valid(digest))
        return registry_blob(registry, digest, CHART_ARCHIVE_LIMIT, &out->bytes, why);
    *why = S("what the registry has under that name is no Helm chart");
    return false;
}

bool remote_registry_get(Remote *remote, const ChartRequest *request, Download *out, Str *why)
{
    Arena *kept = remote->arena;
    Scratch scratch;
    bool is_got = get_chart(scratch_open(&scratch), remote, request, out, why);
    if (is_got)
        *out = (Download){str_copy(kept, out->label), str_copy(kept, out->bytes)};
    else
        *why = str_copy(kept, *why);
    scratch_close(&scratch);
    return is_got;
}

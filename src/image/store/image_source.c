/* Turns a source into an image. */
#include "image/store/image_source.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "image/oci/load.h"
#include "invocation/cache_folder.h"

#define REGISTRY_PREFIX S("docker://")

static Str without_transport(Str text)
{
    Str transport, rest;
    return str_cut(text, ':', &transport, &rest) &&
                   STR_IN(transport, "oci", "oci-archive", "docker-archive")
               ? rest
               : text;
}

ImageSource image_source_parse(Arena *a, Str text)
{
    if (str_starts(text, REGISTRY_PREFIX))
        return (ImageSource){.kind = SOURCE_REGISTRY,
                             .location = str_drop(text, REGISTRY_PREFIX.len)};
    ImageSource source = {.kind = SOURCE_LOCAL, .location = text};
    if (file_info(text).kind == FILE_MISSING)
        source.location = without_transport(text);
    bool has_transport = source.location.len < text.len;
    if (file_info(source.location).kind == FILE_MISSING)
        str_cut(source.location, ':', &source.location, &source.tag);
    FileKind kind = file_info(source.location).kind;
    if (kind == FILE_MISSING)
        source.kind = SOURCE_MISSING;
    else if (kind != FILE_DIRECTORY && !has_transport && !repository_is_local(a, source.location) &&
             !STR_IN(str_lower(a, path_extension(source.location)), ".gz", ".tgz", ".zst"))
        source.kind = SOURCE_DOCKERFILE;
    return source;
}

bool image_recognise(Arena *a, Str path)
{
    ImageSource source = image_source_parse(a, path);
    return source.kind == SOURCE_REGISTRY ||
           (without_transport(path).len < path.len && source.kind != SOURCE_DOCKERFILE) ||
           (source.kind == SOURCE_LOCAL && repository_is_local(a, source.location));
}

static ImageLookup unreadable(Str why)
{
    return (ImageLookup){.status = IMAGE_UNREADABLE, .why = why};
}

static ImageLookup read_dockerfile(const Context *context, Arena *a, const ImageSource *given,
                                   Platform platform)
{
    Str why;
    const Source *source = file_load_argument(a, given->location, &why);
    if (!source)
        return unreadable(why);
    const Dockerfile *dockerfile = image_store_dockerfile(context, a, source, given->tag, platform);
    if (!dockerfile->stages.len)
        return unreadable(S("it is no OCI layout, image archive or Dockerfile"));
    VEC_EACH (fault, &dockerfile->syntax.faults)
        return unreadable(str_format(a, "line %u: %.*s",
                                     source_position(source, fault->at.start).line,
                                     STR_ARG(fault->message)));
    VEC_EACH (base, &dockerfile->unreadable)
        return unreadable(
            str_format(a, "it uses %.*s: %.*s", STR_ARG(base->reference), STR_ARG(base->why)));
    if (!dockerfile->target)
        return unreadable(
            str_format(a, "it has no stage named `%.*s`", STR_ARG(dockerfile->options.target)));
    ImageLookup lookup = {.image = &dockerfile->target->image};
    VEC_PUSH(a, &lookup.platforms, lookup.image->platform);
    if (!platform_fit(platform, lookup.image->platform))
        lookup.status = IMAGE_NO_BUILD;
    return lookup;
}

static ImageLookup read_build(const Context *context, Arena *a, Repository *repository, Str name,
                              Str title, Platform platform)
{
    const ImageOptions *options = &context->options->images;
    ImageLookup lookup = {.status = IMAGE_UNREADABLE};
    Builds builds;
    if (!image_builds(a, repository, name, &builds, &lookup.why))
        return lookup;
    VEC_EACH (build, &builds)
        VEC_PUSH(a, &lookup.platforms, build->platform);
    const Build *best = image_best_build(&builds, platform);
    const Build *chosen = best ? best : image_best_build(&builds, (Platform){0});
    LoadOptions load = {
        .name = title,
        .cache_folder = cache_folder(a, context->options),
        .layer_size_limit = options->max_layer_size ? MIN(options->max_layer_size, UINT64_MAX / 2)
                                                    : LAYER_DEFAULT_SIZE_LIMIT,
        .progress = context->progress.update,
        .progress_data = context->progress.data,
    };
    lookup.image = image_load(a, repository, chosen, &load, &lookup.why);
    lookup.status = !best ? IMAGE_NO_BUILD : lookup.image ? IMAGE_READ : IMAGE_UNREADABLE;
    return lookup;
}

static ImageLookup read_local(const Context *context, Arena *a, const ImageSource *source,
                              Str title, Str reference, Platform platform)
{
    Str why;
    Repository *repository = repository_open_local(a, source->location, &why);
    if (!repository)
        return unreadable(why);
    StrVec names = image_names(a, repository);
    Str name = source->tag.len || names.len < 2 ? source->tag : reference;
    ImageLookup lookup = name.len || names.len < 2
                             ? read_build(context, a, repository, name, title, platform)
                             : unreadable(S("it holds several images; name one as PATH:TAG"));
    lookup.names = names;
    return lookup;
}

static ImageLookup read_registry(const Context *context, Arena *a, Str reference, Str title,
                                 Platform platform)
{
    const ImageOptions *options = &context->options->images;
    ImageRef ref;
    Str why;
    if (!image_ref_parse(a, reference, &ref, &why))
        return unreadable(str_concat(a, S("it is not an image reference: "), why));
    RegistryFailure failure;
    Repository *repository = repository_open_registry(
        a, &ref, &(RegistryOptions){options->registry_ca, options->plain_http}, &failure, &why);
    if (repository)
        return read_build(context, a, repository, (Str){0}, title, platform);
    static const ImageStatus statuses[] = {[REGISTRY_FAILED] = IMAGE_UNREADABLE,
                                           [REGISTRY_NO_SUCH_TAG] = IMAGE_NO_SUCH_TAG,
                                           [REGISTRY_NO_SUCH_NAME] = IMAGE_NO_SUCH_NAME};
    return (ImageLookup){.status = statuses[failure], .why = why};
}

ImageLookup image_source_read(const Context *context, Arena *a, Str text, Str reference,
                              Platform platform)
{
    ImageSource source = image_source_parse(a, text);
    switch (source.kind) {
    case SOURCE_REGISTRY:
        return read_registry(context, a, source.location, text, platform);
    case SOURCE_LOCAL:
        return read_local(context, a, &source, text, reference, platform);
    case SOURCE_DOCKERFILE:
        return read_dockerfile(context, a, &source, platform);
    default:
        return unreadable(
            S("no such file or folder; an image in a registry is written docker://NAME"));
    }
}

/* Checks an image that is given as a PATH. */
#include "image/store/image_source.h"
#include "input/drivers/drivers.h"
#include "lint/engine.h"

static void note_other_builds(Arena *a, Str source, const ImageLookup *lookup, Report *report)
{
    PlatformList others = {0};
    VEC_EACH (platform, &lookup->platforms)
        if (!str_eq(platform_text(a, *platform), platform_text(a, lookup->image->platform)))
            VEC_PUSH(a, &others, *platform);
    if (others.len)
        report_unchecked(report, source,
                         "its builds for %s were not read; choose one with --platform",
                         platform_list_text(a, &others).ptr);
}

static void check_lookup(Arena *a, const Context *context, Str source, const ImageLookup *lookup,
                         Report *report)
{
    if (lookup->status == IMAGE_NO_BUILD) {
        report_failure(report, source, "it has no build for %.*s, only for %s",
                       STR_ARG(context->options->images.platform),
                       platform_list_text(a, &lookup->platforms).ptr);
        return;
    }
    if (!lookup->image) {
        report_failure(report, source, "%s%.*s",
                       lookup->status == IMAGE_UNREADABLE ? "" : "the image does not exist: ",
                       STR_ARG(lookup->why));
        return;
    }
    Image image = *lookup->image;
    ImageSource parsed = image_source_parse(a, source);
    image.references = lookup->names.len == 1 ? strvec_copy(a, &lookup->names) : (StrVec){0};
    VEC_PUSH(a, &image.references, parsed.kind == SOURCE_REGISTRY ? parsed.location : parsed.tag);
    Diags diags = {.arena = a};
    lint_image(lint_new(context, NULL, &diags), &image);
    report_add_diags(report, &diags);
    report->checked.images++;
    if (!image.tree)
        report_unchecked(report, source, "only the files of Linux images are read");
    if (!context->options->images.platform.len)
        note_other_builds(a, source, lookup, report);
}

void image_check(Arena *a, const Context *context, const Input *input, Report *report)
{
    const ImageLookup *lookup = image_store_read(context, input->path, (Str){0}, (Platform){0});
    if (lookup->names.len < 2 || image_source_parse(a, input->path).tag.len) {
        check_lookup(a, context, input->path, lookup, report);
        return;
    }
    VEC_EACH (name, &lookup->names) {
        Str source = str_format(a, "%.*s:%.*s", STR_ARG(input->path), STR_ARG(*name));
        check_lookup(a, context, source, image_store_read(context, source, (Str){0}, (Platform){0}),
                     report);
    }
}

/* The API server takes any text as an image. The kubelet is the first to read it. */
#include "image/oci/reference.h"
#include "lint/chart/chart_run.h"
#include "lint/object/pasted_punctuation.h"
#include "lint/schema/fields.h"

/* `:1.2`, `/app:1.2` or `example.com/:1.2`. */
static bool lacks_name(Str image)
{
    return STR_IN(str_slice(image, 0, 1), ":", "/", "@") || str_contains(image, S("/:"));
}

/* A chart's defaults may leave it to the user which image to run. An install may not. */
static bool judges_bare_defaults(const Lint *lint)
{
    return lint->chart && !lint->chart->given.as.map->len &&
           lint->context->options->mode != MODE_CHECK;
}

static const char *help_for(Str image)
{
    if (lacks_name(image))
        return "set the image's registry and name, or ask the chart's user for them with "
               "`required`";
    if (str_ends(image, S(":")))
        return "set the tag, or give it a default such as `.Chart.AppVersion`";
    return "write it as `registry/name:tag`, with the name in lower case";
}

static void check_container(Lint *lint, const Container *container)
{
    const Node *image = node_get(container->node, "image");
    Str text = container->image, why;
    ImageRef reference;
    if (image_has_pasted_punctuation(text))
        return;
    /* Tools such as ko replace an address with the image that they build. */
    if (!text.len || str_trim(text).len != text.len || str_contains(text, S("://")) ||
        image_ref_parse(lint->arena, text, &reference, &why))
        return;
    Str shown = lint_quote(lint, image);
    Diag *d =
        lint_report(lint, image->span, "%.*s cannot be pulled: %.*s", STR_ARG(shown), STR_ARG(why));
    diag_note(d, "the pod is accepted, and then waits with InvalidImageName");
    diag_help(d, "%s", help_for(text));
    if (lacks_name(text) && judges_bare_defaults(lint))
        d->severity = SEVERITY_NOTE;
}

/* In plain files, a name that is not valid is usually there for a script to replace. */
static void visit(Lint *lint, const Object *object)
{
    if (object->pod && (lint->release->is_chart || object->helm_source.len || object->live))
        VEC_EACH (container, &object->pod->containers)
            check_container(lint, container);
}

const Check check_invalid_image = {
    .id = "invalid-image",
    .severity = SEVERITY_WARNING,
    .summary = "a container's image is not a valid reference",
    .why =
        "The pod never starts. The usual cause is a tag or a repository that a chart's values "
        "leave empty. It is a warning because a webhook or a post-renderer can replace the "
        "image, and a note where `lint` is given no values and the defaults leave the name blank. "
        "Plain files are not judged.",
    .bad = "image: \"app:{{ .Values.tag }}\"  # and no tag is set",
    .good = "image: \"app:{{ .Values.tag | default .Chart.AppVersion }}\"",
    .on_given_object = visit,
};

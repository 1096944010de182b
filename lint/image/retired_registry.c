/* A registry that was shut down is known without asking it. */
#include "lint/check.h"

#include "cluster/packs/pack.h"
#include "cluster/packs/pattern.h"

static bool is_retired(const RetiredRegistry *retired, Str image)
{
    bool is_meant = !retired->only.len || pattern_match_any(&retired->only, image);
    if (!is_meant || pattern_match_any(&retired->except, image))
        return false;
    VEC_EACH (prefix, &retired->prefixes) {
        if (str_starts(image, *prefix))
            return true;
    }
    return false;
}

/* NULL if the image is still there. */
static Diag *check_image(Lint *lint, Map *packs_by_registry, Str image, Span at)
{
    Str registry, rest;
    if (!str_cut(image, '/', &registry, &rest))
        return NULL;
    bool is_new = !map_has(packs_by_registry, registry);
    PackList *packs = MAP_ENSURE(lint->arena, packs_by_registry, registry, PackList);
    if (is_new)
        *packs = packs_naming(lint->arena, lint->context->packs, "retiredRegistries", registry);
    VEC_EACH (pack, packs) {
        VEC_EACH (retired, &(*pack)->retired_registries) {
            if (!is_retired(retired, image))
                continue;
            Diag *d =
                lint_report(lint, at, "the image `%.*s` can no longer be pulled", STR_ARG(image));
            diag_note(d, "%.*s", STR_ARG(retired->why));
            diag_help(d, "take it from `%.*s`", STR_ARG(retired->successor));
            return d;
        }
    }
    return NULL;
}

/* A chart often runs one image in several containers, and one setting moves them all. */
static void visit(Lint *lint, const Release *release)
{
    Map findings = {0}; /* by image; NULL for one that is still there */
    Map packs_by_registry = {0};
    VEC_EACH (object, &release->objects) {
        if (!(*object)->pod)
            continue;
        lint_focus(lint, *object);
        VEC_EACH (container, &(*object)->pod->containers) {
            const Node *image = node_get(container->node, "image");
            Diag *first = map_get(&findings, container->image);
            if (first)
                diag_label(first, image->span, "also here");
            else if (image && !map_has(&findings, container->image))
                map_put(lint->arena, &findings, container->image,
                        check_image(lint, &packs_by_registry, container->image, image->span));
        }
    }
}

const Check check_retired_registry = {
    .id = "retired-registry",
    .severity = SEVERITY_WARNING,
    .summary = "an image from a registry that was shut down, or that dropped it",
    .why = "The pod waits in ImagePullBackOff on every node that does not have the image yet. It "
           "is a warning because a mirror or a node's cache may still hold it. The rule packs list "
           "the registries, so no network is needed.",
    .bad = "image: gcr.io/kubebuilder/kube-rbac-proxy:v0.16.0",
    .good = "image: quay.io/brancz/kube-rbac-proxy:v0.16.0",
    .on_environment = visit,
};

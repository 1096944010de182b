/* A registry that was shut down is known without asking it. */
#include "lint/check.h"

#include "cluster/packs/pack.h"

static void check_container(Lint *lint, const Container *container)
{
    Str registry, rest;
    if (!str_cut(container->image, '/', &registry, &rest))
        return;
    PackList packs = packs_naming(lint->arena, lint->context->packs, "retiredRegistries", registry);
    VEC_EACH (pack, &packs) {
        VEC_EACH (retired, &(*pack)->retired_registries) {
            if (!str_starts(container->image, retired->prefix))
                continue;
            Diag *d = lint_report(lint, node_get(container->node, "image")->span,
                                  "images under `%.*s` can no longer be pulled",
                                  STR_ARG(retired->prefix));
            diag_note(d, "%.*s", STR_ARG(retired->why));
            diag_help(d, "take it from `%.*s`", STR_ARG(retired->successor));
            return;
        }
    }
}

static void visit(Lint *lint, const Object *object)
{
    if (object->pod)
        VEC_EACH (container, &object->pod->containers)
            check_container(lint, container);
}

const Check check_retired_registry = {
    .id = "retired-registry",
    .severity = SEVERITY_WARNING,
    .summary = "an image from a registry that was shut down",
    .why = "The pod waits in ImagePullBackOff on every node that does not have the image yet. It "
           "is a warning because a mirror or a node's cache may still hold it. The rule packs list "
           "the registries, so no network is needed.",
    .bad = "image: gcr.io/kubebuilder/kube-rbac-proxy:v0.16.0",
    .good = "image: quay.io/brancz/kube-rbac-proxy:v0.16.0",
    .on_given_object = visit,
};

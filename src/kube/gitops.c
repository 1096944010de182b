/* Argo CD shares its API group with Argo Rollouts and Argo Workflows, which deploy nothing. */
#include "kube/gitops.h"

GitopsKind gitops_kind(const Object *object)
{
    if (object_is(object, "helm.toolkit.fluxcd.io", "HelmRelease"))
        return GITOPS_HELM_RELEASE;
    if (object_is(object, "kustomize.toolkit.fluxcd.io", "Kustomization"))
        return GITOPS_KUSTOMIZATION;
    if (object_is(object, "argoproj.io", "Application"))
        return GITOPS_APPLICATION;
    if (object_is(object, "argoproj.io", "ApplicationSet"))
        return GITOPS_APPLICATION_SET;
    if (str_ends(object->group, S(".toolkit.fluxcd.io")) ||
        object_is(object, "argoproj.io", "AppProject"))
        return GITOPS_OTHER;
    return GITOPS_NONE;
}

bool gitops_is_mentioned(Str text)
{
    return str_contains(text, S(".toolkit.fluxcd.io/v")) ||
           (str_contains(text, S("argoproj.io/v")) && str_contains(text, S("repoURL")));
}

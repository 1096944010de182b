/* Puts Kubernetes' libraries together. */
#include "kube/cel/library.h"

/* The variable `authorizer` is unknown, and so is all that is asked of it. Its methods need rows
 * only so that the rest of an expression can still decide. */
static CelValue ask_authorizer(const CelCall *call)
{
    return cel_is_fault(call->args[0]) ? call->args[0] : cel_no_overload();
}

static const CelFunction authorizer[] = {
    {"path", "?.?", ask_authorizer},
    {"group", "?.?", ask_authorizer},
    {"serviceAccount", "?.??", ask_authorizer},
    {"resource", "?.?", ask_authorizer},
    {"subresource", "?.?", ask_authorizer},
    {"namespace", "?.?", ask_authorizer},
    {"name", "?.?", ask_authorizer},
    {"fieldSelector", "?.?", ask_authorizer},
    {"labelSelector", "?.?", ask_authorizer},
    {"check", "?.?", ask_authorizer},
    {"allowed", "?.", ask_authorizer},
    {"reason", "?.", ask_authorizer},
    {"errored", "?.", ask_authorizer},
    {"error", "?.", ask_authorizer},
    {0},
};

CelEnvironment *kube_cel_environment(Arena *a)
{
    static const CelFunction *const libraries[] = {cel_quantities, cel_formats, authorizer, NULL};
    return cel_environment_new(a, libraries);
}

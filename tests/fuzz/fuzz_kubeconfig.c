/* A kubeconfig, and an API server's object on its way into a snapshot. Nothing is contacted. */
#include "cluster/client/extract.h"
#include "cluster/client/kubeconfig.h"
#include "tests/fuzz/harness.h"

static void fuzz(Arena *a, Str input)
{
    const Source *file = source_new(a, S("missing/config"), input);
    Connection connection;
    Str why;
    kubeconfig_resolve(a, &file, 1, S(""), &connection, &why);

    Buf out = {.arena = a};
    extract_object(&out, a, json_read(a, input), "spec status.phase", &(StrVec){0});
}

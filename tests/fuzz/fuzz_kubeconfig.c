/* A kubeconfig, and an API server's object on its way into a snapshot. Nothing is contacted. */
#include "cluster/extract.h"
#include "cluster/kubeconfig.h"

typedef struct {
    Arena arena;
    Str bytes;
} Trial;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_both(void *argument)
{
    Trial *trial = argument;
    Arena *a = &trial->arena;
    const Source *file = source_new(a, S("missing/config"), trial->bytes);
    Connection connection;
    Str why;
    kubeconfig_resolve(a, &file, 1, S(""), &connection, &why);

    Buf out = {.arena = a};
    extract_object(&out, a, json_read(a, trial->bytes), "spec status.phase");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Trial trial = {.bytes = {(const char *)data, size}};
    GuardFailure failure;
    guard_run(read_both, &trial, &failure);
    arena_release(&trial.arena);
    return 0;
}

/* A build of three sections between form feeds: a kustomization, and the files `a` and `b` beside
 * it. A watch stands in for the disk. */
#include "base/core/watch.h"
#include "kube/kustomize/kustomize.h"
#include "tests/fuzz/harness.h"

#define TREE "/no-such-tree"

static const char *const paths[] = {TREE "/kustomization.yaml", TREE "/a", TREE "/b"};

static bool never(const void *data, Access access, Str path)
{
    (void)data, (void)access, (void)path;
    return false;
}

static const Source *substitute(const void *data, Str path)
{
    const Source *const *files = data;
    if (str_is(path, TREE))
        return files[COUNT(paths)];
    for (size_t i = 0; i < COUNT(paths); i++)
        if (str_is(path, paths[i]))
            return files[i];
    return NULL;
}

static void restore_watch(void *outer)
{
    watch_swap(outer);
}

static void require_spans(const Node *node)
{
    require(node->span.source && node->span.start <= node->span.end &&
            node->span.end <= node->span.source->text.len);
    NODE_EACH_ITEM (item, node)
        require_spans(item);
    NODE_EACH_PAIR (pair, node) {
        require_spans(&pair->key);
        require_spans(&pair->value);
    }
}

static void fuzz(Arena *a, Str input)
{
    const Source *files[COUNT(paths) + 1];
    for (size_t i = 0; i < COUNT(paths); i++) {
        Str text = {0};
        str_next(&input, '\f', &text);
        files[i] = source_new(a, str_from(paths[i]), str_copy(a, text));
    }
    files[COUNT(paths)] = source_new(a, S(TREE), S(""));
    Watch watch = {.matters = never, .substitute = substitute, .data = files};
    GuardCleanup cleanup;
    guard_push(&cleanup, restore_watch, watch_swap(&watch));

    KustomizeBuild *build = kustomize_build(a, &(KustomizeOptions){S(TREE)}, S(TREE), NULL);
    VEC_EACH (object, &build->objects)
        require_spans(object->root);
    VEC_EACH (fault, &build->faults)
        require(fault->at.source != NULL);
    Str text, error;
    kustomize_print(a, build, &text, &error);
    guard_pop(&cleanup);
}

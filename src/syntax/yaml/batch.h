/* Parses many texts at once. A chart's CRDs can be megabytes, and all else waits for them. */
#ifndef PREFLIGHT_SYNTAX_YAML_BATCH_H
#define PREFLIGHT_SYNTAX_YAML_BATCH_H

#include "base/core/pool.h"
#include "syntax/yaml/memo.h"

typedef struct {
    Span range;
    /* The rest is filled in, as by yaml_memo_load. */
    bool parses;
    YamlDocuments documents;
    YamlError error;
} YamlLoad;

typedef VEC(YamlLoad) YamlBatch;

/* The effort goes on the caller's meter. `memo` and `pool` may be NULL. */
void yaml_load_batch(YamlMemo *memo, Pool *pool, Arena *a, YamlBatch *texts);

#endif

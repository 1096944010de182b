/* One task for each text, if there is enough to read. */
#include "syntax/yaml/batch.h"

#include "base/core/effort.h"

enum { WORTH_SHARING_BYTES = 64 << 10 }; /* less is read before another thread has woken */

typedef struct {
    YamlMemo *memo;
    YamlBatch *texts;
    Arena **arenas; /* by worker */
    _Atomic uint64_t effort;
} Sharing;

static void load(YamlMemo *memo, Arena *a, YamlLoad *text)
{
    text->parses = yaml_memo_load(memo, a, text->range, &text->documents, &text->error);
}

static void load_task(void *context, size_t index, size_t worker)
{
    Sharing *batch = context;
    load(batch->memo, batch->arenas[worker], &batch->texts->items[index]);
    effort_add_to(&batch->effort, yaml_reading);
}

void yaml_load_batch(YamlMemo *memo, Pool *pool, Arena *a, YamlBatch *texts)
{
    size_t bytes = 0;
    VEC_EACH (text, texts)
        bytes += span_text(text->range).len;
    if (bytes < WORTH_SHARING_BYTES) {
        VEC_EACH (text, texts)
            load(memo, a, text);
        return;
    }
    Sharing batch = {memo, texts, pool_arenas(pool, a)};
    pool_for(pool, texts->len, load_task, &batch);
    effort_spend(batch.effort, yaml_reading);
}

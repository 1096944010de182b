/* For each path, the batches that write it and those that rely on it. */
#include "search/branches/solve/batch.h"

typedef struct {
    uint32_t written, needed;
    uint64_t value[BATCH_COUNT]; /* choice_hash of what each batch writes */
} Claim;

static void add_inputs(Packer *packer, KeyPaths *paths, const Terms *terms)
{
    VEC_EACH (input, &terms->inputs)
        if (paths->len < BATCH_MAX_NEEDS)
            VEC_PUSH(packer->arena, paths,
                     str_starts(input->path, KEYPATH_APIS) && value_truth(input->value)
                         ? KEYPATH_KUBE_VERSION
                         : input->path);
}

/* A true `or` and a false `and` rest on the last argument that they evaluated. */
static Value deciding_part(Value condition)
{
    while (str_is(condition_function(condition), value_truth(condition) ? "or" : "and"))
        condition = condition.lineage->as.call.args[condition.lineage->as.call.count - 1];
    return condition;
}

const KeyPaths *packer_inputs(Packer *packer, int32_t decision)
{
    const Trace *trace = packer->trace;
    if (!packer->inputs)
        packer->inputs = NEW_ARRAY(packer->arena, KeyPaths *, trace->decisions.len);
    if (packer->inputs[decision])
        return packer->inputs[decision];

    KeyPaths *paths = packer->inputs[decision] = NEW(packer->arena, KeyPaths);
    Value condition = deciding_part(trace->decisions.items[decision].arm->value);
    Terms terms = condition_terms(packer->subject, packer->arena, condition);
    add_inputs(packer, paths, &terms);
    VEC_EACH (call, &terms.includes) {
        const Included *included = trace_included(trace, *call);
        for (int32_t i = included ? included->first : 0;
             included && i < included->end && paths->len < BATCH_MAX_NEEDS; i++) {
            Terms inner = condition_terms(packer->subject, packer->arena,
                                          trace->decisions.items[i].arm->value);
            add_inputs(packer, paths, &inner);
        }
    }
    return paths;
}

static Claim *claim(Packer *packer, KeyPath path)
{
    MapEntry *entry = map_entry(packer->arena, &packer->claims, path);
    if (!entry->value)
        entry->value = NEW(packer->arena, Claim);
    return entry->value;
}

static uint32_t writers_at_or_above(const Packer *packer, KeyPath path)
{
    uint32_t batches = 0;
    for (; path.len; path = keypath_parent(path)) {
        const Claim *found = map_get(&packer->claims, path);
        batches |= found ? found->written : 0;
    }
    return batches;
}

static void rely_on(Packer *packer, KeyPath path, uint32_t batch)
{
    for (; path.len; path = keypath_parent(path))
        claim(packer, path)->needed |= batch;
}

static uint32_t obstacles(Packer *packer, const Choice *choice)
{
    const Claim *own = claim(packer, choice->path);
    uint32_t batches = own->needed & ~own->written;
    uint64_t hash = choice_hash(choice);
    for (size_t i = 0; own->written >> i && i < BATCH_COUNT - 1; i++)
        if ((own->written >> i & 1) && own->value[i] != hash)
            batches |= 1u << i;
    return batches | writers_at_or_above(packer, keypath_parent(choice->path));
}

bool packer_add(Packer *packer, Scenario change, int32_t guard, uint32_t allowed)
{
    const Decision *decisions = packer->trace->decisions.items;
    allowed &= ~(packer->full | 1u << (BATCH_COUNT - 1));
    for (size_t i = 0; i < change.len; i++)
        allowed &= ~obstacles(packer, &change.items[i]);
    for (int32_t at = guard; at != DECISION_NONE; at = decisions[at].outer) {
        const KeyPaths *inputs = packer_inputs(packer, at);
        VEC_EACH (path, inputs)
            if (!scenario_find(change, *path))
                allowed &= ~writers_at_or_above(packer, *path);
    }
    if (!allowed)
        return false;

    int index = __builtin_ctz(allowed);
    for (int32_t at = guard; at != DECISION_NONE; at = decisions[at].outer) {
        const KeyPaths *inputs = packer_inputs(packer, at);
        VEC_EACH (path, inputs)
            rely_on(packer, *path, 1u << index);
    }
    for (size_t i = 0; i < change.len; i++) {
        Claim *own = claim(packer, change.items[i].path);
        own->written |= 1u << index;
        own->value[index] = choice_hash(&change.items[i]);
        rely_on(packer, keypath_parent(change.items[i].path), 1u << index);
    }
    if (!scenario_includes(packer->batches[index], change))
        packer->batches[index] = scenario_join(packer->arena, packer->batches[index], change);
    if (packer->batches[index].len >= BATCH_MAX_CHOICES)
        packer->full |= 1u << index;
    return true;
}

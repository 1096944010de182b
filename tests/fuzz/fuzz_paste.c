/* What `diagnose` is given: it ends in a finding, a failure, or objects that were understood. */
#include "cluster/facts/facts.h"
#include "cluster/packs/pack.h"
#include "input/drivers/paste.h"
#include "tests/fuzz/harness.h"

static void fuzz(Arena *a, Str input)
{
    Report report = {.arena = a};
    Options options = {.mode = MODE_DIAGNOSE};
    /* Parsing the packs takes longer than all the rest, so it is done once. */
    static Arena lasting;
    static const Packs *packs;
    if (!packs)
        packs = packs_load(&lasting, &options.rule_dirs, &report);
    Context context = {.options = &options, .facts = facts_new(a), .packs = packs};
    paste_diagnose(a, &context, source_new(a, S("paste"), input), &report);
    require(report.findings.len || report.failures.len || report.checked.objects);
}

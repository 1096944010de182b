/* One text as both the facts and the release, through every check of the environment. */
#include "cluster/facts/facts.h"
#include "cluster/packs/pack.h"
#include "image/store/image_store.h"
#include "kube/version.h"
#include "lint/engine.h"
#include "tests/fuzz/harness.h"

static void fuzz(Arena *a, Str input)
{
    Report report = {.arena = a};
    Diags diags = {.arena = a};
    Options options = {.mode = MODE_CHECK};
    const Source *source = source_new(a, S("facts.yaml"), input);
    Facts *facts = facts_new(a);
    require(facts_add_source(facts, source, &report) || report.failures.len > 0);
    facts_finish(facts);

    Context context = {.options = &options,
                       .kube_minor = KUBE_NEWEST_MINOR,
                       .facts = facts,
                       .packs = packs_load(a, &options.rule_dirs, &report),
                       .images = image_store_new(a, &options, &report)};
    Release release = release_new(&context);
    YamlDocuments documents = {0};
    YamlError error;
    Objects objects = {0};
    yaml_load_all(a, source_span(source), &documents, &error);
    VEC_EACH (document, &documents)
        objects_from_document(a, document, &objects);
    VEC_EACH (object, &objects)
        release_add(a, &release, *object);
    lint_environment(lint_new(&context, &release, &diags), &report);
    report_add_diags(&report, &diags);
}

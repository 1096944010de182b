/* The YAML loader, and every check and finding that a manifest's text can reach. */
#include "base/core/utf8.h"
#include "input/discover/classify.h"
#include "input/discover/helm_output.h"
#include "input/run.h"
#include "lint/engine.h"
#include "lint/yaml/document.h"
#include "tests/fuzz/harness.h"
#include "tests/same_yaml.h"

static void fuzz(Arena *a, Str input)
{
    Options options = {.helm_version = 3, .jobs = 1};
    Report report = {.arena = a};
    Context context = {0};
    require(context_load(a, &options, &context, &report));

    const Source *source = source_new(a, S("input.yaml"), text_decode(a, input, NULL));
    require(memo_reads_the_same(yaml_memo_new(a), a, source_span(source)));
    Release release = release_new(&context);
    Diags diags = {.arena = a};
    Lint *lint = lint_new(&context, &release, &diags);
    Objects objects = {0};
    classify_mentions_object(source->text);
    ManifestSections sections = helm_output_sections(a, source);
    VEC_EACH (section, &sections)
        require(section->start <= section->end && section->end <= source->text.len);
    for (Span rest = source_span(source), text; yaml_next_document(&rest, &text);)
        if (!lint_document(lint, a, text, &objects))
            classify_is_template(source->text, &text);
    VEC_EACH (object, &objects)
        release_add(a, &release, *object);
    lint_all(lint, &report);
    report_add_diags(&report, &diags);
    report_finish(&report);
}

/* The YAML loader, and every check and finding that a manifest's text can reach. */
#include "base/utf8.h"
#include "lint/engine.h"
#include "run/classify.h"
#include "run/run.h"

typedef struct {
    Arena arena;
    Str bytes;
} Trial;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check(void *argument)
{
    Options options = {.helm_version = 3, .jobs = 1};
    Trial *trial = argument;
    Arena *a = &trial->arena;
    Report report = {.arena = a};
    Context context = {0};
    if (!context_load(a, &options, &context, &report))
        __builtin_trap();

    const Source *source = source_new(a, S("input.yaml"), text_decode(a, trial->bytes, NULL));
    Release release = release_new(&context);
    Diags diags = {.arena = a};
    Lint *lint = lint_new(&context, &release, &diags);
    Objects objects = {0};
    classify_mentions_object(source->text);
    for (Span rest = source_span(source), text; yaml_next_document(&rest, &text);)
        if (!lint_document(lint, a, text, &objects))
            classify_is_template(source->text, &text);
    VEC_EACH (object, &objects)
        release_add(a, &release, *object);
    lint_all(lint, &report);
    report_add_diags(&report, &diags);
    report_finish(&report);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Trial trial = {.bytes = {(const char *)data, size}};
    GuardFailure failure;
    guard_run(check, &trial, &failure);
    arena_release(&trial.arena);
    return 0;
}

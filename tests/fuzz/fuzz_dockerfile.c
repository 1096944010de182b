/* The Dockerfile reader, the model of its stages, and every check on them. */
#include "base/core/utf8.h"
#include "image/store/image_store.h"
#include "input/run.h"
#include "lint/engine.h"
#include "tests/fuzz/harness.h"

/* Reading the packs costs more than a trial, so many trials share them. */
static const Context *shared_context(void)
{
    enum { TRIALS = 500 };
    static Options options = {.helm_version = 3, .jobs = 1, .assume = ASSUME_VM};
    static Arena arena;
    static Report report;
    static Context context;
    static size_t trials;
    if (trials++ % TRIALS == 0) {
        arena_release(&arena);
        report = (Report){.arena = &arena};
        require(context_load(&arena, &options, &context, &report));
    }
    return &context;
}

static void fuzz(Arena *a, Str input)
{
    Report report = {.arena = a};
    const Context *context = shared_context();
    const Source *source = source_new(a, S("no-context/Dockerfile"), text_decode(a, input, NULL));
    const Dockerfile *dockerfile =
        image_store_dockerfile(context, a, source, (Str){0}, (Platform){0});
    Diags diags = {.arena = a};
    Lint *lint = lint_new(context, NULL, &diags);
    lint_dockerfile(lint, dockerfile);
    if (dockerfile->target)
        lint_image(lint, &dockerfile->target->image);
    report_add_diags(&report, &diags);
}

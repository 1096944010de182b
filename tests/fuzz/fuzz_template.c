/* Templates with every function: the parser, the evaluator, source maps and error messages. */
#include "lint/engine.h"
#include "lint/template/static.h"
#include "template/engine/source_map.h"
#include "template/marshal/codec.h"
#include "tests/fuzz/harness.h"

enum { STEPS = 20000, MEMORY = 32 << 20, PLACES_TRACED = 16 };

static const char values_text[] = "name: web\n"
                                  "port: 80\n"
                                  "none: null\n"
                                  "list: [a, 1.5, null, {k: v}]\n"
                                  "map: {z: true, a: {b: [x]}}\n"
                                  "text: |\n"
                                  "  a: {{ .Values.name }}\n"
                                  "  b: [1]\n";

static Value top_level(Arena *a)
{
    YamlError error;
    const Node *root = yaml_load(a, source_new(a, S("values.yaml"), str_from(values_text)), &error);
    const Node *bad;
    Value values;
    codec_from_node(a, root, lineage_key(a, NULL, S("Values"), (Span){0}, (Span){0}), &values,
                    &bad);
    ValueMap *top = value_map_new(a, 1);
    value_map_put(a, top, S("Values"), values);
    return value_map(&go_map, top);
}

static void check_statically(Lint *lint, const TemplateFile *file)
{
    extern const Check check_wrong_dot; /* the other rules on reads need a chart */
    FieldReads reads = {0};
    lint_template(lint, NULL, file->root);
    reads_collect(lint->arena, file->root, &reads);
    lint->check = &check_wrong_dot;
    check_wrong_dot.on_reads(lint, &reads);
}

static void render(Lint *lint, const TemplateFile *file, const ParseOptions *parse)
{
    Arena *a = lint->arena;
    TemplateSet *set = template_set_new(a, parse);
    template_set_add(set, file, S("input"));
    RenderOptions options = {
        .deterministic = true, .helm_version = 3, .strip_no_value = true, .max_steps = STEPS};
    Output plain, traced;
    TemplateError error;
    bool rendered = template_render(a, set, file->root, top_level(a), &options, &plain, &error);
    if (!rendered)
        lint_template_error(lint, &error);
    options.tracer = &(Tracer){0};
    if (!template_render(a, set, file->root, top_level(a), &options, &traced, &error)) {
        lint_template_error(lint, &error);
        return;
    }
    /* The lazy source map counts on this. */
    require(!rendered || str_eq(plain.text, traced.text));
    Origin origin;
    for (size_t at = 0; at < traced.text.len; at += 1 + traced.text.len / PLACES_TRACED)
        source_map_trace(&traced, (uint32_t)at, a, &origin);
}

static void fuzz(Arena *a, Str input)
{
    a->limit = MEMORY;
    ParseOptions parse = {.functions = helm_functions(a, 3)};
    Diags diags = {.arena = a};
    Lint *lint = lint_new(&(Context){.options = &(Options){0}}, NULL, &diags);
    TemplateError error;
    const TemplateFile *file = template_parse(a, source_new(a, S("input"), input), &parse, &error);
    if (file) {
        check_statically(lint, file);
        render(lint, file, &parse);
    } else {
        lint_template_error(lint, &error);
    }
    report_add_diags(&(Report){.arena = a}, &diags);
}

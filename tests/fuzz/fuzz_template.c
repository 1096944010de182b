/* Templates with every function: the parser, the evaluator, source maps and error messages. */
#include "lint/engine.h"
#include "lint/template/static.h"
#include "lint/template/templates.h"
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

static void check_statically(Diags *diags, const TemplateFile *file)
{
    Lint *lint = lint_new(NULL, NULL, diags);
    FieldReads reads = {0};
    layout_check(lint, file->root);
    reads_collect(diags->arena, file->root, &reads);
    wrong_dot_check(lint, &reads);
}

static void render(Diags *diags, const TemplateFile *file, const ParseOptions *parse)
{
    Arena *a = diags->arena;
    TemplateSet *set = template_set_new(a, parse);
    template_set_add(set, file, S("input"));
    RenderOptions options = {
        .deterministic = true, .helm_version = 3, .strip_no_value = true, .max_steps = STEPS};
    Output plain, traced;
    TemplateError error;
    bool rendered = template_render(a, set, file->root, top_level(a), &options, &plain, &error);
    if (!rendered)
        template_error_report(diags, &error);
    options.tracer = &(Tracer){0};
    if (!template_render(a, set, file->root, top_level(a), &options, &traced, &error)) {
        template_error_report(diags, &error);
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
    TemplateError error;
    const TemplateFile *file = template_parse(a, source_new(a, S("input"), input), &parse, &error);
    if (file) {
        check_statically(&diags, file);
        render(&diags, file, &parse);
    } else {
        template_error_report(&diags, &error);
    }
    report_add_diags(&(Report){.arena = a}, &diags);
}

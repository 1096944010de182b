/* The evaluator: source maps, lineage, the journal and budgets. */
#include "base/core/buf.h"
#include "helm/chart/engine.h"
#include "syntax/yaml/load.h"
#include "template/engine/source_map.h"
#include "template/marshal/codec.h"
#include "tests/unit/unit.h"

static const char values_text[] = "name: web\n"
                                  "port: 80\n"
                                  "none: null\n"
                                  "map:\n"
                                  "  z: 1\n"
                                  "  a:\n"
                                  "    - deep: x\n"
                                  "      other: w\n"
                                  "script: |\n"
                                  "  one\n"
                                  "  two {{ .Values.name }}\n";

typedef struct {
    Arena arena;
    Value values;
    Journal journal;
    Output output;
    TemplateError error;
} World;

static int set_up(void **state)
{
    World *w = test_calloc(1, sizeof *w);
    Arena *a = &w->arena;
    YamlError error;
    const Node *root = yaml_load(a, source_new(a, S("values.yaml"), str_from(values_text)), &error);
    const Node *bad;
    codec_from_node(a, root, lineage_key(a, NULL, S("Values"), (Span){0}, (Span){0}), &w->values,
                    &bad);
    value_share(w->values);
    *state = w;
    return 0;
}

static int tear_down(void **state)
{
    arena_release(&((World *)*state)->arena);
    test_free(*state);
    return 0;
}

static bool render(World *w, const char *text, bool traced)
{
    Arena *a = &w->arena;
    ParseOptions parse = {.functions = helm_functions(a, 3)};
    const TemplateFile *file =
        template_parse(a, source_new(a, S("t.yaml"), str_from(text)), &parse, &w->error);
    if (!file)
        return false;
    TemplateSet *set = template_set_new(a, &parse);
    template_set_add(set, file, S("t.yaml"));
    ValueMap *top = value_map_new(a, 1);
    value_map_put(a, top, S("Values"), w->values);
    RenderOptions options = {.tracer = traced ? &(Tracer){0} : NULL,
                             .journal = &w->journal,
                             .helm_version = 3,
                             .strip_no_value = true,
                             .max_steps = 100000};
    return template_render(a, set, file->root, value_map(&go_map, top), &options, &w->output,
                           &w->error);
}

static Origin origin_of(World *w, const char *text, const char *needle)
{
    assert_true(render(w, text, true));
    size_t at = str_find(w->output.text, str_from(needle));
    assert_true(at != STR_NONE);
    Origin origin;
    assert_true(source_map_trace(&w->output, (uint32_t)at, &w->arena, &origin));
    return origin;
}

#define assert_text(w, str, expected) assert_string_equal(str_cstr(&(w)->arena, (str)), (expected))

static void literal_text_maps_to_its_byte(void **state)
{
    World *w = *state;
    Origin origin = origin_of(w, "a{{ .Values.none }}{{ .Values.gone }}bcd", "cd");
    assert_true(origin.literal);
    assert_text(w, span_text(origin.template), "cd");
}

static void values_show_through_text_functions(void **state)
{
    World *w = *state;
    const char *text = "{{ $n := .Values.gone | default .Values.name | upper }}"
                       "{{ printf \"%s:%v\" $n .Values.port | trunc 63 | quote }}";
    assert_text(w, origin_of(w, text, "EB").value_path, "name");
    assert_text(w, span_text(origin_of(w, text, "80").value), "80");
    assert_null(origin_of(w, text, ":").value.source);
}

static void dumps_lead_to_the_key_inside(void **state)
{
    World *w = *state;
    Origin origin = origin_of(w, "k:{{ toYaml .Values.map | nindent 4 }}", "other");
    assert_text(w, origin.value_path, "map.a[0].other");
    assert_text(w, span_text(origin.value), "other");
    assert_text(w, span_text(origin.indent), "4");
    assert_text(w, span_text(origin_of(w, "{{ toJson (dict \"k\" .Values.map) }}", "x").value),
                "x");
}

static void a_trimmed_first_line_has_no_indent(void **state)
{
    World *w = *state;
    const char *text = "- {{ toYaml .Values.map | nindent 2 | trim }}";
    assert_null(origin_of(w, text, "a:").indent.source);
    assert_text(w, span_text(origin_of(w, text, "z:").indent), "2");
}

static void includes_give_the_chain_and_the_outermost_indent(void **state)
{
    World *w = *state;
    Origin origin = origin_of(w,
                              "{{ define \"in\" }}key: v{{ end }}"
                              "{{ define \"out\" }}{{ include \"in\" . | nindent 2 }}{{ end }}"
                              "{{ include \"out\" . | indent 6 }}",
                              "key");
    assert_text(w, span_text(origin.template), "key: v");
    assert_int_equal(origin.include_count, 2);
    assert_text(w, span_text(origin.includes[0]), "include \"in\" .");
    assert_text(w, span_text(origin.indent), "6");
}

static void tpl_text_maps_to_its_values_line(void **state)
{
    World *w = *state;
    const char *text = "{{ tpl .Values.script . }}";
    Origin origin = origin_of(w, text, "two");
    assert_false(origin.literal);
    assert_text(w, span_text(origin.template), "tpl .Values.script .");
    assert_text(w, span_text(origin.value), "two {{ .Values.name }}");
    assert_text(w, origin_of(w, text, "web").value_path, "name");
}

static void a_round_trip_through_yaml_keeps_the_origin(void **state)
{
    World *w = *state;
    const char *text = "{{ define \"base\" }}\nfirst: 1\nsecond: {{ .Values.name }}{{ end }}"
                       "{{ merge (dict) (include \"base\" . | fromYaml) .Values.map | toYaml }}";
    assert_text(w, span_text(origin_of(w, text, "first").template), "first: 1\nsecond: ");
    assert_text(w, origin_of(w, text, "web").value_path, "name");
    assert_text(w, origin_of(w, text, "deep").value_path, "map.a[0].deep");
}

static void a_missing_key_has_a_path(void **state)
{
    World *w = *state;
    assert_false(render(w, "{{ with .Values.map }}{{ .gone.x }}{{ end }}", true));
    assert_int_equal(w->error.kind, TEMPLATE_ERROR_NIL_POINTER);
    assert_text(w, lineage_path_text(&w->arena, w->error.value.lineage), ".Values.map.gone");
}

static void the_journal_undoes_changes(void **state)
{
    World *w = *state;
    assert_true(render(w,
                       "{{ $_ := set .Values.map \"z\" 2 }}{{ $_ := unset .Values \"name\" }}"
                       "{{ .Values.map.z }}{{ .Values.name }}",
                       false));
    assert_text(w, w->output.text, "2");
    journal_undo(&w->journal);
    assert_true(render(w, "{{ .Values.map.z }}{{ .Values.name }}", false));
    assert_text(w, w->output.text, "1web");
}

static void budgets_end_the_render(void **state)
{
    World *w = *state;
    const char *const endless[] = {
        "{{ range 1000000000000 }}{{ end }}",
        "{{ define \"a\" }}{{ template \"a\" }}{{ end }}{{ template \"a\" }}",
        "{{ $m := dict }}{{ $_ := set $m \"m\" $m }}{{ $m }}",
    };
    for (size_t i = 0; i < COUNT(endless); i++) {
        assert_false(render(w, endless[i], false));
        assert_int_equal(w->error.kind, TEMPLATE_ERROR_LIMIT);
    }
    Buf nested = {.arena = &w->arena};
    buf_add(&nested, S("{{ "));
    buf_repeat(&nested, '(', 2 * (size_t)TEMPLATE_MAX_NESTING);
    assert_false(render(w, buf_cstr(&nested), false));
    assert_int_equal(w->error.kind, TEMPLATE_ERROR_LIMIT);
}

static void maps_survive_many_removals(void **state)
{
    Arena *a = &((World *)*state)->arena;
    ValueMap *map = value_map_new(a, 0);
    for (int i = 0; i < 500; i++)
        value_map_put(a, map, str_format(a, "%d", i), value_int(i));
    for (int i = 0; i < 500; i += 3)
        assert_true(value_map_remove(map, str_format(a, "%d", i)));
    for (int i = 0; i < 500; i++) {
        const Value *found = value_map_get(map, str_format(a, "%d", i));
        assert_int_equal(found ? found->as.i : -1, i % 3 ? i : -1);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(literal_text_maps_to_its_byte),
        TEST(values_show_through_text_functions),
        TEST(dumps_lead_to_the_key_inside),
        TEST(a_trimmed_first_line_has_no_indent),
        TEST(includes_give_the_chain_and_the_outermost_indent),
        TEST(tpl_text_maps_to_its_values_line),
        TEST(a_round_trip_through_yaml_keeps_the_origin),
        TEST(a_missing_key_has_a_path),
        TEST(the_journal_undoes_changes),
        TEST(budgets_end_the_render),
        TEST(maps_survive_many_removals),
    };
    return RUN_TESTS(tests);
}

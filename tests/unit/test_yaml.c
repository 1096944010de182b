/* The loader against the measured behaviour of Helm's parser, and the masking of secrets. */
#include "base/core/buf.h"
#include "base/core/effort.h"
#include "base/core/map.h"
#include "diag/secrets/mask.h"
#include "syntax/yaml/load.h"
#include "syntax/yaml/memo.h"
#include "syntax/yaml/pieces.h"
#include "syntax/yaml/scalar.h"
#include "tests/same_yaml.h"
#include "tests/unit/unit.h"

static YamlError error;

static const Source *file(const char *text)
{
    return source_new(&arena, S("f.yaml"), str_from(text));
}

static const Node *load(const char *text)
{
    return yaml_load(&arena, file(text), &error);
}

static void scalars_are_typed_as_in_kubernetes(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        NodeKind kind;
        double value;
    } cases[] = {{"on", NODE_BOOL},         {"N", NODE_BOOL},
                 {"oN", NODE_STRING},       {"~", NODE_NULL},
                 {"0755", NODE_INT, 493},   {"0o7", NODE_INT, 7},
                 {"08", NODE_FLOAT, 8},     {"0x1F", NODE_INT, 31},
                 {"-0b11", NODE_INT, -3},   {"1e3", NODE_FLOAT, 1000},
                 {"1_000", NODE_INT, 1000}, {".5", NODE_FLOAT, 0.5},
                 {"1:30", NODE_STRING},     {"2001-01-01", NODE_STRING},
                 {"1.2.3", NODE_STRING},    {"1e999", NODE_STRING},
                 {"-", NODE_STRING},        {"0x", NODE_STRING}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        Scalar scalar = scalar_resolve(str_from(cases[i].text));
        if (scalar.kind != cases[i].kind || scalar.real != cases[i].value)
            fail_msg("%s", cases[i].text);
    }
}

static void keys_become_strings(void **state)
{
    (void)state;
    const Node *map = load("y: 1\n0755: 2\n1.10: 3\n3.14159265358979: 4\n1e6: 5\n");
    static const char *const keys[] = {"true", "493", "1.1", "3.1415927", "1e+06"};
    for (size_t i = 0; i < COUNT(keys); i++)
        assert_str(node_text(&map->pairs[i].key), keys[i]);
}

static void spans_are_bytes_after_wide_characters(void **state)
{
    (void)state;
    const Node *map = load("a: \xF0\x9F\x98\x80\xC3\xA9\r\nb:\r\n  - \"x\\ty\"\r\n");
    assert_str(span_text(node_item(node_get(map, "b"), 0)->span), "\"x\\ty\"");
    assert_str(node_text(node_item(node_get(map, "b"), 0)), "x\ty");
}

static void a_merge_overwrites_keys_above_it(void **state)
{
    (void)state;
    YamlDocument document;
    const char *text =
        "p: &p {a: 1, b: 1}\nq: &q {a: 2, c: 2}\nm:\n  a: 0\n  <<: [*p, *q]\n  c: 3\n";
    assert_true(yaml_load_first(&arena, source_span(file(text)), &document, &error));
    assert_true(node_equal(node_get(document.root, "m"), load("{a: 1, b: 1, c: 3}")));
    assert_int_equal(document.duplicate_count, 0);
}

static void the_last_duplicate_wins_in_a_wide_map_too(void **state)
{
    (void)state;
    Buf text = {.arena = &arena};
    for (int i = 0; i < 101; i++)
        buf_printf(&text, "k%d: %d\n", i % 100, i);
    YamlDocument document;
    assert_true(yaml_load_first(&arena, source_span(file(buf_cstr(&text))), &document, &error));
    assert_str(node_text(node_get(document.root, "k0")), "100");
    assert_int_equal(document.root->len, 100);
    assert_int_equal(document.duplicate_count, 1);
}

static void what_only_libyaml_accepts_is_refused(void **state)
{
    (void)state;
    static const char *const refused[] = {"a: [http://a/b?c=d]",
                                          "a: \"\\/\"",
                                          "%YAML 1.2\n---\na: 1",
                                          "~: 1",
                                          "[a]: 1",
                                          "a: .inf",
                                          "a: *none",
                                          "a: &a [*a]",
                                          "a: !!int x",
                                          "<<: 1"};
    for (size_t i = 0; i < COUNT(refused); i++)
        if (load(refused[i]))
            fail_msg("%s", refused[i]);
}

static void what_only_libyaml_refuses_is_read(void **state)
{
    (void)state;
    const Node *map = load("a: \"it\\'s\"\nb: [c:, d]\ne: end\n");
    assert_str(node_text(node_get(map, "a")), "it's");
    assert_str(node_text(node_item(node_get(map, "b"), 0)), "c:");
    assert_str(span_text(node_get(map, "e")->span), "end");
    assert_str(node_text_at(load("{\"a\": \"\\/\\ud83d\\ude00\"}"), "a"), "/\xF0\x9F\x98\x80");
}

static void an_alias_bomb_is_refused(void **state)
{
    (void)state;
    Buf text = {.arena = &arena};
    buf_add(&text, S("a0: &a0 [x, x, x, x, x, x, x, x, x]\n"));
    for (int level = 1; level < 9; level++) {
        buf_printf(&text, "a%d: &a%d [", level, level);
        for (int i = 0; i < 9; i++)
            buf_printf(&text, "*a%d,", level - 1);
        buf_add(&text, S("]\n"));
    }
    assert_null(load(buf_cstr(&text)));
    assert_str(error.problem, "document contains excessive aliasing");
}

static void streams_split_at_separators_and_between_json_objects(void **state)
{
    (void)state;
    Span rest = source_span(file("a: 1\n----\n--- # two\nb: 2\n")), document;
    assert_true(yaml_next_document(&rest, &document));
    assert_str(span_text(document), "a: 1\n----\n");
    rest = source_span(file("{\"a\": \"}\"}\n{\"b\": 2}"));
    assert_true(yaml_next_document(&rest, &document));
    assert_str(span_text(document), "{\"a\": \"}\"}");
}

static Str masked_last_line(const char *text)
{
    const Source *source = file(text);
    return mask_line(&arena, source_line_at(source, (uint32_t)source->text.len), (Span){0}, NULL);
}

static void secrets_are_masked(void **state)
{
    (void)state;
    static const char *const secrets[] = {
        "adminPassword: hunter2",
        "kind: Secret\ndata:\n  x: hunter2",
        "items:\n- kind: Secret\n  data:\n    x: hunter2",
        "kind: Secret\ndata:\n  a: b\nx: hunter2",
        "stringData:\n  file: |\n    a: hunter2",
        "- name: DB_TOKEN\n  value: hunter2",
        "env: [{name: API_KEY, value: hunter2}]",
        "- --token=hunter2",
        "url: postgres://app:hunter2@db/x",
        "{\"kind\":\"Secret\",\"data\":{\"x\":\"hunter2\"}}",
        "k: |\n  -----BEGIN EC PRIVATE KEY-----\n  hunter2",
    };
    for (size_t i = 0; i < COUNT(secrets); i++)
        if (str_contains(masked_last_line(secrets[i]), S("hunter2")))
            fail_msg("%s", secrets[i]);
}

static void names_of_secrets_and_template_code_stay_readable(void **state)
{
    (void)state;
    static const char *const harmless[] = {"secretName: tls",
                                           "existingSecret: db",
                                           "automountServiceAccountToken: false",
                                           "password: {{ .Values.password }}",
                                           "kind: ConfigMap\ndata:\n  x: y",
                                           "secret:\n  secretName: tls",
                                           "- name: MODE\n  value: fast",
                                           "url: http://db:5432/a@b"};
    for (size_t i = 0; i < COUNT(harmless); i++)
        if (str_contains(masked_last_line(harmless[i]), S("*")))
            fail_msg("%s", harmless[i]);
}

static void the_smallest_objects_are_not_too_dense(void **state)
{
    (void)state;
    uint64_t before = effort_spent();
    assert_non_null(
        load("---\napiVersion: v1\nkind: Secret\nmetadata:\n  name: a\ndata:\n  a: b\n"));
    assert_non_null(
        load("{\"apiVersion\":\"v1\",\"kind\":\"Secret\",\"metadata\":{\"name\":\"a\"}}"));
    assert_int_equal(effort_spent(), before);
}

/* Few letters, so that keys often differ in one byte or are written twice. */
static Str random_key(size_t len)
{
    Buf key = {.arena = &arena};
    while (key.len < len)
        buf_add(&key, random_below(6) ? S("a") : S("b"));
    return buf_str(&key);
}

static void a_map_has_the_keys_written_and_no_other(void **state)
{
    (void)state;
    YamlKeyCache cache = {0};
    for (int round = 0; round < 2000; round++) {
        Buf text = {.arena = &arena};
        Map written = {0};
        for (size_t n = 1 + random_below(30); n > 0; n--) {
            Str key = random_key(random_below(20)), value = str_format(&arena, "%zu", n);
            buf_printf(&text, "'%.*s': %.*s\n", STR_ARG(key), STR_ARG(value));
            map_put(&arena, &written, key, value.ptr);
        }
        YamlDocuments documents = {0};
        assert_true(
            yaml_load_more(&arena, source_span(file(buf_cstr(&text))), &cache, &documents, &error));
        const Node *map = documents.items[0].root;
        assert_int_equal(node_count(map), written.len);
        MAP_EACH (entry, &written)
            assert_str(node_text(node_find(map, entry->key)), entry->value);
        for (size_t len = 0; len < 20; len++) {
            Str key = random_key(len);
            assert_int_equal(node_find(map, key) != NULL, map_has(&written, key));
        }
    }
}

static void a_remembered_text_has_the_spans_of_its_new_place(void **state)
{
    (void)state;
    YamlMemo *memo = yaml_memo_new(&arena);
    YamlDocuments documents = {0};
    char text[] = "a: [x, \"y\\n\"]\nb: {}\nc:\n";
    const Source *second = file("---\na: [x, \"y\\n\"]\nb: {}\nc:\n");
    Span range = span_of(second, 4, second->text.len);
    assert_true(yaml_memo_load(memo, &arena, source_span(file(text)), &documents, &error));
    memset(text, '?', sizeof text);
    assert_true(yaml_memo_load(memo, &arena, range, &documents, &error));
    const Node *root = documents.items[1].root, *x = node_item(node_get(root, "a"), 0);
    assert_true(node_equal(root, yaml_load(&arena, second, &error)));
    assert_ptr_equal(x->span.source, second);
    assert_int_equal(x->span.start, 8);
    assert_ptr_equal(x->text, second->text.ptr + 8);
}

static const char long_comment[] = "# This makes the entry long enough to be cut into pieces.\n";

/* Each `#` line stands for enough of them to make the entries around it long. */
static Span lengthened(Str text, int comment_count)
{
    Buf comments = {.arena = &arena};
    for (int i = 0; i < comment_count; i++)
        buf_add(&comments, str_from(long_comment));
    return source_span(
        source_new(&arena, S("f.yaml"), str_replace(&arena, text, S("#\n"), buf_str(&comments))));
}

static const Str workload = STR_INIT("kind: Pod\nmetadata:\n  name: a\n  labels: {a: b}\nspec:\n"
                                     "  containers:\n  - name: a\n    args:\n    - |\n      x\n#\n"
                                     "    env:\n      - name: A\n        value: \"1\"\n#\n"
                                     "      - name: B\n  - name: b\n  hostPID: on\n");

static const Node *note_piece(void *pieces, Arena *a, Span piece)
{
    YamlDocument document;
    VEC_PUSH(a, (StrVec *)pieces, span_text(piece));
    return yaml_load_first(a, piece, &document, &error) ? document.root : NULL;
}

static void a_long_document_is_read_in_pieces(void **state)
{
    (void)state;
    StrVec pieces = {0};
    Span text = lengthened(workload, 8);
    const Node *root = pieces_load(&arena, text, note_piece, &pieces);
    assert_non_null(root);
    assert_true(same_node(root, yaml_load(&arena, text.source, &error)));
    assert_true(strvec_has(&pieces, S("metadata:\n  name: a\n  labels: {a: b}\n")));
    assert_true(strvec_has(&pieces, S("      - name: B\n")));
}

/* Lines that bear on others are put anywhere, at any column. */
static void pieces_give_the_tree_or_the_error_of_the_whole(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "a: 1",    "name: c",  "k:",        "- x",   "-",       "- k:",     "- - x",
        "word",    "q: \"",    "z\"",       "f: [",  "]",       "t: |",     "t: >+",
        "t: |1",   "r: &r 1",  "s: *r",     "&m",    "k: &m",   "<<: *m",   "? k",
        "- ? k",   ": v",      "---",       "...",   "\t",      "",         "# c",
        "k: # c:", "k: !!str", "u: 1\r...", "on: 1", "true: 2", "\"q\": 1", "<<: {a: 2}"};
    for (int round = 0; round < 3000; round++) {
        Str text = workload;
        ArenaMark mark = arena_mark(&arena);
        for (size_t n = 1 + random_below(3); n > 0; n--) {
            size_t at =
                str_find_last_char(str_slice(text, 0, random_below(text.len + 1)), '\n') + 1;
            text = str_format(&arena, "%.*s%*s%s\n%.*s", STR_ARG(str_slice(text, 0, at)),
                              2 * (int)random_below(5), "", lines[random_below(COUNT(lines))],
                              STR_ARG(str_drop(text, at)));
        }
        YamlMemo *memo = yaml_memo_new(&arena);
        for (int time = 0; time < 2; time++)
            if (!memo_reads_the_same(memo, &arena, lengthened(text, round % 8 ? 8 : 200)))
                fail_msg("%.*s", STR_ARG(text));
        arena_rewind(&arena, mark);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalars_are_typed_as_in_kubernetes),
        cmocka_unit_test(keys_become_strings),
        cmocka_unit_test(spans_are_bytes_after_wide_characters),
        cmocka_unit_test(a_merge_overwrites_keys_above_it),
        cmocka_unit_test(the_last_duplicate_wins_in_a_wide_map_too),
        cmocka_unit_test(a_map_has_the_keys_written_and_no_other),
        cmocka_unit_test(what_only_libyaml_accepts_is_refused),
        cmocka_unit_test(what_only_libyaml_refuses_is_read),
        cmocka_unit_test(the_smallest_objects_are_not_too_dense),
        cmocka_unit_test(an_alias_bomb_is_refused),
        cmocka_unit_test(streams_split_at_separators_and_between_json_objects),
        cmocka_unit_test(a_remembered_text_has_the_spans_of_its_new_place),
        cmocka_unit_test(a_long_document_is_read_in_pieces),
        cmocka_unit_test(pieces_give_the_tree_or_the_error_of_the_whole),
        cmocka_unit_test(secrets_are_masked),
        cmocka_unit_test(names_of_secrets_and_template_code_stay_readable),
    };
    return RUN_TESTS(tests);
}

/* CEL: the recorded verdicts of an API server, and what only we have, which is unknowns and limits.
 */
#include "base/core/buf.h"
#include "base/os/file.h"
#include "kube/cel/library.h"
#include "kube/cel/view.h"
#include "tests/unit/unit.h"

static CelEnvironment *environment;

static CelResult evaluate(Str text, const CelScope *scope)
{
    environment = environment ? environment : kube_cel_environment(&arena);
    return cel_evaluate(&arena, environment, cel_compile(environment, text), scope);
}

static const char *verdict(Str text, const CelScope *scope)
{
    CelValue value = evaluate(text, scope).value;
    if (value.kind == CEL_BOOL)
        return value.truth ? "true" : "false";
    return value.kind == CEL_ERROR ? "error" : value.kind == CEL_UNKNOWN ? "unknown" : "other";
}

/* Each line is a verdict, a space and an expression. */
static size_t check_lines(Str lines, const CelScope *scope)
{
    size_t count = 0, wrong = 0;
    for (Str line, wanted, text; str_next_line(&lines, &line);) {
        if (!str_cut(line, ' ', &wanted, &text) || str_is(wanted, "#"))
            continue;
        count++;
        if (!str_is(wanted, verdict(text, scope))) {
            print_error("%.*s: %s\n", STR_ARG(line), verdict(text, scope));
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
    return count;
}

static void expressions_get_the_servers_verdicts(void **state)
{
    (void)state;
    Str why;
    const Source *source = file_load_argument(&arena, S("testdata/cel/expressions.txt"), &why);
    assert_non_null(source);
    assert_true(check_lines(source->text, NULL) > 90);
}

/* A 1.34 server evaluates these, but does not let a new CRD have them. */
static void lists_can_be_rearranged(void **state)
{
    (void)state;
    check_lines(S("true ['a', 'b'].join() == 'ab'\n"
                  "true ['a', 'b'].join(', ') == 'a, b'\n"
                  "true [3, 1, 2].sort() == [1, 2, 3]\n"
                  "true ['bb', 'a'].sortBy(s, s.size()) == ['a', 'bb']\n"
                  "true [1, 2, 1].distinct() == [1, 2]\n"
                  "true [1, 2].reverse() == [2, 1]\n"
                  "true [1, 2, 3].slice(1, 3) == [2, 3]\n"
                  "true [[1], [2, 3]].flatten() == [1, 2, 3]\n"
                  "true lists.range(3) == [0, 1, 2]\n"),
                NULL);
}

static void an_unknown_decides_nothing(void **state)
{
    (void)state;
    CelValue one = cel_int(1);
    CelList list = {&one, 1, .why_open = S("more")};
    CelMap map = {0};
    cel_map_set(&arena, &map, S("a"), one);
    cel_map_put_doubt(&arena, &map, S("b"), S("maybe"));
    CelScope u = {NULL, S("u"), cel_unknown(S("it"))}, l = {&u, S("l"), cel_list(&list)};
    check_lines(S("true u || true\n"
                  "false u && false\n"
                  "unknown u || 1 / 0 == 1\n"
                  "unknown 1 / 0 == 1 && u\n"
                  "unknown u ? true : true\n"
                  "unknown has(u.a)\n"
                  "true 1 in l\n"
                  "unknown 2 in l\n"
                  "false l.all(x, x > 1)\n"
                  "unknown l.all(x, x > 0)\n"
                  "unknown l.exists(i, x, i == 0)\n"
                  "unknown size(l.filter(x, false)) == 0\n"
                  "unknown l[0] == 1\n"
                  "unknown l.sum() == 1\n"
                  "unknown [].sum() + 0.5 > 0.0\n"
                  "true has(m.a) && !has(m.c)\n"
                  "unknown has(m.b)\n"
                  "unknown m.?b.orValue(1) == 1\n"
                  "unknown size(m) == 1\n"
                  "unknown m == {'a': 1}\n"
                  "false m == {'a': 2}\n"
                  "unknown true || noSuchFunction(1)\n"
                  "unknown noSuchName\n"
                  "unknown 1 +\n"
                  "unknown 'open\n"
                  "unknown 9223372036854775808 > 0\n"),
                &(CelScope){&l, S("m"), cel_map(&map)});
}

static Str repeated(const char *before, const char *middle, const char *after, size_t count)
{
    Buf text = {.arena = &arena};
    for (size_t i = 0; i <= 2 * count; i++)
        buf_add_cstr(&text, i < count ? before : i == count ? middle : after);
    return buf_str(&text);
}

static void past_a_limit_the_result_is_unknown(void **state)
{
    (void)state;
    assert_string_equal(verdict(repeated("(", "true", ")", 200), NULL), "true");
    assert_string_equal(verdict(repeated("(", "true", ")", 40000), NULL), "unknown");
    assert_string_equal(verdict(repeated("", "0 < 1", "+1", 40000), NULL), "unknown");
    assert_string_equal(verdict(repeated("true&&", "true", "", 10000), NULL), "true");
    assert_string_equal(verdict(repeated("[1,2].all(x,", "true", ")", 40), NULL), "unknown");
    assert_string_equal(verdict(repeated("", "['a']", ".map(s, s + s)", 60), NULL), "unknown");
    assert_string_equal(verdict(S("lists.range(9000000000).size() > 0 || true"), NULL), "unknown");
}

static void the_place_is_what_decided(void **state)
{
    (void)state;
    YamlError error;
    const Node *root =
        yaml_load(&arena, source_new(&arena, S("f"), S("{l: [{p: 1}, {p: 0}, {p: 2}]}")), &error);
    CelScope self = {NULL, S("self"), view_custom(&(View){&arena, .is_written = true}, root, NULL)};
    assert_str(node_text(evaluate(S("self.l.all(x, x.p > 0)"), &self).place), "0");
    assert_str(node_text(evaluate(S("self.l.exists(x, x.p > 5)"), &self).place), "l");
    assert_ptr_equal(evaluate(S("has(self.l[2].q)"), &self).place,
                     node_item(node_get(root, "l"), 2));
}

static void each_text_is_parsed_once(void **state)
{
    (void)state;
    CelEnvironment *own = kube_cel_environment(&arena);
    assert_ptr_equal(cel_compile(own, S("1 < 2")), cel_compile(own, str_copy(&arena, S("1 < 2"))));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_get_the_servers_verdicts),
        cmocka_unit_test(lists_can_be_rearranged),
        cmocka_unit_test(an_unknown_decides_nothing),
        cmocka_unit_test(past_a_limit_the_result_is_unknown),
        cmocka_unit_test(the_place_is_what_decided),
        cmocka_unit_test(each_text_is_parsed_once),
    };
    return RUN_TESTS(tests);
}

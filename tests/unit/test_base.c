/* Arenas, guards, strings, maps, positions, paths and the pool. */
#include <stdatomic.h>

#include "base/core/effort.h"
#include "base/core/map.h"
#include "base/core/pool.h"
#include "base/core/source.h"
#include "base/core/suggest.h"
#include "base/core/utf8.h"
#include "base/os/path.h"
#include "syntax/glob/glob.h"
#include "tests/unit/unit.h"

static void count_call(void *counter)
{
    ++*(int *)counter;
}

static void exceed_limit(void *counter)
{
    GuardCleanup cleanup;
    guard_push(&cleanup, count_call, counter);
    Scratch scratch;
    Arena *a = scratch_open(&scratch);
    a->limit = 2 << 20;
    arena_defer(a, count_call, counter);
    for (;;)
        arena_bytes(a, 1000);
}

static void a_limit_unwinds_and_releases(void **state)
{
    (void)state;
    int released = 0;
    GuardFailure failure;
    assert_false(guard_run(exceed_limit, &released, &failure));
    assert_string_equal(failure.message, "it needs more than the memory limit of 2 MiB");
    assert_int_equal(released, 2);
}

static void overflow_a_size(void *unused)
{
    (void)unused;
    arena_alloc(&arena, SIZE_MAX / 2, 4);
}

static void an_overflowing_size_is_a_limit(void **state)
{
    (void)state;
    GuardFailure failure;
    assert_false(guard_run(overflow_a_size, NULL, &failure));
}

static void end_on_a_small_step(void *unused)
{
    (void)unused;
    effort_spend(EFFORT_LIMIT, "unpacking");
    effort_spend(1, "reading");
}

static void a_limit_on_work_names_the_costliest(void **state)
{
    (void)state;
    GuardFailure failure;
    assert_false(guard_run(end_on_a_small_step, NULL, &failure));
    assert_non_null(strstr(failure.message, "unpacking passes the limit"));
}

static void rewinding_keeps_what_came_before(void **state)
{
    (void)state;
    int released = 0;
    Str kept = str_copy(&arena, S("kept"));
    ArenaMark mark = arena_mark(&arena);
    size_t held = arena.held;
    arena_defer(&arena, count_call, &released);
    arena_alloc(&arena, 3, 1 << 20);
    arena_rewind(&arena, mark);
    assert_int_equal(released, 1);
    assert_int_equal(arena.held, held);
    assert_str(kept, "kept");
}

static void numbers_do_not_overflow(void **state)
{
    (void)state;
    int64_t n;
    uint64_t u;
    assert_true(str_to_i64(S("-9223372036854775808"), &n) && n == INT64_MIN);
    assert_false(str_to_i64(S("9223372036854775808"), &n));
    assert_false(str_to_u64(S("18446744073709551616"), &u));
    assert_false(str_to_i64(S("-"), &n));
}

static void an_excerpt_ends_between_characters(void **state)
{
    (void)state;
    assert_str(str_excerpt(&arena, S("a\xC3\xA9z"), 2), "a...");
    assert_str(str_excerpt(&arena, S("one\r\ntwo"), 20), "one...");
    assert_str(str_excerpt(&arena, S("short"), 20), "short");
}

static void a_map_keeps_order_as_it_grows(void **state)
{
    (void)state;
    Map map = {0};
    for (int i = 0; i < 1000; i++)
        assert_true(map_add(&arena, &map, str_format(&arena, "key%d", i)));
    assert_false(map_add(&arena, &map, S("key7")));
    assert_false(map_has(&map, S("key1000")));
    assert_str(map.items[999].key, "key999");
}

static void encodings_round_trip(void **state)
{
    (void)state;
    Str text = S("k: \xC3\xA9 \xF0\x9F\x98\x80\r\n");
    for (Encoding wanted = ENCODING_UTF8; wanted <= ENCODING_UTF16_BE; wanted++) {
        Encoding found;
        assert_true(str_eq(text_decode(&arena, text_encode(&arena, text, wanted), &found), text));
        assert_int_equal(found, wanted);
    }
    /* Half a surrogate pair, and half a character: neither may pass for a shorter text. */
    assert_true(text_is_wide(text_decode(&arena, S("\xFF\xFEk\0\0\xD8:\0"), NULL)));
    assert_true(text_is_wide(text_decode(&arena, S("\xFF\xFEk\0:"), NULL)));
    assert_int_equal(utf8_find_invalid(S("ab\xE9")), 2);
    assert_int_equal(utf8_find_invalid(S("\xED\xA0\x80")), 0);
}

static void positions_count_characters_in_a_long_text(void **state)
{
    (void)state;
    Buf text = {.arena = &arena};
    for (int i = 0; i < 10000; i++)
        buf_add(&text, S("\xC3\xA9: x\n"));
    Position at = source_position(source_new(&arena, S("f"), buf_str(&text)), 6 * 9000 + 4);
    assert_int_equal(at.line, 9001);
    assert_int_equal(at.column, 4);
}

static void only_near_names_are_suggested(void **state)
{
    (void)state;
    Suggestion swapped = {.wanted = S("contianers")}, far = {.wanted = S("foo")};
    suggest_offer(&swapped, S("initContainers"));
    suggest_offer(&swapped, S("containers"));
    suggest_offer(&far, S("env"));
    assert_str(swapped.best, "containers");
    assert_int_equal(far.best.len, 0);
}

static void paths_are_cleaned_as_go_does(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"", "."},
                                           {"a/./b//", "a/b"},
                                           {"/../a", "/a"},
                                           {"a/../../b", "../b"},
                                           {"../../a/..", "../.."},
                                           {"/a/..", "/"}};
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_str(path_clean(&arena, str_from(cases[i][0])), cases[i][1]);
    assert_str(path_relative(&arena, S("/a/b"), S("/a/c/d")), "../c/d");
    assert_str(path_relative(&arena, S("/a"), S("/b")), "../b");
    assert_false(path_within(S("/ab"), S("/a")));
}

static void globs_cross_slashes_only_with_two_stars(void **state)
{
    (void)state;
    assert_true(glob_match_path(S("a/**/*.y[a-z]ml"), S("a/b/c/d.yaml")));
    assert_true(glob_match_path(S("a/**/b"), S("a/b")));
    assert_true(glob_match_path(S("/a/**"), S("/a/b/c")));
    assert_true(glob_match_path(S("[]a][a-][!a][^a]{b}\\*"), S("]-bb{b}*")));
    assert_false(glob_match_path(S("[a"), S("a")));
    assert_false(glob_match_path(S("a/**"), S("a")));
    assert_false(glob_match_path(S("a/*"), S("a/b/c")));
    assert_false(
        glob_match_path(S("*a*a*a*a*a*a*a*a*b"), S("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa")));
}

typedef struct {
    Pool *pool;
    atomic_int total;
} Sum;

static void add_index(void *sum, size_t index, size_t worker)
{
    (void)worker;
    ((Sum *)sum)->total += (int)index;
}

static void run_inner_loop(void *sum, size_t index, size_t worker)
{
    (void)index, (void)worker;
    pool_for(((Sum *)sum)->pool, 100, add_index, sum);
}

static void nested_loops_run_every_task(void **state)
{
    (void)state;
    Sum sum = {pool_new(&arena, 4)};
    pool_for(sum.pool, 20, run_inner_loop, &sum);
    assert_int_equal(sum.total, 20 * 4950);
}

static void fail_from_the_third(void *unused, size_t index, size_t worker)
{
    (void)unused, (void)worker;
    if (index >= 2)
        guard_fail("task %zu", index);
}

static void run_failing_loop(void *pool)
{
    pool_for(pool, 50, fail_from_the_third, NULL);
}

static void the_first_failure_reaches_the_caller(void **state)
{
    (void)state;
    GuardFailure failure;
    assert_false(guard_run(run_failing_loop, pool_new(&arena, 4), &failure));
    assert_string_equal(failure.message, "task 2");
}

static Str random_letters(size_t most, size_t alphabet)
{
    size_t len = random_below(most + 1);
    char *text = arena_bytes(&arena, len);
    for (size_t i = 0; i < len; i++)
        text[i] = "a\xE9\nb"[random_below(alphabet)];
    return (Str){text, len};
}

static void a_search_finds_what_memmem_finds(void **state)
{
    (void)state;
    for (int i = 0; i < 20000; i++) {
        size_t alphabet = 2 + random_below(3);
        Str text = random_letters(i % 10 ? 70 : 900, alphabet),
            needle = random_letters(12, alphabet);
        const char *found = memmem(text.ptr, text.len, needle.ptr, needle.len);
        assert_int_equal(str_find(text, needle), found ? (size_t)(found - text.ptr) : STR_NONE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_limit_unwinds_and_releases),
        cmocka_unit_test(an_overflowing_size_is_a_limit),
        cmocka_unit_test(a_limit_on_work_names_the_costliest),
        cmocka_unit_test(rewinding_keeps_what_came_before),
        cmocka_unit_test(numbers_do_not_overflow),
        cmocka_unit_test(an_excerpt_ends_between_characters),
        cmocka_unit_test(a_search_finds_what_memmem_finds),
        cmocka_unit_test(a_map_keeps_order_as_it_grows),
        cmocka_unit_test(encodings_round_trip),
        cmocka_unit_test(positions_count_characters_in_a_long_text),
        cmocka_unit_test(only_near_names_are_suggested),
        cmocka_unit_test(paths_are_cleaned_as_go_does),
        cmocka_unit_test(globs_cross_slashes_only_with_two_stars),
        cmocka_unit_test(nested_loops_run_every_task),
        cmocka_unit_test(the_first_failure_reaches_the_caller),
    };
    return RUN_TESTS(tests);
}

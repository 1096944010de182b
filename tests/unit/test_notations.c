/* The parts of the regex, semver and digest modules that no template function reaches. */
#include "base/crypto/digest.h"
#include "syntax/regex/regex.h"
#include "syntax/semver/semver.h"
#include "tests/unit/unit.h"

static void groups_are_views_and_unset_ones_are_null(void **state)
{
    (void)state;
    Str error, groups[4];
    const Regex *regex = regex_compile(&arena, S("(a)|(b+)"), &error);

    assert_int_equal(regex_find(regex, S("xbby"), groups, COUNT(groups)), REGEX_MATCH);
    assert_true(str_is(groups[0], "bb") && str_is(groups[2], "bb"));
    assert_null(groups[1].ptr);
    assert_null(groups[3].ptr);
}

static void cache_keeps_patterns_and_their_errors(void **state)
{
    (void)state;
    RegexCache *cache = regex_cache_new(&arena);
    Str error = {0};

    assert_ptr_equal(regex_cache_get(cache, S("a+"), &error),
                     regex_cache_get(cache, S("a+"), &error));
    for (int i = 0; i < 2; i++, error = (Str){0}) {
        assert_null(regex_cache_get(cache, S("a(?!b)"), &error));
        assert_true(
            str_is(error, "error parsing regexp: invalid or unsupported Perl syntax: `(?!`"));
    }
}

static void pattern_too_large_for_callouts_still_matches(void **state)
{
    (void)state;
    Str error;
    const Regex *regex = regex_compile(&arena, S("^(?:abcdefghij){1,1000}$"), &error);

    assert_int_equal(regex_match(regex, S("abcdefghijabcdefghij")), REGEX_MATCH);
    assert_int_equal(regex_match(regex, S("abcdefghijab")), REGEX_NO_MATCH);
}

static void digest_in_pieces_equals_digest_at_once(void **state)
{
    (void)state;
    Digest digest;

    digest_init(&digest, DIGEST_SHA256);
    digest_update(&digest, S("a"));
    digest_update(&digest, (Str){0});
    digest_update(&digest, S("bc"));
    assert_true(
        str_eq(digest_finish_hex(&arena, &digest), digest_hex(&arena, DIGEST_SHA256, S("abc"))));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(groups_are_views_and_unset_ones_are_null),
        cmocka_unit_test(cache_keeps_patterns_and_their_errors),
        cmocka_unit_test(pattern_too_large_for_callouts_still_matches),
        cmocka_unit_test(digest_in_pieces_equals_digest_at_once),
    };
    return RUN_TESTS(tests);
}

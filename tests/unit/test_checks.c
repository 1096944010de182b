/* What must hold for every rule in the registry. */
#include "lint/engine.h"
#include "tests/unit/unit.h"

/* The hooks are the last members of Check. */
static bool has_hook(const Check *check)
{
    static const Check blank;
    size_t first = offsetof(Check, on_yaml_error);
    return memcmp((const char *)check + first, (const char *)&blank + first,
                  sizeof blank - first) != 0;
}

static void every_rule_has_a_hook(void **state)
{
    (void)state;
    assert_false(has_hook(&(Check){.id = "idle", .fix = FIX_LAYOUT}));
    for (size_t i = 0; i < lint_check_count; i++)
        if (!has_hook(lint_checks[i]))
            fail_msg("%s has no hook, so it never runs", lint_checks[i]->id);
}

/* The registry is sorted by symbol and searched by id, so the two must agree. */
static void every_rule_is_found_by_its_id(void **state)
{
    (void)state;
    for (size_t i = 0; i < lint_check_count; i++)
        if (check_of(lint_checks[i]->id) != lint_checks[i])
            fail_msg("%s is not found: name its Check after its id", lint_checks[i]->id);
    assert_null(lint_find_check(S("no-such-rule")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rule_has_a_hook),
        cmocka_unit_test(every_rule_is_found_by_its_id),
    };
    return RUN_TESTS(tests);
}

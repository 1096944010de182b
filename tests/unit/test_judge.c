/* The table of evidence, and what one setting is worth. */
#include "search/branches/judge/evidence.h"
#include "template/marshal/codec.h"
#include "tests/unit/unit.h"

enum { DROPPED = -1 };

static int ruling(Circumstances known)
{
    Ruling result = table_rule(known);
    assert_true(!result.is_reported || (result.severity == SEVERITY_ERROR) == !result.doubt);
    return result.is_reported ? (int)result.severity : DROPPED;
}

static void the_table_rules_as_the_manual_says(void **state)
{
    (void)state;
    const struct {
        Circumstances known;
        int by_row[ROW_COUNT];
    } columns[] = {
        {{0, EVIDENCE_OFFERED}, {SEVERITY_ERROR, SEVERITY_ERROR, SEVERITY_ERROR, SEVERITY_WARNING}},
        {{0, EVIDENCE_TYPED}, {SEVERITY_ERROR, SEVERITY_ERROR, SEVERITY_ERROR, SEVERITY_WARNING}},
        {{0, EVIDENCE_TYPED, .is_independent = true},
         {SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE, DROPPED}},
        {{0, EVIDENCE_TYPED, .needs_companion = true},
         {SEVERITY_WARNING, SEVERITY_WARNING, SEVERITY_NOTE, DROPPED}},
        {{0, EVIDENCE_UNUSUAL}, {SEVERITY_WARNING, DROPPED, DROPPED, DROPPED}},
        {{0, EVIDENCE_OFFERED, .needs_blank = true}, {DROPPED, DROPPED, DROPPED, DROPPED}},
        {{0, EVIDENCE_GUESSED}, {DROPPED, DROPPED, DROPPED, DROPPED}},
    };
    for (size_t i = 0; i < COUNT(columns); i++) {
        Circumstances known = columns[i].known;
        for (known.row = 0; known.row < ROW_COUNT; known.row++)
            assert_int_equal(ruling(known), columns[i].by_row[known.row]);
    }
}

/* The judge stops experimenting once a fault is dropped, which is sound only if this holds. */
static void more_doubt_never_raises_a_severity(void **state)
{
    (void)state;
    for (int round = 0; round < 1000; round++) {
        Circumstances known = {(Row)random_below(ROW_COUNT), (Evidence)random_below(4),
                               random_below(2), random_below(2), random_below(2)};
        Circumstances worse = known;
        worse.weakest = (Evidence)random_below(known.weakest + 1);
        worse.is_independent |= random_below(2);
        worse.needs_blank |= random_below(2);
        worse.needs_companion |= random_below(2);
        assert_true(ruling(worse) <= ruling(known));
    }
}

static Value from_yaml(const char *text)
{
    Value value;
    Str error;
    assert_true(codec_from_yaml(&arena, str_from(text), &value, &error));
    return value;
}

typedef struct {
    const char *preset, *value; /* YAML */
    unsigned uses;
    Comparison use;
    Basis basis;
    FaultClass class;
    Evidence expected;
} Weighing;

static Evidence weigh(const char *name, const Weighing *w)
{
    static const ChartRun chart;
    Usage *usage = usage_new(&arena, NULL, true);
    Slot slot = {.uses = w->uses};
    map_put(&arena, &usage->root.children, str_from(name), &slot);
    Subject subject = {.chart = &chart, .usage = usage};
    subject.values = from_yaml(str_cstr(&arena, str_format(&arena, "%s: %s", name, w->preset)));
    Shaper shaper = {&subject, &arena};
    Choice choice = {keypath_key(&arena, (KeyPath){0}, str_from(name)), from_yaml(w->value),
                     (uint8_t)w->basis, 0};
    return evidence_of(&shaper, &choice, w->use, w->class);
}

static void a_setting_weighs_the_same_under_any_name(void **state)
{
    (void)state;
    const Comparison named = {.is_named = true}, version = {.is_version = true};
    const Weighing weighings[] = {
        {"false", "true", USE_TESTED, .class = FAULT_TYPE, EVIDENCE_OFFERED},
        {"true", "false", USE_TESTED, .class = FAULT_SYNTAX, EVIDENCE_OFFERED},
        {"false", "true", USE_TESTED | USE_AS_TEXT, .class = FAULT_CRASH, EVIDENCE_GUESSED},
        {"false", "true", USE_TESTED, .class = FAULT_CONTENT, EVIDENCE_OFFERED},
        {"false", "true", USE_PRINTED, .class = FAULT_CONTENT, EVIDENCE_GUESSED},
        {"one", "two", USE_TESTED, named, .class = FAULT_TYPE, EVIDENCE_OFFERED},
        {"one", "'-'", USE_TESTED, named, .class = FAULT_SYNTAX, EVIDENCE_GUESSED},
        {"''", "word", USE_PRINTED, .class = FAULT_SYNTAX, EVIDENCE_TYPED},
        {"''", "\"a\\nb\"", USE_PRINTED, .class = FAULT_SYNTAX, EVIDENCE_UNUSUAL},
        {"{}", "{a: b}", USE_DUMPED, .class = FAULT_SYNTAX, EVIDENCE_TYPED},
        {"{}", "{a: b}", USE_AS_TEXT, .class = FAULT_CRASH, EVIDENCE_UNUSUAL},
        {"{a: b}", "word", USE_DUMPED, .class = FAULT_SYNTAX, EVIDENCE_GUESSED},
        {"''", "[a]", USE_RANGED, .class = FAULT_SYNTAX, EVIDENCE_TYPED},
        {"[a]", "[]", USE_RANGED, .basis = BASIS_EMPTIED, FAULT_SYNTAX, EVIDENCE_GUESSED},
        {"{a: b}", "null", USE_TESTED, .basis = BASIS_NULLED, FAULT_CRASH, EVIDENCE_GUESSED},
        {"''", "1.13.0", USE_TESTED, version, .class = FAULT_SYNTAX, EVIDENCE_GUESSED},
        {"''", "1.29.0", USE_TESTED, version, .class = FAULT_SYNTAX, EVIDENCE_OFFERED},
        {"''", "1.29.0", USE_TESTED, version, .class = FAULT_TYPE, EVIDENCE_GUESSED},
        {"''", "7.1.0", USE_TESTED, version, .class = FAULT_TYPE, EVIDENCE_TYPED},
    };
    const char *const names[] = {"x", "enabled", "enableDebug", "kind", "kubeVersion", "port"};
    for (size_t i = 0; i < COUNT(weighings); i++)
        for (size_t n = 0; n < COUNT(names); n++)
            if (weigh(names[n], &weighings[i]) != weighings[i].expected)
                fail_msg("%s: %s, set to %s", names[n], weighings[i].preset, weighings[i].value);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_rules_as_the_manual_says),
        cmocka_unit_test(more_doubt_never_raises_a_severity),
        cmocka_unit_test(a_setting_weighs_the_same_under_any_name),
    };
    return RUN_TESTS(tests);
}

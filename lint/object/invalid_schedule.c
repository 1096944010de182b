/* Reads a CronJob's schedule as the API server does: field = range {"," range}; range = ("*" | "?"
 * | value ["-" value]) ["/" step] */
#include "lint/schema/fields.h"

/* A zone in the schedule was merely discouraged until then. */
enum { FIRST_TO_REFUSE_ZONES = 29 };

typedef struct {
    char title[20];
    int64_t least, most;
    char names[40]; /* three letters for each value from `least` on */
} CronField;

static const CronField cron_fields[] = {
    {"minute", 0, 59, ""},
    {"hour", 0, 23, ""},
    {"day of the month", 1, 31, ""},
    {"month", 1, 12, "janfebmaraprmayjunjulaugsepoctnovdec"},
    {"day of the week", 0, 6, "sunmontuewedthufrisat"},
};

static bool read_value(const CronField *field, Str text, int64_t *out)
{
    Str names = str_from(field->names);
    for (size_t i = 0; i < names.len; i += 3) {
        if (str_eq_nocase(text, str_slice(names, i, i + 3))) {
            *out = field->least + (int64_t)i / 3;
            return true;
        }
    }
    return str_to_i64(text, out) && *out >= field->least && *out <= field->most;
}

static bool is_range(const CronField *field, Str text)
{
    Str range, step, from, to;
    int64_t stride, first, last;
    if (str_cut(text, '/', &range, &step) && !(str_to_i64(step, &stride) && stride > 0))
        return false;
    bool has_end = str_cut(range, '-', &from, &to);
    if (STR_IN(from, "*", "?"))
        return true;
    return read_value(field, from, &first) &&
           (!has_end || (read_value(field, to, &last) && first <= last));
}

/* What is wrong; empty if nothing is. */
static Str schedule_fault(Arena *a, Str schedule)
{
    if (str_starts(schedule, S("@"))) {
        bool known = str_starts(schedule, S("@every ")) ||
                     STR_IN(schedule, "@yearly", "@annually", "@monthly", "@weekly", "@daily",
                            "@midnight", "@hourly");
        return known ? S("") : S("it is none of @hourly, @daily, @weekly, @monthly and @yearly");
    }
    Str words[COUNT(cron_fields)];
    size_t count = 0;
    for (Str word; str_next_word(&schedule, &word); count++)
        if (count < COUNT(words))
            words[count] = word;
    if (count != COUNT(words))
        return str_format(a, "it has %zu fields, not 5", count);
    for (size_t i = 0; i < count; i++)
        for (Str range; str_next(&words[i], ',', &range);)
            if (range.len && !is_range(&cron_fields[i], range))
                return str_format(a, "`%.*s` is no %s (%d to %d)", STR_ARG(range),
                                  cron_fields[i].title, (int)cron_fields[i].least,
                                  (int)cron_fields[i].most);
    return S("");
}

static void visit(Lint *lint, const Object *object)
{
    if (!object_is(object, "batch", "CronJob") || object->live)
        return;
    const Node *schedule = node_at(object->root, "spec.schedule");
    if (!node_is_string(schedule) || !schedule->len)
        return;
    if (str_contains(node_text(schedule), S("TZ="))) {
        if (lint->release->kube_minor >= FIRST_TO_REFUSE_ZONES)
            diag_help(lint_report(lint, schedule->span, "a schedule cannot name a time zone"),
                      "set `spec.timeZone`");
        return;
    }
    Str fault = schedule_fault(lint->arena, node_text(schedule));
    if (fault.len)
        with_help(
            lint_report(lint, schedule->span, "the schedule is not valid: %.*s", STR_ARG(fault)),
            "write minute, hour, day, month and day of the week, as in `0 3 * * 0`");
}

const Check check_invalid_schedule = {
    .id = "invalid-schedule",
    .severity = SEVERITY_ERROR,
    .summary = "a CronJob's schedule cannot be read",
    .why = "A schedule has five fields: minute, hour, day of the month, month and day of the "
           "week. There are no seconds, Sunday is 0 and never 7, and the time zone goes in "
           "`spec.timeZone`.",
    .bad = "schedule: \"0 0 3 * * *\"",
    .good = "schedule: \"0 3 * * *\"",
    .on_object = visit,
};

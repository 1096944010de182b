/* --format junit: a test case for each finding. Those that fail the run are failures, inputs that
 * could not be checked are errors, and what was left unchecked is skipped. */
#include "cli/output/escape.h"
#include "cli/output/formats.h"

/* Good in an attribute and between tags. XML 1.0 has no way to hold most control characters. */
static void add_xml(Buf *out, Str text)
{
    Buf safe = {.arena = out->arena};
    escape_paragraph(&safe, text, S(""));
    for (size_t i = 0; i < safe.len; i++) {
        char c = safe.ptr[i];
        /* With `#` and line breaks encoded, a CI log finds no command in it either. */
        if (!str_has_char(S("<>&\"'#\n"), c))
            buf_add_char(out, c);
        else
            buf_printf(out, "&#%d;", c);
    }
}

static void add_attribute(Buf *out, const char *name, Str value)
{
    buf_printf(out, " %s=\"", name);
    add_xml(out, value);
    buf_add_char(out, '"');
}

static void open_case(Buf *out, Str class_name, Str name)
{
    buf_add_cstr(out, "    <testcase");
    add_attribute(out, "classname", class_name);
    add_attribute(out, "name", name);
}

static void add_finding(Buf *out, const Finding *f, bool fails)
{
    Arena *a = out->arena;
    Str place = format_place(a, &f->at);
    open_case(out, f->at.file, str_format(a, "%s at %.*s", f->rule, STR_ARG(place)));
    add_attribute(out, "file", f->at.file);
    buf_printf(out, " line=\"%u\">\n      <%s", MAX(f->at.line, 1),
               fails ? "failure" : "system-out");
    if (fails) {
        add_attribute(out, "type", str_from(f->rule));
        add_attribute(out, "message", f->message);
    }
    buf_add_char(out, '>');
    add_xml(out, place);
    buf_printf(out, ": %s: ", severity_name(f->severity));
    add_xml(out, format_description(a, f));
    buf_printf(out, "</%s>\n    </testcase>\n", fails ? "failure" : "system-out");
}

static void add_unchecked(Buf *out, const char *outcome, const Unchecked *entry)
{
    open_case(out, S("not checked"), entry->what);
    buf_printf(out, ">\n      <%s", outcome);
    add_attribute(out, "message", entry->why);
    buf_add_cstr(out, "/>\n    </testcase>\n");
}

Str format_junit(Arena *a, const ReportView *view)
{
    const Report *report = view->report;
    Buf cases = {.arena = a};
    size_t failures = 0,
           tests = report->findings.len + report->failures.len + report->unchecked.len;
    VEC_EACH (f, &report->findings) {
        bool fails = !view->never_fails && (*f)->severity >= view->options->fail_on;
        add_finding(&cases, *f, fails);
        failures += fails;
    }
    VEC_EACH (failure, &report->failures)
        add_unchecked(&cases, "error", failure);
    VEC_EACH (entry, &report->unchecked)
        add_unchecked(&cases, "skipped", entry);
    /* Readers take a suite with no test that ran for a broken one. */
    if (report->findings.len + report->failures.len == 0) {
        open_case(&cases, S("preflight"), S("no findings"));
        buf_add_cstr(&cases, "/>\n");
        tests++;
    }

    Str totals = str_format(a, "name=\"preflight\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"",
                            tests, failures, report->failures.len);
    return str_format(a,
                      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                      "<testsuites %.*s>\n  <testsuite %.*s skipped=\"%zu\">\n%.*s  "
                      "</testsuite>\n</testsuites>\n",
                      STR_ARG(totals), STR_ARG(totals), report->unchecked.len,
                      STR_ARG(buf_str(&cases)));
}

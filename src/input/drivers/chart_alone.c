/* Only `lint` without values makes these allowances: whoever gives values, or runs `check`, does
 * mean to install the chart. */
#include "input/drivers/chart_alone.h"

#include "base/core/effort.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "invocation/surroundings.h"
#include "search/trial/excuse.h"

static bool judges_defaults(const ChartRun *run)
{
    return run->context->options->mode == MODE_LINT && !run->given.as.map->len;
}

static size_t count_in_templates(const ChartRun *run, Str word)
{
    size_t count = 0;
    VEC_EACH (template, &run->engine->templates) {
        Str rest = template->source->text;
        effort_spend(1 + rest.len / 64, "searching its templates");
        for (size_t at; (at = str_find(rest, word)) != STR_NONE; count++)
            rest = str_drop(rest, at + word.len);
    }
    return count;
}

/* It calls `old.labels`, and defines a `new.labels` that nothing calls: a rename, half done. */
static bool was_renamed(const ChartRun *run, Str helper)
{
    Str ending = str_drop(helper, MIN(str_find_char(helper, '.'), helper.len));
    VEC_EACH (template, &run->engine->templates) {
        const TemplateFile *file = template->unit->parent ? NULL : template->parsed;
        for (size_t i = 0; file && ending.len && i < file->define_count; i++) {
            Str name = file->defines[i]->name.name;
            if (str_ends(name, ending) &&
                count_in_templates(run, str_format(run->arena, "\"%.*s\"", STR_ARG(name))) == 1)
                return true;
        }
    }
    return false;
}

/* `global` is what Helm hands down to a subchart. One without values.yaml gets all from above. */
static bool lacks_parents_value(const ChartRun *run, const TemplateError *error)
{
    const Lineage *path = lineage_path(error->value.lineage);
    if (error->kind != TEMPLATE_ERROR_NIL_POINTER || !path || !path->as.step.missing)
        return false;
    return str_is(path->as.step.key, "global") ||
           !run->engine->units.items[0]->chart->values_source;
}

/* A file fails at the first helper that it lacks. So if that is `lib.labels`, the text shows
 * whether it calls a `lib.name` too, and defines nothing of `lib`. */
static bool lacks_a_library(const ChartRun *run, Str helper)
{
    Str library, rest;
    if (!str_cut(helper, '.', &library, &rest))
        return false;
    Str opening = str_format(run->arena, " \"%.*s.", STR_ARG(library));
    Str own = str_concat(run->arena, rest, S("\""));
    bool calls_another = false;
    VEC_EACH (template, &run->engine->templates) {
        Str text = template->source->text;
        for (size_t at; (at = str_find(text, opening)) != STR_NONE;) {
            Str before = str_trim_right(str_slice(text, 0, at));
            text = str_drop(text, at + opening.len);
            if (str_ends(before, S("define")))
                return false;
            bool is_call = str_ends(before, S("include")) || str_ends(before, S("template"));
            calls_another |= is_call && !str_starts(text, own);
        }
    }
    return calls_another;
}

/* `shop/charts/cart`, beside `shop/Chart.yaml`. */
static bool lies_in_another_chart(const ChartRun *run)
{
    Str real;
    if (!file_real_path(run->arena, run->input->path, &real) ||
        !str_is(path_base(path_dir(real)), "charts"))
        return false;
    Str parent = path_join(run->arena, path_dir(path_dir(real)), S("Chart.yaml"));
    return file_is_inside(run->arena, parent, run->input->tree) &&
           file_info(parent).kind == FILE_REGULAR;
}

/* One helper that is missing may be a slip. It takes a second sign: another helper, a value, or the
 * chart's place. */
bool chart_needs_parent(const ChartRun *run, const Evaluation *given)
{
    Str helper = {0};
    bool has_second_sign = false;
    if (!judges_defaults(run))
        return false;
    VEC_EACH (each, &given->errors) {
        const TemplateError *error = *each;
        if (error->kind == TEMPLATE_ERROR_UNKNOWN_TEMPLATE && !error->suggestion.len) {
            has_second_sign |= helper.len && !str_eq(helper, error->name);
            helper = error->name;
        }
        has_second_sign |= lacks_parents_value(run, error);
    }
    if (!helper.len || was_renamed(run, helper))
        return false;
    return has_second_sign || lacks_a_library(run, helper) || lies_in_another_chart(run);
}

void chart_fail_without_parent(const ChartRun *run, Report *report)
{
    /* Of the templates' failures, only those for something absent have a cause. */
    VEC_EACH (f, &report->findings)
        if (check_of((*f)->rule)->finds == FINDS_CRASH && (*f)->cause)
            (*f)->severity = SEVERITY_NOTE;
    report_failure(report, run->input->path,
                   "its templates need helpers that it does not have: check the chart that "
                   "includes it, or list the library under `dependencies`");
}

static bool is_literal(Arena *a, Span at)
{
    Origin origin;
    return span_trace(at, a, &origin) && origin.literal;
}

/* `.Values.global.env` has no default, but the Application that deploys the chart has `global`. */
static bool lacks_deployers_value(const ChartRun *run, const Evaluation *given, const Diag *d)
{
    Repository *repository = run->input->repository;
    VEC_EACH (each, &given->errors) {
        const TemplateError *error = *each;
        const Lineage *path = lineage_path(error->value.lineage);
        bool is_this_one = error->span.source == d->at.source && error->span.start <= d->at.end &&
                           d->at.start <= error->span.end;
        if (is_this_one && error->kind == TEMPLATE_ERROR_NIL_POINTER && path &&
            path->as.step.missing)
            return repository &&
                   repository->gives_value(repository, run->input->path, path->as.step.key);
    }
    return false;
}

const char *chart_why_not_installed(const ChartRun *run, const Evaluation *given, const Diag *d)
{
    Finds finds = check_of(d->rule)->finds;
    if (d->severity != SEVERITY_ERROR || !d->at.source || !judges_defaults(run))
        return NULL;
    if (excuse_is_no_object(run, d) && is_literal(run->arena, d->at))
        return "this chart prints no Kubernetes object at all, so it is not one to install";
    if (finds == FINDS_BAD_VALUE && str_contains(span_text(d->at), S("<")) &&
        count_in_templates(run, S("<CHARTNAME>")))
        return "this chart is a starter, which `helm create` fills in";
    if (finds == FINDS_CRASH && lacks_deployers_value(run, given, d))
        return "an Application of the repository gives the chart this value";
    if (excuse_is_placeholder(run->arena, d))
        return "this is a placeholder, which the chart's user replaces";
    return NULL;
}

/* Operator templates: Go-templated manifests with no chart. Each file's data is worked out from
 * its use, and then every branch is explored. */
#include "explore/explore.h"
#include "explore/shape.h"
#include "fix/templates.h"
#include "funcs/funcs.h"
#include "lint/template/templates.h"
#include "os/file.h"
#include "run/drivers.h"
#include "run/operator_functions.h"

typedef VEC(TemplateFile *) TemplateFiles;

static TemplateFile *load(Arena *a, Str path, const ParseOptions *options, Report *report)
{
    Str why;
    TemplateError error;
    const Source *source = file_load(a, path, &why);
    if (!source) {
        report_failure(report, path, "%.*s", STR_ARG(why));
        return NULL;
    }
    report->checked.operator_templates++;
    report_add_source(report, source);
    TemplateFile *file = template_parse(a, source, options, &error);
    if (!file) {
        Diags diags = {.arena = a};
        template_error_report(&diags, &error);
        report_add_diags(report, &diags);
    }
    return file;
}

/* Everything that is read without a test is there; everything else is absent. */
static void make_data(Arena *a, Subject *subject)
{
    Shaper shaper = {.subject = subject, .arena = a};
    Span made_up = span_of(&subject->marker, UINT32_MAX, UINT32_MAX);
    subject->root = lineage_key(a, NULL, (Str){0}, (Span){0}, (Span){0});
    subject->values =
        scenario_adopt(a, shape_least_map(&shaper, (KeyPath){0}), subject->root, made_up);
}

static void explore_file(Arena *a, const Context *context, const TemplateSet *set,
                         const ParseOptions *parse, TemplateFile *file, long branch_count,
                         Report *report)
{
    Usage *usage = usage_new(a, set, false);
    Subject *subject = NEW(a, Subject);
    *subject = (Subject){.context = context,
                         .set = set,
                         .effort = NEW(a, _Atomic uint64_t),
                         .unknown_function = operator_unknown_function,
                         .branch_count = branch_count,
                         .usage = usage};
    VEC_PUSH(a, &subject->pages, (Page){.template = file->root});
    VEC_PUSH(a, &subject->files, file);
    usage_add(usage, file->root, (KeyPath){0});
    make_data(a, subject);
    Explorer *explorer = explore_begin(subject, a, report);
    explore_search(explorer);
    explore_confirm(explorer);
    Exploration explored = explore_report(explorer, report);
    fix_operator(a, subject, parse, &explored, report);
}

void operator_check(Arena *a, const Context *context, const Input *input, Report *report)
{
    const Options *options = context->options;
    FunctionSet *functions = function_set_new(a);
    funcs_register(functions, 3);
    ParseOptions parse = {.functions = functions, .allow_unknown_functions = true};
    const FunctionSet *helm = helm_functions(a, 3);
    TemplateSet *set = template_set_new(a, &parse);
    TemplateFiles files = {0};
    long branch_count = 0;
    VEC_EACH (path, &input->files) {
        TemplateFile *file = load(a, *path, &parse, report);
        if (!file)
            continue;
        operator_bind_functions(a, options, helm, file, report);
        branch_count = template_number_branches(file, branch_count);
        template_set_add(set, file, *path);
        VEC_PUSH(a, &files, file);
    }
    VEC_EACH (file, &files) {
        if (options->no_explore || options->mode != MODE_LINT) {
            report_unchecked(report, (*file)->source->path,
                             "an operator template has no given values; `preflight lint` without "
                             "--no-explore checks its branches");
            continue;
        }
        Arena *own = arena_child(a);
        explore_file(own, context, set, &parse, *file, branch_count, report);
        arena_release(own);
    }
}

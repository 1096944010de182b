/* Operator templates: Go-templated manifests with no chart. Each file's data is worked out from
 * its use, and then every branch is explored. */
#include "base/os/file.h"
#include "input/drivers/drivers.h"
#include "input/drivers/operator_data.h"
#include "input/drivers/operator_functions.h"
#include "input/drivers/operator_release.h"
#include "input/drivers/placeholders.h"
#include "lint/engine.h"
#include "search/branches/search/explore.h"
#include "search/fix/templates.h"
#include "search/trial/redact.h"
#include "template/sprig/funcs.h"

typedef VEC(TemplateFile *) TemplateFiles;

typedef struct {
    Arena *arena;
    const Context *context;
    const Input *input;
    Report *report;
    Confidential confidential;
} Folder;

static TemplateFile *load(Folder *folder, Str path, const ParseOptions *options)
{
    Arena *a = folder->arena;
    Report *report = folder->report;
    Str why;
    TemplateError error;
    const Source *source = file_load(a, path, &why);
    if (!source) {
        report_failure(report, path, "%.*s", STR_ARG(why));
        return NULL;
    }
    report->checked.operator_templates++;
    report_add_source(report, source);
    VEC_PUSH(a, &folder->confidential.templates, source);
    TemplateFile *file = template_parse(a, source, options, &error);
    if (!file) {
        Diags diags = {.arena = a};
        lint_template_error(lint_new(folder->context, NULL, &diags), &error);
        report_add_diags(report, &diags);
    }
    return file;
}

static void explore_file(Arena *a, const Context *context, const TemplateSet *set,
                         const ParseOptions *parse, TemplateFile *file, long branch_count,
                         OperatorRelease *release, Report *report)
{
    Usage *usage = usage_new(a, set, false);
    Subject *subject = NEW(a, Subject);
    *subject = (Subject){.context = context,
                         .marker = {.text = S("")},
                         .set = set,
                         .effort = NEW(a, _Atomic uint64_t),
                         .unknown_function = operator_unknown_function,
                         .branch_count = branch_count,
                         .usage = usage};
    VEC_PUSH(a, &subject->pages, (Page){.template = file->root});
    VEC_PUSH(a, &subject->files, file);
    usage_add(usage, file->root, (KeyPath){0});
    operator_make_data(a, subject);
    Explorer *explorer = explore_begin(subject, a, report);
    explore_search(explorer);
    explore_confirm(explorer);
    Exploration explored = explore_report(explorer, report);
    fix_operator(a, subject, parse, &explored, report);
    operator_release_add(release, subject, explore_fullest(explorer));
}

static void check_files(void *argument)
{
    Folder *folder = argument;
    Arena *a = folder->arena;
    Report *report = folder->report;
    const Options *options = folder->context->options;
    FunctionSet *functions = function_set_new(a);
    funcs_register(functions, 3);
    function_set_add(functions, operator_comparisons());
    ParseOptions parse = {.functions = functions, .allow_unknown_functions = true};
    const FunctionSet *helm = helm_functions(a, 3);
    TemplateSet *set = template_set_new(a, &parse);
    TemplateFiles files = {0};
    long branch_count = 0;
    VEC_EACH (path, &folder->input->files) {
        TemplateFile *file = load(folder, *path, &parse);
        if (!file)
            continue;
        operator_bind_functions(a, options, helm, file, report);
        branch_count = template_number_branches(file, branch_count);
        template_set_add(set, file, *path);
        VEC_PUSH(a, &files, file);
    }
    OperatorRelease release = {.arena = a};
    VEC_EACH (file, &files) {
        if (options->no_explore || options->mode != MODE_LINT) {
            report_unchecked(report, (*file)->source->path,
                             "an operator template has no given values; `preflight lint` without "
                             "--no-explore checks its branches");
            continue;
        }
        Arena *own = arena_child(a);
        explore_file(own, folder->context, set, &parse, *file, branch_count, &release, report);
        arena_release(own);
    }
    operator_release_check(&release, folder->context, report);
    placeholders_excuse_findings(report);
}

static Confidential confide(Arena *a, void *folder)
{
    (void)a;
    return ((Folder *)folder)->confidential;
}

void operator_check(Arena *a, const Context *context, const Input *input, Report *report)
{
    Folder folder = {a, context, input, report};
    redact_after(check_files, confide, &folder, report);
}

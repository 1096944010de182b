/* Models an operator's own template functions. */
#include "input/drivers/operator_functions.h"

#include "base/core/map.h"

static Value first_argument(Call *call)
{
    return call->args[0];
}

/* Data made up from use has no pointers. */
static const Function deref = FUNCTION("deref", first_argument, &go_any);

static Str rest_of_action(const Expr *expr)
{
    Str rest = str_slice(expr->span.source->text, expr->span.end, expr->span.end + 200);
    return str_slice(rest, 0, str_find(rest, S("}}")));
}

static bool is_indented(const Expr *expr)
{
    return str_contains(rest_of_action(expr), S("indent "));
}

static const Function *mapped_function(const Options *options, const FunctionSet *helm, Str name)
{
    const Function *function = NULL;
    VEC_EACH (mapping, &options->operator_functions) {
        Str from, to;
        if (str_cut(*mapping, '=', &from, &to) && str_eq(from, name))
            function = str_is(to, "deref") ? &deref : function_set_find(helm, to);
    }
    return function;
}

static const Function *modelled_function(Arena *a, const FunctionSet *helm, const Expr *call)
{
    Str name = str_lower(a, call->as.call.name);
    if (STR_IN(call->as.call.name, "include", "tpl", "required", "fail"))
        return function_set_find(helm, call->as.call.name);
    if (call->arg_count != 1 || str_starts(name, S("from")) || str_starts(name, S("parse")) ||
        str_starts(name, S("unmarshal")))
        return NULL;
    if (str_contains(name, S("yaml")))
        return function_set_find(helm, S("toYaml"));
    if (str_contains(name, S("json")))
        return function_set_find(helm, S("toJson"));
    if (str_contains(name, S("deref")) || STR_IN(name, "ptr", "indirect", "unwrap"))
        return &deref;
    if (STR_IN(name, "base64", "base64encode", "b64encode", "tobase64", "encodebase64"))
        return function_set_find(helm, S("b64enc"));
    return NULL;
}

/* `.Spec.Enabled "x"` calls a method of the operator's. It is taken for a field. */
static void drop_method_arguments(const Expr *expr)
{
    if (!expr)
        return;
    if (expr->kind == EXPR_GROUP)
        drop_method_arguments(expr->as.group.inner);
    if (expr->kind == EXPR_FIELD &&
        (!expr->as.field.base || expr->as.field.base->kind == EXPR_VARIABLE))
        *(Expr *)expr = (Expr){EXPR_FIELD, .span = expr->span, .as.field = expr->as.field};
    for (size_t i = 0; i < expr->arg_count; i++)
        drop_method_arguments(expr->args[i]);
}

static void model_methods(const Statement *statement)
{
    for (; statement; statement = statement->next) {
        drop_method_arguments(statement->expr);
        if (statement->kind == STATEMENT_IF || statement->kind == STATEMENT_WITH ||
            statement->kind == STATEMENT_RANGE) {
            model_methods(statement->as.branch.body);
            model_methods(statement->as.branch.otherwise);
        }
    }
}

void operator_bind_functions(Arena *a, const Options *options, const FunctionSet *helm,
                             TemplateFile *file, Report *report)
{
    Map unknown = {0};
    model_methods(file->root->body);
    for (size_t i = 0; i < file->define_count; i++)
        model_methods(file->defines[i]->body);
    for (size_t i = 0; i < file->unknown_call_count; i++) {
        Expr *call = (Expr *)file->unknown_calls[i]; /* ours until the file is shared */
        Str name = call->as.call.name;
        const Function *function = mapped_function(options, helm, name);
        call->as.call.function = function ? function : modelled_function(a, helm, call);
        if (!call->as.call.function && map_add(a, &unknown, name))
            report_unchecked(
                report,
                str_format(a, "what `%.*s` writes in %.*s", STR_ARG(name),
                           STR_ARG(file->source->path)),
                "the function is the operator's own; name a Helm function that does the same with "
                "--operator-function %.*s=FUNCTION",
                STR_ARG(name));
    }
}

static bool starts_its_line(const Expr *expr)
{
    Span line = source_line_at(expr->span.source, expr->span.start);
    Str words = str_trim_left(span_text(line)), first;
    if (!str_starts(words, S("{{")))
        return false;
    words = str_strip_prefix(str_drop(words, 2), S("-"));
    return str_next_word(&words, &first) && !STR_IN(first, "if", "else", "with");
}

Value operator_unknown_function(Call *call, const Expr *expr)
{
    if (is_indented(expr) || starts_its_line(expr))
        return call_fail(call, "its output is not known");
    return value_string(S("example"));
}

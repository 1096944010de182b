/* A template that does not parse or run, in plain words rather than Go's. */
#include "base/core/buf.h"
#include "base/os/path.h"
#include "diag/secrets/known.h"
#include "diag/secrets/mask.h"
#include "helm/chart/lookup.h"
#include "lint/template/syntax_wording.h"
#include "lint/template/templates.h"
#include "template/engine/source_map.h"

enum { MOST_QUOTED = 70, MOST_MESSAGE = 600, MOST_INCLUDES_SHOWN = 6 };

static const char *describe_kind(ValueKind kind)
{
    static const char *const names[] = {
        [VALUE_NIL] = "nothing",     [VALUE_BOOL] = "a boolean",   [VALUE_INT] = "an integer",
        [VALUE_UINT] = "an integer", [VALUE_FLOAT] = "a number",   [VALUE_COMPLEX] = "a number",
        [VALUE_STRING] = "a string", [VALUE_BYTES] = "raw bytes",  [VALUE_LIST] = "a list",
        [VALUE_MAP] = "a map",       [VALUE_OBJECT] = "an object",
    };
    return names[kind];
}

static Str quoted(Arena *a, Str text)
{
    return str_format(a, "`%.*s`", STR_ARG(str_excerpt(a, text, MOST_QUOTED)));
}

/* A value by its path when that is known, else as it was `written`. */
static Str name_value(Arena *a, Value value, Str written)
{
    const Lineage *path = lineage_path(value.lineage);
    Str text = path ? lineage_path_text(a, path) : written;
    return text.len ? quoted(a, text) : S("the value");
}

static const char *absence(Value value)
{
    const Lineage *path = lineage_path(value.lineage);
    return path && !path->as.step.missing ? "null" : "not set";
}

static void label_definition(Diag *d, Value value)
{
    const Lineage *path = lineage_path(value.lineage);
    if (path && path->as.step.span.source)
        diag_label(d, path->as.step.key_span.source ? path->as.step.key_span : path->as.step.span,
                   "the value is set here");
}

/* The part of the field chain before the name that failed. */
static Str receiver_text(const TemplateError *error)
{
    const Expr *e = error->expr;
    for (uint32_t i = 0; i < e->as.field.count; i++) {
        if (e->as.field.names[i].name.ptr == error->name.ptr) {
            Str text = span_text(e->span);
            text.len = (size_t)(error->name.ptr - 1 - text.ptr);
            return str_or(text, S("."));
        }
    }
    return (Str){0};
}

static bool has_field(Value value, Str name)
{
    return value.kind == VALUE_MAP && value_map_get(value.as.map, name);
}

/* The innermost `range` or `with` of this template whose body is running. */
static const Statement *rebinding(const Trail *trail)
{
    for (; trail && trail->kind == TRAIL_BRANCH; trail = trail->outer)
        if (trail->body && trail->branch->kind != STATEMENT_IF)
            return trail->branch;
    return NULL;
}

void template_describe_wrong_dot(Diag *d, const Expr *field, const Statement *block)
{
    Str first = field->as.field.names[0].name;
    bool is_with = block && block->kind == STATEMENT_WITH;
    d->message = str_format(d->arena, "`.%.*s` does not exist inside this %s, where `.` is %s",
                            STR_ARG(first),
                            !block    ? "block"
                            : is_with ? "`with`"
                                      : "`range`",
                            !block    ? "no longer the top level"
                            : is_with ? "the value that it tests"
                                      : "the current item");
    diag_help(d, "write `$%.*s`: `$` stays the top level",
              STR_ARG(str_excerpt(d->arena, span_text(field->span), MOST_QUOTED)));
    if (block && block->span.source == d->at.source)
        diag_label(d, block->span, "`.` changes here");
}

/* The call of the helper that is running. */
static const Trail *helper_call(const Trail *trail)
{
    while (trail && trail->kind == TRAIL_BRANCH)
        trail = trail->outer;
    return trail && trail->span.source ? trail : NULL;
}

/* A whole file has no name of its own, and is included by its path. */
static Str callee_of(const Trail *call)
{
    if (call->kind == TRAIL_TEXT)
        return S("tpl");
    return str_or(call->template->name.name, path_base(call->template->file->source->path));
}

static bool explain_wrong_dot(Diag *d, const TemplateError *error)
{
    const Expr *e = error->expr, *base = e->as.field.base;
    Str first = e->as.field.names[0].name;
    bool from_root = base && base->kind == EXPR_VARIABLE && base->as.variable.slot == 0;
    if ((base && !from_root) || has_field(from_root ? error->root : error->dot, first))
        return false;
    if (!base && has_field(error->root, first)) {
        template_describe_wrong_dot(d, e, rebinding(error->trail));
        return true;
    }
    const Trail *call = helper_call(error->trail);
    if (!call || !template_is_top_level_name(first))
        return false;
    Str callee = callee_of(call);
    d->message = str_format(d->arena, "%.*s reads `.%.*s`, but was given %s",
                            STR_ARG(quoted(d->arena, callee)), STR_ARG(first),
                            error->root.kind == VALUE_MAP ? "a map without it"
                                                          : describe_kind(error->root.kind));
    bool passes_root =
        str_ends(str_trim(str_strip_suffix(span_text(call->span), S("}}"))), S(" $"));
    if (rebinding(call->outer) && !passes_root)
        diag_help(d, "pass `$`: inside `range` and `with`, `.` is not the top level");
    else if (passes_root)
        diag_help(d, "here `$` is what this helper was given: its caller must pass the top level");
    else
        diag_help(d, "pass the top level (`.` or `$`), or a `dict` that has \"%.*s\"",
                  STR_ARG(first));
    /* The helper is right for its other callers: the call is what must change. */
    if (call->kind == TRAIL_TEMPLATE && d->labels.len &&
        d->labels.items[0].at.source == call->span.source) {
        d->labels.items[0] = (Label){d->at, S("it is read here")};
        d->at = call->span;
    }
    return true;
}

/* `.values` for `.Values`; empty for any other name. */
static Str capitalized_top_level(Arena *a, Str written)
{
    if (written.len < 2 || written.ptr[0] != '.')
        return (Str){0};
    Str name = str_format(a, "%c%.*s", written.ptr[1] & ~0x20, STR_ARG(str_drop(written, 2)));
    return name.ptr[0] != written.ptr[1] && template_is_top_level_name(name) ? name : (Str){0};
}

static void explain_field(Diag *d, const TemplateError *error)
{
    if (explain_wrong_dot(d, error))
        return;
    Arena *a = d->arena;
    Str written = receiver_text(error), receiver = name_value(a, error->value, written);
    if (error->kind == TEMPLATE_ERROR_NIL_POINTER) {
        d->message = str_format(a, "%.*s is %s, so `.%.*s` cannot be read from it",
                                STR_ARG(receiver), absence(error->value), STR_ARG(error->name));
        diag_help(d,
                  "give it a default in values.yaml, or allow for its absence with `(%.*s).%.*s`",
                  STR_ARG(str_excerpt(a, written, MOST_QUOTED)), STR_ARG(error->name));
        if (lineage_path(error->value.lineage))
            d->cause = receiver;
        Str meant = capitalized_top_level(a, written);
        if (meant.len)
            diag_help(d, "did you mean `.%.*s`?", STR_ARG(meant));
    } else {
        d->message = str_format(a, "%.*s is %s, which has no field `%.*s`", STR_ARG(receiver),
                                describe_kind(error->value.kind), STR_ARG(error->name));
        diag_help(d, "make the value a map with that key, or leave out `.%.*s`",
                  STR_ARG(error->name));
    }
    label_definition(d, error->value);
}

static void explain_argument(Diag *d, const TemplateError *error)
{
    Arena *a = d->arena;
    Value value = error->value;
    const Expr *call = error->expr;
    Span written = error->span;
    if (call->piped && written.start == call->span.start)
        written = call->args[call->arg_count - 1]->span;
    ValueKind expected = error->expected->kind;
    bool same_words = value.kind == expected;
    d->message = str_format(a, "`%.*s` needs %s, but %.*s is %s", STR_ARG(error->name),
                            same_words ? error->expected->name : describe_kind(expected),
                            STR_ARG(name_value(a, value, span_text(written))),
                            value.kind == VALUE_NIL ? absence(value)
                            : same_words            ? value.type->name
                                                    : describe_kind(value.kind));
    if (value.kind == VALUE_NIL)
        diag_help(d, "give it a default in values.yaml or with `default`, or test it with `if`");
    else if (expected == VALUE_STRING)
        diag_help(d, "pass it through `%s` first",
                  value.kind >= VALUE_LIST ? "toYaml" : "toString");
    else if (expected == VALUE_INT)
        diag_help(d, "pass it through `%s` first: numbers in a values file are floats",
                  error->expected->name);
    label_definition(d, value);
}

static bool compares_int_with_float(const TemplateError *error)
{
    bool has_int = false, has_float = false;
    for (size_t i = 0; i < error->arg_count; i++) {
        has_int |= error->args[i].kind == VALUE_INT;
        has_float |= error->args[i].kind == VALUE_FLOAT;
    }
    return has_int && has_float && STR_IN(error->name, "eq", "ne", "lt", "le", "gt", "ge");
}

static void explain_call(Diag *d, const TemplateError *error)
{
    Arena *a = d->arena;
    d->message = str_format(a, "`%.*s` fails: %.*s", STR_ARG(error->name),
                            STR_ARG(str_excerpt(a, error->cause, MOST_MESSAGE)));
    for (size_t i = 0; i < error->arg_count; i++) {
        Value value = error->args[i];
        if (!lineage_path(value.lineage))
            continue;
        diag_note(d, "%.*s is %s", STR_ARG(name_value(a, value, S(""))),
                  value.kind == VALUE_NIL ? absence(value) : describe_kind(value.kind));
        label_definition(d, value);
    }
    if (compares_int_with_float(error))
        diag_help(d, "numbers in a values file are floats: pass the value through `int`");
}

/* The chart's words, which may run over several lines. */
static void explain_refusal(Diag *d, const TemplateError *error)
{
    Buf text = {.arena = d->arena};
    Str rest = error->message, word;
    while (str_next_word(&rest, &word)) {
        if (text.len)
            buf_add_char(&text, ' ');
        buf_add(&text, word);
    }
    d->message = text.len ? str_excerpt(d->arena, buf_str(&text), MOST_MESSAGE)
                          : S("the chart refuses these values");
    const Lineage *path = error->arg_count == 2 ? lineage_path(error->args[1].lineage) : NULL;
    if (path)
        diag_help(d, "the chart requires `%.*s`: set it with -f or --set",
                  STR_ARG(str_strip_prefix(lineage_path_text(d->arena, path), S(".Values."))));
    else
        diag_note(d, "this is the chart's own message, from `%.*s`", STR_ARG(error->name));
}

/* Where nothing more telling is known. */
static const char *plain_help(const TemplateError *error)
{
    if (str_contains(error->message, S("non-function")))
        return "put the function before its arguments, as in `and A (eq B C)`";
    switch (error->kind) {
    case TEMPLATE_ERROR_REFUSED:
        return "set the values that this message asks for, with -f or --set";
    case TEMPLATE_ERROR_UNKNOWN_TEMPLATE:
        return "`define` it, or name a template that the chart has";
    case TEMPLATE_ERROR_UNKNOWN_FUNCTION:
        return "use one of Helm's functions; a value is read with `.Values.` in front";
    case TEMPLATE_ERROR_ARGUMENT_TYPE:
    case TEMPLATE_ERROR_CALL:
        return "give the function a value that it takes, or guard the call with `if`";
    case TEMPLATE_ERROR_SYNTAX:
        return "correct the action; if it is meant for another program, write it as {{`...`}}";
    default:
        return "correct the call, so that it has the arguments that the message asks for";
    }
}

static void explain(Diag *d, const TemplateError *error)
{
    Arena *a = d->arena;
    switch (error->kind) {
    case TEMPLATE_ERROR_NIL_POINTER:
    case TEMPLATE_ERROR_NO_FIELD:
        explain_field(d, error);
        break;
    case TEMPLATE_ERROR_ARGUMENT_TYPE:
        explain_argument(d, error);
        break;
    case TEMPLATE_ERROR_CALL:
        explain_call(d, error);
        break;
    case TEMPLATE_ERROR_REFUSED:
        explain_refusal(d, error);
        break;
    case TEMPLATE_ERROR_NOT_ITERABLE:
        d->message = str_format(a, "`range` needs a list or a map, but %.*s is %s",
                                STR_ARG(name_value(a, error->value, span_text(error->span))),
                                describe_kind(error->value.kind));
        diag_help(d, "make the value a list, or wrap it here with `list`");
        label_definition(d, error->value);
        break;
    case TEMPLATE_ERROR_UNKNOWN_FUNCTION:
        d->message = str_format(a, "there is no function %.*s", STR_ARG(quoted(a, error->name)));
        break;
    case TEMPLATE_ERROR_UNKNOWN_TEMPLATE:
        d->message = str_format(a, "no template is named %.*s", STR_ARG(quoted(a, error->name)));
        d->cause = error->name;
        break;
    case TEMPLATE_ERROR_SYNTAX:
        template_explain_syntax(d, error);
        break;
    default:
        break;
    }
    const Trail *call = helper_call(error->trail);
    if (call && call->kind == TRAIL_TEMPLATE && call->value.kind == VALUE_NIL &&
        error->kind == TEMPLATE_ERROR_ARGUMENT_TYPE)
        diag_help(d, "%.*s was given nothing to read from: pass it `.` or `$`",
                  STR_ARG(quoted(a, callee_of(call))));
    if (error->suggestion.len && (!d->help.len || error->kind == TEMPLATE_ERROR_NO_FIELD))
        diag_help(d, "did you mean `%.*s`?", STR_ARG(error->suggestion));
    if (!d->help.len)
        diag_help(d, "%s", plain_help(error));
}

bool template_is_top_level_name(Str name)
{
    return STR_IN(name, "Values", "Release", "Chart", "Capabilities", "Files", "Template",
                  "Subcharts");
}

/* A function's complaint, or the text of `fail`, may repeat what it was given. */
static void hide_secret_arguments(Diag *d, const TemplateError *error)
{
    StrVec secrets = {0};
    for (size_t i = 0; i < error->arg_count; i++)
        if (error->args[i].kind == VALUE_STRING)
            mask_trace_value(d->arena, error->args[i], &secrets);
    VEC_EACH (secret, &secrets)
        d->message = known_hide_one(d->arena, d->message, *secret);
}

static void report_error(Lint *lint, const TemplateError *error)
{
    Origin origin = template_error_origin(lint->arena, error);
    Span at = origin.value.source ? origin.value : origin.template;
    Diag *d = lint_report(lint, at, "%.*s",
                          STR_ARG(str_excerpt(lint->arena, error->message, MOST_MESSAGE)));
    if (origin.value.source)
        diag_label(d, origin.template, "`tpl` runs it here");
    else if (origin.template.source != error->span.source)
        diag_note(d, "this happens in the text given to `tpl`%s%.*s",
                  origin.value_path.len ? ", which is the value " : "", STR_ARG(origin.value_path));
    for (size_t i = 0; i < MIN(origin.include_count, MOST_INCLUDES_SHOWN); i++)
        if (i == 0 || memcmp(&origin.includes[i], &origin.includes[i - 1], sizeof(Span)) != 0)
            diag_label(d, origin.includes[i], "included from here");
    d->asks_for_values = error->kind == TEMPLATE_ERROR_REFUSED;
    explain(d, error);
    hide_secret_arguments(d, error);
    if (lookup_may_avert(error)) {
        d->severity = SEVERITY_NOTE;
        diag_note(d, "%s", LOOKUP_GUESS_NOTE);
    }
}

const Check check_template_error = {
    .id = "template-error",
    .severity = SEVERITY_ERROR,
    .finds = FINDS_CRASH,
    .summary = "a template does not parse, or fails when it runs",
    .why = "Helm stops at the first template that fails, so nothing is installed. The usual causes "
           "are a key read below a value that is not set, `.Values` or `.Release` inside a `range` "
           "or `with` (where `.` is something else: write `$.Values`), and a function that is "
           "given nothing or the wrong type. When the chart's own `fail` or `required` refuses the "
           "given values, its message is shown.",
    .bad = "{{- range .Values.hosts }}\n- {{ . }}.{{ .Release.Namespace }}\n{{- end }}",
    .good = "{{- range .Values.hosts }}\n- {{ . }}.{{ $.Release.Namespace }}\n{{- end }}",
    .on_template_error = report_error,
};

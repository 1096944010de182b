/* Regular expressions. Only plain regexMatch forgives a bad pattern. */
#include "syntax/regex/regex.h"

#include "base/core/guard.h"
#include "template/engine/kept_regex.h"
#include "template/sprig/family.h"

/* A step of matching is this much cheaper than a step of a template. */
enum { REGEX_STEPS_PER_STEP = 3 };

typedef struct {
    Call *call;
    const Regex *regex; /* NULL for a bad pattern */
    uint64_t steps;
} Use;

static bool begin(Use *use, Call *call, bool must)
{
    Str error;

    *use = (Use){.call = call};
    call_spend(call, call->args[0].len + call->args[1].len / 8);
    use->regex = call_compile_regex(call, arg_str(call, 0), &use->steps, &error);
    if (!use->regex && must)
        call_fail(call, "%.*s", STR_ARG(error));
    return use->regex != NULL;
}

static void finish(const Use *use, bool within_limit)
{
    if (!within_limit)
        guard_fail("`%s` passed the limit of %d steps for one regular expression",
                   use->call->function->name, REGEX_STEP_LIMIT);
    call_spend(use->call, use->steps / REGEX_STEPS_PER_STEP);
}

static Value test(Call *call, bool must)
{
    Use use;

    if (!begin(&use, call, must))
        return value_bool(false);
    RegexResult result = regex_match(use.regex, arg_str(call, 1));
    finish(&use, result != REGEX_OVER_LIMIT);
    return value_bool(result == REGEX_MATCH);
}

static Value match(Call *call)
{
    return test(call, false);
}

static Value must_match(Call *call)
{
    return test(call, true);
}

static Value find(Call *call)
{
    Str found = {0};
    Use use;

    if (begin(&use, call, true))
        finish(&use, regex_find(use.regex, arg_str(call, 1), &found, 1) != REGEX_OVER_LIMIT);
    return value_string(found);
}

static Value collect(Call *call, bool (*search)(Arena *, const Regex *, Str, int64_t, StrVec *))
{
    StrVec pieces = {0};
    Use use;

    if (begin(&use, call, true))
        finish(&use, search(call->arena, use.regex, arg_str(call, 1), arg_int(call, 2), &pieces));
    funcs_check_items(call, pieces.len);
    return funcs_string_list(call->arena, &pieces);
}

static Value find_all(Call *call)
{
    Value found = collect(call, regex_find_all);

    found.is_nil = found.len == 0;
    return found;
}

static Value split(Call *call)
{
    Value pieces = collect(call, regex_split);

    pieces.is_nil = arg_int(call, 2) == 0;
    return pieces;
}

static Value replace(Call *call, bool expand)
{
    Str result = {0};
    Use use;

    if (begin(&use, call, true))
        finish(&use, regex_replace(call->arena, use.regex, arg_str(call, 1), arg_str(call, 2),
                                   expand, &result));
    funcs_check_bytes(call, result.len, 1);
    return value_string(result);
}

static Value replace_all(Call *call)
{
    return replace(call, true);
}

static Value replace_literal(Call *call)
{
    return replace(call, false);
}

static Value quote_meta(Call *call)
{
    return value_string(regex_quote(call->arena, arg_str(call, 0)));
}

static const Function functions[] = {
    FUNCTION("mustRegexFind", find, &go_string, &go_string),
    FUNCTION("mustRegexFindAll", find_all, &go_string, &go_string, &go_int),
    FUNCTION("mustRegexMatch", must_match, &go_string, &go_string),
    FUNCTION("mustRegexReplaceAll", replace_all, &go_string, &go_string, &go_string),
    FUNCTION("mustRegexReplaceAllLiteral", replace_literal, &go_string, &go_string, &go_string),
    FUNCTION("mustRegexSplit", split, &go_string, &go_string, &go_int),
    FUNCTION("regexFind", find, &go_string, &go_string),
    FUNCTION("regexFindAll", find_all, &go_string, &go_string, &go_int),
    FUNCTION("regexMatch", match, &go_string, &go_string),
    FUNCTION("regexQuoteMeta", quote_meta, &go_string),
    FUNCTION("regexReplaceAll", replace_all, &go_string, &go_string, &go_string),
    FUNCTION("regexReplaceAllLiteral", replace_literal, &go_string, &go_string, &go_string),
    FUNCTION("regexSplit", split, &go_string, &go_string, &go_int),
};

const FunctionTable funcs_regex = FUNCTION_TABLE(functions);

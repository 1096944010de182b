/* Regular expressions. Only plain regexMatch forgives a bad pattern. */
#include "regex/regex.h"

#include "base/guard.h"
#include "funcs/family.h"

/* A call is charged this, and a step for each few bytes of its text. */
enum { COMPILE_STEPS = 100, BYTES_PER_STEP = 4 };

static const Regex *compile(Call *call, bool must)
{
    Str error;
    const Regex *regex = regex_compile(call->arena, arg_str(call, 0), &error);

    call_spend(call, COMPILE_STEPS + call->args[0].len + call->args[1].len / BYTES_PER_STEP);
    if (!regex && must)
        call_fail(call, "%.*s", STR_ARG(error));
    return regex;
}

static void check_limit(const Call *call, bool within)
{
    if (!within)
        guard_fail("`%s` passed the limit of %d steps for one regular expression",
                   call->function->name, REGEX_STEP_LIMIT);
}

static Value match_with(Call *call, const Regex *regex)
{
    RegexResult result = regex ? regex_match(regex, arg_str(call, 1)) : REGEX_NO_MATCH;

    check_limit(call, result != REGEX_OVER_LIMIT);
    return value_bool(result == REGEX_MATCH);
}

static Value match(Call *call)
{
    return match_with(call, compile(call, false));
}

static Value must_match(Call *call)
{
    return match_with(call, compile(call, true));
}

static Value find(Call *call)
{
    const Regex *regex = compile(call, true);
    Str found = {0};

    check_limit(call, !regex || regex_find(regex, arg_str(call, 1), &found, 1) != REGEX_OVER_LIMIT);
    return value_string(found);
}

static Value collect(Call *call, bool (*search)(Arena *, const Regex *, Str, int64_t, StrVec *))
{
    const Regex *regex = compile(call, true);
    StrVec pieces = {0};

    check_limit(call,
                !regex || search(call->arena, regex, arg_str(call, 1), arg_int(call, 2), &pieces));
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
    const Regex *regex = compile(call, true);
    Str result = {0};

    check_limit(call, !regex || regex_replace(call->arena, regex, arg_str(call, 1),
                                              arg_str(call, 2), expand, &result));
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

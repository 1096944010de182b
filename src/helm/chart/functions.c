/* The template functions that are Helm's own and need the running template. */
#include "helm/chart/engine.h"
#include "helm/chart/lookup.h"
#include "template/sprig/funcs.h"

static Value include(Call *call)
{
    return call_template(call, value_str(call->args[0]), call->args[1]);
}

static Value tpl(Call *call)
{
    return call_text(call, S("gotpl"), call->args[0], call->args[1]);
}

static Value required(Call *call)
{
    Value value = call->args[1];
    if (value.kind == VALUE_NIL || (value.type == &go_string && value.len == 0))
        return call_refuse(call, value_str(call->args[0]));
    return value;
}

static Value fail(Call *call)
{
    return call_refuse(call, value_str(call->args[0]));
}

FunctionSet *helm_functions(Arena *a, int helm_version)
{
    static const Function own[] = {
        FUNCTION("include", include, &go_string, &go_any),
        FUNCTION("tpl", tpl, &go_string, &go_any),
        FUNCTION("required", required, &go_string, &go_any),
        FUNCTION("fail", fail, &go_string),
        FUNCTION_THAT(TRAIT_LOOKS_UP, "lookup", lookup_run, &go_string, &go_string, &go_string,
                      &go_string),
    };
    FunctionSet *set = function_set_new(a);
    funcs_register(set, helm_version);
    function_set_add(set, (FunctionTable)FUNCTION_TABLE(own));
    return set;
}

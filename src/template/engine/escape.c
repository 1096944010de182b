/* html, js and urlquery. */
#include "base/core/encoding.h"
#include "base/core/utf8.h"
#include "template/engine/evaluator.h"
#include "template/engine/format.h"

/* The arguments as `print` would join them, with nil as an action prints it. */
static Str joined_arguments(Call *call)
{
    Value *args = NEW_ARRAY(call->arena, Value, call->count);
    for (size_t i = 0; i < call->count; i++)
        args[i] = call->args[i].kind == VALUE_NIL ? value_string(S("<no value>")) : call->args[i];
    return format_sprint(call->arena, args, call->count);
}

static Value builtin_html(Call *call)
{
    static const char *const entities[128] = {
        [0] = "\xEF\xBF\xBD", ['"'] = "&#34;", ['\''] = "&#39;",
        ['&'] = "&amp;",      ['<'] = "&lt;",  ['>'] = "&gt;",
    };
    Str text = joined_arguments(call);
    Buf out = {.arena = call->arena};
    for (size_t i = 0; i < text.len; i++) {
        unsigned char c = (unsigned char)text.ptr[i];
        if (c < COUNT(entities) && entities[c])
            buf_add_cstr(&out, entities[c]);
        else
            buf_add_char(&out, (char)c);
    }
    return value_string(buf_str(&out));
}

static Value builtin_js(Call *call)
{
    Buf out = {.arena = call->arena};
    for (Str rest = joined_arguments(call); rest.len;) {
        uint32_t rune;
        size_t size = utf8_decode(rest, &rune);
        if (rune == '\\' || rune == '\'' || rune == '"')
            buf_printf(&out, "\\%c", (char)rune);
        else if (rune == '<' || rune == '>' || rune == '&' || rune == '=' ||
                 (rune != 0x7F && !format_is_printable(rune)))
            buf_printf(&out, "\\u%04X", rune);
        else
            buf_add(&out, str_slice(rest, 0, size));
        rest = str_drop(rest, size);
    }
    return value_string(buf_str(&out));
}

static Value builtin_urlquery(Call *call)
{
    Str encoded = percent_encode(call->arena, joined_arguments(call), " ");
    return value_string(str_replace(call->arena, encoded, S(" "), S("+")));
}

FunctionTable escape_functions(void)
{
    static const Function functions[] = {
        VARIADIC("html", builtin_html, &go_any),
        VARIADIC("js", builtin_js, &go_any),
        VARIADIC("urlquery", builtin_urlquery, &go_any),
    };
    return (FunctionTable)FUNCTION_TABLE(functions);
}

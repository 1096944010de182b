/* Trimming, cutting, searching, quoting and indenting. Positions count bytes, as in Sprig. */
#include "base/core/unicode.h"
#include "base/core/utf8.h"
#include "template/sprig/family.h"

static size_t decode_last(Str s, uint32_t *rune)
{
    size_t size = 1;

    while (size < MIN(s.len, 4) && (s.ptr[s.len - size] & 0xC0) == 0x80)
        size++;
    if (utf8_decode(str_drop(s, s.len - size), rune) == size)
        return size;
    *rune = UTF8_REPLACEMENT;
    return 1;
}

/* With no `set`, white space. */
static bool is_in_set(uint32_t rune, const Str *set)
{
    if (!set)
        return unicode_is_space(rune);
    for (Str rest = *set; rest.len > 0;) {
        uint32_t member;
        rest = str_drop(rest, utf8_decode(rest, &member));
        if (member == rune)
            return true;
    }
    return false;
}

static Value trim_set(Call *call, Str s, const Str *set)
{
    uint64_t cost = 1 + (set ? set->len / 4 : 0);
    uint32_t rune;
    size_t size;

    for (; s.len > 0 && (size = utf8_decode(s, &rune), is_in_set(rune, set)); s = str_drop(s, size))
        call_spend(call, cost);
    for (; s.len > 0 && (size = decode_last(s, &rune), is_in_set(rune, set)); s.len -= size)
        call_spend(call, cost);
    return value_string(s);
}

static Value trim(Call *call)
{
    return trim_set(call, arg_str(call, 0), NULL);
}

static Value trim_all(Call *call)
{
    Str set = arg_str(call, 0);

    return trim_set(call, arg_str(call, 1), &set);
}

static Value trim_prefix(Call *call)
{
    return value_string(str_strip_prefix(arg_str(call, 1), arg_str(call, 0)));
}

static Value trim_suffix(Call *call)
{
    return value_string(str_strip_suffix(arg_str(call, 1), arg_str(call, 0)));
}

static Value contains(Call *call)
{
    return value_bool(str_contains(arg_str(call, 1), arg_str(call, 0)));
}

static Value has_prefix(Call *call)
{
    return value_bool(str_starts(arg_str(call, 1), arg_str(call, 0)));
}

static Value has_suffix(Call *call)
{
    return value_bool(str_ends(arg_str(call, 1), arg_str(call, 0)));
}

static Value truncate_string(Call *call)
{
    int64_t count = arg_int(call, 0);
    Str s = arg_str(call, 1);

    if (count >= 0)
        return value_string(str_slice(s, 0, (size_t)count));
    return value_string(str_drop(s, (size_t)MAX((int64_t)s.len + count, 0)));
}

static Value substring(Call *call)
{
    Str s = arg_str(call, 2);
    int64_t start = arg_int(call, 0), end = arg_int(call, 1), len = (int64_t)s.len;

    if (start < 0)
        start = 0;
    else if (end < 0 || end > len)
        end = len;
    if (start > end || end > len)
        return call_fail(call, "runtime error: slice bounds out of range [%jd:%jd] with length %zu",
                         (intmax_t)start, (intmax_t)end, s.len);
    return value_string(str_slice(s, (size_t)start, (size_t)end));
}

static Value fail_negative_count(Call *call)
{
    return call_fail(call, "strings: negative Repeat count");
}

static Value repeat(Call *call)
{
    int64_t count = arg_int(call, 0);
    Str s = arg_str(call, 1);
    Buf out = {.arena = call->arena};

    if (count < 0)
        return fail_negative_count(call);
    funcs_check_bytes(call, (uint64_t)count, s.len);
    size_t total = (size_t)count * s.len;
    buf_reserve(&out, total);
    for (buf_add(&out, str_slice(s, 0, total)); out.len < total;)
        buf_add(&out, str_slice(buf_str(&out), 0, total - out.len));
    return value_string(buf_str(&out));
}

static Value indent_after(Call *call, Str first)
{
    Str rest = arg_str(call, 1), line;
    size_t width = (size_t)arg_int(call, 0), lines = str_count_char(rest, '\n') + 1;

    if (arg_int(call, 0) < 0)
        return fail_negative_count(call);
    funcs_check_bytes(call, lines, width);
    Buf out = {.arena = call->arena};
    buf_reserve(&out, first.len + rest.len + lines * width);
    buf_add(&out, first);
    for (bool more = true; more;) {
        more = str_cut(rest, '\n', &line, &rest);
        buf_repeat(&out, ' ', width);
        buf_add(&out, (Str){line.ptr, line.len + more});
    }
    return value_string(buf_str(&out));
}

static Value indent(Call *call)
{
    return indent_after(call, S(""));
}

static Value newline_indent(Call *call)
{
    return indent_after(call, S("\n"));
}

/* An empty `old` is found before every character, and at the end. */
static Value replace(Call *call)
{
    Str old = arg_str(call, 0), replacement = arg_str(call, 1), rest = arg_str(call, 2);
    Buf out = {.arena = call->arena};
    size_t at = old.len ? str_find(rest, old) : 0;
    uint32_t rune;

    if (at == STR_NONE)
        return value_string(rest);
    while (at != STR_NONE) {
        buf_add(&out, str_slice(rest, 0, at));
        buf_add(&out, replacement);
        funcs_check_bytes(call, out.len, 1);
        rest = str_drop(rest, at + old.len);
        at = old.len ? str_find(rest, old) : rest.len ? utf8_decode(rest, &rune) : STR_NONE;
    }
    buf_add(&out, rest);
    return value_string(buf_str(&out));
}

static void append_quoted(Buf *out, Value value)
{
    format_append_quoted(out, funcs_to_string(out->arena, value));
}

static void append_single_quoted(Buf *out, Value value)
{
    buf_add_char(out, '\'');
    format_append_value(out, value);
    buf_add_char(out, '\'');
}

/* Every argument that is not nil, with spaces between. */
static Value join_arguments(Call *call, void (*append)(Buf *, Value))
{
    Buf out = {.arena = call->arena};

    for (size_t i = 0, written = 0; i < call->count; i++) {
        if (call->args[i].kind == VALUE_NIL)
            continue;
        if (written++ > 0)
            buf_add_char(&out, ' ');
        append(&out, call->args[i]);
        funcs_check_bytes(call, out.len, 1);
    }
    return value_string(buf_str(&out));
}

static Value quote(Call *call)
{
    return join_arguments(call, append_quoted);
}

static Value single_quote(Call *call)
{
    return join_arguments(call, append_single_quoted);
}

static Value cat(Call *call)
{
    return join_arguments(call, format_append_value);
}

static Value plural(Call *call)
{
    return call->args[arg_int(call, 2) == 1 ? 0 : 1];
}

static Value hello(Call *call)
{
    (void)call;
    return value_string(S("Hello!"));
}

static const Function functions[] = {
    VARIADIC_THAT(TRAIT_PRINTS, "cat", cat, &go_any),
    FUNCTION("contains", contains, &go_string, &go_string),
    FUNCTION("hasPrefix", has_prefix, &go_string, &go_string),
    FUNCTION("hasSuffix", has_suffix, &go_string, &go_string),
    FUNCTION("hello", hello, NULL),
    FUNCTION_THAT(TRAIT_INDENTS, "indent", indent, &go_int, &go_string),
    FUNCTION_THAT(TRAIT_INDENTS | TRAIT_STARTS_LINE, "nindent", newline_indent, &go_int,
                  &go_string),
    FUNCTION("plural", plural, &go_string, &go_string, &go_int),
    VARIADIC_THAT(TRAIT_PRINTS | TRAIT_QUOTES | TRAIT_ONE_LINE, "quote", quote, &go_any),
    FUNCTION("repeat", repeat, &go_int, &go_string),
    FUNCTION_THAT(TRAIT_EDITS, "replace", replace, &go_string, &go_string, &go_string),
    VARIADIC_THAT(TRAIT_PRINTS | TRAIT_QUOTES, "squote", single_quote, &go_any),
    FUNCTION_THAT(TRAIT_EDITS, "substr", substring, &go_int, &go_int, &go_string),
    FUNCTION_THAT(TRAIT_EDITS | TRAIT_TRIMS, "trim", trim, &go_string),
    FUNCTION_THAT(TRAIT_EDITS, "trimAll", trim_all, &go_string, &go_string),
    FUNCTION_THAT(TRAIT_EDITS, "trimall", trim_all, &go_string, &go_string),
    FUNCTION_THAT(TRAIT_EDITS, "trimPrefix", trim_prefix, &go_string, &go_string),
    FUNCTION_THAT(TRAIT_EDITS, "trimSuffix", trim_suffix, &go_string, &go_string),
    FUNCTION_THAT(TRAIT_EDITS, "trunc", truncate_string, &go_int, &go_string),
};

const FunctionTable funcs_strings = FUNCTION_TABLE(functions);

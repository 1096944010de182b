/* Abbreviating and wrapping text, and dropping its spaces. */
#include "base/core/unicode.h"
#include "base/core/utf8.h"
#include "template/sprig/family.h"

enum { DOTS = 3 };

/* `width` is more than DOTS. */
static Str cut_right(Arena *a, Str s, size_t width)
{
    return s.len <= width ? s : str_concat(a, str_slice(s, 0, width - DOTS), S("..."));
}

static Value abbreviate(Call *call)
{
    if (arg_int(call, 0) <= DOTS)
        return call->args[1];
    return value_string(cut_right(call->arena, arg_str(call, 1), (size_t)arg_int(call, 0)));
}

static Value abbreviate_both(Call *call)
{
    int64_t offset = arg_int(call, 0), width = arg_int(call, 1);
    Str s = arg_str(call, 2);

    if (width <= DOTS || (offset > 0 && width <= 2 * DOTS) || (int64_t)s.len <= width)
        return call->args[2];
    offset = MIN(offset, (int64_t)s.len - (width - DOTS));
    if (offset <= DOTS + 1)
        return value_string(cut_right(call->arena, s, (size_t)width));
    Str kept = cut_right(call->arena, str_drop(s, (size_t)offset), (size_t)width - DOTS);
    return value_string(str_concat(call->arena, S("..."), kept));
}

static Value wrap_text(Call *call, Str rest, Str newline, bool cuts_words)
{
    size_t width = (size_t)MAX(arg_int(call, 0), 1);
    Buf out = {.arena = call->arena};

    while (rest.len > width) {
        if (rest.ptr[0] == ' ') {
            rest = str_drop(rest, 1);
            continue;
        }
        size_t space = str_find_last_char(str_slice(rest, 0, width + 1), ' ');
        if (space == STR_NONE && !cuts_words && (space = str_find_char(rest, ' ')) == STR_NONE)
            break;
        buf_add(&out, str_slice(rest, 0, space == STR_NONE ? width : space));
        buf_add(&out, newline.len ? newline : S("\n"));
        funcs_check_bytes(call, out.len, 1);
        rest = str_drop(rest, space == STR_NONE ? width : space + 1);
    }
    buf_add(&out, rest);
    return value_string(buf_str(&out));
}

static Value wrap(Call *call)
{
    return wrap_text(call, arg_scanned(call, 1), S("\n"), false);
}

static Value wrap_with(Call *call)
{
    return wrap_text(call, arg_scanned(call, 2), arg_str(call, 1), true);
}

/* Sprig takes each byte for a Latin-1 character here, which garbles other text. */
static Value drop_spaces(Call *call, bool initials_only)
{
    Str s = arg_scanned(call, 0);
    Buf out = {.arena = call->arena};
    bool after_space = true, found_space = false;

    for (size_t i = 0; i < s.len; i++) {
        bool is_space = unicode_is_space((unsigned char)s.ptr[i]);
        if (!is_space && (after_space || !initials_only))
            utf8_append(&out, (unsigned char)s.ptr[i]);
        after_space = is_space;
        found_space |= is_space;
    }
    return value_string(found_space || initials_only ? buf_str(&out) : s);
}

static Value no_space(Call *call)
{
    return drop_spaces(call, false);
}

static Value initials(Call *call)
{
    return drop_spaces(call, true);
}

static const Function functions[] = {
    FUNCTION_THAT(TRAIT_EDITS, "abbrev", abbreviate, &go_int, &go_string),
    FUNCTION("abbrevboth", abbreviate_both, &go_int, &go_int, &go_string),
    FUNCTION("initials", initials, &go_string),
    FUNCTION_THAT(TRAIT_EDITS, "nospace", no_space, &go_string),
    FUNCTION("wrap", wrap, &go_int, &go_string),
    FUNCTION("wrapWith", wrap_with, &go_int, &go_string, &go_string),
};

const FunctionTable funcs_words = FUNCTION_TABLE(functions);

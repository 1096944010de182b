/* Conversions between strings, numbers and lists, and the functions that offer them. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "template/sprig/family.h"
#include "template/time/value.h"

Str funcs_to_string(Arena *a, Value value)
{
    return value.kind == VALUE_BYTES ? value_str(value) : format_value(a, value);
}

typedef enum { PARSED, NOT_A_NUMBER, OUT_OF_RANGE } Parsed;

static unsigned take_base_prefix(Str *digits)
{
    if (digits->len < 2 || digits->ptr[0] != '0')
        return 10;
    char letter = digits->len > 2 ? char_lower(digits->ptr[1]) : 0;
    *digits = str_drop(*digits, letter == 'x' || letter == 'b' || letter == 'o' ? 2 : 1);
    return letter == 'x' ? 16 : letter == 'b' ? 2 : 8;
}

/* Base 0 reads as Go source does: 0x1F, 0755, 1_000. */
static Parsed parse_int(Str text, unsigned base, int64_t *out)
{
    bool negative = str_starts(text, S("-")), as_source = base == 0;
    Str digits = str_drop(text, negative || str_starts(text, S("+")));
    uint64_t size = 0, most = (uint64_t)INT64_MAX + negative;

    if (as_source)
        base = take_base_prefix(&digits);
    for (size_t i = 0; i < digits.len; i++) {
        if (as_source && digits.ptr[i] == '_' && (i > 0 || base != 10) && i + 1 < digits.len)
            i++;
        unsigned digit = (unsigned)char_hex_value(digits.ptr[i]);
        if (digit >= base)
            return NOT_A_NUMBER;
        if (size > (most - digit) / base) {
            *out = negative ? INT64_MIN : INT64_MAX;
            return OUT_OF_RANGE;
        }
        size = size * base + digit;
    }
    *out = (int64_t)(negative ? -size : size);
    return digits.len > 0 ? PARSED : NOT_A_NUMBER;
}

int64_t funcs_parse_decimal(Str text)
{
    int64_t number;

    return parse_int(text, 10, &number) == NOT_A_NUMBER ? 0 : number;
}

/* "12.00" counts as an integer; "12.5" and "12." do not. */
static Str without_zero_fraction(Str text)
{
    size_t end = text.len;

    while (end > 0 && text.ptr[end - 1] == '0')
        end--;
    return end > 0 && end < text.len && text.ptr[end - 1] == '.' ? str_slice(text, 0, end - 1)
                                                                 : text;
}

int64_t funcs_to_int(Value value)
{
    int64_t number;

    switch (value.kind) {
    case VALUE_BOOL:
        return value.as.b;
    case VALUE_INT:
        return value.type == &go_duration ? 0 : value.as.i;
    case VALUE_UINT:
        return (int64_t)value.as.u;
    case VALUE_FLOAT:
        return fabs(value.as.f) < 0x1p63 ? (int64_t)value.as.f : INT64_MIN;
    case VALUE_STRING:
        return parse_int(without_zero_fraction(value_str(value)), 0, &number) == PARSED ? number
                                                                                        : 0;
    default:
        return 0;
    }
}

/* strtod, less what Go refuses: spaces, nan(...), a signed NaN, hexadecimal with no exponent.
 * Go also takes underscores between digits. */
static double parse_float(Arena *a, Str text)
{
    Str lower = str_lower(a, text);
    Str unsigned_part = str_drop(lower, str_starts(lower, S("-")) || str_starts(lower, S("+")));
    bool is_hex = str_starts(unsigned_part, S("0x"));
    char *end;

    if (text.len == 0 || char_is_space(text.ptr[0]) || is_hex != str_contains(lower, S("p")) ||
        (str_contains(lower, S("nan")) && lower.len != 3))
        return 0;
    for (size_t i = 0; i < lower.len; i++) {
        bool between =
            i > 0 &&
            (is_hex ? char_hex_value(lower.ptr[i + 1]) >= 0 && char_is_alnum(lower.ptr[i - 1])
                    : char_is_digit(lower.ptr[i - 1]) && char_is_digit(lower.ptr[i + 1]));
        if (lower.ptr[i] == '_' && !between)
            return 0;
    }
    Str digits = str_copy(a, str_replace(a, lower, S("_"), S("")));
    errno = 0;
    double number = strtod(digits.ptr, &end);
    return end != digits.ptr + digits.len || (errno == ERANGE && isinf(number)) ? 0 : number;
}

double funcs_to_float(Arena *a, Value value)
{
    if (value.kind == VALUE_FLOAT)
        return value.as.f;
    if (value.kind == VALUE_UINT)
        return (double)value.as.u;
    if (value.kind == VALUE_STRING)
        return parse_float(a, value_str(value));
    return (double)funcs_to_int(value);
}

bool funcs_as_list(Arena *a, Value value, Value *list)
{
    *list = value;
    if (value.kind == VALUE_BYTES) {
        Value *items = NEW_ARRAY(a, Value, value.len);
        for (size_t i = 0; i < value.len; i++)
            items[i] = value_uint(&go_uint8, (unsigned char)value.as.text[i]);
        *list = value_list(&go_list, items, value.len);
    }
    return list->kind == VALUE_LIST;
}

ListBuilder funcs_to_strings(Arena *a, Value value)
{
    ListBuilder strings = {0};
    Value list;

    if (!funcs_as_list(a, value, &list))
        list = value_list(&go_list, &value, 1);
    for (size_t i = 0; i < list.len; i++) {
        Value item = list.as.items[i];
        if (item.kind != VALUE_NIL)
            list_push(a, &strings,
                      item.type == &go_string ? item : value_string(funcs_to_string(a, item)));
    }
    return strings;
}

Value funcs_string_list(Arena *a, const StrVec *strings)
{
    Value *items = NEW_ARRAY(a, Value, strings->len);

    for (size_t i = 0; i < strings->len; i++)
        items[i] = value_string(strings->items[i]);
    return value_list(&go_string_list, items, strings->len);
}

bool funcs_assert_type(Call *call, Value value, const GoType *type)
{
    if (value.type != type)
        call_fail(call, "interface conversion: interface {} is %s, not %s",
                  value.kind == VALUE_NIL ? "nil" : value_type_name(value), type->name);
    return value.type == type;
}

static Value to_string(Call *call)
{
    return value_string(funcs_to_string(call->arena, call->args[0]));
}

static Value to_strings(Call *call)
{
    ListBuilder strings = funcs_to_strings(call->arena, call->args[0]);

    call_spend(call, 2 * strings.len);
    return call->args[0].type == &go_string_list ? call->args[0]
                                                 : list_finish(&go_string_list, &strings);
}

static Value to_int(Call *call)
{
    return value_int(funcs_to_int(call->args[0]));
}

static Value to_int64(Call *call)
{
    return value_int64(funcs_to_int(call->args[0]));
}

static Value to_float64(Call *call)
{
    return value_float(funcs_to_float(call->arena, call->args[0]));
}

static Value ascii_to_int(Call *call)
{
    return value_int(funcs_parse_decimal(arg_str(call, 0)));
}

static Value from_octal(Call *call)
{
    int64_t number;

    return value_int64(
        parse_int(format_value(call->arena, call->args[0]), 8, &number) == PARSED ? number : 0);
}

static const Function functions[] = {
    FUNCTION_THAT(TRAIT_EDITS, "atoi", ascii_to_int, &go_string),
    FUNCTION_THAT(TRAIT_EDITS, "float64", to_float64, &go_any),
    FUNCTION_THAT(TRAIT_EDITS | TRAIT_ONE_LINE, "int", to_int, &go_any),
    FUNCTION_THAT(TRAIT_EDITS | TRAIT_ONE_LINE, "int64", to_int64, &go_any),
    FUNCTION("toDecimal", from_octal, &go_any),
    FUNCTION_THAT(TRAIT_EDITS, "toString", to_string, &go_any),
    FUNCTION("toStrings", to_strings, &go_any),
};

const FunctionTable funcs_convert = FUNCTION_TABLE(functions);

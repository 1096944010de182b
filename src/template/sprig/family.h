/* What the files of this folder share. Each holds one family of functions and its table. */
#ifndef PREFLIGHT_TEMPLATE_SPRIG_FAMILY_H
#define PREFLIGHT_TEMPLATE_SPRIG_FAMILY_H

#include "base/core/buf.h"
#include "syntax/time/datetime.h"
#include "template/engine/format.h"
#include "template/sprig/funcs.h"

extern const FunctionTable funcs_case, funcs_certificates, funcs_convert, funcs_dates,
    funcs_decimal, funcs_dicts, funcs_digests, funcs_formats, funcs_formats_helm4, funcs_lists,
    funcs_logic, funcs_math, funcs_merge, funcs_passwords, funcs_paths, funcs_random, funcs_regex,
    funcs_semver, funcs_split, funcs_strings, funcs_urls, funcs_words;

static inline Str arg_str(const Call *call, size_t index)
{
    return value_str(call->args[index]);
}

/* For text that is read a character at a time, which costs a step for each. */
static inline Str arg_scanned(Call *call, size_t index)
{
    call_spend(call, call->args[index].len);
    return arg_str(call, index);
}

static inline int64_t arg_int(const Call *call, size_t index)
{
    return call->args[index].as.i;
}

/* Sprig's loose conversions. They never fail: what is not a number gives 0. */
Str funcs_to_string(Arena *a, Value value);
int64_t funcs_to_int(Value value);
double funcs_to_float(Arena *a, Value value);
/* A new []string of a list's items that are not nil, or of a single value. */
ListBuilder funcs_to_strings(Arena *a, Value value);
/* Go's strconv.ParseInt with the error dropped: 0 for bad text, the nearest int64 on overflow. */
int64_t funcs_parse_decimal(Str text);

/* A slice of any type as a VALUE_LIST; false for other values. */
bool funcs_as_list(Arena *a, Value value, Value *list);
Value funcs_string_list(Arena *a, const StrVec *strings);

/* Go's type assertion: false, with the call failed, unless `value` has exactly that type. */
bool funcs_assert_type(Call *call, Value value, const GoType *type);

/* These unwind when `count` times `size` is past FUNCS_MAX_BYTES, or `count` past FUNCS_MAX_ITEMS.
 */
void funcs_check_bytes(const Call *call, uint64_t count, uint64_t size);
void funcs_check_items(const Call *call, uint64_t count);

/* Whether to give a stand-in for a key or a hash that is slow by design, and worth `steps`. */
bool funcs_skips_slow_work(Call *call, uint64_t steps);

/* From the system, or repeatable in a deterministic render. */
Str funcs_random_bytes(Call *call, size_t count);
Time funcs_now(Call *call);

#endif

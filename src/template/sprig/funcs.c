/* The list of families, and the budgets that they share. */
#include "base/core/effort.h"
#include "base/core/guard.h"
#include "template/sprig/family.h"

void funcs_register(FunctionSet *set, int helm_version)
{
    static const FunctionTable *const families[] = {
        &funcs_case,  &funcs_certificates, &funcs_convert,   &funcs_dates,   &funcs_decimal,
        &funcs_dicts, &funcs_digests,      &funcs_formats,   &funcs_lists,   &funcs_logic,
        &funcs_math,  &funcs_merge,        &funcs_passwords, &funcs_paths,   &funcs_random,
        &funcs_regex, &funcs_semver,       &funcs_split,     &funcs_strings, &funcs_urls,
        &funcs_words,
    };

    for (size_t i = 0; i < COUNT(families); i++)
        function_set_add(set, *families[i]);
    if (helm_version >= 4)
        function_set_add(set, funcs_formats_helm4);
}

void funcs_check_bytes(const Call *call, uint64_t count, uint64_t size)
{
    if (size > 0 && count > FUNCS_MAX_BYTES / size)
        guard_fail("`%s` would pass the limit of %d MiB for one string", call->function->name,
                   FUNCS_MAX_BYTES >> 20);
    if (count * size > 1 << 20)
        effort_spend(count * size / 6, "building long strings");
}

bool funcs_skips_slow_work(Call *call, uint64_t steps)
{
    if (call->deterministic)
        return true;
    call_spend(call, steps);
    if (call->put_off)
        *call->put_off = true;
    return call->put_off != NULL;
}

void funcs_check_items(const Call *call, uint64_t count)
{
    if (count > FUNCS_MAX_ITEMS)
        guard_fail("`%s` would pass the limit of %d items for one list", call->function->name,
                   FUNCS_MAX_ITEMS);
}

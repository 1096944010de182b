/* Reads the minor number from the forms that distributions give their versions. */
#include "kube/version.h"

bool kube_version_minor(Str text, int *minor)
{
    Str rest = str_strip_prefix(text, S("v"));
    if (!str_starts(rest, S("1.")))
        return false;
    rest = str_drop(rest, 2);

    size_t digits = str_leading_digits(rest);
    uint64_t number;
    if (!str_to_u64(str_slice(rest, 0, digits), &number))
        return false;
    if (digits < rest.len && str_find_char(S(".-+"), rest.ptr[digits]) == STR_NONE)
        return false;
    *minor = (int)MIN(number, KUBE_NEVER - 1);
    return true;
}

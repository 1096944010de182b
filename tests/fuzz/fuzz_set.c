/* The --set flags, one argument a line. Not --set-file, which opens what it is told to. */
#include "helm/chart/set.h"
#include "helm/chart/values.h"
#include "tests/fuzz/harness.h"

static void fuzz(Arena *a, Str input)
{
    static const SetKind kinds[] = {SET_TYPED, SET_STRING, SET_JSON, SET_LITERAL};
    HelmError error;
    for (size_t i = 0; i < COUNT(kinds); i++) {
        Value values = values_empty(a);
        for (Str rest = input, line; str_next_line(&rest, &line);)
            if (kinds[i] == SET_JSON && str_starts(line, S("{")))
                set_merge_json(a, line, &values, &error);
            else
                set_apply(a, kinds[i], line, values, &error);
    }
}

/* Searches the generated registry. */
#include "lint/rule_names.h"

#include "base/core/suggest.h"
#include "lint/engine.h"

Str lint_nearest_rule(Str typed)
{
    Suggestion nearest = {.wanted = typed};
    for (size_t i = 0; i < lint_check_count; i++)
        suggest_offer(&nearest, str_from(lint_checks[i]->id));
    return nearest.best;
}

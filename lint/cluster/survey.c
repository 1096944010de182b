/* Builds the survey on first use. */
#include "lint/cluster/survey.h"

static void *build(Lint *lint, Arena *a)
{
    return survey_new(a, lint->context->packs, lint->context->facts, &lint->release->objects,
                      lint->release->namespace);
}

Survey *lint_survey(Lint *lint)
{
    return lint_shared(lint, "survey", build);
}

/* Most releases have nothing that an operator reads, and need not have the packs parsed. */
static bool may_configure_operator(Lint *lint, Arena *a)
{
    Map asked = {0};
    VEC_EACH (each, &lint->release->objects) {
        const Object *object = *each;
        KubeApi api;
        bool is_settings = object_is(object, "", "ConfigMap");
        if (!is_settings && object_api(object, &api))
            continue;
        Str word = is_settings ? object->name : object->group;
        if (map_add(a, &asked, word) &&
            packs_naming(a, lint->context->packs, "operators", word).len)
            return true;
    }
    return false;
}

static void *plan(Lint *lint, Arena *a)
{
    PlannedOperands *planned = NEW(a, PlannedOperands);
    if (may_configure_operator(lint, a))
        *planned = operands_plan(lint_survey(lint));
    return planned;
}

const PlannedOperands *lint_operands(Lint *lint)
{
    return lint_shared(lint, "operands", plan);
}

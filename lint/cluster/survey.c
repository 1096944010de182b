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

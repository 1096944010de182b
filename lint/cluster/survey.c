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
    if (lint->context->facts->given || may_configure_operator(lint, a))
        *planned = operands_plan(lint_survey(lint));
    return planned;
}

const PlannedOperands *lint_operands(Lint *lint)
{
    return lint_shared(lint, "operands", plan);
}

void lint_focus_operand(Lint *lint, const PlannedOperand *planned)
{
    lint_focus(lint, planned->stand_in ? planned->stand_in->pod->owner : planned->source);
}

/* The release is not to blame for the cluster's object, and has no line of it to show. */
void diag_settle_operand(Lint *lint, Diag *d, const PlannedOperand *planned)
{
    if (planned->stand_in || planned->operand->unconfirmed)
        d->severity = MIN(d->severity, SEVERITY_WARNING);
    if (planned->stand_in)
        diag_note(d, "the settings are those of the cluster's %.*s",
                  STR_ARG(object_title(lint->arena, planned->source)));
}

Span operand_span(const PlannedOperand *planned, Span setting)
{
    return planned->stand_in ? container_span(planned->stand_in) : setting;
}

/* Asks the surroundings, which read files only then. */
#include "lint/schema/outside.h"

#include "cluster/facts/facts.h"
#include "invocation/surroundings.h"
#include "lint/schema/kind_schema.h"

/* A CRD's group has a dot. */
static bool is_custom(const Object *object)
{
    return str_has_char(object->group, '.') && !kube_group_is_builtin(object->group);
}

const Object *outside_crd(const Lint *lint, const Object *object)
{
    Repository *repository = lint->context->repository;
    if (!repository || !is_custom(object))
        return NULL;
    const Object *crd = repository->crd(repository, object->group, object->version, object->kind);
    return crd && crd_serves_version(crd, object->version) ? crd : NULL;
}

Schema outside_schema(const Lint *lint, const Object *object)
{
    SchemaFolders *folders = lint->context->schemas;
    if (!folders)
        return (Schema){0};
    const Node *json = folders->find(folders, object->group, object->version, object->kind);
    return schema_from_json(json, NULL);
}

/* An outline does not count: it knows only where the main fields belong. */
static bool is_covered(const Lint *lint, const Object *object)
{
    KindSource source = kind_schema(lint, object).source;
    return source != KIND_UNKNOWN && source != KIND_FROM_OUTLINE;
}

void outside_count_uncovered(Lint *lint, const Object *object)
{
    Report *report = lint->report;
    bool is_to_apply = !object->live && (!object->partial || object->is_asset);
    if (report && is_to_apply && is_custom(object) && !is_covered(lint, object))
        VEC_PUSH(report->arena, &report->schemaless, str_copy(report->arena, object->kind));
}

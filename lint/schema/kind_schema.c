/* The sources of a schema, the most trusted first. */
#include "lint/schema/kind_schema.h"

#include "cluster/packs/outline.h"
#include "kube/apis.h"
#include "kube/crd.h"
#include "lint/schema/outside.h"
#include "lint/schema/walk.h"

KindSchema kind_schema(const Lint *lint, const Object *object)
{
    KubeApi api;
    if (object_api(object, &api))
        return (KindSchema){KIND_BUILT_IN, api.schema};

    const Object *crd = walk_find_crd(lint, object);
    Schema schema = crd_schema(crd, object->version);
    if (schema_is_known(schema))
        return (KindSchema){KIND_FROM_CRD, schema, crd};

    schema = walk_cluster_schema(lint, object);
    if (schema_is_known(schema))
        return (KindSchema){KIND_FROM_CLUSTER, schema};

    schema = outside_schema(lint, object);
    if (schema_is_known(schema))
        return (KindSchema){KIND_FROM_FOLDER, schema};

    schema = outline_schema(lint->arena, lint->context->packs, object->api_version, object->kind);
    return (KindSchema){schema_is_known(schema) ? KIND_FROM_OUTLINE : KIND_UNKNOWN, schema};
}

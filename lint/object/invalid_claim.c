/* What every claim for storage must say, wherever it is written, and what a volume must. */
#include "kube/quantity.h"
#include "lint/schema/fields.h"

static void check_claim(Lint *lint, const Node *claim)
{
    const Node *modes = node_at(claim, "spec.accessModes");
    const Node *size = node_at(claim, "spec.resources.requests.storage");
    Quantity amount;
    if (field_require(lint, claim, "spec.accessModes", "in a claim") && node_count(modes) > 1 &&
        field_lists(modes, "ReadWriteOncePod"))
        with_help(lint_report(lint, field_span(modes),
                              "`ReadWriteOncePod` cannot go with other access modes"),
                  "keep `ReadWriteOncePod` alone, or remove it");
    if (node_is_null(size))
        field_require(lint, claim, "spec.resources.requests.storage", "in a claim");
    else if (node_quantity(size, &amount) && quantity_sign(amount) == 0)
        with_help(lint_report(lint, size->span, "a claim must ask for more than 0 bytes"),
                  "ask for a size such as `1Gi`");
}

static void check_volume(Lint *lint, const Node *spec)
{
    if (node_is_map(node_get(spec, "capacity")))
        field_require(lint, spec, "capacity.storage", "in a PersistentVolume");
    if (node_is_map(node_get(spec, "local")) && node_is_null(node_get(spec, "nodeAffinity")))
        field_require(lint, spec, "nodeAffinity", "for a local volume");
}

static void visit(Lint *lint, const Object *object)
{
    if (!object_is_new_and_whole(object))
        return;
    if (object_is(object, "", "PersistentVolumeClaim"))
        check_claim(lint, object->root);
    if (object_is(object, "", "PersistentVolume"))
        check_volume(lint, node_get(object->root, "spec"));
    if (!object->pod)
        return;
    const Node *templates = node_at(object->root, "spec.volumeClaimTemplates");
    const Node *volumes = node_get(object->pod->spec, "volumes");
    NODE_EACH_ITEM (template, templates)
        check_claim(lint, template);
    NODE_EACH_ITEM (volume, volumes)
        if (node_is_map(node_at(volume, "ephemeral.volumeClaimTemplate.spec")))
            check_claim(lint, node_at(volume, "ephemeral.volumeClaimTemplate"));
}

const Check check_invalid_claim = {
    .id = "invalid-claim",
    .severity = SEVERITY_ERROR,
    .summary = "a claim or a volume lacks its size, its access modes or its node",
    .why = "The API server refuses the claim. An older server accepts a StatefulSet with such a "
           "template, and then no pod of it is ever made.",
    .bad = "spec:\n  resources: {requests: {storage: 1Gi}}",
    .good = "spec:\n  accessModes: [ReadWriteOnce]\n  resources: {requests: {storage: 1Gi}}",
    .on_object = visit,
};

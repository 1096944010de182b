/* Where pods and claims name other objects. */
#include "lint/cluster/references.h"

#include "base/core/map.h"

#define REFUSED "its pods will be refused"
#define STUCK "its pods cannot start"

static const ReferenceKind account = {"", "ServiceAccount", "serviceaccounts", true, REFUSED};
static const ReferenceKind config_map = {"", "ConfigMap", "configmaps", true, STUCK};
static const ReferenceKind secret = {"", "Secret", "secrets", true, STUCK};
static const ReferenceKind pull_secret = {"", "Secret", "secrets", true,
                                          "a private image cannot be pulled"};
static const ReferenceKind claim = {"", "PersistentVolumeClaim", "persistentvolumeclaims", true,
                                    "its pods will stay Pending"};
static const ReferenceKind runtime_class = {"node.k8s.io", "RuntimeClass", "runtimeclasses", false,
                                            REFUSED};
static const ReferenceKind priority_class = {"scheduling.k8s.io", "PriorityClass",
                                             "priorityclasses", false, REFUSED};
static const ReferenceKind storage_class = {"storage.k8s.io", "StorageClass", "storageclasses",
                                            false, "the claim will stay Pending"};

typedef struct {
    Arena *arena;
    References found;
} Finder;

static void add(Finder *f, const ReferenceKind *kind, const Node *holder, const char *field)
{
    const Node *name = node_get(holder, field);
    if (node_text(name).len && !node_is_true(node_get(holder, "optional")))
        VEC_PUSH(f->arena, &f->found, (Reference){kind, name, kind == &pull_secret});
}

static void add_volume(Finder *f, const Node *volume)
{
    const Node *sources = node_at(volume, "projected.sources");
    add(f, &config_map, node_get(volume, "configMap"), "name");
    add(f, &secret, node_get(volume, "secret"), "secretName");
    add(f, &claim, node_get(volume, "persistentVolumeClaim"), "claimName");
    NODE_EACH_ITEM (source, sources) {
        add(f, &config_map, node_get(source, "configMap"), "name");
        add(f, &secret, node_get(source, "secret"), "name");
    }
}

static void add_container(Finder *f, const Node *container, Map *mounted)
{
    const Node *env = node_get(container, "env"), *sources = node_get(container, "envFrom");
    const Node *mounts = node_get(container, "volumeMounts");
    const Node *devices = node_get(container, "volumeDevices");
    NODE_EACH_ITEM (variable, env) {
        add(f, &config_map, node_at(variable, "valueFrom.configMapKeyRef"), "name");
        add(f, &secret, node_at(variable, "valueFrom.secretKeyRef"), "name");
    }
    NODE_EACH_ITEM (source, sources) {
        add(f, &config_map, node_get(source, "configMapRef"), "name");
        add(f, &secret, node_get(source, "secretRef"), "name");
    }
    NODE_EACH_ITEM (mount, mounts)
        map_add(f->arena, mounted, node_text_at(mount, "name"));
    NODE_EACH_ITEM (device, devices)
        map_add(f->arena, mounted, node_text_at(device, "name"));
}

static bool is_claim_template(const Object *object, Str name)
{
    const Node *templates = node_at(object->root, "spec.volumeClaimTemplates");
    NODE_EACH_ITEM (template, templates) {
        if (str_eq(node_text_at(template, "metadata.name"), name))
            return true;
    }
    return false;
}

static void add_pod(Finder *f, const Pod *pod)
{
    const Node *spec = pod->spec, *volumes = node_get(spec, "volumes");
    const Node *pull_secrets = node_get(spec, "imagePullSecrets");
    const char *field =
        node_text_at(spec, "serviceAccountName").len ? "serviceAccountName" : "serviceAccount";
    Map mounted = {0};
    if (!str_is(node_text_at(spec, field), "default"))
        add(f, &account, spec, field);
    if (!STR_IN(node_text_at(spec, "priorityClassName"), "system-node-critical",
                "system-cluster-critical"))
        add(f, &priority_class, spec, "priorityClassName");
    add(f, &runtime_class, spec, "runtimeClassName");
    VEC_EACH (container, &pod->containers)
        add_container(f, container->node, &mounted);
    /* The kubelet sets up only the volumes that are used; the scheduler looks at every claim. */
    NODE_EACH_ITEM (volume, volumes) {
        Str name = node_text_at(volume, "name");
        if ((map_has(&mounted, name) || node_get(volume, "persistentVolumeClaim")) &&
            !is_claim_template(pod->owner, name))
            add_volume(f, volume);
    }
    NODE_EACH_ITEM (each, pull_secrets)
        add(f, &pull_secret, each, "name");
}

ClaimSpecs claim_specs_of(Arena *a, const Object *object)
{
    ClaimSpecs specs = {0};
    const Node *templates = node_at(object->root, "spec.volumeClaimTemplates");
    const Node *volumes = object->pod ? node_get(object->pod->spec, "volumes") : NULL;
    if (object_is(object, "", "PersistentVolumeClaim") && node_get(object->root, "spec"))
        VEC_PUSH(a, &specs, node_get(object->root, "spec"));
    NODE_EACH_ITEM (template, templates) {
        if (object_is(object, "apps", "StatefulSet") && node_get(template, "spec"))
            VEC_PUSH(a, &specs, node_get(template, "spec"));
    }
    NODE_EACH_ITEM (volume, volumes) {
        const Node *spec = node_at(volume, "ephemeral.volumeClaimTemplate.spec");
        if (spec)
            VEC_PUSH(a, &specs, spec);
    }
    return specs;
}

References references_of(Arena *a, const Object *object)
{
    Finder f = {.arena = a};
    if (object->pod)
        add_pod(&f, object->pod);
    ClaimSpecs claims = claim_specs_of(a, object);
    VEC_EACH (spec, &claims) {
        if (!node_text_at(*spec, "volumeName").len)
            add(&f, &storage_class, *spec, "storageClassName");
    }
    return f.found;
}

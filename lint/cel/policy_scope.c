/* A policy sees an object at the last moment before it is stored: with what the installer, a
 * controller and the server have added to it. */
#include "lint/cel/policy_scope.h"

#include "cluster/facts/facts.h"
#include "kube/cel/view.h"
#include "kube/crd.h"
#include "lint/cel/expressions.h"
#include "lint/install/steps.h"
#include "lint/schema/walk.h"

#define BY_CONTROLLER "what a controller adds to its pods"

static const CelScope *bind(Arena *a, const CelScope *outer, Str name, CelValue value)
{
    return arena_copy(a, &(CelScope){outer, name, value}, sizeof(CelScope));
}

static CelValue text_or_unknown(Str text, Str what)
{
    return text.len ? cel_string(text) : cel_unknown(what);
}

/* Those of `keys` that the map lacks may be there. */
static void doubt_keys(Arena *a, CelMap *map, Str keys, Str why)
{
    for (Str key; str_next_word(&keys, &key);)
        if (!cel_map_field(map, key))
            cel_map_put_doubt(a, map, key, why);
}

static void doubt_pod_labels(Arena *a, CelValue metadata)
{
    doubt_keys(a, view_child(a, metadata, "labels"),
               S("pod-template-hash controller-revision-hash pod-template-generation "
                 "statefulset.kubernetes.io/pod-name apps.kubernetes.io/pod-index controller-uid "
                 "job-name batch.kubernetes.io/controller-uid batch.kubernetes.io/job-name "
                 "batch.kubernetes.io/job-completion-index"),
               S(BY_CONTROLLER));
}

static CelValue child(Arena *a, CelValue parent, const char *key)
{
    return cel_map(view_child(a, parent, key));
}

static void *find_limit_ranges(Lint *lint, Arena *a)
{
    Map *namespaces = NEW(a, Map);
    VEC_EACH (range, facts_objects(lint->context->facts, S(""), S("LimitRange")))
        map_add(a, namespaces, (*range)->namespace);
    VEC_EACH (object, &lint->release->objects)
        if (object_is(*object, "", "LimitRange"))
            map_add(a, namespaces, lint_namespace(lint, *object));
    return namespaces;
}

static CelValue view_pod(const View *view, const Object *workload)
{
    Arena *a = view->arena;
    KubeApi api;
    kube_api_find(S("v1"), S("Pod"), &api);
    CelValue pod = cel_map(NEW(a, CelMap));
    CelValue metadata = view_builtin(view, workload->pod->metadata, schema_of_metadata(), NULL);
    CelValue spec =
        view_builtin(view, workload->pod->spec, schema_child(api.schema, S("spec")), NULL);
    cel_map_set(a, (CelMap *)pod.map, S("metadata"), metadata);
    cel_map_set(a, (CelMap *)pod.map, S("spec"), spec);
    metadata = child(a, pod, "metadata");
    doubt_pod_labels(a, metadata);
    doubt_keys(a, (CelMap *)metadata.map, S("generateName ownerReferences"), S(BY_CONTROLLER));
    CelMap *fields = view_child(a, pod, "spec");
    if (object_is(workload, "apps", "DaemonSet"))
        cel_map_set(a, fields, S("affinity"), cel_unknown(S(BY_CONTROLLER)));
    if (object_is(workload, "apps", "StatefulSet"))
        doubt_keys(a, fields, S("hostname subdomain"), S(BY_CONTROLLER));
    if (node_count(node_at(workload->root, "spec.volumeClaimTemplates")))
        view_may_add_item(a, spec, "volumes", S("name projected persistentVolumeClaim"));
    return pod;
}

static CelValue view_written(Lint *lint, View *view, const Admission *request)
{
    const Object *object = request->object;
    const Node *live = request->replaced ? request->replaced->root : NULL;
    KubeApi api;
    view->is_pod = str_is(request->kind, "Pod") && !request->group.len;
    view->has_limit_range =
        view->is_pod &&
        map_has(lint_shared(lint, "limit ranges", find_limit_ranges), request->namespace);
    if (request->is_pod_of_object)
        return view_pod(view, object);
    if (object_api(object, &api))
        return view_builtin(view, object->root, api.schema, live);
    const Object *crd = walk_find_crd(lint, object);
    const Node *schema = crd_schema(crd, object->version).json;
    if (!schema)
        view->why_open = S("the defaults of a CRD that is not known");
    return view_resource(view, object->root, schema, crd && crd_drops_status(crd, object->version),
                         live);
}

/* Helm marks all that it installs, but for hooks and crds/. */
static void add_helm_marks(const Lint *lint, Arena *a, const Admission *request, CelValue metadata)
{
    const Release *release = lint->release;
    if (!install_is_by_helm(lint, request->object) || request->is_pod_of_object ||
        request->object->hooks.len || install_in_crds_folder(request->object))
        return;
    CelMap *annotations = view_child(a, metadata, "annotations");
    cel_map_set(a, view_child(a, metadata, "labels"), S("app.kubernetes.io/managed-by"),
                cel_string(S("Helm")));
    cel_map_set(a, annotations, S("meta.helm.sh/release-name"),
                text_or_unknown(release->name, S("the release's name")));
    cel_map_set(a, annotations, S("meta.helm.sh/release-namespace"),
                text_or_unknown(release->namespace, S("the namespace")));
}

static void add_server_marks(Arena *a, const Admission *request, CelValue object)
{
    CelValue unknown = cel_unknown(S(VIEW_SERVER_DEFAULT));
    CelMap *metadata = view_child(a, object, "metadata");
    cel_map_set(a, metadata, S("uid"), unknown);
    cel_map_set(a, metadata, S("creationTimestamp"), unknown);
    doubt_keys(a, metadata, S("generation managedFields finalizers"), unknown.text);
    if (!request->name.len)
        cel_map_set(a, metadata, S("name"), cel_unknown(S("a generated name")));
    if (request->namespaced != TRUTH_NO && !request->object->namespace.len)
        cel_map_set(a, metadata, S("namespace"),
                    text_or_unknown(request->namespace, S("the namespace")));
    else if (request->is_pod_of_object)
        cel_map_set(a, metadata, S("namespace"), cel_string(request->namespace));
    if (request->is_pod_of_object || object_api(request->object, &(KubeApi){0}))
        cel_map_put_doubt(a, (CelMap *)object.map, S("status"), unknown.text);
    if (request->is_pod_of_object) {
        cel_map_set(a, (CelMap *)object.map, S("apiVersion"), cel_string(request->version));
        cel_map_set(a, (CelMap *)object.map, S("kind"), cel_string(request->kind));
    } else if (object_is(request->object, "", "Namespace")) {
        cel_map_set(a, view_child(a, cel_map(metadata), "labels"), S("kubernetes.io/metadata.name"),
                    cel_string(request->name));
    } else if (object_is(request->object, "apps", "DaemonSet")) {
        cel_map_set(a, view_child(a, cel_map(metadata), "annotations"),
                    S("deprecated.daemonset.template.generation"), unknown);
    } else if (object_is(request->object, "batch", "Job")) {
        /* A Job without labels takes those of its pods. */
        doubt_keys(a, metadata, S("labels"), unknown.text);
        doubt_pod_labels(a, child(a, child(a, child(a, object, "spec"), "template"), "metadata"));
    }
}

static bool hides_all(Arena *scratch, const Node *scalar)
{
    (void)scratch;
    return scalar != NULL;
}

static CelValue view_new(Lint *lint, Arena *a, const Admission *request, bool is_masked)
{
    View view = {a, is_masked ? expression_hides_secrets : NULL, .is_written = true};
    CelValue object = view_written(lint, &view, request);
    object.origin = NULL;
    add_helm_marks(lint, a, request, child(a, object, "metadata"));
    add_server_marks(a, request, object);
    return object;
}

/* What the cluster holds has its defaults already. */
static CelValue view_stored(Arena *a, const Object *object, bool (*hides)(Arena *, const Node *))
{
    View view = {a, hides, .why_open = view_is_extract(object) ? S(VIEW_NOT_IN_SNAPSHOT) : S("")};
    CelValue value = view_custom(&view, object->root, NULL);
    /* A snapshot keeps all the labels, but few annotations. */
    if (view.why_open.len) {
        CelMap *metadata = view_child(a, value, "metadata");
        const CelEntry *annotations = cel_map_field(metadata, S("annotations"));
        if (annotations)
            view_leave_open(annotations->value, view.why_open);
        doubt_keys(a, metadata,
                   S("annotations finalizers generation generateName creationTimestamp "
                     "resourceVersion managedFields"),
                   view.why_open);
    }
    return value;
}

static CelValue view_old(Arena *a, const Admission *request, bool is_masked)
{
    if (request->replaced)
        return view_stored(a, request->replaced, is_masked ? expression_hides_text : NULL);
    return request->operation.len ? cel_null()
                                  : cel_unknown(S("the object that the upgrade replaces"));
}

static CelValue view_namespace(Arena *a, const Admission *request, bool is_masked)
{
    const Object *shipped = request->shipped_namespace, *present = request->present_namespace;
    if (request->namespaced == TRUTH_NO)
        return cel_null();
    CelValue namespace = cel_map(NEW(a, CelMap));
    if (present)
    namespace = view_stored(a, present, is_masked ? expression_hides_secrets : NULL);
    else view_leave_open(namespace, S("the Namespace, which the facts do not show"));
    CelMap *metadata = view_child(a, namespace, "metadata");
    CelMap *labels = view_child(a, cel_map(metadata), "labels");
    CelValue name = text_or_unknown(request->namespace, S("the namespace"));
    cel_map_set(a, metadata, S("name"), name);
    cel_map_set(a, labels, S("kubernetes.io/metadata.name"), name);
    if (shipped) {
        const Node *written = node_at(shipped->root, "metadata.labels");
        NODE_EACH_PAIR (label, written)
            cel_map_set(a, labels, node_text(&label->key), cel_string(node_text(&label->value)));
        view_child(a, cel_map(metadata), "annotations")->why_open =
            S("the annotations of the release's Namespace");
    }
    return namespace;
}

static CelValue group_version(Arena *a, const Admission *request, Str key, Str name)
{
    CelMap *map = NEW(a, CelMap);
    cel_map_set(a, map, S("group"), cel_string(request->group));
    cel_map_set(a, map, S("version"), cel_string(request->version));
    cel_map_set(a, map, key,
                text_or_unknown(name, S("the plural of a kind whose CRD is not known")));
    return cel_map(map);
}

static CelValue view_request(Arena *a, const Admission *request)
{
    CelMap *map = NEW(a, CelMap);
    CelValue kind = group_version(a, request, S("kind"), request->kind);
    CelValue resource = group_version(a, request, S("resource"), request->resource);
    cel_map_set(a, map, S("kind"), kind);
    cel_map_set(a, map, S("requestKind"), kind);
    cel_map_set(a, map, S("resource"), resource);
    cel_map_set(a, map, S("requestResource"), resource);
    cel_map_set(a, map, S("operation"),
                text_or_unknown(request->operation, S("whether the object exists")));
    cel_map_set(a, map, S("name"), text_or_unknown(request->name, S("a generated name")));
    cel_map_set(a, map, S("dryRun"), cel_bool(false));
    cel_map_set(a, map, S("userInfo"), cel_unknown(S("who installs it")));
    doubt_keys(a, map, S("uid options"), S("the options of the request"));
    if (request->namespaced != TRUTH_NO)
        cel_map_set(a, map, S("namespace"),
                    text_or_unknown(request->namespace, S("the namespace")));
    else if (object_is(request->object, "", "Namespace"))
        doubt_keys(a, map, S("namespace"), S("the path of the request"));
    return cel_map(map);
}

const CelScope *policy_scope_of_request(Lint *lint, Arena *a, const Admission *request,
                                        bool is_masked)
{
    const CelScope *scope =
        bind(a, NULL, S("authorizer"), cel_unknown(S("`authorizer`, which only the server has")));
    scope = bind(a, scope, S("namespaceObject"), view_namespace(a, request, is_masked));
    scope = bind(a, scope, S("request"), view_request(a, request));
    scope = bind(a, scope, S("oldObject"), view_old(a, request, is_masked));
    return bind(a, scope, S("object"), view_new(lint, a, request, is_masked));
}

static CelValue view_params(Lint *lint, Arena *a, const Object *params, bool is_masked)
{
    bool (*hides)(Arena *, const Node *) =
        object_is(params, "", "Secret") ? hides_all : expression_hides_secrets;
    if (params->live)
        return view_stored(a, params, is_masked ? hides : NULL);
    /* It was written by hand, so the server has yet to default it. */
    View view = {a, is_masked ? hides : NULL};
    KubeApi api;
    if (object_api(params, &api))
        return view_builtin(&view, params->root, api.schema, NULL);
    return view_custom(&view, params->root,
                       crd_schema(walk_find_crd(lint, params), params->version).json);
}

const CelScope *policy_scope_of_policy(Lint *lint, Arena *a, const CelScope *outer,
                                       const Object *policy, const Object *params, bool is_masked)
{
    CelMap *variables = NEW(a, CelMap);
    const CelScope *scope =
        bind(a, outer, S("params"), params ? view_params(lint, a, params, is_masked) : cel_null());
    scope = bind(a, scope, S("variables"), cel_map(variables));
    /* The server evaluates one when it is first read. A fault is a value, so this is the same. */
    const Node *definitions = node_at(policy->root, "spec.variables");
    NODE_EACH_ITEM (definition, definitions) {
        CelResult result = expression_evaluate(lint, a, node_get(definition, "expression"), scope);
        if (!result.value.origin)
            result.value.origin = result.place;
        cel_map_set(a, variables, node_text_at(definition, "name"), result.value);
    }
    return scope;
}

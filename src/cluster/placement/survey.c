/* Describes and places each workload of a release. */
#include "cluster/placement/survey.h"

static bool demands_windows(const Requirements *all)
{
    VEC_EACH (requirement, all) {
        if (str_ends(requirement->key, S("kubernetes.io/os")) && requirement->op == REQUIRE_IN &&
            !requirement_accepts(requirement, S("linux")))
            return true;
    }
    return false;
}

/* `C:\var\lib\kubelet` is on no Linux node. */
static bool mounts_a_drive(const Node *spec)
{
    const Node *volumes = node_get(spec, "volumes");
    NODE_EACH_ITEM (volume, volumes) {
        Str path = node_text_at(volume, "hostPath.path");
        if (path.len > 2 && char_is_alpha(path.ptr[0]) && path.ptr[1] == ':')
            return true;
    }
    return false;
}

static bool is_windows(const Workload *workload)
{
    const Node *spec = workload->pod->spec;
    bool every_term = workload->constraints->terms.len > 0;
    VEC_EACH (term, &workload->constraints->terms)
        every_term = every_term && demands_windows(term);
    return every_term || mounts_a_drive(spec) ||
           demands_windows(&workload->constraints->selector) ||
           str_is(node_text_at(spec, "os.name"), "windows") ||
           node_is_true(node_at(spec, "securityContext.windowsOptions.hostProcess"));
}

const Object *survey_runtime_class(Survey *survey, const Pod *pod)
{
    Str name = node_text_at(pod->spec, "runtimeClassName");
    const Object *own = name.len ? survey_find(survey, S("RuntimeClass"), S(""), name) : NULL;
    return own ? own : facts_find(survey->facts, S("node.k8s.io"), S("RuntimeClass"), S(""), name);
}

static bool tolerates_resources(Survey *survey)
{
    for (size_t i = 0; survey->facts->given && i < survey_distributions(survey)->len; i++)
        if (survey_distributions(survey)->items[i]->tolerates_resources)
            return true;
    return false;
}

/* The scheduler sees a pod after admission; the DaemonSet controller goes by the template. */
static const Constraints *admitted_constraints(Survey *survey, const Pod *pod)
{
    Arena *a = survey->arena;
    Constraints *c = constraints_read(a, pod, survey->facts);
    if (c->daemon)
        return c;
    const Object *class = survey_runtime_class(survey, pod);
    size_t own = c->selector.len;
    if (class)
        constraints_merge(a, c, node_get(class->root, "scheduling"), survey->facts);
    for (size_t i = own; i < c->selector.len; i++)
        c->selector.items[i].at = node_get(pod->spec, "runtimeClassName")->span;
    VEC_EACH (request, &c->requests) {
        if (resource_is_extended(request->name) && tolerates_resources(survey))
            VEC_PUSH(a, &c->tolerations, (Toleration){request->name, S(""), S("NoSchedule"), true});
    }
    return c;
}

/* Lets the packs' conditions see what the release's ConfigMaps tell the pod's components. */
static void attach_config_files(Survey *survey, const Workload *workload)
{
    StrVec *files = NEW(survey->arena, StrVec);
    const Node *volumes = node_get(workload->pod->spec, "volumes");
    NODE_EACH_ITEM (volume, volumes) {
        Str name = node_text_at(volume, "configMap.name");
        const Object *map =
            name.len ? survey_find(survey, S("ConfigMap"), workload->namespace, name) : NULL;
        const Node *data = map ? node_get(map->root, "data") : NULL;
        NODE_EACH_PAIR (file, data)
            VEC_PUSH(survey->arena, files, node_text(&file->value));
    }
    VEC_EACH (part, &workload->parts)
        part->program->config_files = files;
}

Workload *survey_describe(Survey *survey, const Object *object)
{
    Arena *a = survey->arena;
    Workload *workload = NEW(a, Workload);
    *workload = (Workload){
        .object = object,
        .pod = object->pod,
        .namespace = object->namespace.len ? object->namespace : survey->namespace,
        .parts = recognise_pod(a, survey->packs, object->pod),
        .constraints = admitted_constraints(survey, object->pod),
        .installed = object->live,
        .dormant = object_is_dormant(object),
    };
    workload->windows = is_windows(workload);
    if (workload->parts.len)
        attach_config_files(survey, workload);
    return workload;
}

/* `kubectl get all` lists a Deployment's ReplicaSets and Pods too; the Deployment speaks for them.
 */
static bool is_spoken_for(Survey *survey, const Object *object)
{
    const Node *owners = node_at(object->root, "metadata.ownerReferences");
    NODE_EACH_ITEM (owner, owners) {
        if (survey_find(survey, node_text_at(owner, "kind"), object->namespace,
                        node_text_at(owner, "name")))
            return true;
    }
    return false;
}

Survey *survey_new(Arena *a, const Packs *packs, const Facts *facts, const Objects *objects,
                   Str namespace)
{
    Survey *survey = NEW(a, Survey);
    *survey = (Survey){
        .arena = a, .packs = packs, .facts = facts, .objects = objects, .namespace = namespace};
    Map seen = {0};
    for (size_t i = 0; i < objects->len; i++) {
        const Object *object = objects->items[i];
        bool is_patch = object->partial && !object->is_asset;
        if (!object->pod || is_patch || str_is(object->kind, "PodTemplate") ||
            is_spoken_for(survey, object))
            continue;
        Workload *workload = survey_describe(survey, object);
        if (facts_know_nodes(facts))
            workload->fit = placement_fit(a, workload->constraints, facts);
        VEC_PUSH(a, &survey->workloads, workload);
        VEC_EACH (part, &workload->parts) {
            if (!workload->installed && map_add(a, &seen, part->component->id))
                VEC_PUSH(a, &survey->arriving, part->component);
        }
    }
    return survey;
}

const KnownLabel *survey_label(Survey *survey, Str key)
{
    Arena *a = survey->arena;
    if (!map_has(&survey->labels, key))
        map_put(a, &survey->labels, str_copy(a, key), packs_label(a, survey->packs, key));
    return map_get(&survey->labels, key);
}

const Platforms *survey_platforms(Survey *survey)
{
    if (!survey->platforms)
        survey->platforms = platforms_gather(survey->arena, survey->packs);
    return survey->platforms;
}

const Objects *objects_filed_under(const Map *index, Str key)
{
    static const Objects none;
    const Objects *objects = map_get(index, key);
    return objects ? objects : &none;
}

static Str identity(Arena *a, Str kind, Str namespace, Str name)
{
    return str_join(a, (Str[]){kind, namespace, name}, 3, S(" "));
}

/* Each object is filed under its namespace, and under `*` for a question that names none. */
static void index_objects(Survey *survey)
{
    Arena *a = survey->arena;
    VEC_EACH (each, survey->objects) {
        const Str namespaces[] = {str_or((*each)->namespace, survey->namespace), S("*")};
        for (size_t i = 0; i < COUNT(namespaces); i++) {
            MapEntry *entry = map_entry(a, &survey->by_name,
                                        identity(a, (*each)->kind, namespaces[i], (*each)->name));
            entry->value = entry->value ? entry->value : *each;
        }
    }
}

const Object *survey_find(Survey *survey, Str kind, Str namespace, Str name)
{
    Arena *a = survey->arena;
    if (!survey->by_name.len)
        index_objects(survey);
    ArenaMark mark = arena_mark(a);
    const Object *found =
        map_get(&survey->by_name, identity(a, kind, str_or(namespace, S("*")), name));
    if (!found)
        found = map_get(&survey->by_name, identity(a, kind, S(""), name));
    arena_rewind(a, mark);
    return found;
}

const Distributions *survey_distributions(Survey *survey)
{
    if (!survey->distributions) {
        Distributions found =
            platform_of_cluster(survey->arena, survey_platforms(survey), survey->facts);
        survey->distributions = arena_copy(survey->arena, &found, sizeof found);
    }
    return survey->distributions;
}

const Distributions *survey_node_distributions(Survey *survey, const ClusterNode *node)
{
    if (!survey->node_distributions)
        survey->node_distributions =
            NEW_ARRAY(survey->arena, Distributions, survey->facts->nodes.len);
    Distributions *found = &survey->node_distributions[node->index];
    if (found->len)
        return found;
    VEC_EACH (distribution, &survey_platforms(survey)->distributions) {
        if (platform_node_is(*distribution, node))
            VEC_PUSH(survey->arena, found, *distribution);
    }
    return found;
}

bool workload_is_ready(const Workload *workload)
{
    const Node *status = node_get(workload->object->root, "status");
    int64_t ready = 0;
    node_int(node_get(status, workload->constraints->daemon ? "numberReady" : "readyReplicas"),
             &ready);
    return workload->installed && ready > 0;
}

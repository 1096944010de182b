/* Joins pods and events to their workloads, and leaves out failures that are over. */
#include "cluster/symptoms/health.h"

static Str key_of(Arena *a, Str kind, Str namespace, Str name)
{
    return str_join(a, (Str[]){namespace, kind, name}, 3, S("/"));
}

/* The ReplicaSet `web-5d8f7c` is the Deployment `web`'s. */
static Str key_of_reference(Arena *a, const Node *reference, Str namespace)
{
    Str kind = node_text_at(reference, "kind"), name = node_text_at(reference, "name");
    if (!str_is(kind, "ReplicaSet"))
        return key_of(a, kind, namespace, name);
    return key_of(a, S("Deployment"), namespace, str_slice(name, 0, str_find_last_char(name, '-')));
}

Str health_key(Arena *a, const Object *object)
{
    return key_of(a, object->kind, object->namespace, object->name);
}

Str health_owner_key(Arena *a, const Object *object)
{
    const Node *owner = node_item(node_at(object->root, "metadata.ownerReferences"), 0);
    return key_of_reference(a, owner, object->namespace);
}

Str health_event_key(Arena *a, const Object *event)
{
    const Node *about = node_get(event->root, event->group.len ? "regarding" : "involvedObject");
    return key_of_reference(a, about, event->namespace);
}

const Node *health_condition(const Object *object, const char *type, const char *status)
{
    const Node *conditions = node_at(object->root, "status.conditions");
    NODE_EACH_ITEM (condition, conditions) {
        if (str_is(node_text_at(condition, "type"), type))
            return str_is(node_text_at(condition, "status"), status) ? condition : NULL;
    }
    return NULL;
}

static const Objects *filed_under(const Map *index, Str key)
{
    static const Objects none;
    const Objects *found = map_get(index, key);
    return found ? found : &none;
}

const Objects *health_events(Arena *a, const Health *health, Str kind, Str namespace, Str name)
{
    return filed_under(&health->events, key_of(a, kind, namespace, name));
}

static bool is_in_phase(const Object *pod, const char *phase)
{
    return str_is(node_text_at(pod->root, "status.phase"), phase);
}

static bool is_being_deleted(const Object *object)
{
    return !node_is_null(node_at(object->root, "metadata.deletionTimestamp"));
}

static bool is_down(const Object *pod)
{
    if (is_being_deleted(pod) || is_in_phase(pod, "Succeeded"))
        return false;
    return is_in_phase(pod, "Pending") || is_in_phase(pod, "Failed") ||
           health_condition(pod, "Ready", "False");
}

static int64_t number_at(const Object *object, const char *path, int64_t absent)
{
    node_int(node_at(object->root, path), &absent);
    return absent;
}

/* False if its controller has not looked at it. */
static bool read_counts(Patient *patient)
{
    const Object *o = patient->object;
    if (str_is(o->kind, "Job")) {
        patient->has_failed = health_condition(o, "Failed", "True");
        return true;
    }
    if (!node_at(o->root, "status.observedGeneration"))
        return false;
    bool is_daemon = str_is(o->kind, "DaemonSet");
    patient->wanted = is_daemon ? number_at(o, "status.desiredNumberScheduled", 0)
                                : number_at(o, "spec.replicas", 1);
    patient->ready = number_at(o, is_daemon ? "status.numberReady" : "status.readyReplicas", 0);
    return true;
}

/* An evicted pod stays listed long after another has taken its place. */
static void add_down_pods(Arena *a, Patient *patient, const Objects *pods, bool is_counted)
{
    bool is_whole = is_counted && patient->ready >= patient->wanted && !patient->has_failed;
    const Object *o = patient->object;
    bool is_between_tries =
        str_is(o->kind, "Job") && !object_is_dormant(o) && !number_at(o, "status.ready", 0);
    VEC_EACH (pod, pods) {
        bool is_replaced = is_in_phase(*pod, "Failed") && is_whole && !is_between_tries;
        if (is_down(*pod) && !is_replaced)
            VEC_PUSH(a, &patient->down, *pod);
    }
}

/* A CronJob names its Jobs for their minute, and only the last says how it does now. */
static Map last_jobs(Arena *a, const Objects *objects)
{
    Map last = {0};
    VEC_EACH (job, objects) {
        if (!object_is(*job, "batch", "Job"))
            continue;
        MapEntry *entry = map_entry(a, &last, health_owner_key(a, *job));
        const Object *other = entry->value;
        if (!other || str_cmp(other->name, (*job)->name) < 0)
            entry->value = *job;
    }
    return last;
}

static bool is_past_run(Arena *a, const Map *last, const Object *object)
{
    Str owner = health_owner_key(a, object);
    return str_contains(owner, S("/CronJob/")) && map_get(last, owner) != object;
}

static bool is_workload(const Object *object)
{
    return object->pod && STR_IN(object->kind, "DaemonSet", "Deployment", "StatefulSet", "Job");
}

Health health_of(Arena *a, const Objects *objects)
{
    Health health = {0};
    Map pods = {0}, workloads = {0}, last = last_jobs(a, objects);
    VEC_EACH (each, objects) {
        Object *o = *each;
        if (object_is(o, "", "Pod") && o->pod)
            objects_file_under(a, &pods, health_owner_key(a, o), o);
        else if (str_is(o->kind, "Event") && str_is(node_text_at(o->root, "type"), "Warning"))
            objects_file_under(a, &health.events, health_event_key(a, o), o);
        else if (is_workload(o))
            map_add(a, &workloads, health_key(a, o));
    }
    VEC_EACH (each, objects) {
        Object *o = *each;
        Patient patient = {o};
        if (is_workload(o) && !is_being_deleted(o) && !is_past_run(a, &last, o)) {
            bool is_counted = read_counts(&patient);
            health.unreported += !is_counted;
            add_down_pods(a, &patient, filed_under(&pods, health_key(a, o)), is_counted);
        } else if (object_is(o, "", "Pod") && o->pod && is_down(o) &&
                   !map_has(&workloads, health_owner_key(a, o))) {
            VEC_PUSH(a, &patient.down, o);
        }
        bool is_short = patient.ready < patient.wanted || patient.has_failed;
        if (patient.down.len || is_short)
            VEC_PUSH(a, &health.patients, patient);
    }
    return health;
}

/* A status is worded as `kubectl describe` words it, so that one phrase serves both. */
#include "cluster/symptoms/testimony.h"

#include "kube/redacted.h"

static void add(Testimony *t, const char *source, Speaker speaker, Str said)
{
    Arena *a = t->text.arena;
    said = str_trim(said);
    if (!said.len)
        return;
    VEC_PUSH(a, &t->statements, (Statement){source, speaker, t->text.len, t->text.len + said.len});
    buf_add(&t->text, str_replace(a, said, S("\n"), S(" ")));
    buf_add_char(&t->text, '\n');
}

/* Of a state, a condition or an event: "Reason: message". */
static void add_reason(Testimony *t, const char *source, Speaker speaker, const Node *holder)
{
    Str reason = node_text_at(holder, "reason");
    Str message = str_or(node_text_at(holder, "message"), node_text_at(holder, "note"));
    Str between = reason.len && message.len ? S(": ") : S("");
    add(t, source, speaker, str_join(t->text.arena, (Str[]){reason, message}, 2, between));
}

static void add_end(Testimony *t, const Node *terminated)
{
    if (!terminated)
        return;
    Str reason = node_text_at(terminated, "reason"), code = node_text_at(terminated, "exitCode");
    add(t, "the kubelet", SAID_BY_KUBERNETES,
        str_format(t->text.arena, "Reason: %.*s Exit Code: %.*s", STR_ARG(reason), STR_ARG(code)));
    Str message = node_text_at(terminated, "message");
    if (!str_is(message, KUBE_REDACTED))
        add(t, "its last message", said_at_end(reason), message);
}

static Str waiting_reason(const Node *status)
{
    return node_text_at(status, "state.waiting.reason");
}

static bool has_failed(const Node *status)
{
    const Node *ended = node_at(status, "state.terminated");
    if (ended)
        return !str_is(node_text_at(ended, "exitCode"), "0");
    return !STR_IN(waiting_reason(status), "", "ContainerCreating", "PodInitializing");
}

/* The first container that has failed; else the first that runs and is not ready. */
static const Node *status_at_fault(const Object *pod)
{
    const char *const lists[] = {"status.initContainerStatuses", "status.containerStatuses"};
    const Node *unready = NULL;
    for (size_t i = 0; i < COUNT(lists); i++) {
        const Node *statuses = node_at(pod->root, lists[i]);
        NODE_EACH_ITEM (status, statuses) {
            if (has_failed(status))
                return status;
            bool runs = node_at(status, "state.running");
            if (!unready && runs && !node_is_true(node_get(status, "ready")))
                unready = status;
        }
    }
    return unready;
}

static void add_container(Testimony *t, const Object *pod, const Node *status)
{
    VEC_EACH (container, &pod->pod->containers)
        if (str_eq(container->name, node_text_at(status, "name")))
            t->container = container;
    const Node *waiting = node_at(status, "state.waiting");
    const Node *earlier = node_at(status, "lastState.terminated");
    const Node *ended = node_at(status, "state.terminated");
    /* A container that now waits for an image no longer fails as it did when it last ran. */
    bool end_counts = !waiting || str_is(waiting_reason(status), "CrashLoopBackOff");
    if (end_counts)
        add_end(t, ended ? ended : earlier);
    add_reason(t, "the kubelet", SAID_BY_KUBERNETES, waiting);
    t->is_failure |= has_failed(status);
    t->has_log = end_counts;
    t->log_is_previous = waiting != NULL;
}

/* Events are kept for an hour, so some tell of a step that the pod has since got past. */
static bool is_current(const Object *event, const Object *pod, const Node *status)
{
    Str reason = node_text_at(event->root, "reason");
    Str uid = node_text_at(event->root, "involvedObject.uid");
    Str own_uid = node_text_at(pod->root, "metadata.uid");
    if (uid.len && own_uid.len && !str_eq(uid, own_uid))
        return false;
    if (str_is(reason, "FailedScheduling"))
        return !node_text_at(pod->pod->spec, "nodeName").len;
    if (!status)
        return true;
    if (str_is(reason, "Failed"))
        return str_contains(waiting_reason(status), S("Image"));
    return said_in_event(reason) == SAID_BY_PROGRAM;
}

static void add_event(Testimony *t, const Object *event)
{
    add_reason(t, "an event", said_in_event(node_text_at(event->root, "reason")), event->root);
}

static void add_claim_events(Testimony *t, const Health *health, const Object *pod)
{
    const Node *volumes = node_get(pod->pod->spec, "volumes");
    NODE_EACH_ITEM (volume, volumes) {
        Str claim = node_text_at(volume, "persistentVolumeClaim.claimName");
        VEC_EACH (event, health_events(t->text.arena, health, S("PersistentVolumeClaim"),
                                       pod->namespace, claim))
            add_event(t, *event);
    }
}

Testimony testimony_of_pod(Arena *a, const Health *health, const Object *pod)
{
    Testimony t = {.text = {a}};
    const Node *unscheduled = health_condition(pod, "PodScheduled", "False");
    const Node *status = status_at_fault(pod);
    add_reason(&t, "the kubelet", SAID_BY_KUBERNETES, node_get(pod->root, "status"));
    add_reason(&t, "the scheduler", SAID_BY_KUBERNETES, unscheduled);
    t.is_failure = str_is(node_text_at(unscheduled, "reason"), "Unschedulable") ||
                   str_is(node_text_at(pod->root, "status.phase"), "Failed");
    if (status)
        add_container(&t, pod, status);
    const Objects *events = health_events(a, health, pod->kind, pod->namespace, pod->name);
    VEC_EACH (event, events) {
        if (!is_current(*event, pod, status))
            continue;
        add_event(&t, *event);
        t.is_failure |= str_starts(node_text_at((*event)->root, "reason"), S("Failed"));
    }
    if (unscheduled)
        add_claim_events(&t, health, pod);
    /* No statement: it is there for the symptoms that hold only for some program. */
    VEC_EACH (container, &pod->pod->containers)
        buf_printf(&t.text, "Image: %.*s\n", STR_ARG(container->image));
    return t;
}

Testimony testimony_of_workload(Arena *a, const Health *health, const Object *workload)
{
    Testimony t = {.text = {a}};
    const Node *refusal = health_condition(workload, "ReplicaFailure", "True");
    const Node *failure = health_condition(workload, "Failed", "True");
    add_reason(&t, "its controller", SAID_BY_KUBERNETES, refusal ? refusal : failure);
    t.is_failure = refusal || failure;
    const Objects *events =
        health_events(a, health, workload->kind, workload->namespace, workload->name);
    VEC_EACH (event, events) {
        add_event(&t, *event);
        t.is_failure |= str_is(node_text_at((*event)->root, "reason"), "FailedCreate");
    }
    return t;
}

void testimony_add_log(Testimony *testimony, Str log)
{
    for (Str line; str_next_line(&log, &line);)
        add(testimony, "its log", SAID_BY_PROGRAM, line);
}

const Statement *testimony_statement_at(const Testimony *testimony, size_t offset)
{
    VEC_EACH (statement, &testimony->statements)
        if (statement->start <= offset && offset < statement->end)
            return statement;
    return NULL;
}

/* Objects that kubectl printed are judged by their status. All else is searched as text, which
 * needs no layout: a `describe` reads the same with its indentation lost. */
#include "input/drivers/paste.h"

#include "base/os/file.h"
#include "cluster/symptoms/health.h"
#include "cluster/symptoms/symptoms.h"
#include "input/drivers/drivers.h"
#include "lint/engine.h"

static bool has_status(const Object *object)
{
    bool is_judged = STR_IN(object->kind, "Pod", "DaemonSet", "Deployment", "StatefulSet", "Job");
    return is_judged && object->pod && node_count(node_get(object->root, "status"));
}

/* None, unless the whole text is objects: a log may happen to be YAML too. */
static Objects read_objects(Arena *a, const Source *source)
{
    YamlDocuments documents = {0};
    YamlError error;
    Objects objects = {0};
    bool may_be_objects = str_contains(source->text, S("apiVersion"));
    if (!may_be_objects || !yaml_load_all(a, source_span(source), &documents, &error))
        return objects;
    VEC_EACH (document, &documents) {
        if (document->duplicate_count || !node_get(document->root, "kind"))
            return (Objects){0};
        objects_from_document(a, document, &objects);
    }
    return objects;
}

static Evidence read_evidence(Arena *a, const Source *source)
{
    Evidence evidence = {0};
    Objects objects = read_objects(a, source);
    Map judged = {0};
    VEC_EACH (object, &objects)
        if (has_status(*object))
            map_add(a, &judged, health_key(a, *object));
    if (!judged.len) {
        VEC_PUSH(a, &evidence.texts, source_span(source));
        return evidence;
    }
    evidence.objects = objects;
    VEC_EACH (each, &objects) {
        const Object *o = *each;
        const Node *status = node_get(o->root, "status");
        bool is_stray_event = str_is(o->kind, "Event") && !map_has(&judged, health_event_key(a, o));
        /* An operator writes its errors there. A DaemonSet that wants no pod lacks none. */
        bool status_is_text = !has_status(o) || str_is(o->kind, "DaemonSet");
        if (is_stray_event)
            VEC_PUSH(a, &evidence.texts, o->root->span);
        else if (status && status_is_text)
            VEC_PUSH(a, &evidence.texts, status->span);
    }
    return evidence;
}

/* A finding in free text points into a copy that is masked already, as its message is. Masking it
 * once more, as a file of settings, would hide the name of a pod such as `agent-x7k2p`. */
static void add_findings(Report *report, const Diags *diags, const Source *source)
{
    VEC_EACH (each, &diags->list) {
        const Diag *d = *each;
        Finding *f = report_add_diag(report, d);
        if (d->at.source == source)
            continue;
        f->message = str_copy(report->arena, d->message);
        f->help = str_copy(report->arena, d->help);
        f->notes = strvec_copy(report->arena, &d->notes);
    }
    VEC_EACH (gap, &diags->unchecked)
        report_unchecked(report, gap->what, "%.*s", STR_ARG(gap->why));
}

void paste_diagnose(Arena *a, const Context *context, const Source *source, Report *report)
{
    Evidence evidence = read_evidence(a, source);
    Diags diags = {.arena = a};
    lint_evidence(lint_new(context, NULL, &diags), &evidence);
    add_findings(report, &diags, source);
    bool is_understood = diags.list.len || evidence.objects.len;
    report->checked.files += is_understood;
    report->checked.objects += evidence.objects.len;
    if (!str_trim(source->text).len)
        report_failure(report, source->path, "it is empty");
    else if (!is_understood)
        report_failure(report, source->path,
                       "no known symptom is in this text, which does not mean that all is well; "
                       "try `kubectl describe pod`, the container's log, or `preflight check "
                       "--installed --logs`");
}

void paste_check(Arena *a, const Context *context, const Input *input, Report *report)
{
    Str why;
    const Source *source = file_load_argument(a, input->path, &why);
    if (source)
        paste_diagnose(a, context, source, report);
    else
        report_failure(report, input->path, "%.*s", STR_ARG(why));
}

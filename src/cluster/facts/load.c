/* Reads facts files, and files their objects by kind, namespace and name. */
#include "cluster/facts/index.h"

#include "base/os/file.h"
#include "kube/version.h"

Facts *facts_new(Arena *a)
{
    Facts *facts = NEW(a, Facts);
    facts->arena = a;
    facts->index = NEW(a, FactsIndex);
    return facts;
}

KindFacts *facts_kind(Facts *facts, Str kind)
{
    return MAP_ENSURE(facts->arena, &facts->index->kinds, kind, KindFacts);
}

static GroupObjects *group_objects(Arena *a, KindFacts *kind, Str group)
{
    GroupObjects *found = kind->groups;
    while (found && !str_eq(found->group, group))
        found = found->next;
    if (!found) {
        found = NEW(a, GroupObjects);
        *found = (GroupObjects){.group = group, .next = kind->groups};
        kind->groups = found;
    }
    return found;
}

static void add_object(Facts *facts, Object *object)
{
    Arena *a = facts->arena;
    KindFacts *kind = facts_kind(facts, object->kind);
    GroupObjects *group = group_objects(a, kind, object->group);
    MapEntry *known =
        map_entry(a, MAP_ENSURE(a, &group->by_namespace, object->namespace, Map), object->name);
    if (known->value) {
        *(Object *)known->value = *object;
        return;
    }
    known->value = object;
    VEC_PUSH(a, &group->objects, object);

    if (object_is(object, "", "Namespace")) {
        map_add(a, &facts->index->namespaces, object->name);
        return;
    }
    map_add(a, &kind->complete_in, object->namespace);
    if (object->namespace.len)
        map_add(a, &facts->index->namespaces, object->namespace);
}

static bool add_item(Facts *facts, const Node *root, const Object *list, RecordError *error)
{
    Arena *a = facts->arena;
    if (!node_is_map(root))
        return record_fail(a, error, root->span, "facts are Kubernetes objects, and this is %s",
                           node_kind_name(root));
    if (str_starts(node_text_at(root, "apiVersion"), S("preflight/")))
        return facts_read_own(facts, root, error);

    Object *object = object_new(a, root, root->span);
    if (list && !object->kind.len) {
        /* The API server leaves the kind out of the items of a NodeList. */
        object->kind = str_strip_suffix(list->kind, S("List"));
        object->group = list->group;
    }
    if (STR_IN(object->kind, "ClusterFacts", "HostFacts"))
        return record_check_version(a, root, error);
    if (!object->kind.len || !object->name.len)
        return record_fail(a, error, root->span,
                           "this is not a Kubernetes object: it has no `%s`. Facts come from "
                           "`preflight facts` or `kubectl get -o yaml`",
                           object->kind.len ? "metadata.name" : "kind");
    add_object(facts, object);
    return true;
}

static bool add_root(Facts *facts, const Node *root, RecordError *error)
{
    if (!str_ends(node_text_at(root, "kind"), S("List")) || !node_get(root, "items"))
        return add_item(facts, root, NULL, error);
    const Object *list = object_new(facts->arena, root, root->span);
    const Node *items = node_get(root, "items");
    NODE_EACH_ITEM (item, items) {
        if (!add_item(facts, item, list, error))
            return false;
    }
    return true;
}

bool facts_add_document(Facts *facts, const YamlDocument *document, Report *report)
{
    RecordError error;
    facts->given = true;
    if (add_root(facts, document->root, &error))
        return true;
    report_failure(report, record_error_place(facts->arena, &error), "%.*s",
                   STR_ARG(error.message));
    return false;
}

bool facts_add_source(Facts *facts, const Source *source, Report *report)
{
    YamlDocuments documents = {0};
    YamlError syntax;
    if (!yaml_load_all(facts->arena, source_span(source), &documents, &syntax)) {
        report_failure(report, record_error_place(facts->arena, &(RecordError){.at = syntax.at}),
                       "the facts are not valid YAML or JSON: %.*s",
                       STR_ARG(yaml_error_cause(&syntax)));
        return false;
    }
    if (!documents.len) {
        report_failure(report, source->path, "the facts file is empty");
        return false;
    }
    VEC_EACH (document, &documents) {
        if (!facts_add_document(facts, document, report))
            return false;
    }
    return true;
}

bool facts_add_file(Facts *facts, Str path, Report *report)
{
    Str why;
    const Source *source = file_load_argument(facts->arena, path, &why);
    if (!source) {
        report_failure(report, path, "cannot read the facts: %.*s", STR_ARG(why));
        return false;
    }
    return facts_add_source(facts, source, report);
}

static void index_crds(Facts *facts)
{
    Arena *a = facts->arena;
    facts->crds = *facts_objects(facts, S("apiextensions.k8s.io"), S("CustomResourceDefinition"));
    VEC_EACH (crd, &facts->crds) {
        Str plural, group;
        str_cut((*crd)->name, '.', &plural, &group);
        Map *names = MAP_ENSURE(a, &facts->index->crds, group, Map);
        Str kind = node_text_at((*crd)->root, "spec.names.kind");
        map_put(a, names, plural, *crd);
        map_put(a, names, kind, *crd);
    }
}

/* The control plane is never older than a kubelet. */
static Str newest_kubelet(const Facts *facts)
{
    Str newest = {0};
    int best = -1, minor;
    VEC_EACH (node, &facts->nodes) {
        if (kube_version_minor((*node)->kubelet_version, &minor) && minor > best) {
            best = minor;
            newest = (*node)->kubelet_version;
        }
    }
    return newest;
}

void facts_finish(Facts *facts)
{
    index_crds(facts);
    facts_build_nodes(facts);
    if (!facts->version.len)
        facts->version = newest_kubelet(facts);
}

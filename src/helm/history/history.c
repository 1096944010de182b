/* Finds a release's revisions by their labels, and unpacks one: base64, gzip, JSON. */
#include "helm/history/history.h"

#include <stdlib.h>

#include "base/archive/tar.h"
#include "base/core/encoding.h"
#include "cluster/client/live.h"
#include "cluster/facts/facts.h"
#include "diag/unknowns.h"
#include "helm/chart/values.h"
#include "template/marshal/codec.h"

static Str label(const Object *record, const char *key)
{
    return node_text(node_get(node_at(record->root, "metadata.labels"), key));
}

static int64_t revision_of(const Object *record)
{
    int64_t revision = 0;
    if (record)
        str_to_i64(label(record, "version"), &revision);
    return revision;
}

static void find_revisions(const Context *context, Str kind, HelmHistory *history)
{
    const Options *options = context->options;
    const Object *last = NULL, *deployed = NULL;
    VEC_EACH (each, facts_objects(context->facts, S(""), kind)) {
        const Object *record = *each;
        if (!str_eq(record->namespace, options->namespace) ||
            !str_is(label(record, "owner"), "helm") ||
            !str_eq(label(record, "name"), options->release))
            continue;
        if (revision_of(record) > revision_of(last))
            last = record;
        if (str_is(label(record, "status"), "deployed") &&
            revision_of(record) > revision_of(deployed))
            deployed = record;
    }
    if (!last)
        return;
    history->exists = TRUTH_YES;
    history->last_revision = revision_of(last);
    history->last_status = label(last, "status");
    history->has_current = deployed || STR_IN(history->last_status, "failed", "superseded");
    history->record = deployed ? deployed : last;
}

/* Why a release may exist though the facts show no revision of it; empty if it cannot. */
static Str why_unseen(Arena *a, const Context *context)
{
    const Facts *facts = context->facts;
    Str namespace = context->options->namespace;
    if (STR_IN(str_from(getenv("HELM_DRIVER")), "sql", "memory"))
        return S("HELM_DRIVER keeps releases outside the cluster");
    if (!facts_list_complete(facts, S("Secret"), namespace))
        return facts_why_unknown(a, facts, S("Secret"), namespace);
    /* Facts that were written by hand have no discovery, and list the Secrets that pods use. */
    return facts_discovery(facts) ? S("") : S(WHY_NOT_LIVE);
}

HelmHistory *history_find(Arena *a, const Context *context)
{
    const Options *options = context->options;
    HelmHistory *history = NEW(a, HelmHistory);
    if (!context->facts->given)
        history->why = S(WHY_NO_CLUSTER);
    else if (!options->release.len)
        history->why = S("the release's name is not known; pass --release");
    else if (!options->namespace.len)
        history->why = S(WHY_NO_NAMESPACE);
    if (history->why.len)
        return history;

    find_revisions(context, S("Secret"), history);
    if (!history->record)
        find_revisions(context, S("ConfigMap"), history);
    history->why = history->record ? S(WHY_NOT_LIVE) : why_unseen(a, context);
    if (!history->why.len)
        history->exists = TRUTH_NO;
    return history;
}

static bool unpack(Arena *a, const Object *record, Value *release)
{
    Str text = node_text_at(record->root, "data.release"), why;
    if (str_is(record->kind, "Secret") && !base64_decode(a, text, &text, NULL))
        return false;
    if (!base64_decode(a, text, &text, NULL))
        return false;
    Stream json = tar_decompress(a, stream_from_memory(a, text), (TarLimits){0});
    return stream_read_all(a, json, HISTORY_RECORD_LIMIT, &text, &why) &&
           codec_from_json(a, text, release, &why) && release->kind == VALUE_MAP;
}

static Str text_at(Value release, Str path)
{
    const Value *value = values_at(release, path);
    return value && value->kind == VALUE_STRING ? value_str(*value) : S("");
}

/* As a values file of their own, so that a finding has a line to point at, masked like any other.
 */
static bool read_values(Arena *a, const Value *recorded, Str path, Value *out)
{
    *out = values_empty(a);
    if (!recorded || recorded->kind != VALUE_MAP)
        return true;
    Str text, why;
    YamlDocuments documents = {0};
    HelmError error;
    return codec_to_yaml(a, *recorded, &text, &why) &&
           values_parse(a, source_new(a, path, text), false, &documents, &error) &&
           values_from_documents(a, &documents, out->lineage, out, &error);
}

static Str identity(Arena *a, const Object *object, Str namespace)
{
    KubeApi api;
    bool is_cluster_wide = object_api(object, &api) && !api.namespaced;
    Str parts[] = {object->api_version, object->kind, object->name,
                   is_cluster_wide ? S("") : str_or(object->namespace, namespace)};
    return str_join(a, parts, COUNT(parts), S(" "));
}

static bool read_manifest(Arena *a, Str text, Str namespace, HelmHistory *history)
{
    YamlDocuments documents = {0};
    YamlError error;
    if (!yaml_load_all(a, source_span(source_new(a, S("cluster"), text)), &documents, &error))
        return false;
    VEC_EACH (document, &documents)
        objects_from_document(a, document, &history->manifest);
    VEC_EACH (object, &history->manifest)
        map_put(a, &history->by_identity, identity(a, *object, namespace), *object);
    return true;
}

void history_read_record(Arena *a, const Context *context, HelmHistory *history)
{
    const Object *record = history->record;
    if (!record || !context->live)
        return;
    const LiveAnswer *answer = live_read(
        context->live, (LiveQuery){S("v1"), record->kind, record->namespace, record->name});
    history->why = str_or(answer->why, S("Helm's record of the release cannot be unpacked"));
    Value release;
    if (!answer->objects.len || !unpack(a, answer->objects.items[0], &release))
        return;
    Str folder = str_format(a, "cluster/%.*s/Release/%.*s", STR_ARG(record->namespace),
                            STR_ARG(context->options->release));
    history->was_server_side = str_is(text_at(release, S("apply_method")), "ssa");
    history->is_read =
        read_values(a, values_at(release, S("config")), str_concat(a, folder, S("/given-values")),
                    &history->given) &&
        read_values(a, values_at(release, S("chart.values")),
                    str_concat(a, folder, S("/chart-values")), &history->defaults) &&
        read_manifest(a, text_at(release, S("manifest")), record->namespace, history);
}

const Object *history_object(Arena *a, const HelmHistory *history, const Object *object,
                             Str namespace)
{
    return map_get(&history->by_identity, identity(a, object, namespace));
}

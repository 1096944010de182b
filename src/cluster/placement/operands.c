/* Reads an operator's settings, and builds from them as much of each workload as placing it takes.
 */
#include "cluster/placement/operands.h"

#include "base/core/effort.h"
#include "base/os/path.h"
#include "cluster/placement/supply.h"
#include "kube/kustomize/tree.h"
#include "kube/placeholder.h"
#include "kube/redacted.h"

typedef struct {
    Survey *survey;
    const Object *source;
    const Container *maker; /* NULL if the operator is not in the release */
} Reader;

Operators operators_known(Arena *a, const Packs *packs)
{
    Operators all = {0};
    PackList list = packs_with(a, packs, "operators");
    VEC_EACH (pack, &list) {
        VEC_EACH (maker, &(*pack)->operators)
            VEC_PUSH(a, &all, maker);
    }
    return all;
}

const Container *operator_container(const KnownOperator *maker, const Workload *workload)
{
    /* A hook or a helper DaemonSet often borrows the operator's image. */
    if (!str_is(workload->object->kind, "Deployment"))
        return NULL;
    VEC_EACH (container, &workload->pod->containers) {
        if (pattern_match_any(&maker->images, image_repository(container->image)))
            return container;
    }
    return NULL;
}

static bool is_made_from(const KnownOperand *operand, const Object *object)
{
    const OperandSource *source = operand->source;
    /* Of a cluster's own ConfigMaps, facts hold the keys and no values. */
    bool is_hollow = object->live && !object->group.len;
    return str_eq(object->kind, source->kind) && str_eq(object->group, source->group) &&
           (!source->name.len || str_eq(object->name, source->name)) && !object->partial &&
           !is_hollow;
}

static bool is_in_release(Survey *survey, const Object *object)
{
    const Object *own = survey_find(survey, object->kind, object->namespace, object->name);
    return own && str_eq(own->group, object->group);
}

Objects operand_sources(Survey *survey, const KnownOperand *operand, const Container *maker)
{
    Objects sources = {0};
    VEC_EACH (object, survey->objects) {
        if (is_made_from(operand, *object))
            VEC_PUSH(survey->arena, &sources, *object);
    }
    /* An operator that already runs has made its pods, and they are checked as they are. */
    const OperandSource *source = operand->source;
    if (!maker || maker->pod->owner->live || !source->group.len)
        return sources;
    VEC_EACH (object, facts_objects(survey->facts, source->group, source->kind)) {
        if (is_made_from(operand, *object) && !is_in_release(survey, *object))
            VEC_PUSH(survey->arena, &sources, *object);
    }
    return sources;
}

static bool is_hidden(const Node *value)
{
    return placeholder_is_marked(node_text(value)) || str_is(node_text(value), KUBE_REDACTED);
}

static const Node *item_named(const Node *list, Str name)
{
    NODE_EACH_ITEM (item, list) {
        if (str_eq(node_text_at(item, "name"), name))
            return item;
    }
    return NULL;
}

/* In a list, a step picks the item of that name: `spec.toolkit.env.CONTAINERD_SOCKET.value`. */
static SettingValue follow(const Node *node, Span start, Str path)
{
    SettingValue found = {.at = start, .name = path};
    Str step;
    while (node && str_next(&path, '.', &step)) {
        const Pair *pair = node_pair(node, step);
        found.unknown = node_get(node, "valueFrom") || is_hidden(node);
        node = pair ? &pair->value : item_named(node, step);
        if (pair)
            found.at = pair->key.span;
    }
    bool is_empty = !node_count(node) && !node_text(node).len;
    if (is_empty)
        return found;
    found.value = node;
    found.at = node->span;
    found.unknown = is_hidden(node);
    return found;
}

/* `OperatorConfig:spec.x` is read from the release's object of that kind, or the cluster's. */
static SettingValue read_path(const Reader *reader, Str path)
{
    Str kind, rest;
    if (!str_cut(path, ':', &kind, &rest))
        return follow(reader->source->root, object_span(reader->source), path);
    effort_spend(reader->survey->objects->len, "reading an operator's settings");
    VEC_EACH (object, reader->survey->objects) {
        if (str_eq((*object)->kind, kind) && str_eq((*object)->group, reader->source->group))
            return follow((*object)->root, object_span(*object), rest);
    }
    const Objects *installed = facts_objects(reader->survey->facts, reader->source->group, kind);
    SettingValue found = {.name = rest, .unknown = true};
    if (installed->len == 1)
        found = follow(installed->items[0]->root, (Span){0}, rest);
    found.at = object_span(reader->source);
    return found;
}

static SettingValue read_variable(const Reader *reader, Str name)
{
    if (!reader->maker)
        return (SettingValue){.at = object_span(reader->source), .name = name, .unknown = true};
    SettingValue found = follow(reader->maker->node, container_span(reader->maker),
                                str_format(reader->survey->arena, "env.%.*s.value", STR_ARG(name)));
    found.name = name;
    if (!found.value && node_get(reader->maker->node, "envFrom"))
        found.unknown = true;
    return found;
}

/* What is not set anywhere is reported at its last path, which is the most general. */
static SettingValue read_setting(const Reader *reader, const OperatorSetting *setting)
{
    SettingValue found = {.at = object_span(reader->source)};
    VEC_EACH (path, &setting->from) {
        found = read_path(reader, *path);
        if (found.value || found.unknown)
            return found;
    }
    if (!setting->env.len)
        return found;
    SettingValue variable = read_variable(reader, setting->env);
    return variable.value || variable.unknown || !setting->from.len ? variable : found;
}

static bool passes(const Reader *reader, const SettingTest *test)
{
    if (!test->values.len) {
        /* `ofedDriver: {}` asks for the driver too. */
        const Node *written =
            node_at(reader->source->root, str_cstr(reader->survey->arena, test->path));
        return node_is_map(written) || read_path(reader, test->path).value;
    }
    const Node *value = read_path(reader, test->path).value;
    bool flag;
    if (node_bool(value, &flag))
        return strvec_has(&test->values, flag ? S("true") : S("false"));
    return value && pattern_match_any(&test->values, node_text(value));
}

static bool holds(const Reader *reader, const SettingCondition *condition)
{
    VEC_EACH (test, &condition->when) {
        if (!passes(reader, test))
            return false;
    }
    VEC_EACH (test, &condition->unless) {
        if (passes(reader, test))
            return false;
    }
    return true;
}

/* `enabled: ${WANTED}` may switch it off. */
static bool is_in_doubt(const Reader *reader, const SettingCondition *condition)
{
    VEC_EACH (test, &condition->unless) {
        if (read_path(reader, test->path).unknown)
            return true;
    }
    return false;
}

/* A ConfigMap holds a list as YAML text. False if the setting is no list either way. */
static bool add_tolerations(Arena *a, Node *all, const SettingValue *setting)
{
    const Node *list = setting->value;
    YamlError error;
    if (node_is_string(list))
        list = yaml_load(a, source_new(a, setting->name, node_text(list)), &error);
    NODE_EACH_ITEM (item, list)
        tree_append(a, all, *item);
    return !setting->unknown && (!setting->value || node_is_list(list));
}

static Node plan_tolerations(const Reader *reader, PlannedOperand *planned)
{
    Arena *a = reader->survey->arena;
    const OperandTolerations *rule = planned->operand->tolerations;
    planned->tolerations = read_setting(reader, &rule->setting);
    Node all = tree_empty(NODE_LIST, planned->tolerations.at);
    bool known = add_tolerations(a, &all, &planned->tolerations);
    for (size_t i = 0; rule->merges && i < rule->setting.from.len; i++) {
        SettingValue other = read_path(reader, rule->setting.from.items[i]);
        if (other.value != planned->tolerations.value)
            known = add_tolerations(a, &all, &other) && known;
    }
    if (!rule->replaces || !all.len)
        add_tolerations(a, &all, &(SettingValue){.value = node_get(rule->own, "tolerations")});
    planned->placement_unknown = !known;
    return all;
}

/* Every path counts; for one key, the first decides. */
static Node plan_selector(const Reader *reader, PlannedOperand *planned, Span at)
{
    Node selector = tree_empty(NODE_MAP, at);
    VEC_EACH (path, &planned->operand->node_selector->from) {
        SettingValue setting = read_path(reader, *path);
        planned->placement_unknown |= setting.unknown;
        NODE_EACH_PAIR (pair, setting.value) {
            effort_spend(selector.len, "reading an operator's settings");
            planned->placement_unknown |= is_hidden(&pair->value);
            if (!node_pair(&selector, node_text(&pair->key)))
                tree_add(reader->survey->arena, &selector, *pair);
        }
    }
    return selector;
}

static Node plan_pod_spec(const Reader *reader, PlannedOperand *planned, Span at)
{
    Arena *a = reader->survey->arena;
    Node spec = tree_empty(NODE_MAP, at);
    tree_set(a, &spec, S("tolerations"), plan_tolerations(reader, planned));
    if (planned->operand->node_selector)
        tree_set(a, &spec, S("nodeSelector"), plan_selector(reader, planned, at));
    if (!planned->operand->node_affinity)
        return spec;
    SettingValue affinity = read_setting(reader, planned->operand->node_affinity);
    if (node_is_map(affinity.value))
        tree_set(a, tree_ensure(a, &spec, S("affinity"), NODE_MAP, at), S("nodeAffinity"),
                 *affinity.value);
    else if (affinity.value || affinity.unknown) /* text, in a notation of the operator's own */
        planned->placement_unknown = true;
    return spec;
}

static Workload *plan_workload(const Reader *reader, PlannedOperand *planned)
{
    Survey *survey = reader->survey;
    Arena *a = survey->arena;
    Span at = object_span(reader->source);
    Str name = planned->operand->name;
    if (str_starts(name, S("*")))
        name = str_concat(a, reader->source->name, str_drop(name, 1));
    Node *root = NEW(a, Node);
    *root = tree_empty(NODE_MAP, at);
    bool is_job = str_is(planned->operand->kind, "Job");
    tree_set(a, root, S("apiVersion"), tree_string(is_job ? S("batch/v1") : S("apps/v1"), at));
    tree_set(a, root, S("kind"), tree_string(planned->operand->kind, at));
    tree_set(a, tree_ensure(a, root, S("metadata"), NODE_MAP, at), S("name"),
             tree_string(name, at));
    Node *spec = tree_ensure(a, root, S("spec"), NODE_MAP, at);
    tree_set(a, tree_ensure(a, spec, S("template"), NODE_MAP, at), S("spec"),
             plan_pod_spec(reader, planned, at));
    Workload *workload = survey_describe(survey, object_new(a, root, reader->source->document));
    /* A resource of the whole cluster has its pods made beside the operator. */
    Str beside_maker = reader->maker ? reader->maker->pod->owner->namespace : S("");
    workload->namespace =
        str_or(reader->source->namespace, str_or(beside_maker, survey->namespace));
    if (facts_know_nodes(survey->facts))
        workload->fit = placement_fit(a, workload->constraints, survey->facts);
    return workload;
}

static void plan_spread(const Reader *reader, PlannedOperand *planned)
{
    const OperandSpread *rule = planned->operand->spread;
    if (!rule || !holds(reader, &rule->condition))
        return;
    planned->spread = read_setting(reader, &rule->setting);
    if (!planned->spread.value && !planned->spread.unknown)
        str_to_i64(rule->fallback, &planned->nodes_needed);
    node_int(planned->spread.value, &planned->nodes_needed);
}

static void plan_paths(const Reader *reader, PlannedOperand *planned)
{
    Arena *a = reader->survey->arena;
    VEC_EACH (rule, &planned->operand->host_paths) {
        if (!holds(reader, &rule->condition))
            continue;
        SettingValue setting = read_setting(reader, &rule->setting);
        Str root = str_or(node_text(setting.value), rule->fallback);
        setting.unknown =
            setting.unknown || !path_is_absolute(root) || is_in_doubt(reader, &rule->condition);
        VEC_PUSH(a, &planned->paths,
                 (PlannedPath){rule, setting, path_clean(a, str_concat(a, root, rule->below))});
    }
}

static PlannedOperand plan_operand(const Reader *reader, const KnownOperator *maker,
                                   const KnownOperand *operand)
{
    Survey *survey = reader->survey;
    PlannedOperand planned = {.maker = maker, .operand = operand, .source = reader->source};
    if (!is_in_release(survey, reader->source))
        planned.stand_in = reader->maker;
    if (operand->hardware.len)
        planned.hardware = packs_hardware(survey->arena, survey->packs, operand->hardware);
    planned.workload = plan_workload(reader, &planned);
    if (operand->node_names)
        planned.node_names = read_setting(reader, operand->node_names);
    planned.placement_unknown |=
        planned.node_names.unknown || is_in_doubt(reader, &operand->condition);
    plan_spread(reader, &planned);
    plan_paths(reader, &planned);
    return planned;
}

static void plan_operator(Survey *survey, const KnownOperator *maker, PlannedOperands *all)
{
    Arena *a = survey->arena;
    Reader reader = {.survey = survey};
    for (size_t i = 0; !reader.maker && i < survey->workloads.len; i++)
        reader.maker = operator_container(maker, survey->workloads.items[i]);
    VEC_EACH (operand, &maker->operands) {
        Objects sources = operand_sources(survey, operand, reader.maker);
        VEC_EACH (source, &sources) {
            reader.source = *source;
            if (holds(&reader, &operand->condition))
                VEC_PUSH(a, all, plan_operand(&reader, maker, operand));
        }
    }
}

PlannedOperands operands_plan(Survey *survey)
{
    PlannedOperands all = {0};
    Operators makers = operators_known(survey->arena, survey->packs);
    VEC_EACH (maker, &makers)
        plan_operator(survey, *maker, &all);
    return all;
}

static ClusterNodes choose(Arena *a, const PlannedOperand *planned, const ClusterNodes *nodes,
                           Truth has_hardware)
{
    ClusterNodes chosen = {0};
    VEC_EACH (node, nodes) {
        bool suits =
            !planned->hardware || platform_has_hardware(planned->hardware, *node) == has_hardware;
        if (suits && platform_node_is_chosen(&planned->operand->nodes, *node))
            VEC_PUSH(a, &chosen, *node);
    }
    return chosen;
}

ClusterNodes operand_nodes(Arena *a, const PlannedOperand *planned, const ClusterNodes *nodes)
{
    return choose(a, planned, nodes, TRUTH_YES);
}

ClusterNodes operand_hosts(Survey *survey, const PlannedOperand *planned, bool *certain)
{
    Arena *a = survey->arena;
    ClusterNodes fitting = facts_know_nodes(survey->facts)
                               ? supply_expected_nodes(survey, planned->workload)
                               : survey->facts->lone_hosts;
    ClusterNodes hosts = choose(a, planned, &fitting, TRUTH_YES);
    *certain = hosts.len && planned->workload->fit.nodes.len && !planned->placement_unknown;
    /* Before the install, often nothing shows yet which nodes have the hardware. */
    return hosts.len ? hosts : choose(a, planned, &fitting, TRUTH_UNKNOWN);
}

/* Finds the inputs of a recorded expression, and evaluates it again with other ones. */
#include "search/branches/solve/condition.h"

#include "kube/version.h"
#include "template/engine/format.h"
#include "template/engine/round_trip.h"

enum { PARSE_COST = 60 }; /* of fromYaml, in nodes */

Str condition_function(Value v)
{
    if (!v.lineage || v.lineage->kind != LINEAGE_CALL)
        return (Str){0};
    const Function *function = v.lineage->as.call.function;
    return function ? str_from(function->name) : v.lineage->as.call.expr->as.call.name;
}

static bool path_of(const Subject *subject, Arena *a, const Lineage *lineage, KeyPath *out,
                    int depth);

/* The place from which a computed map got its entries. */
static bool source_of_map(const Subject *subject, Arena *a, const Lineage *map, KeyPath *out,
                          int depth)
{
    Value printed;
    if (!map || map->kind != LINEAGE_CALL || depth > CONDITION_MAX_DEPTH)
        return path_of(subject, a, map, out, depth + 1);
    if (map->as.call.output)
        return output_sole_value(map->as.call.output, &printed) &&
               source_of_map(subject, a, printed.lineage, out, depth + 1);
    Str name = condition_function((Value){.lineage = map});
    if (STR_IN(name, "dict", "list", "lookup", "split", "urlParse", "semver"))
        return false;
    if (source_of_map(subject, a, map->as.call.result.lineage, out, depth + 1))
        return true;
    for (size_t i = 0; !str_is(name, "ternary") && i < map->as.call.count; i++) {
        Value arg = map->as.call.args[i];
        bool may_hold = arg.kind == VALUE_MAP || arg.kind == VALUE_NIL || arg.kind == VALUE_LIST ||
                        (arg.kind == VALUE_STRING && condition_function(arg).len);
        if (may_hold && source_of_map(subject, a, arg.lineage, out, depth + 2))
            return true;
    }
    return false;
}

static bool flag_path(Str object, Str key, KeyPath *out)
{
    if (str_is(object, "KubeVersion"))
        *out = KEYPATH_KUBE_VERSION;
    else if (str_is(object, "Release") && str_is(key, "Namespace"))
        *out = KEYPATH_NAMESPACE;
    else if (str_is(object, "Release") && STR_IN(key, "IsUpgrade", "IsInstall"))
        *out = KEYPATH_UPGRADE;
    else
        return false;
    return true;
}

static bool is_subchart(const Subject *subject, KeyPath path)
{
    const ValuesDocs *scope = subject_scope(subject, path);
    return scope && scope->prefix.len == path.len;
}

static bool path_of(const Subject *subject, Arena *a, const Lineage *lineage, KeyPath *out,
                    int depth)
{
    if (!lineage || depth > 4 * CONDITION_MAX_DEPTH ||
        (lineage->kind != LINEAGE_PATH && lineage->kind != LINEAGE_MEMBER))
        return false;
    const Lineage *parent = lineage->as.step.parent;
    Str key = lineage->as.step.key;
    *out = (KeyPath){0};
    if (!parent)
        return !subject->chart || str_is(key, "Values");
    if (!source_of_map(subject, a, parent, out, depth))
        return parent->kind == LINEAGE_PATH && flag_path(parent->as.step.key, key, out);
    /* `get .Values.ports (include "primary" .)`, when that helper has printed nothing. */
    if (keypath_is_flag(*out) || str_is(key, "<no value>"))
        return false;
    if (lineage->as.step.index != LINEAGE_NO_INDEX)
        *out = keypath_item(a, *out, (size_t)lineage->as.step.index);
    else if (str_is(key, "global") && is_subchart(subject, *out))
        *out = S("global\0");
    else
        *out = keypath_key(a, *out, key);
    return true;
}

bool condition_member_path(const Subject *subject, Arena *a, Value map, Str key, KeyPath *out)
{
    Lineage member = {LINEAGE_MEMBER,
                      .as.step = {.parent = map.lineage, .key = key, .index = LINEAGE_NO_INDEX}};
    return map.lineage && path_of(subject, a, &member, out, 0);
}

/* `dig "pod" "labels" dict .x` reads .x.pod.labels, also when it gives its default. */
static bool dug_path(const Subject *subject, Arena *a, const Lineage *call, KeyPath *out)
{
    const Value *args = call->as.call.args;
    size_t key_count = call->as.call.count - 2, found = 0;
    Value at = args[key_count + 1];
    if (call->as.call.result.lineage != args[key_count].lineage)
        return condition_path(subject, a, call->as.call.result, out);
    for (; found + 1 < key_count && at.kind == VALUE_MAP; found++) {
        const Value *next = value_map_get(at.as.map, value_str(args[found]));
        if (!next)
            break;
        at = *next;
    }
    if (!condition_member_path(subject, a, at, value_str(args[found]), out))
        return false;
    while (++found < key_count)
        *out = keypath_key(a, *out, value_str(args[found]));
    return true;
}

Value condition_unwrap(Value v)
{
    while (v.lineage && v.lineage->kind == LINEAGE_CALL && v.lineage->as.call.result.lineage) {
        Str name = condition_function(v);
        bool hands_on = STR_IN(name, "index", "get", "first", "last") ||
                        str_starts(name, S("from")) || str_is(name, "mustFromJson");
        if (!hands_on)
            break;
        v.lineage = v.lineage->as.call.result.lineage;
    }
    return v;
}

bool condition_path(const Subject *subject, Arena *a, Value v, KeyPath *out)
{
    v = condition_unwrap(v);
    const Lineage *lineage = v.lineage;
    Str name = condition_function(v);
    if (str_is(name, "dig"))
        return dug_path(subject, a, lineage, out);
    if (name.len && lineage->as.call.receiver && str_is(name, "Has") &&
        lineage->as.call.count == 1 && lineage->as.call.args[0].kind == VALUE_STRING) {
        *out = keypath_key(a, KEYPATH_APIS, value_str(lineage->as.call.args[0]));
        return true;
    }
    if (name.len && lineage->as.call.receiver && STR_IN(name, "GitVersion", "String")) {
        const Lineage *receiver = lineage_path(lineage->as.call.receiver->lineage);
        return receiver && flag_path(receiver->as.step.key, name, out);
    }
    if (name.len && STR_IN(name, "deepCopy", "mustDeepCopy", "deref"))
        return condition_path(subject, a, lineage->as.call.args[0], out);
    if (name.len && str_is(name, "required"))
        return condition_path(subject, a, lineage->as.call.result, out);
    return path_of(subject, a, lineage, out, 0) && out->len;
}

typedef struct {
    const Subject *subject;
    Arena *a;
    size_t nodes;
    Terms terms;
    Scenario change;
    bool hope, failed;
} Reader;

static bool may_go_on(Reader *reader, Value v, int depth)
{
    return v.lineage && depth < CONDITION_MAX_DEPTH && reader->nodes++ < CONDITION_MAX_NODES;
}

static void collect(Reader *reader, Value v, int depth)
{
    Terms *terms = &reader->terms;
    KeyPath path;
    Value printed;
    v = condition_unwrap(v);
    if (!may_go_on(reader, v, depth))
        return;
    if (condition_path(reader->subject, reader->a, v, &path)) {
        VEC_PUSH(reader->a, &terms->inputs, (Operand){path, v});
        if (!condition_function(v).len)
            return;
    }
    const Lineage *lineage = v.lineage;
    if (lineage->kind == LINEAGE_MEMBER && lineage->as.step.parent &&
        lineage->as.step.parent->kind == LINEAGE_CALL)
        lineage = lineage->as.step.parent;
    if (lineage->kind != LINEAGE_CALL) {
        if (v.kind != VALUE_NIL && v.kind <= VALUE_STRING)
            VEC_PUSH(reader->a, &terms->constants, v);
    } else if (lineage->as.call.output) {
        VEC_PUSH(reader->a, &terms->includes, lineage);
        if (output_sole_value(lineage->as.call.output, &printed))
            collect(reader, printed, depth + 1);
        else if (lineage->as.call.output->text.len < 80)
            VEC_PUSH(reader->a, &terms->constants, value_string(lineage->as.call.output->text));
        if (lineage_is_call(lineage, "tpl"))
            collect(reader, lineage->as.call.args[0], depth + 1);
    } else {
        Str name = condition_function(v);
        terms->tests_kind |= str_starts(name, S("kind")) || str_starts(name, S("type"));
        terms->compares |= STR_IN(name, "eq", "ne", "lt", "le", "gt", "ge", "has", "mustHas");
        terms->compares_versions |= str_is(name, "semverCompare");
        terms->has_fallback |= STR_IN(name, "default", "coalesce", "or");
        terms->counts |= str_is(name, "len");
        /* In `has .name .Values.mounts`, the name is to the list what a constant would be. */
        if (STR_IN(name, "has", "mustHas") && lineage_path(lineage->as.call.args[0].lineage))
            VEC_PUSH(reader->a, &terms->constants, lineage->as.call.args[0]);
        for (size_t i = STR_IN(name, "index", "get", "dig") ? SIZE_MAX : 0;
             i < lineage->as.call.count; i++)
            collect(reader, lineage->as.call.args[i], depth + 1);
    }
}

Terms condition_terms(const Subject *subject, Arena *a, Value v)
{
    Reader reader = {.subject = subject, .a = a};
    collect(&reader, v, 0);
    return reader.terms;
}

/* A flag is seen through several fields. */
static Value flag_as_read(Arena *a, Value read, Value flag)
{
    int minor = 0;
    Str key = read.lineage->kind == LINEAGE_PATH ? read.lineage->as.step.key : (Str){0};
    if (str_is(key, "IsInstall"))
        return value_bool(!flag.as.b);
    if (str_is(key, "Major"))
        return read;
    if (str_is(key, "Minor") && kube_version_minor(value_str(flag), &minor))
        return value_string(str_format(a, "%d", minor));
    return flag;
}

static bool substitute(Reader *reader, Value *v, KeyPath path)
{
    const Choice *choice = scenario_covering(reader->change, path);
    if (!choice)
        return false;
    const Value *found = keypath_find(&choice->value, str_drop(path, choice->path.len));
    *v = keypath_is_flag(path) ? flag_as_read(reader->a, *v, *found) : found ? *found : value_nil();
    return true;
}

static bool evaluate(Reader *reader, Value *v, int depth);

static bool evaluate_logic(Reader *reader, Value *v, bool stop_at, int depth)
{
    const Lineage *call = v->lineage;
    bool changed = false;
    for (size_t i = 0; i < call->as.call.count; i++) {
        Value arg = call->as.call.args[i];
        changed |= evaluate(reader, &arg, depth + 1);
        if (value_truth(arg) == stop_at || i + 1 == call->as.call.expr->arg_count) {
            *v = arg;
            return changed;
        }
    }
    *v = value_bool(reader->hope);
    return true;
}

static bool evaluate_helper(Reader *reader, Value *v, int depth)
{
    const Lineage *call = v->lineage;
    Value inner = call->as.call.args[0];
    if (lineage_is_call(call, "tpl") && evaluate(reader, &inner, depth + 1)) {
        reader->failed |= inner.kind != VALUE_STRING;
        *v = inner;
        return true;
    }
    if (!call->as.call.output || !output_sole_value(call->as.call.output, &inner) ||
        !evaluate(reader, &inner, depth + 1))
        return false;
    *v = value_string(inner.kind == VALUE_NIL ? S("") : format_value(reader->a, inner));
    return true;
}

static bool evaluate_call(Reader *reader, Value *v, int depth)
{
    const Lineage *call = v->lineage;
    Str name = condition_function(*v), error;
    if (STR_IN(name, "and", "or"))
        return evaluate_logic(reader, v, str_is(name, "or"), depth);
    if (call->as.call.output || str_is(name, "tpl"))
        return evaluate_helper(reader, v, depth);
    if (call->as.call.receiver || !call->as.call.function || str_contains(name, S("erge")) ||
        STR_IN(name, "set", "unset", "lookup", "required"))
        return false;
    Value *args = NEW_ARRAY(reader->a, Value, call->as.call.count);
    bool changed = false;
    for (size_t i = 0; i < call->as.call.count; i++) {
        args[i] = call->as.call.args[i];
        changed |= evaluate(reader, &args[i], depth + 1);
    }
    if (changed && str_starts(name, S("from")))
        reader->nodes += PARSE_COST;
    if (changed && !reader->failed)
        reader->failed = !function_apply(reader->a, call->as.call.function, args,
                                         call->as.call.count, v, &error);
    return changed;
}

/* Returns whether `*v` has changed. */
static bool evaluate(Reader *reader, Value *v, int depth)
{
    KeyPath path;
    *v = condition_unwrap(*v);
    if (!may_go_on(reader, *v, depth))
        return false;
    if (condition_path(reader->subject, reader->a, *v, &path))
        return substitute(reader, v, path);
    return v->lineage->kind == LINEAGE_CALL && evaluate_call(reader, v, depth);
}

bool condition_evaluate(const Subject *subject, Arena *a, Value v, Scenario change, bool hope,
                        Value *out, size_t *work)
{
    Reader reader = {.subject = subject, .a = a, .change = change, .hope = hope};
    *out = v;
    evaluate(&reader, out, 0);
    *work += reader.nodes;
    return !reader.failed;
}

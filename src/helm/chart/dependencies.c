/* Which subcharts are on, and which of their defaults the parent imports. */
#include "helm/chart/dependencies.h"

#include "helm/chart/coalesce.h"
#include "helm/chart/metadata.h"
#include "helm/chart/values.h"

static bool as_switch(const Value *value, bool *on)
{
    if (!value || value->kind != VALUE_BOOL)
        return false;
    *on = value->as.b;
    return true;
}

/* One true tag is enough; false ones count only when none is true. */
static bool tags_allow(const ChartDependency *dependency, Value values)
{
    const Value *tags = value_map_get(values.as.map, S("tags"));
    bool allowed = true;
    if (!tags || tags->kind != VALUE_MAP)
        return true;
    VEC_EACH (tag, &dependency->tags)
        if (as_switch(value_map_get(tags->as.map, *tag), &allowed) && allowed)
            break;
    return allowed;
}

/* The first condition that leads to a boolean decides, and overrides the tags. */
static bool is_switched_on(const HelmUnit *unit, const ChartDependency *dependency, Value values)
{
    bool on = tags_allow(dependency, values);
    const Value *scope = &values;
    VEC_EACH (key, &unit->prefix)
        scope = scope ? values_at(*scope, *key) : NULL;
    Str rest = str_trim(dependency->condition), path;
    while (scope && str_next(&rest, ',', &path))
        if (as_switch(values_at(*scope, path), &on))
            break;
    return on;
}

static void switch_on_all(const HelmUnit *unit, Switches *switches)
{
    switches->units[unit->index] = true;
    VEC_EACH (child, &unit->children)
        switch_on_all(*child, switches);
}

/* At every level Helm lays the defaults of that chart over the top of the root's values. */
static bool decide(const Coalescer *c, const HelmUnit *unit, Value values, Switches *switches)
{
    const ChartMetadata *metadata = &unit->chart->metadata;
    bool *declared = switches->dependencies[unit->index], conditional = false;
    if (!unit->resolved) {
        switch_on_all(unit, switches);
        return true;
    }
    switches->units[unit->index] = true;
    VEC_EACH (dependency, &metadata->dependencies)
        conditional = conditional || dependency->condition.len || dependency->tags.len;
    VEC_EACH (child, &unit->children)
        conditional = conditional || (*child)->resolved;
    if (conditional) {
        values = coalesce_fork(c->arena, values);
        if (!coalesce_unit(c, unit, &values))
            return false;
    }
    for (size_t i = 0; i < metadata->dependencies.len; i++)
        declared[i] = is_switched_on(unit, &metadata->dependencies.items[i], values);
    VEC_EACH (child, &unit->children) {
        const ChartDependency *dependency = (*child)->dependency;
        if ((!dependency || declared[dependency - metadata->dependencies.items]) &&
            !decide(c, *child, values, switches))
            return false;
    }
    return true;
}

bool dependencies_decide(const HelmSession *session, Arena *a, Value given, Switches *out,
                         HelmError *error)
{
    const HelmEngine *engine = session->engine;
    out->size = engine->units.len;
    VEC_EACH (unit, &engine->units)
        out->size += (*unit)->chart->metadata.dependencies.len;
    out->units = NEW_ARRAY(a, bool, out->size);
    out->dependencies = NEW_ARRAY(a, bool *, engine->units.len);
    bool *next = out->units + engine->units.len;
    VEC_EACH (unit, &engine->units) {
        out->dependencies[(*unit)->index] = next;
        next += (*unit)->chart->metadata.dependencies.len;
    }
    Coalescer c = {.arena = a,
                   .helm_version = engine->helm_version,
                   .defaults = session->defaults,
                   .undecided = true,
                   .error = error};
    return decide(&c, engine->units.items[0], given, out);
}

bool dependencies_read_import(Arena *a, const Node *item, Import *out)
{
    if (node_is_string(item))
        *out = (Import){str_concat(a, S("exports."), node_text(item)), S(".")};
    else
        *out = (Import){node_text(node_get(item, "child")), node_text(node_get(item, "parent"))};
    return node_is_string(item) || node_is_map(item);
}

/* `table` below the keys of a dotted path. */
static Value nest(Arena *a, Str path, Value table)
{
    if (str_is(path, "."))
        return table;
    for (size_t dot = 0; dot != STR_NONE; path = str_slice(path, 0, dot)) {
        dot = str_find_last_char(path, '.');
        ValueMap *outer = value_map_new(a, 1);
        value_map_put(a, outer, dot == STR_NONE ? path : str_drop(path, dot + 1), table);
        table = value_map(&go_map, outer);
    }
    return table;
}

/* As in Helm, a second import to one place also changes the table that the first came from. */
static Value collect_imports(Arena *a, const HelmUnit *unit, const Switches *switches, Value values)
{
    const ChartMetadata *metadata = &unit->chart->metadata;
    Value imported = value_map(&go_map, value_map_new(a, 0));
    for (size_t i = 0; i < metadata->dependencies.len; i++) {
        const ChartDependency *dependency = &metadata->dependencies.items[i];
        if (unit->resolved && !switches->dependencies[unit->index][i])
            continue;
        const Value *own =
            values_at(values, unit->resolved ? dependency_key(dependency) : dependency->name);
        NODE_EACH_ITEM (item, dependency->import_values) {
            Import import;
            if (!own || !dependencies_read_import(a, item, &import) ||
                str_count_char(import.parent, '.') > YAML_DEPTH_LIMIT)
                continue;
            const Value *table = values_at(*own, import.child);
            if (!table || table->kind != VALUE_MAP)
                continue;
            imported = coalesce_tables(a, imported, nest(a, import.parent, *table));
            value_deep_copy(a, imported); /* unwinds if a table now holds itself */
        }
    }
    return values_place(a, imported, unit->place);
}

static bool imports_values(const HelmUnit *unit)
{
    VEC_EACH (dependency, &unit->chart->metadata.dependencies)
        if (node_count(dependency->import_values))
            return true;
    return false;
}

static bool has_dependencies(const HelmUnit *unit, const Switches *switches)
{
    const ChartMetadata *metadata = &unit->chart->metadata;
    if (!unit->resolved)
        return metadata->lists_dependencies;
    return memchr(switches->dependencies[unit->index], true, metadata->dependencies.len) != NULL;
}

/* Even with nothing to import, the parent's defaults take in those of its subcharts. That is why
 * Helm 3 drops the nulls of a subchart's values.yaml, and not those of the top chart's. */
bool dependencies_import(const HelmSession *session, const Switches *switches, Value **defaults,
                         HelmError *error)
{
    const HelmEngine *engine = session->engine;
    Arena *a = session->arena;
    Value *all = arena_copy(a, session->defaults, engine->units.len * sizeof(Value));
    Coalescer c = {.arena = a,
                   .helm_version = engine->helm_version,
                   .defaults = all,
                   .enabled = switches->units,
                   .keep_nulls = true,
                   .error = error};
    for (size_t i = engine->units.len; i-- > 0;) {
        const HelmUnit *unit = engine->units.items[i];
        if (!switches->units[i] || !has_dependencies(unit, switches))
            continue;
        Value values = all[i];
        if (!coalesce_unit(&c, unit, &values))
            return false;
        if (imports_values(unit)) {
            values = value_deep_copy(a, values);
            Value imported = collect_imports(a, unit, switches, values);
            values = coalesce_tables(a, value_deep_copy(a, values), imported);
        }
        all[i] = values;
        value_share(all[i]);
    }
    *defaults = all;
    return true;
}

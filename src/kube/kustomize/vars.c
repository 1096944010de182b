/* `vars`: each is tied to an object where it is declared, and `$(NAME)` is filled in at the end. */
#include "base/core/buf.h"
#include "kube/kustomize/builder.h"
#include "kube/kustomize/field_path.h"

bool vars_add(Layer *l, Variable *variable)
{
    const Node *name = node_get(variable->entry, "name");
    MapEntry *entry = map_entry(l->arena, &l->pile->variables, node_text(name));
    if (entry->value)
        return refuse(l, name ? name->span : variable->entry->span,
                      "the build declares the variable `%.*s` twice", STR_ARG(node_text(name)));
    entry->value = variable;
    return true;
}

static bool is_named_by(const ResourceId *id, const ResourceId *wanted)
{
    return str_eq(id->name, wanted->name) && str_eq(id->group, wanted->group) &&
           str_eq(id->version, wanted->version) && str_eq(id->kind, wanted->kind) &&
           (!wanted->namespace.len || str_eq(id_namespace(id), wanted->namespace));
}

bool vars_declare(Layer *l, const Node *entry)
{
    const Node *reference = node_get(entry, "objref");
    ResourceId wanted = id_from_selector(reference);
    Str api_version = node_text_at(reference, "apiVersion");
    if (api_version.len && !str_cut(api_version, '/', &wanted.group, &wanted.version))
        wanted = (ResourceId){node_text_at(reference, "group"), api_version, wanted.kind,
                              wanted.name, wanted.namespace};
    Variable *variable = NEW(l->arena, Variable);
    variable->entry = entry;
    tree_spend(l->pile->resources.len);
    VEC_EACH (r, &l->pile->resources) {
        bool matches = is_named_by(&(*r)->id, &wanted);
        VEC_EACH (id, &(*r)->earlier)
            matches |= is_named_by(id, &wanted);
        if (matches && variable->source)
            return refuse(l, reference->span, "this `objref` fits several objects of the build");
        variable->source = matches ? *r : variable->source;
    }
    if (!variable->source && !l->pile->is_incomplete)
        return refuse(l, reference ? reference->span : entry->span,
                      "this `objref` names no object of the build");
    return vars_add(l, variable);
}

/* Here an index may also follow its key: `ports[0].port`. */
static StrVec split_path(Arena *a, Str path)
{
    StrVec written = field_path_split(a, path), steps = {0};
    VEC_EACH (step, &written) {
        Str key, index;
        uint64_t number;
        bool has_index = str_cut(*step, '[', &key, &index) &&
                         str_to_u64(index = str_strip_suffix(index, S("]")), &number);
        VEC_PUSH(a, &steps, has_index ? key : *step);
        if (has_index)
            VEC_PUSH(a, &steps, index);
    }
    return steps;
}

typedef struct {
    Arena *arena;
    Resource *resource;
    Map values; /* by name, to scalars */
} Expansion;

static bool add_value(Layer *l, Expansion *e, Str name, const Variable *variable)
{
    Str path = str_or(node_text_at(variable->entry, "fieldref.fieldPath"), S("metadata.name"));
    StrVec steps = split_path(l->arena, path);
    if (!variable->source)
        return true;
    const Node *value = field_path_find(&variable->source->root, &steps);
    if (node_is_scalar(value))
        map_put(l->arena, &e->values, name, arena_copy(l->arena, value, sizeof *value));
    return value || variable->source->is_open ||
           refuse(l, variable->entry->span, "%.*s has no `%.*s` for this variable",
                  STR_ARG(resource_title(l->arena, variable->source)), STR_ARG(path));
}

/* `$$` is one `$`. An unknown name is left for the kubelet, which has the same notation. */
static void expand(Expansion *e, Node *field)
{
    Str rest = node_text(field), name, after;
    Buf out = {.arena = e->arena};
    if (!node_is_string(field) || !str_has_char(rest, '$'))
        return;
    for (size_t at; (at = str_find_char(rest, '$')) != STR_NONE;) {
        buf_add(&out, str_slice(rest, 0, at));
        rest = str_drop(rest, at + 1);
        bool is_reference =
            str_starts(rest, S("(")) && str_cut(str_drop(rest, 1), ')', &name, &after);
        const Node *value = is_reference ? map_get(&e->values, name) : NULL;
        tree_spend(1 + (is_reference ? node_text(value).len : rest.len / 16));
        if (value && name.len + strlen("$()") == field->len) {
            resource_overwrite(e->arena, e->resource, field, *value);
            return;
        }
        if (value)
            buf_add(&out, node_text(value));
        else if (is_reference)
            buf_printf(&out, "$(%.*s)", STR_ARG(name));
        else
            buf_add_char(&out, '$');
        rest = is_reference ? after : str_strip_prefix(rest, S("$"));
    }
    buf_add(&out, rest);
    resource_overwrite(e->arena, e->resource, field, tree_string(buf_str(&out), field->span));
}

static bool expand_field(FieldVisit *visit, Node *field)
{
    expand(visit->data, field);
    TREE_EACH_ITEM (item, field)
        expand(visit->data, item);
    TREE_EACH_PAIR (pair, field)
        expand(visit->data, &pair->value);
    return true;
}

bool vars_expand(Layer *l)
{
    Expansion expansion = {l->arena};
    bool ok = true;
    if (!l->pile->variables.len)
        return true;
    MAP_EACH (entry, &l->pile->variables)
        ok &= add_value(l, &expansion, entry->key, entry->value);
    FieldSpecs specs = configure_fields(l, SPECS_VARIABLES);
    VEC_EACH (r, &l->pile->resources) {
        expansion.resource = *r;
        ok &= configure_visit(l, *r, &specs, &(FieldVisit){expand_field, &expansion});
        resource_refresh(*r);
    }
    return ok;
}

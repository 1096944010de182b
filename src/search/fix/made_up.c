/* Asks whether another value would have been sound where the block stands. */
#include "search/fix/made_up.h"

#include "helm/chart/values.h"
#include "syntax/yaml/outline.h"

static bool is_set(Value values, Str path)
{
    const Value *value = values_at(values, path);
    return value && value->kind != VALUE_NIL;
}

/* `extraEnv: []` says that `extraEnv[0].name` is in a list, and `labels: {}` that `labels.a` is in
 * a map. */
static bool has_declared_type(Value values, Str path)
{
    size_t index = str_find_char(path, '['), dot = str_find_last_char(path, '.');
    if (index != STR_NONE)
        return is_set(values, str_slice(path, 0, index));
    return is_set(values, path) || (dot != STR_NONE && is_set(values, str_slice(path, 0, dot)));
}

/* A list does not parse here, but a map would add fields to the container:
 *     - name: app
 *       {{- toYaml .Values.extra | nindent 2 }} */
static bool another_type_would_fit(Arena *a, const Document *found, const Diag *fault)
{
    OutlineLines lines = outline_read(a, found->text);
    size_t line = outline_find(&lines, fault->at.start);
    if (line == 0)
        return false;
    const YamlLine *above = &lines.items[line - 1].yaml;
    if (above->key.len && !above->value.len)
        return false;
    Levels levels = outline_levels(a, &lines, line);
    VEC_EACH (level, &levels)
        if (level->column == lines.items[line].yaml.indent)
            return true;
    return false;
}

bool made_up_value_decides(const FixSubject *subject, Arena *a, const Diag *fault,
                           const Document *found, const Document *cured)
{
    Origin origin;
    if (!span_trace(fault->at, a, &origin) || origin.literal || origin.value.source)
        return false;
    /* Where the document parses, only the names in our value say that it is out of place, as when
     * an `env` entry lands among the containers. The template is at fault only if it leaves a key
     * empty that the block would fill. */
    if (found->parses)
        return document_count_empty_keys(cured) >= document_count_empty_keys(found);
    return !has_declared_type(subject->values, origin.value_path) &&
           another_type_would_fit(a, found, fault);
}

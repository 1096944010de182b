/* What the JSON, YAML and TOML encoders share. */
#include "template/marshal/shape.h"

#include <math.h>

#include "base/core/guard.h"
#include "template/engine/format.h"
#include "template/marshal/codec.h"

Value shape_resolve(Arena *a, Value value, Naming naming)
{
    if (!value.type || (value.kind == VALUE_OBJECT && value.is_nil))
        return value_nil();
    if (value.type->resolve)
        value = value.type->resolve(a, value);
    if (!value.type->marshal)
        return value;
    /* Types that marshal to a string do so for every library; the others only for JSON. */
    Value plain = value.type->marshal(a, value);
    return naming == NAMING_JSON || plain.kind == VALUE_STRING ? plain : value;
}

static bool field_key(Arena *a, const GoField *field, Value value, Naming naming, Str *key)
{
    *key = str_from(field->name);
    if (naming == NAMING_LOWER)
        *key = str_lower(a, *key);
    if (naming != NAMING_JSON)
        return true;
    if (field->json)
        *key = str_from(field->json);
    return !str_is(*key, "-") && (!field->omit_empty || value_truth(value));
}

Members shape_members(Arena *a, Value value, Naming naming)
{
    if (value.kind == VALUE_MAP) {
        const ValueMap *map = value.as.map;
        return (Members){map->unsorted ? value_map_sorted(a, map) : map->entries, map->len};
    }
    ValueEntry *items = NEW_ARRAY(a, ValueEntry, value.type->field_count);
    size_t len = 0;
    for (size_t i = 0; i < value.type->field_count; i++) {
        items[len].value = value.as.object->fields[i];
        len += field_key(a, &value.type->fields[i], items[len].value, naming, &items[len].key);
    }
    return (Members){items, len};
}

void shape_check_limits(const Buf *out, int depth)
{
    value_check_depth(depth);
    if (out->len > CODEC_MAX_BYTES)
        guard_fail("a value would pass the limit of %d MiB when written out",
                   CODEC_MAX_BYTES >> 20);
}

bool shape_check_json_number(Arena *a, Value value, Str *error)
{
    if (value.kind == VALUE_COMPLEX) {
        *error = S("json: unsupported type: complex128");
        return false;
    }
    if (value.kind == VALUE_FLOAT && !isfinite(value.as.f)) {
        *error = str_concat(a, S("json: unsupported value: "), format_value(a, value));
        return false;
    }
    return true;
}

void shape_append_json_float(Buf *out, double f)
{
    double size = fabs(f);

    if (size >= 1 && size < 1e15 && f == (double)(int64_t)f) {
        format_append_int(out, (int64_t)f);
    } else if (size == 0 || (size >= 1e-6 && size < 1e21)) {
        format_append_float(out, f, 'f', -1, 64);
    } else {
        format_append_float(out, f, 'e', -1, 64);
        if (memcmp(out->ptr + out->len - 4, "e-0", 3) == 0) {
            out->len--;
            out->ptr[out->len - 1] = out->ptr[out->len];
        }
    }
}

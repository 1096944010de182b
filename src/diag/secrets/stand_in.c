/* Finds each value in a flag's argument or in a tree of values, and asks the inventory about it. */
#include "diag/secrets/stand_in.h"

#include "base/core/buf.h"
#include "diag/secrets/names.h"
#include "diag/secrets/shape.h"
#include "template/marshal/codec.h"

/* It has the secret's length, since a chart may test that. A number stays one. */
static void add_stand_in(Buf *out, Str secret)
{
    if (str_leading_digits(secret) == secret.len) {
        buf_repeat(out, '1', secret.len);
        return;
    }
    buf_add(out, S("masked"));
    buf_repeat(out, 'x', secret.len - MIN(secret.len, strlen("masked")));
}

static Str with_stand_ins(Arena *a, const Marks *marks)
{
    Buf out = {.arena = a};
    for (Str rest = marks->text, part; rest.len;) {
        if (marks_next_run(marks, &rest, &part))
            add_stand_in(&out, part);
        else
            buf_add(&out, part);
    }
    return buf_str(&out);
}

/* The offset of the first of `stops` that no backslash escapes, or the end. */
static size_t find_unescaped(Str text, const char *stops)
{
    size_t at = 0;
    while (at < text.len && !strchr(stops, text.ptr[at]))
        at += text.ptr[at] == '\\' ? 2 : 1;
    return MIN(at, text.len);
}

/* Replacing a part of an escaped value could split an escape, so that is replaced whole. */
static void add_value(Inventory *inventory, Buf *out, Str key, Str written, Str value)
{
    Marks marks = inventory_judge(inventory, key, value);
    if (!marks_any(&marks, value))
        buf_add(out, written);
    else if (str_eq(written, value))
        buf_add(out, with_stand_ins(out->arena, &marks));
    else
        add_stand_in(out, value);
}

/* Copies the next `count` bytes. */
static Str pass_on(Buf *out, Str *rest, size_t count)
{
    Str taken = str_slice(*rest, 0, count);
    buf_add(out, taken);
    *rest = str_drop(*rest, count);
    return taken;
}

static Str pass_on_key(Buf *out, Str *rest)
{
    Str path = pass_on(out, rest, find_unescaped(*rest, "="));
    pass_on(out, rest, 1);
    return str_drop(path, str_find_last_char(path, '.') + 1);
}

static Str unescaped(Arena *a, Str text)
{
    Buf out = {.arena = a};
    for (size_t i = 0; i < text.len; i++) {
        i += text.ptr[i] == '\\' && i + 1 < text.len;
        buf_add_char(&out, text.ptr[i]);
    }
    return buf_str(&out);
}

/* An item after a flag goes by that flag: `args={--password,x}`. */
static Str name_of_next_item(Str list_key, Str item)
{
    return str_starts(item, S("-")) && !str_has_char(item, '=') ? item : list_key;
}

static void add_set_value(Inventory *inventory, Buf *out, Str key, Str *rest)
{
    bool is_list = str_starts(*rest, S("{"));
    pass_on(out, rest, is_list);
    Str name = key, separator;
    do {
        Str item = str_slice(*rest, 0, find_unescaped(*rest, is_list ? ",}" : ","));
        add_value(inventory, out, name, item, unescaped(out->arena, item));
        *rest = str_drop(*rest, item.len);
        name = name_of_next_item(key, item);
        separator = pass_on(out, rest, 1);
    } while (is_list && str_is(separator, ","));
    pass_on(out, rest, is_list);
}

/* Strings and numbers go by the key before them, be that in the JSON or before a `=`. */
static void add_json(Inventory *inventory, Buf *out, Str rest)
{
    Str key = {0}, name = {0}, why;
    for (int depth = 0; rest.len;) {
        char c = rest.ptr[0];
        bool starts_assignment = !out->len || (!depth && out->ptr[out->len - 1] == ',');
        if (starts_assignment && c != '{') {
            name = key = pass_on_key(out, &rest);
        } else if (c == '"') {
            Str text = str_slice(rest, 1, 1 + find_unescaped(str_drop(rest, 1), "\""));
            Value value;
            bool is_read =
                codec_from_json(out->arena, str_slice(rest, 0, text.len + 2), &value, &why);
            rest = str_drop(rest, text.len + 2);
            bool is_key = str_starts(str_trim_left(rest), S(":"));
            buf_add_char(out, '"');
            if (is_key)
                buf_add(out, key = text);
            else
                add_value(inventory, out, name, text, is_read ? value_str(value) : text);
            buf_add_char(out, '"');
            name = is_key ? key : name_of_next_item(key, text);
        } else if (char_is_digit(c) && key_holds_secret(name)) {
            add_stand_in(out, str_slice(rest, 0, str_leading_digits(rest)));
            rest = str_drop(rest, str_leading_digits(rest));
        } else {
            depth += (c == '{' || c == '[') - (c == '}' || c == ']');
            pass_on(out, &rest, 1);
        }
    }
}

Str stand_in_assignments(Inventory *inventory, AssignmentSyntax syntax, Str argument)
{
    Buf out = {.arena = inventory->arena};
    if (syntax == ASSIGNMENT_JSON) {
        add_json(inventory, &out, str_trim_left(argument));
    } else if (syntax == ASSIGNMENT_LITERAL) {
        Str key = pass_on_key(&out, &argument);
        add_value(inventory, &out, key, argument, argument);
    } else {
        while (argument.len)
            add_set_value(inventory, &out, pass_on_key(&out, &argument), &argument);
    }
    return buf_str(&out);
}

/* The search makes up plain words. Others it may have copied from a comment in values.yaml. */
static bool is_made_up(const Inventory *inventory, Str text)
{
    size_t letters = 0;
    while (letters < text.len && strchr("-.abcdefghijklmnopqrstuvwxyz", text.ptr[letters]))
        letters++;
    bool is_plain = letters == text.len || shape_is_harmless(text);
    return is_plain && !inventory_is_written(inventory, text);
}

/* Whether it changed anything. A list cannot be set in part, so only maps leave keys out. */
static bool replace_secrets(Inventory *inventory, Str key, Value *value, bool leave_out)
{
    bool changed = false;
    if (value->kind == VALUE_STRING && !is_made_up(inventory, value_str(*value))) {
        Marks marks = inventory_judge(inventory, key, value_str(*value));
        changed = marks_any(&marks, marks.text);
        *value = value_string(with_stand_ins(inventory->arena, &marks));
    }
    Str name = key;
    for (size_t i = 0; value->kind == VALUE_LIST && i < value->len; i++) {
        Value *item = (Value *)&value->as.items[i];
        changed |= replace_secrets(inventory, name, item, false);
        name = item->kind == VALUE_STRING ? name_of_next_item(key, value_str(*item)) : key;
    }
    for (size_t i = value->kind == VALUE_MAP ? value->as.map->len : 0; i-- > 0;) {
        ValueEntry *entry = &value->as.map->entries[i];
        if (!replace_secrets(inventory, entry->key, &entry->value, leave_out))
            continue;
        changed = true;
        bool has_more = entry->value.kind == VALUE_MAP && entry->value.as.map->len;
        if (leave_out && !has_more)
            value_map_remove(value->as.map, entry->key);
    }
    return changed;
}

Str stand_in_values(Inventory *inventory, Str json, bool leave_out)
{
    Value values;
    Str why;
    if (json.len && codec_from_json(inventory->arena, json, &values, &why) &&
        replace_secrets(inventory, S(""), &values, leave_out))
        codec_to_json(inventory->arena, values, CODEC_JSON_RAW, &json, &why);
    return str_trim(json);
}

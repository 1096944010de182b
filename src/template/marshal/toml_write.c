/* Values to TOML, in the layout of the BurntSushi encoder: plain keys before tables, nested tables
 * indented, and nil members left out. */
#include <math.h>

#include "template/engine/format.h"
#include "template/marshal/codec.h"
#include "template/marshal/shape.h"
#include "template/marshal/toml_scalar.h"
#include "template/time/value.h"

typedef struct {
    Buf out;
    StrVec path; /* of the table being written */
    int helm_version;
    Str *error;
} Writer;

static bool fail(Writer *w, const char *problem)
{
    *w->error = str_from(problem);
    return false;
}

static Value resolve(const Writer *w, Value value)
{
    return value.type == &go_time ? value : shape_resolve(w->out.arena, value, NAMING_GO);
}

static bool is_table(const Writer *w, Value value)
{
    return value.type != &go_time && resolve(w, value).kind >= VALUE_MAP;
}

static bool is_table_array(const Writer *w, Value value)
{
    if (value.kind != VALUE_LIST)
        return false;
    for (size_t i = 0; i < value.len; i++)
        if (!is_table(w, value.as.items[i]))
            return false;
    return value.len > 0;
}

static bool is_section(const Writer *w, Value value)
{
    return is_table(w, value) || is_table_array(w, value);
}

static void write_string(Buf *out, Str s)
{
    static const char special[] = "\"\\\b\t\n\f\r", letters[] = "\"\\btnfr";

    buf_add_char(out, '"');
    for (size_t i = 0; i < s.len; i++) {
        const char *found = memchr(special, s.ptr[i], sizeof special - 1);
        if (found)
            buf_printf(out, "\\%c", letters[found - special]);
        else if ((unsigned char)s.ptr[i] < ' ' || s.ptr[i] == 0x7F)
            buf_printf(out, "\\u%04x", s.ptr[i]);
        else
            buf_add_char(out, s.ptr[i]);
    }
    buf_add_char(out, '"');
}

static void write_key(Buf *out, Str key)
{
    bool bare = key.len > 0;

    for (size_t i = 0; i < key.len; i++)
        bare &= toml_is_bare_char(key.ptr[i]);
    if (bare)
        buf_add(out, key);
    else
        write_string(out, key);
}

static void write_float(Writer *w, double f)
{
    size_t start = w->out.len;

    if (!isfinite(f)) {
        buf_add_cstr(&w->out, isnan(f) ? "nan" : f > 0 ? "inf" : "-inf");
        return;
    }
    format_append_float(&w->out, f, w->helm_version >= 4 ? 'g' : 'f', -1, 64);
    Str text = str_drop(buf_str(&w->out), start);
    if (!str_contains(text, S(".")) && !str_contains(text, S("e")))
        buf_add(&w->out, S(".0"));
}

static void write_time(Buf *out, Time time)
{
    const TomlTimeForm *form = toml_time_forms;

    while (form->zone && !str_is(time.zone.name, form->zone))
        form++;
    buf_add(out, datetime_format(out->arena, time, str_from(form->layout)));
}

/* The members that are not nil, with tables after the rest. */
static Members ordered_members(const Writer *w, Value table)
{
    Members all = shape_members(w->out.arena, table, NAMING_GO);
    ValueEntry *items = NEW_ARRAY(w->out.arena, ValueEntry, all.len);
    size_t len = 0;

    for (int tables = 0; tables < 2; tables++) {
        for (size_t i = 0; i < all.len; i++) {
            Value value = resolve(w, all.items[i].value);
            if (value.kind != VALUE_NIL && !value.is_nil && is_section(w, value) == tables)
                items[len++] = (ValueEntry){.key = all.items[i].key, .value = value};
        }
    }
    return (Members){items, len};
}

static bool write_inline(Writer *w, Value value, int depth);

static bool write_pair(Writer *w, const ValueEntry *member, int depth)
{
    write_key(&w->out, member->key);
    buf_add(&w->out, S(" = "));
    return write_inline(w, member->value, depth + 1);
}

/* The encoder writes a comma before it sees that the last member is nil. */
static bool ends_with_comma(const Writer *w, Value table, Members written)
{
    if (written.len == 0 || table.kind != VALUE_MAP)
        return false;
    const ValueEntry *last = &written.items[written.len - 1];
    Members all = shape_members(w->out.arena, table, NAMING_GO);
    return !is_section(w, last->value) && !str_eq(last->key, all.items[all.len - 1].key);
}

static bool write_inline_collection(Writer *w, Value value, int depth)
{
    bool is_list = value.kind < VALUE_MAP;
    Members members = is_list ? (Members){.len = value.len} : ordered_members(w, value);

    buf_add_char(&w->out, is_list ? '[' : '{');
    for (size_t i = 0; i < members.len; i++) {
        if (i > 0)
            buf_add(&w->out, S(", "));
        if (value.kind == VALUE_BYTES)
            format_append_int(&w->out, (unsigned char)value.as.text[i]);
        else if (is_list ? !write_inline(w, value.as.items[i], depth + 1)
                         : !write_pair(w, &members.items[i], depth))
            return false;
    }
    if (!is_list && ends_with_comma(w, value, members))
        buf_add(&w->out, S(", "));
    buf_add_char(&w->out, is_list ? ']' : '}');
    return true;
}

static bool write_inline(Writer *w, Value value, int depth)
{
    shape_check_limits(&w->out, depth);
    value = resolve(w, value);
    if (value.kind == VALUE_NIL || (value.is_nil && depth > 0))
        return fail(w, "toml: cannot encode array with nil element");
    if (value.kind == VALUE_COMPLEX)
        return fail(w, "unsupported type: complex128");
    if (value.type == &go_time)
        write_time(&w->out, time_of(value));
    else if (value.kind >= VALUE_BYTES)
        return write_inline_collection(w, value, depth);
    else if (value.kind == VALUE_STRING || value.type == &go_duration)
        write_string(&w->out, format_value(w->out.arena, value));
    else if (value.kind == VALUE_FLOAT)
        write_float(w, value.as.f);
    else if (value.kind == VALUE_INT)
        format_append_int(&w->out, value.as.i);
    else
        format_append_value(&w->out, value);
    return true;
}

static void write_header(Writer *w, size_t brackets)
{
    if (w->out.len > 0 && (brackets == 2 || w->path.len == 1))
        buf_add_char(&w->out, '\n');
    buf_repeat(&w->out, ' ', 2 * (w->path.len - 1));
    buf_repeat(&w->out, '[', brackets);
    for (size_t i = 0; i < w->path.len; i++) {
        if (i > 0)
            buf_add_char(&w->out, '.');
        write_key(&w->out, w->path.items[i]);
    }
    buf_repeat(&w->out, ']', brackets);
    buf_add_char(&w->out, '\n');
}

static bool write_table(Writer *w, Value table);

static bool write_sections(Writer *w, const ValueEntry *member)
{
    bool is_array = member->value.kind == VALUE_LIST;
    const Value *tables = is_array ? member->value.as.items : &member->value;

    VEC_PUSH(w->out.arena, &w->path, member->key);
    for (size_t i = 0; i < (is_array ? member->value.len : 1); i++) {
        write_header(w, is_array ? 2 : 1);
        if (!write_table(w, resolve(w, tables[i])))
            return false;
    }
    w->path.len--;
    return true;
}

static bool write_table(Writer *w, Value table)
{
    Members members = ordered_members(w, table);

    shape_check_limits(&w->out, (int)w->path.len);
    for (const ValueEntry *member = members.items; member < members.items + members.len; member++) {
        if (is_section(w, member->value)) {
            if (!write_sections(w, member))
                return false;
            continue;
        }
        buf_repeat(&w->out, ' ', 2 * w->path.len);
        if (!write_pair(w, member, (int)w->path.len))
            return false;
        buf_add_char(&w->out, '\n');
    }
    return true;
}

bool codec_to_toml(Arena *a, Value value, int helm_version, Str *out, Str *error)
{
    Writer w = {.out = {.arena = a}, .helm_version = helm_version, .error = error};

    value = resolve(&w, value);
    if (is_table_array(&w, value))
        return fail(&w, "toml: top-level values must be Go maps or structs");
    if (!(is_table(&w, value) ? write_table(&w, value) : write_inline(&w, value, 0)))
        return false;
    *out = buf_str(&w.out);
    return true;
}

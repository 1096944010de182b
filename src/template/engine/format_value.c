/* fmt for any value: lists, maps, structs, String methods, and a verb that does not fit. */
#include "base/core/effort.h"
#include "base/core/guard.h"
#include "base/core/utf8.h"
#include "template/engine/printer.h"

/* Go prints a nested pointer's address, which differs on every run. */
#define SOME_ADDRESS "0xc000000000"

static void write_value(Printer *p, Value v, uint32_t verb, int depth);

static void write_mistake(Printer *p, Value v, uint32_t verb)
{
    buf_add(p->out, S("%!"));
    utf8_append(p->out, verb);
    if (v.kind == VALUE_NIL) {
        buf_add(p->out, S("(<nil>)"));
        return;
    }
    buf_printf(p->out, "(%s=", v.type->name);
    Printer plain = *p;
    plain.in_mistake = true;
    write_value(&plain, v, 'v', 0);
    buf_add_char(p->out, ')');
}

static void write_separator(Printer *p, size_t index)
{
    if (index > 0)
        buf_add(p->out, p->go_syntax ? S(", ") : S(" "));
}

/* False when that was all: %#v of a nil slice or map. */
static bool write_opening(Printer *p, Value v, const char *opening, int depth)
{
    if (!p->go_syntax) {
        buf_add_cstr(p->out, opening);
        return true;
    }
    buf_add_cstr(p->out, v.type == &go_bytes && depth == 0 ? "[]byte" : v.type->name);
    buf_add_cstr(p->out, v.is_nil ? "(nil)" : "{");
    return !v.is_nil;
}

static void write_list(Printer *p, Value v, uint32_t verb, int depth)
{
    if (!write_opening(p, v, "[", depth))
        return;
    for (size_t i = 0; i < v.len; i++) {
        write_separator(p, i);
        write_value(p,
                    v.kind == VALUE_BYTES ? value_uint(&go_uint8, (unsigned char)v.as.text[i])
                                          : v.as.items[i],
                    verb, depth + 1);
    }
    buf_add_char(p->out, p->go_syntax ? '}' : ']');
}

static void write_map(Printer *p, Value v, uint32_t verb, int depth)
{
    if (!write_opening(p, v, "map[", depth))
        return;
    const ValueEntry *entries = value_map_sorted(p->out->arena, v.as.map);
    for (size_t i = 0; i < v.as.map->len; i++) {
        write_separator(p, i);
        write_value(p, value_string(entries[i].key), verb, depth + 1);
        buf_add_char(p->out, ':');
        write_value(p, entries[i].value, verb, depth + 1);
    }
    buf_add_char(p->out, p->go_syntax ? '}' : ']');
}

static void write_struct(Printer *p, Value v, uint32_t verb, int depth)
{
    bool pointer = v.type->name[0] == '*';
    if (v.is_nil || (pointer && depth > 0)) {
        printer_pad(p, v.is_nil ? S("<nil>") : S(SOME_ADDRESS));
        return;
    }
    buf_printf(p->out, "%s%s{", pointer ? "&" : "", p->go_syntax ? v.type->name + pointer : "");
    for (size_t i = 0; i < v.type->field_count; i++) {
        write_separator(p, i);
        if (p->field_names || p->go_syntax)
            buf_printf(p->out, "%s:", v.type->fields[i].name);
        write_value(p, v.as.object->fields[i], verb, depth + 1);
    }
    buf_add_char(p->out, '}');
}

static bool write_complex(Printer *p, const double *parts, uint32_t verb)
{
    size_t start = p->out->len;
    buf_add_char(p->out, '(');
    if (!printer_float(p, parts[0], verb)) {
        p->out->len = start;
        return false;
    }
    Printer with_sign = *p;
    with_sign.plus = true;
    printer_float(&with_sign, parts[1], verb);
    buf_add(p->out, S("i)"));
    return true;
}

static bool write_by_kind(Printer *p, Value v, uint32_t verb, int depth)
{
    switch ((ValueKind)v.kind) {
    case VALUE_NIL:
        buf_add(p->out, p->go_syntax ? S("interface {}(nil)") : S("<nil>"));
        break;
    case VALUE_BOOL:
        if (verb != 't' && verb != 'v')
            return false;
        printer_pad(p, v.as.b ? S("true") : S("false"));
        break;
    case VALUE_INT:
    case VALUE_UINT:
        return printer_integer(p, v.as.u, v.kind == VALUE_INT, verb);
    case VALUE_FLOAT:
        return printer_float(p, v.as.f, verb);
    case VALUE_COMPLEX:
        return write_complex(p, v.as.complex_parts, verb);
    case VALUE_STRING:
        return printer_string(p, value_str(v), verb);
    case VALUE_BYTES:
        if (verb == 'v' || !printer_string(p, value_str(v), verb))
            write_list(p, v, verb, depth);
        break;
    case VALUE_LIST:
        write_list(p, v, verb, depth);
        break;
    case VALUE_MAP:
        write_map(p, v, verb, depth);
        break;
    case VALUE_OBJECT:
        write_struct(p, v, verb, depth);
        break;
    }
    return true;
}

static void write_value(Printer *p, Value v, uint32_t verb, int depth)
{
    Arena *arena = p->out->arena;
    value_check_depth(depth);
    effort_spend(16, "printing values");
    if (p->out->len > FORMAT_MAX_BYTES)
        guard_fail("a value prints as more than %d MiB of text", FORMAT_MAX_BYTES >> 20);
    if (v.kind == VALUE_OBJECT && v.type->resolve)
        v = v.type->resolve(arena, v);
    bool takes_text = verb == 'v' || verb == 's' || verb == 'q' || verb == 'x' || verb == 'X';
    if (v.kind != VALUE_NIL && v.type->string && takes_text && !p->go_syntax && !p->in_mistake &&
        !(v.kind == VALUE_OBJECT && v.is_nil))
        printer_string(p, v.type->string(arena, v), verb);
    else if (!write_by_kind(p, v, verb, depth))
        write_mistake(p, v, verb);
}

void printer_value(Printer *p, Value v, uint32_t verb)
{
    if (v.kind == VALUE_NIL && (verb == 'T' || verb == 'v'))
        printer_pad(p, S("<nil>"));
    else if (verb == 'T')
        printer_string(p, str_from(value_type_name(v)), 's');
    else if (verb == 'p' && v.kind >= VALUE_BYTES)
        printer_pad(p, S(SOME_ADDRESS));
    else if (v.kind == VALUE_NIL || verb == 'p' || verb == 'w')
        write_mistake(p, v, verb);
    else
        write_value(p, v, verb, 0);
}

void format_append_value(Buf *out, Value v)
{
    if (v.type == &go_string)
        buf_add(out, value_str(v));
    else if (v.type == &go_float64)
        format_append_float(out, v.as.f, 'g', -1, 64);
    else if (v.type == &go_int || v.type == &go_int64)
        format_append_int(out, v.as.i);
    else
        printer_value(&(Printer){.out = out}, v, 'v');
}

Str format_value(Arena *arena, Value v)
{
    if (v.type == &go_string)
        return value_str(v);
    Buf out = {.arena = arena};
    format_append_value(&out, v);
    return buf_str(&out);
}

Str format_sprint(Arena *arena, const Value *args, size_t count)
{
    if (count == 1)
        return format_value(arena, args[0]);
    Buf out = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && args[i].kind != VALUE_STRING && args[i - 1].kind != VALUE_STRING)
            buf_add_char(&out, ' ');
        format_append_value(&out, args[i]);
    }
    return buf_str(&out);
}

Str format_sprintln(Arena *arena, const Value *args, size_t count)
{
    Buf out = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            buf_add_char(&out, ' ');
        format_append_value(&out, args[i]);
    }
    buf_add_char(&out, '\n');
    return buf_str(&out);
}

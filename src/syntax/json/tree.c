/* cJSON takes C strings on trust and escapes only what JSON demands; this adds the rest. */
#include "syntax/json/tree.h"

#include <cjson/cJSON.h>

#include "base/core/guard.h"
#include "base/core/unicode.h"
#include "base/core/utf8.h"

/* Nodes come from the arena and not from cJSON, so that the memory limits cover a report too. */
static cJSON *new_node(Arena *a, int type, const char *text)
{
    cJSON *node = NEW(a, cJSON);
    node->type = type;
    node->valuestring = (char *)text;
    return node;
}

JsonTree json_tree_new_object(Arena *a)
{
    return (JsonTree){a, new_node(a, cJSON_Object, NULL)};
}

JsonTree json_tree_new_array(Arena *a)
{
    return (JsonTree){a, new_node(a, cJSON_Array, NULL)};
}

static JsonTree attach(JsonTree parent, const char *key, int type, const char *text)
{
    cJSON *child = new_node(parent.arena, type, text);
    if (key)
        cJSON_AddItemToObjectCS(parent.node, key, child);
    else
        cJSON_AddItemToArray(parent.node, child);
    return (JsonTree){parent.arena, child};
}

JsonTree json_tree_object(JsonTree parent, const char *key)
{
    return attach(parent, key, cJSON_Object, NULL);
}

JsonTree json_tree_array(JsonTree parent, const char *key)
{
    return attach(parent, key, cJSON_Array, NULL);
}

static const char *valid_c_string(Arena *a, Str text)
{
    if (utf8_find_invalid(text) == STR_NONE && !str_has_char(text, '\0'))
        return str_cstr(a, text);
    Buf out = {.arena = a};
    while (text.len > 0) {
        uint32_t rune;
        text = str_drop(text, utf8_decode(text, &rune));
        utf8_append(&out, rune ? rune : UTF8_REPLACEMENT);
    }
    return buf_cstr(&out);
}

void json_tree_string(JsonTree parent, const char *key, Str text)
{
    attach(parent, key, cJSON_String, valid_c_string(parent.arena, text));
}

void json_tree_strings(JsonTree parent, const char *key, const StrVec *texts)
{
    JsonTree array = json_tree_array(parent, key);
    VEC_EACH (text, texts)
        json_tree_string(array, NULL, *text);
}

void json_tree_count(JsonTree parent, const char *key, size_t count)
{
    /* Raw: cJSON prints a number by formatting it as a double and parsing it again. */
    json_tree_raw(parent, key, str_format(parent.arena, "%zu", count));
}

void json_tree_bool(JsonTree parent, const char *key, bool value)
{
    attach(parent, key, value ? cJSON_True : cJSON_False, NULL);
}

void json_tree_raw(JsonTree parent, const char *key, Str json)
{
    attach(parent, key, cJSON_Raw, valid_c_string(parent.arena, json));
}

/* Tabs are cJSON's layout and become spaces. The other cases can occur only inside strings. */
static void add_polished(Buf *out, Str json)
{
    for (size_t i = 0, size; i < json.len; i += size) {
        uint32_t rune = (unsigned char)json.ptr[i];
        size = rune < 0x80 ? 1 : utf8_decode(str_drop(json, i), &rune);
        if (rune == '\t')
            buf_add(out, json.ptr[i - 1] == ':' ? S(" ") : S("  "));
        else if ((rune >= 0x7F && unicode_is_unprintable(rune)) ||
                 (rune == '[' && str_ends(str_slice(json, 0, i), S("##"))))
            buf_printf(out, "\\u%04x", rune);
        else
            buf_add(out, str_slice(json, i, i + size));
    }
}

Str json_tree_print(JsonTree root)
{
    char *printed = cJSON_Print(root.node);
    if (!printed)
        guard_out_of_memory();
    GuardCleanup cleanup;
    guard_push(&cleanup, cJSON_free, printed);
    Buf out = {.arena = root.arena};
    add_polished(&out, str_from(printed));
    buf_add_char(&out, '\n');
    guard_pop(&cleanup);
    return buf_str(&out);
}

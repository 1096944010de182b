/* Builds JSON with cJSON from our strings. Running out of memory unwinds, as in an arena. */
#ifndef PREFLIGHT_SYNTAX_JSON_TREE_H
#define PREFLIGHT_SYNTAX_JSON_TREE_H

#include "base/core/str.h"

/* An object or an array. The whole tree is freed with the arena. */
typedef struct {
    Arena *arena;
    struct cJSON *node;
} JsonTree;

JsonTree json_tree_new_object(Arena *a);
JsonTree json_tree_new_array(Arena *a);

/* `key` is a literal, or NULL to append to an array. */
JsonTree json_tree_object(JsonTree parent, const char *key);
JsonTree json_tree_array(JsonTree parent, const char *key);
/* Bytes that are not UTF-8, and NUL, become U+FFFD. */
void json_tree_string(JsonTree parent, const char *key, Str text);
void json_tree_strings(JsonTree parent, const char *key, const StrVec *texts);
void json_tree_count(JsonTree parent, const char *key, size_t count);
void json_tree_bool(JsonTree parent, const char *key, bool value);
/* `json` is already JSON. */
void json_tree_raw(JsonTree parent, const char *key, Str json);

/* Indented, with a final line break, and harmless in a terminal or a CI log. */
Str json_tree_print(JsonTree root);

#endif

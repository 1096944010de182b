/* Template values to and from YAML, JSON and TOML, byte for byte as Helm's libraries do it.
 * Results live in `a` and may borrow the input. On false, `*error` is the message in Go's words.
 * Nesting past VALUE_MAX_DEPTH unwinds through guard_fail. */
#ifndef PREFLIGHT_TEMPLATE_MARSHAL_CODEC_H
#define PREFLIGHT_TEMPLATE_MARSHAL_CODEC_H

#include "syntax/yaml/memo.h"
#include "template/engine/value.h"

/* Shared subtrees let a small value stand for a huge document; writing more than this unwinds. */
enum { CODEC_MAX_BYTES = 32 << 20 };

/* As Helm loads a values file: maps are go_map, lists go_list, every number a float64; an alias
 * becomes a copy. With a `root`, the result has that lineage and every entry and item below it a
 * PATH lineage with its spans. False for .inf and .nan, which Helm cannot load: `*bad` is the node.
 */
bool codec_from_node(Arena *a, const Node *node, const Lineage *root, Value *out, const Node **bad);

/* The first document, typed in the same way, with no lineage. */
bool codec_from_yaml(Arena *a, Str text, Value *out, Str *error);
bool codec_from_yaml_with(YamlMemo *memo, Arena *a, Str text, Value *out, Str *error);
/* Go's json.Unmarshal into an interface{}: strict JSON, numbers as float64. */
bool codec_from_json(Arena *a, Str text, Value *out, Str *error);
/* Helm 4 reads TOML 1.1. Messages have the place that Helm gives, but not always its words. */
bool codec_from_toml(Arena *a, Str text, int helm_version, Value *out, Str *error);

/* Helm's toYaml and toYamlPretty, with the final newline that those functions remove. */
bool codec_to_yaml(Arena *a, Value value, Str *out, Str *error);
bool codec_to_yaml_pretty(Arena *a, Value value, Str *out, Str *error);

typedef enum {
    CODEC_JSON_COMPACT,  /* json.Marshal, which escapes <, > and & */
    CODEC_JSON_INDENTED, /* the same, indented by two spaces */
    CODEC_JSON_RAW,      /* compact, with those three as they are */
} CodecJsonStyle;

bool codec_to_json(Arena *a, Value value, CodecJsonStyle style, Str *out, Str *error);
/* Helm 3 and 4 write floats differently. */
bool codec_to_toml(Arena *a, Value value, int helm_version, Str *out, Str *error);

#endif

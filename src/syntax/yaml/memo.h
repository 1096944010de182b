/* Remembers what was parsed. A chart is rendered many times, most lines come out the same each
 * time, and to copy a tree is much cheaper than to parse it. */
#ifndef PREFLIGHT_SYNTAX_YAML_MEMO_H
#define PREFLIGHT_SYNTAX_YAML_MEMO_H

#include "syntax/yaml/load.h"

typedef struct YamlMemo YamlMemo;

/* It may be used from many threads, and must outlive the trees that it gave. */
YamlMemo *yaml_memo_new(Arena *a);
/* As yaml_load_all, with spans in `range` wherever the text was first seen. `memo` may be NULL. */
bool yaml_memo_load(YamlMemo *memo, Arena *a, Span range, YamlDocuments *out, YamlError *error);
/* As yaml_load. */
const Node *yaml_memo_load_first(YamlMemo *memo, Arena *a, const Source *source, YamlError *error);

#endif

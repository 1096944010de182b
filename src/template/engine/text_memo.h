/* Private to the source map. Many findings can lie in one large dump: it is indexed and parsed
 * once, not for each of them. Texts are known by their address. */
#ifndef TEMPLATE_TEXT_MEMO_H
#define TEMPLATE_TEXT_MEMO_H

#include "syntax/yaml/node.h"
#include "template/engine/lineage.h"

/* It lives, and grows, as long as `arena`. */
TextMemo *text_memo_new(Arena *arena);

/* NULL when the text is not YAML. */
const Node *text_memo_yaml(TextMemo *memo, Str text);

/* The number of line breaks before `offset`. */
size_t text_memo_line(TextMemo *memo, Str text, size_t offset);

#endif

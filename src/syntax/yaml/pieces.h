/* Reads a document as a series of short pieces, so that those seen before need no parser. A chart's
 * renders differ in a few lines each, and are the same in all others. Private to the memo. */
#ifndef PREFLIGHT_SYNTAX_YAML_PIECES_H
#define PREFLIGHT_SYNTAX_YAML_PIECES_H

#include "syntax/yaml/load.h"

/* The tree of some whole lines, read as a document of their own; NULL to refuse them. */
typedef const Node *PieceReader(void *context, Arena *a, Span piece);

/* The tree that yaml_load_all would give. NULL if anything about the text is in
 * doubt, as it is with every fault: then it must be read whole. */
const Node *pieces_load(Arena *a, Span range, PieceReader *read, void *context);

#endif

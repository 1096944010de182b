/* The tokens of CEL. */
#ifndef PREFLIGHT_SYNTAX_CEL_LEXER_H
#define PREFLIGHT_SYNTAX_CEL_LEXER_H

#include "syntax/cel/value.h"

typedef enum {
    CEL_TOKEN_END,
    CEL_TOKEN_BAD,
    CEL_TOKEN_MARK, /* punctuation, and `in` */
    CEL_TOKEN_NAME,
    CEL_TOKEN_QUOTED_NAME, /* `content-type`, in backticks */
    CEL_TOKEN_LITERAL,
} CelTokenKind;

typedef struct {
    CelTokenKind kind;
    Str text;
    /* An int comes without its sign, so 2^63 is INT64_MIN here, and valid only after a minus. */
    CelValue literal;
} CelToken;

/* Takes the next token off `*rest`. */
CelToken cel_next_token(Arena *a, Str *rest);
bool cel_is_reserved_word(Str word);

#endif

/* Private to the parser: cuts a template into text, and the words inside {{ }}. */
#ifndef TEMPLATE_LEXER_H
#define TEMPLATE_LEXER_H

#include <setjmp.h>

#include "template/engine/template.h"

typedef enum {
    TOKEN_CLOSE, /* }} */
    TOKEN_WORD,
    TOKEN_FIELD, /* .name */
    TOKEN_DOT,
    TOKEN_VARIABLE,
    TOKEN_STRING,
    TOKEN_CHARACTER,
    TOKEN_NUMBER,
    TOKEN_LEFT_PAREN,
    TOKEN_RIGHT_PAREN,
    TOKEN_PIPE,
    TOKEN_DECLARE, /* := */
    TOKEN_ASSIGN,
    TOKEN_COMMA,
    TOKEN_OTHER,
} TokenKind;

typedef struct {
    TokenKind kind;
    bool spaced; /* white space comes before it */
    uint32_t start, end;
} Token;

/* Copy it to look ahead. */
typedef struct {
    Arena *arena;
    const Source *source;
    const char *text;
    uint32_t len, at;
    uint32_t action_start; /* of the {{ being read */
    uint32_t previous_end; /* of the token before `token` */
    bool trim_next;        /* the last action ended with -}} */
    Token token;
    TemplateError *error;
    jmp_buf *on_error;
} Lexer;

/* Reads up to the next action, comment or the end. The span may be empty. */
Span lexer_text(Lexer *l);

/* After lexer_text, unless at the end: reads the action's first token. False for a comment, which
 * it skips. */
bool lexer_open(Lexer *l);

/* Reads the next token of the action. Not after TOKEN_CLOSE. */
void lexer_next(Lexer *l);

static inline Str lexer_token_text(const Lexer *l)
{
    return (Str){l->text + l->token.start, l->token.end - l->token.start};
}

/* The value of the current string, character or number token. An integer that fits only uint64
 * has that type. */
Value lexer_constant(Lexer *l);

_Noreturn void lexer_fail(Lexer *l, size_t start, size_t end, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* The same for a fault that has a name. */
#define lexer_fail_as(l, fault, ...) ((l)->error->syntax = (fault), lexer_fail((l), __VA_ARGS__))

#endif

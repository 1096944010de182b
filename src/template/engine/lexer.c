/* Cuts a template into text and tokens, and applies the trim markers. */
#include "template/engine/lexer.h"

#include "base/core/utf8.h"
#include "template/engine/format.h"

void lexer_fail(Lexer *l, size_t start, size_t end, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    l->error->message = str_vformat(l->arena, format, args);
    va_end(args);
    l->error->span = span_of(l->source, MIN(start, l->len), MIN(end, l->len));
    longjmp(*l->on_error, 1);
}

/* -1 past the end. */
static int peek(const Lexer *l, size_t at)
{
    return at < l->len ? (unsigned char)l->text[at] : -1;
}

static bool is_space(int c)
{
    return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

static uint32_t skip_spaces(const Lexer *l, uint32_t at)
{
    const char *text = l->text;
    for (uint32_t len = l->len; at < len && text[at] <= ' ' && is_space(text[at]);)
        at++;
    return at;
}

static bool is_close(const Lexer *l, size_t at)
{
    return peek(l, at) == '}' && peek(l, at + 1) == '}';
}

static bool opens_with_trim(const Lexer *l, size_t at)
{
    return peek(l, at + 2) == '-' && is_space(peek(l, at + 3));
}

static uint32_t find_open(const Lexer *l, uint32_t from)
{
    while (from < l->len) {
        const char *brace = memchr(l->text + from, '{', l->len - from);
        if (!brace)
            break;
        from = (uint32_t)(brace - l->text) + 1;
        if (peek(l, from) == '{')
            return from - 1;
    }
    return l->len;
}

Span lexer_text(Lexer *l)
{
    uint32_t start = l->trim_next ? skip_spaces(l, l->at) : l->at;
    uint32_t end = l->at = find_open(l, start);
    if (opens_with_trim(l, end))
        while (end > start && is_space(l->text[end - 1]))
            end--;
    return span_of(l->source, start, end);
}

static void skip_comment(Lexer *l)
{
    size_t length = str_find(str_drop(l->source->text, l->at + 2), S("*/"));
    if (length == STR_NONE)
        lexer_fail(l, l->action_start, l->at + 2, "unclosed comment");
    size_t at = l->at + length + 4;
    l->trim_next = is_space(peek(l, at)) && peek(l, at + 1) == '-';
    size_t close = at + (l->trim_next ? 2 : 0);
    if (!is_close(l, close))
        lexer_fail_as(l, TEMPLATE_SYNTAX_TEXT_AFTER_COMMENT, at - 2, at,
                      "comment ends before closing delimiter");
    l->at = (uint32_t)close + 2;
}

bool lexer_open(Lexer *l)
{
    l->action_start = l->at;
    l->at += opens_with_trim(l, l->at) ? 4 : 2;
    if (peek(l, l->at) == '/' && peek(l, l->at + 1) == '*') {
        skip_comment(l);
        return false;
    }
    lexer_next(l);
    return true;
}

/* Close to unicode.IsLetter or IsDigit: it leaves out the blocks of punctuation and symbols. */
static size_t wide_letter_length(const Lexer *l, size_t at)
{
    uint32_t rune;
    size_t size = utf8_decode(str_drop(l->source->text, at), &rune);
    bool symbol = rune == 0xD7 || rune == 0xF7 || (rune >= 0x300 && rune < 0x370) ||
                  (rune >= 0x2000 && rune < 0x2C00) || (rune >= 0x3000 && rune < 0x3005) ||
                  (rune >= 0xFE00 && rune < 0xFF10) || (rune >= 0xFFE0 && rune < 0x20000);
    return rune >= 0xC0 && !symbol && format_is_printable(rune) ? size : 0;
}

static uint32_t skip_name(const Lexer *l, uint32_t at)
{
    /* Most of a template's bytes inside actions are names, so this loop sets the parser's pace. */
    static const bool in_name[256] = {
        ['0' ... '9'] = true, ['A' ... 'Z'] = true, ['a' ... 'z'] = true, ['_'] = true};
    const unsigned char *text = (const unsigned char *)l->text;
    for (size_t end = at, len = l->len;;) {
        while (end < len && in_name[text[end]])
            end++;
        size_t size = end < len && text[end] >= 0x80 ? wide_letter_length(l, end) : 0;
        if (!size)
            return (uint32_t)end;
        end += size;
    }
}

static _Noreturn void fail_character(Lexer *l, TemplateSyntaxFault fault, size_t at,
                                     const char *what)
{
    uint32_t rune;
    size_t size = utf8_decode(str_drop(l->source->text, at), &rune);
    Value code = value_int(rune);
    Str described = format_sprintf(l->arena, S("%#U"), &code, 1);
    lexer_fail_as(l, fault, at, at + size, "%s %.*s", what, STR_ARG(described));
}

static uint32_t scan_name(Lexer *l, uint32_t at)
{
    at = skip_name(l, at);
    int c = peek(l, at);
    if (!is_space(c) && c != '.' && c != ')' && c != '|' && c != ',' && c != ':' && c != '(' &&
        c != -1 && !is_close(l, at))
        fail_character(l, TEMPLATE_SYNTAX_BAD_CHARACTER, at, "bad character");
    return at;
}

static uint32_t scan_quoted(Lexer *l, uint32_t start)
{
    int quote = peek(l, start);
    for (uint32_t at = start + 1;; at++) {
        while (at < l->len && l->text[at] > '`') /* most letters */
            at++;
        int c = peek(l, at);
        if (c == quote)
            return at + 1;
        if (c == '\\' && quote != '`')
            c = peek(l, ++at);
        if (c == -1 || (c == '\n' && quote != '`'))
            lexer_fail(l, start, start + 1, "unterminated %s",
                       quote == '"'   ? "quoted string"
                       : quote == '`' ? "raw quoted string"
                                      : "character constant");
    }
}

/* Takes all that could belong to a number; lexer_constant judges it. */
static uint32_t scan_number(const Lexer *l, uint32_t at)
{
    for (at++;; at++) {
        int c = peek(l, at);
        bool sign = (c == '+' || c == '-') && char_is_digit(peek(l, at + 1));
        if (!char_is_alnum(c) && c != '_' && c != '.' && !sign)
            return at;
    }
}

static TokenKind scan_token(Lexer *l, uint32_t start)
{
    int c = peek(l, start);
    l->at = start + 1;
    switch (c) {
    case -1:
        lexer_fail_as(l, TEMPLATE_SYNTAX_UNCLOSED_ACTION, l->action_start, l->action_start + 2,
                      "unclosed action");
    case '(':
        return TOKEN_LEFT_PAREN;
    case ')':
        return TOKEN_RIGHT_PAREN;
    case '|':
        return TOKEN_PIPE;
    case ',':
        return TOKEN_COMMA;
    case '=':
        return TOKEN_ASSIGN;
    case ':':
        if (peek(l, l->at++) != '=')
            lexer_fail(l, start, start + 1, "expected :=");
        return TOKEN_DECLARE;
    case '"':
    case '`':
    case '\'':
        l->at = scan_quoted(l, start);
        return c == '\'' ? TOKEN_CHARACTER : TOKEN_STRING;
    case '$':
        l->at = scan_name(l, start + 1);
        return TOKEN_VARIABLE;
    default:
        break;
    }
    if (c == '.' && !char_is_digit(peek(l, start + 1))) {
        l->at = scan_name(l, start + 1);
        return l->at == start + 1 ? TOKEN_DOT : TOKEN_FIELD;
    }
    if (c == '.' || c == '+' || c == '-' || char_is_digit(c)) {
        l->at = scan_number(l, start);
        return TOKEN_NUMBER;
    }
    if (char_is_alpha(c) || c == '_' || (c >= 0x80 && wide_letter_length(l, start))) {
        l->at = scan_name(l, start);
        return TOKEN_WORD;
    }
    if (c < ' ' || c > '~')
        fail_character(l, TEMPLATE_SYNTAX_OTHER, start, "unrecognized character in action:");
    return TOKEN_OTHER;
}

void lexer_next(Lexer *l)
{
    uint32_t start = skip_spaces(l, l->at);
    l->previous_end = l->at;
    l->token.spaced = start > l->at;
    l->token.start = start;
    bool trims = l->token.spaced && peek(l, start) == '-';
    if (is_close(l, start + trims)) {
        l->trim_next = trims;
        l->at = start + trims + 2;
        l->token.kind = TOKEN_CLOSE;
    } else {
        l->token.kind = scan_token(l, start);
    }
    l->token.end = l->at;
}

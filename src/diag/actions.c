/* Splits each action into words, literals and brackets, and goes by the names around a literal. */
#include "diag/actions.h"

#include "diag/mask.h"
#include "diag/secrets.h"

enum { DEEPEST_GROUP = 16 }; /* below it, a group shares the fate of the one around it */

typedef enum { TOKEN_WORD, TOKEN_STRING, TOKEN_OPEN, TOKEN_CLOSE, TOKEN_PIPE } TokenKind;

typedef struct {
    TokenKind kind;
    Str text; /* without quotes */
} Token;

typedef struct {
    Arena *arena;
    Str text;
    uint8_t *bits;
    VEC(Token) tokens; /* of the action in hand */
    StrVec literals;
} Scan;

/* One function and its arguments so far. */
typedef struct {
    Str name;
    size_t position; /* of the argument in hand, from 1 */
    bool after_secret_name;
    bool builds_path; /* of a template: `print .Template.BasePath "/a.yaml"` */
} Command;

static void set_bits(Scan *s, Str part, bool secret)
{
    secrets_set(s->bits, (size_t)(part.ptr - s->text.ptr), part.len, secret);
}

static Token take_string(Str *rest)
{
    char quote = rest->ptr[0];
    size_t end = 1;
    while (end < rest->len && rest->ptr[end] != quote && (quote == '`' || rest->ptr[end] != '\n'))
        end += quote == '"' && rest->ptr[end] == '\\' ? 2 : 1;
    Token token = {TOKEN_STRING, str_slice(*rest, 1, end)};
    *rest = str_drop(*rest, end + str_starts(str_drop(*rest, end), str_slice(*rest, 0, 1)));
    return token;
}

static Token take_token(Str *rest)
{
    char first = rest->ptr[0];
    if (first == '"' || first == '`' || first == '\'')
        return take_string(rest);
    TokenKind kind = first == '('   ? TOKEN_OPEN
                     : first == ')' ? TOKEN_CLOSE
                     : first == '|' ? TOKEN_PIPE
                                    : TOKEN_WORD;
    size_t end = 1;
    while (kind == TOKEN_WORD && end < rest->len && !char_is_space(rest->ptr[end]) &&
           !strchr("\"`'()|{}:=", rest->ptr[end]))
        end++;
    Token token = {kind, str_slice(*rest, 0, end)};
    *rest = str_drop(*rest, end);
    return token;
}

/* Reads from after the `{{`. False if the action is not closed; it then ends with its first line.
 */
static bool take_action(Scan *s, Str *rest)
{
    Str start = *rest;
    s->tokens.len = 0;
    while ((*rest = str_trim_left(*rest)).len && !str_starts(*rest, S("{{"))) {
        if (str_take_prefix(rest, S("}}")))
            return true;
        Token token = take_token(rest);
        if (token.kind != TOKEN_WORD || !STR_IN(token.text, "-", ":", "="))
            VEC_PUSH(s->arena, &s->tokens, token);
    }
    size_t first_line = str_find_char(str_slice(start, 0, start.len - rest->len), '\n');
    while (s->tokens.len &&
           (size_t)(s->tokens.items[s->tokens.len - 1].text.ptr - start.ptr) > first_line)
        s->tokens.len--;
    return false;
}

static bool names_secret(const Token *token)
{
    Str name = str_drop(token->text, str_find_last_char(token->text, '.') + 1);
    return token->kind <= TOKEN_STRING &&
           (mask_is_secret_key(name) || STR_IN(name, "bcrypt", "derivePassword", "encryptAES"));
}

/* Whether the argument in hand is a key, a template's name, a separator or a message. */
static bool takes_a_name(const Command *c)
{
    return STR_IN(c->name, "index", "get", "hasKey", "pluck", "lookup", "fail") || c->builds_path ||
           (c->position == 1 &&
            STR_IN(c->name, "include", "template", "define", "block", "required", "join")) ||
           (c->position == 2 && str_is(c->name, "set")) ||
           (c->position % 2 && str_is(c->name, "dict"));
}

static size_t group_end(const Scan *s, size_t open, size_t end)
{
    for (size_t depth = 0; open < end; open++) {
        depth += s->tokens.items[open].kind == TOKEN_OPEN;
        if (s->tokens.items[open].kind == TOKEN_CLOSE && --depth == 0)
            break;
    }
    return open;
}

static void mark_operand(Scan *s, const Token *token, const Command *c, bool secret)
{
    bool is_fallback = STR_IN(c->name, "default", "coalesce");
    bool is_literal = token->kind == TOKEN_STRING
                          ? !takes_a_name(c)
                          : is_fallback && token->text.len > 3 && char_is_digit(token->text.ptr[0]);
    if (is_literal && secret) {
        set_bits(s, token->text, true);
        VEC_PUSH(s->arena, &s->literals, token->text);
    }
}

/* With `feeds_secret`, the result is one. Else only what stands beside a secret's name may be. */
static void mark_pipeline(Scan *s, size_t start, size_t end, bool feeds_secret, int depth)
{
    bool mentions_secret = false;
    for (size_t i = start; i < end && !mentions_secret; i++)
        mentions_secret = names_secret(&s->tokens.items[i]);
    Command c = {0};
    for (size_t i = start; i < end; i++) {
        const Token *token = &s->tokens.items[i];
        bool is_prefix =
            !c.position && token->kind == TOKEN_WORD &&
            (token->text.ptr[0] == '$' || STR_IN(token->text, "if", "else", "with", "range"));
        feeds_secret |= is_prefix && names_secret(token);
        if (is_prefix || token->kind == TOKEN_PIPE) {
            c = (Command){0};
            continue;
        }
        c.name = c.position || token->kind != TOKEN_WORD ? c.name : token->text;
        bool near = str_is(c.name, "dict") ? c.after_secret_name : mentions_secret;
        if (token->kind == TOKEN_OPEN && depth < DEEPEST_GROUP) {
            size_t close = group_end(s, i, end);
            bool passes_on = near && STR_IN(c.name, "dict", "set", "default", "coalesce");
            mark_pipeline(s, i + 1, close, feeds_secret || passes_on, depth + 1);
            i = close;
        } else {
            mark_operand(s, token, &c, feeds_secret || near);
        }
        c.after_secret_name = names_secret(token);
        c.builds_path |= token->kind == TOKEN_WORD && str_ends(token->text, S(".BasePath"));
        c.position++;
    }
}

/* What secrets_find marked inside a string, such as the password of a URL, stays marked. So does
 * an action of several lines: it may be a `{{` in one secret and a `}}` in another. */
static void unmark_code(Scan *s, Str action, bool strings_too)
{
    if (str_find_char(action, '\n') != STR_NONE)
        return;
    for (size_t i = 0; i < s->tokens.len && !strings_too; i++) {
        Str text = s->tokens.items[i].text;
        if (s->tokens.items[i].kind != TOKEN_STRING)
            continue;
        set_bits(s, str_slice(action, 0, (size_t)(text.ptr - action.ptr)), false);
        action = str_drop(action, (size_t)(text.ptr - action.ptr) + text.len);
    }
    set_bits(s, action, false);
}

static void scan_document(Scan *s, Str rest)
{
    while ((rest = str_drop(rest, str_find(rest, S("{{")))).len) {
        Str action = rest;
        bool feeds_secret = secrets_has(s->bits, (size_t)(rest.ptr - s->text.ptr));
        rest = str_drop(rest, 2);
        if (str_starts(str_trim_left(str_strip_prefix(rest, S("-"))), S("/*"))) {
            rest = str_drop(rest, str_find(rest, S("*/")));
            continue;
        }
        if (take_action(s, &rest))
            unmark_code(s, str_slice(action, 0, action.len - rest.len), feeds_secret);
        mark_pipeline(s, 0, s->tokens.len, feeds_secret, 0);
    }
}

/* Each document alone, so that it gives the same result as a part of any text. */
static Scan scan(Arena *a, Str text)
{
    Scan s = {.arena = a, .text = text, .bits = secrets_find(a, text)};
    for (Str rest = text; rest.len;) {
        size_t end = secrets_document_end(rest);
        scan_document(&s, str_slice(rest, 0, end));
        rest = str_drop(rest, end);
    }
    return s;
}

const uint8_t *actions_find_secrets(Arena *a, Str text)
{
    return scan(a, text).bits;
}

StrVec actions_secret_literals(Arena *a, Str text)
{
    return scan(a, text).literals;
}

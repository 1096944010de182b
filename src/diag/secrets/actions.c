/* Reads each action with the engine's lexer, and goes by the names around a literal. */
#include "diag/secrets/actions.h"

#include "diag/secrets/names.h"
#include "diag/secrets/scan.h"
#include "template/engine/lexer.h"

enum { DEEPEST_GROUP = 16 }; /* below it, a group shares the fate of the one around it */

typedef struct {
    TokenKind kind;
    Str text; /* without quotes; `.a.b` is one word */
} ActionWord;

typedef struct {
    Arena *arena;
    Lexer lexer;
    TemplateSecrets found;
    VEC(ActionWord) words; /* of the action in hand */
    const char *line_end;  /* of the last line that was noted as spared */
} ActionScan;

/* One function and its arguments so far. */
typedef struct {
    Str name;
    size_t position; /* of the argument in hand, from 1 */
    bool after_secret_name;
    bool builds_path; /* of a template: `print .Template.BasePath "/a.yaml"` */
} ActionCall;

/* False where the lexer refuses the text. */
static bool try_next(Lexer *l)
{
    jmp_buf on_error;
    l->on_error = &on_error;
    if (setjmp(on_error))
        return false;
    lexer_next(l);
    return true;
}

/* Broken actions are the ones that get shown. An open string runs to the end of its line, and
 * anything else, such as `.Values.a-b`, to the next space. */
static void recover(Lexer *l)
{
    Str rest = str_drop(l->source->text, l->token.start), piece;
    char first = rest.ptr[0];
    bool is_string = first == '"' || first == '`' || first == '\'';
    (is_string ? str_next_line : str_next_word)(&rest, &piece);
    l->token.kind = is_string ? TOKEN_STRING : first == '.' ? TOKEN_FIELD : TOKEN_OTHER;
    l->at = l->token.end = l->token.start + (uint32_t)MAX(piece.len, 1);
}

static void add_word(ActionScan *s)
{
    const Token *token = &s->lexer.token;
    ActionWord word = {token->kind, lexer_token_text(&s->lexer)};
    ActionWord *last = s->words.len ? &s->words.items[s->words.len - 1] : NULL;
    bool goes_on = last && !token->spaced && word.kind == TOKEN_FIELD;
    if (goes_on && (last->kind == TOKEN_FIELD || last->kind == TOKEN_VARIABLE)) {
        last->text.len += word.text.len;
        return;
    }
    if (word.kind == TOKEN_STRING || word.kind == TOKEN_CHARACTER)
        word = (ActionWord){TOKEN_STRING,
                            str_strip_suffix(str_drop(word.text, 1), str_slice(word.text, 0, 1))};
    if (word.kind != TOKEN_DECLARE && word.kind != TOKEN_ASSIGN)
        VEC_PUSH(s->arena, &s->words, word);
}

/* Reads from after the `{{`, and returns where the action ends. A broken one ends with its first
 * line: it may be a `{{` in one secret and a `}}` in another. */
static size_t read_action(ActionScan *s)
{
    Lexer *l = &s->lexer;
    Str text = l->source->text;
    size_t first_line_end = l->at, first_line_words = 0;
    bool is_broken = false, on_first_line = true;
    s->words.len = 0;
    for (uint32_t from = l->at;; from = l->token.start) {
        bool is_read = try_next(l);
        on_first_line &= !str_has_char(str_slice(text, from, l->token.start), '\n');
        is_broken |= !is_read || l->token.kind == TOKEN_OTHER;
        bool is_over =
            l->token.start >= l->len || str_starts(str_drop(text, l->token.start), S("{{"));
        if (is_over || (is_broken && !on_first_line))
            break;
        if (!is_read)
            recover(l);
        if (l->token.kind == TOKEN_CLOSE)
            return l->at;
        add_word(s);
        if (on_first_line) {
            first_line_end = l->at;
            first_line_words = s->words.len;
        }
    }
    s->words.len = first_line_words;
    return first_line_end;
}

static bool names_secret(const ActionWord *word)
{
    Str name = str_drop(word->text, str_find_last_char(word->text, '.') + 1);
    return key_holds_secret(name) || STR_IN(name, "bcrypt", "derivePassword", "encryptAES");
}

/* Whether the argument in hand is a key, a template's name, a separator or a message. */
static bool takes_a_name(const ActionCall *c)
{
    if (c->builds_path || STR_IN(c->name, "index", "get", "hasKey", "pluck", "lookup", "fail"))
        return true;
    if (str_is(c->name, "dict"))
        return c->position % 2;
    if (str_is(c->name, "set"))
        return c->position == 2;
    return c->position == 1 &&
           STR_IN(c->name, "include", "template", "define", "block", "required", "join");
}

static size_t group_end(const ActionScan *s, size_t open, size_t end)
{
    for (size_t depth = 0; open < end; open++) {
        depth += s->words.items[open].kind == TOKEN_LEFT_PAREN;
        if (s->words.items[open].kind == TOKEN_RIGHT_PAREN && --depth == 0)
            break;
    }
    return open;
}

/* Sets the bit of the line's ending: see marks.h. */
static void note_spared(ActionScan *s, Str code)
{
    Str text = s->found.marks.text;
    if (!s->line_end || s->line_end < code.ptr) {
        Str rest = str_drop(text, (size_t)(code.ptr - text.ptr)), line;
        s->line_end = code.ptr + (str_next_line(&rest, &line) ? line.len : 0);
    }
    marks_set(&s->found.marks, (Str){s->line_end, 1}, true);
}

static void spare(ActionScan *s, Str code)
{
    for (Str line; str_next_line(&code, &line);) {
        if (marks_any(&s->found.marks, line))
            note_spared(s, line);
        marks_set(&s->found.marks, line, false);
    }
}

/* What becomes of the result of a pipeline. */
typedef enum { FATE_OTHER, FATE_SECRET, FATE_COMPARED } Fate;

static void mark_operand(ActionScan *s, const ActionWord *word, const ActionCall *c, Fate fate)
{
    bool is_fallback = STR_IN(c->name, "default", "coalesce");
    bool is_pin = is_fallback && word->kind == TOKEN_NUMBER && word->text.len > 3;
    if (word->kind != TOKEN_STRING && !is_pin)
        return;
    if (fate == FATE_COMPARED) {
        VEC_PUSH(s->arena, &s->found.compared, word->text);
        spare(s, word->text);
    } else if (takes_a_name(c)) {
        if (c->position == 1 && STR_IN(c->name, "include", "template", "define"))
            spare(s, word->text);
    } else if (fate == FATE_SECRET) {
        marks_set(&s->found.marks, word->text, true);
        VEC_PUSH(s->arena, &s->found.literals, word->text);
    }
}

static bool starts_command(const ActionWord *word, const ActionCall *c)
{
    bool is_declared = word->kind == TOKEN_VARIABLE;
    bool is_keyword = word->kind == TOKEN_WORD && STR_IN(word->text, "if", "else", "with", "range");
    return word->kind == TOKEN_PIPE || (!c->position && (is_declared || is_keyword));
}

/* Unless the whole result is a secret, only what stands beside a secret's name may be one. */
static void mark_pipeline(ActionScan *s, size_t start, size_t end, Fate whole, int depth)
{
    bool mentions_secret = false;
    for (size_t i = start; i < end && !mentions_secret; i++)
        mentions_secret = names_secret(&s->words.items[i]);
    ActionCall c = {0};
    for (size_t i = start; i < end; i++) {
        const ActionWord *word = &s->words.items[i];
        if (starts_command(word, &c)) {
            whole = names_secret(word) ? FATE_SECRET : whole;
            c = (ActionCall){0};
            continue;
        }
        if (!c.position && word->kind == TOKEN_WORD)
            c.name = word->text;
        bool is_near = str_is(c.name, "dict") ? c.after_secret_name : mentions_secret;
        bool is_group = word->kind == TOKEN_LEFT_PAREN && depth < DEEPEST_GROUP;
        bool is_passed_on = !is_group || STR_IN(c.name, "dict", "set", "default", "coalesce");
        /* In `eq (.token | default "x") "y"`, x may be the token. */
        bool is_listed = whole == FATE_COMPARED && str_is(c.name, "list");
        Fate fate = whole == FATE_SECRET || (is_near && is_passed_on) ? FATE_SECRET : FATE_OTHER;
        if (is_listed || STR_IN(c.name, "eq", "ne", "has"))
            fate = FATE_COMPARED;
        if (fate == FATE_COMPARED && mentions_secret)
            note_spared(s, word->text);
        if (is_group) {
            size_t close = group_end(s, i, end);
            mark_pipeline(s, i + 1, close, fate, depth + 1);
            i = close;
        } else {
            mark_operand(s, word, &c, fate);
        }
        c.after_secret_name = names_secret(word);
        c.builds_path |= word->kind != TOKEN_STRING && str_ends(word->text, S(".BasePath"));
        c.position++;
    }
}

/* `ab{{cd}}ef` may be a password. Code reads something, or is a keyword or a call with arguments.
 */
static bool is_code(const ActionScan *s)
{
    VEC_EACH (word, &s->words)
        if (word->kind == TOKEN_FIELD || word->kind == TOKEN_DOT || word->kind == TOKEN_VARIABLE ||
            word->kind == TOKEN_STRING)
            return true;
    if (s->words.len > 1)
        return s->words.items[1].kind == TOKEN_NUMBER || s->words.items[1].kind == TOKEN_PIPE;
    return !s->words.len ||
           STR_IN(s->words.items[0].text, "end", "else", "break", "continue", "now", "uuidv4");
}

/* What the scan marked inside a string, such as the password of a URL, stays marked. */
static void spare_code(ActionScan *s, Str action, bool strings_too)
{
    VEC_EACH (word, &s->words) {
        if (word->kind != TOKEN_STRING || strings_too)
            continue;
        size_t start = (size_t)(word->text.ptr - action.ptr);
        spare(s, str_slice(action, 0, start));
        action = str_drop(action, start + word->text.len);
    }
    spare(s, action);
}

/* A helper's arguments are left out: `include "a" .Values` prints few of them. */
static void note_what_is_printed(ActionScan *s)
{
    for (size_t i = 0; i < s->words.len; i++) {
        const ActionWord *word = &s->words.items[i];
        if (STR_IN(word->text, "include", "template") && i + 1 < s->words.len) {
            VEC_PUSH(s->arena, &s->found.secret_helpers, word[1].text);
            return;
        }
        if (word->kind == TOKEN_FIELD || word->kind == TOKEN_VARIABLE)
            VEC_PUSH(s->arena, &s->found.secret_fields, word->text);
    }
}

/* A helper's text runs to the next `define`. */
static void note_helper(ActionScan *s, Str action)
{
    Str text = s->found.marks.text;
    if (s->found.helpers.len) {
        Str *body = &s->found.helpers.items[s->found.helpers.len - 1].body;
        body->len = (size_t)(action.ptr - body->ptr);
    }
    Str rest = str_drop(text, (size_t)(action.ptr - text.ptr) + action.len);
    VEC_PUSH(s->arena, &s->found.helpers, (HelperText){s->words.items[1].text, rest});
}

static void mark_action(ActionScan *s, Str action)
{
    bool in_secret = marks_has(&s->found.marks, action.ptr);
    if (in_secret && !is_code(s))
        return;
    Str first = s->words.len ? s->words.items[0].text : S("");
    bool prints_secret = in_secret && !STR_IN(first, "if", "else", "range");
    spare_code(s, action, in_secret);
    mark_pipeline(s, 0, s->words.len, prints_secret ? FATE_SECRET : FATE_OTHER, 0);
    if (prints_secret)
        note_what_is_printed(s);
    if (str_is(first, "define") && s->words.len > 1)
        note_helper(s, action);
}

static void scan_document(ActionScan *s, Str text)
{
    Source source = {.text = text};
    TemplateError error;
    s->lexer = (Lexer){s->arena, &source, text.ptr, (uint32_t)text.len, .error = &error};
    for (Str rest = text; (rest = str_drop(rest, str_find(rest, S("{{")))).len;) {
        size_t start = text.len - rest.len;
        rest = str_strip_prefix(str_drop(rest, 2), S("- "));
        if (str_starts(str_trim_left(rest), S("/*"))) {
            rest = str_drop(rest, str_find(rest, S("*/")));
            continue;
        }
        s->lexer.at = (uint32_t)(text.len - rest.len);
        size_t end = read_action(s);
        mark_action(s, str_slice(text, start, end));
        rest = str_drop(text, end);
    }
}

/* Each document alone, so that it gives the same result as a part of any text. */
TemplateSecrets actions_scan(Arena *a, Str text)
{
    ActionScan s = {.arena = a, .found.marks = scan_text(a, text)};
    for (size_t end; text.len; text = str_drop(text, end))
        scan_document(&s, str_slice(text, 0, end = scan_document_end(text)));
    return s.found;
}

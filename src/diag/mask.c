/* Masks a line. A finding costs the same in a file of any size: a short document is searched for
 * secrets each time, and the source of a long one once. */
#include "diag/mask.h"

#include "base/core/buf.h"
#include "diag/actions.h"
#include "diag/secrets.h"

enum { NEARBY_BYTES = 2048, HUGE_TEXT_BYTES = 4 << 20 };

bool mask_is_secret_key(Str key)
{
    static const Str endings[] = {
        STR_INIT("password"),      STR_INIT("passwords"),        STR_INIT("passwd"),
        STR_INIT("passphrase"),    STR_INIT("secret"),           STR_INIT("token"),
        STR_INIT("apikey"),        STR_INIT("secretkey"),        STR_INIT("accesskey"),
        STR_INIT("privatekey"),    STR_INIT("credentials"),      STR_INIT("keydata"),
        STR_INIT("licensekey"),    STR_INIT("authkey"),          STR_INIT("clientkey"),
        STR_INIT("encryptionkey"), STR_INIT("signingkey"),       STR_INIT("tlskey"),
        STR_INIT("authorization"), STR_INIT("connectionstring"), STR_INIT("dockerconfigjson")};
    /* These name or switch a secret rather than hold one. */
    static const char *const references[] = {"existing", "pullsecret", "automount", "create"};

    char letters[64];
    Str name = {letters, 0};
    for (size_t i = key.len - MIN(key.len, sizeof letters); i < key.len; i++)
        if (char_is_alpha(key.ptr[i]))
            letters[name.len++] = char_lower(key.ptr[i]);
    Str tail = str_drop(key, key.len - MIN(key.len, 5));
    bool secret = STR_IN(name, "pass", "pwd") || STR_IN(tail, "_PASS", "_pass", "-pass", ".pass");
    for (size_t i = 0; !secret && i < COUNT(endings); i++)
        secret = str_ends(name, endings[i]);
    for (size_t i = 0; secret && i < COUNT(references); i++)
        secret = !str_contains(name, str_from(references[i]));
    return secret;
}

/* The offset of its `---` line; 0 if the text has none after its first line. */
static size_t find_last_document(Str text)
{
    for (size_t end = text.len;
         (end = str_find_last_char(str_slice(text, 0, end), '\n')) != STR_NONE;)
        if (str_starts(str_drop(text, end), S("\n---")))
            return end + 1;
    return 0;
}

/* The document that holds the line, if both its ends are near. */
static bool find_short_document(Span line, Span *document)
{
    Str text = line.source->text;
    /* The other way is to search the whole text once, which a huge one makes dear. */
    size_t reach = text.len > HUGE_TEXT_BYTES ? 16 * NEARBY_BYTES : NEARBY_BYTES;
    if (source_has_marks(line.source))
        return false;
    size_t from = line.start - MIN(line.start, reach);
    size_t start = from + find_last_document(str_slice(text, from, line.start));
    Str below = str_slice(text, line.end, line.end + reach);
    size_t end = line.end + MIN(str_find(below, S("\n---")), below.len);
    *document = span_of(line.source, start, end);
    return (start > from || from == 0) && (end < line.end + below.len || end == text.len);
}

static const uint8_t *find_in_rendered(Arena *a, Str text)
{
    return secrets_find(a, text);
}

/* One flag for each byte of the line. */
static bool *secret_bytes(Arena *a, Span line)
{
    Str text = span_text(line);
    bool *secret = NEW_ARRAY(a, bool, text.len + 1);
    Span searched;
    const uint8_t *bits;
    const uint8_t *(*find)(Arena *, Str) =
        line.source->trace ? find_in_rendered : actions_find_secrets;
    if (find_short_document(line, &searched)) {
        bits = find(a, span_text(searched));
    } else {
        searched = span_of(line.source, 0, line.source->text.len);
        bits = source_marks(a, line.source, find);
    }
    for (size_t i = 0; i < text.len; i++)
        secret[i] = secrets_has(bits, line.start - searched.start + i);
    /* The quotes around an action give nothing away. */
    bool only_quotes = true;
    for (size_t i = 0; i < text.len; i++)
        only_quotes &= !secret[i] || strchr("\"' ", text.ptr[i]);
    return only_quotes ? memset(secret, false, text.len) : secret;
}

Span mask_window(Span at)
{
    Str text = at.source->text;
    size_t middle = MIN(at.start, text.len), from = middle - MIN(middle, NEARBY_BYTES);
    size_t start = from + (str_find_last_char(str_slice(text, from, middle), '\n') + 1);
    Str rest = str_slice(text, start, middle + NEARBY_BYTES), line = {0};
    str_next_line(&rest, &line);
    return span_of(at.source, start, start + line.len);
}

bool mask_is_secret(Arena *a, Span at)
{
    if (!at.source)
        return false;
    Span line = mask_window(at);
    const bool *secret = secret_bytes(a, line);
    for (size_t i = at.start; i < MIN(at.end, line.end); i++)
        if (secret[i - line.start])
            return true;
    /* A block scalar starts on the line of its key, and its text on the next. */
    size_t newline = str_find_char(span_text(at), '\n');
    if (newline == STR_NONE || !STR_IN(str_slice(span_text(at), 0, 1), "|", ">"))
        return false;
    Span next = mask_window(span_of(at.source, at.start + newline + 1, at.end));
    return memchr(secret_bytes(a, next), true, next.end - next.start) != NULL;
}

Str mask_line(Arena *a, Span line, Span also)
{
    Str text = span_text(line);
    Buf out = {.arena = a};
    const bool *secret = text.len ? secret_bytes(a, line) : NULL;
    for (size_t i = 0; i < text.len; i++) {
        if (!secret[i] && (line.start + i < also.start || line.start + i >= also.end))
            buf_add_char(&out, text.ptr[i]);
        else if ((text.ptr[i] & 0xC0) != 0x80)
            buf_add_char(&out, '*');
    }
    return buf_str(&out);
}

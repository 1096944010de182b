/* First by what stands beside a value, such as `token=` or `--password`; then by its shape. */
#include "diag/secrets/line.h"

#include "diag/secrets/names.h"
#include "diag/secrets/shape.h"

enum { LONGEST_NAME = 256 };

static bool is_among(Str text, size_t at, const char *characters)
{
    return at < text.len && text.ptr[at] && strchr(characters, text.ptr[at]);
}

static void mark(const LineScan *s, Str value)
{
    Str bare = str_strip_suffix(value, S(","));
    if (bare.len >= 2 && is_among(bare, 0, "\"'"))
        bare = str_slice(bare, 1, bare.len - 1);
    if (!shape_is_empty_or_switch(bare))
        marks_set(s->marks, value, true);
}

/* A comma or a bracket may be part of a password. It ends one only where a list would go on. */
static bool ends_bare_value(Str rest, size_t at, const char *stops)
{
    if (!is_among(rest, at, ",]}"))
        return is_among(rest, at, stops);
    return at + 1 == rest.len || is_among(rest, at + 1, " ,]}\"'");
}

/* The value with which `rest` starts: quoted, in braces, or up to one of `stops`. */
static Str inline_value(Str rest, const char *stops)
{
    rest = str_trim_left(rest);
    rest = str_drop(rest, str_starts(rest, S("\\\""))); /* JSON within a string */
    bool is_enclosed = is_among(rest, 0, "\"'{");
    char close = str_starts(rest, S("{")) ? '}' : is_enclosed ? rest.ptr[0] : 0;
    size_t end = is_enclosed;
    while (end < rest.len &&
           !(is_enclosed ? rest.ptr[end] == close : ends_bare_value(rest, end, stops)))
        end += rest.ptr[end] == '\\' ? 2 : 1;
    return str_slice(rest, is_enclosed, end);
}

static bool is_name_character(char c)
{
    return char_is_alnum(c) || c == '_' || c == '-' || c == '.';
}

/* Of the `=`, `:` or `>` at `sign`: `key=`, `"key": `, `key = `, `<key>`. */
static Str key_before(Str line, size_t sign)
{
    size_t end = sign;
    while (end && sign - end < 8 && is_among(line, end - 1, "\"'\\ "))
        end--;
    size_t start = end;
    while (start && is_name_character(line.ptr[start - 1]))
        start--;
    bool is_tag = start && line.ptr[start - 1] == '<';
    return str_slice(line, start, line.ptr[sign] == '>' && !is_tag ? start : end);
}

static const char *stops_after(Str line, Str key, size_t sign)
{
    if (line.ptr[sign] == '>')
        return "<";
    if (key.ptr > line.ptr && strchr("?&", key.ptr[-1]))
        return " \"'&";
    return line.ptr[sign] == ':' ? "\"'" : " \"'";
}

/* `--token=x`, `{"password": "x"}`, `{name: TOKEN, value: x}`, and a whole Secret on one line. */
static void mark_assignments(const LineScan *s, Str line)
{
    bool in_secret = s->in_flow_secret || str_contains(line, S("Secret"));
    bool after_secret_name = false;
    Str earlier_value = {0}; /* in `{value: x, name: TOKEN}`, from x on */
    for (size_t at = 1; at < line.len; at++) {
        if (line.ptr[at] != '=' && line.ptr[at] != ':' && line.ptr[at] != '>')
            continue;
        Str key = key_before(line, at), rest = str_drop(line, at + 1);
        if (!key.len)
            continue;
        Str near = str_slice(rest, 0, LONGEST_NAME);
        bool is_map = str_starts(str_trim_left(near), S("{"));
        bool is_data = in_secret && STR_IN(key, "data", "stringData");
        bool is_variable = after_secret_name && str_is(key, "value");
        if (is_data || is_variable || (!is_map && key_holds_secret(key))) {
            Str value = inline_value(rest, stops_after(line, key, at));
            mark(s, value);
            at += value.len;
        }
        after_secret_name = entry_names_secret(key, inline_value(near, " \"',"));
        if (after_secret_name && earlier_value.len &&
            !str_has_char(str_slice(earlier_value, 0, (size_t)(key.ptr - earlier_value.ptr)), '}'))
            mark(s, inline_value(earlier_value, "\"'"));
        earlier_value = str_is(key, "value") ? near : (Str){0};
    }
}

/* `user:password@host`. The password may hold a `/`, but `db:5432/a@b` has a port and a path. */
static void mark_login(const LineScan *s, Str address)
{
    size_t host = str_find_last_char(address, '@');
    Str user, password;
    if (host == STR_NONE || !str_cut(str_slice(address, 0, host), ':', &user, &password))
        return;
    bool has_port =
        is_among(password, str_leading_digits(password), "/") && str_leading_digits(password);
    bool is_digest = str_starts(str_drop(address, host), S("@sha"));
    if (!str_has_char(user, '/') && !has_port && !is_digest)
        mark(s, password);
}

static void mark_logins(const LineScan *s, Str line, Risk risk)
{
    for (Str word; str_next_word(&line, &word);) {
        size_t scheme = str_find(word, S("://"));
        if (scheme == STR_NONE && risk != RISK_LOW && !str_has_char(word, '{'))
            mark_login(s, word);
        while (scheme != STR_NONE) {
            word = str_drop(word, scheme + 3);
            scheme = str_find(word, S("://"));
            Str address = str_slice(word, 0, scheme);
            mark_login(s, str_slice(address, 0, str_find_char(address, '"')));
        }
    }
}

/* The key may stand on the same line, as it does in JSON. */
static void mark_private_key(LineScan *s, Str text, const YamlLine *yaml)
{
    if (s->in_private_key && yaml->key.len == 0)
        mark(s, str_trim_left(text));
    size_t header = str_find(text, S("PRIVATE KEY-----"));
    if (header != STR_NONE && str_contains(str_slice(text, 0, header), S("BEGIN"))) {
        mark(s, str_drop(text, header + strlen("PRIVATE KEY-----")));
        s->in_private_key = true;
    } else if (yaml->key.len || str_contains(text, S("-----"))) {
        s->in_private_key = false;
    }
}

static const char *password_flag_of(Str word)
{
    Str path = str_drop(word, str_find_last_char(word, '=') + 1);
    Str program = str_drop(path, str_find_last_char(path, '/') + 1);
    if (STR_IN(program, "redis-cli", "valkey-cli", "keydb-cli"))
        return "-a";
    if (STR_IN(program, "mysql", "mysqladmin", "mysqldump", "mariadb", "mariadb-admin", "mongo",
               "mongosh", "cqlsh", "sshpass", "login"))
        return "-p";
    return str_is(program, "curl") ? "-u" : NULL;
}

/* `--password x`, `redis-cli -a x`, `Bearer x`, `ENV TOKEN x`. */
static bool announces_secret(const LineScan *s, Str previous, Str word)
{
    if (s->password_flag && str_is(word, s->password_flag))
        return true;
    if (word.ptr[0] == '-' || str_is(previous, "ENV"))
        return str_is_alnum_or(word, "-_.") && key_holds_secret(word);
    return STR_IN(word, "Bearer", "requirepass", "masterauth");
}

/* `word` is the first after such a flag, and `rest` the line from there. */
static void mark_announced(const LineScan *s, const YamlLine *yaml, Str word, Str rest,
                           bool is_quoted)
{
    if (word.ptr[0] == '-')
        return;
    if (is_quoted)
        mark(s, inline_value((Str){rest.ptr - 1, rest.len + 1}, ""));
    else
        mark(s,
             yaml->item && word.ptr == yaml->value.ptr ? yaml->value : inline_value(rest, " \"'"));
}

/* `samples/apps_v1aplha1_web.yaml` is a name, however it is spelt. */
static bool is_file_name(Str word)
{
    Str extension = str_drop(word, str_find_last_char(word, '.'));
    return STR_IN(extension, ".yaml", ".yml", ".json", ".env", ".properties", ".conf", ".toml",
                  ".ini", ".txt") &&
           str_is_alnum_or(word, "-_./");
}

static void mark_by_shape(const LineScan *s, Str word, Risk risk)
{
    Str name, value;
    /* `S3_V4SIG=on` and `--s3v4=on` start with a name, but `Zq81mm=on` may be a password. */
    bool is_assignment = str_cut(word, '=', &name, &value) && value.len && value.ptr[0] != '=';
    bool is_name = str_is_alnum_or(name, "-_.") && !str_is_alnum_or(name, "");
    if (is_assignment && is_name)
        word = value;
    bool is_setting = risk != RISK_LOW && !is_file_name(word);
    if (is_setting || str_contains(word, S("://")) || shape_is_generated(word))
        marks_set(s->marks, shape_doubtful_part(word), true);
}

static bool next_word(Str *rest, Str *word)
{
    static const bool ends_word[256] = {
        [' '] = true, ['\t'] = true, ['"'] = true, ['\''] = true, ['`'] = true,
        [','] = true, ['['] = true,  [']'] = true, ['{'] = true,  ['}'] = true};
    size_t start = 0;
    while (start < rest->len && ends_word[(unsigned char)rest->ptr[start]])
        start++;
    size_t end = start;
    while (end < rest->len && !ends_word[(unsigned char)rest->ptr[end]])
        end++;
    *word = str_slice(*rest, start, end);
    *rest = str_drop(*rest, end);
    return word->len > 0;
}

bool line_key_is_risky(Str key)
{
    return str_ends(key, S("Probe")) ||
           STR_IN(key, "env", "args", "command", "lifecycle", "data", "annotations", "parameters",
                  "options", "volumeAttributes", "config", "values", "valuesInline", "valuesObject",
                  "valuesContent", "literals");
}

static void mark_words(LineScan *s, Str text, const YamlLine *yaml, Risk risk)
{
    Str previous = {0}, key = {0};
    for (Str rest = text, word; next_word(&rest, &word); previous = word) {
        if (STR_IN(word, "-", "\\", ":"))
            continue;
        if (str_ends(word, S(":")) || str_starts(rest, S("\":"))) {
            key = str_strip_suffix(word, S(":"));
            risk = line_key_is_risky(key) ? RISK_HIGH : risk;
            s->secret_follows = false;
            continue;
        }
        bool is_quoted = word.ptr > text.ptr && strchr("\"'", word.ptr[-1]);
        if (s->secret_follows && !marks_has(s->marks, word.ptr))
            mark_announced(s, yaml, word, (Str){word.ptr, word.len + rest.len}, is_quoted);
        if (s->password_flag && str_starts(word, str_from(s->password_flag)))
            mark(s, str_drop(word, 2)); /* mysql -pPASSWORD */
        bool is_in_sentence =
            previous.len && char_is_alpha(previous.ptr[0]) && !key.len && !is_quoted;
        mark_by_shape(s, is_in_sentence ? str_strip_suffix(word, S("!")) : word,
                      risk != RISK_LOW && key_holds_name(key) ? RISK_LOW : risk);
        key = (Str){0};
        s->secret_follows = announces_secret(s, previous, word);
        const char *flag = password_flag_of(word);
        if (flag || STR_IN(word, "&&", "||", "|") || str_ends(word, S(";")))
            s->password_flag = flag;
    }
}

void line_mark(LineScan *s, Str text, const YamlLine *yaml, Risk risk)
{
    if (risk == RISK_SECRET_TEXT)
        mark(s, str_trim_left(text));
    else if (risk == RISK_SECRET && yaml->value.len && !yaml_line_opens_text(yaml))
        mark(s, str_drop(text, (size_t)(yaml->value.ptr - text.ptr)));
    if (yaml->key.len && !str_is(yaml->key, "args"))
        s->password_flag = NULL;
    mark_private_key(s, text, yaml);
    mark_assignments(s, text);
    if (str_has_char(text, '@'))
        mark_logins(s, text, risk != RISK_LOW && key_holds_name(yaml->key) ? RISK_LOW : risk);
    mark_words(s, text, yaml, risk);
}

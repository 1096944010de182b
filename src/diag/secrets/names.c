/* Reads a name from its last word backwards, since that says what the value is. */
#include "diag/secrets/names.h"

#include "base/core/suggest.h"

enum { LONGEST_NAME = 64 }; /* of a longer one, only the end is read */

typedef struct {
    char letters[LONGEST_NAME]; /* in lower case, without digits and separators */
    size_t word_starts[LONGEST_NAME];
    size_t len, words;
    bool has_lower_case;
} Spelling;

/* `dbPassword` and `DB_PASSWORD_2` both become `db`, `password`. */
static void spell(Spelling *name, Str key)
{
    name->len = name->words = 0;
    name->has_lower_case = false;
    char previous = 0;
    for (size_t i = key.len - MIN(key.len, LONGEST_NAME); i < key.len; previous = key.ptr[i++]) {
        char c = key.ptr[i];
        if (!char_is_alpha(c))
            continue;
        bool is_hump = c < 'a' && previous >= 'a';
        if (is_hump || !char_is_alpha(previous))
            name->word_starts[name->words++] = name->len;
        name->has_lower_case |= c >= 'a';
        name->letters[name->len++] = char_lower(c);
    }
}

static Str letters_of(const Spelling *name)
{
    return (Str){name->letters, name->len};
}

static Str last_word(const Spelling *name)
{
    return str_drop(letters_of(name), name->words ? name->word_starts[name->words - 1] : 0);
}

/* `pasword`, `dbPassowrd`, `SECERT`: the misspelt line is the very one that a finding shows. A
 * plural is another word, and most often a list of names. */
static bool ends_in_misspelling(const Spelling *name)
{
    static const Str words[] = {STR_INIT("password"), STR_INIT("passphrase"),
                                STR_INIT("secret"),   STR_INIT("credentials"),
                                STR_INIT("token"),    STR_INIT("apikey")};
    for (size_t from = name->words - MIN(name->words, 2); from < name->words; from++) {
        Str end = str_drop(letters_of(name), name->word_starts[from]);
        for (size_t i = 0; i < COUNT(words); i++) {
            bool is_close = end.ptr[0] == words[i].ptr[0] && end.len <= words[i].len + 1 &&
                            end.len + 1 >= words[i].len;
            if (!is_close)
                continue;
            bool is_plural = str_eq(str_strip_suffix(end, S("s")), words[i]);
            if (!is_plural && edit_distance(end, words[i]) == 1)
                return true;
        }
    }
    return false;
}

static bool ends_like_secret(const Spelling *name)
{
    static const Str endings[] = {
        STR_INIT("password"),    STR_INIT("passwords"),        STR_INIT("passwd"),
        STR_INIT("passphrase"),  STR_INIT("secret"),           STR_INIT("token"),
        STR_INIT("credential"),  STR_INIT("credentials"),      STR_INIT("keydata"),
        STR_INIT("requirepass"), STR_INIT("masterauth"),       STR_INIT("authorization"),
        STR_INIT("basicauth"),   STR_INIT("connectionstring"), STR_INIT("dockerconfigjson")};
    static const Str kinds_of_key[] = {
        STR_INIT("api"),     STR_INIT("secret"),  STR_INIT("access"),  STR_INIT("private"),
        STR_INIT("license"), STR_INIT("auth"),    STR_INIT("client"),  STR_INIT("encryption"),
        STR_INIT("signing"), STR_INIT("tls"),     STR_INIT("master"),  STR_INIT("account"),
        STR_INIT("shared"),  STR_INIT("session"), STR_INIT("ssh"),     STR_INIT("app"),
        STR_INIT("hmac"),    STR_INIT("jwt"),     STR_INIT("routing"), STR_INIT("admin")};
    Str letters = letters_of(name), before_key = str_strip_suffix(letters, S("key"));
    char last = letters.ptr[letters.len - 1];
    for (size_t i = 0; i < COUNT(endings); i++)
        if (endings[i].ptr[endings[i].len - 1] == last && str_ends(letters, endings[i]))
            return true;
    for (size_t i = 0; before_key.len < letters.len && i < COUNT(kinds_of_key); i++)
        if (str_ends(before_key, kinds_of_key[i]))
            return true;
    return STR_IN(last_word(name), "pass", "pwd", "pw", "psk", "pin", "salt", "creds", "cookie") ||
           ends_in_misspelling(name);
}

/* `existingSecret` and `createToken` name or switch a secret rather than hold one. */
static bool is_reference(const Spelling *name)
{
    static const char *const signs[] = {"existing", "pullsecret", "automount", "create"};
    for (size_t i = 0; i < COUNT(signs); i++)
        if (str_contains(letters_of(name), str_from(signs[i])))
            return true;
    return false;
}

/* Whether the last word only tells one secret from another. In a variable most words do, as in
 * `GITHUB_TOKEN_RO`; in a key most say something about it, as in `tokenAudience`. */
static bool ends_in_qualifier(const Spelling *name)
{
    Str word = last_word(name);
    if (name->has_lower_case)
        return STR_IN(word, "prod", "production", "staging", "dev", "test", "old", "new", "ro",
                      "rw", "value", "base", "hash", "plain", "encoded");
    return !STR_IN(word, "file", "path", "dir", "name", "namespace", "ref", "key", "url", "uri",
                   "endpoint", "header", "type", "mode", "length", "ttl", "timeout", "seconds",
                   "expiry", "expiration", "enabled");
}

bool key_holds_secret(Str key)
{
    Spelling name;
    spell(&name, key);
    while (name.words && !ends_like_secret(&name)) {
        if (!ends_in_qualifier(&name))
            return false;
        name.len = name.word_starts[--name.words];
    }
    return name.words && !is_reference(&name);
}

bool entry_names_secret(Str key, Str value)
{
    if (str_is(key, "path"))
        return str_starts(value, S("/stringData")) || key_holds_secret(value);
    return str_is(key, "name") && key_holds_secret(value);
}

bool key_groups_secrets(Str key)
{
    Spelling name;
    spell(&name, key);
    return STR_IN(letters_of(&name), "secrets", "credentials", "passwords", "tokens", "apikeys",
                  "secretenv", "envsecrets", "secretdata", "stringdata");
}

bool key_holds_name(Str key)
{
    Spelling name;
    spell(&name, key);
    if (str_starts(letters_of(&name), S("existing")))
        return true;
    return STR_IN(last_word(&name), "name", "namespace", "override", "kind", "class", "chart",
                  "image", "repository", "registry", "tag", "digest", "version");
}

/* TOML's strings, numbers and dates. */
#ifndef PREFLIGHT_TEMPLATE_MARSHAL_TOML_SCALAR_H
#define PREFLIGHT_TEMPLATE_MARSHAL_TOML_SCALAR_H

#include "base/core/buf.h"
#include "syntax/time/datetime.h"
#include "template/engine/value.h"

/* A date or time with no offset is marked by the name of its zone. The last has no name: it is a
 * time with an offset. */
typedef struct {
    const char *zone, *layout;
} TomlTimeForm;

enum { TOML_TIME_FORMS = 4 };
extern const TomlTimeForm toml_time_forms[TOML_TIME_FORMS];

static inline bool toml_is_bare_char(char c)
{
    return char_is_alnum(c) || c == '_' || c == '-';
}

/* Each takes its token off `*rest` and returns what is wrong with it, or NULL. `newer` is TOML 1.1:
 * the escapes \e and \xHH, and times without seconds. */
const char *toml_take_string(Arena *a, Str *rest, bool newer, Str *out);
/* A boolean, number, date or time. */
const char *toml_take_word(Arena *a, Str *rest, bool newer, Value *out);

#endif

/* The table of flags. To add one: a field in Arguments or Options, a row in flags.c, `make docs`.
 */
#ifndef PREFLIGHT_CLI_COMMANDS_FLAGS_H
#define PREFLIGHT_CLI_COMMANDS_FLAGS_H

#include "cli/commands/commands.h"

/* How a value is read, and the type of the field that takes it. */
typedef enum {
    FLAG_SWITCH,     /* bool; also --flag=false, as in Helm */
    FLAG_TEXT,       /* Str; the last one stands */
    FLAG_LIST,       /* StrVec */
    FLAG_COMMA_LIST, /* StrVec; a value may hold several, between commas */
    FLAG_PAIRS,      /* StrVec of KEY=VALUE */
    FLAG_RULES,      /* StrVec of rule ids, between commas */
    FLAG_COUNT,      /* size_t, from 1 */
    FLAG_BYTES,      /* uint64_t; takes K, M and G */
    FLAG_SHARD,      /* Shard */
} FlagKind;

typedef struct {
    const char *name; /* without its dashes */
    char letter;      /* of the short form, or 0 */
    /* In capitals; NULL for a switch. FILE, DIR and PATH complete as paths. */
    const char *value;
    FlagKind kind;
    size_t offset;     /* of its field in Arguments */
    unsigned commands; /* CommandBits */
    const char *help;
    const char *choices; /* between spaces; NULL if any value goes */
} Flag;

typedef struct {
    const char *title;
    const Flag *flags;
    size_t count;
} FlagGroup;

extern const FlagGroup flag_groups[];
extern const size_t flag_group_count;

typedef VEC(const Flag *) Flags;

/* The flags that any of these commands takes, in the table's order. `group` NULL means all. */
Flags flags_for(Arena *a, unsigned command_bits, const FlagGroup *group);

/* "-f, --values FILE" */
Str flag_synopsis(Arena *a, const Flag *flag);
/* The help, with the choices if it has any. */
Str flag_description(Arena *a, const Flag *flag);
/* "a, b or c" from "a b c". */
Str flag_choices_text(Arena *a, const char *choices);

#endif

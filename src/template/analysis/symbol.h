/* What an expression may stand for while the use of values is analysed. Private to usage*.c. */
#ifndef PREFLIGHT_TEMPLATE_ANALYSIS_SYMBOL_H
#define PREFLIGHT_TEMPLATE_ANALYSIS_SYMBOL_H

#include "template/analysis/usage.h"

#include "template/engine/function.h"

enum { SYMBOL_MAX_ALTERNATIVES = 8, SLOT_MAX_LITERALS = 12, SLOT_MAX_DEPTH = 24 };

typedef enum {
    SYMBOL_SLOT,
    SYMBOL_DERIVED, /* computed from the slot: it lands somewhere, and says nothing of its type */
    SYMBOL_BUILT,   /* a dict or list made by the template */
    SYMBOL_CONSTANT,
    SYMBOL_DUMP, /* the YAML or JSON text of `dumped`, which fromYaml gives back */
} SymbolKind;

typedef struct Symbol Symbol;

typedef struct {
    Str key; /* empty in a list */
    const Symbol *value;
} Member;

typedef VEC(Member) Members;

/* A list of alternatives; NULL when nothing is known. */
struct Symbol {
    SymbolKind kind;
    const Symbol *next;
    Slot *slot;
    int depth; /* of the slot */
    Members *members;
    Value constant;
    const Symbol *dumped;
};

#define SYMBOL_EACH(each, symbol) for (const Symbol *each = (symbol); each; each = each->next)

const Symbol *symbol_new(Usage *usage, Symbol symbol);
const Symbol *symbol_either(Usage *usage, const Symbol *first, const Symbol *second);
const Symbol *symbol_field(Usage *usage, const Symbol *base, Str key);
const Symbol *symbol_element(Usage *usage, const Symbol *base);
const Symbol *symbol_derived(Usage *usage, const Symbol *from);
void symbol_mark(const Symbol *symbol, unsigned uses);
void symbol_note_fallback(const Symbol *symbol);
/* The text of a constant string; false for anything else. */
bool symbol_text(const Symbol *symbol, Str *out);
/* Equal for symbols that stand for the same things. */
uint64_t symbol_hash(const Symbol *symbol, int depth);

/* Marks what a function other than `include` asks of its arguments, and gives its result. */
const Symbol *symbol_call(Usage *usage, const Function *function, Str name,
                          const Symbol *const *args, size_t count);

#endif

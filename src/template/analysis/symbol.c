/* Symbols, and what each template function tells about the values that it is given. */
#include "template/analysis/symbol.h"

const Symbol *symbol_new(Usage *usage, Symbol symbol)
{
    return arena_copy(usage->arena, &symbol, sizeof symbol);
}

static bool same_alternative(const Symbol *a, const Symbol *b)
{
    return a->kind == b->kind && a->slot == b->slot && a->members == b->members &&
           a->dumped == b->dumped && a->constant.as.text == b->constant.as.text;
}

const Symbol *symbol_either(Usage *usage, const Symbol *first, const Symbol *second)
{
    if (!first || !second)
        return first ? first : second;
    SYMBOL_EACH(added, second)
    {
        size_t count = 0;
        bool known = false;
        SYMBOL_EACH(present, first)
        {
            known |= same_alternative(present, added);
            count++;
        }
        if (count >= SYMBOL_MAX_ALTERNATIVES && added->kind == SYMBOL_SLOT)
            added->slot->uses |= USE_PASSED_ON;
        if (known || count >= SYMBOL_MAX_ALTERNATIVES)
            continue;
        Symbol copy = *added;
        copy.next = first;
        first = symbol_new(usage, copy);
    }
    return first;
}

static const Symbol *below(Usage *usage, const Symbol *parent, Slot *slot)
{
    return symbol_new(usage, (Symbol){SYMBOL_SLOT, .slot = slot, .depth = parent->depth + 1});
}

/* Read from a value, these are a mistake about the dot, not keys that a user would set. */
static bool is_builtin_object(Str key)
{
    return key.len && key.ptr[0] < 'a' &&
           STR_IN(key, "Values", "Release", "Chart", "Capabilities", "Template", "Files",
                  "Subcharts", "AsMap");
}

const Symbol *symbol_field(Usage *usage, const Symbol *base, Str key)
{
    const Symbol *result = NULL;
    SYMBOL_EACH(each, base)
    {
        if (each->kind == SYMBOL_BUILT) {
            VEC_EACH (member, each->members)
                if (str_eq(member->key, key))
                    result = symbol_either(usage, result, member->value);
        } else if (each->kind == SYMBOL_SLOT && each->depth < SLOT_MAX_DEPTH) {
            if (usage->is_chart && is_builtin_object(key)) {
                if (str_is(key, "AsMap"))
                    result = symbol_either(usage, result, base);
                continue;
            }
            MapEntry *entry = map_entry(usage->arena, &each->slot->children, key);
            if (!entry->value)
                entry->value = NEW(usage->arena, Slot);
            result = symbol_either(usage, result, below(usage, each, entry->value));
        }
    }
    return result;
}

const Symbol *symbol_element(Usage *usage, const Symbol *base)
{
    const Symbol *result = NULL;
    SYMBOL_EACH(each, base)
    {
        if (each->kind == SYMBOL_BUILT) {
            VEC_EACH (member, each->members)
                result = symbol_either(usage, result, member->value);
        } else if (each->kind == SYMBOL_SLOT && each->depth < SLOT_MAX_DEPTH) {
            if (!each->slot->element)
                each->slot->element = NEW(usage->arena, Slot);
            result = symbol_either(usage, result, below(usage, each, each->slot->element));
        }
    }
    return result;
}

const Symbol *symbol_derived(Usage *usage, const Symbol *from)
{
    const Symbol *result = NULL;
    SYMBOL_EACH(each, from)
    if (each->slot)
        result = symbol_new(usage, (Symbol){SYMBOL_DERIVED, result, .slot = each->slot});
    else if (each->dumped)
        result = symbol_new(usage, (Symbol){SYMBOL_DUMP, result, .dumped = each->dumped});
    return result;
}

static void mark(const Symbol *symbol, unsigned uses, int depth)
{
    unsigned inherited = uses & (USE_DUMPED | USE_PASSED_ON);
    SYMBOL_EACH(each, symbol)
    {
        if (each->kind == SYMBOL_SLOT && each->depth > 0)
            each->slot->uses |= uses;
        else if (each->kind == SYMBOL_SLOT)
            each->slot->uses |= uses & USE_DUMPED;
        else if (each->kind == SYMBOL_BUILT && inherited && depth < 2)
            VEC_EACH (member, each->members)
                mark(member->value, USE_PASSED_ON, depth + 1);
    }
}

void symbol_mark(const Symbol *symbol, unsigned uses)
{
    mark(symbol, uses, 0);
}

void symbol_note_fallback(const Symbol *symbol)
{
    SYMBOL_EACH(each, symbol)
    if (each->kind == SYMBOL_SLOT)
        each->slot->has_fallback = true;
}

bool symbol_text(const Symbol *symbol, Str *out)
{
    if (!symbol || symbol->next || symbol->constant.kind != VALUE_STRING)
        return false;
    *out = value_str(symbol->constant);
    return true;
}

uint64_t symbol_hash(const Symbol *symbol, int depth)
{
    uint64_t hash = 0;
    SYMBOL_EACH(each, symbol)
    {
        hash = hash * 1000003 + (uintptr_t)each->slot + each->kind;
        if (each->constant.kind == VALUE_STRING)
            hash += str_hash(value_str(each->constant));
        if (each->kind == SYMBOL_BUILT && depth < 3)
            VEC_EACH (member, each->members)
                hash =
                    hash * 1000003 + str_hash(member->key) + symbol_hash(member->value, depth + 1);
    }
    return hash;
}

typedef enum {
    GIVES_NOTHING,
    GIVES_ANY, /* one of its arguments, or all of them merged */
    GIVES_FIRST,
    GIVES_DERIVED, /* something computed from its arguments */
    GIVES_ELEMENT,
    GIVES_DUMP,
    GIVES_PARSED,
} Gives;

typedef enum { OF_ALL, OF_FIRST, OF_LAST } Which;

typedef struct {
    const char *names; /* each with a space on both sides */
    Which operand;
    unsigned uses;
    Gives gives;
} Signature;

/* For the functions whose traits do not say it all. */
static const Signature signatures[] = {
    {" toToml ", OF_ALL, USE_DUMPED, GIVES_DERIVED},
    {" sha256sum sha1sum ", OF_LAST, USE_AS_TEXT, GIVES_DERIVED},
    {" toString printf ", OF_ALL, USE_PRINTED, GIVES_DERIVED},
    {" and or coalesce default any all ", OF_ALL, USE_TESTED, GIVES_ANY},
    {" not empty ", OF_ALL, USE_TESTED | USE_OPTIONAL, GIVES_NOTHING},
    {" tpl ", OF_FIRST, USE_AS_TEXT, GIVES_DERIVED},
    {" contains hasPrefix hasSuffix regexMatch mustRegexMatch regexFind split splitList semver "
     "semverCompare urlParse base dir ",
     OF_LAST, USE_AS_TEXT, GIVES_NOTHING},
    {" fromYaml fromJson fromYamlArray fromJsonArray mustFromJson ", OF_LAST, USE_AS_TEXT,
     GIVES_PARSED},
    {" regexReplaceAll regexReplaceAllLiteral regexSplit ", OF_ALL, USE_AS_TEXT, GIVES_NOTHING},
    {" int int64 float64 add add1 sub mul div mod max min ceil floor addf subf mulf divf until ",
     OF_ALL, USE_AS_NUMBER, GIVES_DERIVED},
    {" merge mergeOverwrite mustMerge mustMergeOverwrite ", OF_ALL, USE_AS_MAP, GIVES_ANY},
    {" omit pick unset ", OF_FIRST, USE_AS_MAP, GIVES_FIRST},
    {" keys values ", OF_ALL, USE_AS_MAP | USE_PASSED_ON, GIVES_NOTHING},
    {" deepCopy mustDeepCopy deref ", OF_ALL, 0, GIVES_ANY},
    {" concat ", OF_ALL, USE_AS_LIST, GIVES_ANY},
    {" uniq mustUniq compact mustCompact sortAlpha reverse rest initial without mustWithout "
     "toStrings ",
     OF_FIRST, USE_AS_LIST, GIVES_FIRST},
    {" first last mustFirst mustLast ", OF_FIRST, USE_AS_LIST, GIVES_ELEMENT},
    {" kindIs typeIs typeIsLike kindOf typeOf ", OF_LAST, USE_KIND_TESTED | USE_TESTED,
     GIVES_NOTHING},
    {" len fail ", OF_ALL, 0, GIVES_NOTHING},
};

static bool is_listed(const char *names, Str name)
{
    for (const char *at = names; (at = strchr(at, name.ptr[0])); at++)
        if (at[-1] == ' ' && strncmp(at, name.ptr, name.len) == 0 && at[name.len] == ' ')
            return true;
    return false;
}

static const Signature *signature_of(const Function *function, Str name)
{
    static const Signature dumps = {NULL, OF_ALL, USE_DUMPED, GIVES_DUMP},
                           quotes = {NULL, OF_ALL, USE_PRINTED | USE_QUOTED, GIVES_DERIVED},
                           prints = {NULL, OF_ALL, USE_PRINTED, GIVES_DERIVED},
                           edits = {NULL, OF_LAST, USE_AS_TEXT, GIVES_DERIVED};
    if (function_has(function, TRAIT_DUMPS))
        return &dumps;
    if (function_has(function, TRAIT_PRINTS))
        return function_has(function, TRAIT_QUOTES) ? &quotes : &prints;
    for (size_t row = 0; row < COUNT(signatures); row++)
        if (is_listed(signatures[row].names, name))
            return &signatures[row];
    return function_has(function, TRAIT_INDENTS | TRAIT_EDITS) ? &edits : NULL;
}

static const Symbol *parsed(Usage *usage, const Symbol *text)
{
    const Symbol *result = NULL;
    SYMBOL_EACH(each, text)
    result = symbol_either(usage, result, each->dumped);
    return result;
}

static const Symbol *by_signature(Usage *usage, const Signature *signature,
                                  const Symbol *const *args, size_t count)
{
    size_t from = signature->operand == OF_LAST ? count - 1 : 0;
    size_t to = signature->operand == OF_FIRST ? 1 : count;
    const Symbol *all = NULL;
    for (size_t i = from; i < to; i++) {
        symbol_mark(args[i], signature->uses);
        all = symbol_either(usage, all, args[i]);
    }
    switch (signature->gives) {
    case GIVES_ANY:
    case GIVES_FIRST:
        return all;
    case GIVES_DERIVED:
        return symbol_derived(usage, all);
    case GIVES_DUMP:
        return symbol_new(usage, (Symbol){SYMBOL_DUMP, symbol_derived(usage, all), .dumped = all});
    case GIVES_PARSED:
        return parsed(usage, all);
    case GIVES_ELEMENT:
        return symbol_element(usage, all);
    default:
        return NULL;
    }
}

static void add_literal(Usage *usage, Slot *slot, Value literal)
{
    VEC_EACH (known, &slot->literals)
        if (value_deep_equal(usage->arena, *known, literal))
            return;
    if (slot->literals.len < SLOT_MAX_LITERALS && literal.kind != VALUE_NIL)
        VEC_PUSH(usage->arena, &slot->literals, literal);
}

static void compare(Usage *usage, const Symbol *operand, const Symbol *other)
{
    SYMBOL_EACH(each, operand)
    SYMBOL_EACH(literal, other)
    if (each->slot && literal->kind == SYMBOL_CONSTANT)
        add_literal(usage, each->slot, literal->constant);
}

static const Symbol *build(Usage *usage, const Symbol *const *args, size_t count, bool is_dict)
{
    Members *members = NEW(usage->arena, Members);
    for (size_t i = is_dict; i < count; i += 1 + is_dict) {
        Member member = {.value = args[i]};
        if (is_dict)
            symbol_text(args[i - 1], &member.key);
        VEC_PUSH(usage->arena, members, member);
    }
    return symbol_new(usage, (Symbol){SYMBOL_BUILT, .members = members});
}

static const Symbol *look_up(Usage *usage, const Symbol *base, const Symbol *const *keys,
                             size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const Symbol *found = NULL;
        SYMBOL_EACH(key, keys[i])
        {
            if (key->constant.kind == VALUE_STRING)
                found = symbol_either(usage, found,
                                      symbol_field(usage, base, value_str(key->constant)));
            else if (key->slot) /* `index .sizes (.size | default "small")` may take any */
                symbol_mark(base, USE_PASSED_ON);
        }
        if (!found) {
            bool by_number = keys[i] && keys[i]->constant.kind == VALUE_INT;
            symbol_mark(base, by_number ? USE_AS_LIST : USE_PASSED_ON);
            found = symbol_element(usage, base);
        }
        base = found;
    }
    return base;
}

/* `key` is empty when any key may be written. */
static void note_write(Usage *usage, const Symbol *map, Str key)
{
    SYMBOL_EACH(each, map)
    {
        if (each->kind == SYMBOL_SLOT && key.len)
            map_add(usage->arena, &each->slot->written, key);
        else if (each->kind == SYMBOL_SLOT)
            each->slot->is_rewritten = true;
    }
}

/* `printf "%T" .x` is `typeOf .x`. */
static bool prints_type(Str name, const Symbol *format)
{
    Str text;
    return str_is(name, "printf") && symbol_text(format, &text) && str_is(text, "%T");
}

static const Symbol *set_member(Usage *usage, const Symbol *const *args)
{
    Member member = {.value = args[2]};
    bool kept = false;
    symbol_text(args[1], &member.key);
    symbol_mark(args[0], USE_AS_MAP);
    note_write(usage, args[0], member.key);
    if (str_is(member.key, "Values"))
        usage->root.is_rewritten = true;
    SYMBOL_EACH(each, args[0])
    {
        if (each->kind == SYMBOL_BUILT && each->members->len < 64) {
            VEC_PUSH(usage->arena, each->members, member);
            kept = true;
        }
    }
    if (!kept)
        symbol_mark(args[2], USE_PASSED_ON);
    return args[0];
}

/* Functions whose arguments play different parts. False for any other. */
static bool call_irregular(Usage *usage, Str name, const Symbol *const *args, size_t count,
                           const Symbol **result)
{
    const Symbol *last = args[count - 1];
    if (is_listed(" eq ne lt le gt ge ", name)) {
        for (size_t i = 1; i < count; i++) {
            compare(usage, args[0], args[i]);
            compare(usage, args[i], args[0]);
        }
    } else if (is_listed(" index get ", name)) {
        *result = look_up(usage, args[0], args + 1, count - 1);
    } else if (str_is(name, "hasKey")) {
        symbol_mark(args[0], USE_AS_MAP);
        symbol_mark(look_up(usage, args[0], args + 1, count - 1), USE_TESTED | USE_OPTIONAL);
    } else if (str_is(name, "dig") && count > 2) {
        *result = look_up(usage, last, args, count - 2);
        symbol_mark(*result, USE_TESTED | USE_OPTIONAL);
    } else if (is_listed(" has mustHas ", name)) {
        symbol_mark(last, USE_AS_LIST);
        compare(usage, args[0], symbol_element(usage, last));
        compare(usage, symbol_element(usage, last), args[0]);
    } else if (str_is(name, "join")) {
        symbol_mark(last, USE_AS_LIST);
        symbol_mark(symbol_element(usage, last), USE_PRINTED);
    } else if (str_is(name, "ternary") && count == 3) {
        symbol_mark(last, USE_TESTED);
        *result = symbol_either(usage, args[0], args[1]);
    } else if (prints_type(name, args[0])) {
        symbol_mark(last, USE_KIND_TESTED | USE_TESTED);
    } else if (str_is(name, "pluck")) {
        for (size_t i = 1; i < count; i++)
            *result = symbol_either(usage, *result, look_up(usage, args[i], args, 1));
        symbol_mark(*result, USE_TESTED | USE_OPTIONAL);
        *result = build(usage, result, 1, false);
    } else if (str_is(name, "required")) {
        symbol_mark(last, USE_TESTED);
        *result = last;
    } else if (str_is(name, "set") && count == 3) {
        *result = set_member(usage, args);
    } else if (is_listed(" append prepend mustAppend mustPrepend push ", name)) {
        symbol_mark(args[0], USE_AS_LIST);
        *result = symbol_either(usage, args[0], build(usage, &last, 1, false));
    } else {
        return false;
    }
    return true;
}

const Symbol *symbol_call(Usage *usage, const Function *function, Str name,
                          const Symbol *const *args, size_t count)
{
    const Symbol *result = NULL;
    if (is_listed(" dict list tuple ", name))
        return build(usage, args, count, str_is(name, "dict"));
    bool informative = false;
    for (size_t i = 0; i < count; i++)
        informative |= args[i] && (args[i]->next || args[i]->kind != SYMBOL_CONSTANT);
    if (!informative)
        return NULL;
    if (call_irregular(usage, name, args, count, &result))
        return result;
    if (str_is(name, "default") && count == 2) {
        symbol_mark(args[1], USE_OPTIONAL);
        symbol_note_fallback(args[1]);
    }
    if (is_listed(" merge mergeOverwrite mustMerge mustMergeOverwrite ", name))
        note_write(usage, args[0], (Str){0});
    const Signature *signature = signature_of(function, name);
    if (signature)
        return by_signature(usage, signature, args, count);
    for (size_t i = 0; i < count; i++)
        symbol_mark(args[i], USE_PASSED_ON);
    return NULL;
}

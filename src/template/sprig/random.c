/* Random strings, numbers and UUIDs. A deterministic render draws them from a counter. */
#include "base/core/encoding.h"
#include "base/core/guard.h"
#include "base/core/utf8.h"
#include "base/os/entropy.h"
#include "template/sprig/family.h"

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"

/* SplitMix64. */
static uint64_t next_repeatable(uint64_t *counter)
{
    uint64_t x = ++*counter * UINT64_C(0x9E3779B97F4A7C15);

    x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
    return x ^ x >> 31;
}

Str funcs_random_bytes(Call *call, size_t count)
{
    funcs_check_bytes(call, count, 1);
    call_spend(call, count / 8);
    char *bytes = arena_bytes(call->arena, count);
    if (!call->deterministic && !entropy_fill(bytes, count))
        guard_fail("the system gives no random numbers");
    for (size_t i = 0; call->deterministic && i < count; i++)
        bytes[i] = (char)next_repeatable(call->sequence);
    return (Str){bytes, count};
}

/* Numbers to be taken modulo something small, so that their bias is negligible. */
static const uint64_t *random_numbers(Call *call, size_t count)
{
    funcs_check_items(call, count);
    return (const void *)funcs_random_bytes(call, count * sizeof(uint64_t)).ptr;
}

static Value random_string(Call *call, Str alphabet)
{
    size_t count = (size_t)MAX(arg_int(call, 0), 0);
    const uint64_t *numbers = random_numbers(call, count);
    char *text = arena_bytes(call->arena, count);

    for (size_t i = 0; i < count; i++)
        text[i] = alphabet.ptr[numbers[i] % alphabet.len];
    /* A finding must not depend on the draw, so ours never reads as a number or a boolean. */
    if (call->deterministic && count > 0 && char_is_alpha(alphabet.ptr[0]))
        text[0] = "ghjkmqrsuvwz"[numbers[0] % 12];
    else if (call->deterministic && count > 0)
        text[0] = (char)('1' + numbers[0] % 9);
    return value_string((Str){text, count});
}

static Value random_alphanumeric(Call *call)
{
    return random_string(call, S(LETTERS DIGITS));
}

static Value random_letters(Call *call)
{
    return random_string(call, S(LETTERS));
}

static Value random_digits(Call *call)
{
    return random_string(call, S(DIGITS));
}

static Value random_ascii(Call *call)
{
    if (call->deterministic)
        return random_alphanumeric(call);
    return random_string(call, S(LETTERS DIGITS " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"));
}

static Value random_base64(Call *call)
{
    if (arg_int(call, 0) < 0)
        return call_fail(call, "runtime error: makeslice: len out of range");
    return value_string(
        base64_encode(call->arena, funcs_random_bytes(call, (size_t)arg_int(call, 0))));
}

static Value random_int(Call *call)
{
    uint64_t least = call->args[0].as.u, span = call->args[1].as.u - least;

    if ((int64_t)span <= 0)
        return call_fail(call, "invalid argument to Intn");
    return value_int((int64_t)(least + *random_numbers(call, 1) % span));
}

static Value shuffle(Call *call)
{
    Str rest = arg_scanned(call, 0);
    size_t count = utf8_length(rest);
    const uint64_t *numbers = random_numbers(call, count);
    uint32_t *runes = NEW_ARRAY(call->arena, uint32_t, count);
    Buf out = {.arena = call->arena};

    for (size_t i = 0; i < count; i++) {
        size_t place = numbers[i] % (i + 1);
        runes[i] = runes[place];
        rest = str_drop(rest, utf8_decode(rest, &runes[place]));
    }
    for (size_t i = 0; i < count; i++)
        utf8_append(&out, runes[i]);
    return value_string(buf_str(&out));
}

static Value uuid(Call *call)
{
    Str bytes = funcs_random_bytes(call, 16);
    const char *hex = hex_encode(call->arena, bytes).ptr;

    return value_string(str_format(call->arena, "%.8s-%.4s-4%.3s-%c%.3s-%.12s", hex, hex + 8,
                                   hex + 13, "89ab"[bytes.ptr[8] >> 4 & 3], hex + 17, hex + 20));
}

static const Function functions[] = {
    FUNCTION("randAlpha", random_letters, &go_int),
    FUNCTION("randAlphaNum", random_alphanumeric, &go_int),
    FUNCTION("randAscii", random_ascii, &go_int),
    FUNCTION("randBytes", random_base64, &go_int),
    FUNCTION("randInt", random_int, &go_int, &go_int),
    FUNCTION("randNumeric", random_digits, &go_int),
    FUNCTION("shuffle", shuffle, &go_string),
    FUNCTION("uuidv4", uuid, NULL),
};

const FunctionTable funcs_random = FUNCTION_TABLE(functions);

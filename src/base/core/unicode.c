/* Beyond ASCII, the tables are those of the C library's UTF-8 locale, loaded on first use.
 * On a system without it, only ASCII has letters. */
#include "base/core/unicode.h"

#include <pthread.h>

#include "base/core/str.h"
#include "base/os/system/system.h"

static locale_t tables;

static void load_tables(void)
{
    tables = system_unicode_locale();
}

static bool needs_tables(uint32_t rune)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    return rune >= 0x80 && pthread_once(&once, load_tables) == 0 && tables;
}

bool unicode_is_letter(uint32_t rune)
{
    return needs_tables(rune) ? iswalpha_l(rune, tables) : char_is_alpha((int)rune);
}

bool unicode_is_upper(uint32_t rune)
{
    return needs_tables(rune) ? iswupper_l(rune, tables) : rune >= 'A' && rune <= 'Z';
}

bool unicode_is_space(uint32_t rune)
{
    return char_is_space((int)rune) || rune == 0x85 || rune == 0xA0 || rune == 0x1680 ||
           (rune >= 0x2000 && rune <= 0x200A) || rune == 0x2028 || rune == 0x2029 ||
           rune == 0x202F || rune == 0x205F || rune == 0x3000;
}

uint32_t unicode_to_upper(uint32_t rune)
{
    if (needs_tables(rune))
        return towupper_l(rune, tables);
    return rune >= 'a' && rune <= 'z' ? rune - ('a' - 'A') : rune;
}

uint32_t unicode_to_lower(uint32_t rune)
{
    if (needs_tables(rune))
        return towlower_l(rune, tables);
    return rune >= 'A' && rune <= 'Z' ? rune + ('a' - 'A') : rune;
}

bool unicode_is_unprintable(uint32_t rune)
{
    if (rune < 0x200E)
        return rune < 0x20 || (rune >= 0x7F && rune <= 0x9F);
    return rune <= 0x200F || (rune >= 0x2028 && rune <= 0x202E) ||
           (rune >= 0x2066 && rune <= 0x2069) || rune == 0xFEFF || rune == 0xFFFE || rune == 0xFFFF;
}

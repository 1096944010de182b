/* Character classes and simple case mapping, whatever the user's locale. */
#ifndef PREFLIGHT_BASE_CORE_UNICODE_H
#define PREFLIGHT_BASE_CORE_UNICODE_H

#include <stdbool.h>
#include <stdint.h>

bool unicode_is_letter(uint32_t rune);
bool unicode_is_upper(uint32_t rune);
bool unicode_is_space(uint32_t rune);
uint32_t unicode_to_upper(uint32_t rune);
uint32_t unicode_to_lower(uint32_t rune);

/* Whether a terminal would act on the character rather than show it: controls, line separators
 * and the marks that reverse the direction of text. */
bool unicode_is_unprintable(uint32_t rune);

#endif

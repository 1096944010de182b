/* Version 2's comparison is not transitive (1Gi, 2Gi, 10Gi), so Helm's order can vary between runs
 * and qsort is not safe with it. Insertion from byte order gives the order Helm most often does. */
#include "template/marshal/yaml_order.h"

#include "base/core/unicode.h"
#include "base/core/utf8.h"

enum { INSERTION_SORT_MAX = 12 };

static size_t read_number(Str s, size_t at, uint64_t *number)
{
    for (; at < s.len && char_is_digit(s.ptr[at]); at++)
        *number = *number * 10 + (uint64_t)(s.ptr[at] - '0');
    return at;
}

static bool follows_nonzero_digit(Str s, size_t at)
{
    while (at > 0 && s.ptr[at - 1] == '0')
        at--;
    return at > 0 && char_is_digit(s.ptr[at - 1]);
}

static bool comes_before(Str a, Str b, int major)
{
    size_t at = 0, shorter = MIN(a.len, b.len);
    uint32_t x, y;

    while (at < shorter && a.ptr[at] == b.ptr[at])
        at++;
    if (at == shorter)
        return a.len < b.len;
    while (at > 0 && (a.ptr[at] & 0xC0) == 0x80)
        at--;
    utf8_decode(str_drop(a, at), &x);
    utf8_decode(str_drop(b, at), &y);

    bool x_is_letter = unicode_is_letter(x), y_is_letter = unicode_is_letter(y);
    if (x_is_letter && y_is_letter)
        return x < y;
    if (x_is_letter || y_is_letter)
        return major == 3 && at > 0 && char_is_digit(a.ptr[at - 1]) ? x_is_letter : y_is_letter;

    uint64_t m = (x == '0' || y == '0') && follows_nonzero_digit(a, at), n = m;
    size_t m_end = read_number(a, at, &m), n_end = read_number(b, at, &n);
    if (m != n)
        return (int64_t)m < (int64_t)n;
    return m_end != n_end ? m_end < n_end : x < y;
}

static void insertion_sort(ValueEntry *items, size_t count, int major)
{
    for (size_t i = 1; i < count; i++) {
        ValueEntry entry = items[i];
        size_t at = i;
        for (; at > 0 && comes_before(entry.key, items[at - 1].key, major); at--)
            items[at] = items[at - 1];
        items[at] = entry;
    }
}

static void merge_sort(ValueEntry *items, size_t count, ValueEntry *scratch, int major)
{
    size_t half = count / 2;

    if (count <= INSERTION_SORT_MAX) {
        insertion_sort(items, count, major);
        return;
    }
    merge_sort(items, half, scratch, major);
    merge_sort(items + half, count - half, scratch, major);
    memcpy(scratch, items, half * sizeof *items);
    for (size_t left = 0, right = half, to = 0; left < half; to++) {
        bool take_right = right < count && comes_before(items[right].key, scratch[left].key, major);
        items[to] = take_right ? items[right++] : scratch[left++];
    }
}

Members yaml_order_members(Arena *a, Members members, int major)
{
    size_t ordered = 1;

    while (ordered < members.len &&
           !comes_before(members.items[ordered].key, members.items[ordered - 1].key, major))
        ordered++;
    if (ordered >= members.len)
        return members;
    ValueEntry *items = arena_copy(a, members.items, members.len * sizeof *items);
    merge_sort(items, members.len, arena_bytes(a, members.len / 2 * sizeof *items), major);
    return (Members){items, members.len};
}

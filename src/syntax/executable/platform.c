/* Platform names, and which platform runs which. */
#include "syntax/executable/platform.h"

#include "base/core/buf.h"

Str platform_arch(Str name)
{
    if (STR_IN(name, "x86_64", "x86-64"))
        return S("amd64");
    if (str_is(name, "aarch64"))
        return S("arm64");
    if (STR_IN(name, "i386", "i686"))
        return S("386");
    return STR_IN(name, "armhf", "armel", "armv5tel", "armv6l", "armv7l", "armv8l") ? S("arm")
                                                                                    : name;
}

bool platform_parse(Str text, Platform *out)
{
    size_t slashes = str_count_char(text, '/');
    Platform platform = {.os = S("linux"), .arch = text};
    if (slashes) {
        str_cut(text, '/', &platform.os, &text);
        str_cut(text, '/', &platform.arch, &platform.variant);
    }
    if (slashes > 2 || !platform.os.len || !platform.arch.len || str_is(platform.arch, "linux") ||
        (slashes == 2 && !platform.variant.len))
        return false;
    platform.arch = platform_arch(platform.arch);
    *out = platform;
    return true;
}

Str platform_text(Arena *a, Platform p)
{
    Str parts[] = {p.os.len ? p.os : S("linux"), p.arch, p.variant};
    return str_join(a, parts, p.variant.len ? 3 : p.arch.len ? 2 : 1, S("/"));
}

Str platform_list_text(Arena *a, const PlatformList *platforms)
{
    StrVec names = {0};
    VEC_EACH (platform, platforms)
        VEC_PUSH(a, &names, platform_text(a, *platform));
    return strvec_list(a, &names);
}

bool platform_arch_runs(Str processor, Str code)
{
    return str_eq(processor, code) || (str_is(processor, "amd64") && str_is(code, "386")) ||
           (str_is(processor, "arm64") && str_is(code, "arm"));
}

int platform_fit(Platform node, Platform image)
{
    if (node.os.len && image.os.len && !str_eq(node.os, image.os))
        return 0;
    if (!node.arch.len || !image.arch.len)
        return str_is(image.os, "windows") ? 1 : str_is(image.arch, "amd64") ? 3 : 2;
    if (!str_eq(node.arch, image.arch))
        return platform_arch_runs(node.arch, image.arch);
    return str_eq(node.variant, image.variant) ? 3 : 2;
}

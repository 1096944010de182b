/* Questions that every kind of image answers alike. */
#include "image/oci/image.h"

#include "base/os/path.h"
#include "image/oci/tree.h"

static ImageFile lookup_nothing(const Image *image, ImageQuery *query, Str path)
{
    (void)image, (void)query, (void)path;
    return (ImageFile){0};
}

Image *image_new(Arena *a, Str name)
{
    Image *image = NEW(a, Image);
    image->name = name;
    image->lookup = lookup_nothing;
    return image;
}

static bool is_covered(Str path, const StrVec *covered)
{
    for (size_t i = 0; covered && i < covered->len; i++)
        if (path_within(path, covered->items[i]))
            return true;
    return false;
}

ImageFile image_resolve(const Image *image, ImageQuery *query, Str rest, const StrVec *covered)
{
    Arena *a = query->arena;
    ImageFile file = {.presence = PRESENCE_YES, .kind = ENTRY_DIRECTORY};
    Str at = S("/");
    bool through_last = false; /* the last name was a link */
    int hops = 0;
    for (Str name; str_next(&rest, '/', &name);) {
        if (!name.len || str_is(name, "."))
            continue;
        Str next = path_join(a, at, name);
        if (is_covered(next, covered) || next.len > LAYER_PATH_LIMIT ||
            ++query->steps > IMAGE_QUERY_STEP_LIMIT)
            return (ImageFile){.path = path_join(a, next, rest)};
        file = image->lookup(image, query, next);
        if (file.kind != ENTRY_SYMLINK) {
            at = next;
            continue;
        }
        if (++hops > LINK_HOP_LIMIT)
            return (ImageFile){.presence = PRESENCE_NO, .path = next, .loops = true};
        through_last |= !rest.len;
        at = path_is_absolute(file.link) ? S("/") : at;
        rest = rest.len ? str_format(a, "%.*s/%.*s", STR_ARG(file.link), STR_ARG(rest)) : file.link;
        file = (ImageFile){.presence = PRESENCE_YES, .kind = ENTRY_DIRECTORY};
    }
    file.path = at;
    file.dangles = through_last && presence_is_absent(file.presence);
    return file;
}

ImageFile image_find(const Image *image, Arena *a, Str path, const StrVec *covered)
{
    return image_resolve(image, &(ImageQuery){.arena = a}, path, covered);
}

Presence image_user_id(const Image *image, Str user, uint64_t *uid)
{
    Str name, group, users = image->users;
    str_cut(user, ':', &name, &group);
    if (str_to_u64(str_or(name, S("0")), uid))
        return PRESENCE_YES;
    for (Str line, entry, number; str_next_line(&users, &line);)
        if (str_cut(line, ':', &entry, &number) && str_eq(entry, name))
            return str_to_u64(number, uid) ? PRESENCE_YES : PRESENCE_UNKNOWN;
    return image->users_known ? PRESENCE_NO : PRESENCE_UNKNOWN;
}

bool image_env(const ImageConfig *config, Str name, Str *value)
{
    for (size_t i = config->env.len; i-- > 0;) {
        Str key, text;
        if (str_cut(config->env.items[i], '=', &key, &text) && str_eq(key, name)) {
            *value = text;
            return true;
        }
    }
    return false;
}

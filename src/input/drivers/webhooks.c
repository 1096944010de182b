/* What a webhook does is in its code, so it may fill in any field of the kinds that it is given. */
#include "input/drivers/webhooks.h"

#include "invocation/surroundings.h"

static Map custom_resources_by_title(Arena *a, const Release *release)
{
    Map titles = {0};
    VEC_EACH (object, &release->objects)
        if ((*object)->group.len && !kube_group_is_builtin((*object)->group))
            map_put(a, &titles, object_title(a, *object), *object);
    return titles;
}

static bool is_missing_field(const Diag *d)
{
    return d->severity == SEVERITY_ERROR && check_of(d->rule)->finds == FINDS_MISSING_FIELD;
}

void webhooks_doubt_missing_fields(const Context *context, const Release *release, Diags *diags)
{
    Repository *repository = context->repository;
    bool has_any = false;
    VEC_EACH (d, &diags->list)
        has_any |= is_missing_field(*d);
    if (!repository || !has_any)
        return;
    Map titles = custom_resources_by_title(diags->arena, release);
    VEC_EACH (d, &diags->list) {
        const Object *object = is_missing_field(*d) ? map_get(&titles, (*d)->subject) : NULL;
        Str file = object ? repository->mutated_by(repository, object->group, object->kind) : S("");
        if (!file.len)
            continue;
        (*d)->severity = SEVERITY_WARNING;
        diag_note(*d, "it is refused unless the mutating webhook in %.*s fills this in",
                  STR_ARG(file));
    }
}

/* What a webhook does is in its code, so it may fill in any field of the kinds that it is given. */
#include "input/drivers/completion.h"

#include "input/gitops/catalog.h"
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

/* What would fill in a field of the object; empty if nothing would. Where Flux's Kustomizations
 * patch what they deploy, a folder that none deploys now was written for one that does so too. */
static Str completer_of(Arena *a, const Input *input, const Object *object)
{
    Repository *repository = input->repository;
    Str file = repository->mutated_by(repository, object->group, object->kind);
    if (file.len)
        return str_format(a, "the mutating webhook in %.*s", STR_ARG(file));
    bool is_put_aside = input->catalog && input->catalog->has_flux_patches && !input->deployment;
    return is_put_aside ? S("a patch of the Flux Kustomization that takes it up") : S("");
}

void completion_doubt_missing_fields(const Input *input, const Release *release, Diags *diags)
{
    bool has_any = false;
    VEC_EACH (d, &diags->list)
        has_any |= is_missing_field(*d);
    if (!input->repository || !has_any)
        return;
    Map titles = custom_resources_by_title(diags->arena, release);
    VEC_EACH (d, &diags->list) {
        const Object *object = is_missing_field(*d) ? map_get(&titles, (*d)->subject) : NULL;
        Str completer = object ? completer_of(diags->arena, input, object) : S("");
        if (!completer.len)
            continue;
        (*d)->severity = SEVERITY_WARNING;
        diag_note(*d, "it is refused unless %.*s fills this in", STR_ARG(completer));
    }
}

/* The flags decide as they do in Helm: --reset-values wins, then --reuse-values. */
#include "helm/history/upgrade.h"

#include "helm/chart/values.h"

static bool asks_to_reuse(const InstallOptions *flags)
{
    return !flags->reset_values && (flags->reuse_values || flags->reset_then_reuse_values);
}

const Context *upgrade_settle(Arena *a, const Context *context)
{
    if (context->options->install.is_template_only)
        return context;
    Context *settled = arena_copy(a, context, sizeof *context);
    Options *options = arena_copy(a, context->options, sizeof *options);
    InstallOptions *flags = &options->install;
    HelmHistory *history = history_find(a, context);
    settled->options = options;
    settled->history = history;

    /* `helm upgrade --install` installs anew over a release that was uninstalled. */
    bool is_uninstalled = str_is(history->last_status, "uninstalled");
    if (flags->or_install && history->exists != TRUTH_UNKNOWN) {
        options->is_upgrade = history->exists == TRUTH_YES && !is_uninstalled;
        flags->replace = is_uninstalled;
    } else {
        options->is_upgrade |= asks_to_reuse(flags) || (flags->reset_values && !flags->or_install);
    }
    if (options->is_upgrade)
        history_read_record(a, context, history);

    /* Helm 4 goes on applying a release in the way that it was installed. */
    if (history->is_read && !history->was_server_side && !str_is(flags->server_side, "true"))
        flags->server_side = S("false");
    return settled;
}

/* With no flag, an upgrade that is given no values keeps the old ones. */
static bool keeps_values(const Options *options, Value given)
{
    const InstallOptions *flags = &options->install;
    return options->is_upgrade && !flags->reset_values &&
           (asks_to_reuse(flags) || given.as.map->len == 0);
}

bool upgrade_lacks_values(const Context *context, Value given)
{
    const HelmHistory *history = context->history;
    if (!history || history->is_read || history->exists == TRUTH_NO)
        return false;
    bool is_meant = history->exists == TRUTH_YES || asks_to_reuse(&context->options->install);
    return is_meant && keeps_values(context->options, given);
}

/* `--set key=null` takes back a recorded value, and is then forgotten. */
static Value lay_over(Arena *a, Value recorded, Value given)
{
    Value merged = given;
    merged.as.map = value_map_copy(a, given.as.map);
    for (size_t i = 0; i < recorded.as.map->len; i++) {
        const ValueEntry *old = &recorded.as.map->entries[i];
        const Value *new = value_map_get(given.as.map, old->key);
        if (!new)
            value_map_put(a, merged.as.map, old->key, old->value);
        else if (new->kind == VALUE_NIL)
            value_map_remove(merged.as.map, old->key);
        else if (new->kind == VALUE_MAP && old->value.kind == VALUE_MAP)
            value_map_put(a, merged.as.map, old->key, lay_over(a, old->value, *new));
    }
    return merged;
}

Value upgrade_values(Arena *a, const Context *context, Value given, HelmEngine *engine)
{
    const HelmHistory *history = context->history;
    if (!history || !history->is_read || !keeps_values(context->options, given))
        return given;
    if (context->options->install.reuse_values)
        engine->units.items[0]->defaults = lay_over(a, history->defaults, history->given);
    return lay_over(a, history->given, given);
}

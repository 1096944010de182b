/* Defaults that no table can hold: a pull policy from the image's tag, requests from limits. */
#include "kube/cel/derived.h"

#include "base/core/encoding.h"
#include "kube/quantity.h"

CelValue derive_quantity(Arena *a, const Node *node)
{
    static const char *const decimal[] = {"m", "", "k", "M", "G", "T", "P"};
    static const char *const binary[] = {"", "Ki", "Mi", "Gi", "Ti", "Pi"};
    Quantity quantity;
    Str text = node_text(node);
    if (!node_quantity(node, &quantity) || str_has_char(str_lower(a, text), 'e'))
        return cel_unknown(S(VIEW_SERVER_DEFAULT));
    int64_t amount = quantity_milli(quantity);
    if (amount <= 0 || amount == INT64_MAX || quantity.nanos % 1000000)
        return quantity_sign(quantity) ? cel_unknown(S(VIEW_SERVER_DEFAULT)) : cel_string(S("0"));
    bool is_binary = str_ends(text, S("i")) && amount % 1000 == 0 && amount >= 1024 * 1000;
    int64_t base = is_binary ? 1024 : 1000;
    size_t power = 0;
    for (amount /= is_binary ? 1000 : 1; amount % base == 0; amount /= base)
        power++;
    return cel_string(
        str_format(a, "%jd%s", (intmax_t)amount, (is_binary ? binary : decimal)[power]));
}

static void default_pull_policy(const View *view, CelMap *container, const Node *node)
{
    Str image = node_text_at(node, "image"), name, digest;
    bool has_digest = str_cut(image, '@', &name, &digest);
    Str last = str_drop(name, str_has_char(name, '/') ? str_find_last_char(name, '/') : 0);
    bool is_latest = str_ends(last, S(":latest")) || (!has_digest && !str_has_char(last, ':'));
    if (image.len && str_is_alnum_or(image, "-_./:@") && !node_text_at(node, "imagePullPolicy").len)
        cel_map_set(view->arena, container, S("imagePullPolicy"),
                    cel_string(is_latest ? S("Always") : S("IfNotPresent")));
}

/* The server moves `stringData` into `data`. */
static void fold_string_data(const View *view, CelValue secret, const Node *node)
{
    const Node *strings = node_get(node, "stringData");
    NODE_EACH_PAIR (pair, strings) {
        CelValue value = view_scalar(view, &pair->value);
        if (value.kind == CEL_STRING && !view->hides)
            value.text = base64_encode(view->arena, value.text);
        view_put(view, view_child(view->arena, secret, "data"), pair, value);
    }
}

/* A pod's requests default to its limits, and a LimitRange may add to both. */
static void default_resources(const View *view, CelValue resources, const Node *node)
{
    const Node *limits = node_get(node, "limits");
    NODE_EACH_PAIR (limit, limits) {
        CelMap *requests = view_child(view->arena, resources, "requests");
        if (!cel_map_field(requests, node_text(&limit->key)))
            view_put(view, requests, limit, derive_quantity(view->arena, &limit->value));
    }
    for (int i = 0; view->has_limit_range && i < 2; i++) {
        Str name = i ? S("limits") : S("requests");
        const CelEntry *entry = cel_map_field(resources.map, name);
        if (entry)
            view_leave_open(entry->value, S("what a LimitRange fills in"));
        else
            cel_map_put_doubt(view->arena, (CelMap *)resources.map, name,
                              S("what a LimitRange fills in"));
    }
}

static const CelList *containers_of(CelValue spec, bool init)
{
    static const CelList none;
    const CelEntry *entry = cel_map_field(spec.map, init ? S("initContainers") : S("containers"));
    return entry && entry->value.kind == CEL_LIST ? entry->value.list : &none;
}

static void may_mount_token(const View *view, CelValue spec, const Node *node)
{
    bool mounts = true;
    node_bool(node_get(node, "automountServiceAccountToken"), &mounts);
    if (!mounts)
        return;
    view_may_add_item(view->arena, spec, "volumes", S("name projected"));
    for (int i = 0; i < 2; i++) {
        const CelList *containers = containers_of(spec, i);
        VEC_EACH (container, containers)
            view_may_add_item(view->arena, *container, "volumeMounts",
                              S("name mountPath readOnly"));
    }
}

/* The old annotation for AppArmor is copied into the container that it names. */
static void copy_apparmor_annotations(const View *view, CelValue pod, const Node *node)
{
    const Node *annotations = node_at(node, "metadata.annotations");
    bool has_one = false;
    NODE_EACH_PAIR (pair, annotations)
        has_one |= str_starts(node_text(&pair->key), S("container.apparmor."));
    for (int i = 0; has_one && i < 2; i++) {
        const CelList *containers = containers_of(cel_map(view_child(view->arena, pod, "spec")), i);
        VEC_EACH (container, containers) {
            if (container->kind != CEL_MAP)
                continue;
            const CelEntry *context = cel_map_field(container->map, S("securityContext"));
            if (context && context->value.kind == CEL_MAP)
                cel_map_put_doubt(view->arena, (CelMap *)context->value.map, S("appArmorProfile"),
                                  S(VIEW_SERVER_DEFAULT));
            else
                cel_map_put_doubt(view->arena, (CelMap *)container->map, S("securityContext"),
                                  S(VIEW_SERVER_DEFAULT));
        }
    }
}

void derive_fields(const View *view, CelValue value, Str name, const Node *node, const Node *live)
{
    if (str_is(name, "Secret"))
        fold_string_data(view, value, node);
    else if (str_is(name, "Container") && !live)
        default_pull_policy(view, (CelMap *)value.map, node);
    else if (str_is(name, "ResourceRequirements") && view->is_pod)
        default_resources(view, value, node);
    else if (str_is(name, "PodSpec") && view->is_pod)
        may_mount_token(view, value, node);
    else if (str_is(name, "Pod"))
        copy_apparmor_annotations(view, value, node);
    else if (str_is(name, "Volume") && value.map->entries.len == 1)
        view_child(view->arena, value, "emptyDir");
}

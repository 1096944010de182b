/* Kubernetes' rules for `command`, `args`, ENTRYPOINT and CMD. */
#include "lint/image/container.h"

#include "base/core/buf.h"
#include "base/os/path.h"
#include "kube/redacted.h"

static const struct {
    const char *path, *role;
} handlers[] = {
    {"startupProbe.exec.command", "the startup probe"},
    {"livenessProbe.exec.command", "the liveness probe"},
    {"readinessProbe.exec.command", "the readiness probe"},
    {"lifecycle.postStart.exec.command", "the postStart hook"},
    {"lifecycle.preStop.exec.command", "the preStop hook"},
};

bool container_asks_of_image(const Container *container)
{
    for (size_t i = 0; i < COUNT(handlers); i++)
        if (node_at(container->node, handlers[i].path))
            return true;
    return node_get(container->node, "command") || node_get(container->node, "args") ||
           node_is_true(node_at(container->node, "securityContext.runAsNonRoot")) ||
           node_is_true(node_at(container->pod->spec, "securityContext.runAsNonRoot"));
}

/* Of a repeated name, the last counts. */
static const Node *find_env(const Container *container, Str name)
{
    const Node *found = NULL;
    NODE_EACH_ITEM (entry, node_get(container->node, "env"))
        if (str_eq(node_text_at(entry, "name"), name))
            found = entry;
    return found;
}

/* Replaces each $(NAME) that the manifest gives a value; any other becomes unknown, and so does
 * what a snapshot has left out. */
static Str expand(Arena *a, const Container *container, Str text)
{
    Buf out = {.arena = a};
    for (size_t at; (at = str_find(text, S("$("))) != STR_NONE;) {
        Str name;
        buf_add(&out, str_slice(text, 0, at));
        str_cut(str_drop(text, at + 2), ')', &name, &text);
        const Node *value = node_get(find_env(container, name), "value");
        buf_add(&out, value && !str_contains(node_text(value), S("$(")) ? node_text(value)
                                                                        : UNKNOWN_TEXT);
    }
    buf_add(&out, text);
    return str_replace(a, buf_str(&out), S(KUBE_REDACTED), UNKNOWN_TEXT);
}

static ImageCommand read_words(Arena *a, const Container *container, const Node *list)
{
    ImageCommand command = {.known = true};
    NODE_EACH_ITEM (item, list)
        VEC_PUSH(a, &command.argv, expand(a, container, node_text(item)));
    if (command.argv.len)
        command.at = node_item(list, 0)->span;
    return command;
}

static void read_mounts(Arena *a, ImageSubject *subject)
{
    NODE_EACH_ITEM (mount, node_get(subject->container->node, "volumeMounts")) {
        Str path = path_join(a, S("/"), node_text_at(mount, "mountPath"));
        VEC_PUSH(a, &subject->mounts, image_find(subject->image, a, path, NULL).path);
    }
}

static bool drops_override(const ImageSubject *subject)
{
    const Node *capabilities = node_at(subject->container->node, "securityContext.capabilities");
    bool dropped = false;
    NODE_EACH_ITEM (item, node_get(capabilities, "drop"))
        dropped |= STR_IN(node_text(item), "ALL", "all", "DAC_OVERRIDE");
    NODE_EACH_ITEM (item, node_get(capabilities, "add"))
        dropped &= !STR_IN(node_text(item), "ALL", "DAC_OVERRIDE");
    return dropped && !container_is_privileged(subject->container);
}

static LaunchSite read_site(Lint *lint, Arena *a, const ImageSubject *subject)
{
    const Container *container = subject->container;
    LaunchSite site = launch_site(lint, subject->image, &subject->mounts);
    const Node *path = find_env(container, S("PATH"));
    Str workdir = node_text_at(container->node, "workingDir");
    int64_t uid;
    if (path) {
        Str value = expand(a, container, node_text_at(path, "value"));
        site.path = (ImageSetting){.known = value.len && text_is_known(value), .text = value};
    }
    site.path_may_differ = !path && node_count(node_get(container->node, "envFrom")) > 0;
    if (workdir.len)
        site.workdir = (ImageSetting){.known = true, .text = path_join(a, S("/"), workdir)};
    if (node_int(subject_security(subject, "runAsUser"), &uid))
        site.uid = (uint64_t)uid;
    site.strict_modes = drops_override(subject);
    return site;
}

static Launch main_launch(Arena *a, const ImageSubject *subject)
{
    const Container *container = subject->container;
    ImageConfig config = subject->image->config;
    ImageCommand command = read_words(a, container, node_get(container->node, "command"));
    ImageCommand args = read_words(a, container, node_get(container->node, "args"));
    if (command.argv.len)
        config.entrypoint = command;
    if (command.argv.len || args.argv.len)
        config.cmd = args;
    Launch launch = launch_of_image(a, &config, subject->at);
    if (command.argv.len || (args.argv.len && !config.entrypoint.argv.len))
        launch.role = command.argv.len ? "the command" : "the command in `args`";
    else
        launch.at = subject->at;
    return launch;
}

void container_launches(Lint *lint, Arena *a, ImageSubject *subject)
{
    read_mounts(a, subject);
    LaunchSite site = read_site(lint, a, subject);
    VEC_PUSH(a, &subject->launches, main_launch(a, subject));
    for (size_t i = 0; i < COUNT(handlers); i++) {
        ImageCommand command =
            read_words(a, subject->container, node_at(subject->container->node, handlers[i].path));
        if (command.argv.len)
            VEC_PUSH(a, &subject->launches,
                     (Launch){.role = handlers[i].role,
                              .argv = command.argv,
                              .at = command.at,
                              .known = true,
                              .is_later = true});
    }
    VEC_EACH (launch, &subject->launches)
        launch_examine(a, &site, launch);
}

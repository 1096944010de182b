/* One function for each group of controls. The numbers are the minors that changed a control. */
#include "kube/pod_security.h"

typedef struct {
    Arena *arena;
    const Pod *pod;
    const Node *pod_context;
    int minor;
    SecurityLevel level;                /* of the controls being applied */
    bool in_user_namespace, on_windows; /* and the standard makes allowance for that */
    Violations found;
} Audit;

SecurityLevel security_level_parse(Str name)
{
    if (str_is(name, "privileged"))
        return LEVEL_PRIVILEGED;
    return str_is(name, "baseline") ? LEVEL_BASELINE : LEVEL_RESTRICTED;
}

const char *security_level_name(SecurityLevel level)
{
    return level == LEVEL_PRIVILEGED ? "privileged"
           : level == LEVEL_BASELINE ? "baseline"
                                     : "restricted";
}

static void forbid(Audit *audit, const Node *node, const char *what)
{
    VEC_PUSH(audit->arena, &audit->found, (Violation){node->span, what, audit->level, false});
}

static void forbid_true(Audit *audit, const Node *node, const char *what)
{
    if (node_is_true(node))
        forbid(audit, node, what);
}

/* `node` is what stands in the place of the setting that is demanded; it may be absent. */
static void demand(Audit *audit, const Container *c, const Node *node, const char *what)
{
    bool absent = !node_is_scalar(node);
    VEC_PUSH(audit->arena, &audit->found,
             (Violation){absent ? container_span(c) : node->span, what, audit->level, absent});
}

static bool is_false(const Node *node)
{
    bool value;
    return node_bool(node, &value) && !value;
}

static bool is_unconfined(const Node *type)
{
    return node_text(type).len && !STR_IN(node_text(type), "RuntimeDefault", "Localhost");
}

static void audit_selinux(Audit *audit, const Node *options)
{
    Str type = node_text_at(options, "type");
    if (!STR_IN(type, "", "container_t", "container_init_t", "container_kvm_t") &&
        !(audit->minor >= 31 && str_is(type, "container_engine_t")))
        forbid(audit, node_get(options, "type"), "this SELinux type");
    if (node_text_at(options, "user").len)
        forbid(audit, node_get(options, "user"), "an SELinux user");
    if (node_text_at(options, "role").len)
        forbid(audit, node_get(options, "role"), "an SELinux role");
}

/* What a pod's and a container's security context have in common. */
static void audit_context(Audit *audit, const Node *context)
{
    forbid_true(audit, node_at(context, "windowsOptions.hostProcess"), "host processes");
    audit_selinux(audit, node_get(context, "seLinuxOptions"));
    if (is_unconfined(node_at(context, "appArmorProfile.type")))
        forbid(audit, node_at(context, "appArmorProfile.type"), "an unconfined AppArmor profile");
    if (audit->minor >= 19 && is_unconfined(node_at(context, "seccompProfile.type")))
        forbid(audit, node_at(context, "seccompProfile.type"), "an unconfined seccomp profile");
}

static bool is_safe_sysctl(Str name, int minor)
{
    return STR_IN(name, "kernel.shm_rmid_forced", "net.ipv4.ip_local_port_range",
                  "net.ipv4.tcp_syncookies", "net.ipv4.ping_group_range",
                  "net.ipv4.ip_unprivileged_port_start") ||
           (minor >= 27 && str_is(name, "net.ipv4.ip_local_reserved_ports")) ||
           (minor >= 29 &&
            STR_IN(name, "net.ipv4.tcp_keepalive_time", "net.ipv4.tcp_fin_timeout",
                   "net.ipv4.tcp_keepalive_intvl", "net.ipv4.tcp_keepalive_probes")) ||
           (minor >= 32 && STR_IN(name, "net.ipv4.tcp_rmem", "net.ipv4.tcp_wmem"));
}

static void audit_annotations(Audit *audit)
{
    const Node *annotations = node_get(audit->pod->metadata, "annotations");
    NODE_EACH_PAIR (pair, annotations) {
        Str key = node_text(&pair->key), value = node_text(&pair->value);
        bool confined = STR_IN(value, "", "runtime/default") || str_starts(value, S("localhost/"));
        if (str_starts(key, S("container.apparmor.security.beta.kubernetes.io/")) && !confined)
            forbid(audit, &pair->value, "an unconfined AppArmor profile");
        if (audit->minor < 19 && str_contains(key, S("seccomp.security.alpha.kubernetes.io/")) &&
            !confined && !str_is(value, "docker/default"))
            forbid(audit, &pair->value, "an unconfined seccomp profile");
    }
}

static void audit_handler_hosts(Audit *audit, const Node *container)
{
    const char *const handlers[] = {"livenessProbe", "readinessProbe", "startupProbe",
                                    "lifecycle.postStart", "lifecycle.preStop"};
    for (size_t i = 0; i < COUNT(handlers); i++) {
        const Node *handler = node_at(container, handlers[i]);
        const Node *host =
            node_at(handler, node_get(handler, "httpGet") ? "httpGet.host" : "tcpSocket.host");
        if (node_text(host).len)
            forbid(audit, host, "a `host` in a probe or a hook");
    }
}

static bool is_default_capability(Str name)
{
    return STR_IN(name, "AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD",
                  "NET_BIND_SERVICE", "SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT");
}

static bool is_unmasked(const Node *context)
{
    return !STR_IN(node_text_at(context, "procMount"), "", "Default");
}

static void audit_baseline_container(Audit *audit, const Node *container)
{
    const Node *context = node_get(container, "securityContext");
    const Node *added = node_at(context, "capabilities.add"), *ports = node_get(container, "ports");
    forbid_true(audit, node_get(context, "privileged"), "privileged containers");
    NODE_EACH_ITEM (capability, added)
        if (!is_default_capability(node_text(capability)))
            forbid(audit, capability, "added capabilities");
    NODE_EACH_ITEM (port, ports) {
        int64_t number;
        if (node_int(node_get(port, "hostPort"), &number) && number)
            forbid(audit, node_get(port, "hostPort"), "host ports");
    }
    if (is_unmasked(context) && !audit->in_user_namespace)
        forbid(audit, node_get(context, "procMount"), "an unmasked /proc");
    if (audit->minor >= 34)
        audit_handler_hosts(audit, container);
    audit_context(audit, context);
}

static void audit_baseline(Audit *audit)
{
    const Node *spec = audit->pod->spec, *volumes = node_get(spec, "volumes");
    const Node *sysctls = node_get(audit->pod_context, "sysctls");
    forbid_true(audit, node_get(spec, "hostNetwork"), "the host's network");
    forbid_true(audit, node_get(spec, "hostPID"), "the host's processes");
    forbid_true(audit, node_get(spec, "hostIPC"), "the host's IPC");
    VEC_EACH (container, &audit->pod->containers)
        audit_baseline_container(audit, container->node);
    NODE_EACH_ITEM (volume, volumes)
        if (node_is_map(node_get(volume, "hostPath")))
            forbid(audit, &node_pair(volume, S("hostPath"))->key, "hostPath volumes");
    NODE_EACH_ITEM (sysctl, sysctls)
        if (node_get(sysctl, "name") && !is_safe_sysctl(node_text_at(sysctl, "name"), audit->minor))
            forbid(audit, node_get(sysctl, "name"), "unsafe sysctls");
    audit_context(audit, audit->pod_context);
    audit_annotations(audit);
}

static void audit_capabilities(Audit *audit, const Container *c, const Node *context)
{
    const Node *dropped = node_at(context, "capabilities.drop");
    const Node *added = node_at(context, "capabilities.add");
    bool drops_all = false;
    NODE_EACH_ITEM (capability, dropped)
        drops_all |= str_is(node_text(capability), "ALL");
    if (!drops_all)
        demand(audit, c, NULL, "containers that do not drop `ALL` capabilities");
    NODE_EACH_ITEM (capability, added)
        if (is_default_capability(node_text(capability)) &&
            !str_is(node_text(capability), "NET_BIND_SERVICE"))
            forbid(audit, capability, "added capabilities");
}

static void audit_root(Audit *audit, const Node *context)
{
    int64_t user;
    if (is_false(node_get(context, "runAsNonRoot")))
        forbid(audit, node_get(context, "runAsNonRoot"), "`runAsNonRoot: false`");
    if (audit->minor >= 23 && node_int(node_get(context, "runAsUser"), &user) && user == 0)
        forbid(audit, node_get(context, "runAsUser"), "`runAsUser: 0`");
}

/* A container's setting, else the pod's. */
static bool is_inherited(const Audit *audit, const Node *context, const char *path)
{
    return !node_is_null(node_at(context, path)) ||
           !node_is_null(node_at(audit->pod_context, path));
}

static void audit_restricted_container(Audit *audit, const Container *c)
{
    const Node *context = node_get(c->node, "securityContext");
    if (!audit->in_user_namespace) {
        audit_root(audit, context);
        if (!is_inherited(audit, context, "runAsNonRoot"))
            demand(audit, c, NULL, "containers without `runAsNonRoot: true`");
    } else if (is_unmasked(context)) {
        forbid(audit, node_get(context, "procMount"), "an unmasked /proc");
    }
    if (audit->on_windows)
        return;
    const Node *escalation = node_get(context, "allowPrivilegeEscalation");
    if (audit->minor >= 8 && !is_false(escalation))
        demand(audit, c, escalation, "containers without `allowPrivilegeEscalation: false`");
    if (audit->minor >= 19 && !is_inherited(audit, context, "seccompProfile.type"))
        demand(audit, c, NULL, "containers without a seccomp profile");
    if (audit->minor >= 22)
        audit_capabilities(audit, c, context);
}

static void audit_restricted(Audit *audit)
{
    const Node *volumes = node_get(audit->pod->spec, "volumes");
    NODE_EACH_ITEM (volume, volumes)
        NODE_EACH_PAIR (source, volume)
            if (node_is_map(&source->value) &&
                !STR_IN(node_text(&source->key), "hostPath", "configMap", "csi", "downwardAPI",
                        "emptyDir", "ephemeral", "image", "persistentVolumeClaim", "projected",
                        "secret"))
                forbid(audit, &source->key, "this type of volume");
    if (!audit->in_user_namespace)
        audit_root(audit, audit->pod_context);
    VEC_EACH (container, &audit->pod->containers)
        audit_restricted_container(audit, container);
}

Violations pod_security_violations(Arena *a, const Pod *pod, SecurityLevel level, int minor)
{
    Audit audit = {
        .arena = a,
        .pod = pod,
        .pod_context = node_get(pod->spec, "securityContext"),
        .minor = minor,
        .level = LEVEL_BASELINE,
        .in_user_namespace = minor >= 35 && is_false(node_get(pod->spec, "hostUsers")),
        .on_windows = minor >= 25 && str_is(node_text_at(pod->spec, "os.name"), "windows"),
    };
    if (level >= LEVEL_BASELINE)
        audit_baseline(&audit);
    audit.level = LEVEL_RESTRICTED;
    if (level == LEVEL_RESTRICTED)
        audit_restricted(&audit);
    return audit.found;
}

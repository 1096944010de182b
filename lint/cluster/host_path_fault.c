/* Goes by what host facts saw there, and by where the node's distribution keeps things. */
#include "lint/cluster/host_path_fault.h"

#include "base/os/path.h"

static HostPathKind kind_of_type(Str type)
{
    static const char *const types[] = {[HOST_PATH_FILE] = "File",
                                        [HOST_PATH_DIRECTORY] = "Directory",
                                        [HOST_PATH_SOCKET] = "Socket",
                                        [HOST_PATH_CHAR_DEVICE] = "CharDevice",
                                        [HOST_PATH_BLOCK_DEVICE] = "BlockDevice"};
    for (size_t kind = HOST_PATH_FILE; kind < COUNT(types); kind++)
        if (str_is(str_strip_suffix(type, S("OrCreate")), types[kind]))
            return (HostPathKind)kind;
    return HOST_PATH_UNKNOWN;
}

static bool must_exist(const HostPathUse *s)
{
    return s->wanted != HOST_PATH_UNKNOWN && !s->creates;
}

static void find_needs(HostPathUse *s)
{
    VEC_EACH (part, &s->workload->parts) {
        VEC_EACH (need, &part->component->mounts) {
            if (!program_meets(part->program, &need->condition))
                continue;
            if (s->use.place && str_starts(str_drop(need->path, 1), s->use.place->id))
                s->place_is_used = true;
            if (need->level == MOUNT_REQUIRED && !need->writable && !need->alternatives.len &&
                str_eq(host_path_canonical(need->path), s->volume->path)) {
                s->need = need;
                s->needer = part->component->title;
            }
            /* /var/lib/kubelet may be mounted only for the device plugin sockets in it. */
            if (s->use.place && !s->use.rest.len && !str_eq(need->path, s->volume->path) &&
                path_within(need->path, s->volume->path))
                s->use.place = NULL;
        }
    }
}

/* Mounting /a/b/c with DirectoryOrCreate makes /a/b too. The kubelet retries the other volumes. */
static bool makes_folder(const HostVolume *volume, Str folder)
{
    return volume->mounted && str_is(volume->type, "DirectoryOrCreate") &&
           path_within(volume->path, folder);
}

HostPathUse host_path_use(Lint *lint, const Workload *workload, const PodMounts *mounts,
                          const HostVolume *volume)
{
    Survey *survey = lint_survey(lint);
    const Platforms *platforms = survey_platforms(survey);
    HostPathUse s = {.lint = lint,
                     .survey = survey,
                     .workload = workload,
                     .volume = volume,
                     .wanted = kind_of_type(volume->type),
                     .creates = str_ends(volume->type, S("OrCreate")),
                     .use = place_of_path(platforms, volume->path)};
    find_needs(&s);
    VEC_EACH (other, &mounts->volumes)
        s.folder_is_made = s.folder_is_made || makes_folder(*other, path_dir(volume->path));
    if (!s.use.place)
        return s;
    VEC_EACH (other, &mounts->volumes) {
        PlaceUse use = place_of_path(platforms, (*other)->path);
        if (*other != volume && use.place == s.use.place && str_eq(use.rest, s.use.rest))
            VEC_PUSH(lint->arena, &s.other_roots, use.root);
    }
    VEC_EACH (container, &workload->pod->containers)
        s.place_is_used = s.place_is_used || container_mentions(container, path_base(s.use.root));
    return s;
}

/* An agent may mount every runtime's socket, and use the one that is there. */
static bool has_alternative(const HostPathUse *s, const Whereabouts *where)
{
    VEC_EACH (root, &s->other_roots) {
        if (whereabouts_include(where, *root))
            return !must_exist(s);
    }
    return false;
}

/* Cilium on k3s takes the place of k3s's own network, and with that go its folders. */
static bool replaces_own_network(const HostPathUse *s, const Whereabouts *where)
{
    VEC_EACH (part, &s->workload->parts) {
        if (part->component->every_node.len)
            return where->own_network && !s->use.owner;
    }
    return false;
}

static PathFault judge_place(const HostPathUse *s, const ClusterNode *node)
{
    const PlaceUse *use = &s->use;
    HostPathKind found =
        host_path_kind(node->host, use->is_folder_of_socket ? use->root : s->volume->path);
    Whereabouts where = place_on_node(s->survey, use->place, node);
    /* An earlier mount may have left a folder there, and k0s has a bare /var/lib/kubelet. */
    if (found == HOST_PATH_DIRECTORY && use->place->socket)
        found = HOST_PATH_ABSENT;
    else if (found > HOST_PATH_ABSENT && place_is_deserted(s->lint->arena, use, node->host))
        found = s->place_is_used ? HOST_PATH_ABSENT : HOST_PATH_UNKNOWN;
    if (!where.count)
        return (PathFault){FAULT_UNKNOWN};
    if (whereabouts_include(&where, use->root) || has_alternative(s, &where) ||
        replaces_own_network(s, &where) || found > HOST_PATH_ABSENT)
        return (PathFault){FAULT_NONE};
    bool proven = where.certain || found == HOST_PATH_ABSENT ||
                  (use->owner && (must_exist(s) || use->place->socket));
    /* A link may join the two roots, unless the host was seen to lack this one. */
    if (!where.keeper.len && found != HOST_PATH_ABSENT)
        proven = false;
    if (use->is_side_by_side && found != HOST_PATH_ABSENT)
        proven = false;
    /* An agent that tries several runtimes' sockets also runs with none. */
    if (use->place->socket && s->other_roots.len && !must_exist(s))
        proven = false;
    /* The folder of a socket holds other things too. */
    if (use->is_folder_of_socket && !s->place_is_used && !(use->owner && must_exist(s)))
        proven = false;
    return (PathFault){.kind = FAULT_ELSEWHERE,
                       .severity = proven ? SEVERITY_ERROR : SEVERITY_WARNING,
                       .where = where};
}

static bool looks_like_file(Str path)
{
    return path_extension(path).len > 2 && !str_starts(path_base(path), S("."));
}

/* With no type, the runtime makes a folder of what is absent, and the folder stays. */
static bool is_stray_folder(const HostPathUse *s, HostPathKind found)
{
    return found == HOST_PATH_DIRECTORY && !s->volume->type.len && !s->other_roots.len &&
           STR_IN(path_extension(s->volume->path), ".sock", ".cfg", ".conf", ".so");
}

static PathFault judge_absent(const HostPathUse *s, const ClusterNode *node)
{
    Str keeper = place_read_only(s->survey, s->volume->path, node);
    if (must_exist(s))
        return (PathFault){.kind = FAULT_BLOCKS, .severity = SEVERITY_ERROR};
    if (keeper.len)
        return (PathFault){.kind = FAULT_UNCREATABLE, .severity = SEVERITY_ERROR, .keeper = keeper};
    if (s->need)
        return (PathFault){.kind = FAULT_EMPTY,
                           .severity = s->need->unconfirmed ? SEVERITY_WARNING : SEVERITY_ERROR};
    /* The kubelet creates a file, but not the folders above it. */
    if (s->wanted == HOST_PATH_FILE && !s->folder_is_made &&
        host_path_kind(node->host, path_dir(s->volume->path)) == HOST_PATH_ABSENT)
        return (PathFault){.kind = FAULT_NO_FOLDER, .severity = SEVERITY_ERROR};
    if (s->creates || s->other_roots.len)
        return (PathFault){FAULT_NONE};
    bool wants_content =
        looks_like_file(s->volume->path) || path_within(s->volume->path, S("/dev"));
    return (PathFault){.kind = FAULT_EMPTY,
                       .severity = wants_content ? SEVERITY_WARNING : SEVERITY_NOTE};
}

PathFault host_path_judge(const HostPathUse *s, const ClusterNode *node)
{
    HostPathKind found = host_path_kind(node->host, s->volume->path);
    PathFault by_place = s->use.place ? judge_place(s, node) : (PathFault){FAULT_UNKNOWN};
    if (found > HOST_PATH_ABSENT && s->wanted != HOST_PATH_UNKNOWN && found != s->wanted)
        return (PathFault){.kind = FAULT_WRONG_KIND, .severity = SEVERITY_ERROR, .found = found};
    if (by_place.kind == FAULT_ELSEWHERE)
        return by_place;
    if (found == HOST_PATH_ABSENT)
        return judge_absent(s, node);
    if (is_stray_folder(s, found))
        return (PathFault){.kind = FAULT_STRAY_FOLDER, .severity = SEVERITY_WARNING};
    if (found != HOST_PATH_UNKNOWN)
        return (PathFault){FAULT_NONE};
    bool is_new = s->creates || (!must_exist(s) && !path_is_in_standard_folder(s->volume->path));
    Str keeper = is_new ? place_read_only(s->survey, s->volume->path, node) : S("");
    if (keeper.len)
        return (PathFault){
            .kind = FAULT_UNCREATABLE, .severity = SEVERITY_WARNING, .keeper = keeper};
    return s->creates ? (PathFault){FAULT_NONE} : by_place;
}

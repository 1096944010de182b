/* Joins containers with their images and their nodes. */
#include "lint/image/subject.h"

#include "base/core/effort.h"
#include "cluster/placement/supply.h"
#include "diag/unknowns.h"
#include "lint/image/container.h"

typedef VEC(ImageSubject) Subjects;

static void add_components(Arena *a, Components *into, Components more)
{
    VEC_EACH (component, &more) {
        bool known = false;
        VEC_EACH (other, into)
            known |= *other == *component;
        if (!known)
            VEC_PUSH(a, into, *component);
    }
}

static void recognise_from_image(Lint *lint, Arena *a, ImageSubject *subject)
{
    const Image *image = subject->image;
    const Packs *packs = lint->context->packs;
    VEC_EACH (reference, &image->references)
        add_components(a, &subject->components, recognise_image(a, packs, *reference));
    add_components(a, &subject->components,
                   recognise_contents(a, packs, &image->landmarks, image->recipe));
}

/* The one value that the pod's node selector or affinity allows for a label; else empty. */
static Str required_value(const Constraints *constraints, const char *key)
{
    const Requirements *lists[] = {&constraints->selector,
                                   constraints->terms.len == 1 ? constraints->terms.items : NULL};
    for (size_t i = 0; i < COUNT(lists) && lists[i]; i++)
        VEC_EACH (r, lists[i])
            if (r->op == REQUIRE_IN && r->values.len == 1 &&
                str_is(str_strip_prefix(r->key, S("beta.")), key))
                return r->values.items[0];
    return (Str){0};
}

static Subjects split_by_platform(Arena *a, const ImageSubject *whole, bool has_source)
{
    Subjects parts = {0};
    for (size_t i = 0; has_source && i < whole->nodes.len; i++) {
        const ClusterNode *node = whole->nodes.items[i];
        Platform platform = {.os = node->os,
                             .arch = node->architecture.len ? node->architecture
                                                            : node->host->architecture};
        ImageSubject *part = NULL;
        VEC_EACH (other, &parts)
            if (str_eq(other->platform.os, platform.os) &&
                str_eq(other->platform.arch, platform.arch))
                part = other;
        if (!part) {
            VEC_PUSH(a, &parts, *whole);
            part = &parts.items[parts.len - 1];
            part->platform = platform;
            part->nodes = (ClusterNodes){0};
        }
        VEC_PUSH(a, &part->nodes, node);
    }
    if (!parts.len)
        VEC_PUSH(a, &parts, *whole);
    return parts;
}

static void note_unread(Lint *lint, const ImageSubject *subject)
{
    const ImageOptions *options = &lint->context->options->images;
    const ImageLookup *lookup = subject->lookup;
    Str what = str_concat(lint->arena, S("image "), subject->container->image);
    if (!lookup && !options->sources.len && !options->pull)
        lint_unchecked(lint, S("what is inside the images"), WHY_NO_IMAGES);
    else if (!lookup)
        lint_unchecked(lint, what, "it was not read; give it with --image REF=SOURCE");
    else if (lookup->status == IMAGE_UNREADABLE && lint->report)
        report_failure(lint->report, what, "%.*s", STR_ARG(lookup->why));
    else if (lookup->image && lookup->image->stage && !lookup->image->stage->base_known)
        lint_unchecked(
            lint, what,
            "what the base of its Dockerfile holds is unknown; give that with --image too");
    else if (lookup->image && !lookup->image->stage && !lookup->image->tree)
        lint_unchecked(lint, what, "only the files of Linux images are read");
}

static void complete(Lint *lint, Arena *a, ImageSubject *subject, Str source)
{
    const Container *container = subject->container;
    const Image *image = NULL;
    VEC_EACH (part, &subject->workload->parts)
        if (part->program->container == container)
            VEC_PUSH(a, &subject->components, part->component);
    bool needs_files = container_asks_of_image(container);
    VEC_EACH (component, &subject->components)
        needs_files |= (*component)->files.len > 0;
    if (source.len) {
        subject->lookup =
            image_store_read(lint->context, source, container->image, subject->platform);
        image = subject->lookup->image;
    } else if (needs_files && !subject->workload->windows) {
        image = image_store_stock(lint->context, a, container->image);
    }
    subject->image = image ? image : image_new(a, container->image);
    if (image && source.len)
        recognise_from_image(lint, a, subject);
    if (image)
        container_launches(lint, a, subject);
    note_unread(lint, subject);
}

/* Most containers: nothing is known of their image, and no pack knows them. */
static bool gives_nothing_to_check(Lint *lint, Arena *a, const ImageSubject *subject, Map *stock)
{
    const Workload *workload = subject->workload;
    const Container *container = subject->container;
    VEC_EACH (part, &workload->parts)
        if (part->program->container == container)
            return false;
    int64_t user;
    if (node_int(subject_security(subject, "runAsUser"), &user) && user == 0)
        return false;
    if (!container_asks_of_image(container))
        return true;
    if (!map_has(stock, container->image))
        map_put(a, stock, container->image, image_store_stock(lint->context, a, container->image));
    return !map_get(stock, container->image);
}

static void add_container(Lint *lint, Arena *a, const Workload *workload,
                          const Container *container, Map *stock, Subjects *out)
{
    const Facts *facts = lint->context->facts;
    bool may_pull = !str_is(node_text_at(container->node, "imagePullPolicy"), "Never");
    Str source = image_store_source(lint->context, a, container->image, may_pull);
    effort_spend(workload->parts.len, "recognising components");
    ImageSubject unread = {.container = container, .workload = workload};
    if (!source.len && gives_nothing_to_check(lint, a, &unread, stock)) {
        note_unread(lint, &unread);
        return;
    }
    ImageSubject whole = {
        .name = str_format(a, "image `%.*s`", STR_ARG(container->image)),
        .at = node_get(container->node, "image")->span,
        .container = container,
        .workload = workload,
        .nodes = facts_know_nodes(facts) ? supply_expected_nodes(lint_survey(lint), workload)
                                         : facts->lone_hosts,
        .awaits_labels = facts_know_nodes(facts) && !workload->fit.nodes.len,
        .platform = {.os = required_value(workload->constraints, "kubernetes.io/os"),
                     .arch = required_value(workload->constraints, "kubernetes.io/arch")},
    };
    Subjects parts = split_by_platform(a, &whole, source.len > 0);
    VEC_EACH (part, &parts) {
        part->is_only_platform = parts.len == 1;
        complete(lint, a, part, source);
        VEC_PUSH(a, out, *part);
    }
}

static void *build_subjects(Lint *lint, Arena *a)
{
    Subjects *subjects = NEW(a, Subjects);
    Map stock = {0}; /* by reference; NULL for an image that is not described */
    VEC_EACH (workload, &lint_survey(lint)->workloads)
        VEC_EACH (container, &(*workload)->pod->containers)
            if (container->image.len && !(*workload)->object->partial &&
                !((*workload)->installed && (*workload)->dormant))
                add_container(lint, a, *workload, container, &stock, subjects);
    return subjects;
}

void subjects_visit(Lint *lint, SubjectVisitor *visit)
{
    const Subjects *subjects = lint_shared(lint, "image subjects", build_subjects);
    VEC_EACH (subject, subjects) {
        lint_focus(lint, subject->workload->object);
        size_t first = lint->diags->list.len;
        visit(lint, subject);
        /* A pod that is ready shows that something we do not see provides for it. */
        for (size_t i = first; i < lint->diags->list.len && workload_is_ready(subject->workload);
             i++) {
            Diag *d = lint->diags->list.items[i];
            d->severity = MIN(d->severity, SEVERITY_WARNING);
        }
    }
}

void subject_visit_image(Lint *lint, const Image *image, SubjectVisitor *visit)
{
    Arena *a = lint->arena;
    const Facts *facts = lint->context->facts;
    const ImageConfig *config = &image->config;
    ImageSubject subject = {.image = image,
                            .name = S("the image"),
                            .at = image->at,
                            .mounts = config->volumes,
                            .nodes = facts->nodes.len ? facts->nodes : facts->lone_hosts};
    recognise_from_image(lint, a, &subject);
    Launch launch = launch_of_image(a, config, image->at);
    if (launch.argv.len) {
        LaunchSite site = launch_site(lint, image, &subject.mounts);
        launch_examine(a, &site, &launch);
        VEC_PUSH(a, &subject.launches, launch);
    }
    visit(lint, &subject);
}

const Node *subject_security(const ImageSubject *subject, const char *key)
{
    if (!subject->container)
        return NULL;
    const Node *own = node_get(node_get(subject->container->node, "securityContext"), key);
    const Node *shared = node_get(node_get(subject->container->pod->spec, "securityContext"), key);
    return !node_is_null(own) ? own : node_is_null(shared) ? NULL : shared;
}

/* A known VM outweighs a likely one, which outweighs not knowing, which outweighs bare metal. */
static int weight(Virtualization v)
{
    return v.is_vm == TRUTH_YES ? 3 - v.unconfirmed : v.is_vm == TRUTH_UNKNOWN;
}

Virtualization subject_virtualization(Lint *lint, const ImageSubject *subject, ClusterNodes *nodes)
{
    const Platforms *platforms = subject->workload
                                     ? survey_platforms(lint_survey(lint))
                                     : platforms_gather(lint->arena, lint->context->packs);
    Assumption assume = lint->context->options->assume;
    Virtualization worst = platform_virtualization(platforms, NULL, assume);
    *nodes = (ClusterNodes){0};
    VEC_EACH (node, &subject->nodes) {
        Virtualization own = platform_virtualization(platforms, *node, assume);
        if (!nodes->len || weight(own) > weight(worst)) {
            worst = own;
            nodes->len = 0;
        }
        if (weight(own) == weight(worst))
            VEC_PUSH(lint->arena, nodes, *node);
    }
    worst.unconfirmed |= subject->awaits_labels && nodes->len < subject->nodes.len;
    return worst;
}

void subject_cite(const ImageSubject *subject, const ImageFile *file, Diag *d)
{
    const Image *image = subject->image;
    if (file->origin.source &&
        (file->origin.source != d->at.source || file->origin.start != d->at.start))
        diag_label(d, file->origin, "%s",
                   file->presence == PRESENCE_NO    ? "removed here"
                   : file->presence == PRESENCE_YES ? "it comes from here"
                                                    : "this may have changed it");
    else if (image->stage && subject->container)
        diag_label(d, image->at, "the image is built from this");
    if (image->stock)
        diag_note(d, "this goes by what is known of the published image; to check yours, use "
                     "--pull or --image REF=SOURCE");
    else if (image->system.len)
        diag_note(d, "the image is based on %.*s", STR_ARG(image->system));
}

Str subject_install_advice(Arena *a, const ImageSubject *subject, Str package)
{
    static const char *const commands[] = {[MANAGER_APT] = "apt-get update && apt-get install -y",
                                           [MANAGER_RPM] = "dnf install -y",
                                           [MANAGER_APK] = "apk add"};
    const Image *image = subject->image;
    if (strvec_has(&image->packages, package))
        return str_format(
            a, "the image has the package `%.*s`, but a layer deleted this file: keep it",
            STR_ARG(package));
    if (image->manager == MANAGER_APK && str_is(package, "systemd"))
        return S(
            "Alpine has no systemd: build on another base, such as Debian, and install it there");
    if (image->manager == MANAGER_NONE)
        return str_format(a,
                          "rebuild the image with the package `%.*s` installed in its final stage",
                          STR_ARG(package));
    return str_format(a, "add `RUN %s %.*s` to the image's final stage", commands[image->manager],
                      STR_ARG(package));
}

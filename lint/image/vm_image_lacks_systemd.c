/* An image that needs systemd on a VM: a pack says so, or it starts init or systemctl itself. */
#include "lint/image/file_need.h"

static void visit(Lint *lint, const ImageSubject *subject)
{
    file_needs_check(lint, subject, true);
    VEC_EACH (launch, &subject->launches) {
        if (!launch->systemd_program.len || launch->is_later)
            continue;
        bool from_sysv =
            subject->image->manager == MANAGER_APT && str_ends(launch->systemd_program, S("/init"));
        FileNeed need = {.path = launch->systemd_program,
                         .only_on_vm = true,
                         .package = from_sysv ? S("systemd-sysv") : S("systemd")};
        file_need_check(lint, subject, str_from(launch->role), &need, launch->systemd_file);
    }
}

SUBJECT_HOOKS(visit)

const Check check_vm_image_lacks_systemd = {
    .id = "vm-image-lacks-systemd",
    .severity = SEVERITY_ERROR,
    .summary = "the image needs systemd on a virtual machine, and lacks it",
    .why = "Some drivers run systemd-detect-virt inside the container to tell a VM from a physical "
           "machine. Without it, Ascend's finds no cards and the device plugin exits. The rule "
           "applies to components that a pack recognises, and to images that start /sbin/init or "
           "systemctl. It is an error on a known VM, a warning when the image only probably lacks "
           "the file, a note when virtualisation is unknown, and silent on bare metal.",
    .bad = "FROM ascend-k8sdeviceplugin:v6.0.0",
    .good = "FROM ascend-k8sdeviceplugin:v6.0.0\nRUN apt-get update && apt-get install -y systemd",
    .on_environment = on_environment,
    .on_image = on_image,
};

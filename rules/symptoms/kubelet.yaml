# What the kubelet, containerd, CRI-O and runc say of a pod that does not start or stay up.
apiVersion: preflight/v1
kind: RulePack
name: symptoms-kubelet

symptoms:
- match:
  - 'Failed to pull image {image}*not found'
  - 'Failed to pull image {image}*manifest unknown'
  unless: 'no match for platform'
  cause: 'the registry has no image `{image}`'
  help: correct the name or the tag
  fields: [image]
  confirm: check --installed -A --pull
  foreseenBy: [image-not-found, retired-registry]
- match:
  - 'Failed to pull image {image}*pull access denied'
  - 'Failed to pull image {image}*unauthorized'
  - 'Failed to pull image {image}*403 Forbidden'
  - 'Failed to pull image {image}*no basic auth credentials'
  cause: 'the registry refuses to serve `{image}`: it is private, or there is no such repository'
  help: correct the name, or add `imagePullSecrets`
  fields: [image]
  confirm: check --installed -A --pull
  foreseenBy: [image-not-found, retired-registry]
- match:
  - 'no match for platform in manifest'
  - 'no matching manifest for'
  cause: the image has no build for the node's architecture
  help: >-
    use an image that is built for it, or keep the pod off such nodes with `kubernetes.io/arch`
  fields: [image]
  confirm: check --installed -A --pull
  foreseenBy: [image-wrong-platform]
- match:
  - 'Failed to pull image {image}*i/o timeout'
  - 'Failed to pull image {image}*no such host'
  - 'Failed to pull image {image}*connection refused'
  - 'Failed to pull image {image}*connection reset'
  - 'Failed to pull image {image}*deadline exceeded'
  - 'Failed to pull image {image}*network is unreachable'
  cause: 'the node cannot reach the registry of `{image}`'
  help: >-
    give the container runtime a proxy or a mirror, or copy the image to a registry that it can
    reach
  fields: [image]
  confirm: check --installed -A --pull
- match:
  - 'Failed to pull image {image}*x509:'
  - 'Failed to pull image {image}*HTTP response to HTTPS client'
  cause: 'the node does not trust the registry of `{image}`'
  help: give the container runtime that registry's certificate authority
  fields: [image]
- match: 'Failed to pull image *toomanyrequests'
  cause: the registry limits how often this node may pull
  help: log in with `imagePullSecrets`, or use a mirror
  fields: [image]
- match: 'Failed to pull image {image}'
  level: broad
  cause: 'the image `{image}` cannot be pulled'
  help: check its name, and that the node can reach the registry and log in
  fields: [image]
  confirm: check --installed -A --pull
  foreseenBy: [image-not-found, retired-registry]
- match: 'is not present with pull policy of Never'
  cause: the image is not on the node, and `imagePullPolicy` is `Never`
  help: load it on every node, or change the policy
  fields: [imagePullPolicy]
- match:
  - 'InvalidImageName'
  - 'couldn''t parse image name'
  cause: the image's name is malformed
  help: look for an empty value, a capital letter or a placeholder in it
  fields: [image]
  confirm: lint CHART
  foreseenBy: [invalid-image]
- match: 'secret {name} not found'
  unless:
  - 'is not found'
  - 'was not found'
  level: broad
  cause: 'the Secret `{name}` does not exist'
  help: create it in the pod's namespace, or correct the name
  fields: [secretKeyRef, secretRef, secretName, secret]
  foreseenBy: [missing-reference]
- match: 'configmap {name} not found'
  unless:
  - 'is not found'
  - 'was not found'
  level: broad
  cause: 'the ConfigMap `{name}` does not exist'
  help: create it in the pod's namespace, or correct the name
  fields: [configMapKeyRef, configMapRef, configMap]
  foreseenBy: [missing-reference]
- match: 'couldn''t find key {key} in {kind} {name}'
  cause: 'the {kind} `{name}` has no key `{key}`'
  help: add the key, or correct the reference
  fields: [key]
  foreseenBy: [dangling-key, missing-reference]
- match: 'references non-existent {kind} key: {key}'
  cause: 'a volume asks for the key `{key}`, which its source does not have'
  help: add the key, or correct the volume's `items`
  fields: [items]
  foreseenBy: [dangling-key, missing-reference]
- match: 'has runAsNonRoot and image will run as root'
  cause: '`runAsNonRoot` is set, and the image runs as root'
  help: set `runAsUser` to another number than 0, or drop `runAsNonRoot`
  fields: [runAsNonRoot]
  confirm: check --installed -A --pull
  foreseenBy: [run-as-non-root-conflict]
- match: 'has runAsNonRoot and image has non-numeric user'
  cause: '`runAsNonRoot` is set, and the image gives its user by name'
  help: set `runAsUser` to that user's number
  fields: [runAsNonRoot]
  confirm: check --installed -A --pull
  foreseenBy: [run-as-non-root-conflict]
- match: 'runAsUser breaks non-root policy'
  cause: '`runAsNonRoot` is set, and `runAsUser` is 0'
  help: change one of them
  fields: [runAsUser]
  confirm: lint CHART
  foreseenBy: [run-as-non-root-conflict]
- match: 'failed to generate spec: no command specified'
  cause: neither the image nor the container names a command
  help: set `command`
  fields: [image]
  confirm: check --installed -A --pull
- match:
  - 'no users found'
  - 'no matching entries in passwd file'
  given:
  - 'CreateContainerError'
  - 'failed to create containerd container'
  - 'unable to find user'
  cause: the image's user is not in its /etc/passwd
  help: add the user to the image, or set `runAsUser`
  fields: [image]
  confirm: check --installed -A --pull
  foreseenBy: [unknown-image-user]
- match:
  - 'exec: {program}: executable file not found'
  - 'exec: {program}: stat *no such file or directory'
  - 'executable file {program} not found in $PATH'
  - 'env: can''t execute {program}: No such file or directory'
  - 'bin/env: {program}: No such file or directory'
  unless: 'nvidia-smi'
  cause: 'the image has no program `{program}`'
  help: correct the command, or use an image that has it
  fields: [command, args, exec]
  confirm: check --installed -A --pull
  foreseenBy: [command-not-found, missing-interpreter]
- match:
  - 'exec: {program}: permission denied'
  - 'exec: {program}: is a directory'
  - 'exec {program}: permission denied'
  cause: '`{program}` cannot be executed'
  help: make it an executable file in the image, or correct the command
  fields: [command]
  confirm: check --installed -A --pull
  foreseenBy: [command-not-executable]
- match:
  - 'sh: can''t open {script}: Permission denied'
  - 'sh: 0: cannot open {script}: Permission denied'
  cause: 'the container''s user may not read the script `{script}`'
  help: make it readable for that user in the image, or change `runAsUser`
  fields: [runAsUser, command]
  confirm: check --installed -A --pull
- match: 'exec format error'
  cause: 'a program is built for another architecture than the node''s, or is a script without `#!`'
  help: use an image that is built for the node, or keep the pod off it with `kubernetes.io/arch`
  fields: [image]
  confirm: check --installed -A --pull
  foreseenBy: [binary-wrong-architecture, image-wrong-platform, command-not-executable]
- match:
  - 'exec {program}: no such file or directory'
  - 'exec user process caused*no such file or directory'
  cause: >-
    the command's interpreter or loader is not in the image, or its `#!` line ends in a carriage
    return
  help: build it statically, install the interpreter, or save the script with Unix line endings
  fields: [command, image]
  confirm: check --installed -A --pull
  foreseenBy: [missing-interpreter]
- match: 'version GLIBC_{version} not found'
  cause: 'a program needs glibc {version}, which is newer than the one where it runs'
  help: build it on an older base, or run it on a newer one
  fields: [image]
  confirm: check --installed -A --pull
  foreseenBy: [glibc-too-old]
- match: 'error while loading shared libraries: {library}'
  level: broad
  cause: 'a program cannot find the library `{library}`'
  help: install it in the image, or mount it from the host and add its folder to LD_LIBRARY_PATH
  fields: [image]
  confirm: check --installed -A --pull
- match: 'CPU does not support x86-64-v{level}'
  cause: >-
    the image needs a processor of level x86-64-v{level}, and the node's is older or is a generic
    virtual one
  help: pass the host's CPU type to the VM, or use an older image
  fields: [image]
- match: 'hostPath type check failed: {path} is not a'
  cause: 'the node has no `{path}` of the type that the hostPath volume asks for'
  help: create or install it on the node, correct the path, or keep the pod off this node
  fields: [hostPath]
  confirm: 'facts --host --path {path}'
  foreseenBy: [host-path-mismatch]
- match: 'MountVolume.SetUp failed for volume {volume} : open {path}: no such file or directory'
  cause: 'the folder of `{path}` is not on the node, and `FileOrCreate` makes no folders'
  help: mount that folder with `DirectoryOrCreate` too, or create it on the node
  fields: [hostPath]
  confirm: 'facts --host --path {path}'
  foreseenBy: [host-path-mismatch]
- match:
  - 'failed to mkdir {path}*read-only file system'
  - 'error while creating mount source path {path}*read-only file system'
  - 'failed for volume * mkdir {path}: read-only file system'
  cause: '`{path}` cannot be created, as that part of the node is read-only'
  help: use the folder that this distribution has for it
  fields: [hostPath]
  foreseenBy: [host-path-mismatch]
- match: 'path {path} is mounted on {mount} but it is not a shared'
  cause: '`{path}` is mounted with propagation, and the node''s `{mount}` is a private mount'
  help: 'run `mount --make-rshared {mount}` on the node, or drop `mountPropagation`'
  fields: [mountPropagation]
- match:
  - 'error mounting {path} to rootfs*not a directory'
  - 'Are you trying to mount a directory onto a file'
  cause: >-
    a folder is mounted over a file, or a file over a folder; a missing host file or `subPath`
    becomes a folder
  help: make sure that the source exists and is of the same kind as the target
  fields: [subPath, hostPath]
- match:
  - 'failed to fulfil mount request*no such file or directory'
  - 'error mounting {path} to rootfs*no such file or directory'
  level: broad
  cause: the runtime cannot make a mount, because its source or its mount point is not there
  help: give each hostPath as an absolute path that the node has
  fields: [hostPath]
- match: 'cannot find volume {name} to mount into container'
  cause: 'the volume `{name}` was not set up: it is not in the pod, or its host path is empty'
  help: add the volume, or give it its path
  fields: [volumeMounts]
- match: 'error mounting {path} to rootfs*read-only file system'
  cause: a mount point would have to be created inside a read-only mount
  help: move the inner mount, or make the outer one writable
  fields: [volumeMounts]
- match: 'driver name {name} not found in the list of registered CSI drivers'
  cause: >-
    the CSI driver `{name}` is not registered on this node: its node pod does not run there, or
    uses another folder than the kubelet's
  help: run its DaemonSet on the node, and set the chart's kubelet folder to the distribution's
  fields: [csi, claimName]
- match: 'Multi-Attach error for volume'
  cause: the volume is still attached to another node
  help: >-
    stop the pod that uses it there; a Deployment with such a volume needs `strategy: Recreate`
  fields: [claimName]
- match: 'you might need a /sbin/mount.<type> helper program'
  cause: the program that mounts this file system is not installed where the mount runs
  help: 'install it on the node: `nfs-common` or `nfs-utils` for NFS, `cifs-utils` for SMB'
  fields: [nfs, claimName]
  confirm: facts --host --path /sbin/mount.nfs --path /sbin/mount.cifs
- match:
  - 'MountVolume.{step} failed for volume {volume}'
  - 'MapVolume.{step} failed for volume {volume}'
  - 'AttachVolume.Attach failed for volume {volume}'
  level: state
  cause: 'the volume `{volume}` cannot be mounted'
  help: >-
    the rest of that message is the driver's reason; for a CSI volume, diagnose the logs of the
    driver's pods
  fields: [volumes]
- match:
  - 'no runtime for {name} is configured'
  - 'failed to find runtime handler {name}'
  - 'RuntimeHandler {name} not supported'
  cause: 'the node''s container runtime has no handler `{name}`'
  help: >-
    install it and add it to the runtime's configuration; under an operator, see that its toolkit
    pod has finished and was given this distribution's socket and config file
  fields: [runtimeClassName]
- match:
  - 'cni plugin not initialized'
  - 'cni config uninitialized'
  - 'No CNI configuration file in'
  cause: >-
    the node has no network configuration: no network plugin runs there, or it wrote to another
    folder than the runtime reads
  help: install one, and set its CNI folders to the distribution's
- match: 'failed to find plugin {name} in path [{path}'
  cause: 'the CNI program `{name}` is not in `{path}`'
  help: >-
    install the CNI plugins there, or set the network plugin's folder for programs to the
    distribution's
- match: 'no IP addresses available in range set'
  cause: the node's pod range is used up, often by stale leases
  help: clear unused leases in /var/lib/cni/networks, or give nodes a larger range
- match: 'already has an IP address different from'
  cause: the node's bridge still has the address of an earlier pod network
  help: delete the bridge (`ip link delete cni0`), or restart the node
- match: 'failed for volume * mkdir {path}: operation not permitted'
  cause: 'the node has no `{path}`, and the kubelet cannot create it'
  help: mount or load what provides it on the node, or correct the hostPath
  fields: [hostPath]
  confirm: 'facts --host --path {path}'
- match: 'exec {program}: operation not permitted'
  cause: >-
    `{program}` has file capabilities that the container drops, so the kernel will not run it
  help: add the capabilities that `getcap` shows for it
  fields: [capabilities]
- match: 'unknown capability {name} to add'
  cause: 'the node''s runtime or kernel does not know the capability `{name}`'
  help: upgrade them, or use SYS_ADMIN in its place
  fields: [capabilities]
- match: 'forbidden sysctl: {name}'
  cause: 'the kubelet does not allow the sysctl `{name}`'
  help: add it to the kubelet's `allowedUnsafeSysctls`, or remove it
  fields: [sysctls]
- match: 'Cannot enforce AppArmor'
  cause: the node cannot enforce the pod's AppArmor profile
  help: load the profile on the node, or remove it from the pod
  fields: [appArmorProfile]
- match:
  - 'Allocate failed due to'
  - 'UnexpectedAdmissionError'
  level: broad
  cause: >-
    the kubelet could not give the pod its devices, as happens while a device plugin restarts
  help: see that the device plugin runs on the node, then delete the pod
  fields: [resources]
- match: 'The node was low on resource: {name}'
  cause: 'the pod was evicted, as its node ran low on {name}'
  help: request what it uses, or free the node
  fields: [resources]
- match: 'OOMKilled'
  unless: 'OOMKilled: false'
  cause: a container was killed for using too much memory
  help: raise its memory limit
  fields: [limits, resources]
- match:
  - 'Liveness probe failed'
  - 'failed liveness probe'
  level: state
  cause: a liveness probe fails, so the container is restarted
  help: >-
    if the program is only slow, add a startup probe; else check the probe's port and path, and the
    log
  fields: [livenessProbe]
- match:
  - 'Startup probe failed'
  - 'failed startup probe'
  level: state
  cause: a startup probe fails
  help: check the probe's port and path and the log, or allow more time
  fields: [startupProbe]
- match: 'Readiness probe failed'
  level: state
  cause: a readiness probe fails
  help: check the probe's port and path, and the log
  fields: [readinessProbe]
- match: 'FailedPostStartHook'
  level: broad
  cause: a `postStart` hook fails, so the container is stopped
  help: run the hook's command in the image to see why
  fields: [postStart]
- match: 'Reason: Completed Exit Code: 0'
  given: 'CrashLoopBackOff'
  level: state
  cause: >-
    a container that should keep running ends with status 0; some programs do so after an error
  help: read its log
  fields: [command]
- match: 'Reason: Error Exit Code: {code}'
  level: state
  cause: 'a container exits with status {code}'
  help: 'the cause is in its log: `kubectl logs --previous POD | preflight diagnose`'
- match: 'Failed to create pod sandbox'
  level: state
  cause: the pod's sandbox cannot be made, most often for want of a network
  help: diagnose the log of the network plugin's pod on that node
- match:
  - '{pod} {ready}/{all} CrashLoopBackOff'
  - '{pod} {ready}/{all} Init:CrashLoopBackOff'
  - '{pod} {ready}/{all} Error'
  - '{pod} {ready}/{all} Init:Error'
  given:
  - 'READY STATUS'
  - 'CrashLoopBackOff'
  level: state
  cause: 'a container of the pod `{pod}` keeps failing'
  help: 'the cause is in its log: `kubectl logs --all-containers {pod} | preflight diagnose`'
- match:
  - '{pod} {ready}/{all} ImagePullBackOff'
  - '{pod} {ready}/{all} ErrImagePull'
  - '{pod} {ready}/{all} Init:ImagePullBackOff'
  - '{pod} {ready}/{all} Init:ErrImagePull'
  level: state
  cause: 'the pod `{pod}` cannot pull an image'
  help: 'diagnose `kubectl describe pod {pod}`, which has the registry''s answer'
  confirm: check --installed -A --pull
- match:
  - '{pod} {ready}/{all} ContainerCreating'
  - '{pod} {ready}/{all} CreateContainer'
  - '{pod} {ready}/{all} RunContainerError'
  - '{pod} {ready}/{all} StartError'
  - '{pod} {ready}/{all} Init:CreateContainer'
  - '{pod} {ready}/{all} Init:RunContainerError'
  - '{pod} {ready}/{all} Init:{done}/'
  - '{pod} {ready}/{all} Evicted'
  level: state
  cause: 'the pod `{pod}` has not started'
  help: 'diagnose `kubectl describe pod {pod}`, which has the kubelet''s reason'
- match:
  - '{pod} 0/{all} Running'
  - '{pod} 1/2 Running'
  - '{pod} 1/3 Running'
  - '{pod} 2/3 Running'
  level: state
  cause: 'the pod `{pod}` runs and is not ready'
  help: 'diagnose `kubectl describe pod {pod}`, and its log'
- match: 'Back-off pulling image {image}'
  level: state
  cause: 'the image `{image}` cannot be pulled'
  help: check its name, and that the node can reach the registry and log in
  fields: [image]
  confirm: check --installed -A --pull
  foreseenBy: [image-not-found, retired-registry]
- match:
  - 'restarting failed container'
  - 'Reason: CrashLoopBackOff'
  level: state
  cause: a container keeps ending, and is restarted
  help: 'the cause is in its log: `kubectl logs --previous POD | preflight diagnose`'
- match: 'failed to get sandbox image {image}'
  cause: 'the node cannot pull `{image}`, which its runtime needs for every pod'
  help: set containerd's sandbox image to one that the node can reach
- match: 'container init was OOM-killed'
  cause: the container's memory limit is too low for it even to start
  help: raise it; `m` means thousandths of a byte, and `Mi` is meant
  fields: [limits]
- match: 'cannot load seccomp profile {path}'
  cause: 'the node has no seccomp profile `{path}`'
  help: put it there before the pod starts, or use `RuntimeDefault`
  fields: [seccompProfile]
  confirm: 'facts --host --path {path}'
- match: '{path} cannot be mounted because it is inside /proc'
  cause: the runtime allows no mount inside /proc
  help: mount it at another path, such as /host/proc
  fields: [volumeMounts]
- match: 'sysctl {name} not allowed in host network namespace'
  cause: 'a pod with `hostNetwork` may not set the sysctl `{name}`'
  help: set it on the node, and remove it from the pod
  fields: [sysctls]
- match:
  - 'failed to mkdir {path}: mkdir *: file exists'
  - 'error while creating mount source path {path}: mkdir *: file exists'
  cause: '`{path}` is to be mounted, and on the node it is a link that leads nowhere'
  help: remove or mend the link, or have the pod or its device plugin mount another path
  fields: [hostPath]
  confirm: 'facts --host --path {path}'
- match:
  - 'failed to open log file /var/log/pods/'
  - 'unable to retrieve container logs for'
  - 'in pod {pod} is waiting to start'
  level: state
  cause: the kubelet has no log of the container, which never started or was removed
  help: diagnose `kubectl describe pod`, which has the kubelet's reason
- match: ':10250/containerLogs/*dial tcp'
  level: broad
  cause: the API server cannot reach the node's kubelet to get the log
  help: open port 10250 to the control plane and check the node's address, or use `crictl logs` there
- match:
  - 'schema 1 image manifests are no longer supported'
  - 'manifest.v1+prettyjws is no longer supported'
  cause: the image is in Docker's first format, which containerd 2 does not pull
  help: use a newer image
  fields: [image]
- match: 'runtime {name} binary not installed {program}'
  cause: 'containerd is configured for the runtime `{name}`, and the node has no `{program}`'
  help: install it in containerd's PATH, or correct `runtime_type`
  fields: [runtimeClassName]
- match: 'apparmor profile not found {name}'
  cause: 'the node has not loaded the AppArmor profile `{name}`'
  help: load it with `apparmor_parser` on every node
  fields: [appArmorProfile]
- match:
  - 'Usage of EmptyDir volume {name} exceeds the limit'
  - 'ephemeral local storage usage exceeds the total limit'
  cause: the pod was evicted for writing more to the node's disk than its limit allows
  help: raise `sizeLimit` or the limit `ephemeral-storage`
  fields: [sizeLimit, limits]
- match: 'Node didn''t have enough resource: {name},'
  cause: 'the kubelet refuses the pod, as its node has too little `{name}` left'
  help: request less, or free the node
  fields: [resources]
- match: 'cannot allocate unhealthy devices {name}'
  cause: 'the node had no healthy `{name}` when the pod started, as before its device plugin is up'
  help: see that the device plugin runs there, then delete the pod
  fields: [resources]
- match: 'Resources cannot be allocated with Topology locality'
  cause: the kubelet's topology policy finds no NUMA node with all that the pod requests
  help: request less, or relax `topologyManagerPolicy`
  fields: [resources]

recoveries:
# In `kubectl describe`: a pod that has got to its images has its volumes and its network.
- failure:
  - 'Warning FailedMount'
  - 'Warning FailedAttachVolume'
  - 'Warning FailedCreatePodSandBox'
  - 'Warning NetworkNotReady'
  success:
  - 'kubelet Pulling image'
  - 'kubelet Container image'
  - 'kubelet Created container'
  - 'kubelet Started container'

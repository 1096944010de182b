# What any program says of its flags, its settings, its files and the network. The words are those
# of Go's standard library, of the common flag parsers, and of the C library.
apiVersion: preflight/v1
kind: RulePack
name: symptoms-programs

symptoms:
- match:
  - 'flag provided but not defined: {flag}'
  - 'unknown flag: {flag}'
  - 'unknown long flag {flag}'
  - 'unknown short flag {flag}'
  - 'unknown shorthand flag: * in {flag}'
  - ': unrecognized option {flag}'
  - ': unrecognized option: {flag}'
  - 'error: unrecognized arguments: {flag}'
  - 'error: unexpected argument {flag} found'
  - 'error: Found argument {flag} which wasn''t expected'
  cause: >-
    the program has no flag `{flag}`: most often its image is of another version than the chart or
    manifest that passes it
  help: use the image that belongs to this version of the chart, or drop the flag
  fields: [args, command]
- match:
  - 'invalid value {value} for flag {flag}:'
  - 'invalid boolean value {value} for {flag}:'
  - 'invalid argument {value} for {flag} flag:'
  - 'invalid argument for {flag} flag:'
  - 'flag needs an argument: {flag}'
  cause: 'the program refuses the value of its flag `{flag}`'
  help: correct the value; the rest of that message says what is wrong with it
  fields: [args, command]
- match: 'unrecognized feature gate: {name}'
  cause: 'this version of the program has no feature gate `{name}`'
  help: drop the gate, or use the image that belongs to this version of the chart
  fields: [args, command]
- match:
  - 'field {key} not found in type'
  - 'has invalid keys: {key}'
  - 'unknown configuration property {key}'
  - 'unknown type: {key} for id:'
  cause: >-
    the program does not know `{key}` in its configuration: it is misspelt, misplaced, or meant for
    another version of the image
  help: correct the configuration, or use the image that belongs to this version of the chart
  fields: [configMap, image]
- match:
  - 'cannot unmarshal {found} into Go struct field {field} of type {wanted}'
  cause: '`{field}` is given as {found}, and must be of type {wanted}'
  help: correct its type; a number or a boolean that is meant as text needs quotes
  confirm: lint PATH
- match:
  - 'nodes {name} not found'
  unless:
  - 'is not found'
  - 'csinodes'
  - 'ciliumnodes'
  level: general
  cause: >-
    the cluster has no node `{name}`; a program that goes by the host's name fails so where nodes
    are named otherwise
  help: give it the node's name from `spec.nodeName`, most often as NODE_NAME
  fields: [env]
- match:
  - 'environment variable {name} is not set'
  - 'environment variable {name} not set'
  - 'environment variable {name} must be set'
  - '{name} environment variable is not set'
  - '{name} environment variable not set'
  - '{name} environment variable must be set'
  level: general
  cause: 'the program needs the variable `{name}`'
  help: set it in the container's `env`
  fields: [env]
- match:
  - 'open /{path}: permission denied'
  - 'read /{path}: permission denied'
  - 'write /{path}: permission denied'
  - 'mount: /{path}: permission denied'
  - 'failed to execute /{path}: Permission denied'
  - 'mkdir /{path}: permission denied'
  - 'stat /{path}: permission denied'
  - 'remove /{path}: permission denied'
  - 'unix /{path}: connect: permission denied'
  - 'unix /{path}: bind: permission denied'
  - 'create regular file /{path}: Permission denied'
  - 'create directory /{path}: Permission denied'
  - 'create /{path}: Permission denied'
  - 'Permission denied @ {call} - /{path}'
  - '[Errno 13] Permission denied: /{path}'
  level: general
  cause: >-
    the container may not use `/{path}`: its user lacks the right, or SELinux or AppArmor forbids it
  help: >-
    for a host path, run it as root, and under SELinux with `seLinuxOptions.type: spc_t` or
    privileged; for a claim, set `fsGroup`
  fields: [runAsUser, securityContext]
- match:
  - 'open /{path}: read-only file system'
  - 'mkdir /{path}: read-only file system'
  - 'create regular file /{path}: Read-only file system'
  - 'create directory /{path}: Read-only file system'
  - 'create /{path}: Read-only file system'
  - 'Read-only file system @ {call} - /{path}'
  - '[Errno 30] Read-only file system: /{path}'
  level: general
  cause: '`/{path}` is read-only where the program writes it'
  help: >-
    mount an `emptyDir` there, or make its mount writable; /proc/sys and /sys are writable only in a
    privileged container
  fields: [readOnlyRootFilesystem, readOnly, securityContext]
- match:
  - 'open /{path}: no such file or directory'
  - 'stat /{path}: no such file or directory'
  - 'line {line}: /{path}: No such file or directory'
  - '[Errno 2] No such file or directory: /{path}'
  # These are the words of the kubelet and the runtime, and no line of the program.
  unless:
  - 'failed to open log file /var/log/pods/*no such file'
  - 'OCI runtime *no such file'
  level: general
  cause: 'the program finds no `/{path}`: it is not mounted, or the node or the image lacks it'
  help: mount it, or point the program's setting at the place that this node has for it
  fields: [volumeMounts]
- match:
  - 'open /{path}: is a directory'
  - 'read /{path}: is a directory'
  level: general
  cause: >-
    `/{path}` is a folder where a file is expected; a missing host file or `subPath` is mounted as
    an empty folder
  help: correct the hostPath, or the key that `subPath` names
  fields: [subPath, hostPath]
- match: 'no space left on device'
  unless: 'inotify*no space left'
  level: general
  cause: a disk or a volume is full, or a kernel table such as that of inotify watches
  help: free it or enlarge it
- match: 'operation not permitted'
  level: general
  cause: the kernel refuses the program something, most often for want of a capability
  help: give the container the capabilities or privileges that its vendor's manifest has
  fields: [capabilities, securityContext]
- match: 'listen tcp*:{port}: bind: permission denied'
  cause: 'the container''s user may not listen on port {port}'
  help: use a port from 1024, or add the capability NET_BIND_SERVICE
  fields: [ports, securityContext]
- match: 'listen {protocol} {address}: bind: cannot assign requested address'
  cause: 'the program listens on {address}, which is not an address of its network'
  help: listen on all addresses, or set `hostNetwork` if the node's is meant
  fields: [args, env]
- match: 'socket: address family not supported by protocol'
  level: general
  cause: the program uses IPv6, which is switched off in the node's kernel
  help: have it listen on 0.0.0.0, or switch IPv6 off in its settings
- match:
  - 'dial tcp 127.0.0.1:8080: connect: connection refused'
  - 'dial tcp [::1]:8080: connect: connection refused'
  - 'connection to the server localhost:8080 was refused'
  given:
  - 'localhost:8080/api'
  - 'localhost:8080/version'
  - 'localhost:8080/openapi'
  - 'server localhost:8080'
  cause: the client has no kubeconfig, and falls back to localhost:8080
  help: set KUBECONFIG; in a pod, have the program use its service account
  confirm: facts
- match:
  - 'dial tcp {address}: connect: connection refused'
  - 'dial unix {address}: connect: connection refused'
  unless: 'probe failed*connection refused'
  level: general
  cause: 'nothing listens at `{address}`: its program is down, or the address or port is wrong'
  help: diagnose the program that should listen there, or correct the address
- match:
  - 'dial tcp {address}: i/o timeout'
  - 'dial tcp {address}: connect: no route to host'
  - 'dial tcp {address}: connect: connection timed out'
  - 'dial tcp {address}: connect: network is unreachable'
  unless: 'probe failed*dial tcp'
  level: general
  cause: 'the pod cannot reach `{address}`: a firewall, a NetworkPolicy or a route is in the way'
  help: open the way from this pod or node, or correct the address
- match:
  - 'lookup {name} on {server}: no such host'
  - 'lookup {name} on {server}: server misbehaving'
  - 'lookup {name}: no such host'
  - 'Could not resolve host: {name}'
  - 'Failed to resolve {name} ([Errno -2]'
  - 'getaddrinfo(host={name}, err=4)'
  - 'host not found in upstream {name}'
  level: general
  cause: 'the name `{name}` does not resolve'
  help: >-
    correct it; a pod with `hostNetwork` finds Services only with `dnsPolicy:
    ClusterFirstWithHostNet`
  fields: [dnsPolicy, hostNetwork]
- match:
  - 'lookup {name} on {server}: read udp'
  - 'lookup {name} on {server}: dial udp'
  - 'lookup {name} on {server}: write udp'
  level: general
  cause: 'the DNS server {server} does not answer'
  help: see that the cluster's DNS runs, and that the pod network reaches it from this node
  fields: [dnsPolicy]
- match: ':10250*x509: '
  level: broad
  cause: the kubelet's certificate is self-signed, or does not name the address that is used for it
  help: >-
    have the cluster sign it (`serverTLSBootstrap: true`, and approve the requests), or use the
    program's setting that skips the check
  fields: [args, env]
- match:
  - 'x509: certificate signed by unknown authority'
  - 'certificate verify failed'
  - 'unable to find valid certification path to requested target'
  level: general
  cause: the program does not trust a server's certificate
  help: give it that server's certificate authority, or that of a proxy between them
- match:
  - 'x509: certificate is valid for *, not {name}'
  - 'x509: cannot validate certificate for {name} because'
  level: general
  cause: 'a server''s certificate does not name `{name}`'
  help: connect by a name that it has, or issue it again with this one
- match: 'x509: certificate has expired or is not yet valid'
  level: general
  cause: a certificate has expired, or the node's clock is wrong
  help: set the clock, or renew the certificate
- match:
  - 'sh: {program}: not found'
  - 'sh: {line}: {program}: not found'
  - 'line {line}: {program}: not found'
  - '{program}: command not found'
  level: general
  cause: 'a script runs `{program}`, which is not installed where it runs'
  help: use an image that has it; if the script enters the host, install it on the node
  fields: [image]
- match: 'panic: runtime error:'
  level: general
  cause: the program crashed from a fault of its own, often on a setting that it did not expect
  help: look for the first lines of the stack trace in its issues, and try a newer release
  fields: [image]
- match:
  - 'Client.Timeout exceeded while awaiting headers'
  - 'net/http: TLS handshake timeout'
  unless: 'probe failed*Client.Timeout'
  level: general
  cause: a server does not answer in time
  help: >-
    see that it runs and that nothing drops the traffic; behind a proxy, list the cluster's ranges
    in NO_PROXY
- match: 'server gave HTTP response to HTTPS client'
  level: general
  cause: the program speaks TLS to a port that does not
  help: use `http://`, or the server's TLS port
- match:
  - 'SIGILL: illegal instruction'
  - 'Illegal instruction (core dumped)'
  cause: the program uses instructions that the node's processor lacks
  help: pass the host's CPU type to the VM, or use an image that is built for older processors
  fields: [image]
- match: '/bin/{shell}^M: bad interpreter'
  cause: a script was saved with Windows line endings
  help: save it with Unix line endings
  confirm: check --installed -A --pull
- match: 'avc: denied *scontext=system_u:system_r:container_t'
  unless: 'avc: denied *permissive=1'
  cause: SELinux forbids the container something on the node
  help: 'run it with `seLinuxOptions.type: spc_t`, or privileged'
  fields: [seLinuxOptions, securityContext]
- match: 'Link not found'
  level: general
  cause: the program uses a network interface that the node does not have
  help: correct the interface's name in its settings; names differ between nodes
  fields: [env, args]
- match:
  - 'required flag(s) {flag} not set'
  - 'required flag {flag} not provided'
  - 'the following arguments are required: {flag}'
  cause: 'the program needs the flag `{flag}`'
  help: pass it, or use the image that belongs to this version of the chart
  fields: [args, command]
- match:
  - 'could not open configuration file'
  - 'configuration file not found'
  - 'cannot read configuration file'
  level: general
  cause: the program cannot open its configuration file
  help: mount it at the path that the program is given, with the files that it includes
  fields: [configMap, volumeMounts]
- match: 'cannot unmarshal !!{found} * into {wanted}'
  level: general
  cause: 'a YAML value is a `{found}` where the program wants `{wanted}`'
  help: correct that value, or use the image that belongs to this version of the chart
  fields: [configMap]
- match:
  - '[Errno 111] Connection refused'
  - 'error(111, Connection refused)'
  - 'Errno::ECONNREFUSED'
  level: general
  cause: nothing listens at an address that the program connects to
  help: diagnose the program that should listen there, or correct the address
- match: 'tls: failed to find any PEM data in {what} input'
  level: general
  cause: 'a {what} file is empty or is not PEM'
  help: look at the Secret that holds it; it may be unfilled, or encoded twice
  fields: [secretName]

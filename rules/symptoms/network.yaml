# Network plugins, kube-proxy and MetalLB.
apiVersion: preflight/v1
kind: RulePack
name: symptoms-network

symptoms:
- match:
  - 'pod cidr not assigned'
  - 'Spec.PodCIDR is empty for Node'
  - 'timeout waiting for PodCIDR allocation'
  - 'does not have podCIDR to use'
  cause: the node has no `podCIDR`, and the network plugin takes its range from there
  help: >-
    give the controller manager `--allocate-node-cidrs` and `--cluster-cidr`; kubeadm does so for
    `--pod-network-cidr`
- match: 'subnet {network} specified in the flannel net config doesn''t contain {range}'
  cause: 'Flannel''s network {network} does not hold the node''s range {range}'
  help: set `Network` in net-conf.json, or the chart's `podCidr`, to the cluster's pod range
  foreseenBy: [pod-network-mismatch]
- match: 'Failed to check br_netfilter'
  cause: the node has not loaded the kernel module br_netfilter, which Flannel needs
  help: run `modprobe br_netfilter`, and add it to /etc/modules-load.d
  confirm: facts --host --path /proc/sys/net/bridge
- match: '/run/flannel/subnet.env: no such file or directory'
  cause: the node is configured for Flannel, whose pod has not started there
  help: >-
    diagnose the log of Flannel's pod; if Flannel was removed, delete its file in /etc/cni/net.d
- match:
  - 'Failed to find any valid interface to use'
  - 'Failed to find interface to use that matches'
  cause: >-
    Flannel cannot choose an interface: the node has no default route, or none matches `--iface`
  help: add a default route, or pass `--iface`
  fields: [args]
- match: 'BGP not established with'
  cause: >-
    Calico cannot peer with other nodes: TCP port 179 is blocked, or it chose the wrong interface
  help: >-
    open the port, and set IP_AUTODETECTION_METHOD or the operator's `nodeAddressAutodetectionV4`
  fields: [env]
- match:
  - 'BIRD is not ready'
  - 'felix is not ready'
  - 'Felix is not live'
  level: state
  cause: calico-node has not finished starting, which is normal only for its first seconds
  help: diagnose its log
  fields: [readinessProbe]
- match: 'Unable to auto-detect an IPv{version} address'
  cause: 'Calico finds no interface with an IPv{version} address that fits its settings'
  help: set IP_AUTODETECTION_METHOD to match an interface that every node has
  fields: [env]
- match: 'Calico node {node} is already using the IPv'
  cause: >-
    two nodes have the same address to Calico: it chose a shared interface, or `{node}` is a stale
    node
  help: set IP_AUTODETECTION_METHOD, or delete the stale node
  fields: [env]
- match: 'check that the calico/node container is running and has mounted'
  cause: the node is configured for Calico, and calico-node has not started there
  help: diagnose calico-node's log; if Calico was removed, delete its files in /etc/cni/net.d
- match: 'error getting ClusterInformation: connection is unauthorized'
  cause: the token of Calico's CNI plugin is no longer valid, or its account has lost its rights
  help: >-
    restart calico-node on that node; if Calico was removed, delete its files in /etc/cni/net.d
- match: 'Unable to contact k8s api-server'
  cause: >-
    Cilium cannot reach the API server; without kube-proxy, the Service's address leads nowhere
  help: set `k8sServiceHost` and `k8sServicePort` to the API server's own address
  fields: [env]
- match:
  - 'unable to connect to Cilium daemon'
  - 'unable to connect to Cilium agent'
  cause: the node is configured for Cilium, and its agent does not run there
  help: diagnose the agent's log; if Cilium was removed, delete its file in /etc/cni/net.d
- match: 'Still waiting for Cilium Operator to register'
  cause: Cilium's agent waits for CRDs that its operator creates
  help: find out why cilium-operator does not run; after switching a feature on, restart it
- match: 'required IPv{version} PodCIDR not available'
  cause: 'Cilium has been given no IPv{version} pod range for the node'
  help: >-
    with `ipam.mode=kubernetes`, give the controller manager `--allocate-node-cidrs` and
    `--cluster-cidr`; else see that cilium-operator runs and that its pool is not used up
- match: 'apply caps: *operation not permitted'
  cause: >-
    the container asks for a capability that the node does not grant, as Talos does not grant
    SYS_MODULE
  help: drop that capability from the container
  fields: [capabilities]
- match: 'Failed to load the OVS kernel module'
  cause: the kernel module openvswitch cannot be loaded from the container
  help: run `modprobe openvswitch` on the nodes
  confirm: facts --host --path /sys/module/openvswitch
- match: 'host ip {address} not in env NODE_IPS'
  cause: 'kube-ovn''s database runs on {address}, which is not among its master nodes'
  help: set `MASTER_NODES` to the addresses of the nodes with the label `kube-ovn/role=master`
  fields: [env]
- match: 'No nodes found with label {label}*MASTER_NODES_LABEL'
  cause: 'no node has the label `{label}`, by which kube-ovn''s chart finds its masters'
  help: label them, or set `MASTER_NODES`
  confirm: check CHART
- match: 'no address allocated to pod *kube-ovn-controller'
  cause: kube-ovn's controller has given the pod no address
  help: diagnose the log of kube-ovn-controller, and see that the subnet has free addresses
- match:
  - 'network not ready after * ping'
  - 'failed to ping gw'
  cause: kube-ovn cannot reach the subnet's gateway
  help: >-
    check the tunnel's interface and port between the nodes; on an underlay, the VLAN and
    promiscuous mode
- match: 'timed out waiting for node''s: {node} logical switch'
  cause: 'OVN-Kubernetes'' control plane has not set up the node `{node}`'
  help: diagnose the log of ovnkube's control-plane pod, and see that its databases are reachable
- match: 'error looking up gw interface: {name}'
  cause: 'the node has no interface `{name}`, which OVN-Kubernetes is to use as its gateway'
  help: correct `--gateway-interface`
  fields: [env, args]
- match:
  - 'failed to assign an IP address to container'
  - 'no available IP/Prefix addresses'
  cause: >-
    aws-node has no free address: the subnet is full, or the instance has all the interfaces that
    it can
  help: add address space, or switch on prefix delegation
- match:
  - 'failed to connect service :50051'
  - 'Timed out waiting for IPAM daemon to start'
  - 'Failed to wait for IPAM daemon to complete'
  cause: >-
    aws-node's address manager does not start: it lacks IAM permissions, or cannot reach the API
    server or EC2
  help: >-
    attach AmazonEKS_CNI_Policy, check kube-proxy, and read /var/log/aws-routed-eni/ipamd.log on
    the node
- match:
  - 'nf_conntrack_max: permission denied'
  - 'nf_conntrack/parameters/hashsize: operation not supported'
  cause: kube-proxy cannot change the conntrack limits, as its node is itself a container
  help: 'set `conntrack.maxPerCore: 0`, or raise the limits on the real host'
- match:
  - 'can''t initialize iptables table {table}: Permission denied'
  - 'Could not fetch rule set generation id: Permission denied'
  - 'ipset v{version}: Kernel error received: Operation not permitted'
  cause: the container may not change the firewall
  help: run it as root with the capability NET_ADMIN
  fields: [securityContext]
- match:
  - 'can''t initialize iptables table {table}: Table does not exist'
  - 'iptables-restore: unable to initialize table {table}'
  cause: >-
    the node's kernel has no legacy iptables table `{table}`: it has only nftables, or the module
    is not loaded
  help: 'load `iptable_{table}` on the node, or switch the program to nftables'
  confirm: 'facts --host --path /sys/module/iptable_{table}'
- match: 'no available IPs'
  given:
  - 'AllocationFailed'
  - 'allocation failed'
  - 'Failed to allocate IP'
  cause: 'MetalLB has no address for a Service: there is no IPAddressPool, or it is used up'
  help: create or enlarge an IPAddressPool
- match: 'is not allowed in config'
  given:
  - 'AllocationFailed'
  - 'allocation failed'
  - 'Failed to allocate IP'
  cause: a Service asks MetalLB for an address that is in none of its pools
  help: ask for one in a pool, or add it to one
- match:
  - 'secret memberlist not found'
  - 'secret {release}-memberlist not found'
  cause: MetalLB's controller has not created the speakers' Secret, as it does once it runs
  help: find out why the controller does not run
  fields: [secretName, secretKeyRef]
  foreseenBy: [missing-reference]
- match: 'Error registering network: operation not supported'
  cause: the node's kernel cannot make Flannel's tunnel device, most often for want of the module vxlan
  help: install the kernel's extra modules, or use the backend `host-gw`
  confirm: facts --host --path /sys/module/vxlan
- match:
  - 'IPPool {pool} is not within the platform''s configured pod network'
  cause: 'Calico''s pool {pool} is not within the cluster''s pod range'
  help: set `calicoNetwork.ipPools` of the Installation to that range
- match: 'kubeadm configuration is missing required podSubnet field'
  cause: the cluster was made without a pod range, which Calico's operator reads from kubeadm
  help: set `networking.podSubnet` in the ConfigMap kubeadm-config
- match:
  - 'Invalid Installation provided'
  - 'error validating IP pool configuration'
  level: broad
  cause: Calico's operator refuses its Installation
  help: the rest of that message names the setting
- match:
  - 'ipset v{version}: Kernel error received: Invalid argument'
  - 'ipset v{version}: Kernel error received: set type not supported'
  - 'ipset v{version}: Cannot open session to kernel'
  - 'Kernel and userspace incompatible'
  cause: the node's kernel lacks the ipset modules, or has another revision than the image's `ipset`
  help: load ip_set and xt_set on the node, or use a newer release of the network plugin
  confirm: facts --host --path /sys/module/ip_set
- match:
  - 'Couldn''t load match {name}:*No such file'
  - 'Extension {name} revision 0 not supported, missing kernel module'
  cause: 'the node''s kernel has no module for the iptables extension `{name}`'
  help: 'load `xt_{name}` on the node, from the kernel''s extra modules'
  confirm: 'facts --host --path /sys/module/xt_{name}'
- match:
  - 'kernel version: NOT OK: minimal supported'
  - 'Require support for * (Linux {version} or newer)'
  cause: the node's kernel is older than this Cilium needs, or is built without a feature that it uses
  help: use a kernel with the options of Cilium's system requirements and cgroup v2, or an older Cilium
- match: 'Not connected yet, will try again in 8s'
  given: 'OVSDB'
  level: broad
  cause: Antrea's agent gets no answer from Open vSwitch, whose container has not started it
  help: >-
    diagnose the log of the container antrea-ovs; under SELinux, run it privileged, and stop an Open
    vSwitch of the node's own
  fields: [securityContext]
- match: '{socket}: database connection failed'
  given: 'db.sock'
  level: general
  cause: 'no Open vSwitch database answers at `{socket}`'
  help: start Open vSwitch on the node, or diagnose the pod that runs it
- match: 'cidr {range} conflict with node {node} address'
  cause: 'kube-ovn''s subnet {range} holds the address of the node `{node}`'
  help: choose pod and join ranges that the nodes' network does not use
- match: 'creating {protocol} responder for {interface}: *operation not permitted'
  cause: MetalLB's speaker may not open raw sockets, so it cannot announce addresses
  help: give it the capability NET_RAW and run it as root; MicroK8s may also need it privileged
  fields: [capabilities, securityContext]
- match: 'partial join'
  given: 'memberDiscovery'
  cause: MetalLB's speakers cannot all reach each other
  help: open TCP and UDP port 7946 between the nodes, and see that every speaker runs
- match: 'overlaps with already defined CIDR'
  cause: two of MetalLB's address pools overlap
  help: give each IPAddressPool its own range
- match:
  - 'cannot find valid master CNI config in'
  - 'failed to find the cluster master CNI plugin'
  - 'no master plugin was found'
  - 'still waiting for readinessindicatorfile'
  cause: Multus finds no configuration of the cluster's main network plugin
  help: install that plugin first, and set Multus' CNI folders to the distribution's
  fields: [hostPath]
  confirm: facts --host
- match: 'cannot find a network-attachment-definition ({name}) in namespace ({namespace})'
  cause: 'the namespace `{namespace}` has no NetworkAttachmentDefinition `{name}`'
  help: create it there, or write `NAMESPACE/{name}` in the pod's annotation
- match: 'failed to lookup master {interface}: Link not found'
  cause: 'the node has no interface `{interface}`, which the network attachment names as `master`'
  help: correct `master`, or keep the pod off this node
  confirm: 'facts --host --path /sys/class/net/{interface}'
- match: 'VF pci addr is required'
  cause: the pod has an SR-IOV network, and was given no virtual function
  help: >-
    set the attachment's annotation `k8s.v1.cni.cncf.io/resourceName`, and request that resource
  fields: [resources]
- match: 'incompatible CNI versions'
  cause: a CNI program on the node does not support the `cniVersion` of its configuration
  help: upgrade the programs in the node's CNI folder, or lower `cniVersion`
- match: 'cni/bin/{program}: Text file busy'
  cause: 'the installer cannot replace `{program}` while the runtime is running it'
  help: remove that file on the node, or use a release that installs it by renaming
- match: 'unable to determine direct routing device'
  cause: Cilium finds no interface with the node's address among those that it may use
  help: set `devices` to that interface; a bridge is used only if it is named there
- match: 'Network {range} overlaps with existing route {route} on host'
  cause: 'the pod range {range} overlaps the node''s route {route}'
  help: choose a pod range that the nodes' network does not use
- match: 'plugin/loop: Loop * detected for zone'
  cause: CoreDNS forwards to itself, as the node's resolv.conf names a local resolver
  help: point the kubelet's `resolvConf` at the real one, such as /run/systemd/resolve/resolv.conf
- match: 'sriov_numvfs: cannot allocate memory'
  cause: the card cannot make virtual functions, most often as SR-IOV is off in the firmware
  help: switch SR-IOV and the IOMMU on in the node's firmware
- match:
  - 'init node gateway failed'
  - 'failed to initialize node gateway'
  given:
  - 'ovn0'
  - 'cniserver.go'
  level: broad
  cause: kube-ovn cannot bring up ovn0, the node's way into the pod network
  help: diagnose the logs of ovs-ovn and ovn-central, and check the tunnel's port between the nodes
- match:
  - 'Error received from AddNetwork gRPC call*connection refused'
  - 'error received from DelNetwork gRPC call*connection refused'
  cause: the node is configured for aws-node, whose address manager does not run there
  help: diagnose aws-node's log; if it was removed, delete its file in /etc/cni/net.d
- match: 'native routing cidr must be configured with option'
  cause: Cilium is set to native routing, and is not told which range needs no masquerading
  help: set `ipv4NativeRoutingCIDR`, or `ipv6NativeRoutingCIDR`
- match: 'BPF masquerade requires'
  unless: 'requires*Falling back'
  cause: Cilium's `bpf.masquerade` is on without a setting that it needs
  help: switch on `kubeProxyReplacement` and `enableIPv4Masquerade`, or switch it off
- match: 'ipv6 is enabled in agent but ipv6 is either disabled'
  cause: Cilium is set to use IPv6, which is switched off in the node's kernel
  help: set `ipv6.enabled=false`, or switch it on
  confirm: facts --host --path /proc/net/if_inet6
- match: 'Required GatewayAPI resources are not found'
  cause: the Gateway API's CRDs are missing, or older than this Cilium needs
  help: install the version that its manual names, then restart cilium-operator
- match: 'please define a correct {key} parameter in the flannel config'
  cause: 'Flannel''s net-conf.json has no valid `{key}`'
  help: set it to the cluster's pod range
  fields: [configMap]
- match: 'failed to find IPv{version} address for interface {name}'
  cause: 'Flannel is to use `{name}`, which has no IPv{version} address'
  help: pass another `--iface`, or switch that address family off
  fields: [args]
- match: 'found no writeable directory, exiting'
  cause: Calico's installer cannot write to the node's folder for CNI programs
  help: run it privileged, and mount the folder that this distribution has for them
  fields: [hostPath, securityContext]
- match: 'Unable to create token for CNI kubeconfig'
  level: state
  cause: Calico's installer gets no token from the API server
  help: see that kube-proxy works on the node, and that the role may create `serviceaccounts/token`
- match: 'Connection to the datastore is unauthorized'
  level: broad
  cause: the API server or etcd refuses calico-node's credentials
  help: apply the roles of this Calico version, and see that their binding names its real namespace
  fields: [serviceAccountName]
- match:
  - 'Invalid CIDR specified in CALICO_{name}'
  - 'mode specified in CALICO_{name}'
  cause: 'Calico refuses the value of `CALICO_{name}`'
  help: correct it
  fields: [env]
- match:
  - 'Failed to connect to Typha, giving up'
  - 'Didn''t find any ready Typha instances'
  cause: calico-node reaches no Typha
  help: see that calico-typha runs, and open TCP port 5473 between the nodes
- match: 'Failed to program iptables, giving up after retries'
  level: broad
  cause: the node's kernel refuses Calico's rules, for want of a module or as it has the other backend
  help: diagnose the lines before this one; FELIX_IPTABLESBACKEND chooses between `NFT` and `Legacy`
  fields: [env]
- match: 'can''t use the IPVS proxier'
  cause: kube-proxy is set to IPVS, and the node lacks its kernel modules or `ipset`
  help: load ip_vs, ip_vs_rr and nf_conntrack on the node, or use another `mode`
  confirm: facts --host --path /sys/module/ip_vs
- match: 'iptables is not available on this host'
  cause: kube-proxy cannot use iptables on this node
  help: load the iptables modules, run it privileged, or use the mode `nftables`
  fields: [securityContext]
- match:
  - 'set on native bgp mode'
  - 'native bgp mode does not support'
  - 'native BGP mode only supports'
  cause: a MetalLB resource uses a feature that its native BGP mode does not have
  help: install MetalLB with FRR, or drop that setting
- match: 'can''t change sharing key for'
  cause: two Services ask MetalLB for the same address, and may not share it
  help: give both the same `allow-shared-ip` annotation and different ports, or use two addresses
- match: 'Multus cni version is {own} while master plugin cni version is {main}'
  cause: 'Multus is set to the CNI version {own}, and the main network plugin uses {main}'
  help: 'pass `--cni-version={main}`'
  fields: [args]
- match: 'namespace isolation enabled, annotation violates permission'
  cause: Multus does not let the pod use a network attachment of another namespace
  help: create it in the pod's namespace, or add its namespace to Multus' `globalNamespaces`
- match: 'parsePodNetworkAnnotation: '
  cause: the pod's annotation `k8s.v1.cni.cncf.io/networks` is malformed
  help: write names with commas between them, or a JSON list
- match: 'failed to find host device'
  given: 'host-device'
  cause: the node has no such interface as the network attachment names, or another pod has taken it
  help: correct the attachment, and run only one such pod on a node
- match: 'failed to install iptables rules'
  level: broad
  cause: Cilium cannot write its iptables rules, most often as the node lacks a netfilter module
  help: load the modules of Cilium's system requirements, such as xt_socket and iptable_raw
  confirm: facts --host --path /sys/module/xt_socket

recoveries:
# An agent asks before Cilium's operator has got to its node.
- failure:
  - 'PodCIDR not available'
  - 'Still waiting for Cilium Operator'
  success:
  - 'Received own node information from API server'
  - 'All Cilium CRDs have been found and are available'

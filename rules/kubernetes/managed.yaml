# Managed clusters install a DaemonSet for every feature that a node pool might switch on.
apiVersion: preflight/v1
kind: RulePack
name: managed
keywords: [gke, mcr.microsoft.com]

components:
- id: managed-add-on
  title: an add-on of the cloud provider
  match:
  - labels: {addonmanager.kubernetes.io/mode: "*"}
  - labels: {kubernetes.azure.com/managedby: aks}
  idle: the provider runs it only on the node pools that ask for it

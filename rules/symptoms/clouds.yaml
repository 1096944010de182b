# What managed clusters refuse, and what a cloud's drivers say when they lack its identity.
apiVersion: preflight/v1
kind: RulePack
name: symptoms-clouds

symptoms:
- match:
  - 'GKE Warden rejected the request'
  - 'denied by autogke-'
  cause: GKE Autopilot refuses the pod's access to its node, such as host paths or privileges
  help: use the chart's setting for Autopilot if it has one, or a Standard cluster
  fields: [hostPath, privileged, hostNetwork]
- match:
  - 'NoCredentialProviders'
  - 'no EC2 IMDS role found'
  cause: the pod has no AWS credentials
  help: >-
    give its service account a role (IRSA or Pod Identity), or let it reach the instance's: that
    takes a metadata hop limit of 2
  fields: [serviceAccountName]
- match: 'Not authorized to perform sts:AssumeRoleWithWebIdentity'
  cause: the IAM role does not trust this service account
  help: correct the role's ARN, or the provider, namespace and name in its trust policy
  fields: [serviceAccountName]
- match: 'is not authorized to perform: {action}'
  cause: 'the pod''s IAM role may not call `{action}`'
  help: attach the vendor's policy to that role
  fields: [serviceAccountName]
- match:
  - 'UnauthorizedOperation'
  - 'MissingIAMPermissions'
  level: broad
  cause: the pod's IAM role lacks a permission
  help: attach the vendor's policy to that role
  fields: [serviceAccountName]
- match:
  - 'error getting instance data from ec2 metadata or kubernetes api'
  - 'could not get metadata from AWS'
  - 'IMDS metadata and Kubernetes metadata are both unavailable'
  - 'all specified --metadata-sources * are unavailable'
  cause: the driver cannot reach the instance's metadata service, and has no other source
  help: >-
    set the instance's metadata hop limit to 2, or see that the pod reaches the API server and that
    the node has a `providerID`
- match:
  - 'node providerID empty'
  - 'did not find aws instance ID in node providerID'
  cause: the node has no `providerID` of this cloud, by which the driver finds its machine
  help: run the kubelet with `--cloud-provider=external`, and install the cloud's controller manager
- match: 'Cannot complete login due to an incorrect user name or password'
  cause: vCenter refuses the driver's user or password
  help: correct them in its Secret; a special character must be escaped there
  fields: [secretName]

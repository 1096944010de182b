apiVersion: v1
kind: Config
current-context: a
contexts: [{name: a, context: {cluster: c, user: u, namespace: n}}]
clusters:
- name: c
  cluster: {server: "https://api.test", certificate-authority-data: YQ==, tls-server-name: x}
users:
- name: u
  user:
    as: me
    as-user-extra: {k: [v]}
    auth-provider: {name: oidc, config: {id-token: t}}
    exec: {apiVersion: client.authentication.k8s.io/v1, command: login}

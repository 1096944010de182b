# The fields of Argo CD's resources, for charts that use them without the CRDs.
apiVersion: preflight/v1
kind: RulePack
name: argo-cd-outlines

outlines:
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  spec:
    destination: {name: string, namespace: string, server: string}
    ignoreDifferences: [{group: string, jqPathExpressions: [string], jsonPointers: [string],
      kind: string, managedFieldsManagers: [string], name: string, namespace: string}]
    info: [{name: string, value: string}]
    project: string
    revisionHistoryLimit: integer
    source: {chart: string, directory: map, kustomize: map, name: string, path: string,
      plugin: map, ref: string, repoURL: string, targetRevision: string,
      helm: {apiVersions: [string], fileParameters: [map], ignoreMissingValueFiles: boolean,
        kubeVersion: string, namespace: string, passCredentials: boolean, releaseName: string,
        parameters: [{forceString: boolean, name: string, value: string}], skipCrds: boolean,
        skipSchemaValidation: boolean, skipTests: boolean, valueFiles: [string], values: string,
        valuesObject: map, version: string}}
    sourceHydrator: {drySource: map, hydrateTo: map, syncSource: map}
    sources: [{chart: string, directory: map, kustomize: map, name: string, path: string,
      plugin: map, ref: string, repoURL: string, targetRevision: string,
      helm: {apiVersions: [string], fileParameters: [map], ignoreMissingValueFiles: boolean,
        kubeVersion: string, namespace: string, passCredentials: boolean, releaseName: string,
        parameters: [{forceString: boolean, name: string, value: string}], skipCrds: boolean,
        skipSchemaValidation: boolean, skipTests: boolean, valueFiles: [string], values: string,
        valuesObject: map, version: string}}]
    syncPolicy: {automated: map, managedNamespaceMetadata: map, retry: map, syncOptions: [string]}
- apiVersion: argoproj.io/v1alpha1
  kind: AppProject
  spec:
    clusterResourceBlacklist: [{group: string, kind: string, name: string}]
    clusterResourceWhitelist: [{group: string, kind: string, name: string}]
    description: string
    destinationServiceAccounts: [{defaultServiceAccount: string, namespace: string, server: string}]
    destinations: [{name: string, namespace: string, server: string}]
    namespaceResourceBlacklist: [{group: string, kind: string}]
    namespaceResourceWhitelist: [{group: string, kind: string}]
    orphanedResources: {ignore: [map], warn: boolean}
    permitOnlyProjectScopedClusters: boolean
    roles: [{description: string, groups: [string], jwtTokens: [map], name: string,
      policies: [string]}]
    signatureKeys: [{keyID: string}]
    sourceNamespaces: [string]
    sourceRepos: [string]
    syncWindows: [{andOperator: boolean, applications: [string], clusters: [string],
      description: string, duration: string, kind: string, manualSync: boolean,
      namespaces: [string], schedule: string, timeZone: string}]

# The fields of Flux's resources. A repository that Flux deploys seldom holds their CRDs.
apiVersion: preflight/v1
kind: RulePack
name: flux-outlines

outlines:
- apiVersion: helm.toolkit.fluxcd.io/v2
  kind: HelmRelease
  spec:
    chart:
      metadata: {annotations: labels, labels: labels}
      spec: {chart: string, ignoreMissingValuesFiles: boolean, interval: string,
        reconcileStrategy: string, valuesFiles: [string], verify: map, version: string,
        sourceRef: {apiVersion: string, kind: string, name: string, namespace: string}}
    chartRef: {apiVersion: string, kind: string, name: string, namespace: string}
    commonMetadata: {annotations: labels, labels: labels}
    dependsOn: [{name: string, namespace: string, readyExpr: string}]
    driftDetection: {ignore: [map], mode: string}
    healthCheckExprs: [map]
    install: {crds: string, createNamespace: boolean, disableHooks: boolean,
      disableOpenAPIValidation: boolean, disableSchemaValidation: boolean,
      disableTakeOwnership: boolean, disableWait: boolean, disableWaitForJobs: boolean,
      remediation: {ignoreTestFailures: boolean, remediateLastFailure: boolean, retries: integer},
      replace: boolean, serverSideApply: boolean, skipCRDs: boolean, strategy: map, timeout: string}
    interval: string
    kubeConfig: map
    maxHistory: integer
    persistentClient: boolean
    postRenderStrategy: string
    postRenderers: [{kustomize: {images: [map], patches: [{patch: string, target: map}]}}]
    releaseName: string
    rollback: map
    serviceAccountName: string
    storageNamespace: string
    suspend: boolean
    targetNamespace: string
    test: map
    timeout: string
    uninstall: map
    upgrade: {chartNameChangeStrategy: string, cleanupOnFail: boolean, crds: string,
      disableHooks: boolean, disableOpenAPIValidation: boolean, disableSchemaValidation: boolean,
      disableTakeOwnership: boolean, disableWait: boolean, disableWaitForJobs: boolean,
      force: boolean, preserveValues: boolean, serverSideApply: string, strategy: map, timeout: string,
      remediation: {ignoreTestFailures: boolean, remediateLastFailure: boolean, retries: integer,
        strategy: string}}
    values: map
    valuesFrom: [{kind: string, literal: boolean, name: string, optional: boolean,
      targetPath: string, valuesKey: string}]
    waitStrategy: map
- apiVersion: kustomize.toolkit.fluxcd.io/v1
  kind: Kustomization
  spec:
    buildMetadata: [string]
    commonMetadata: {annotations: labels, labels: labels}
    components: [string]
    decryption: {provider: string, secretRef: map, serviceAccountName: string}
    deletionPolicy: string
    dependsOn: [{name: string, namespace: string, readyExpr: string}]
    force: boolean
    healthCheckExprs: [map]
    healthChecks: [{apiVersion: string, kind: string, name: string, namespace: string}]
    ignore: [map]
    ignoreMissingComponents: boolean
    images: [{digest: string, name: string, newName: string, newTag: string}]
    interval: string
    kubeConfig: map
    namePrefix: string
    nameSuffix: string
    patches: [{patch: string, target: map}]
    path: string
    postBuild: {substitute: labels, substituteStrategy: string,
      substituteFrom: [{kind: string, name: string, optional: boolean}]}
    prune: boolean
    retryInterval: string
    serviceAccountName: string
    sourceRef: {apiVersion: string, kind: string, name: string, namespace: string}
    suspend: boolean
    targetNamespace: string
    timeout: string
    wait: boolean

# The fields of cert-manager's resources, for charts that use them without the CRDs.
apiVersion: preflight/v1
kind: RulePack
name: cert-manager-outlines

outlines:
- apiVersion: cert-manager.io/v1
  kind: Certificate
  spec:
    additionalOutputFormats: [{type: string}]
    commonName: string
    dnsNames: [string]
    duration: string
    emailAddresses: [string]
    encodeUsagesInRequest: boolean
    ipAddresses: [string]
    isCA: boolean
    issuerRef: {group: string, kind: string, name: string}
    keystores: {jks: map, pkcs12: map}
    literalSubject: string
    nameConstraints: {critical: boolean, excluded: map, permitted: map}
    otherNames: [{oid: string, utf8Value: string}]
    privateKey: {algorithm: string, encoding: string, rotationPolicy: string, size: integer}
    renewBefore: string
    renewBeforePercentage: integer
    renewal: {policy: string, windows: [map]}
    revisionHistoryLimit: integer
    secretName: string
    secretTemplate: {annotations: labels, labels: labels}
    signatureAlgorithm: string
    subject: {countries: [string], localities: [string], organizationalUnits: [string],
      organizations: [string], postalCodes: [string], provinces: [string], serialNumber: string,
      streetAddresses: [string]}
    uris: [string]
    usages: [string]
- apiVersion: cert-manager.io/v1
  kind: Issuer
  spec:
    acme: {caBundle: string, disableAccountKeyGeneration: boolean, email: string,
      enableDurationFeature: boolean, externalAccountBinding: map, preferredChain: string,
      privateKeySecretRef: map, profile: string, renewalInformationSource: string, server: string,
      skipTLSVerify: boolean, solvers: [map]}
    ca: {crlDistributionPoints: [string], issuingCertificateURLs: [string], ocspServers: [string],
      secretName: string}
    selfSigned: {crlDistributionPoints: [string]}
    vault: {auth: map, caBundle: string, caBundleSecretRef: map, clientCertSecretRef: map,
      clientKeySecretRef: map, namespace: string, path: string, server: string, serverName: string}
    venafi: {cloud: map, ngts: map, tpp: map, zone: string}

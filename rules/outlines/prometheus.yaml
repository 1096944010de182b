# The fields of the Prometheus operator's resources, for charts that use them without the CRDs.
apiVersion: preflight/v1
kind: RulePack
name: prometheus-outlines

outlines:
- apiVersion: monitoring.coreos.com/v1
  kind: ServiceMonitor
  spec:
    attachMetadata: {node: boolean}
    bodySizeLimit: string
    convertClassicHistogramsToNHCB: boolean
    endpoints:
    - authorization: {credentials: map, type: string}
      basicAuth: {password: map, username: map}
      bearerTokenFile: string
      bearerTokenSecret: {key: string, name: string, optional: boolean}
      enableHttp2: boolean
      filterRunning: boolean
      followRedirects: boolean
      honorLabels: boolean
      honorTimestamps: boolean
      interval: string
      metricRelabelings: [{action: string, modulus: integer, regex: string, replacement: string,
        separator: string, sourceLabels: [string], targetLabel: string}]
      noProxy: string
      oauth2: map
      params: map
      path: string
      port: string
      proxyConnectHeader: map
      proxyFromEnvironment: boolean
      proxyUrl: string
      relabelings: [{action: string, modulus: integer, regex: string, replacement: string,
        separator: string, sourceLabels: [string], targetLabel: string}]
      scheme: string
      scrapeTimeout: string
      targetPort: any
      tlsConfig: {ca: map, caFile: string, cert: map, certFile: string, insecureSkipVerify: boolean,
        keyFile: string, keySecret: map, maxVersion: string, minVersion: string, serverName: string}
      trackTimestampsStaleness: boolean
    fallbackScrapeProtocol: string
    jobLabel: string
    keepDroppedTargets: integer
    labelLimit: integer
    labelNameLengthLimit: integer
    labelValueLengthLimit: integer
    namespaceSelector: {any: boolean, matchNames: [string]}
    nativeHistogramBucketLimit: integer
    nativeHistogramMinBucketFactor: any
    podTargetLabels: [string]
    sampleLimit: integer
    scrapeClass: string
    scrapeClassicHistograms: boolean
    scrapeNativeHistograms: boolean
    scrapeProtocols: [string]
    selector:
      matchExpressions: [{key: string, operator: string, values: [string]}]
      matchLabels: labels
    selectorMechanism: string
    serviceDiscoveryRole: string
    targetLabels: [string]
    targetLimit: integer
- apiVersion: monitoring.coreos.com/v1
  kind: PodMonitor
  spec:
    attachMetadata: {node: boolean}
    bodySizeLimit: string
    convertClassicHistogramsToNHCB: boolean
    fallbackScrapeProtocol: string
    jobLabel: string
    keepDroppedTargets: integer
    labelLimit: integer
    labelNameLengthLimit: integer
    labelValueLengthLimit: integer
    namespaceSelector: {any: boolean, matchNames: [string]}
    nativeHistogramBucketLimit: integer
    nativeHistogramMinBucketFactor: any
    podMetricsEndpoints:
    - authorization: {credentials: map, type: string}
      basicAuth: {password: map, username: map}
      bearerTokenSecret: {key: string, name: string, optional: boolean}
      enableHttp2: boolean
      filterRunning: boolean
      followRedirects: boolean
      honorLabels: boolean
      honorTimestamps: boolean
      interval: string
      metricRelabelings: [{action: string, modulus: integer, regex: string, replacement: string,
        separator: string, sourceLabels: [string], targetLabel: string}]
      noProxy: string
      oauth2: map
      params: map
      path: string
      port: string
      portNumber: integer
      proxyConnectHeader: map
      proxyFromEnvironment: boolean
      proxyUrl: string
      relabelings: [{action: string, modulus: integer, regex: string, replacement: string,
        separator: string, sourceLabels: [string], targetLabel: string}]
      scheme: string
      scrapeTimeout: string
      targetPort: any
      tlsConfig: {ca: map, cert: map, insecureSkipVerify: boolean, keySecret: map,
        maxVersion: string, minVersion: string, serverName: string}
      trackTimestampsStaleness: boolean
    podTargetLabels: [string]
    sampleLimit: integer
    scrapeClass: string
    scrapeClassicHistograms: boolean
    scrapeNativeHistograms: boolean
    scrapeProtocols: [string]
    selector:
      matchExpressions: [{key: string, operator: string, values: [string]}]
      matchLabels: labels
    selectorMechanism: string
    targetLimit: integer
- apiVersion: monitoring.coreos.com/v1
  kind: PrometheusRule
  spec:
    groups:
    - interval: string
      labels: labels
      limit: integer
      name: string
      partial_response_strategy: string
      query_offset: string
      rules: [{alert: string, annotations: labels, expr: any, for: string, keep_firing_for: string,
        labels: labels, record: string}]

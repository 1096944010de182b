# The fields of the Gateway API's routes, for charts that use them without the CRDs.
apiVersion: preflight/v1
kind: RulePack
name: gateway-outlines

outlines:
- apiVersion: gateway.networking.k8s.io/v1
  kind: HTTPRoute
  spec:
    hostnames: [string]
    parentRefs: [{group: string, kind: string, name: string, namespace: string, port: integer,
      sectionName: string}]
    rules:
    - backendRefs: [{filters: [map], group: string, kind: string, name: string, namespace: string,
        port: integer, weight: integer}]
      filters: [map]
      matches: [{headers: [map], method: string, path: {type: string, value: string},
        queryParams: [map]}]
      name: string
      retry: map
      sessionPersistence: map
      timeouts: {backendRequest: string, request: string}

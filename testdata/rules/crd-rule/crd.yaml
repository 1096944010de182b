apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pools.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Pool, plural: pools}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            x-kubernetes-validations:
            - rule: self.least <= self.most
              messageExpression: "'least must be at most %d'.format([self.most])"
            - rule: "!has(self.drain__dash__time) || self.drain__dash__time < duration('1h')"
              message: Draining takes under an hour.
              fieldPath: "['drain-time']"
            properties:
              least: {type: integer, default: 1}
              most: {type: integer, default: 10}
              drain-time: {type: string, format: duration}
              disk:
                type: integer
                x-kubernetes-validations:
                - {rule: self >= oldSelf, message: a disk cannot shrink}
              backends:
                type: array
                maxItems: 8
                items:
                  type: object
                  x-kubernetes-validations:
                  - rule: "self.kind != 'Service' || has(self.port)"
                  properties:
                    kind: {type: string, default: Service}
                    name: {type: string}
                    port: {type: integer}

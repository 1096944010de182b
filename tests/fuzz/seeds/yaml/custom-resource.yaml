apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: shelves.shop.example.com}
spec:
  group: shop.example.com
  scope: Namespaced
  names: {plural: shelves, singular: shelf, kind: Shelf, shortNames: [shf]}
  conversion: {strategy: None}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns: [{name: Size, type: integer, jsonPath: .spec.size}]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status:
              type: object
              required: [phase]
              properties: {phase: {type: string, enum: [Full]}}
            spec:
              type: object
              required: [size, colour, note]
              oneOf: [{required: [wall]}, {required: [floor]}]
              properties:
                size: {type: integer, minimum: 1, maximum: 100, exclusiveMaximum: true}
                weight: {type: number, multipleOf: 0.5}
                colour: {type: string, enum: [red, green], default: red}
                note: {type: string, nullable: true, maxLength: 8}
                code: {type: string, pattern: "^[a-z]+$", minLength: 2}
                since: {type: string, format: date-time}
                photo: {type: string, format: byte}
                network: {type: string, format: cidr}
                wall: {type: boolean}
                floor: {type: boolean}
                port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
                tags: {type: array, minItems: 1, maxItems: 3, items: {type: string}, x-kubernetes-list-type: set}
                prices: {type: object, minProperties: 1, additionalProperties: {type: integer}}
                empty: {type: object}
                anything: {x-kubernetes-preserve-unknown-fields: true}
                extra:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties: {known: {type: object, properties: {depth: {type: integer}}}}
                sign: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                boxes:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties: {name: {type: string}, count: {type: integer}}
                    not: {required: [count], properties: {count: {enum: [0]}}}
---
apiVersion: shop.example.com/v1
kind: Shelf
metadata: {name: top, labels: {app: shop}}
spec:
  size: 3
  weight: 1.5
  colour: green
  note: dusty
  code: abc
  since: "2024-01-31T12:00:00Z"
  photo: AAEC
  network: 192.0.2.0/24
  wall: true
  port: http
  tags: [new]
  prices: {tea: 3}
  empty: {}
  anything: [{goes: here}]
  extra: {other: 1, known: {depth: 2}}
  sign: {apiVersion: v1, kind: ConfigMap, metadata: {name: sign}, data: {text: open}}
  boxes: [{name: tea, count: 2}]
status: {phase: Full}

count: {type: integer}
ratio: {type: number}
flag: {type: boolean}
name: {type: string, maxLength: 9}
namespace: {type: string, maxLength: 9}
max-age: {type: integer}
wait: {type: string, format: duration}
since: {type: string, format: date-time}
blob: {type: string, format: byte, maxLength: 9}
either: {x-kubernetes-int-or-string: true}
labels: {type: object, maxProperties: 4, additionalProperties: {type: string, maxLength: 9}}
ports: {type: array, maxItems: 4, items: {type: object, properties: {port: {type: integer}}}}
inner: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
open: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {known: {type: integer}}}

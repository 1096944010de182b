apiVersion: preflight/v1
kind: HostFacts
node: worker
pciDevices: [{class: "0300", vendor: "1234", device: "1111"}]

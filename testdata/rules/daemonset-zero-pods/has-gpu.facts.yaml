apiVersion: preflight/v1
kind: HostFacts
node: worker
pciDevices: [{class: "0302", vendor: 10de, device: 20b0}]

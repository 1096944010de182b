installCRDs: false

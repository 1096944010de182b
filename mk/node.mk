# The tests on a real kubelet, in an emulated virtual machine.

.PHONY: test-node

test-node: ## set up, build, and compare with a real kubelet in an emulated VM
	@sh tools/install-packages.sh build test node
	@$(MAKE) -s $(JOBS) all
	@oracles=$$(sh tools/install-oracles.sh) && guest=$$(sh tools/install-guest.sh) && \
		PATH="$$oracles:$$PATH" PREFLIGHT_GUEST="$$guest" $(PYTEST) --exitfirst tests/node

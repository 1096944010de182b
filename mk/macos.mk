# Compiling for macOS on Linux. zig brings the Mac's own headers; tools/install-oracles.sh installs it.
MACOS_BUILD = $(BUILD)/macos

.PHONY: compile-macos objects

compile-macos: ## compile every source file and unit test for macOS, without linking
	@sh tools/borrow-headers.sh $(MACOS_BUILD)/include
	@$(MAKE) -s $(JOBS) objects BUILD=$(MACOS_BUILD) CC="zig cc -target aarch64-macos" CPPFLAGS= \
		CFLAGS="-O0 -g0 -fno-sanitize=undefined -Werror" LIBRARY_CFLAGS="-isystem $(MACOS_BUILD)/include"

objects: $(OBJECTS) $(patsubst %.c,$(BUILD)/%.o,$(MAIN) $(wildcard tests/unit/*.c))

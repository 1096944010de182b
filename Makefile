# The one build entry. `make help` lists the targets; mk/ holds the rest of them.
# Use only what macOS has too: GNU Make 3.81, and the BSD forms of ar, sed, find and install.
VERSION := 0.1.0

CFLAGS ?= -O2
ifdef SANITIZE
override CC := $(filter ccache,$(CC)) clang
ifeq ($(SANITIZE),thread)
BUILD ?= build/threads
CFLAGS := -O0 -g1 -fsanitize=thread
else
# One build serves the tests and the fuzzers.
BUILD ?= build/sanitize
CFLAGS := -O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
endif
endif
BUILD ?= build

SYSTEM := $(shell uname -s)
ifeq ($(SYSTEM),Darwin)
# The first thread's stack cannot grow there, so it is linked at POOL_STACK_BYTES (96 MiB).
SYSTEM_LDFLAGS := -Wl,-stack_size,0x6000000
SYSTEM_LIBRARIES := -liconv
else
SYSTEM_LIBRARIES := -lm -ldl
endif

pkg_config = $(shell sh tools/pkg-config.sh $(1))
# Silent, so that `make deps` and `make help` work before anything is installed.
LIBRARY_CFLAGS := $(call pkg_config,--cflags yaml-0.1 libfyaml libpcre2-8 libcrypto libcjson \
	libarchive libcurl 2>/dev/null)

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla \
	-Wno-missing-field-initializers -Wno-format-nonliteral
LANGUAGE = -std=c11 -D_GNU_SOURCE -DPREFLIGHT_VERSION='"$(VERSION)"' -Isrc -I. -pthread $(LIBRARY_CFLAGS)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP

# $(call library,PACKAGE,NAME) is libNAME.a where the system has it, since each shared library adds
# to every start. Of libcrypto's archive only the digests get linked; the rest is loaded on first use.
library = $(or $(wildcard $(call pkg_config,--variable=libdir $(1))/lib$(2).a),$(call pkg_config,--libs $(1)))
LIBRARIES = $(call library,yaml-0.1,yaml) $(call library,libfyaml,fyaml) \
	$(call library,libpcre2-8,pcre2-8) $(call library,libcrypto,crypto) \
	$(call pkg_config,--libs libcjson) $(SYSTEM_LIBRARIES)
LINK = $(CC) $(CFLAGS) $(SYSTEM_LDFLAGS) $(LDFLAGS) -pthread

SOURCES := $(sort $(shell find src lint -name '*.c'))
MAIN := src/cli/commands/main.c
PACKS := $(sort $(shell find rules -name '*.yaml' 2>/dev/null))
GENERATED := $(BUILD)/generated/checks.o $(BUILD)/generated/packs.o
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(MAIN),$(SOURCES))) $(GENERATED)
LIBRARY := $(BUILD)/libpreflight.a
PROGRAM := $(BUILD)/preflight

.PHONY: all help deps demo clean FORCE
.DELETE_ON_ERROR:
.SECONDARY:

all: $(if $(wildcard $(MAIN)),$(PROGRAM),$(LIBRARY)) ## build build/preflight

$(PROGRAM): $(BUILD)/$(MAIN:.c=.o) $(LIBRARY)
	$(LINK) -o $@ $^ $(LIBRARIES) $(LDLIBS)

$(LIBRARY): $(OBJECTS) $(BUILD)/generated/objects.txt
	@rm -f $@
	@$(AR) qcs $@ $(OBJECTS)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c
	$(COMPILE) -c -o $@ $<

# These run every time, so that a removed file is noticed, and write only when the result differs.
generate = @mkdir -p $(@D) && $(1) >$@.new && if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BUILD)/generated/objects.txt: FORCE
	$(call generate,echo $(OBJECTS))

$(BUILD)/generated/checks.c: FORCE
	$(call generate,sh tools/list-checks.sh $(filter lint/%,$(SOURCES)))

$(BUILD)/generated/packs.c: FORCE
	$(call generate,sh tools/embed-packs.sh $(PACKS))

JOBS = $(if $(findstring jobserver,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

deps: ## install the packages that the build needs
	@sh tools/install-packages.sh build

demo: deps ## set up, build, and show the findings on examples/
	@$(MAKE) -s $(JOBS) all
	@PREFLIGHT=$(abspath $(PROGRAM)) sh examples/demo.sh

clean: ## remove everything that was built
	rm -rf $(BUILD)

help: ## this list
	@awk -F ':.* ## ' '/^[a-z-]*:.* ## / { printf "%-16s%s\n", $$1, $$2 }' Makefile mk/*.mk

include $(wildcard mk/*.mk)
-include $(shell find $(BUILD)/src $(BUILD)/lint $(BUILD)/tests $(BUILD)/generated -name '*.d' 2>/dev/null)

# Formatting and static checks.

LINTED ?= $(shell find src lint tests tools mk examples .ci -type f 2>/dev/null) \
	$(shell git ls-files '*.sh' 2>/dev/null)

.PHONY: lint lint-changed format

lint: ## formatter, linters and type checks, with warnings as errors
	@CC="$(CC)" C_FLAGS="$(subst ",\",$(subst ',,$(LANGUAGE))) $(WARNINGS)" PYTHON=$(PYTHON) \
		sh tools/lint.sh $(sort $(LINTED))

lint-changed: ## the same, on the files that differ from BASE (default HEAD)
	@$(MAKE) -s lint LINTED="$$(git diff --name-only --diff-filter=d $(or $(BASE),HEAD) | xargs) \
		$$(git ls-files --others --exclude-standard | xargs)"

format: ## reformat C and Python
	clang-format -i $(filter %.c %.h,$(LINTED))
	ruff format -q $(filter %.py,$(LINTED))

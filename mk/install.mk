# Installing and packaging: install, uninstall, deb, dist.
# NAME installs the program under another name, with its man page and completions to match.
PREFIX ?= /usr/local
# Not `?=`: some systems export a NAME of their own.
NAME = preflight

bindir = $(DESTDIR)$(PREFIX)/bin
datadir = $(DESTDIR)$(PREFIX)/share
manpage = $(datadir)/man/man1/$(NAME).1
bash_completion = $(datadir)/bash-completion/completions/$(NAME)
zsh_completion = $(datadir)/zsh/$(ZSH_FOLDER)/_$(NAME)
fish_completion = $(datadir)/fish/vendor_completions.d/$(NAME).fish
ZSH_FOLDER = site-functions

# $(call install_output,ARGUMENTS,FILE) saves what the program prints. It is run from where it was
# installed, since it describes itself under the name it was started by.
install_output = mkdir -p "$$(dirname "$(2)")" && "$(bindir)/$(NAME)" $(1) >"$(2)" && chmod 644 "$(2)"

.PHONY: install uninstall deb dist docs

install: $(PROGRAM) ## install under PREFIX and DESTDIR (NAME=x for another name)
	install -d "$(bindir)" "$(datadir)/$(NAME)/helm-plugin"
	install -m 755 $(PROGRAM) "$(bindir)/$(NAME)"
	$(call install_output,man,$(manpage))
	$(call install_output,completion bash,$(bash_completion))
	$(call install_output,completion zsh,$(zsh_completion))
	$(call install_output,completion fish,$(fish_completion))
	install -m 644 docs/preflight.schema.json "$(datadir)/$(NAME)"
	install -m 644 integrations/helm/plugin.yaml integrations/helm/plugin.sh "$(datadir)/$(NAME)/helm-plugin"
	ln -sf ../../../bin/$(NAME) "$(datadir)/$(NAME)/helm-plugin/program"

uninstall: ## remove what install put there
	rm -f "$(bindir)/$(NAME)" "$(manpage)" "$(bash_completion)" "$(zsh_completion)" "$(fish_completion)"
	cd "$(datadir)/$(NAME)" 2>/dev/null || exit 0; \
	rm -f preflight.schema.json helm-plugin/plugin.yaml helm-plugin/plugin.sh helm-plugin/program && \
	rmdir helm-plugin ../$(NAME)

deb: $(PROGRAM) ## a Debian package
	rm -rf $(BUILD)/deb
	umask 022 && $(MAKE) install DESTDIR=$(BUILD)/deb/root PREFIX=/usr ZSH_FOLDER=vendor-completions
	packaging/deb.sh $(BUILD)/deb $(NAME) $(VERSION) $(BUILD)

ARCHIVE = $(BUILD)/preflight-$(VERSION).tar.gz

dist: ## an archive of the sources
	mkdir -p $(BUILD)
ifneq ($(wildcard .git),)
	git archive --prefix=preflight-$(VERSION)/ -o $(ARCHIVE) HEAD
else
	rm -rf $(BUILD)/dist && mkdir -p $(BUILD)/dist/preflight-$(VERSION)
	tar -cf $(BUILD)/dist/sources.tar --exclude=./build --exclude=./$(BUILD) .
	tar -xpf $(BUILD)/dist/sources.tar -C $(BUILD)/dist/preflight-$(VERSION)
	tar -czf $(ARCHIVE) -C $(BUILD)/dist preflight-$(VERSION)
	rm -rf $(BUILD)/dist
endif
	@echo "wrote $(ARCHIVE)"

docs: $(PROGRAM) ## rewrite the pages of the manual that the program generates
	$(PROGRAM) rules --format markdown >docs/rules.md
	$(PROGRAM) man --format markdown >docs/commands.md

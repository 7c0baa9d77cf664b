# Ways to hand the programs over. The library is internal, so its headers are not installed.
PREFIX ?= /usr/local
prefix ?= $(PREFIX)
bindir ?= $(prefix)/bin
datarootdir ?= $(prefix)/share
mandir ?= $(datarootdir)/man
docdir ?= $(datarootdir)/doc/huger
COMPLETIONS = $(DESTDIR)$(datarootdir)/bash-completion/completions
EXAMPLES := $(BUILD)/config.yaml $(wildcard docs/assignments/*)
# The guides keep their folders, so that the links between them work.
GUIDES := README.md CHANGELOG.md $(sort $(shell find docs -type f -not -name '*.pyc'))
INSTALLED = $(TOOLS:%="$(DESTDIR)$(bindir)/%") $(TOOLS:%="$(COMPLETIONS)/%") \
    $(foreach page,$(notdir $(wildcard docs/man/*.[15])),"$(DESTDIR)$(mandir)/man$(subst .,,$(suffix $(page)))/$(page)") \
    $(foreach file,$(notdir $(EXAMPLES)) $(GUIDES),"$(DESTDIR)$(docdir)/$(file)")
MAINTAINER ?= huger maintainers <huger@example.invalid>

.PHONY: install uninstall static deb dist

$(BUILD)/config.yaml: $(BUILD)/bin/huger-gen
	$< -c /dev/null --print-config -o $@

install: $(PROGRAMS) $(EXAMPLES)
	install -D -t "$(DESTDIR)$(bindir)" $(PROGRAMS)
	install -D -m 644 -t "$(DESTDIR)$(mandir)/man1" docs/man/*.1
	install -D -m 644 -t "$(DESTDIR)$(mandir)/man5" docs/man/*.5
	install -D -m 644 -t "$(DESTDIR)$(docdir)" $(EXAMPLES)
	for file in $(GUIDES); do install -D -m "$$([ -x $$file ] && echo 755 || echo 644)" $$file "$(DESTDIR)$(docdir)/$$file" || exit; done
	for tool in $(TOOLS); do install -D -m 644 tools/dist/completion.bash "$(COMPLETIONS)/$$tool" || exit; done
	@echo "Installed the programs in $(DESTDIR)$(bindir), and the guides in $(DESTDIR)$(docdir)."

uninstall:
	$(RM) $(INSTALLED)
	[ ! -d "$(DESTDIR)$(docdir)" ] || find "$(DESTDIR)$(docdir)" -type d -empty -delete

static: $(TOOLS:%=$(BUILD)/static/%)

# Dropping unused sections keeps the XML formats of libarchive, and all they need, out.
$(BUILD)/static/huger-grade: LIBRARIES += -Wl,--gc-sections -larchive -lnettle -lacl -llzma -lzstd -llz4 -lbz2 -lz

$(BUILD)/static/%: $(BUILD)/obj/tools/%.o $(BUILD)/obj/tools/dist/no_raster.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -static -s

deb: | $(AFTER_SETUP)
	$(RM) -r $(BUILD)/deb
	umask 022 && $(MAKE) install BUILD=$(BUILD)/hardened CPPFLAGS='$(CPPFLAGS) -D_FORTIFY_SOURCE=2' \
	    LDFLAGS='$(LDFLAGS) -Wl,-z,relro,-z,now' DESTDIR=$(BUILD)/deb/debian/huger prefix=/usr
	tools/dist/make-deb $(BUILD) $(VERSION) "$(MAINTAINER)"

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/huger-$(VERSION).tar.gz --sort=name --owner=0 --group=0 --numeric-owner \
	    --transform 's,^,huger-$(VERSION)/,S' \
	    Makefile README.md CHANGELOG.md .ci .clang-format .clang-tidy docs fixtures include lib tests tools

# Ways to hand the programs over. The library is internal, so its headers are not installed.
PREFIX ?= /usr/local
SHARE = $(DESTDIR)$(PREFIX)/share
MANUALS := $(notdir $(wildcard docs/man/*.[15]))
INSTALLED = $(TOOLS:%="$(DESTDIR)$(PREFIX)/bin/%") $(TOOLS:%="$(SHARE)/bash-completion/completions/%") \
    $(foreach page,$(MANUALS),"$(SHARE)/man/man$(subst .,,$(suffix $(page)))/$(page)") \
    "$(SHARE)/doc/huger/config.yaml"
MAINTAINER ?= huger maintainers <huger@example.invalid>

.PHONY: install uninstall static deb dist

$(BUILD)/config.yaml: $(BUILD)/bin/huger-gen
	$< -c /dev/null --print-config -o $@

install: $(PROGRAMS) $(BUILD)/config.yaml
	install -D -t "$(DESTDIR)$(PREFIX)/bin" $(PROGRAMS)
	install -D -m 644 -t "$(SHARE)/man/man1" docs/man/*.1
	install -D -m 644 -t "$(SHARE)/man/man5" docs/man/*.5
	install -D -m 644 -t "$(SHARE)/doc/huger" $(BUILD)/config.yaml
	for tool in $(TOOLS); do \
	    install -D -m 644 tools/dist/completion.bash "$(SHARE)/bash-completion/completions/$$tool" || exit; \
	done

uninstall:
	$(RM) $(INSTALLED)
	[ ! -d "$(SHARE)/doc/huger" ] || rmdir --ignore-fail-on-non-empty "$(SHARE)/doc/huger"

static: $(TOOLS:%=$(BUILD)/static/%)

$(BUILD)/static/huger-grade: LIBRARIES += -larchive -lnettle -lacl -llzma -lzstd -llz4 -lbz2 -lz

$(BUILD)/static/%: $(BUILD)/obj/tools/%.o $(BUILD)/obj/tools/dist/no_raster.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -static -s

deb: $(PROGRAMS)
	$(RM) -r $(BUILD)/deb
	umask 022 && $(MAKE) install DESTDIR=$(BUILD)/deb/debian/huger PREFIX=/usr
	tools/dist/make-deb $(BUILD) $(VERSION) "$(MAINTAINER)"

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/huger-$(VERSION).tar.gz --sort=name --owner=0 --group=0 --numeric-owner \
	    --transform 's,^,huger-$(VERSION)/,S' \
	    Makefile README.md .ci .clang-format .clang-tidy docs fixtures include lib tests tools

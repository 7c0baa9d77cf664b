# Plain `make` builds the programs into build/bin and installs nothing.
VERSION := 4.0.0
BUILD ?= build
CFLAGS ?= -O2 -g

# What the code needs stays apart from CFLAGS, LDFLAGS and LDLIBS, which are the user's.
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
LANGUAGE := -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Iinclude -DHUGER_VERSION='"$(VERSION)"'
LIBRARIES := -lyaml -lutf8proc -lvterm -lm -pthread
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -Wl,--as-needed $(LIBRARIES) $(LDLIBS)

TOOLS := huger-gen huger-render huger-check huger-grade
PROGRAMS := $(TOOLS:%=$(BUILD)/bin/%)
LIBRARY_SOURCES := $(sort $(shell find lib -name "*.c"))
LIBRARY := $(BUILD)/libhuger.a

# Order-only, so that `make -j setup test` starts nothing before the packages are there.
AFTER_SETUP := $(filter setup,$(MAKECMDGOALS))

# Commands are shown only with V=1. Otherwise each longer step says in a line what it is doing.
ifneq ($(V),1)
.SILENT:
MAKEFLAGS += --no-print-directory
endif
# It is printed once, before the first file that needs compiling.
ANNOUNCE_BUILD = $(if $(BUILD_IS_ANNOUNCED),,$(eval BUILD_IS_ANNOUNCED := yes)$(info Compiling into $(BUILD)/, which may take a minute or two.))

.PHONY: all setup demo picture clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAMS)

$(BUILD)/obj/%.o: %.c Makefile | $(AFTER_SETUP)
	@mkdir -p $(@D)$(ANNOUNCE_BUILD)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Pages are embedded, which the compiler's own list of dependencies does not know.
$(BUILD)/obj/lib/render/web/page.o: $(wildcard lib/render/web/*)

$(BUILD)/obj/lib/sandbox/drivers.o: $(wildcard lib/sandbox/drivers/*)
$(BUILD)/obj/lib/report/html.o: $(wildcard lib/report/web/*)
$(addprefix $(BUILD)/obj/lib/course/results/,class_page.o lecture_page.o): $(wildcard lib/course/results/web/*)

$(BUILD)/bin/huger-grade: LIBRARIES += -larchive
$(BUILD)/bin/huger-render: LIBRARIES += -lcairo -lgif -lm

$(LIBRARY): $(LIBRARY_SOURCES:%.c=$(BUILD)/obj/%.o)
	$(RM) $@
	$(AR) rcs $@ $^

$(BUILD)/bin/%: $(BUILD)/obj/tools/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK)

# Installs what the other goals on the command line need.
setup:
	@tools/dist/setup $(filter-out setup,$(MAKECMDGOALS))

demo: $(PROGRAMS)
	@tools/dist/demo $(BUILD)

picture: $(PROGRAMS)
	$(BUILD)/bin/huger-gen -c /dev/null 3 | $(BUILD)/bin/huger-render -c /dev/null --calls -o docs/huger.svg
	$(BUILD)/bin/huger-gen -c /dev/null -p hanoi 3 | $(BUILD)/bin/huger-render -c docs/examples/fruit.yaml --at 4 -o docs/fruit.png
	$(BUILD)/bin/huger-gen -c /dev/null -p hanoi 5 | $(BUILD)/bin/huger-render -c /dev/null -o $(BUILD)/player.html
	chromium --headless --no-sandbox --window-size=1440,810 --screenshot=docs/player.png 'file://$(abspath $(BUILD))/player.html#move=12&step=2'

clean:
	$(RM) -r build

include tools/dist/packaging.mk tests/checks.mk
-include $(wildcard $(addprefix $(BUILD)/obj/,*/*.d */*/*.d */*/*/*.d */*/*/*/*.d))

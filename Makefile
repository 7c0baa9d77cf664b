# Plain `make` builds the three programs into build/bin and installs nothing.
VERSION := 1.0.0
BUILD ?= build
CFLAGS ?= -O2 -g

# What the code needs stays apart from CFLAGS, LDFLAGS and LDLIBS, which are the user's.
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
LANGUAGE := -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Iinclude -DHUGER_VERSION='"$(VERSION)"'
LIBRARIES := -lyaml -lutf8proc -lvterm -pthread
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -Wl,--as-needed $(LIBRARIES) $(LDLIBS)

TOOLS := huger-gen huger-render huger-check
PROGRAMS := $(TOOLS:%=$(BUILD)/bin/%)
LIBRARY_SOURCES := $(sort $(wildcard lib/*/*.c))
LIBRARY := $(BUILD)/libhuger.a

# Order-only, so that `make -j setup test` starts nothing before the packages are there.
AFTER_SETUP := $(filter setup,$(MAKECMDGOALS))

.PHONY: all setup demo picture clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAMS)

$(BUILD)/obj/%.o: %.c Makefile | $(AFTER_SETUP)
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Pages are embedded, which the compiler's own list of dependencies does not know.
$(BUILD)/obj/lib/draw/page.o: $(wildcard lib/draw/web/*)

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
	$(BUILD)/bin/huger-gen 2 | $(BUILD)/bin/huger-render | tee $(BUILD)/demo.txt
	$(BUILD)/bin/huger-render -f ansi --at end $(BUILD)/demo.txt
	$(BUILD)/bin/huger-check -n 2 --strict $(BUILD)/demo.txt

picture: $(PROGRAMS)
	$(BUILD)/bin/huger-gen -c /dev/null 3 | $(BUILD)/bin/huger-render -c /dev/null --calls -o docs/huger.svg

clean:
	$(RM) -r build

include tools/dist/packaging.mk tests/checks.mk
-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)

# Plain `make` builds the three programs into build/bin and installs nothing.
VERSION := 1.0.0
BUILD ?= build
CFLAGS ?= -O2 -g

# What the code needs stays apart from CFLAGS, LDFLAGS and LDLIBS, which are the user's.
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
LANGUAGE := -std=gnu11 -D_GNU_SOURCE -Iinclude -DHUGER_VERSION='"$(VERSION)"'
LIBRARIES := -lyaml -ljansson -lutf8proc

TOOLS := huger-gen huger-render huger-check
PROGRAMS := $(TOOLS:%=$(BUILD)/bin/%)
LIBRARY_SOURCES := $(sort $(wildcard lib/*/*.c))
LIBRARY := $(BUILD)/libhuger.a

.PHONY: all setup demo clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAMS)

# `make -j setup test` must not compile before the packages are there.
$(BUILD)/obj/%.o: %.c Makefile | $(filter setup,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(LIBRARY): $(LIBRARY_SOURCES:%.c=$(BUILD)/obj/%.o)
	$(RM) $@
	$(AR) rcs $@ $^

$(BUILD)/bin/%: $(BUILD)/obj/tools/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -Wl,--as-needed $(LIBRARIES) $(LDLIBS)

clean:
	$(RM) -r build

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)

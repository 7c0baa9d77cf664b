#include "huger/read/names/name_style.h"

#include "huger/input/tokens.h"

#include <stdlib.h>

void naming_count_disks_from_zero(NameStyle *naming) {
    Name *disks = naming->names.disks[PUZZLE_HANOI];
    if (!span_is(name_span(&disks[hanoi_disk(1)]), "1") || !span_is(name_span(&disks[hanoi_disk(2)]), "2")) {
        return;
    }
    for (uint32_t number = 1; number <= MAX_DISKS; number++) {
        disks[hanoi_disk(number)] = name_in_series(NAMING_NUMBERS, number - 1);
    }
    naming->disk_order = DISKS_FROM_ZERO;
}

/* True where `whole` starts or ends with `part`, and a token starts or ends there too. */
static bool is_end_of(Span whole, Span part) {
    Tokens tokens = {0};
    tokens_split(&tokens, whole, (KnownNames){0});
    bool found = false;
    for (const Token *token = tokens.items; token < tokens.items + tokens.count; token++) {
        found |= span_alike(span_between(token->text.data, span_end(whole)), part) ||
                 span_alike(span_between(whole.data, span_end(token->text)), part);
    }
    free(tokens.items);
    return found;
}

int name_find_loosely(const Name *names, size_t count, Span name) {
    int found = name_find(names, count, without_leading_zeros(name));
    if (found >= 0) {
        return found;
    }
    for (size_t i = 0; i < count; i++) {
        const Span known = name_span(&names[i]);
        if (is_end_of(name, known) || is_end_of(known, name)) {
            if (found >= 0) {
                return -1;
            }
            found = (int)i;
        }
    }
    return found;
}

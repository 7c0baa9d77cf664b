
#include "huger/base/unicode.h"
#include "keys.h"
#include "sections.h"

static Name *slot(Config *config, NameListKind kind, size_t index) {
    return (Name *)listed_name(&config->names, kind, index);
}

static bool is_solid(char c) {
    return is_letter(c) || is_digit(c) || (uint8_t)c >= 0x80;
}

/* A name must be found again in a transcript, where punctuation separates. */
static bool can_be_a_name(Span text) {
    if (text.size == 0 || text.size > MAX_NAME_BYTES || !unicode_is_plain(text)) {
        return false;
    }
    for (size_t i = 0; i < text.size; i++) {
        if (is_one_of(text.data[i], ",/:")) {
            return false;
        }
    }
    const bool has_solid_ends = is_solid(text.data[0]) && is_solid(text.data[text.size - 1]);
    const bool has_leading_zero = text.size > 1 && text.data[0] == '0' && is_digit(text.data[1]);
    return has_solid_ends && !has_leading_zero;
}

static bool take_name(Walker *walker, Name *name) {
    Span text;
    if (!walker_text(walker, &text)) {
        return false;
    }
    *name = name_of(text);
    if (can_be_a_name(text)) {
        return true;
    }
    return walker_refuse(walker,
                         "a name has 1 to %d bytes, starts and ends with a letter or digit, and has "
                         "no comma, slash, colon, control or invisible character, or leading zero",
                         MAX_NAME_BYTES);
}

static void fill_series(Config *config, NameListKind kind, Naming naming, uint32_t first) {
    for (uint32_t i = 0; i < list_capacity(kind); i++) {
        *slot(config, kind, i) = name_in_series(naming, first + i);
    }
}

/* [0, 1, 2] and [A, B, C] go on in the obvious way, so that they serve for more pegs too. */
static bool continue_pegs(Config *config, size_t count) {
    for (Naming naming = NAMING_LETTERS; naming < NAMING_LIST; naming++) {
        for (uint32_t first = naming != NAMING_NUMBERS; first <= 1; first++) {
            bool same = true;
            for (uint32_t i = 0; same && i < count; i++) {
                const Name name = name_in_series(naming, first + i);
                same = span_equal(name_span(&name), name_span(&config->names.pegs[i]));
            }
            if (same) {
                fill_series(config, LIST_PEGS, naming, first);
                return true;
            }
        }
    }
    return false;
}

static void parse_list(Walker *walker, Config *config, NameListKind kind) {
    NameList *list = &config->lists[kind];
    const size_t least = kind == LIST_PEGS ? MIN_PEGS : 1;
    *list = (NameList){NAMING_LIST, 0};
    while (walker_next_item(walker) && list->count < list_capacity(kind) &&
           take_name(walker, slot(config, kind, list->count))) {
        for (size_t i = 0; i < list->count; i++) {
            if (span_alike(name_span(slot(config, kind, i)), name_span(slot(config, kind, list->count)))) {
                walker_refuse(walker, "two %s are named '%s'", kind == LIST_PEGS ? "pegs" : "disks",
                              slot(config, kind, i)->text);
            }
        }
        list->count++;
    }
    if (walker->event.type != YAML_SEQUENCE_END_EVENT || list->count < least) {
        walker_refuse(walker, "the list must have %zu to %zu names", least, list_capacity(kind));
    }
}

static size_t list_length(const Config *config, NameListKind kind) {
    return config->lists[kind].naming == NAMING_LIST ? config->lists[kind].count : list_capacity(kind);
}

static const Name *shared_by_colours(const Config *config) {
    for (size_t black = 0; black < config->names.most_size[PUZZLE_HUGER]; black++) {
        const Name *name = listed_name(&config->names, LIST_BLACK, black);
        for (size_t garnet = 0; garnet < config->names.most_size[PUZZLE_HUGER]; garnet++) {
            if (span_equal(name_span(name), name_span(listed_name(&config->names, LIST_GARNET, garnet)))) {
                return name;
            }
        }
    }
    return NULL;
}

void parse_names(Walker *walker, Config *config) {
    uint32_t seen = 0;
    uint64_t colour_line = 0;
    for (int key; walker_next_key(walker, NAME_LIST_KEYS, &seen, &key);) {
        const NameListKind kind = (NameListKind)key;
        int naming = 0;
        if (kind == LIST_BLACK || kind == LIST_GARNET) {
            colour_line = walker_line(walker);
        }
        config->names_pegs |= kind == LIST_PEGS;
        if (walker_is_list(walker)) {
            parse_list(walker, config, kind);
        } else if (walker_choice(walker, NAMING_WORDS, &naming)) {
            config->lists[kind] = (NameList){(Naming)naming, 0};
            fill_series(config, kind, (Naming)naming, kind != LIST_PEGS || naming != NAMING_NUMBERS);
        }
    }
    if (walker->failed) {
        return;
    }
    const size_t pegs = list_length(config, LIST_PEGS);
    config->names.most_pegs = (uint8_t)(continue_pegs(config, pegs) ? MAX_PEGS : pegs);
    config->names.most_size[PUZZLE_HUGER] =
        (uint8_t)MIN(list_length(config, LIST_BLACK), list_length(config, LIST_GARNET));
    config->names.most_size[PUZZLE_HANOI] = (uint8_t)list_length(config, LIST_HANOI);
    const Name *shared = shared_by_colours(config);
    if (shared != NULL) {
        walker_refuse(walker, "two disks are named '%s', a black one and a garnet one", shared->text);
        walker->line = colour_line;
    }
}

#include "tuples.h"

static bool ends_in_two_pegs(const Tuple *tuple) {
    return tuple->size >= 2 && tuple->values[tuple->size - 2] <= MAX_PEGS &&
           tuple->values[tuple->size - 1] <= MAX_PEGS;
}

size_t tuples_find(Tokens text, Tuple *last) {
    size_t count = 0;
    bool in_brackets = false;
    Tuple tuple = {0};
    for (const Token *token = text.items; token < text.items + text.count; token++) {
        if (token_is_mark(token, "([")) {
            in_brackets = true;
            tuple.size = 0;
        } else if (!in_brackets || token_is_mark(token, ",")) {
            continue;
        } else if (token->kind == TOKEN_NUMBER && tuple.size < LONGEST_TUPLE) {
            tuple.values[tuple.size++] = token_value(token);
        } else if (token_is_mark(token, ")]") && ends_in_two_pegs(&tuple) &&
                   (count == 0 || tuple.size == last->size)) {
            in_brackets = false;
            *last = tuple;
            count++;
        } else {
            return 0;
        }
    }
    return count;
}

/* [3, 2, 1] and [1, 2] could as well be the disks on a peg. */
static bool may_be_tower(const Tuple *tuple) {
    const uint64_t first = tuple->values[0];
    const uint64_t last = tuple->values[tuple->size - 1];
    return MIN(first, last) == 1 && MAX(first, last) == tuple->size &&
           (tuple->size == 2 || tuple->values[1] == 2);
}

MoveTalk tuple_talk(const Tuple *tuple, const NameStyle *naming, bool is_one_of_several,
                    TupleNumbering *numbering) {
    const uint64_t from = tuple->values[tuple->size - 2];
    const uint64_t to = tuple->values[tuple->size - 1];
    MoveTalk talk = {.move = {.from = PEG_NONE, .to = PEG_NONE}, .of_several_disks = may_be_tower(tuple)};
    if (!numbering->is_known && (is_one_of_several || !talk.of_several_disks)) {
        const Span first_name = name_span(&naming->names.pegs[0]);
        const bool may_start_at_one = span_is(first_name, "1") || !is_digit(naming->names.pegs[0].text[0]);
        numbering->is_known = true;
        numbering->first_peg = may_start_at_one && MIN(from, to) > 0 ? 1 : 0;
    }
    const uint64_t first_peg = numbering->first_peg;
    if (MIN(from, to) >= first_peg && MAX(from, to) - first_peg < naming->pegs && from != to) {
        talk.kind = TALK_TUPLE;
        talk.move.from = (uint8_t)(from - first_peg);
        talk.move.to = (uint8_t)(to - first_peg);
    }
    if (is_one_of_several) {
        talk.kind = TALK_SUSPECT;
    }
    if (tuple->size == LONGEST_TUPLE) {
        talk.move.disk = naming_disk_numbered(naming, tuple->values[0]);
    }
    return talk;
}

/* A count of moves is a number with a label before it, as in "Total moves: 7", or with a unit after it, as in
 * "solved in 7 moves", or a number alone on its line. */
#include "huger/read/notes/note_finder.h"

enum { MOST_CLOSING_WORDS = 2, OPENING_TOKENS = 16 };

static bool is_numeric(const Token *token) {
    return token->kind == TOKEN_NUMBER || token->kind == TOKEN_FIGURE;
}

/* A count that was worked out by pow() is printed as 7.0. False for any other figure. */
static bool whole_value(const Token *token, uint64_t *value) {
    if (token->kind == TOKEN_NUMBER) {
        *value = token_value(token);
        return true;
    }
    Span decimals = token->text;
    const Span whole = span_cut(&decimals, '.');
    return token->kind == TOKEN_FIGURE && span_is(without_leading_zeros(decimals), "0") &&
           span_to_number(whole, value);
}

const Token *size_find(Tokens text) {
    for (size_t i = 0; i < text.count; i++) {
        const Token *token = &text.items[i];
        if (token->kind != TOKEN_NUMBER) {
            continue;
        }
        const bool has_hyphen = i + 2 < text.count && token_is_mark(token + 1, "-"); /* "a 3-disk game" */
        const size_t unit_at = has_hyphen ? i + 2 : i + 1;
        const Senses unit = unit_at < text.count ? text.items[unit_at].senses : 0;
        const bool counts_disks = (unit & (SENSE_DISK | SENSE_DISKS)) && !(unit & SENSE_MOVES);
        const bool is_assigned_to_n =
            i >= 2 && token_is_mark(token - 1, "=") && (token[-2].senses & SENSE_SIZE);
        if (counts_disks || is_assigned_to_n) {
            return token;
        }
    }
    return NULL;
}

static bool ends_in_count(Tokens text) {
    const Token *last = &text.items[text.count - 1];
    return last->kind == TOKEN_NUMBER ||
           (text.count > 1 && last[-1].kind == TOKEN_NUMBER && (last->senses & SENSE_MOVES));
}

/* Leaves out marks at the end, and an aside after a count, as in "Total: 7 (2^3 - 1)". */
static Tokens without_ending(Tokens text) {
    for (size_t i = text.count; i > 1; i--) {
        const Tokens before = tokens_between(text, 0, i - 1);
        if (token_is_mark(&text.items[i - 1], "(") && ends_in_count(before) &&
            tokens_solid_count(tokens_between(before, 0, MIN(before.count, OPENING_TOKENS))) > 1) {
            text = before;
        }
    }
    while (text.count > 0 && !token_is_solid(&text.items[text.count - 1])) {
        text.count--;
    }
    return text;
}

/* The tokens before a number, back to the start of its clause. */
static Tokens label_of(Tokens text, size_t at) {
    size_t first = at;
    while (first > 0 && !token_is_mark(&text.items[first - 1], ",;|.")) {
        first--;
    }
    return tokens_between(text, first, at);
}

/* The 1 of "2^n - 1". */
static bool is_operand(Tokens text, size_t at) {
    if (at < 2 || !token_is_mark(&text.items[at - 1], "-+*/^")) {
        return false;
    }
    const Token *other = &text.items[at - 2];
    return other->kind == TOKEN_FIGURE || other->is_short || token_is_mark(other, ")}");
}

static bool is_harmless_word(const Token *word) {
    const Senses harmless = SENSE_MOVES | SENSE_MOVE | SENSE_TOTAL | SENSE_SHORTEST | SENSE_DISK |
                            SENSE_DISKS | SENSE_IS | SENSE_FILLER | SENSE_NARRATION | SENSES_OF_DIRECTION;
    return (word->senses & harmless) || word_is_tower(word->text) || word_goes_with_moves(word->text);
}

/* "Rejected moves", "moves left" and "moves of disk 1" count only some moves, and "total swaps" counts
 * something else. We cannot list all such words, so every word must be known to be harmless, as in "total
 * moves made". */
static bool is_of_all_moves(Tokens words) {
    /* "3 disks from A to C" is the whole game, where "to C" alone is a part of it. */
    const bool names_the_game = (tokens_senses(words) & SENSE_DISKS) != 0;
    for (size_t i = 0; i < words.count; i++) {
        const Token *token = &words.items[i];
        const bool is_a_name =
            token->is_short && i > 0 && (token[-1].senses & (SENSE_DISK | SENSE_PEG | SENSES_OF_DIRECTION));
        const bool is_unknown = token->kind == TOKEN_WORD && !token->is_short && !is_harmless_word(token);
        if (is_unknown || (is_a_name && !names_the_game)) {
            return false;
        }
    }
    return true;
}

/* A number, and the words on both sides of it. */
typedef struct {
    Tokens text;
    size_t at;
    Tokens label;
    Tokens unit;
    CountSetting setting;
} CountCandidate;

/* "7 moves", "7 total moves" or "7 moves in all"; and "7 moves were made", where that is all that the line
 * says. */
static bool read_by_unit(const CountCandidate *number, StatedCount *count) {
    const Senses unit = tokens_senses(number->unit);
    const size_t further_words = tokens_solid_count(number->unit) - 1;
    const bool may_go_on = number->at == 0 || (unit & (SENSE_TOTAL | SENSE_NARRATION));
    if ((unit & SENSE_OTHER) || further_words > (may_go_on ? MOST_CLOSING_WORDS : 0)) {
        return false;
    }
    if (unit & SENSE_MOVES) {
        count->speaks_of_the_run = is_of_all_moves(number->unit) && is_of_all_moves(number->label);
        return true;
    }
    count->in_unknown_words = true;
    return number->setting.is_after_moves && unit == 0 && !(tokens_senses(number->label) & SENSE_OTHER);
}

static bool read_by_label(const CountCandidate *number, StatedCount *count) {
    const Senses label = tokens_senses(number->label);
    const Token *before = &number->text.items[number->at - 1];
    const bool names_a_thing = (before->senses & (SENSE_DISK | SENSE_PEG | SENSE_STEP)) != 0; /* "disk 7" */
    if (names_a_thing || (label & SENSE_OTHER)) {
        return false;
    }
    const bool follows_mark = !token_is_solid(before);
    const bool may_count_disks = count->size == 0 && (label & SENSE_DISKS);
    const bool may_answer_prompt = count->size == 0 && (label & (SENSE_SIZE | SENSE_PROMPT));
    const bool is_introduced = follows_mark || (before->senses & (SENSE_IS | SENSE_MOVES));
    count->may_be_size = may_count_disks || may_answer_prompt || !is_introduced;

    const bool is_total =
        (label & (SENSE_TOTAL | SENSE_SHORTEST)) && (!may_count_disks || (label & SENSE_MOVE));
    if ((label & SENSE_MOVES) || is_total) {
        count->speaks_of_the_run = !count->may_be_size && is_of_all_moves(number->label);
        return true;
    }
    count->in_unknown_words = true;
    const bool labels_something_else =
        may_count_disks || (label & (SENSE_PROMPT | SENSE_DISK | SENSE_PEG | SENSE_STEP));
    return number->setting.is_after_moves && follows_mark && !labels_something_else;
}

static bool read_lone_number(const CountCandidate *number, StatedCount *count) {
    count->may_be_size = true;
    const bool is_short_time =
        number->text.items[number->at].kind == TOKEN_FIGURE && count->value == 0; /* "0.0" */
    return !number->setting.is_after_prompt && number->text.count == 1 && !is_short_time;
}

/* Times and averages are written with a point too, so 7.0 needs a word for moves, and is sure only as a
 * total. */
static bool read_with_point(const CountCandidate *number, StatedCount *count) {
    const Senses label = tokens_senses(number->label);
    if (count->in_unknown_words || !((label | tokens_senses(number->unit)) & SENSE_MOVES)) {
        return false;
    }
    count->in_unknown_words = !(label & (SENSE_TOTAL | SENSE_SHORTEST));
    count->speaks_of_the_run &= !count->in_unknown_words;
    return true;
}

/* Reads the last number of the text. False where that is no count of moves. */
static bool read_last_number(Tokens line, CountSetting setting, StatedCount *count) {
    const Tokens text = without_ending(line);
    size_t end = text.count;
    while (end > 0 && !is_numeric(&text.items[end - 1])) {
        end--;
    }
    *count = (StatedCount){.of_shortest = (tokens_senses(line) & SENSE_SHORTEST) != 0};
    if (end == 0 || !whole_value(&text.items[end - 1], &count->value)) {
        return false;
    }
    const CountCandidate number = {.text = text,
                                   .at = end - 1,
                                   .label = label_of(text, end - 1),
                                   .unit = tokens_between(text, end, text.count),
                                   .setting = setting};
    const Token *token = &text.items[number.at];
    const Token *size = size_find(text);
    if (token == size || is_operand(text, number.at)) {
        return false;
    }
    count->is_negative = token->text.data[0] == '-';
    count->size = size != NULL ? token_value(size) : 0;
    if (tokens_solid_count(text) == 1) {
        const bool starts_a_list = line.count > 1 && token_is_mark(&line.items[1], ",|-");
        return !starts_a_list && read_lone_number(&number, count);
    }
    const bool is_count =
        number.unit.count > 0 ? read_by_unit(&number, count) : read_by_label(&number, count);
    return is_count && (token->kind == TOKEN_NUMBER || read_with_point(&number, count));
}

/* "It takes 7 moves to do that." A sentence with several counts works something out, and is left alone. */
static bool read_from_prose(Tokens text, CountSetting setting, StatedCount *count) {
    if (tokens_senses(text) & (SENSE_DOUBT | SENSE_PROMPT)) {
        return false;
    }
    size_t counts = 0;
    size_t end = 0;
    for (size_t i = 1; i < text.count; i++) {
        if (text.items[i - 1].kind == TOKEN_NUMBER && (text.items[i].senses & SENSE_MOVES)) {
            counts++;
            end = i + 1;
        }
    }
    if (counts != 1 || !read_last_number(tokens_between(text, 0, end), setting, count)) {
        return false;
    }
    count->speaks_of_the_run = false;
    return true;
}

/* A buggy program prints "Total moves: None", "Total moves: {count}" or "Total moves: 7.5". */
static bool read_broken_count(Tokens line, StatedCount *count) {
    const Tokens text = without_ending(line);
    if (text.count < 2) {
        return false;
    }
    const Token *value = &text.items[text.count - 1];
    const Tokens label = label_of(text, text.count - 1);
    const bool is_unset = (value->senses & SENSE_UNSET) && !value->is_short;
    const bool is_power = span_count(value->text, '^') > 0;
    const bool is_no_count = is_unset || (value->kind == TOKEN_FIGURE && !is_power);
    *count = (StatedCount){.is_no_number = true};
    return is_no_count && token_is_mark(value - 1, ":=") && (tokens_senses(label) & SENSE_MOVES) &&
           is_of_all_moves(label);
}

/* True where the text goes on to another matter after this number, as it does in "Moves: 7, time: 2 ms". It
 * does not in "Moves: 2 * 3 + 1", "Moves: 1 to 3" or "Steps: 1. Lift the top disk". */
static bool another_matter_follows(Tokens text, size_t at) {
    size_t next = at + 1;
    while (next < text.count && text.items[next].kind == TOKEN_MARK) {
        next++;
    }
    if (next == text.count || text.items[next].kind != TOKEN_WORD) {
        return false;
    }
    const Token *word = &text.items[next];
    const bool is_label = next + 1 < text.count && token_is_mark(word + 1, ":=");
    const bool starts_a_list = span_is(text.items[at].text, "1") && token_is_mark(&text.items[at + 1], ".)");
    const Senses goes_with_number =
        SENSE_DISK | SENSE_DISKS | SENSE_PEG | SENSE_MOVES | SENSE_TO | SENSE_FROM;
    return is_label || (!word->is_short && !(word->senses & goes_with_number) && !starts_a_list);
}

/* The length of the first part of the text that ends in a labelled count, and is followed by more; or 0. */
static size_t labelled_part_length(Tokens text) {
    Senses label = 0;
    for (size_t at = 1; at < text.count; at++) {
        const Token *before = &text.items[at - 1];
        label = token_is_mark(before, ",;|.") ? 0 : label | before->senses;
        const bool is_introduced = token_is_mark(before, ":=") || (before->senses & SENSE_IS);
        const bool is_size =
            at >= 2 && (before[-1].senses & (SENSE_SIZE | SENSE_DISKS)) && !(before[-1].senses & SENSE_MOVES);
        if (is_numeric(&text.items[at]) && is_introduced && (label & SENSE_MOVES) && !is_size &&
            another_matter_follows(text, at)) {
            return at + 1;
        }
    }
    return 0;
}

size_t counts_find(Tokens line, CountSetting setting, StatedCount counts[MAX_COUNTS_IN_NOTE]) {
    size_t found = 0;
    Tokens rest = line;
    while (found + 1 < MAX_COUNTS_IN_NOTE) {
        const size_t length = labelled_part_length(rest);
        if (length == 0) {
            break;
        }
        if (read_last_number(tokens_between(rest, 0, length), setting, &counts[found])) {
            found++;
        }
        rest = tokens_between(rest, length, rest.count);
        setting.is_after_moves =
            false; /* Beside a count in known words, unknown ones label something else. */
    }
    if (read_last_number(rest, setting, &counts[found]) || read_from_prose(rest, setting, &counts[found]) ||
        read_broken_count(rest, &counts[found])) {
        found++;
    }
    const Token *size = found > 0 ? size_find(line) : NULL;
    for (size_t i = 0; i < found && size != NULL; i++) {
        if (counts[i].size == 0) {
            counts[i].size = token_value(size);
        }
    }
    return found;
}

#include "wording.h"

#include "naming.h"
#include "words.h"

void wording_tally_pegs(const Wording *wording, Tally *pegs) {
    for (size_t i = 0; i < wording->group.count && i < SAMPLED_ROWS; i++) {
        const Token *row = wording->group.rows[i].tokens;
        if (wording->from != NO_COLUMN) {
            tally_add(pegs, without_leading_zeros(row[wording->from].text), 1);
        }
        tally_add(pegs, without_leading_zeros(row[wording->to].text), 1);
    }
}

static bool is_helper(const Columns *columns, size_t at, const Wording *wording, const Tally *pegs) {
    const Column *column = &columns->columns[at];
    if (wording->from == NO_COLUMN || column->noun == CUE_DISK || column->noun == CUE_STEP) {
        return false;
    }
    const size_t clashes =
        columns_agreement(columns, at, wording->from) + columns_agreement(columns, at, wording->to);
    const bool like_a_peg = 10 * column_rows_among(column, pegs) >= 8 * columns->rows ||
                            (columns->rows < 3 && naming_are_neighbours(column->usual, pegs->values[0]));
    if (column->direction == CUE_VIA) {
        return like_a_peg ||
               (!column->numeric && (column->is_short || word_is(column->usual, WORD_PEG_NAME)));
    }
    /* Too few rows cannot tell a third peg from a disk's number. */
    return like_a_peg && (column->varies || columns->rows < 3) && 4 * clashes <= columns->rows &&
           (!column->numeric || (columns->rows > 3 && !columns_are_bare(columns)));
}

/* Part of a time, a date or a decimal. */
static bool is_in_figure(const Columns *columns, size_t at) {
    const Token *row = columns->group.rows[0].tokens;
    const bool joined_before =
        at >= 2 && token_is_mark(&row[at - 1], "./") && !row[at].spaced && row[at - 2].kind == TOKEN_NUMBER;
    const bool joined_after = at + 2 < columns->count && token_is_mark(&row[at + 1], "./") &&
                              !row[at + 2].spaced && row[at + 2].kind == TOKEN_NUMBER &&
                              columns->columns[at + 2].noun == CUE_NONE;
    const bool clock = row[at].text.size == 2 &&
                       ((at > 0 && token_is_mark(&row[at - 1], ":-") && !row[at].spaced) ||
                        (at + 2 < columns->count && token_is_mark(&row[at + 1], ":") && !row[at + 2].spaced));
    return joined_before || joined_after || clock;
}

static bool is_a_disk_name(const Names *names, Span word) {
    return names_find_disk(names, PUZZLE_HUGER, word) != DISK_UNKNOWN ||
           names_find_disk(names, PUZZLE_HANOI, word) != DISK_UNKNOWN;
}

/* How likely a column is to name the disk; 0 for not at all. */
static int weigh_disk(const Columns *columns, size_t at, const Wording *wording, const Names *names) {
    const Column *column = &columns->columns[at];
    const bool cued = column->noun == CUE_DISK;
    if (column->is_mark || (column->noun != CUE_NONE && !cued)) {
        return 0;
    }
    if (cued && !column->varies && columns->rows >= 3 && word_is(column->usual, WORD_UNSET)) {
        return 2;
    }
    if (!column->is_short) {
        /* A solution of 2^n - 1 moves names n disks. With fewer, the word is wording, such as "small". */
        const bool enough =
            (UINT64_C(1) << column->tally.distinct) > columns->rows && column->tally.distinct < MAX_TALLIED;
        return is_a_disk_name(names, column->usual) || (cued && column->varies && enough) ? 3 : 0;
    }
    if (cued) {
        return column->numeric || column->varies || is_upper(column->usual.data[0]) ? 6 + column->varies : 0;
    }
    uint64_t value = 0;
    if (column->counts_up || is_in_figure(columns, at) ||
        (span_to_number(column->usual, &value) && value > MAX_DISKS)) {
        return 0;
    }
    if (column->varies) {
        const bool likely =
            column->numeric || starts_with_a_digit(column->usual) || is_upper(column->usual.data[0]);
        return likely || is_a_disk_name(names, column->usual) ? 4 : 0;
    }
    /* A number that never changes is still a disk where it stands right by the pegs. */
    const size_t first_peg = wording->from < wording->to ? wording->from : wording->to;
    const bool assigned = at >= 2 && span_is(columns->columns[at - 2].usual, "n");
    const bool index = at == 1 && span_is(columns->columns[0].usual, "[") && at + 1 < columns->count &&
                       span_is(columns->columns[at + 1].usual, "]"); /* R prints [1] before everything */
    return column->numeric && !assigned && !index &&
                   (at < first_peg ? first_peg - at <= 4 : columns->rows < 3)
               ? 1
               : 0;
}

static void assign_roles(const Columns *columns, const Tally *known, const Names *names, Wording *wording) {
    Tally pegs = *known;
    wording_tally_pegs(wording, &pegs);
    int best_disk = 0;
    bool has_step = false;
    for (size_t i = 0; i < columns->count; i++) {
        const Column *column = &columns->columns[i];
        wording->roles[i] = column->varies ? ROLE_ANY : ROLE_WORDING;
        if (i == wording->from || i == wording->to) {
            wording->roles[i] = i == wording->from ? ROLE_FROM : ROLE_TO;
        } else if (!column->is_mark && is_helper(columns, i, wording, &pegs)) {
            wording->roles[i] = ROLE_HELPER;
            wording->has_helper = true;
        } else if (!has_step && column->numeric && column->noun != CUE_DISK &&
                   (column->counts_up || column->noun == CUE_STEP)) {
            wording->roles[i] = ROLE_STEP;
            has_step = true;
        } else {
            const int weight = weigh_disk(columns, i, wording, names);
            wording->disk = weight > 0 && weight >= best_disk ? i : wording->disk;
            best_disk = weight > best_disk ? weight : best_disk;
        }
    }
    if (wording->disk != NO_COLUMN) {
        wording->roles[wording->disk] = ROLE_DISK;
        wording->disk_cued = columns->columns[wording->disk].noun == CUE_DISK;
    }
    for (size_t i = 0; i < columns->count; i++) {
        wording->loose_words += wording->roles[i] == ROLE_ANY && !columns->columns[i].numeric;
    }
}

/* "Move disk 1 to C". */
static bool find_lone_target(const Columns *columns, size_t *target) {
    bool has_disk = false;
    for (size_t i = 0; i < columns->count; i++) {
        const Column *column = &columns->columns[i];
        const bool arrow =
            i > 0 && columns->columns[i - 1].is_mark && arrow_direction(columns->columns[i - 1].usual) > 0;
        if (column->direction == CUE_FROM && column_is_open(column)) {
            return false;
        }
        if (has_disk && column_is_open(column) && (column->direction == CUE_TO || arrow) &&
            column->tally.distinct <= MAX_PEGS) {
            *target = i;
            return true;
        }
        has_disk = has_disk ||
                   (column->numeric && !column->counts_up && (column->noun == CUE_DISK || column->varies));
    }
    return false;
}

Wording wording_fit(const Columns *columns, const Tally *known_pegs, const Names *names) {
    Wording wording = {columns->group, .from = NO_COLUMN, .disk = NO_COLUMN};
    PegPair pair = {.from = NO_COLUMN, .cued = true};
    if (!peg_pair_find(columns, known_pegs, &pair) && !find_lone_target(columns, &pair.to)) {
        return wording;
    }
    wording.from = pair.from;
    wording.to = pair.to;
    wording.cued = pair.cued;
    assign_roles(columns, known_pegs, names, &wording);
    const Row *row = &columns->group.rows[columns->rows / 2];
    wording.narrates = tokens_narrate(row->tokens, row->count) ||
                       tokens_narrate(columns->group.rows->tokens, row->count) ||
                       (columns->rows == 1 && token_is_mark(&row->tokens[row->count - 1], ":?"));
    wording.ambiguous = pair.ambiguous || (wording.has_helper && columns_are_bare(columns));
    wording.is_move = wording.from != NO_COLUMN || wording.disk != NO_COLUMN;
    return wording;
}

/* Leaves out what varies for no known reason at either end, and all that lies beyond it. */
static void trim(const Wording *wording, size_t *first, size_t *end) {
    const Token *row = wording->group.rows[0].tokens;
    bool telling = false;
    size_t first_field = *end;
    size_t last_field = 0;
    for (size_t i = 0; i < *end; i++) {
        if (wording->roles[i] <= ROLE_DISK) {
            first_field = i < first_field ? i : first_field;
            last_field = i;
        }
    }
    for (size_t i = first_field; i <= last_field; i++) {
        telling = telling || (wording->roles[i] == ROLE_WORDING && !token_is_mark(&row[i], ",;|-:."));
    }
    for (size_t i = *end; telling && i-- > 0;) {
        if (wording->roles[i] == ROLE_ANY && i > last_field) {
            *end = i;
        } else if (wording->roles[i] == ROLE_ANY && i < first_field && *first == 0) {
            *first = i + 1;
        }
    }
}

bool wording_to_pattern(const Wording *wording, PatternUse use, Pattern *pattern) {
    static const char *const FIELDS[] = {[ROLE_FROM] = "{from}", [ROLE_TO] = "{to}", [ROLE_DISK] = "{disk}",
                                         [ROLE_STEP] = "{step}", [ROLE_ANY] = "{*}", [ROLE_HELPER] = "{*}"};
    const Row *row = &wording->group.rows[wording->group.count / 2];
    size_t first = 0;
    size_t end = row->count;
    if (use == PATTERN_MOVE) {
        trim(wording, &first, &end);
    }
    Buffer text = {0};
    for (size_t i = first; i < end; i++) {
        const Token *token = &row->tokens[i];
        const Role role =
            use == PATTERN_SKIP && wording->roles[i] == ROLE_DISK ? ROLE_ANY : wording->roles[i];
        buffer_text(&text, i == first || !token->spaced                                       ? ""
                           : token->starts_line && !token_is_mark(&row->tokens[first], "[({") ? "\\n"
                                                                                              : " ");
        if (token_is_mark(token, "{") && i + 2 < end && token_is_mark(token + 2, "}")) {
            buffer_text(&text, "\\x7b"); /* or it would open a field */
        } else if (role == ROLE_WORDING) {
            pattern_add_wording(&text, token->text);
        } else {
            buffer_text(&text, FIELDS[role]);
        }
    }
    Buffer why = {0};
    const bool fine = pattern_parse(buffer_span(&text), use, pattern, &why);
    buffer_free(&text);
    buffer_free(&why);
    return fine;
}

#include "row_wording.h"

#include "huger/read/names/naming.h"

/* With more, the rows share a length and no wording, and matching them is slow. */
enum { MOST_WILDCARDS = 8 };

static bool is_helper(const Columns *columns, size_t at, const RowWording *wording) {
    const Column *column = &columns->items[at];
    const size_t rows = columns->group.count;
    if (wording->pegs.from == NO_COLUMN ||
        (column->noun != 0 && (column->numeric || column->noun != SENSE_OTHER)) ||
        !token_is_solid(&column->token)) {
        return false;
    }
    const bool fixed =
        rows < 3 || (!columns->items[wording->pegs.from].varies && !columns->items[wording->pegs.to].varies);
    const size_t clashes =
        columns_agreement(columns, at, wording->pegs.from) + columns_agreement(columns, at, wording->pegs.to);
    const bool like_a_peg =
        10 * tally_among(&column->tally, &wording->peg_names) >= 8 * rows ||
        (fixed && naming_are_neighbours(column->token.text, wording->peg_names.values[0]));
    if (column->direction == SENSE_VIA) {
        return like_a_peg || (!column->numeric && (column->token.is_short ||
                                                   (column->token.senses & (SENSES_OF_ROLE | SENSE_PLACE))));
    }
    /* Too few rows cannot tell a third peg from a disk's number. */
    return like_a_peg && (column->varies || fixed) && 4 * clashes <= rows &&
           (!column->numeric || (rows > 3 && !wording->bare) ||
            (rows > 1 && !column->varies && !wording->pegs.cued));
}

/* How surely a column names the disk; 0 for not at all. */
static int disk_rank(const Columns *columns, size_t at, const RowWording *wording, const Names *names) {
    const Column *column = &columns->items[at];
    const Token *token = &column->token;
    const size_t rows = columns->group.count;
    const bool cued = column->noun == SENSE_DISK;
    if (!token_is_solid(token) || (column->noun != 0 && !cued)) {
        return 0;
    }
    if (cued && (token->kind == TOKEN_FIGURE || (rows >= 3 && (token->senses & SENSE_UNSET)) ||
                 (token->is_short && (column->numeric || column->varies || is_upper(token->text.data[0]))))) {
        return 5;
    }
    const bool named = names_find_disk(names, PUZZLE_HUGER, token->text) != DISK_UNKNOWN ||
                       names_find_disk(names, PUZZLE_HANOI, token->text) != DISK_UNKNOWN;
    if (!token->is_short) {
        /* A solution of 2^n - 1 moves names n disks. With fewer, the word is wording. */
        const bool enough = column->varies && column->tally.distinct < MAX_TALLIED &&
                            (UINT64_C(2) << column->tally.distinct) > rows + 1;
        const bool surely = cued || (token->senses & SENSE_RANK) ||
                            (column->like_disks && rows >= 7 && column->tally.distinct > 2);
        return token->kind == TOKEN_WORD && token->text.size > 1 &&
                       (named || (enough && surely &&
                                  !(token->senses & SENSE_PLACE && !(token->senses & SENSE_RANK) && !cued)))
                   ? 2
                   : 0;
    }
    if (column->counts || (column->numeric && token_value(token) > MAX_DISKS)) {
        return 0;
    }
    if (column->varies) {
        return column->numeric || is_upper(token->text.data[0]) || named ? 3 + column->like_disks : 0;
    }
    /* A number that never changes is still a disk where it stands by the pegs; but R prints [1] before all.
     */
    const size_t first_peg = MIN(wording->pegs.from, wording->pegs.to);
    const bool index = at == 1 && token_is_mark(&column[-1].token, "[") && at + 2 < first_peg &&
                       token_is_mark(&column[1].token, "]");
    const bool size = at >= 2 && (column[-2].token.senses & SENSE_SIZE);
    return column->numeric && !index && !size && (at < first_peg ? first_peg - at <= 4 : rows < 3);
}

/* A column that gives one of the move's own pegs again. */
static bool repeats_a_peg(const Columns *columns, size_t at, PegColumns pegs) {
    const Column *column = &columns->items[at];
    const size_t rows = columns->group.count;
    return pegs.from != NO_COLUMN && at > MAX(pegs.from, pegs.to) && column->varies && column->noun == 0 &&
           (!column->numeric || column->direction != 0) &&
           2 * MAX(columns_agreement(columns, at, pegs.from), columns_agreement(columns, at, pegs.to)) > rows;
}

static void assign_roles(const Columns *columns, const Names *names, RowWording *wording) {
    size_t disk = NO_COLUMN;
    int best = 0;
    bool has_step = false;
    for (size_t i = 0; i < wording->length; i++) {
        const Column *column = &columns->items[i];
        const bool amount =
            column->noun == SENSE_OTHER && !column->varies && span_is(column->token.text, "1");
        wording->roles[i] = column->varies || (column->numeric && !amount) ? PIECE_ANY : PIECE_WORDING;
        if (i == wording->pegs.from || i == wording->pegs.to) {
            wording->roles[i] = i == wording->pegs.from ? PIECE_FROM : PIECE_TO;
        } else if (repeats_a_peg(columns, i, wording->pegs)) {
            wording->length = MAX(wording->pegs.from, wording->pegs.to) + 1;
        } else if (is_helper(columns, i, wording)) {
            wording->roles[i] = PIECE_ANY;
            wording->has_helper = true;
        } else if (!has_step && column->token.kind == TOKEN_NUMBER && column->noun != SENSE_DISK &&
                   (column->counts || column->noun == SENSE_STEP)) {
            wording->roles[i] = PIECE_STEP;
            has_step = true;
        } else {
            const int rank = disk_rank(columns, i, wording, names);
            /* "Lift disk 1 ... drop disk 1" names it twice. */
            wording->roles[i] =
                rank == 5 && best == 5 && 2 * columns_agreement(columns, i, disk) > columns->group.count
                    ? PIECE_DISK
                    : wording->roles[i];
            disk = rank > best || (rank == best && rank > 0 && rank < 5) ? i : disk;
            best = MAX(best, rank);
        }
    }
    if (disk < wording->length) {
        wording->roles[disk] = PIECE_DISK;
        wording->disk_names = columns->items[disk].tally;
    }
}

RowWording wording_fit(const Columns *columns, const Tally *known_pegs, const Names *names) {
    RowWording wording = {columns->group, peg_columns_find(columns, known_pegs), .length = columns->count};
    if (wording.pegs.to == NO_COLUMN) {
        return wording;
    }
    if (wording.pegs.from != NO_COLUMN) {
        wording.peg_names = columns->items[wording.pegs.from].tally;
    }
    tally_merge(&wording.peg_names, &columns->items[wording.pegs.to].tally);
    wording.bare = columns_are_bare(columns);
    assign_roles(columns, names, &wording);
    const Tokens row = columns->group.rows[columns->group.count / 2].tokens;
    wording.narrates = tokens_narrate(row) || (tokens_senses(row) & SENSE_DOUBT) ||
                       (columns->group.count == 1 && token_is_mark(&row.items[row.count - 1], ":?"));
    wording.pegs.ambiguous |= wording.has_helper && wording.bare;
    wording.pegs.to =
        wording.pegs.from == NO_COLUMN && wording.disk_names.distinct == 0 ? NO_COLUMN : wording.pegs.to;
    return wording;
}

/* Leaves out words that vary for no known reason at either end, and all that lies beyond them. */
static void trim(const RowWording *wording, Tokens row, size_t *first, size_t *end) {
    size_t first_field = *end;
    size_t last_field = 0;
    for (size_t i = 0; i < *end; i++) {
        first_field = wording->roles[i] <= PIECE_DISK ? MIN(first_field, i) : first_field;
        last_field = wording->roles[i] <= PIECE_DISK ? i : last_field;
    }
    bool telling = false;
    for (size_t i = first_field; i <= last_field; i++) {
        telling |= wording->roles[i] == PIECE_WORDING && !token_is_mark(&row.items[i], ",;|-:.");
    }
    for (size_t i = *end; telling && i-- > 0;) {
        const bool loose = wording->roles[i] == PIECE_ANY && row.items[i].kind == TOKEN_WORD &&
                           !row.items[i].is_short &&
                           tally_among(&(Tally){{row.items[i].text}, {1}, 1}, &wording->peg_names) == 0;
        *end = loose && i > last_field ? i : *end;
        *first = loose && i < first_field && *first == 0 ? i + 1 : *first;
    }
}

bool wording_to_pattern(const RowWording *wording, Pattern *pattern) {
    const Tokens row = wording->group.rows[wording->group.count / 2].tokens;
    size_t first = 0;
    size_t end = wording->length;
    trim(wording, row, &first, &end);
    size_t wildcards = 0;
    for (size_t i = first; i < end; i++) {
        wildcards += wording->roles[i] == PIECE_ANY;
    }
    if (wildcards > MOST_WILDCARDS) {
        return false;
    }
    Buffer text = {0};
    for (size_t i = first; i < end; i++) {
        const Token *token = &row.items[i];
        buffer_text(&text, i == first || !token->spaced ? "" : token->starts_line ? "\\n" : " ");
        if (wording->roles[i] == PIECE_WORDING) {
            pattern_add_wording(&text, token->text);
        } else {
            buffer_text(&text, PATTERN_FIELDS[wording->roles[i]]);
        }
    }
    Buffer why = {0};
    const bool fine = pattern_parse(buffer_span(&text), PATTERN_MOVE, pattern, &why);
    buffer_free(&text);
    buffer_free(&why);
    return fine;
}

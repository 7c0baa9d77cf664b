#include "row_wording.h"

#include "huger/read/names/series.h"

/* With more, the rows share a length and no wording, and matching them is slow. */
enum { MOST_WILDCARDS = 8 };
enum { ROWS_OF_THREE_DISKS = 7, MOST_COLUMNS_FROM_DISK_TO_PEG = 4 };

/* How surely a column names the disk, from the least sure. */
typedef enum {
    DISK_RULED_OUT,
    DISK_FIXED_NUMBER,  /* a number that never changes, beside the pegs */
    DISK_WORD,          /* words such as "small" */
    DISK_VARYING_NAME,  /* numbers or letters that change */
    DISK_RHYTHMIC_NAME, /* the same, with one of them in every other row */
    DISK_LABELLED       /* after a word for "disk" */
} DiskEvidence;

/* True for the third peg of a row such as "hanoi(2, A, C, B)" or "A to C via B". */
static bool is_helper(const Columns *columns, size_t at, const RowWording *wording) {
    const Column *column = &columns->items[at];
    const Token *token = &column->token;
    const PegColumns pegs = wording->pegs;
    const size_t rows = columns->group.count;
    /* A word such as "pegs" or "level" says what a number is, but may stand before a name by chance. */
    const bool has_other_noun = column->noun == SENSE_OTHER ? column->numeric : column->noun != 0;
    if (!row_wording_names_source(wording) || !token_is_solid(token) || has_other_noun) {
        return false;
    }
    const bool pegs_are_fixed =
        rows < FEW_ROWS || (!columns->items[pegs.from].varies && !columns->items[pegs.to].varies);
    const bool holds_peg_names = 10 * tally_among(&column->tally, &wording->peg_names) >= 8 * rows;
    const bool looks_like_peg =
        holds_peg_names ||
        (pegs_are_fixed && series_are_neighbours(token->text, wording->peg_names.values[0]));
    if (column->direction == SENSE_VIA) {
        const bool could_be_name = token->is_short || (token->senses & (SENSES_OF_ROLE | SENSE_PLACE));
        return looks_like_peg || (!column->numeric && could_be_name);
    }
    const size_t clashes =
        columns_agreement(columns, at, pegs.from) + columns_agreement(columns, at, pegs.to);
    const bool is_always_the_third = (column->varies || pegs_are_fixed) && 4 * clashes <= rows;
    if (!looks_like_peg || !is_always_the_third) {
        return false;
    }
    /* A number could as well be the disk's, unless there are rows enough to tell. */
    const bool has_rows_enough = rows > FEW_ROWS && !wording->is_bare;
    const bool is_fixed_argument = rows > 1 && !column->varies && !pegs.has_cue;
    return !column->numeric || has_rows_enough || is_fixed_argument;
}

static bool is_configured_disk(const Names *names, Span name) {
    return names_find_disk(names, PUZZLE_HUGER, name) != DISK_UNKNOWN ||
           names_find_disk(names, PUZZLE_HANOI, name) != DISK_UNKNOWN;
}

/* What follows "disk" is its name, even where a program printed "{n}" or "None" by mistake. */
static bool is_labelled_disk(const Column *column, size_t rows) {
    const Token *token = &column->token;
    const bool is_unfilled =
        token->kind == TOKEN_FIGURE || (rows >= FEW_ROWS && (token->senses & SENSE_UNSET));
    const bool is_name =
        token->is_short && (column->numeric || column->varies || is_upper(token->text.data[0]));
    return column->noun == SENSE_DISK && (is_unfilled || is_name);
}

static bool are_words_for_disks(const Column *column, size_t rows, const Names *names) {
    const Token *token = &column->token;
    if (token->kind != TOKEN_WORD || token->text.size == 1) {
        return false;
    }
    if (is_configured_disk(names, token->text)) {
        return true;
    }
    /* A solution of 2^n - 1 moves names n disks. Fewer words than that are only a varying wording. */
    const size_t words = column->tally.distinct;
    const bool are_enough = column->varies && words < MAX_TALLIED && (UINT64_C(2) << words) > rows + 1;
    if (!are_enough) {
        return false;
    }
    if (column->noun == SENSE_DISK || (token->senses & SENSE_RANK)) {
        return true;
    }
    return column->like_disks && rows >= ROWS_OF_THREE_DISKS && words > 2 && !(token->senses & SENSE_PLACE);
}

/* A number that never changes is still the disk where it stands by the pegs. */
static bool is_fixed_disk_number(const Columns *columns, size_t at, PegColumns pegs) {
    const Column *column = &columns->items[at];
    const size_t first_peg = MIN(pegs.from, pegs.to);
    /* R prints "[1]" before every line. */
    const bool is_r_index = at == 1 && at + 2 < first_peg && token_is_mark(&column[-1].token, "[") &&
                            token_is_mark(&column[1].token, "]");
    const bool is_game_size = at >= 2 && (column[-2].token.senses & SENSE_SIZE);
    if (!column->numeric || is_r_index || is_game_size) {
        return false;
    }
    if (at < first_peg) {
        return first_peg - at <= MOST_COLUMNS_FROM_DISK_TO_PEG;
    }
    return columns->group.count < FEW_ROWS;
}

static DiskEvidence disk_evidence(const Columns *columns, size_t at, PegColumns pegs, const Names *names) {
    const Column *column = &columns->items[at];
    const Token *token = &column->token;
    const size_t rows = columns->group.count;
    const bool has_other_noun = column->noun != 0 && column->noun != SENSE_DISK;
    if (!token_is_solid(token) || has_other_noun) {
        return DISK_RULED_OUT;
    }
    if (is_labelled_disk(column, rows)) {
        return DISK_LABELLED;
    }
    if (!token->is_short) {
        return are_words_for_disks(column, rows, names) ? DISK_WORD : DISK_RULED_OUT;
    }
    if (column->counts || (column->numeric && token_value(token) > MAX_DISKS)) {
        return DISK_RULED_OUT;
    }
    if (!column->varies) {
        return is_fixed_disk_number(columns, at, pegs) ? DISK_FIXED_NUMBER : DISK_RULED_OUT;
    }
    if (column->numeric || is_upper(token->text.data[0]) || is_configured_disk(names, token->text)) {
        return column->like_disks ? DISK_RHYTHMIC_NAME : DISK_VARYING_NAME;
    }
    return DISK_RULED_OUT;
}

/* True for a later column that gives one of the move's own pegs again, as in "A -> C, so C has 2". */
static bool repeats_a_peg(const Columns *columns, size_t at, PegColumns pegs) {
    const Column *column = &columns->items[at];
    if (pegs.from == NO_COLUMN || at <= MAX(pegs.from, pegs.to)) {
        return false;
    }
    const bool could_be_peg =
        column->varies && column->noun == 0 && (!column->numeric || column->direction != 0);
    if (!could_be_peg) {
        return false;
    }
    const size_t repeats =
        MAX(columns_agreement(columns, at, pegs.from), columns_agreement(columns, at, pegs.to));
    return 2 * repeats > columns->group.count;
}

static bool is_step(const Column *column) {
    return column->token.kind == TOKEN_NUMBER && column->noun != SENSE_DISK &&
           (column->counts || column->noun == SENSE_STEP);
}

/* A column with no part in the move must stay as it is, unless it varies or is a number that might. */
static PieceKind role_of_leftover(const Column *column) {
    const bool is_amount_of_one = column->noun == SENSE_OTHER && span_is(column->token.text, "1");
    return column->varies || (column->numeric && !is_amount_of_one) ? PIECE_ANY : PIECE_WORDING;
}

/* The column that is most likely the disk, so far. */
typedef struct {
    size_t at;
    DiskEvidence evidence;
} DiskColumn;

/* Of equals, the first labelled column is the disk, or else the last: a step tends to come before it. */
static void consider_as_disk(const Columns *columns, size_t at, const Names *names, RowWording *wording,
                             DiskColumn *best) {
    const DiskEvidence evidence = disk_evidence(columns, at, wording->pegs, names);
    if (evidence == DISK_RULED_OUT || evidence < best->evidence) {
        return;
    }
    if (best->evidence != DISK_LABELLED) {
        *best = (DiskColumn){at, evidence};
    } else if (2 * columns_agreement(columns, at, best->at) > columns->group.count) {
        /* "Lift disk 1 ... drop disk 1" names it twice. */
        wording->roles[at] = PIECE_DISK;
    }
}

static void assign_roles(const Columns *columns, const Names *names, RowWording *wording) {
    const PegColumns pegs = wording->pegs;
    DiskColumn disk = {NO_COLUMN, DISK_RULED_OUT};
    bool has_step = false;
    for (size_t i = 0; i < wording->length; i++) {
        if (i == pegs.from) {
            wording->roles[i] = PIECE_FROM;
        } else if (i == pegs.to) {
            wording->roles[i] = PIECE_TO;
        } else if (repeats_a_peg(columns, i, pegs)) {
            wording->length = MAX(pegs.from, pegs.to) + 1;
        } else if (is_helper(columns, i, wording)) {
            wording->roles[i] = PIECE_ANY;
            wording->names_helper = true;
        } else if (!has_step && is_step(&columns->items[i])) {
            wording->roles[i] = PIECE_STEP;
            has_step = true;
        } else {
            wording->roles[i] = (uint8_t)role_of_leftover(&columns->items[i]);
            consider_as_disk(columns, i, names, wording, &disk);
        }
    }
    if (disk.at < wording->length) {
        wording->roles[disk.at] = PIECE_DISK;
        wording->disk_names = columns->items[disk.at].tally;
    }
}

/* The first and last rows of a group are the most likely to be a title or a summary. */
static Tokens typical_row(Group group) {
    return group.rows[group.count / 2].tokens;
}

static bool narrates(Group group) {
    const Tokens row = typical_row(group);
    const bool is_lone_heading = group.count == 1 && token_is_mark(&row.items[row.count - 1], ":?");
    return tokens_narrate(row) || (tokens_senses(row) & SENSE_DOUBT) || is_lone_heading;
}

RowWording row_wording_fit(const Columns *columns, const Tally *known_pegs, const Names *names) {
    RowWording wording = {
        .group = columns->group, .pegs = peg_columns_find(columns, known_pegs), .length = columns->count};
    if (!row_wording_tells_move(&wording)) {
        return wording;
    }
    if (row_wording_names_source(&wording)) {
        wording.peg_names = columns->items[wording.pegs.from].tally;
    }
    tally_merge(&wording.peg_names, &columns->items[wording.pegs.to].tally);
    wording.is_bare = columns_are_bare(columns);
    assign_roles(columns, names, &wording);
    wording.narrates = narrates(columns->group);
    /* Nothing says which of "A B C" is the helper. */
    wording.pegs.is_ambiguous |= wording.names_helper && wording.is_bare;
    if (!row_wording_names_source(&wording) && !row_wording_names_disk(&wording)) {
        wording.pegs.to = NO_COLUMN;
    }
    return wording;
}

/* Some neighbouring columns. */
typedef struct {
    size_t first;
    size_t end;
} ColumnRange;

/* From the first column that names a peg or the disk, to the last. */
static ColumnRange named_range(const RowWording *wording) {
    ColumnRange range = {wording->length, 0};
    for (size_t i = 0; i < wording->length; i++) {
        if (piece_is_name(wording->roles[i])) {
            range.first = MIN(range.first, i);
            range.end = i + 1;
        }
    }
    return range;
}

static bool has_telling_wording(const RowWording *wording, Tokens row, ColumnRange range) {
    for (size_t i = range.first; i < range.end; i++) {
        if (wording->roles[i] == PIECE_WORDING && !token_is_mark(&row.items[i], BARE_SEPARATORS)) {
            return true;
        }
    }
    return false;
}

/* True for a word that varies for no known reason, as a cheer or a comment does. */
static bool is_loose_word(const RowWording *wording, Tokens row, size_t at) {
    const Token *token = &row.items[at];
    return wording->roles[at] == PIECE_ANY && token->kind == TOKEN_WORD && !token->is_short &&
           !tally_has(&wording->peg_names, token->text);
}

/* Where the wording among the names is enough to know a move by, the pattern stops short of any loose word.
 */
static ColumnRange range_for_pattern(const RowWording *wording, Tokens row) {
    ColumnRange range = named_range(wording);
    if (!has_telling_wording(wording, row, range)) {
        return (ColumnRange){0, wording->length};
    }
    while (range.first > 0 && !is_loose_word(wording, row, range.first - 1)) {
        range.first--;
    }
    while (range.end < wording->length && !is_loose_word(wording, row, range.end)) {
        range.end++;
    }
    return range;
}

bool row_wording_to_pattern(const RowWording *wording, Pattern *pattern) {
    const Tokens row = typical_row(wording->group);
    const ColumnRange range = range_for_pattern(wording, row);
    Buffer text = {0};
    size_t wildcards = 0;
    for (size_t i = range.first; i < range.end; i++) {
        const Token *token = &row.items[i];
        if (i > range.first && token->spaced) {
            buffer_text(&text, token->starts_line ? "\\n" : " ");
        }
        if (wording->roles[i] == PIECE_WORDING) {
            pattern_add_wording(&text, token->text);
        } else {
            buffer_text(&text, PATTERN_FIELDS[wording->roles[i]]);
        }
        wildcards += wording->roles[i] == PIECE_ANY;
    }
    const bool is_pattern = wildcards <= MOST_WILDCARDS && pattern_of_moves(buffer_span(&text), pattern);
    buffer_free(&text);
    return is_pattern;
}

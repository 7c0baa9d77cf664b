/* The one test for all text that is neither a move nor a state: could it be a move, and if so, why might it
 * not be? */
#include "huger/input/lines.h"
#include "mentions.h"
#include "tuples.h"

/* A sentence of more words than this explains a move, and does not tell one. */
enum { MOST_WORDS_IN_A_MOVE = 14 };

static const MoveTalk UNREADABLE_TALK = {TALK_SUSPECT, .move = {.from = PEG_NONE, .to = PEG_NONE}};

/* What the tests below go by. */
typedef struct {
    Tokens text;
    Senses senses;
    const Mentions *mentions;
    const MoveTalk *talk; /* all but its kind */
    TalkSetting setting;
    size_t pegs; /* how many different pegs of the game it names */
    bool pegs_are_numbers;
    bool gives_direction; /* some peg is marked as a source or a target */
    bool names_disk;
    bool names_both_ends;
} Traits;

static bool is_prompt(const Traits *line) {
    const bool tells_move = line->names_disk || (line->names_both_ends && line->mentions->points);
    return !tells_move && line_prompt_length(line->text) == line->text.count;
}

static bool is_table_heading(const Traits *line) {
    return line->mentions->pegs[0].peg == PEG_NONE && !line->names_disk && line->pegs >= MIN_PEGS;
}

static bool is_legend(const Traits *line) {
    return !line->gives_direction && line->pegs >= MIN_PEGS;
}

static bool is_statement(const Traits *line) {
    const bool speaks_of_moving = (line->senses & (SENSE_MOVE | SENSE_STEP)) || line->mentions->points;
    return !speaks_of_moving && (line->senses & (SENSE_IS | SENSE_EMPTY));
}

static bool is_one_peg_twice(const Traits *line) {
    return !line->gives_direction && line->pegs == 1;
}

static bool is_about_a_tower(const Traits *line) {
    return line->talk->of_several_disks && !line->names_disk && !line->names_both_ends;
}

static bool is_only_numbers(const Traits *line) {
    return line->pegs_are_numbers && !line->gives_direction && !line->talk->either_way;
}

typedef struct {
    const char *name;
    bool (*applies)(const Traits *line);
    bool may_hide_move; /* where the line names just two pegs */
} Exemption;

/* A line that names two pegs is suspect unless it is one of these. docs/reading.md has the same table. */
static const Exemption EXEMPTIONS[] = {
    {"a prompt", is_prompt, false},
    {"a table's heading", is_table_heading, false},
    {"a legend, or a call", is_legend, false},
    {"a statement", is_statement, true},
    {"about one peg", is_one_peg_twice, false},
    {"about a tower", is_about_a_tower, true},
    {"about other numbers", is_only_numbers, true},
};

/* Pegs with a role take it, and the others fill what is left, source first. */
static Move move_of(const Mentions *mentions) {
    Move move = {.disk = mentions->disk, .from = PEG_UNSAID, .to = PEG_UNSAID};
    const Mention *const end = mentions->pegs + mentions->count;
    for (const Mention *mention = mentions->pegs; mention < end; mention++) {
        if (mention->role == SENSE_FROM && move.from == PEG_UNSAID) {
            move.from = mention->peg;
        } else if (mention->role == SENSE_TO && move.to == PEG_UNSAID) {
            move.to = mention->peg;
        }
    }
    for (const Mention *mention = mentions->pegs; mention < end; mention++) {
        if (mention->role == 0 && move.from == PEG_UNSAID && mentions->count > 1) {
            move.from = mention->peg;
        } else if (mention->role == 0 && move.to == PEG_UNSAID) {
            move.to = mention->peg;
        }
    }
    return move;
}

static Traits traits_of(Tokens text, const Mentions *mentions, const MoveTalk *talk, const Reading *reading,
                        TalkSetting setting) {
    uint32_t named_pegs = 0;
    Senses roles = 0;
    for (size_t i = 0; i < mentions->count; i++) {
        if (mentions->pegs[i].peg < PEG_NONE) {
            named_pegs |= 1U << mentions->pegs[i].peg;
        }
        roles |= mentions->pegs[i].role;
    }
    return (Traits){.text = text,
                    .senses = tokens_senses(text),
                    .mentions = mentions,
                    .talk = talk,
                    .setting = setting,
                    .pegs = (size_t)__builtin_popcount(named_pegs),
                    .pegs_are_numbers = is_digit(reading->naming.names.pegs[0].text[0]),
                    .gives_direction = (roles & (SENSE_FROM | SENSE_TO)) != 0,
                    .names_disk = mentions->disk != DISK_NONE,
                    .names_both_ends = talk->move.from < PEG_NONE && talk->move.to < PEG_NONE};
}

/* "1 3" or "1,3", where the moves are in words and both numbers are pegs. */
static bool is_bare_pair(Tokens text, const Reading *reading) {
    const bool is_pair = text.count == 2 || (text.count == 3 && token_is_mark(&text.items[1], ","));
    if (!is_pair || reading->wording.form != FORM_WORDED) {
        return false;
    }
    const Token *const ends[] = {&text.items[0], &text.items[text.count - 1]};
    for (size_t i = 0; i < LENGTH_OF(ends); i++) {
        if (ends[i]->kind != TOKEN_NUMBER ||
            name_find(reading->naming.names.pegs, reading->naming.pegs, ends[i]->text) < 0) {
            return false;
        }
    }
    return true;
}

/* With none of the game's pegs, text may still be a move that has rubbish where its pegs should be. Among
 * states alone no such line is expected, so less is enough there. */
static TalkKind kind_with_no_peg(const Traits *line, const Reading *reading) {
    const bool among_states = reading->wording.form == FORM_STATES;
    const bool has_both_places = line->mentions->count > 1;
    const bool looks_like_move =
        has_both_places ? line->names_disk || among_states : line->names_disk && among_states;
    if (looks_like_move && line->gives_direction && !line->talk->of_several_disks) {
        return TALK_SUSPECT;
    }
    return !line->setting.is_after_move && is_bare_pair(line->text, reading) ? TALK_SUSPECT : TALK_NONE;
}

/* "Disk 1 on C" or "put the disk onto C" could be a move that leaves its source unsaid. */
static bool could_move_to_one_peg(const Traits *line) {
    const Mention peg = line->mentions->pegs[0];
    if (line->names_disk) {
        return peg.role != 0 || !line->pegs_are_numbers || (line->senses & SENSE_ON);
    }
    const bool something_lands =
        peg.role == SENSE_TO && line->mentions->points && !line->talk->of_several_disks;
    const bool moves_a_number = line->mentions->number != NULL && (line->senses & SENSE_MOVE);
    return something_lands && ((line->senses & SENSE_DISK) || line->setting.is_after_move || moves_a_number);
}

static TalkKind kind_with_one_peg(const Traits *line) {
    if (is_prompt(line)) {
        return TALK_NONE;
    }
    if (line->names_disk && (line->senses & SENSE_IS) && line->mentions->pegs[0].role == 0) {
        return (line->senses & SENSE_DOUBT) ? TALK_NONE : TALK_PLACE;
    }
    if (!could_move_to_one_peg(line)) {
        return TALK_NONE;
    }
    return line->setting.is_heading ? TALK_HEADING : TALK_SUSPECT;
}

/* "Disk 2 is on C, and B is empty" says where one disk is, whatever other pegs it goes on to name. */
static bool says_where_a_disk_is(const Traits *line) {
    return line->names_disk && (line->senses & SENSE_IS) && !(line->senses & SENSE_DISKS) &&
           !line->gives_direction;
}

/* "source: A, target: C" labels the ends of a whole game. A record with a field on each line is a move,
 * though. */
static bool labels_the_ends(const Traits *line) {
    const bool is_record = line->text.items[1].starts_line;
    return line->gives_direction && !line->mentions->points && !line->talk->has_number && !is_record;
}

static bool is_summary(const Traits *line) {
    if (!line->names_both_ends || !line->gives_direction) {
        return false;
    }
    /* A call names the helper peg too, and its size may be written as a disk. */
    const bool names_helper = line->mentions->count > 2;
    if (line->names_disk) {
        return names_helper && line->talk->of_several_disks;
    }
    const bool is_call = names_helper && line->talk->has_number;
    const bool heads_a_section = line->setting.is_heading && !(line->senses & SENSE_DISK);
    return is_call || line->talk->of_several_disks || line->mentions->amount != NULL ||
           labels_the_ends(line) || heads_a_section;
}

static MoveTalk as_summary(const Traits *line, Puzzle puzzle) {
    const Mentions *mentions = line->mentions;
    MoveTalk summary = *line->talk;
    summary.kind = TALK_SUMMARY;
    summary.of_several_disks |= labels_the_ends(line);
    if (line->names_disk) {
        summary.has_number = true;
        summary.number = disk_number(puzzle, mentions->disk);
    } else if (mentions->amount == NULL && mentions->count <= 2) {
        summary.has_number = false; /* Only a call gives its size with no word for disks. */
    }
    return summary;
}

/* "Step 4: ..." numbers its own line. Further in, "step 4" refers to another. */
static bool is_citation(const Traits *line) {
    const Token *step = line->mentions->step;
    return step != NULL &&
           tokens_solid_count(tokens_between(line->text, 0, (size_t)(step - line->text.items))) > 2;
}

static bool tells_a_move(const Traits *line) {
    const bool is_question = token_is_mark(&line->text.items[line->text.count - 1], "?");
    const bool is_uncertain =
        is_question || (line->senses & (SENSE_DOUBT | SENSE_REFUSAL | SENSE_OR)) || line->talk->either_way;
    const size_t words = tokens_solid_count(line->text);
    if (!line->names_both_ends || is_uncertain || words > MOST_WORDS_IN_A_MOVE) {
        return false;
    }
    return line->gives_direction || line->names_disk || line->talk->has_number || words == 2;
}

static MoveTalk talk_with_two_pegs(const Traits *line, Puzzle puzzle) {
    MoveTalk talk = *line->talk;
    for (const Exemption *exemption = EXEMPTIONS; exemption < EXEMPTIONS + LENGTH_OF(EXEMPTIONS);
         exemption++) {
        if (exemption->applies(line)) {
            talk.may_hide_move = exemption->may_hide_move && line->pegs == 2;
            return talk;
        }
    }
    if (is_summary(line)) {
        return as_summary(line, puzzle);
    }
    if (is_citation(line)) {
        talk.kind = TALK_CITATION;
        talk.number = token_value(line->mentions->step);
    } else if (line->setting.is_heading) {
        talk.kind = TALK_HEADING;
    } else {
        talk.kind = tells_a_move(line) ? TALK_MOVE : TALK_SUSPECT;
    }
    return talk;
}

static MoveTalk classified(const Traits *line, const Reading *reading) {
    MoveTalk talk = *line->talk;
    if (line->pegs == 0) {
        talk.kind = kind_with_no_peg(line, reading);
    } else if (line->mentions->count == 1) {
        talk.kind = kind_with_one_peg(line);
    } else if (says_where_a_disk_is(line)) {
        talk.kind = kind_with_one_peg(line);
        talk.move.to = line->mentions->pegs[0].peg;
    } else {
        talk = talk_with_two_pegs(line, reading->naming.puzzle);
    }
    return talk;
}

/* "Move disk %d", printed by a program that never filled it in. */
static bool has_unfilled_field(Tokens text) {
    const Senses words_of_a_move = SENSE_MOVE | SENSE_MOVES | SENSE_STEP | SENSE_DISK | SENSE_PEG | SENSE_TO;
    for (size_t i = 0; i < text.count; i++) {
        if (text.items[i].kind == TOKEN_FIGURE && text.items[i].text.data[0] == '%') {
            return (tokens_senses(text) & words_of_a_move) != 0;
        }
    }
    return false;
}

/* True for words other than a move's own, as in "Step 4: verify the transfer from A to C". */
static bool has_unknown_word(Tokens text) {
    for (const Token *token = text.items; token < text.items + text.count; token++) {
        if (token->kind == TOKEN_WORD && !token->is_short && token->senses == 0) {
            return true;
        }
    }
    return false;
}

/* The "disks" of a prompt is no part of what follows it. But "Moving disks from A to C:" is no prompt. */
static Tokens after_prompts(Tokens text) {
    for (;;) {
        const size_t length = line_prompt_length(text);
        const Senses senses = tokens_senses(tokens_between(text, 0, length));
        const bool narrates = (senses & (SENSE_NARRATION | SENSE_MOVE | SENSE_MOVES | SENSE_TO)) != 0;
        if (length == 0 || length == text.count || narrates) {
            return text;
        }
        text = tokens_between(text, length, text.count);
    }
}

/* "[1, 0, 2]", "Move [1, 0, 2]" or "4. [1, 0, 2]". */
static bool is_little_but_the_tuple(Tokens text, const Tuple *tuple) {
    const bool has_label = (tokens_senses(text) & SENSE_MOVE) || text.items[0].kind == TOKEN_NUMBER;
    return tokens_solid_count(text) <= (has_label ? tuple->size + 1 : tuple->size);
}

static MoveTalk unclassified(Tokens text, const Mentions *mentions) {
    MoveTalk talk = {.move = move_of(mentions),
                     .of_several_disks = tokens_narrate(text),
                     .either_way = (tokens_senses(text) & SENSE_BETWEEN) != 0};
    const Token *number = mentions->amount != NULL ? mentions->amount : mentions->number;
    if (number != NULL) {
        talk.has_number = true;
        talk.number = token_value(number);
        talk.of_several_disks |= mentions->amount != NULL && talk.number != 1;
    }
    const Token *step = mentions->step != NULL ? mentions->step : mentions->number;
    if (step != NULL && !has_unknown_word(text)) {
        talk.step = token_value(step);
    }
    return talk;
}

bool talk_find(Tokens text, const Reading *reading, TalkSetting setting, TupleNumbering *tuples,
               MoveTalk *talk) {
    text = after_prompts(text);
    Tuple tuple;
    const size_t tuple_count = tuples_find(text, &tuple);
    if (tuple_count > 1) {
        *talk = UNREADABLE_TALK;
        return false;
    }
    const Mentions mentions = mentions_find(text, reading);
    if (tuple_count == 1 && mentions.count < 2 &&
        (setting.is_one_of_several || is_little_but_the_tuple(text, &tuple))) {
        *talk = tuple_talk(&tuple, &reading->naming, setting.is_one_of_several, tuples);
        return true;
    }
    const MoveTalk named = unclassified(text, &mentions);
    const Traits line = traits_of(text, &mentions, &named, reading, setting);
    *talk = classified(&line, reading);
    talk->gives_direction = line.gives_direction;
    const bool names_too_many = mentions.count == MAX_MENTIONS;
    if ((names_too_many && talk->kind != TALK_NONE) || has_unfilled_field(text)) {
        *talk = UNREADABLE_TALK;
    }
    return !names_too_many;
}

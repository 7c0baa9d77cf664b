#include "huger/read/notes/remarks.h"

#include "huger/input/lines.h"
#include "mentions.h"

enum { LONGEST_TELLING = 14, MOST_TUPLE = 3 };

void remarks_split(Tokens *tokens, Span text, const Reading *reading) {
    Name names[MAX_PEGS];
    size_t count = 0;
    for (size_t peg = 0; peg < reading->naming.pegs; peg++) {
        if (!span_is_digits(name_span(&reading->naming.names.pegs[peg]))) {
            names[count++] = reading->naming.names.pegs[peg];
        }
    }
    tokens_split(tokens, text, (KnownNames){names, count, false});
    for (Token *token = tokens->items; token < tokens->items + tokens->count; token++) {
        for (size_t i = 0; i < reading->wording.own_word_count && token->kind == TOKEN_WORD; i++) {
            token->senses |= span_alike(token->text, name_span(&reading->wording.own_words[i].word))
                                 ? reading->wording.own_words[i].senses
                                 : 0;
        }
    }
}

/* How many brackets hold two or three small numbers; 0 unless all do, and equally many. */
static size_t count_tuples(Tokens text, uint64_t values[MOST_TUPLE], size_t *arity) {
    size_t tuples = 0;
    size_t size = SIZE_MAX;
    for (const Token *token = text.items; token < text.items + text.count; token++) {
        if (token_is_mark(token, "([")) {
            size = 0;
        } else if (size != SIZE_MAX && token_is_mark(token, ")]")) {
            if (size < 2 || (tuples++ > 0 && size != *arity) ||
                MAX(values[size - 1], values[size - 2]) > MAX_PEGS) {
                return 0;
            }
            *arity = size;
            size = SIZE_MAX;
        } else if (size < MOST_TUPLE && token->kind == TOKEN_NUMBER) {
            values[size++] = token_value(token);
        } else if (size != SIZE_MAX && !token_is_mark(token, ",")) {
            return 0;
        }
    }
    return tuples;
}

/* [1, 0, 2] is how a move is written when no wording is asked for, whatever the pegs were called before. */
static Remark of_tuple(Setting setting, const uint64_t *values, size_t arity) {
    const Reading *reading = setting.reading;
    const uint64_t from = values[arity - 2];
    const uint64_t to = values[arity - 1];
    const bool tower = MIN(values[0], to) == 1 && MAX(values[0], to) == arity && (arity == 2 || from == 2);
    if (*setting.tuple_base < 0 && (setting.in_list || !tower)) {
        const bool from_one = span_is(name_span(&reading->naming.names.pegs[0]), "1");
        *setting.tuple_base =
            MIN(from, to) > 0 && (from_one || !is_digit(reading->naming.names.pegs[0].text[0]));
    }
    const uint64_t base = (uint64_t)MAX(*setting.tuple_base, 0);
    const bool fits = MIN(from, to) >= base && MAX(from, to) - base < reading->naming.pegs && from != to;
    const Name disk = name_in_series(NAMING_NUMBERS, (uint32_t)MIN(values[0], UINT8_MAX));
    return (Remark){setting.in_list ? REMARK_SUSPECT
                    : fits          ? REMARK_TUPLE
                                    : REMARK_NONE,
                    {arity < MOST_TUPLE
                         ? DISK_NONE
                         : names_find_disk(&reading->naming.names, reading->naming.puzzle, name_span(&disk)),
                     fits ? (uint8_t)(from - base) : PEG_NONE, fits ? (uint8_t)(to - base) : PEG_NONE, 0},
                    .several = tower};
}

/* Pegs with a role take it, and the others fill what is left, source first. */
static Move move_of(const Mentions *mentions) {
    Move move = {mentions->disk, PEG_UNSAID, PEG_UNSAID, 0};
    for (size_t pass = 0; pass < 2; pass++) {
        for (const Mention *mention = mentions->pegs; mention < mentions->pegs + mentions->count; mention++) {
            const Senses role = pass == 0                                        ? mention->role
                                : mention->role != 0                             ? 0
                                : move.from == PEG_UNSAID && mentions->count > 1 ? SENSE_FROM
                                                                                 : SENSE_TO;
            uint8_t *slot = role == SENSE_FROM ? &move.from : role == SENSE_TO ? &move.to : NULL;
            if (slot != NULL && *slot == PEG_UNSAID) {
                *slot = mention->peg;
            }
        }
    }
    return move;
}

static RemarkKind kind_of_one_peg(const Mentions *mentions, Senses senses, Setting setting, bool several) {
    const Mention peg = mentions->pegs[0];
    const bool numbered = is_digit(setting.reading->naming.names.pegs[0].text[0]);
    const bool named = mentions->disk != DISK_NONE;
    if (named && (senses & SENSE_IS) && peg.role == 0) {
        return senses & SENSE_DOUBT ? REMARK_NONE : REMARK_PLACE;
    }
    const bool lands = peg.role == SENSE_TO && mentions->pointed && !several;
    const bool suspect = named ? peg.role != 0 || !numbered || (senses & SENSE_ON)
                               : lands && ((senses & SENSE_DISK) || setting.after_move ||
                                           (mentions->number != NULL && (senses & SENSE_MOVE)));
    return !suspect ? REMARK_NONE : setting.heading ? REMARK_HEADING : REMARK_SUSPECT;
}

/* What the exemptions go by. */
typedef struct {
    Tokens text;
    Senses senses;
    const Mentions *mentions;
    const Remark *remark;
    size_t pegs;   /* of the game, that it names */
    bool numbered; /* so they are */
    bool directed;
    bool named; /* it names a disk */
    bool whole; /* and both ends of a move */
} Traits;

static bool is_prompt(const Traits *line) {
    return !line->named && !(line->whole && line->mentions->pointed) &&
           line_prompt_length(line->text) == line->text.count;
}

static bool is_table_heading(const Traits *line) {
    return line->mentions->pegs[0].peg == PEG_NONE && !line->named && line->pegs >= MIN_PEGS;
}

static bool is_legend(const Traits *line) {
    return !line->directed && line->pegs >= MIN_PEGS;
}

static bool is_statement(const Traits *line) {
    return !(line->senses & (SENSE_MOVE | SENSE_STEP)) && !line->mentions->pointed &&
           (line->senses & (SENSE_IS | SENSE_EMPTY));
}

static bool is_one_peg_twice(const Traits *line) {
    return !line->directed && line->pegs == 1;
}

static bool is_about_a_tower(const Traits *line) {
    return line->remark->several && !line->named && !line->whole;
}

static bool is_only_numbers(const Traits *line) {
    return line->numbered && !line->directed && !line->remark->either_way;
}

/* A line that names two pegs is suspect unless it is one of these. docs/reading.md has the same table. */
static const struct {
    const char *name;
    bool (*applies)(const Traits *line);
} EXEMPTIONS[] = {{"prompt", is_prompt},
                  {"table heading", is_table_heading},
                  {"legend or call", is_legend},
                  {"statement", is_statement},
                  {"one peg twice", is_one_peg_twice},
                  {"talk of a tower", is_about_a_tower},
                  {"other numbers", is_only_numbers}};

static Traits traits_of(Tokens text, const Mentions *mentions, const Remark *remark, const Reading *reading) {
    uint32_t known = 0;
    Senses roles = 0;
    for (size_t i = 0; i < mentions->count; i++) {
        known |= mentions->pegs[i].peg < PEG_NONE ? 1U << mentions->pegs[i].peg : 0;
        roles |= mentions->pegs[i].role;
    }
    return (Traits){text,
                    tokens_senses(text),
                    mentions,
                    remark,
                    (size_t)__builtin_popcount(known),
                    is_digit(reading->naming.names.pegs[0].text[0]),
                    (roles & (SENSE_FROM | SENSE_TO)) != 0,
                    mentions->disk != DISK_NONE,
                    remark->move.from < PEG_NONE && remark->move.to < PEG_NONE};
}

static bool is_bare_pair(Tokens text, const Reading *reading) {
    size_t pegs = 0;
    for (size_t i = 0; i < text.count; i++) {
        pegs += text.items[i].kind == TOKEN_NUMBER &&
                name_find(reading->naming.names.pegs, reading->naming.pegs, text.items[i].text) >= 0;
    }
    return pegs == 2 && tokens_solid_count(text) == 2 &&
           (text.count == 2 || (text.count == 3 && token_is_mark(&text.items[1], ","))) &&
           reading->wording.form == FORM_WORDED;
}

/* "Move disk %d", printed by a program that never filled it in. */
static bool has_unfilled_field(Tokens text) {
    bool found = false;
    for (size_t i = 0; i < text.count; i++) {
        found |= text.items[i].kind == TOKEN_FIGURE && text.items[i].text.data[0] == '%';
    }
    return found && (tokens_senses(text) &
                     (SENSE_MOVE | SENSE_MOVES | SENSE_STEP | SENSE_DISK | SENSE_PEG | SENSE_TO));
}

static RemarkKind kind_of_two_pegs(Tokens text, const Mentions *mentions, const Traits *line, Setting setting,
                                   Remark *remark) {
    const Senses senses = line->senses;
    const bool named = line->named;
    const bool directed = line->directed;
    const bool whole = line->whole;
    const bool call = mentions->count > 2 && (named ? remark->several : remark->has_number);
    const bool record = text.items[1].starts_line;
    const bool labels = !mentions->pointed && directed && !remark->has_number && !record;
    if (whole && directed &&
        (call || (!named && (remark->several || mentions->amount != NULL || labels ||
                             (setting.heading && !(senses & SENSE_DISK)))))) {
        remark->several |= labels;
        remark->number = named ? disk_number(setting.reading->naming.puzzle, mentions->disk) : remark->number;
        remark->has_number = named || mentions->amount != NULL || (remark->has_number && mentions->count > 2);
        return REMARK_SUMMARY;
    }
    if (mentions->step != NULL &&
        tokens_solid_count(tokens_between(text, 0, (size_t)(mentions->step - text.items))) > 2) {
        remark->number = token_value(mentions->step);
        return REMARK_CITATION;
    }
    const size_t solids = tokens_solid_count(text);
    const bool tells = whole && !(senses & SENSE_DOUBT) && !token_is_mark(&text.items[text.count - 1], "?") &&
                       !remark->either_way && solids <= LONGEST_TELLING &&
                       (directed || named || remark->has_number || solids == 2);
    return setting.heading ? REMARK_HEADING : tells ? REMARK_MOVE : REMARK_SUSPECT;
}

static RemarkKind kind_of(Tokens text, const Mentions *mentions, Setting setting, Remark *remark) {
    const Traits line = traits_of(text, mentions, remark, setting.reading);
    if (line.pegs == 0) { /* rubbish where the pegs should be */
        const bool alone = setting.reading->wording.form == FORM_STATES;
        const bool tells = !remark->several && line.directed &&
                           (mentions->count > 1 ? line.named || alone : line.named && alone);
        return tells || (!setting.after_move && is_bare_pair(text, setting.reading)) ? REMARK_SUSPECT
                                                                                     : REMARK_NONE;
    }
    if (mentions->count == 1 ||
        (line.named && (line.senses & (SENSE_IS | SENSE_DISKS)) == SENSE_IS && !line.directed)) {
        remark->move.to = mentions->count > 1 ? mentions->pegs[0].peg : remark->move.to;
        return is_prompt(&line) ? REMARK_NONE
                                : kind_of_one_peg(mentions, line.senses, setting, remark->several);
    }
    for (size_t i = 0; i < LENGTH_OF(EXEMPTIONS); i++) {
        if (EXEMPTIONS[i].applies(&line)) {
            return REMARK_NONE;
        }
    }
    return kind_of_two_pegs(text, mentions, &line, setting, remark);
}

/* True for words other than a move's own, as in "Step 4: verify the transfer from A to C". */
static bool says_more(Tokens text) {
    bool unknown = false;
    for (const Token *token = text.items; token < text.items + text.count; token++) {
        unknown |= token->kind == TOKEN_WORD && !token->is_short && token->senses == 0;
    }
    return unknown;
}

bool remark_find(Tokens text, Setting setting, Remark *remark) {
    /* A prompt's "disks" is not part of what follows it. */
    for (size_t prompt; (prompt = line_prompt_length(text)) > 0 &&
                        !(tokens_senses(tokens_between(text, 0, prompt)) &
                          (SENSE_NARRATION | SENSE_MOVE | SENSE_MOVES | SENSE_TO)) &&
                        prompt < text.count;) {
        text = tokens_between(text, prompt, text.count);
    }
    uint64_t values[MOST_TUPLE] = {0};
    size_t arity = 0;
    const size_t tuples = count_tuples(text, values, &arity);
    if (tuples > 1) {
        *remark = (Remark){REMARK_SUSPECT, .move = {.from = PEG_NONE, .to = PEG_NONE}};
        return false;
    }
    const Mentions mentions = mentions_find(text, setting.reading);
    const Senses senses = tokens_senses(text);
    if (tuples == 1 && mentions.count < 2 &&
        (setting.in_list ||
         tokens_solid_count(text) <= arity + ((senses & SENSE_MOVE) || text.items->kind == TOKEN_NUMBER))) {
        *remark = of_tuple(setting, values, arity);
        return true;
    }
    const Token *number = mentions.amount != NULL ? mentions.amount : mentions.number;
    const Token *step = mentions.step != NULL ? mentions.step : mentions.number;
    *remark =
        (Remark){.move = move_of(&mentions),
                 .has_number = number != NULL,
                 .number = number == NULL ? 0 : token_value(number),
                 .step = step == NULL || says_more(text) ? 0 : token_value(step),
                 .several = tokens_narrate(text) || (mentions.amount != NULL && token_value(number) != 1),
                 .either_way = (senses & SENSE_BETWEEN) != 0};
    remark->kind = kind_of(text, &mentions, setting, remark);
    if ((mentions.count == MAX_MENTIONS && remark->kind != REMARK_NONE) || has_unfilled_field(text)) {
        *remark = (Remark){REMARK_SUSPECT, .move = {.from = PEG_NONE, .to = PEG_NONE}};
    }
    return mentions.count < MAX_MENTIONS;
}

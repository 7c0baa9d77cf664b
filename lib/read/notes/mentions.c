#include "mentions.h"

enum { LEAST_STEM = 4 };

/* What the words so far have said of the next name. */
typedef struct {
    Senses direction;
    size_t distance; /* in words that are no noun for a peg */
    Senses noun;
    bool after_peg;
} Cues;

static const Token *solid_or_arrow_after(Tokens text, const Token *token) {
    static const Token NOTHING = {.text = {"", 0}};
    while (++token < text.items + text.count && token->kind == TOKEN_MARK && !token_is_mark(token, ".,;")) {
    }
    return token < text.items + text.count ? token : &NOTHING;
}

/* A lone < or > is also a prompt or a tag. */
static bool points(const Token *token, bool after_name) {
    return token->kind == TOKEN_ARROW && (token->text.size > 1 || after_name);
}

/* "3 disks", also where only the stem of this input's own word for a disk is known. */
static bool is_amount(const Token *token, const Token *next, const Reading *reading) {
    bool own = false;
    for (size_t i = 0; i < reading->wording.own_word_count; i++) {
        const OwnWord *word = &reading->wording.own_words[i];
        own |= (word->senses & SENSE_DISK) &&
               span_common_prefix(name_span(&word->word), next->text) >= LEAST_STEM;
    }
    const bool plural =
        (next->senses & SENSE_DISKS) || ((next->senses & SENSE_DISK) && !is_unspaced_script(next->text));
    return token->kind == TOKEN_NUMBER && (own || plural);
}

static bool is_peg(const Token *token, const Token *next, const Name *name, Cues cues) {
    const bool cued = (cues.direction != 0 && cues.distance == 0) || (cues.noun & SENSE_PEG) ||
                      points(next, true) || (next->senses & (SENSE_FROM_AFTER | SENSE_TO_AFTER)) ||
                      (next->senses & SENSE_TO);
    if (token->kind == TOKEN_NUMBER) {
        return cued || cues.direction != 0 || (cues.noun & SENSE_ON);
    }
    const bool article = (span_is(token->text, "a") || span_is(token->text, "I")) && next == token + 1 &&
                         next->kind == TOKEN_WORD && !next->is_short && !span_is(next->text, "and") &&
                         !(next->senses & (SENSE_IS | SENSE_FROM)) &&
                         (next->senses & (SENSE_DISK | SENSE_NARRATION | SENSE_MOVE | SENSE_TOTAL) ||
                          !is_upper(token->text.data[0]));
    return cued || (!article && (token->text.size > 1 || span_equal(token->text, name_span(name))));
}

static void add_peg(Mentions *mentions, Cues *cues, uint8_t peg) {
    mentions->pegs[MIN(mentions->count, MAX_MENTIONS - 1)] = (Mention){peg, cues->direction};
    mentions->count = MIN(mentions->count + 1, MAX_MENTIONS);
    *cues = (Cues){.after_peg = true};
}

static void take_arrow(Mentions *mentions, Cues *cues, const Token *arrow) {
    Mention *last = &mentions->pegs[MAX(mentions->count, 1) - 1];
    if (mentions->count > 0 && last->role == 0 && arrow->senses != SENSE_BETWEEN) {
        last->role = arrow->senses ^ (SENSE_FROM | SENSE_TO);
    }
    *cues = (Cues){.direction = arrow->senses & SENSES_OF_DIRECTION, .noun = SENSE_PEG};
    mentions->pointed = true;
}

static void take_word(Mentions *mentions, Cues *cues, const Token *word) {
    const Senses senses = word->senses;
    const Senses direction = senses_direction(senses);
    if (cues->after_peg && (senses & (SENSE_FROM_AFTER | SENSE_TO_AFTER))) {
        mentions->pegs[mentions->count - 1].role = (senses & SENSE_FROM_AFTER) ? SENSE_FROM : SENSE_TO;
        mentions->pointed = true;
    }
    if ((senses & SENSE_TO) && cues->direction == SENSE_FROM && cues->distance == 0) {
        add_peg(mentions, cues, PEG_NONE); /* "from peg to peg" */
    }
    mentions->pointed |= (senses & (SENSE_FROM | SENSE_TO)) != 0;
    if (direction != 0) {
        *cues = (Cues){.direction = direction};
    } else if (!(senses & SENSE_FILLER)) {
        cues->distance += !(senses & SENSE_PEG);
        *cues = (Cues){cues->distance > CUE_REACH ? 0 : cues->direction, cues->distance, senses, false};
    }
}

/* False for a word that names nothing. */
static bool take_name(Mentions *mentions, Cues *cues, const Token *token, const Token *next,
                      const Reading *reading) {
    const bool number = token->kind == TOKEN_NUMBER;
    const Span name = without_leading_zeros(token->text);
    const int peg = name_find(reading->naming.names.pegs, reading->naming.pegs, name);
    const bool may_be_disk = (cues->noun & SENSE_DISK) ||
                             (number && (next->senses & SENSE_DISK) && is_unspaced_script(next->text)) ||
                             (reading->naming.disk_order >= DISKS_BY_SIZE_WORDS && !token->is_short);
    const Disk disk =
        may_be_disk ? names_find_disk(&reading->naming.names, reading->naming.puzzle, name) : DISK_UNKNOWN;
    const bool leads = points(next, true) || (next->senses & SENSE_TO);
    if (disk != DISK_UNKNOWN || (may_be_disk && number)) {
        mentions->disk = mentions->disk == DISK_NONE ? disk : mentions->disk;
    } else if (is_amount(token, next, reading)) {
        mentions->amount = token;
    } else if (number && (cues->noun & (SENSE_STEP | SENSE_MOVE | SENSE_OTHER)) && !(peg >= 0 && leads)) {
        mentions->step = (cues->noun & SENSE_STEP) ? token : mentions->step;
        mentions->number = (cues->noun & SENSE_MOVE) ? token : mentions->number;
    } else if (peg >= 0 && is_peg(token, next, &reading->naming.names.pegs[peg], *cues)) {
        add_peg(mentions, cues, (uint8_t)peg);
        return true;
    } else if ((token->is_short && (number || is_upper(name.data[0])) &&
                ((cues->direction != 0 && cues->distance == 0) || (points(next, false) && !number))) ||
               ((token->senses & SENSE_UNSET) && token->text.size > 1 && cues->direction != 0)) {
        add_peg(mentions, cues, PEG_NONE);
        return true;
    } else if (number) {
        mentions->number = mentions->number == NULL ? token : mentions->number;
    } else {
        return false;
    }
    *cues = (Cues){0};
    return true;
}

Mentions mentions_find(Tokens text, const Reading *reading) {
    Mentions mentions = {0};
    Cues cues = {0};
    for (const Token *token = text.items; token < text.items + text.count; token++) {
        const Token *next = solid_or_arrow_after(text, token);
        if (points(token, cues.after_peg && next->is_short)) {
            take_arrow(&mentions, &cues, token);
        } else if (token->kind == TOKEN_FIGURE || token_is_mark(token, ".;")) {
            cues = (Cues){0};
        } else if (token_is_solid(token) && !take_name(&mentions, &cues, token, next, reading)) {
            take_word(&mentions, &cues, token);
        }
    }
    return mentions;
}

/* A name such as "1" or "a" may be a peg, a disk, a number or an article. The words around it decide, so this
 * goes through the text once and remembers the cues that the last few words have given. */
#include "mentions.h"

enum { LEAST_STEM = 4 };

/* What the words so far say of the next name. */
typedef struct {
    Senses direction;
    size_t distance; /* from the word for that direction, in words that are no noun for a peg */
    Senses last_word;
    bool is_after_peg;
} Cues;

typedef struct {
    const Reading *reading;
    Mentions found;
    Cues cues;
    Senses labels[MAX_MENTIONS]; /* the roles that words such as "source" gave, in order */
    size_t label_count;
    bool label_came_first; /* before any peg */
} MentionSearch;

/* Passes over marks that do not end a clause. */
static const Token *token_after(Tokens text, const Token *token) {
    static const Token NOTHING = {.text = {"", 0}};
    for (const Token *next = token + 1; next < text.items + text.count; next++) {
        if (next->kind != TOKEN_MARK || token_is_mark(next, ".,;")) {
            return next;
        }
    }
    return &NOTHING;
}

/* A lone < or > may also be a prompt or a tag. */
static bool is_long_arrow(const Token *token) {
    return token->kind == TOKEN_ARROW && token->text.size > 1;
}

/* True for the A of "A -> C" or "A to C". */
static bool leads_somewhere(const Token *next) {
    return next->kind == TOKEN_ARROW || (next->senses & SENSE_TO);
}

static bool follows_direction(Cues cues) {
    return cues.direction != 0 && cues.distance == 0;
}

/* "3 disks", also where only the stem of this input's own word for a disk is known. */
static bool is_amount(const Token *token, const Token *next, const Wording *wording) {
    if (token->kind != TOKEN_NUMBER) {
        return false;
    }
    for (size_t i = 0; i < wording->own_word_count; i++) {
        const OwnWord *own = &wording->own_words[i];
        if ((own->senses & SENSE_DISK) &&
            span_common_prefix(name_span(&own->word), next->text) >= LEAST_STEM) {
            return true;
        }
    }
    return (next->senses & SENSE_DISKS) || ((next->senses & SENSE_DISK) && !is_unspaced_script(next->text));
}

/* The "a" of "a disk", or the "I" of "I move". */
static bool is_english_word(const Token *token, const Token *next) {
    const bool is_a_or_i = span_is(token->text, "a") || span_is(token->text, "I");
    const bool word_follows = next == token + 1 && next->kind == TOKEN_WORD && !next->is_short;
    if (!is_a_or_i || !word_follows) {
        return false;
    }
    const bool goes_with_a_name = span_is(next->text, "and") || (next->senses & (SENSE_IS | SENSE_FROM));
    const bool goes_with_an_article =
        (next->senses & (SENSE_DISK | SENSE_NARRATION | SENSE_MOVE | SENSE_TOTAL)) != 0;
    return !goes_with_a_name && (goes_with_an_article || !is_upper(token->text.data[0]));
}

/* The token is spelled as this peg's name is, but for letter case. */
static bool means_the_peg(const Token *token, const Token *next, const Name *name, Cues cues) {
    const bool cue_before = follows_direction(cues) || (cues.last_word & SENSE_PEG);
    const bool cue_after = leads_somewhere(next) || (next->senses & (SENSE_FROM_AFTER | SENSE_TO_AFTER));
    if (cue_before || cue_after) {
        return true;
    }
    if (token->kind == TOKEN_NUMBER) {
        return cues.direction != 0 || (cues.last_word & SENSE_ON);
    }
    const bool has_its_case = token->text.size > 1 || span_equal(token->text, name_span(name));
    return has_its_case && !is_english_word(token, next);
}

/* The "Q" of "to Q" and the "None" of "to None" stand where a peg should, though the game has no such peg. */
static bool stands_in_for_a_peg(const Token *token, const Token *next, Cues cues) {
    if ((token->senses & SENSE_UNSET) && token->text.size > 1 && cues.direction != 0) {
        return true;
    }
    if (!token->is_short) {
        return false;
    }
    if (token->kind == TOKEN_NUMBER) {
        return follows_direction(cues);
    }
    return is_upper(token->text.data[0]) && (follows_direction(cues) || is_long_arrow(next));
}

static void add_peg(MentionSearch *search, uint8_t peg) {
    Mentions *found = &search->found;
    if (found->count < MAX_MENTIONS) {
        found->count++;
    }
    found->pegs[found->count - 1] = (Mention){peg, search->cues.direction};
    search->cues = (Cues){.is_after_peg = true};
}

static void take_arrow(MentionSearch *search, const Token *arrow) {
    Mentions *found = &search->found;
    if (found->count > 0 && arrow->senses != SENSE_BETWEEN) {
        Mention *before = &found->pegs[found->count - 1];
        if (before->role == 0) {
            before->role = arrow->senses == SENSE_TO ? SENSE_FROM : SENSE_TO;
        }
    }
    search->cues = (Cues){.direction = arrow->senses & SENSES_OF_DIRECTION, .last_word = SENSE_PEG};
    found->points = true;
}

static void take_label(MentionSearch *search, Senses role) {
    search->label_came_first |= search->found.count == 0;
    if (search->label_count < MAX_MENTIONS) {
        search->labels[search->label_count++] = role;
    }
}

static void take_word(MentionSearch *search, Senses senses) {
    Mentions *found = &search->found;
    Cues *cues = &search->cues;
    if (cues->is_after_peg && (senses & (SENSE_FROM_AFTER | SENSE_TO_AFTER))) {
        found->pegs[found->count - 1].role = (senses & SENSE_FROM_AFTER) ? SENSE_FROM : SENSE_TO;
        found->points = true;
    }
    if ((senses & SENSE_TO) && cues->direction == SENSE_FROM && cues->distance == 0) {
        add_peg(search, PEG_NONE); /* The name is left out, as in "from peg to peg". */
    }
    found->points |= (senses & (SENSE_FROM | SENSE_TO)) != 0;
    if (senses & SENSES_OF_ROLE) {
        take_label(search, senses_direction(senses));
    }
    if (senses_direction(senses) != 0) {
        *cues = (Cues){.direction = senses_direction(senses)};
        return;
    }
    if (senses & SENSE_FILLER) {
        return;
    }
    if (!(senses & SENSE_PEG)) {
        cues->distance++;
    }
    if (cues->distance > CUE_REACH) {
        cues->direction = 0;
    }
    cues->last_word = senses;
    cues->is_after_peg = false;
}

static bool take_disk(MentionSearch *search, const Token *token, const Token *next) {
    const NameStyle *naming = &search->reading->naming;
    const bool is_number = token->kind == TOKEN_NUMBER;
    const bool noun_follows = is_number && (next->senses & SENSE_DISK) && is_unspaced_script(next->text);
    const bool disks_are_words =
        naming->disk_order == DISKS_BY_SIZE_WORDS || naming->disk_order == DISKS_BY_FIRST_MOVE;
    const bool is_cued = (search->cues.last_word & SENSE_DISK) || noun_follows;
    if (!is_cued && !(disks_are_words && !token->is_short)) {
        return false;
    }
    const Disk disk = names_find_disk(&naming->names, naming->puzzle, without_leading_zeros(token->text));
    if (disk == DISK_UNKNOWN && !is_number) {
        return false;
    }
    if (search->found.disk == DISK_NONE) {
        search->found.disk = disk;
    }
    return true;
}

/* "step 4", "move 4" and "depth 4" name no peg, but "move 1 to 3" does. */
static bool take_labelled_number(MentionSearch *search, const Token *token, bool may_be_source) {
    const Senses label = search->cues.last_word;
    if (token->kind != TOKEN_NUMBER || !(label & (SENSE_STEP | SENSE_MOVE | SENSE_OTHER)) || may_be_source) {
        return false;
    }
    if (label & SENSE_STEP) {
        search->found.step = token;
    }
    if (label & SENSE_MOVE) {
        search->found.number = token;
    }
    return true;
}

static void take_solid(MentionSearch *search, const Token *token, const Token *next) {
    const NameStyle *naming = &search->reading->naming;
    const int peg = name_find(naming->names.pegs, naming->pegs, without_leading_zeros(token->text));
    if (take_disk(search, token, next)) {
        search->cues = (Cues){0};
    } else if (is_amount(token, next, &search->reading->wording)) {
        search->found.amount = token;
        search->cues = (Cues){0};
    } else if (take_labelled_number(search, token, peg >= 0 && leads_somewhere(next))) {
        search->cues.last_word = 0;
        search->cues.direction = 0;
    } else if (peg >= 0 && means_the_peg(token, next, &naming->names.pegs[peg], search->cues)) {
        add_peg(search, (uint8_t)peg);
    } else if (stands_in_for_a_peg(token, next, search->cues)) {
        add_peg(search, PEG_NONE);
    } else if (token->kind == TOKEN_NUMBER) {
        if (search->found.number == NULL) {
            search->found.number = token;
        }
        search->cues = (Cues){0};
    } else {
        take_word(search, token->senses);
    }
}

/* A label usually stands before its peg. In "A = source, C = target" each stands after it. */
static void move_labels_back(MentionSearch *search) {
    Mentions *found = &search->found;
    if (found->points || search->label_came_first || found->count < 2 ||
        search->label_count != found->count) {
        return;
    }
    for (size_t i = 0; i < found->count; i++) {
        found->pegs[i].role = search->labels[i];
    }
}

Mentions mentions_find(Tokens text, const Reading *reading) {
    MentionSearch search = {.reading = reading};
    for (const Token *token = text.items; token < text.items + text.count; token++) {
        const Token *next = token_after(text, token);
        const bool joins_two_names = token->kind == TOKEN_ARROW && search.cues.is_after_peg && next->is_short;
        if (is_long_arrow(token) || joins_two_names) {
            take_arrow(&search, token);
        } else if (token->kind == TOKEN_FIGURE || token_is_mark(token, ".;")) {
            search.cues = (Cues){0};
        } else if (token_is_solid(token)) {
            take_solid(&search, token, next);
        }
    }
    move_labels_back(&search);
    return search.found;
}

#include "peg_roles.h"

#include "huger/input/tokens.h"
#include "huger/read/names/name_style.h"

#include <stdlib.h>

/* A role is SENSE_FROM, SENSE_VIA, SENSE_TO or 0. */
typedef struct {
    Name *names;
    Senses roles[MAX_PEGS];
    size_t count;
} Cast;

static size_t count_role(const Cast *cast, Senses role) {
    size_t count = 0;
    for (size_t i = 0; i < cast->count; i++) {
        count += cast->roles[i] == role;
    }
    return count;
}

static Senses role_of_words(Span name) {
    Tokens words = {0};
    tokens_split(&words, name, (KnownNames){0});
    Senses senses = tokens_senses(words);
    /* A peg may be called "to", but the "to" in a longer name says nothing of the peg. */
    if (words.count > 1) {
        senses &= SENSES_OF_ROLE;
    }
    free(words.items);
    return senses_direction(senses);
}

/* Single letters stand for roles only where all three can, and just one is the source. */
static bool find_roles_of_initials(Cast *cast) {
    if (cast->count != MIN_PEGS) {
        return false;
    }
    Senses senses[MIN_PEGS];
    bool has_plain_target = false;
    for (size_t i = 0; i < cast->count; i++) {
        const Name *name = &cast->names[i];
        senses[i] = initial_senses(name->text[0]);
        if (name->size != 1 || (senses[i] == 0 && name->text[0] != UNSEEN_PEG_MARK)) {
            return false;
        }
        has_plain_target |= senses[i] == SENSE_TARGET;
    }
    for (size_t i = 0; i < cast->count; i++) {
        /* T is the target, unless it stands for "temporary" beside another. */
        const bool is_helper = has_plain_target && (senses[i] & SENSE_HELPER);
        cast->roles[i] = is_helper ? SENSE_VIA : senses_direction(senses[i]);
    }
    return count_role(cast, SENSE_FROM) == 1;
}

static void find_roles(Cast *cast) {
    if (find_roles_of_initials(cast)) {
        return;
    }
    for (size_t i = 0; i < cast->count; i++) {
        const Span name = name_span(&cast->names[i]);
        cast->roles[i] = name.size > 1 ? role_of_words(name) : 0;
    }
}

static void put_role_at(Cast *cast, Senses role, size_t place) {
    for (size_t i = 0; i < cast->count; i++) {
        if (cast->roles[i] == role) {
            names_swap(&cast->names[i], &cast->names[place]);
            cast->roles[i] = cast->roles[place];
            cast->roles[place] = role;
        }
    }
}

bool peg_roles_sort(Name *names, size_t count) {
    Cast cast = {.count = count};
    cast.names = names;
    find_roles(&cast);
    const size_t targets = count_role(&cast, SENSE_TO);
    /* Where no name says that it is the target, the helpers must leave only two pegs for the ends. */
    const bool shows_target = targets == 1 || (targets == 0 && count_role(&cast, SENSE_VIA) + 2 == count);
    if (count_role(&cast, SENSE_FROM) > 1 || !shows_target) {
        return false;
    }
    put_role_at(&cast, SENSE_FROM, 0);
    if (targets == 1) {
        put_role_at(&cast, SENSE_TO, count - 1);
    } else {
        put_role_at(&cast, SENSE_VIA, 1);
    }
    return true;
}

static bool sort_as(const char *const trio[MIN_PEGS], Name names[MIN_PEGS]) {
    Name sorted[MIN_PEGS];
    for (size_t peg = 0; peg < MIN_PEGS; peg++) {
        const int found = name_find(names, MIN_PEGS, span_of(trio[peg]));
        if (found < 0) {
            return false;
        }
        sorted[peg] = names[found];
    }
    memcpy(names, sorted, sizeof sorted);
    return true;
}

bool peg_trio_sort(Name *names, size_t count) {
    if (count != MIN_PEGS) {
        return false;
    }
    for (const WordTrio *trio = PEG_TRIOS; trio->words[0] != NULL; trio++) {
        if (sort_as(trio->words, names)) {
            return true;
        }
    }
    return false;
}

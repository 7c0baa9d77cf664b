#include "huger/replay/judges/unread/loose_names.h"

/* An unknown word that comes again may be a name too. It then counts for both times. */
static size_t count_returning_words(NameTally *tally, const LooseNames *names) {
    size_t count = 0;
    for (size_t i = 0; i < names->unknown_word_count; i++) {
        const uint64_t word = names->unknown_words[i];
        uint64_t *met = &tally->words[word % REMEMBERED_WORDS];
        if (*met == word) {
            count += 2;
        }
        *met = word;
    }
    return count;
}

void name_tally_take(NameTally *tally, const Reading *reading, const Event *event) {
    const LooseNames *names = &event->note->names;
    size_t count = names->short_names;
    if (reading->wording.form == FORM_NOTHING) {
        count += count_returning_words(tally, names);
    }
    if (count > 1 || names->is_lone_number) {
        tally->names += count;
        keep_first_line(&tally->first_names, event->line, event->quote);
    }
    if (names->could_be_move) {
        keep_first_line(&tally->first_possible_move, event->line, event->quote);
    }
}

void name_tally_pass_over(NameTally *tally) {
    tally->names = 0;
    tally->first_names.line = 0;
    tally->first_possible_move.line = 0;
}

const KeptLine *name_tally_possible_move(const NameTally *tally, Game game) {
    enum { NAMES_IN_A_MOVE = 2, FEWEST_MOVES = 2 };
    if (tally->names / NAMES_IN_A_MOVE >= MAX(solver_recursive_length(game), FEWEST_MOVES)) {
        return &tally->first_names;
    }
    return tally->first_possible_move.line != 0 ? &tally->first_possible_move : NULL;
}

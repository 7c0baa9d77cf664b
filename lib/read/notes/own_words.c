#include "huger/read/notes/own_words.h"

#include "huger/input/glyphs.h"

/* The last word of the wording that stands `back` pieces before a field. */
static Span word_before(const Pattern *pattern, PieceKind field, size_t back) {
    Span word = span_of("");
    for (size_t i = back; i < pattern->piece_count; i++) {
        const Piece *piece = &pattern->pieces[i];
        if (piece->kind != field || piece[-1].kind != PIECE_WORDING ||
            (piece - back)->kind != PIECE_WORDING) {
            continue;
        }
        for (Span wording = piece_wording(pattern, piece - back); wording.size > 0;) {
            const Span run = glyphs_take_run(&wording);
            if (has_substance(run)) {
                word = run;
            }
        }
    }
    return word;
}

static void add_if_unknown(OwnWord *words, size_t *count, Span word, Senses senses) {
    if (word.size > 0 && word_senses(word) == 0) {
        words[(*count)++] = (OwnWord){name_of(word), senses};
    }
}

size_t own_words_find(const Pattern *pattern, OwnWord words[MAX_OWN_WORDS]) {
    size_t count = 0;
    add_if_unknown(words, &count, word_before(pattern, PIECE_DISK, 1), SENSE_DISK);
    /* A word that stands before both pegs means "peg", and the words for direction stand before that. */
    const Span noun = word_before(pattern, PIECE_TO, 1);
    const bool has_noun = span_alike(noun, word_before(pattern, PIECE_FROM, 1));
    if (has_noun) {
        add_if_unknown(words, &count, noun, SENSE_PEG);
    }
    const size_t back = has_noun ? 2 : 1;
    add_if_unknown(words, &count, word_before(pattern, PIECE_FROM, back), SENSE_FROM);
    add_if_unknown(words, &count, word_before(pattern, PIECE_TO, back), SENSE_TO);
    return count;
}

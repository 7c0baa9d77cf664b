#include "huger/read/notes/echo_finder.h"

#include "huger/read/parser.h"
#include <sys/param.h>

enum { MAX_TELLINGS = 4 * ECHO_SAMPLE_MOVES, MAX_WORDINGS = 64 };

typedef struct {
    uint64_t wording;
    uint32_t rank; /* of two that tell one move, the higher is the move and the other its echo */
    size_t count;
    size_t echoed;
} WordingCount;

typedef struct {
    WordingCount wordings[MAX_WORDINGS];
    size_t count;
    Move move;          /* that the latest tellings agree on */
    uint64_t told;      /* a bit for each of their wordings */
    WordingCount *best; /* of those */
} Tellings;

static bool agree(Move a, Move b) {
    const bool partial = MAX(a.from, a.to) > PEG_NONE || MAX(b.from, b.to) > PEG_NONE;
    const bool pegs = partial ? a.to == b.to || a.from == b.from
                              : (a.from == b.from && a.to == b.to) || (a.from == b.to && a.to == b.from);
    return pegs && (a.disk == DISK_NONE || b.disk == DISK_NONE || a.disk == b.disk);
}

static void add_telling(Tellings *tellings, const Event *event) {
    size_t index = 0;
    while (index < tellings->count && tellings->wordings[index].wording != event->wording) {
        index++;
    }
    if (index == MAX_WORDINGS) {
        return;
    }
    const Move move = event->remark.move;
    WordingCount *wording = &tellings->wordings[index];
    if (index == tellings->count) {
        const bool worded = event->pattern != NULL && event->pattern->letters > 0;
        tellings->wordings[tellings->count++] = (WordingCount){
            event->wording, .rank = 32U * (event->kind == EVENT_MOVES) + 16U * (event->pattern != NULL) +
                                    8U * (move.from < PEG_NONE) + 4U * (move.disk != DISK_NONE) +
                                    2U * !event->framed + worded};
    }
    wording->count++;
    if (tellings->told == 0 || (tellings->told >> index & 1) != 0 || !agree(tellings->move, move)) {
        tellings->told = 0;
        tellings->best = wording;
    } else if (wording->count > 1 || wording->rank > tellings->best->rank || tellings->best->count == 1) {
        /* Otherwise it is new and late, as the first move of a second listing is. */
        (wording->rank > tellings->best->rank ? tellings->best : wording)->echoed++;
        tellings->best = wording->rank > tellings->best->rank ? wording : tellings->best;
    }
    tellings->move = tellings->best == wording ? move : tellings->move;
    tellings->told |= UINT64_C(1) << index;
}

Echoes echoes_find(Scope scope, const Reading *reading) {
    Span window = scope.text;
    Echoes echoes = {0};
    Tellings tellings = {0};
    Parser parser = {.allowance = &scope.steps};
    for (size_t told = 0, passed = 0; window.size > 0 && scope.steps > 0 && passed < MOST_PASSED_BYTES &&
                                      echoes.matches < ECHO_SAMPLE_MOVES && told < MAX_TELLINGS;) {
        parser_read(&parser, reading,
                    (Part){span_cut(&(Span){window.data, MIN(window.size, MOST_PASSED_BYTES / 2)}, '\n'),
                           span_end(window), true, false});
        for (const Event *event = parser.events; event < parser.events + parser.count; event++) {
            const RemarkKind kind = event->remark.kind;
            if (event->kind == EVENT_MOVES || kind == REMARK_SUSPECT || kind == REMARK_TUPLE) {
                add_telling(&tellings, event);
                echoes.matches += event->pattern != NULL;
                told++;
            }
            passed += told > 0 && event->kind == EVENT_TEXT ? span_trim(event->raw).size : 0;
            window = span_after(window, event->raw.size);
        }
    }
    parser_free(&parser);
    for (const WordingCount *wording = tellings.wordings; wording < tellings.wordings + tellings.count;
         wording++) {
        /* Two like moves in a row are usual in Huger, so there a rare wording is no echo. */
        const bool usual = reading->naming.puzzle == PUZZLE_HANOI || 3 * wording->count >= echoes.matches + 2;
        if (2 * wording->echoed > wording->count && usual && echoes.echo_count < MAX_ECHOES) {
            echoes.echoes[echoes.echo_count++] = wording->wording;
        }
    }
    return echoes;
}

/* The last word of the wording that stands `back` pieces before a field. */
static Span word_before(const Pattern *pattern, PieceKind field, size_t back) {
    Span word = span_of("");
    for (size_t i = back; i < pattern->piece_count; i++) {
        if (pattern->pieces[i].kind == field && pattern->pieces[i - 1].kind == PIECE_WORDING &&
            pattern->pieces[i - back].kind == PIECE_WORDING) {
            Span wording = piece_wording(pattern, &pattern->pieces[i - back]);
            for (Span run; (run = glyphs_take_run(&wording)).size > 0;) {
                word = has_substance(run) ? run : word;
            }
        }
    }
    return word;
}

size_t own_words_find(const Pattern *pattern, OwnWord words[MAX_OWN_WORDS]) {
    const Span noun = word_before(pattern, PIECE_TO, 1);
    const bool shared = span_alike(noun, word_before(pattern, PIECE_FROM, 1));
    const struct {
        Span word;
        Senses senses;
    } found[MAX_OWN_WORDS] = {{word_before(pattern, PIECE_DISK, 1), SENSE_DISK},
                              {span_head(noun, shared ? SIZE_MAX : 0), SENSE_PEG},
                              {word_before(pattern, PIECE_FROM, 1U + shared), SENSE_FROM},
                              {word_before(pattern, PIECE_TO, 1U + shared), SENSE_TO}};
    size_t count = 0;
    for (size_t i = 0; i < MAX_OWN_WORDS; i++) {
        if (found[i].word.size > 0 && word_senses(found[i].word) == 0) {
            words[count++] = (OwnWord){name_of(found[i].word), found[i].senses};
        }
    }
    return count;
}

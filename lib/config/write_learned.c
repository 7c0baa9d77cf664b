/* Writes the config that --learn has found, with a comment on each line that rests on a guess. */
#include "huger/base/expression.h"
#include "huger/base/json.h"
#include "keys.h"
#include "sections.h"

static void write_names_list(Buffer *out, const Names *names, NameListKind kind, size_t count) {
    buffer_printf(out, "  %s: [", NAME_LIST_KEYS[kind]);
    for (size_t i = 0; i < count; i++) {
        write_scalar(out, listed_name(names, kind, i));
        buffer_text(out, i + 1 < count ? ", " : "]");
    }
}

static void write_learned_names(Buffer *out, const Learned *learned) {
    const Game game = learned->start.game;
    const Name *smallest = listed_name(&learned->names, LIST_HANOI, 0);
    buffer_text(out, "names:\n");
    write_names_list(out, &learned->names, LIST_PEGS, game.pegs);
    buffer_text(out, learned->peg_order_is_guessed ? "  # a guess: these names have no order of their own\n"
                                                   : "\n");
    if (game.puzzle == PUZZLE_HANOI && !span_is(name_span(smallest), "1")) {
        write_names_list(out, &learned->names, LIST_HANOI,
                         is_digit(smallest->text[0]) ? MAX_DISKS : game.size);
        buffer_char(out, '\n');
    }
}

static bool has_one_size(const Learned *learned) {
    for (size_t i = 1; i < learned->run_count; i++) {
        if (learned->sizes[i] != learned->sizes[0]) {
            return false;
        }
    }
    return true;
}

/* True where a word outside the phrase's fields says what that number is. */
static bool speaks_of(const char *phrase, Field field) {
    return expression_is_in(field == FIELD_N ? "(^|[^{])([Dd]is[kc]|[Pp]air|[Rr]ing|[Ss]ize|[Nn] ?=)"
                                             : "(^|[^{])([Mm]ove|[Ss]tep|[Tt]otal)",
                            span_of(phrase));
}

/* A sample of one size cannot show whether a number goes with the size, is fixed, or is a peg's name. */
static void add_guess_at_number(Buffer *guesses, const Learned *learned, const char *phrase, Field field,
                                uint64_t value) {
    const Name number = name_in_series(NAMING_NUMBERS, (uint32_t)value);
    const char *meaning = field == FIELD_N ? "the size" : "the number of moves";
    if (!has_one_size(learned)) {
        return;
    }
    if (name_find(learned->names.pegs, learned->start.game.pegs, name_span(&number)) < 0) {
        if (phrase_has(phrase, field) && !speaks_of(phrase, field)) {
            buffer_printf(guesses, "; {%s} was %s, which may be a fixed number and not %s",
                          FIELD_NAMES[field], number.text, meaning);
        }
    } else if (phrase_has(phrase, field)) {
        buffer_printf(guesses, "; {%s} was %s, which may be the peg and not %s", FIELD_NAMES[field],
                      number.text, meaning);
    } else if (has_word(span_of(phrase), name_span(&number))) {
        buffer_printf(guesses, "; %s is taken for the peg, but may be %s", number.text, meaning);
    }
}

static void write_guesses(Buffer *out, const Learned *learned, Phrase phrase) {
    const char *text = learned->template.phrases[phrase];
    Buffer guesses = {0};
    if (phrase <= PHRASE_END) {
        add_guess_at_number(&guesses, learned, text, FIELD_N, learned->start.game.size);
        add_guess_at_number(&guesses, learned, text, FIELD_MOVES, learned->moves);
    }
    /* A terminal shows what a person types, but it is not in the program's output. */
    if (phrase == PHRASE_START && expression_is_in("(^|[]:?>=)]) *\\{n\\} *$", span_of(text))) {
        buffer_text(
            &guesses,
            "; if {n} at a line's end was typed in, take it out with its \\n, as no program prints it");
    }
    if (guesses.size > 0) {
        buffer_printf(out, "  # a guess: %s", buffer_string(&guesses) + strlen("; "));
    }
    buffer_free(&guesses);
}

static void write_learned_transcript(Buffer *out, const Learned *learned) {
    const Template *template = &learned->template;
    buffer_text(out, "transcript:\n");
    for (Phrase phrase = PHRASE_START; phrase < PHRASE_COUNT; phrase++) {
        if ((template->given >> phrase & 1) != 0) {
            buffer_text(out, "  ");
            write_phrase_key(out, template, phrase);
            write_guesses(out, learned, phrase);
            buffer_char(out, '\n');
        }
    }
    buffer_text(out, template->top_first ? "  top_first: true\n" : "");
}

static void write_end(Buffer *out, const Learned *learned, Assigned key, uint8_t peg, uint8_t usual) {
    if (peg != PEG_NONE && peg != usual) {
        buffer_printf(out, "  %s: ", ASSIGNMENT_KEYS[key]);
        write_scalar(out, &learned->names.pegs[peg]);
        buffer_char(out, '\n');
    }
}

static void write_learned_assignment(Buffer *out, const Learned *learned) {
    const Game game = learned->start.game;
    buffer_printf(out, "assignment:\n  puzzle: %s\n", PUZZLE_NAMES[game.puzzle]);
    if (game.pegs > MIN_PEGS) {
        buffer_printf(out, "  pegs: %u\n", game.pegs);
    }
    write_end(out, learned, ASSIGNED_START, board_tower_peg(&learned->start), 0);
    write_end(out, learned, ASSIGNED_GOAL, board_tower_peg(&learned->end), (uint8_t)(game.pegs - 1));
    if (game.barred != 0) {
        buffer_text(out, "  allow: ");
        allowance_write(out, game);
        buffer_char(out, '\n');
    }
    buffer_text(out, "  # To grade programs, fill these in too.\n"
                     "  # title: Project 1  # as the course site has it\n"
                     "  # sizes: [1, 2, 3, 4]\n"
                     "  # require: [algorithm, format]  # `format` demands the transcript above\n"
                     "  # language: python  # or c, cpp or java\n"
                     "  # feed: each  # or together, for a program that reads sizes until its input ends\n");
}

void config_write_learned(Buffer *out, const Learned *learned) {
    write_learned_names(out, learned);
    write_learned_transcript(out, learned);
    write_learned_assignment(out, learned);
}

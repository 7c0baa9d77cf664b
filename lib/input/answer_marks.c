#include "answer_marks.h"

#include "boxes.h"
#include "huger/input/glyphs.h"
#include "move_lists.h"
#include "move_signs.h"

static const char OPENER[] = "<answer>";
static const char CLOSER[] = "</answer>";

/* Takes all up to and with the next tag off `rest`. The tag has no data where there is none. */
static Span next_tag(Span *rest) {
    for (const char *at; rest->size > 0 && (at = memchr(rest->data, '<', rest->size)) != NULL;) {
        const Span here = span_between(at, span_end(*rest));
        if (span_starts(here, OPENER) || span_starts(here, CLOSER)) {
            const Span tag = span_head(here, at[1] == '/' ? strlen(CLOSER) : strlen(OPENER));
            *rest = span_after(here, tag.size);
            return tag;
        }
        *rest = span_after(here, 1);
    }
    return (Span){0};
}

bool has_answer_tag(Span text) {
    return next_tag(&text).data != NULL;
}

enum { MOST_LINES_BEFORE_MOVES = 4, LINE_REACH = 400 };

/* What is left of the words' own sentence, as in "final answer is:**". */
static Span after_lead_in(Span text) {
    Span rest = skip_blanks(text, false);
    if (span_starts(rest, "is") && (rest.size == strlen("is") || !is_letter(rest.data[strlen("is")]))) {
        rest = span_after(rest, strlen("is"));
    }
    while (rest.size > 0 && is_one_of(*rest.data, " :*>")) {
        rest = span_after(rest, 1);
    }
    return rest;
}

/* A list of lists, a named list, or one that stands alone. In "peg 2 holds [2, 1]" the brackets hold disks.
 */
static bool opens_list_of_moves(Span line, Span text) {
    const char *bracket = line.size > 0 ? memchr(line.data, '[', line.size) : NULL;
    if (bracket == NULL) {
        return false;
    }
    const Span list = span_head(span_between(bracket, span_end(text)), LINE_REACH);
    const Span inside = skip_blanks(span_after(list, 1), true);
    const bool is_nested = inside.size > 0 && is_one_of(*inside.data, "[({");
    const bool stands_alone = !has_substance(after_lead_in(span_between(line.data, bracket)));
    return (is_nested || stands_alone || has_move_list(line)) && starts_list_with_move(list);
}

/* The text starts on this line, and may go on past it. */
static bool opens_moves(Span line, Span text) {
    if (boxes_are_in(line)) {
        return boxes_hold_a_move(span_head(text, LINE_REACH));
    }
    const bool heads_a_table = span_count(line, '|') > 1 && span_find(line, "from") != NULL;
    return heads_a_table || opens_list_of_moves(line, text) || line_tells_a_move(line);
}

static bool has_digit(Span text) {
    for (size_t i = 0; i < text.size; i++) {
        if (is_digit(text.data[i])) {
            return true;
        }
    }
    return false;
}

/* Moves that come only after a whole sentence are an explanation of an answer that was given before. */
static bool moves_follow(Span text) {
    for (size_t lines = 0; lines < MOST_LINES_BEFORE_MOVES && text.size > 0; lines++) {
        const Span from_here = span_head(text, 2 * (size_t)LINE_REACH);
        Span rest = from_here;
        const Span line = span_head(span_cut(&rest, '\n'), LINE_REACH);
        const Span solid = span_trim(line);
        const bool announces = solid.size > 0 && span_end(solid)[-1] == ':';
        const bool ends_the_words =
            lines == 0 && line.size > 0 && is_one_of(*line.data, ".!?,") && !announces;
        if (!ends_the_words && opens_moves(line, from_here)) {
            return true;
        }
        const bool is_whole_sentence = solid.size > 0 && is_one_of(span_end(solid)[-1], ".!?");
        /* As in "Final answer: 7", but not in "Final answer (7 moves):". */
        const bool gives_a_figure = lines == 0 && has_digit(line) && !is_one_of(span_end(solid)[-1], ":*");
        if (ends_the_words || is_whole_sentence || gives_a_figure) {
            return false;
        }
        text = skip_blanks(span_after(text, line.size), true);
    }
    return false;
}

/* What follows the last "final answer" that moves follow. It has no data where there is none. */
static Span final_answer(Span text) {
    Span last = {0};
    for (const char *word; (word = span_find(text, "final")) != NULL;) {
        text = span_between(word + strlen("final"), span_end(text));
        if (span_starts(text, " answer") || span_starts(text, "_answer")) {
            text = span_after(text, strlen(" answer"));
            last = moves_follow(text) ? text : last;
        }
    }
    return last;
}

bool has_final_answer(Span text) {
    return final_answer(text).data != NULL;
}

/* For a text in which no tags hold a move. A list or a box is picked wherever it stands, and running text is
 * what comes before the tags, or else after them. */
static Span without_empty_tags(Span text) {
    Span after = text;
    const Span first = next_tag(&after);
    if (first.data == NULL || has_move_list(text) || boxes_are_in(text)) {
        return text;
    }
    for (Span rest = after; next_tag(&rest).data != NULL;) {
        after = rest;
    }
    const Span before = span_between(text.data, first.data);
    return could_tell_a_move(before) ? before : after;
}

/* A harness may have stopped the reply at its closing tag, or have opened the answer itself. */
static Span tagged_answer(Span text) {
    Span answer = {0};
    const char *opened = text.data; /* where the open answer's text begins, or NULL */
    Span rest = text;
    for (Span tag; (tag = next_tag(&rest)).data != NULL;) {
        if (span_is(tag, OPENER)) {
            opened = span_end(tag);
            continue;
        }
        if (opened != NULL && could_tell_a_move(span_between(opened, tag.data))) {
            answer = span_between(opened, tag.data);
        }
        opened = NULL;
    }
    const Span fallback = answer.data != NULL ? answer : without_empty_tags(text);
    if (opened == NULL || opened == text.data) {
        return fallback;
    }
    /* Unless moves follow it, a lone opening tag within a line is more likely to be a mention of it. */
    const Span rest_of_text = span_between(opened, span_end(text));
    const char *tag = opened - strlen(OPENER);
    const bool starts_a_line = tag == text.data || tag[-1] == '\n';
    return moves_follow(rest_of_text) || (starts_a_line && answer.data == NULL) ? rest_of_text : fallback;
}

Span marked_answer(Span text) {
    const Span tagged = tagged_answer(text);
    const Span final = final_answer(span_between(tagged.data, span_end(text)));
    if (final.data == NULL) {
        return tagged;
    }
    const bool is_within_tags = final.data < span_end(tagged);
    return after_lead_in(is_within_tags ? span_between(final.data, span_end(tagged)) : final);
}

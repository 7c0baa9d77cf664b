#include "huger/config/case_fields.h"

#include "huger/base/choice.h"

static const char *const TOLD_NAMES[] = {"n", "pegs", "start", "goal", "spare", NULL};

/* The word in the braces that the text starts with. It is empty where there is none. */
static Span braced_word(Span text) {
    size_t end = 1;
    while (end < text.size && (is_letter(text.data[end]) || text.data[end] == '_')) {
        end++;
    }
    const bool is_braced = span_starts(text, "{") && span_starts(span_after(text, end), "}");
    return span_head(span_after(text, 1), is_braced ? end - 1 : 0);
}

/* Takes a field or some plain text off. Returns the field's word, or else sets `plain`. */
static Span take_piece(Span *rest, Span *plain) {
    const Span word = braced_word(*rest);
    const Span inner = braced_word(span_after(*rest, 1));
    const size_t doubled_size = inner.size + strlen("{{}}");
    *plain = span_head(*rest, 0);
    if (word.size > 0) {
        *rest = span_after(*rest, word.size + strlen("{}"));
    } else if (*rest->data == '{' && inner.size > 0 &&
               span_starts(span_after(*rest, doubled_size - 1), "}")) {
        *plain = span_head(span_after(*rest, 1), doubled_size - 2);
        *rest = span_after(*rest, doubled_size);
    } else {
        *plain = span_head(*rest, 1);
        *rest = span_after(*rest, 1);
    }
    return word;
}

bool fields_check(Span text, Buffer *why) {
    for (Span plain; text.size > 0;) {
        const Span word = take_piece(&text, &plain);
        if (word.size > 0 && choice_find(word, TOLD_NAMES) < 0) {
            choice_explain(why, "field", word, TOLD_NAMES);
            return false;
        }
    }
    return true;
}

bool fields_name_a_peg(Span text) {
    for (Span plain; text.size > 0;) {
        if (choice_find(take_piece(&text, &plain), TOLD_NAMES) >= TOLD_START) {
            return true;
        }
    }
    return false;
}

void fields_fill(Span text, const CaseFields *fields, Buffer *out) {
    for (Span plain; text.size > 0;) {
        const int field = choice_find(take_piece(&text, &plain), TOLD_NAMES);
        buffer_add(out, field >= 0 ? name_span(&fields->values[field]) : plain);
    }
}

bool args_next_word(Span *rest, Buffer *word) {
    const Span text = span_trim(*rest);
    char quote = '\0';
    size_t end = 0;
    for (word->size = 0; end < text.size && (quote != '\0' || !is_one_of(text.data[end], " \t\n")); end++) {
        const char sign = text.data[end];
        if (sign == quote) {
            quote = '\0';
        } else if (quote == '\0' && is_one_of(sign, "\"'")) {
            quote = sign;
        } else {
            buffer_char(word, sign);
        }
    }
    *rest = quote == '\0' ? span_after(text, end) : text;
    return end > 0 && quote == '\0';
}

/* The peg that an end is on, or -1. */
static int peg_of_end(const End *end, const Name *given, int usual, const Name *names, size_t pegs,
                      Buffer *why) {
    if (end->kind == END_POSITION) {
        buffer_text(why, "{start}, {goal} and {spare} need pegs, and this has a position");
        return -1;
    }
    const int peg = end->kind == END_PEG ? name_find(names, pegs, name_span(given)) : usual;
    if (peg < 0) {
        buffer_printf(why, "'%s' is none of the pegs", given->text);
        for (size_t i = 0; i < pegs; i++) {
            buffer_printf(why, "%s %s", i > 0 ? "," : "", names[i].text);
        }
        buffer_text(why, "; names.pegs names them");
    }
    return peg;
}

bool case_fields_of(const ReplayOptions *game, CaseFields *fields, Buffer *why) {
    const ReadOptions *read = &game->read;
    const size_t pegs = MAX(read->pegs, MIN_PEGS);
    const Name *names = read->peg_name_count > 0 ? read->peg_names : read->names->pegs;
    *fields = (CaseFields){
        {name_in_series(NAMING_NUMBERS, game->sizes[0]), name_in_series(NAMING_NUMBERS, (uint32_t)pegs)}};
    if (read->peg_name_count == 0 && pegs > read->names->most_pegs) {
        buffer_printf(why, "there are %zu pegs, and names.pegs names only %u", pegs, read->names->most_pegs);
        return false;
    }
    const int start = peg_of_end(&game->start, &read->start_peg, 0, names, pegs, why);
    if (start < 0) {
        return false;
    }
    /* Where any goal will do, the program must still be told one. */
    const int last = (int)pegs - 1;
    const int usual_goal = game->goal.kind == END_ANY && start == last ? 0 : last;
    const int goal = peg_of_end(&game->goal, &read->goal_peg, usual_goal, names, pegs, why);
    if (goal < 0) {
        return false;
    }
    int spare = 0;
    while (spare == start || spare == goal) {
        spare++;
    }
    fields->values[TOLD_START] = names[start];
    fields->values[TOLD_GOAL] = names[goal];
    fields->values[TOLD_SPARE] = names[spare];
    if (start == goal) {
        buffer_printf(why, "the start and the goal are both peg %s", names[start].text);
    }
    return start != goal;
}

#include "move_lists.h"

#include <sys/param.h>

#include "huger/input/glyphs.h"

/* A list's name, from the least likely to be the answer. */
typedef enum { NAME_OTHER_MOVE, NAME_OTHER_MOVES, NAME_MOVE, NAME_MOVES, NAME_NONE } ListName;

static bool is_plural(ListName name) {
    return name == NAME_MOVES || name == NAME_OTHER_MOVES;
}

/* The name that the text ends in. Marks of Markdown or LaTeX may stand after it. */
static ListName name_at_end(Span text) {
    while (text.size > 0 && is_one_of(span_end(text)[-1], " \t*`}")) {
        text.size--;
    }
    const bool has_s = text.size > 0 && to_lower(span_end(text)[-1]) == 's';
    const size_t size = has_s ? strlen("moves") : strlen("move");
    if (text.size < size || !span_starts(span_after(text, text.size - size), "move")) {
        return NAME_NONE;
    }
    const Span before = span_head(text, text.size - size);
    if (before.size > 0 && is_letter(span_end(before)[-1])) {
        return NAME_NONE;
    }
    const bool is_longer = before.size > 1 && span_end(before)[-1] == '_' && is_letter(span_end(before)[-2]);
    if (is_longer) {
        return has_s ? NAME_OTHER_MOVES : NAME_OTHER_MOVE;
    }
    return has_s ? NAME_MOVES : NAME_MOVE;
}

/* Takes all up to the bracket of the next named list off `rest`, which is a part of a text that begins at
 * `start`. */
static ListName next_list(Span *rest, const char *start) {
    for (const char *sign; rest->size > 0 && (sign = memchr(rest->data, '=', rest->size)) != NULL;) {
        *rest = skip_blanks(span_between(sign + 1, span_end(*rest)), true);
        const ListName name = span_starts(*rest, "[") ? name_at_end(span_between(start, sign)) : NAME_NONE;
        if (name != NAME_NONE) {
            return name;
        }
    }
    return NAME_NONE;
}

bool has_move_list(Span text) {
    return next_list(&text, text.data) != NAME_NONE;
}

/* Of the comment that the text starts with, or 0. */
static size_t comment_size(Span text) {
    if (span_starts(text, "/*")) {
        const char *end = span_find(text, "*/");
        return end == NULL ? text.size : (size_t)(end - text.data) + strlen("*/");
    }
    return span_starts(text, "#") || span_starts(text, "//") ? span_cut(&text, '\n').size : 0;
}

/* A name is a number, a lone capital or a quoted word. A note on the format, such as [disk, from, to], has
 * none. */
static bool starts_a_name(Span text, size_t at) {
    const char c = text.data[at];
    if (at == 0 || is_letter(text.data[at - 1]) || is_digit(text.data[at - 1])) {
        return false;
    }
    const bool letter_follows = at + 1 < text.size && is_letter(text.data[at + 1]);
    return is_digit(c) || (is_upper(c) && !letter_follows) || (is_one_of(c, "'\"") && letter_follows);
}

/* From the text's first bracket up to the one that closes it, or to where it breaks off. */
static Span list_at(Span text, bool *has_move) {
    static const bool MATTERS[256] = {
        ['['] = true, [']'] = true, ['#'] = true, ['/'] = true, ['`'] = true, ['='] = true};
    size_t names = 0;
    size_t depth = 0;
    *has_move = false;
    for (size_t at = 0; at < text.size; at++) {
        const char c = text.data[at];
        if (!*has_move) {
            names = c == '[' || c == '(' ? 0 : names + starts_a_name(text, at);
            *has_move = names >= 2;
        }
        if (!MATTERS[(uint8_t)c]) {
            continue;
        }
        if (c == '[') {
            depth++;
        } else if (c == '#' || c == '/') {
            at += MAX(comment_size(span_after(text, at)), 1) - 1;
        } else if (c != ']' || --depth == 0) {
            return span_head(text, at);
        }
    }
    return text;
}

bool starts_list_with_move(Span text) {
    bool has_move = false;
    if (span_starts(text, "[")) {
        list_at(text, &has_move);
    }
    return has_move;
}

/* `after` starts at the list's closing bracket, and ends before the next list. */
static bool is_changed_by(Span after) {
    static const char *const CHANGES[] = {"moves.append(", "moves.extend(",  "moves.insert(", "moves.pop(",
                                          "moves.remove(", "moves.reverse(", "moves.push(",   "moves.add(",
                                          "moves +=",      "moves+=",        "= moves +",     "=moves+",
                                          "= moves[",      "del moves",      "] = ["};
    if (!span_starts(after, "]")) {
        return false;
    }
    const Span next = skip_blanks(span_after(after, 1), false);
    const Span operand = skip_blanks(span_after(next, 1), true);
    const bool is_repeated = span_starts(next, "*") && operand.size > 0 && is_digit(*operand.data);
    const bool is_continued = span_starts(next, "\\\n") || span_starts(skip_blanks(next, true), "+ [");
    if (span_starts(next, "+") || is_continued || is_repeated || span_starts(after, "][") ||
        span_starts(next, ".append(") || span_starts(next, ".concat(")) {
        return true;
    }
    for (size_t i = 0; i < LENGTH_OF(CHANGES); i++) {
        if (span_find(after, CHANGES[i]) != NULL) {
            return true;
        }
    }
    return false;
}

/* A list of lists needs no name if it is all of the text, or if it opens what the model has marked as its
 * answer. */
static MoveList bare_list(Span text, bool is_marked) {
    const Span solid = span_trim(text);
    bool has_move = false;
    if (span_starts(solid, "[") && span_starts(skip_blanks(span_after(solid, 1), true), "[")) {
        const Span list = list_at(solid, &has_move);
        const Span after = span_after(solid, list.size);
        const bool is_extended = is_changed_by(after);
        const bool needs_no_name = after.size <= 1 || is_extended ||
                                   (is_marked && !has_move_list(after) && span_find(after, "[[") == NULL);
        if (has_move && needs_no_name) {
            return (MoveList){span_after(list, 1), .is_extended = is_extended, .is_open = after.size == 0};
        }
    }
    return (MoveList){.is_open = false};
}

MoveList move_list_pick(Span text, bool is_marked) {
    MoveList best = bare_list(text, is_marked);
    if (best.text.data != NULL) {
        return best;
    }
    ListName best_name = NAME_OTHER_MOVE;
    Span after_best = {0};
    Span rest = text;
    for (ListName name; (name = next_list(&rest, text.data)) != NAME_NONE;) {
        /* Once the name is given a new list, the code after that is about the new one. So is a function that
         * was defined before. */
        if (name == best_name && after_best.size > 0 && span_end(after_best) == span_end(text)) {
            const char *function = span_find(span_between(after_best.data, rest.data), "def ");
            after_best = span_between(after_best.data, function != NULL ? function : rest.data);
        }
        bool has_move = false;
        const Span list = list_at(rest, &has_move);
        best.is_open = list.size == rest.size;
        if (has_move && name >= best_name) {
            const bool is_one_move = !is_plural(name) && span_count(list, '[') == 1;
            best.text = is_one_move ? span_head(rest, list.size + 1) : span_after(list, 1);
            best.has_other_name = name < NAME_MOVE;
            best_name = name;
            after_best = span_after(rest, list.size);
        }
        rest = span_after(rest, list.size);
    }
    best.is_extended = after_best.size > 0 && is_changed_by(after_best);
    return best;
}

void move_list_erase_comments(char *list, size_t size) {
    if (memchr(list, '#', size) == NULL && memchr(list, '/', size) == NULL) {
        return;
    }
    for (size_t at = 0; at < size; at++) {
        const size_t end = at + comment_size((Span){list + at, size - at});
        for (size_t i = at; i < end; i++) {
            list[i] = list[i] == '\n' ? '\n' : ' ';
        }
    }
}

#include "huger/input/answer.h"
#include "boxes.h"
#include "huger/input/glyphs.h"
#include <sys/param.h>

typedef enum { TAG_THINK, TAG_THINK_END, TAG_ANSWER, TAG_ANSWER_END, TAG_NONE } Tag;

/* Takes all up to and with the next tag off `rest`, and sets where it stood. */
static Tag next_tag(Span *rest, Span *place) {
    static const char *const TAGS[] = {"<think>",   "</think>",   "<answer>",
                                       "</answer>", "<thinking>", "</thinking>"};
    for (const char *at; rest->size > 0 && (at = memchr(rest->data, '<', rest->size)) != NULL;) {
        *rest = span_between(at, span_end(*rest));
        for (size_t i = 0; i < LENGTH_OF(TAGS); i++) {
            *place = span_head(*rest, strlen(TAGS[i]));
            if (span_is(*place, TAGS[i])) {
                *rest = span_after(*rest, place->size);
                return (Tag)(i % TAG_NONE);
            }
        }
        *rest = span_after(*rest, 1);
    }
    return TAG_NONE;
}

bool answer_has_tag(Span text) {
    Span place;
    return next_tag(&text, &place) != TAG_NONE;
}

static Span without_thinking(Span reply) {
    const char *start = reply.data;
    const char *end = span_end(reply);
    Span rest = reply;
    Span place;
    for (Tag tag; (tag = next_tag(&rest, &place)) != TAG_NONE;) {
        start = tag == TAG_THINK_END ? rest.data : start;
        end = tag == TAG_THINK_END                   ? span_end(reply)
              : tag == TAG_THINK && place.data < end ? place.data
                                                     : end;
    }
    return span_between(start, end);
}

/* A harness may have stopped the reply at its closing tag, or have opened the answer itself. */
static Span last_answer(Span text) {
    Span answer = {0};
    Span opener = {0};
    Span rest = text;
    Span place;
    for (Tag tag; (tag = next_tag(&rest, &place)) != TAG_NONE;) {
        if (tag == TAG_ANSWER_END && (opener.data != NULL || answer.data == NULL)) {
            const Span inside = span_between(opener.data != NULL ? span_end(opener) : text.data, place.data);
            answer = has_substance(inside) || answer.data == NULL ? inside : answer;
        }
        opener = tag == TAG_ANSWER ? place : (Span){0};
    }
    const bool starts_line = opener.data != NULL && (opener.data == text.data || opener.data[-1] == '\n');
    return answer.data != NULL ? answer : starts_line ? span_between(span_end(opener), span_end(text)) : text;
}

/* Takes all up to the bracket of the next `moves = [` or `move = [` off `rest`. */
static bool next_list(Span *rest, const char *start, bool *several) {
    for (const char *sign; rest->size > 0 && (sign = memchr(rest->data, '=', rest->size)) != NULL;) {
        *rest = skip_blanks(span_between(sign + 1, span_end(*rest)), true);
        while (sign > start && is_one_of(sign[-1], " \t*`")) {
            sign--;
        }
        *several = sign > start && to_lower(sign[-1]) == 's';
        const size_t size = strlen("move") + *several;
        if (span_starts(*rest, "[") && (size_t)(sign - start) >= size &&
            span_starts(span_between(sign - size, sign), "move") &&
            (sign - size == start || !is_letter(*(sign - size - 1)))) {
            return true;
        }
    }
    return false;
}

static size_t comment_size(Span text) {
    if (text.data[0] == '/' && span_starts(text, "/*")) {
        const char *end = memmem(text.data, text.size, "*/", 2);
        return end == NULL ? text.size : (size_t)(end + 2 - text.data);
    }
    return text.data[0] == '#' || (text.data[0] == '/' && span_starts(text, "//"))
               ? span_cut(&text, '\n').size
               : 0;
}

/* From its bracket to the one that closes it, or to where it breaks off. A move has two names: numbers,
 * capitals or quoted words, where a note on the format has none. */
static Span list_at(Span text, bool *has_move) {
    size_t names = 0;
    size_t depth = 0;
    size_t size = 0;
    for (; size < text.size && text.data[size] != '`' && text.data[size] != '='; size++) {
        const char c = text.data[size];
        if (c == '#' || c == '/') {
            size += MAX(comment_size(span_after(text, size)), 1) - 1;
        } else if (c == '[' || c == '(') {
            depth += c == '[';
            names = 0;
        } else if (c == ']' && --depth == 0) {
            break;
        } else if (!*has_move && size > 0 && !is_letter(text.data[size - 1]) &&
                   !is_digit(text.data[size - 1])) {
            const bool alone = size + 1 == text.size || !is_letter(text.data[size + 1]);
            names += is_digit(c) || (is_upper(c) && alone) || (is_one_of(c, "'\"") && !alone);
            *has_move = names >= 2;
        }
    }
    return span_head(text, size);
}

bool answer_is_marked(Span text) {
    bool several = false;
    return answer_has_tag(text) || boxes_are_in(text) || next_list(&text, text.data, &several);
}

typedef struct {
    Span text;    /* it has no data where no list has a move */
    bool is_open; /* the text ends inside a list */
} List;

static List last_list(Span text) {
    bool has_several = false;
    const Span solid = span_trim(text);
    if (span_starts(solid, "[") && span_starts(skip_blanks(span_after(solid, 1), true), "[")) {
        const size_t size = list_at(solid, &has_several).size;
        if (has_several && size + 1 >= solid.size) {
            return (List){{solid.data + 1, size - 1}, size == solid.size};
        }
    }
    List last = {.is_open = false};
    has_several = false;
    Span rest = text;
    for (bool several; next_list(&rest, text.data, &several);) {
        bool has_move = false;
        const Span list = list_at(rest, &has_move);
        last.is_open = list.size == rest.size;
        if (has_move && (several || !has_several)) {
            const bool is_flat = memchr(list.data + 1, '[', list.size - 1) == NULL && !several;
            last.text = is_flat ? span_head(rest, list.size + 1) : span_after(list, 1);
            has_several = several;
        }
        rest = span_after(rest, list.size - (list.size < rest.size && rest.data[list.size] == '='));
    }
    return last;
}

static void erase_comments(char *list, size_t size) {
    for (size_t at = 0; at < size; at++) {
        for (size_t i = list[at] == '#' || list[at] == '/' ? comment_size((Span){list + at, size - at}) : 0;
             i-- > 0;) {
            list[at + i] = list[at + i] == '\n' ? '\n' : ' ';
        }
    }
}

/* The move that the cut went through is no move. */
static void drop_torn_move(Buffer *out, size_t start, bool is_list) {
    const bool has_items = memchr(out->data + start, '[', out->size - start) != NULL;
    while (out->size > start && !is_one_of(out->data[out->size - 1], has_items ? "]"
                                                                     : is_list ? "),"
                                                                               : ",;\n")) {
        out->size--;
    }
}

/* A box may hold a list, and then it is that. */
static List boxed_list(Buffer *out, size_t start) {
    const List list = last_list(span_after(buffer_span(out), start));
    if (list.text.data != NULL) {
        memmove(out->data + start, list.text.data, list.text.size);
        out->size = start + list.text.size;
    }
    return list;
}

Answer answer_pick(Span reply, Buffer *out) {
    const Span spoken = without_thinking(reply);
    const Span text = last_answer(spoken);
    const size_t start = out->size;
    const List list = last_list(text);
    const Boxes boxes = boxes_take(text, out);
    const bool is_boxed = boxes.first != NULL && (list.text.data == NULL || list.text.data < boxes.end);
    Answer answer = {is_boxed                 ? boxes.first
                     : list.text.data != NULL ? list.text.data
                                              : text.data,
                     (is_boxed ? boxed_list(out, start) : list).text.data != NULL, .cut = CUT_NOWHERE};
    if (!is_boxed) {
        out->size = start;
        buffer_add(out, answer.is_list ? list.text : text);
    }
    if (answer.is_list) {
        erase_comments(out->data + start, out->size - start);
    }
    if (span_end(spoken) < span_end(reply)) {
        answer.cut = CUT_IN_THINKING;
    } else if (span_end(text) == span_end(reply) && (boxes.is_open || (list.is_open && !is_boxed))) {
        answer.cut = CUT_IN_ANSWER;
        if (span_end(span_trim(text)) <= (is_boxed         ? boxes.end
                                          : answer.is_list ? span_end(list.text)
                                                           : text.data)) {
            drop_torn_move(out, start, answer.is_list);
        }
    }
    return answer;
}

void turns_add(Turns *turns, Span reply) {
    const size_t start = turns->all.size;
    const Answer answer = answer_pick(reply, &turns->all);
    const Span text = span_after(buffer_span(&turns->all), start);
    if (answer.is_list) {
        buffer_add(&turns->lists, text);
        buffer_char(&turns->lists, ',');
    }
    turns->has_words |= !answer.is_list && could_tell_a_move(text);
    turns->cut = answer.cut;
    buffer_char(&turns->lists, '\n');
    buffer_char(&turns->all, '\n');
}

void turns_join(Turns *turns, Buffer *out) {
    const bool are_lists = !turns->has_words && span_count(buffer_span(&turns->lists), ',') > 0;
    buffer_text(out, are_lists ? "moves = [" : "");
    buffer_add(out, buffer_span(are_lists ? &turns->lists : &turns->all));
    buffer_text(out, are_lists ? "]" : "");
    buffer_free(&turns->all);
    buffer_free(&turns->lists);
}

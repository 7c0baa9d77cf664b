#include "huger/input/answer.h"

#include "answer_marks.h"
#include "boxes.h"
#include "move_lists.h"
#include "thinking.h"

bool answer_has_tag(Span text) {
    return has_thinking_mark(text) || has_answer_tag(text);
}

bool answer_is_marked(Span text) {
    return has_move_list(text) || answer_has_tag(text) || boxes_are_in(text) || has_final_answer(text);
}

/* The move that the cut went through is no move. */
static void drop_torn_move(Buffer *out, size_t start, bool is_list) {
    const char *move_ends = is_list ? ")," : ",;\n";
    if (span_count(span_after(buffer_span(out), start), '[') > 0) {
        move_ends = "]";
    }
    while (out->size > start && !is_one_of(out->data[out->size - 1], move_ends)) {
        out->size--;
    }
}

/* A box may hold a list, and then the answer is that list. */
static bool keep_just_the_list(Buffer *out, size_t start) {
    const MoveList list = move_list_pick(span_after(buffer_span(out), start), false);
    if (list.text.data != NULL) {
        memmove(out->data + start, list.text.data, list.text.size);
        out->size = start + list.text.size;
    }
    return list.text.data != NULL;
}

/* The last list or boxes in a text, or else all of it. */
typedef struct {
    Answer answer;
    const char *end; /* of the list or the last box */
    bool is_open;    /* the text ends inside a list or a box */
} Holder;

static Holder pick_holder(Span text, bool is_marked, Buffer *out) {
    const size_t start = out->size;
    const MoveList list = move_list_pick(text, is_marked);
    const Boxes boxes = boxes_take(text, out);
    const bool has_list = list.text.data != NULL;
    if (boxes.first != NULL && (!has_list || list.has_other_name || list.text.data < boxes.end)) {
        const Answer answer = {boxes.first, keep_just_the_list(out, start), .is_picked = true};
        return (Holder){answer, boxes.end, boxes.is_open};
    }
    out->size = start;
    buffer_add(out, has_list ? list.text : text);
    const bool is_open = boxes.is_open || list.is_open;
    if (!has_list) {
        return (Holder){{.start = text.data}, text.data, is_open};
    }
    const Answer answer = {list.text.data, .is_list = true, .is_picked = true,
                           .cut = list.is_extended ? CUT_BY_CODE : CUT_NOWHERE};
    return (Holder){answer, span_end(list.text), is_open};
}

Answer answer_pick(Span reply, Buffer *out) {
    const size_t start = out->size;
    const Spoken spoken = spoken_part(reply);
    const Span text = marked_answer(spoken.text);
    const Holder holder = pick_holder(text, text.size < spoken.text.size, out);
    Answer answer = holder.answer;
    if (answer.is_list) {
        move_list_erase_comments(out->data + start, out->size - start);
    }
    if (spoken.ends_in_thinking) {
        answer.cut = CUT_IN_THINKING;
    } else if (holder.is_open && span_end(text) == span_end(reply)) {
        answer.cut = CUT_IN_ANSWER;
        if (span_end(span_trim(text)) <= holder.end) {
            drop_torn_move(out, start, answer.is_list);
        }
    }
    return answer;
}

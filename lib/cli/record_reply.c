#include "record_reply.h"

#include "huger/base/json.h"
#include "huger/input/turns.h"

/* The words are JSON strings, parted by blanks. */
static bool is_any_of(Span value, const char *words) {
    for (Span rest = span_of(words), word; span_next_field(&rest, " ", &word);) {
        if (json_is(value, "\"") && span_alike(span_head(span_after(value, 1), value.size - 2), word)) {
            return true;
        }
    }
    return false;
}

bool finish_is_out_of_length(Span value) {
    return is_any_of(value, "length max_tokens max_output_tokens max_length model_length "
                            "model_context_window_exceeded");
}

static Span member(Span object, const char *key) {
    return json_find(object, span_of(key));
}

static void add_turn(Turns *turns, Span string) {
    Buffer reply = {0};
    json_add_unescaped(&reply, string);
    turns_add(turns, buffer_span(&reply));
    buffer_free(&reply);
}

/* A block of any other type, such as thinking or a tool's call, is never read. */
static void take_block(Turns *turns, Span block) {
    if (is_any_of(member(block, "type"), "text output_text") && json_is(member(block, "text"), "\"")) {
        add_turn(turns, member(block, "text"));
    }
}

/* False where its content has a form that is not known. */
static bool take_message(Turns *turns, Span message) {
    const Span channel = member(message, "channel");
    const bool is_spoken = json_is_absent(channel) || is_any_of(channel, "final");
    if (!is_any_of(member(message, "role"), "assistant model") || !is_spoken) {
        return true;
    }
    Span content = member(message, "content");
    if (json_is(content, "\"")) {
        add_turn(turns, content);
        return true;
    }
    if (!json_is(content, "[")) {
        return json_is_absent(content) && member(message, "parts").data == NULL;
    }
    for (Span block; json_next(&content, &block);) {
        if (!json_is(member(block, "type"), "\"")) {
            return false;
        }
        take_block(turns, block);
    }
    return true;
}

/* False unless every item is a message or a typed block, and one at least is of a kind that replies have. */
static bool take_objects(Turns *turns, Span list) {
    bool is_a_reply = false;
    for (Span item; json_next(&list, &item);) {
        const Span type = member(item, "type");
        if (json_is(member(item, "role"), "\"")) {
            is_a_reply = true;
            if (!take_message(turns, item)) {
                return false;
            }
        } else if (json_is(type, "\"")) {
            is_a_reply |=
                is_any_of(type, "text output_text thinking redacted_thinking reasoning tool_use refusal");
            take_block(turns, item);
        } else {
            return false;
        }
    }
    return is_a_reply;
}

typedef enum { LIST_OF_MOVES, LIST_OF_TURNS, LIST_OF_OBJECTS } ListKind;

/* A list of single letters or digits is one move. */
static ListKind kind_of_list(Span list) {
    bool has_longer_text = false;
    bool has_only_texts = true;
    for (Span item; json_next(&list, &item);) {
        if (json_is(item, "{")) {
            return LIST_OF_OBJECTS;
        }
        has_only_texts &= json_is(item, "\"") || json_is_absent(item);
        has_longer_text |= item.size > strlen("\"A\"");
    }
    return has_only_texts && has_longer_text ? LIST_OF_TURNS : LIST_OF_MOVES;
}

const char *record_take_reply(Span value, Buffer *text, Cut *cut) {
    *cut = CUT_NOWHERE;
    if (value.size > 0 && json_is_absent(value)) {
        return NULL;
    }
    if (!json_is(value, "\"[")) {
        return "has no text";
    }
    const ListKind kind = json_is(value, "[") ? kind_of_list(value) : LIST_OF_MOVES;
    if (kind == LIST_OF_MOVES) {
        /* A list of moves is read as one that a model wrote. */
        buffer_text(text, json_is(value, "[") && json_is(member(value, "0"), "[") ? "moves = " : "");
        json_add_unescaped(text, value);
        return NULL;
    }
    Turns turns = {0};
    const bool is_known = kind == LIST_OF_TURNS || take_objects(&turns, value);
    for (Span item; kind == LIST_OF_TURNS && json_next(&value, &item);) {
        if (json_is(item, "\"")) {
            add_turn(&turns, item);
        }
    }
    *cut = turns.cut;
    turns_join(&turns, text);
    return is_known ? NULL : "has a list of objects that are neither chat messages nor content blocks";
}

#include "thinking.h"

#include <sys/param.h>

#include "huger/input/glyphs.h"

typedef enum { MARK_NONE, MARK_OPENS, MARK_CLOSES } MarkKind;

typedef struct {
    MarkKind kind;
    Span place;
} ThinkingMark;

static const char *const OPENERS[] = {"<think>", "<thinking>", "<reasoning>", "[THINK]"};
static const char *const CLOSERS[] = {"</think>", "</thinking>", "</reasoning>", "[/THINK]"};

/* Some models write to channels, as in <|channel|>final<|message|>. All but the final one are thinking. */
static const char CHANNEL[] = "<|channel|>";
static const char MESSAGE[] = "<|message|>";
enum { LONGEST_CHANNEL_HEADER = 200 };

static ThinkingMark mark_at(Span text) {
    for (size_t i = 0; i < LENGTH_OF(OPENERS); i++) {
        if (span_starts(text, OPENERS[i])) {
            return (ThinkingMark){MARK_OPENS, span_head(text, strlen(OPENERS[i]))};
        }
        if (span_starts(text, CLOSERS[i])) {
            return (ThinkingMark){MARK_CLOSES, span_head(text, strlen(CLOSERS[i]))};
        }
    }
    if (!span_starts(text, CHANNEL)) {
        return (ThinkingMark){.kind = MARK_NONE};
    }
    const bool is_final = span_starts(skip_blanks(span_after(text, strlen(CHANNEL)), true), "final");
    const char *message = span_find(span_head(text, LONGEST_CHANNEL_HEADER), MESSAGE);
    if (is_final && message != NULL) {
        return (ThinkingMark){MARK_CLOSES, span_between(text.data, message + strlen(MESSAGE))};
    }
    return (ThinkingMark){MARK_OPENS, span_head(text, strlen(CHANNEL))};
}

/* Finds the marks in order. Lists of moves are full of brackets, so those marks are found by their word. */
typedef struct {
    Span rest;
    const char *next_bracket; /* or the text's end */
} MarkFinder;

static const char *next_bracket_mark(Span text) {
    if (text.size == 0 || memchr(text.data, '[', text.size) == NULL) {
        return span_end(text);
    }
    for (const char *word; (word = span_find(text, "THINK]")) != NULL;
         text = span_between(word + 1, span_end(text))) {
        for (const char *at = word - MIN((size_t)(word - text.data), strlen("[/")); at < word; at++) {
            if (*at == '[') {
                return at;
            }
        }
    }
    return span_end(text);
}

static MarkFinder marks_in(Span text) {
    return (MarkFinder){text, next_bracket_mark(text)};
}

static ThinkingMark next_mark(MarkFinder *finder) {
    while (finder->rest.size > 0) {
        if (finder->next_bracket < finder->rest.data) {
            finder->next_bracket = next_bracket_mark(finder->rest);
        }
        const char *angle =
            memchr(finder->rest.data, '<', (size_t)(finder->next_bracket - finder->rest.data));
        finder->rest = span_between(angle != NULL ? angle : finder->next_bracket, span_end(finder->rest));
        const ThinkingMark mark = mark_at(finder->rest);
        finder->rest = span_after(finder->rest, MAX(mark.place.size, 1));
        if (mark.kind != MARK_NONE) {
            return mark;
        }
    }
    return (ThinkingMark){.kind = MARK_NONE};
}

/* Where a harness has dropped the channels' tokens, their names run into the text. Returns where the final
 * one's message starts, or NULL. */
static const char *final_after_bare_names(Span text) {
    static const char FINAL[] = "assistantfinal";
    const char *found = span_starts(text, "analysis") ? span_find(text, FINAL) : NULL;
    return found != NULL ? found + strlen(FINAL) : NULL;
}

bool has_thinking_mark(Span text) {
    MarkFinder finder = marks_in(text);
    return next_mark(&finder).kind != MARK_NONE || final_after_bare_names(text) != NULL;
}

/* A channel's message ends at a token such as <|return|>. */
static Span before_special_token(Span text) {
    const char *token = span_find(text, "<|");
    return token != NULL ? span_between(text.data, token) : text;
}

Spoken spoken_part(Span reply) {
    const char *final = final_after_bare_names(reply);
    if (final != NULL) {
        return (Spoken){.text = span_between(final, span_end(reply))};
    }
    Span earlier = span_head(reply, 0); /* the last words that were spoken before some thinking */
    const char *start = reply.data;     /* of what is spoken now */
    const char *opened = NULL;          /* where thinking that is still going on began */
    MarkFinder finder = marks_in(reply);
    for (ThinkingMark mark; (mark = next_mark(&finder)).kind != MARK_NONE;) {
        if (mark.kind == MARK_OPENS) {
            opened = opened != NULL ? opened : mark.place.data;
            continue;
        }
        /* A harness may have opened the thinking itself, and then all so far is thinking. */
        if (opened == NULL) {
            earlier = span_head(reply, 0);
        } else if (has_substance(span_between(start, opened))) {
            earlier = span_between(start, opened);
        }
        start = span_end(mark.place);
        opened = NULL;
    }
    const Span last = span_between(start, opened != NULL ? opened : span_end(reply));
    if (start == reply.data && opened == NULL) {
        return (Spoken){.text = reply};
    }
    const Span words = before_special_token(last);
    return (Spoken){opened != NULL || has_substance(words) ? words : before_special_token(earlier),
                    opened != NULL};
}

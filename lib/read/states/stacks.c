#include "huger/read/states/stacks.h"

#include "huger/input/glyphs.h"
#include "huger/input/vocabulary.h"
#include "huger/read/states/layout.h"

enum { LONGEST_JOINT = 3 };

/* Huger's tower goes A, 1, B, 2. */
static int64_t rank_of(Span name, bool lettered) {
    uint64_t number = 0;
    if (span_to_number(name, &number) && number <= MAX_DISKS) {
        return (int64_t)(lettered ? 2 * number : number);
    }
    return lettered && name.size == 1 && is_upper(name.data[0]) ? 2 * (name.data[0] - 'A') + 1 : -MAX_DISKS;
}

static bool is_joint(Span text) {
    size_t count = 0;
    for (Span run; (run = glyphs_take_run(&text)).size > 0;) {
        count += 1 + LONGEST_JOINT * (size_t)((word_senses(run) & SENSES_OF_DIRECTION) != 0);
    }
    return count <= LONGEST_JOINT;
}

static void offer(StackList *stacks, Stack stack) {
    if (stack.height <= 1U + stack.lettered || stack.height < stacks->items->height) {
        return;
    }
    stacks->count = stack.height > stacks->items->height ? 0 : stacks->count;
    if (stacks->count < MAX_STACKS) {
        stacks->items[stacks->count++] = stack;
    }
}

/* Digits with nothing between them may be one too. */
static void find_of_kind(Span text, size_t line, bool lettered, StackList *stacks) {
    static const char DIGITS[] = "987654321 123456789";
    Stack stack = {line, .lettered = lettered};
    Span last = {0};
    int64_t growth = 0;
    for (Span run; (run = glyphs_take_run(&text)).size > 0;) {
        if (!layout_is_name(run, lettered)) {
            continue;
        }
        if (!lettered && run.size > 1 && memmem(DIGITS, sizeof DIGITS, run.data, run.size) != NULL) {
            offer(stacks, (Stack){line, run, span_head(run, 0), run.size, false,
                                  MAX(run.data[0], span_end(run)[-1]) - '0'});
        }
        const Span joint = span_between(last.data == NULL ? run.data : span_end(last), run.data);
        const int64_t step = last.data == NULL ? 0 : rank_of(run, lettered) - rank_of(last, lettered);
        if (stack.height > 1 && step == growth && rank_of(run, lettered) > 0 &&
            span_equal(span_trim(joint), span_trim(stack.joint))) {
            stack.text = span_between(stack.text.data, span_end(run));
            stack.height++;
        } else {
            offer(stacks, stack);
            const bool starts = (step == 1 || step == -1) && rank_of(run, lettered) > 0 &&
                                rank_of(last, lettered) > 0 && is_joint(joint);
            stack = (Stack){line,     span_between(starts ? last.data : run.data, span_end(run)),
                            joint,    starts ? 2 : 1,
                            lettered, starts && !lettered ? rank_of(last, false) : 0};
            growth = step;
        }
        stack.largest = lettered ? 0 : MAX(stack.largest, rank_of(run, false));
        last = run;
    }
    offer(stacks, stack);
}

void stacks_find(Span text, size_t line, StackList *stacks) {
    find_of_kind(text, line, false, stacks);
    find_of_kind(text, line, true, stacks);
}

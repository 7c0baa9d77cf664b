#include "huger/read/states/stacks.h"

#include "huger/input/glyphs.h"
#include "huger/input/vocabulary.h"
#include "huger/read/states/layout.h"

enum { LONGEST_JOINT = 3, NO_DISK_RANK = -MAX_DISKS };

/* Neighbours in a tower have ranks that differ by one. Huger's tower goes A, 1, B, 2. */
static int64_t rank_of(Span name, bool lettered) {
    uint64_t number = 0;
    if (span_to_number(name, &number) && number <= MAX_DISKS) {
        return (int64_t)(lettered ? 2 * number : number);
    }
    if (lettered && name.size == 1 && is_upper(name.data[0])) {
        return 2 * (name.data[0] - 'A') + 1;
    }
    return NO_DISK_RANK;
}

/* The "to" of "1 to 2" shows that they are pegs. */
static bool could_be_joint(Span text) {
    size_t runs = 0;
    for (Span run; glyphs_next_run(&text, &run);) {
        if (++runs > LONGEST_JOINT || (word_senses(run) & SENSES_OF_DIRECTION)) {
            return false;
        }
    }
    return true;
}

static void offer(StackList *stacks, const Stack *stack) {
    /* Any name with a number, such as A1, would be a lettered stack of two. */
    const size_t least_height = stack->lettered ? 3 : 2;
    const size_t tallest = stacks->items[0].height;
    if (stack->height < least_height || stack->height < tallest) {
        return;
    }
    if (stack->height > tallest) {
        stacks->count = 0;
    }
    if (stacks->count < MAX_STACKS) {
        stacks->items[stacks->count++] = *stack;
    }
}

/* As in "4321". */
static void offer_run_of_digits(StackList *stacks, Span run, size_t line) {
    static const char DIGITS[] = "987654321 123456789";
    if (run.size > 1 && memmem(DIGITS, sizeof DIGITS, run.data, run.size) != NULL) {
        const int64_t largest = MAX(run.data[0], span_end(run)[-1]) - '0';
        offer(stacks, &(Stack){.line = line,
                               .text = run,
                               .joint = span_head(run, 0),
                               .height = run.size,
                               .largest = largest});
    }
}

static void find_of_kind(Span text, size_t line, bool lettered, StackList *stacks) {
    Stack stack = {.line = line, .lettered = lettered};
    int64_t growth = 0; /* from each of its ranks to the next */
    Span last = span_head(text, 0);
    int64_t last_rank = NO_DISK_RANK;
    for (Span run; glyphs_next_run(&text, &run);) {
        if (!layout_is_name(run, lettered)) {
            continue;
        }
        if (!lettered) {
            offer_run_of_digits(stacks, run, line);
        }
        const int64_t rank = rank_of(run, lettered);
        const int64_t step = rank - last_rank;
        const Span joint = span_between(span_end(last), run.data);
        const bool are_neighbours = rank > 0 && last_rank > 0 && (step == 1 || step == -1);
        const bool goes_on =
            stack.height > 0 && step == growth && span_equal(span_trim(joint), span_trim(stack.joint));
        if (!are_neighbours || !goes_on) {
            offer(stacks, &stack);
            stack.height = 0;
        }
        if (are_neighbours && stack.height == 0 && could_be_joint(joint)) {
            stack = (Stack){.line = line,
                            .text = last,
                            .joint = joint,
                            .height = 1,
                            .lettered = lettered,
                            .largest = last_rank};
            growth = step;
        }
        if (stack.height > 0) {
            stack.text = span_between(stack.text.data, span_end(run));
            stack.height++;
            stack.largest = lettered ? 0 : MAX(stack.largest, rank);
        }
        last = run;
        last_rank = rank;
    }
    offer(stacks, &stack);
}

void stacks_find(Span text, size_t line, StackList *stacks) {
    find_of_kind(text, line, false, stacks);
    find_of_kind(text, line, true, stacks);
}

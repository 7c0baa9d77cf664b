/* Each stage of reading, on a table of inputs with what a person reads there. */
#include "testing.h"
#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/input/clauses.h"
#include "huger/input/lines.h"
#include "huger/input/plain.h"
#include "huger/input/tokens.h"
#include "huger/read/learner.h"
#include "huger/read/parser.h"
#include "huger/read/reading_options.h"

typedef struct {
    const char *input;
    const char *expected;
} Case;

static void check_cases(const Case *cases, size_t count, void (*describe)(Buffer *out, Span input)) {
    for (const Case *one = cases; one < cases + count; one++) {
        Buffer got = {0};
        describe(&got, span_of(one->input));
        assert_string_equal(buffer_string(&got), one->expected);
        buffer_free(&got);
    }
}

#define CHECK_CASES(describe, ...)                                                                           \
    do {                                                                                                     \
        static const Case CASES[] = {__VA_ARGS__};                                                           \
        check_cases(CASES, LENGTH_OF(CASES), describe);                                                      \
    } while (0)

static void folded(Buffer *out, Span input) {
    Plain plain = {0};
    buffer_add(out, plain_fold(&plain, input, false));
    plain_free(&plain);
}

TEST(text_is_folded) {
    CHECK_CASES(folded, {"\uff21 \uff13", "A 3"}, {"A\u00a0B", "A B"}, {"\x1b[1mA", " A"}, {"\u0663", "3"},
                {"e\u0301", "\u00e9"}, {"\xe9", "\xe9"});
}

static void token_kinds(Buffer *out, Span input) {
    Tokens tokens = {0};
    tokens_split(&tokens, input, (KnownNames){0});
    for (size_t i = 0; i < tokens.count; i++) {
        buffer_char(out, "mafnw"[tokens.items[i].kind]);
    }
    free(tokens.items);
}

TEST(tokens_are_typed) {
    CHECK_CASES(token_kinds, {"A --> C", "waw"}, {"0.25 s", "fw"}, {"Step 1,024:", "wnm"}, {"10:42:07", "f"},
                {"fromAtoB", "wwww"}, {"total: -1", "wmn"}, {"{n}", "f"}, {"1,0,2", "nmnmn"});
}

static void add_clause(void *out, Tokens clause) {
    if (clause.count > 0) {
        buffer_add(out, span_between(clause.items->text.data, span_end(clause.items[clause.count - 1].text)));
        buffer_char(out, '|');
    }
}

static void clauses(Buffer *out, Span input) {
    Tokens tokens = {0};
    tokens_split(&tokens, input, (KnownNames){0});
    clauses_cut(tokens, add_clause, out);
    free(tokens.items);
}

TEST(lines_are_cut_into_clauses) {
    CHECK_CASES(clauses, {"A->B, A->C, B->C", "A->B|A->C|B->C|"}, {"rod A -> rod C", "rod A -> rod C|"},
                {"ka ri 1 mon vo A pel vo C", "ka ri 1 mon vo A pel vo C|"});
}

static const Reading *learn(Span window) {
    static Names names;
    static Reading reading;
    names_default(&names);
    learner_read((Window){.text = window}, &(ReadOptions){.names = &names, .template = &ASSIGNED_TEMPLATE},
                 &reading);
    return &reading;
}

static void reading_of(Buffer *out, Span input) {
    reading_describe(out, learn(input));
}

TEST(pegs_patterns_and_states_are_learned) {
    CHECK_CASES(
        reading_of,
        {"1. x 1 A B\n2. x 2 A C\n3. x 1 B C\n", "--pattern '{step}. x {disk} {from} {to}' --pegs A,B,C"},
        {"to 2 from 1\nto 3 from 1\nto 3 from 2\n", "--pattern 'to {to} from {from}' --pegs 1,2,3"},
        {"source -> helper\nsource -> target\nhelper -> target\n",
         "--pattern '{from} -> {to}' --pegs source,helper,target"},
        {"[2, 1] [] []\n[2] [1] []\n[] [1] [2]\n", "states alone, --pegs 0,1,2"},
        {"Nothing to see here.\n", "text with no moves"});
}

TEST(a_heading_names_the_columns_of_a_table) {
    CHECK_CASES(reading_of,
                {"to,from,disk\n2,1,1\n3,1,2\n3,2,1\n", "--pattern '{to},{from},{disk}' --pegs 1,2,3"},
                {"from,to,disk\n1,2,1\n1,3,2\n2,3,1\n", "--pattern '{from},{to},{disk}' --pegs 1,2,3"},
                {"Disk | Target | Source\n1 | B | A\n2 | C | A\n1 | C | B\n",
                 "--pattern '{disk} | {to} | {from}' --pegs A,B,C"},
                {"to from\n0 B A\n1 C A\n2 C B\n", "--pattern '{step} {to} {from}' --pegs A,B,C"});
}

TEST(one_line_is_a_move_only_in_words_that_leave_no_doubt) {
    CHECK_CASES(
        reading_of,
        {"Move disk 1 from Oak to Elm\n",
         "--pattern 'Move disk {disk} from {from} to {to}' --pegs 'Oak,?,Elm'"},
        {"Hanoi: disk 1 from A to C\n", "--pattern 'Hanoi: disk {disk} from {from} to {to}' --pegs A,B,C"},
        {"Towers of Hanoi, from A to C\n", "text with no moves"},
        {"Welcome to the Tower Game\n", "text with no moves"},
        {"Hello from the pile of old junk\n", "text with no moves"});
}

static void prompt_of(Buffer *out, Span input) {
    Tokens tokens = {0};
    tokens_split(&tokens, input, (KnownNames){0});
    const size_t length = line_prompt_length(tokens);
    if (length > 0) {
        buffer_add(out, span_between(input.data, span_end(tokens.items[length - 1].text)));
    }
    free(tokens.items);
}

TEST(a_prompt_ends_at_its_first_mark) {
    CHECK_CASES(prompt_of, {"Number of disks = Move disk from A to B", "Number of disks ="},
                {"Enter n (1-9): A -> C", "Enter n (1-9):"}, {"Wieviele? 1: A -> C", "Wieviele?"},
                {"n = 3", ""}, {"3 disks: A -> C", ""}, {"Step 1: A -> C", ""});
}

static void note_on(Buffer *out, Span input) {
    static const char *const KINDS[] = {"none",    "suspect",  "tuple",   "move", "echo",
                                        "heading", "citation", "summary", "place"};
    const Reading *reading =
        learn(span_of("Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C\n"));
    Parser parser = {.state.seen_move = true};
    parser_read(&parser, reading, (Part){input, span_end(input), true, false});
    for (size_t i = 0; i < parser.count; i++) {
        const Event *event = parser_event(&parser, i);
        if (event->kind == EVENT_MOVES) {
            buffer_text(out, event->moves.stray != NULL ? "move" : "move by a pattern");
            continue;
        }
        buffer_text(out, KINDS[event->note->talk.kind]);
        for (size_t count = 0; count < event->note->count_count; count++) {
            buffer_printf(out, ", count %d", (int)event->note->counts[count].value);
        }
    }
    parser_free(&parser);
}

TEST(each_other_line_makes_a_note) {
    CHECK_CASES(note_on, {"Good bye", "none"}, {"C -> A", "move"}, {"hanoi(2, A, C, B)", "none"},
                {"Carry 2 disks from A to B", "summary"}, {"Disk 2 is on C", "place"},
                {"We cannot go from A to C", "suspect"}, {"## A -> C, disk 2", "heading"},
                {"Total moves: 3", "none, count 3"}, {"Took 12 ms", "none"},
                {"Done in 3 moves.", "none, count 3"}, {"Total moves: 4, time: 12 ms", "none, count 4"},
                {"Total moves: 4.0", "none, count 4"});
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(text_is_folded),
                                       cmocka_unit_test(tokens_are_typed),
                                       cmocka_unit_test(lines_are_cut_into_clauses),
                                       cmocka_unit_test(a_prompt_ends_at_its_first_mark),
                                       cmocka_unit_test(pegs_patterns_and_states_are_learned),
                                       cmocka_unit_test(a_heading_names_the_columns_of_a_table),
                                       cmocka_unit_test(one_line_is_a_move_only_in_words_that_leave_no_doubt),
                                       cmocka_unit_test(each_other_line_makes_a_note)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

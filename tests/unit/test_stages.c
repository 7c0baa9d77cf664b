/* Each stage of reading, on a table of inputs with what a person reads there. */
#include "testing.h"
#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/input/clauses.h"
#include "huger/input/plain.h"
#include "huger/input/tokens.h"
#include "huger/read/learner.h"
#include "huger/read/parser.h"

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

static void remark_on(Buffer *out, Span input) {
    static const char *const KINDS[] = {"none",    "suspect",  "tuple",   "move", "echo",
                                        "heading", "citation", "summary", "place"};
    const Reading *reading =
        learn(span_of("Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C\n"));
    Parser parser = {.state.seen_move = true};
    parser_read(&parser, reading, (Part){input, span_end(input), true, false});
    const Event *event = &parser.events[parser.count - 1];
    buffer_printf(out, event->total.stated ? "%s, total %d" : "%s", KINDS[event->remark.kind],
                  (int)event->total.value);
    parser_free(&parser);
}

TEST(each_other_line_is_tested) {
    CHECK_CASES(remark_on, {"Good bye", "none"}, {"C -> A", "move"}, {"hanoi(2, A, C, B)", "none"},
                {"Carry 2 disks from A to B", "summary"}, {"Disk 2 is on C", "place"},
                {"We cannot go from A to C", "suspect"}, {"## A -> C, disk 2", "heading"},
                {"Total moves: 3", "none, total 3"}, {"Took 12 ms", "none"},
                {"Done in 3 moves.", "none, total 3"});
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(text_is_folded), cmocka_unit_test(tokens_are_typed),
                                       cmocka_unit_test(lines_are_cut_into_clauses),
                                       cmocka_unit_test(pegs_patterns_and_states_are_learned),
                                       cmocka_unit_test(each_other_line_is_tested)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

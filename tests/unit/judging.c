#include "judging.h"

#include <inttypes.h>
#include <stdlib.h>

#include "huger/base/memory.h"
#include "testing.h"

Verdict judge_parts(const Span *parts, const uint8_t *sizes, size_t count, Asked asked) {
    /* Shared by every test, so that anything left over from an earlier input would show. */
    static Checker *checker;
    static Names names;
    if (checker == NULL) {
        checker = checker_new();
        names_default(&names);
    }
    const bool sized = asked.game.size > 0;
    CheckOptions options = {
        .replay = {.read = {asked.names != NULL ? asked.names : &names, asked.game.puzzle, sized,
                            asked.game.pegs,
                            .template = asked.template != NULL ? asked.template : &ASSIGNED_TEMPLATE,
                            .general_only = asked.general_only},
                   .sizes = sizes,
                   .size_count = sized ? count : 0,
                   .max_disks = MAX_DISKS},
        .rubric.required = (USUAL_ASPECTS | asked.also_required) & ~asked.waived};
    ReadOptions *read = &options.replay.read;
    for (; asked.peg_names != NULL && read->peg_name_count < asked.game.pegs; read->peg_name_count++) {
        read->peg_names[read->peg_name_count] = name_of(span_of(asked.peg_names[read->peg_name_count]));
    }
    Source *source = source_new((SourceHooks){.read_size = asked.read_size});
    source_open_memory(source, parts[0]);
    const Verdict verdict = count == 1 ? checker_judge(checker, source, &options)
                                       : checker_judge_parts(checker, source, parts, &options);
    source_free(source);
    return verdict;
}

Verdict judge(Span text, Asked asked) {
    return judge_parts(&text, &asked.game.size, 1, asked);
}

char *judge_briefly(Span text, Asked asked) {
    Verdict verdict = judge(text, asked);
    char *brief = verdict.ok
                      ? memory_printf("ok")
                      : memory_printf("%s %" PRIu64, fault_name(verdict.fault->code), verdict.fault->step);
    verdict_free(&verdict);
    return brief;
}

void outcomes_add(Outcomes *outcomes, Buffer *text, Asked asked, bool right, uint64_t seed) {
    Verdict verdict = judge(buffer_span(text), asked);
    const bool unsure = verdict_is_unsure(&verdict);
    if ((verdict.ok && !right) || ((unsure || verdict.ok != right) && getenv("HUGER_SHOW_MISSES") != NULL)) {
        print_message("seed %zu is %s, and gets %s: line %zu: %s\n%.700s\n", (size_t)seed,
                      right ? "right" : "wrong", verdict_name(&verdict),
                      verdict.ok ? 0 : (size_t)verdict.fault->line, verdict.ok ? "" : verdict.fault->message,
                      buffer_string(text));
    }
    outcomes->tried[right]++;
    outcomes->passed[right] += verdict.ok;
    outcomes->unsure[right] += unsure;
    verdict_free(&verdict);
}

void outcomes_assert(const Outcomes *outcomes, size_t percent_of_wrong_failing) {
    size_t failed[2];
    for (size_t right = 0; right < 2; right++) {
        failed[right] = outcomes->tried[right] - outcomes->passed[right] - outcomes->unsure[right];
        print_message("# %s: %zu pass, %zu unsure, %zu fail\n", right ? "right" : "wrong",
                      outcomes->passed[right], outcomes->unsure[right], failed[right]);
    }
    assert_true(outcomes->tried[false] > 0 && outcomes->tried[true] > 0);
    assert_int_equal(outcomes->passed[false], 0);
    assert_true(100 * failed[false] >= percent_of_wrong_failing * outcomes->tried[false]);
    assert_true(1000 * failed[true] <= outcomes->tried[true]);
    assert_true(100 * outcomes->unsure[true] <= outcomes->tried[true]);
}

void write_plain_trace(Buffer *out, Game game, const Move *moves, size_t count) {
    buffer_printf(out, "#huger-trace 1 puzzle=%s n=%u pegs=%u\n", PUZZLE_NAMES[game.puzzle], game.size,
                  game.pegs);
    for (size_t i = 0; i < count; i++) {
        buffer_printf(out, "%s %u %u\n", default_disk_name(game.puzzle, moves[i].disk).text, moves[i].from,
                      moves[i].to);
    }
}

#include "spare_peg.h"

/* A formula may give a number that is no peg. All such numbers count as this one. */
enum { NO_SUCH_PEG = MIN_PEGS };

/* The program's rule, as far as the moves have shown it. */
typedef struct {
    bool is_known[MIN_PEGS][MIN_PEGS]; /* by source and target */
    uint8_t spare[MIN_PEGS][MIN_PEGS];
    uint32_t spares_used; /* a bit for each */
    bool is_ever_wrong;
} SpareRule;

static Move move_at(const SampledRun *sample, uint64_t step) {
    const Move move = sample->moves[step - 1];
    return (Move){.from = MIN(move.from, NO_SUCH_PEG), .to = MIN(move.to, NO_SUCH_PEG)};
}

/* False where a call with the same source and target has used another spare. */
static bool learn_spare(SpareRule *rule, Move call, uint8_t spare) {
    rule->spares_used |= 1U << spare;
    if (call.from == NO_SUCH_PEG || call.to == NO_SUCH_PEG) {
        return true;
    }
    const bool contradicts = rule->is_known[call.from][call.to] && rule->spare[call.from][call.to] != spare;
    rule->is_known[call.from][call.to] = true;
    rule->spare[call.from][call.to] = spare;
    rule->is_ever_wrong |= call.from != call.to && spare != third_peg(call.from, call.to);
    return !contradicts;
}

/* Each call prints its own source and target, midway between the moves of its two smaller calls. So the move
 * at an even step is a call's, and the moves of those two calls are equally far before and after it. */
static bool follows_the_recursion(const SampledRun *sample, SpareRule *rule) {
    const uint64_t known = MIN(sample->count, REMEMBERED_MOVES);
    for (uint64_t step = 2; step <= known; step += 2) {
        const uint64_t reach = UINT64_C(1) << (__builtin_ctzll(step) - 1);
        const Move call = move_at(sample, step);
        const Move first = move_at(sample, step - reach);
        if (first.from != call.from || !learn_spare(rule, call, first.to)) {
            return false;
        }
        if (step + reach <= known) {
            const Move second = move_at(sample, step + reach);
            if (second.from != first.to || second.to != call.to) {
                return false;
            }
        }
    }
    return true;
}

static bool has_the_right_first_call(const SampledRun *sample) {
    const uint64_t middle = sample->count / 2 + 1;
    if (middle > REMEMBERED_MOVES) {
        return sample->moves[0].from == sample->from;
    }
    const Move call = move_at(sample, middle);
    return call.from == sample->from &&
           (call.to == sample_target(sample, 0) || call.to == sample_target(sample, 1));
}

SpareSlip spare_slip_in(const SampledRun *samples, size_t count) {
    SpareRule rule = {0};
    for (const SampledRun *sample = samples; sample < samples + count; sample++) {
        const bool has_the_length =
            sample->game.puzzle == PUZZLE_HANOI && sample->count == solver_recursive_length(sample->game);
        if (!has_the_length || !has_the_right_first_call(sample) || !follows_the_recursion(sample, &rule)) {
            return SPARE_EXPLAINS_NOTHING;
        }
    }
    if (!rule.is_ever_wrong) {
        return SPARE_EXPLAINS_NOTHING;
    }
    /* With two disks, only one call has a spare, and then any rule looks fixed. */
    const bool has_one_spare =
        __builtin_popcount(rule.spares_used) == 1 && rule.spares_used != 1U << NO_SUCH_PEG;
    bool has_several_calls = false;
    for (size_t i = 0; i < count; i++) {
        has_several_calls |= samples[i].game.size > 2;
    }
    return has_one_spare && has_several_calls ? SPARE_IS_FIXED : SPARE_IS_MISCOMPUTED;
}

/* The table from which a score can be added up. */
#include <sys/param.h>

#include "html_parts.h"

static const char *const ASPECT_WORDS[ASPECT_COUNT] = {
    "A run for each size", "Legal moves",   "Disk names",   "Boards and totals",
    "Reaches the goal",    "The algorithm", "Fewest moves", "Format"};

/* Each cell takes up the rounding of those before it, so that what is shown adds up. */
typedef struct {
    double exact;
    double shown;
} Sum;

static double add_rounded(Sum *sum, double points) {
    const double before = sum->shown;
    sum->exact += points;
    sum->shown = to_hundredths(sum->exact);
    return to_hundredths(sum->shown - before);
}

static void add_heading(Buffer *out, const Verdict *verdict, size_t columns) {
    buffer_text(out, "<h2>How the points add up</h2>\n<div class=\"scroller\" tabindex=\"0\"><table "
                     "class=\"points\">\n<thead><tr><th>");
    for (size_t i = 0; i < columns; i++) {
        const uint8_t size =
            verdict->sizes[i] > 0 || i >= verdict->run_count ? verdict->sizes[i] : verdict->runs[i].game.size;
        buffer_printf(out, size > 0 ? "<th>n=%zu" : "<th>Run %zu", size > 0 ? size : i + 1);
    }
    buffer_text(out, "<th>Points</thead>\n<tbody>\n");
}

static void add_aspect(Buffer *out, const Verdict *verdict, Aspect aspect, double most, size_t columns,
                       Sum *sum, Sum *lost) {
    const double before = sum->shown;
    buffer_printf(out, "<tr><th>%s", ASPECT_WORDS[aspect]);
    for (size_t i = 0; i < columns; i++) {
        const RunVerdict *run = i < verdict->run_count ? &verdict->runs[i] : NULL;
        const double points = run != NULL ? run->earned[aspect] : 0;
        buffer_printf(out, "<td class=\"%s\">%.10g", points * (double)columns > 0.999 * most ? "good" : "bad",
                      add_rounded(sum, points));
    }
    add_rounded(sum, columns > 0 ? 0 : verdict->earned[aspect]);
    const double earned = to_hundredths(sum->shown - before);
    buffer_printf(out, "<td><b>%.10g</b>/%.10g\n", earned,
                  to_hundredths(earned + add_rounded(lost, MAX(most - verdict->earned[aspect], 0))));
}

static const char *remark_on(const Verdict *verdict, const Rubric *rubric) {
    bool has_unsolved = false;
    for (size_t i = 0; i < verdict->run_count; i++) {
        has_unsolved |= !verdict->runs[i].solved && verdict->runs[i].progress > 0;
    }
    return verdict->unproven ? "The output earns nothing until a person has looked at the program."
           : rubric->scoring != SCORING_PROGRESS ? ""
           : rubric->of_programs && verdict->ignores_size
               ? "Moves that are the same for every size earn at most a quarter of the points."
           : rubric->of_programs && verdict->has_one_slip
               ? "One slip explains each size that is not solved, so those earn nearly half of every row."
           : has_unsolved ? "A size that is not solved earns up to half of every row, by how far it got."
                          : "";
}

void html_add_points(Buffer *out, const Verdict *verdict, const Rubric *rubric) {
    const size_t columns =
        verdict->run_count > 0 && verdict->expected_runs <= MAX_KEPT_SIZES ? verdict->expected_runs : 0;
    Sum sum = {0};
    Sum lost = {0};
    add_heading(out, verdict, columns);
    if (rubric->test_count > 0) {
        buffer_printf(out, "<tr><th colspan=\"%zu\">Unit tests: %u of %u pass<td><b>%.10g</b>/%.10g\n",
                      columns + 1, verdict->tests_passed, rubric->test_count,
                      add_rounded(&sum, verdict->earned_by_tests), rubric->test_points);
    }
    for (Aspect aspect = ASPECT_RUNS; aspect < ASPECT_COUNT; aspect++) {
        if (rubric_points(rubric, aspect) > 0) {
            add_aspect(out, verdict, aspect, rubric_points(rubric, aspect), columns, &sum, &lost);
        }
    }
    buffer_printf(
        out, "</tbody>\n<tfoot><tr><th colspan=\"%zu\">Total<td><b>%.10g</b>/%.10g</tfoot>\n</table></div>\n",
        columns + 1, verdict->score, verdict->max_score);
    const char *remark = remark_on(verdict, rubric);
    if (*remark != '\0') {
        buffer_printf(out, "<p class=\"remark\">%s</p>\n", remark);
    }
}

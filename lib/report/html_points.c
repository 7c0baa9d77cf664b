/* How a score adds up: which sizes are solved, and what each line of the rubric has earned. */
#include "html_parts.h"
#include "huger/base/unicode.h"
#include "score_words.h"

static void add_games(Buffer *out, const Verdict *verdict) {
    if (verdict->run_count == 0) {
        return;
    }
    buffer_text(out, "<ul class=\"games\">\n");
    for (size_t i = 0; i < MIN(verdict->expected_runs, MAX_KEPT_SIZES); i++) {
        const char *standing = game_standing(verdict, i);
        buffer_printf(out, "<li class=\"%s\"><b>", strcmp(standing, "solved") == 0 ? "solved" : "unsolved");
        add_game_name(out, verdict, i);
        buffer_printf(out, ": %s.</b> ", standing);
        explain_game_credit(out, verdict, i);
        buffer_char(out, '\n');
    }
    if (verdict->expected_runs > MAX_KEPT_SIZES) {
        buffer_printf(out, "<li>%zu more are not listed.\n", verdict->expected_runs - MAX_KEPT_SIZES);
    }
    buffer_text(out, "</ul>\n");
}

/* Returns the points as they are shown. */
static double add_line(Buffer *out, const char *title, Span why_lost, double earned, double most) {
    buffer_printf(out, "<tr><th>%s", title);
    if (why_lost.size > 0) {
        buffer_text(out, "<span class=\"why\">");
        unicode_add_xml(out, why_lost);
        buffer_text(out, "</span>");
    }
    buffer_printf(out, "<td><b>%.10g</b>/%.10g\n", to_hundredths(earned), to_hundredths(most));
    return to_hundredths(earned);
}

static double add_unit_tests(Buffer *out, const Verdict *verdict, const Rubric *rubric) {
    Buffer why = {0};
    if (verdict->tests_passed < rubric->test_count) {
        buffer_printf(&why, "%u of the %u tests pass.", verdict->tests_passed, rubric->test_count);
    }
    const double shown = add_line(out, "Passes the unit tests", buffer_span(&why), verdict->earned_by_tests,
                                  rubric->test_points);
    buffer_free(&why);
    return shown;
}

void html_add_points(Buffer *out, const Verdict *verdict, const Rubric *rubric) {
    buffer_text(out, "<h2>How the points add up</h2>\n");
    add_games(out, verdict);
    buffer_text(out, "<div><table class=\"points\">\n<tbody>\n");
    double shown = rubric->test_count > 0 ? add_unit_tests(out, verdict, rubric) : 0;
    for (Aspect aspect = ASPECT_RUNS; aspect < ASPECT_COUNT; aspect++) {
        const double most = rubric_points(rubric, aspect);
        if (most > 0) {
            Buffer why = {0};
            explain_lost_points(&why, verdict, aspect);
            shown += add_line(out, RUBRIC_LINES[aspect], buffer_span(&why), verdict->earned[aspect], most);
            buffer_free(&why);
        }
    }
    buffer_printf(out, "</tbody>\n<tfoot><tr><th>Total<td><b>%.10g</b>/%.10g</tfoot>\n</table></div>\n",
                  verdict->score, verdict->max_score);
    if (to_hundredths(shown) != verdict->score) {
        buffer_text(
            out,
            "<p class=\"remark\">Each line is rounded, and the total comes from the exact points.</p>\n");
    }
}

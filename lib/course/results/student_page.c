/* A student's feedback: the automatic check's, rewritten so that it shows one score and how that was reached.
 * The markup that is looked for here is in pages that folders have stored, so the reports must keep it. */
#include <stdlib.h>

#include "class_view.h"
#include "huger/base/memory.h"
#include "huger/render/web/page.h"
#include "page_parts.h"

static const char SCORE[] = "<p class=\"score\">";
static const char PARAGRAPH_END[] = "</p>\n";
static const char FINDINGS[] = "What the automatic check found";

Span result_findings(const CheckResult *result) {
    const Span report = span_trim(span_of(result->report));
    const Span before_last_line = span_without_lines(report, 1);
    const bool ends_in_score = span_find(span_after(report, before_last_line.size), " points") != NULL;
    return ends_in_score ? span_trim(before_last_line) : report;
}

static void add_how_it_was_reached(Buffer *out, const Grade *grade) {
    const double adjust = grade->decision->adjust;
    if (adjust == 0) {
        buffer_text(out, grade->is_set
                             ? "Your instructor has set this score."
                             : "This is the automatic check's score, and your instructor has kept it.");
        return;
    }
    const double start = grade->is_set ? grade->decision->score : grade->row->result.score;
    if (grade->is_set) {
        buffer_printf(out, "Your instructor gave your work %.10g, and then ", start);
    } else {
        buffer_printf(out, "The automatic check gave your work %.10g, and your instructor ", start);
    }
    if (adjust > 0) {
        buffer_printf(out, "added %.10g.", adjust);
    } else {
        buffer_printf(out, "took off %.10g.%s", -adjust, start + adjust < 0 ? " A score stops at 0." : "");
    }
}

void write_student_text(Buffer *out, const ClassView *class, const Grade *grade) {
    const CheckResult *result = &grade->row->result;
    if (grade->kind != GRADE_DECIDED) {
        buffer_text(out, result->report);
        return;
    }
    buffer_printf(out, "Your score is %.10g of %.10g points.\n", grade->score, class->max_score);
    add_how_it_was_reached(out, grade);
    if (*grade_comment(grade) != '\0') {
        buffer_printf(out, "\nYour instructor says: %s", grade_comment(grade));
    }
    buffer_printf(out, "\n\n%s:\n", FINDINGS);
    buffer_add(out, result_findings(result));
    buffer_char(out, '\n');
}

/* For a student whose own page is lost, or is too old to be rewritten. */
static void write_plain_page(Buffer *out, const ClassView *class, const Grade *grade) {
    Buffer text = {0};
    write_student_text(&text, class, grade);
    page_begin(out, class->title, class->visuals);
    page_add_element(out, "h1", "", span_of(class->title));
    page_add_element(out, "pre", "tabindex=\"0\"", buffer_span(&text));
    page_end(out, false);
    buffer_free(&text);
}

static void show_hold(Buffer *page, const ClassView *class, const Grade *grade) {
    char *score = memory_printf("%s<b>Held for review</b>: at least %.10g of %.10g points%s", SCORE,
                                grade->score, class->max_score, PARAGRAPH_END);
    page_replace_part(page, SCORE, PARAGRAPH_END, score);
    free(score);
}

static bool show_decided_score(Buffer *page, const ClassView *class, const Grade *grade) {
    Buffer html = {0};
    Buffer how = {0};
    add_how_it_was_reached(&how, grade);
    buffer_printf(
        &html, "%s<b%s>%.10g of %.10g points</b>%s<div class=\"advice decision\" style=\"margin:.6rem 0\">\n",
        SCORE, grade->passed ? " class=\"good\"" : "", grade->score, class->max_score, PARAGRAPH_END);
    page_add_element(&html, "div", "", buffer_span(&how));
    if (*grade_comment(grade) != '\0') {
        buffer_text(&html, "<b>Your instructor says:</b> ");
        page_add_element(&html, "span", "style=\"white-space:pre-line;overflow-wrap:anywhere\"",
                         span_of(grade_comment(grade)));
    }
    buffer_text(&html, "</div>\n");
    const bool is_shown = page_replace_part(page, SCORE, PARAGRAPH_END, buffer_string(&html));
    buffer_free(&html);
    buffer_free(&how);
    return is_shown;
}

static void add_adjustment_to_points(Buffer *page, const ClassView *class, const Grade *grade) {
    char *row_start = memory_string(page_part(buffer_span(page), "<tfoot>", "Total<td>"));
    char *foot = memory_printf(
        "%sYour instructor's adjustment<td>%+.10g\n<tfoot>%sTotal<td><b>%.10g</b>/%.10g</tfoot>", row_start,
        grade->score - grade->row->result.score, row_start, grade->score, class->max_score);
    page_replace_part(page, "<tfoot>", "</tfoot>", foot);
    free(row_start);
    free(foot);
}

/* Takes out all that speaks of the automatic score as if it were the student's, or of a wait that is over. */
static void fit_page_to_decision(Buffer *page, const ClassView *class, const Grade *grade) {
    page_replace_part(page, "<details><summary>The full report", "</details>\n", "");
    if (grade->is_set || *grade->row->result.doubt != '\0') {
        char *heading = memory_printf("<section class=\"story\">\n<h2>%s</h2>", FINDINGS);
        page_replace_part(page, "<section class=\"story\">\n<h2>", "</h2>", heading);
        page_replace_part(page, "</table></div>\n<p class=\"remark\">", PARAGRAPH_END, "</table></div>\n");
        free(heading);
    }
    if (grade->is_set) {
        page_replace_part(page, "<h2>How the points add up</h2>", "</table></div>\n", "");
    } else if (grade_is_changed(grade)) {
        add_adjustment_to_points(page, class, grade);
    }
}

void write_student_page(Buffer *out, const ClassView *class, const Grade *grade) {
    Buffer page = {0};
    bool is_usable = store_read_student(class->store, FILE_AUTOMATIC_PAGE, grade->row->page, SIZE_MAX, &page);
    if (is_usable && grade->kind == GRADE_HELD) {
        show_hold(&page, class, grade);
    } else if (is_usable && grade->kind == GRADE_DECIDED) {
        is_usable = show_decided_score(&page, class, grade);
        fit_page_to_decision(&page, class, grade);
    }
    if (is_usable) {
        buffer_add(out, buffer_span(&page));
    } else {
        write_plain_page(out, class, grade);
    }
    buffer_free(&page);
}

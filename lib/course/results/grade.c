#include "grade.h"

#include <stdlib.h>

#include "huger/base/json.h"
#include "huger/base/memory.h"

/* A zero is as often caused by a compiler, a file name or a question that we did not expect as by the work.
 * Where the unit tests have all the points, the output has none to earn, and then the tests count. */
static bool earns_nothing(const CheckResult *result, const Rubric *rubric) {
    const double for_tests = rubric->test_points * result->tests_passed / MAX(rubric->test_count, 1);
    const bool output_has_points = rubric_max_score(rubric) > rubric->test_points;
    return !result->ok && result->score <= (output_has_points ? to_hundredths(for_tests) : 0);
}

bool result_needs_review(const CheckResult *result, const Rubric *rubric) {
    if (result->status == STATUS_NOT_GRADED) {
        return false;
    }
    return *result->doubt != '\0' || (rubric->holds_zeros && earns_nothing(result, rubric));
}

void row_remember_decision(StudentRow *row, const Decision *decision, const RowChange *change,
                           const Rubric *rubric) {
    if (!decision->is_given) {
        row->decision = (DecisionMemory){0};
        return;
    }
    if (decision_hash(decision) != row->decision.hash) {
        const bool was_held = change->replaced_a_grade ? change->old_grade_needed_review
                                                       : result_needs_review(&row->result, rubric);
        row->decision = (DecisionMemory){.hash = decision_hash(decision), .ended_a_hold = was_held};
    }
    const bool names_earlier_upload = decision->upload != 0 && decision->upload < row_upload_number(row);
    row->decision.is_outdated |= change->has_new_upload || names_earlier_upload;
}

static void hold_for_result(Grade *grade) {
    const CheckResult *result = &grade->row->result;
    const char *remark =
        grade->decision->is_given ? "; their row in decisions.csv is older than this hold" : "";
    grade->kind = GRADE_HELD;
    if (*result->doubt == '\0') {
        grade->reason = memory_printf("it earns nothing for its output: %s%s", result->message, remark);
        grade->heading = memory_printf("No points: %s", result->mistake);
        return;
    }
    char *mistake = json_text_at(span_of(result->json), "doubt.mistake");
    char *code = json_text_at(span_of(result->json), "doubt.code");
    const bool is_about_the_program = strcmp(code, fault_name(FAULT_NEEDS_REVIEW)) == 0;
    grade->reason = memory_printf("%s%s", result->doubt, remark);
    grade->heading = memory_printf("Unsure: %s", is_about_the_program ? mistake : fault_words(code));
    free(mistake);
    free(code);
}

static void hold_for_new_upload(Grade *grade) {
    grade->kind = GRADE_HELD;
    grade->reason = memory_printf("they have uploaded again since your decision, which was for the earlier "
                                  "upload; remove their row in decisions.csv, or change it%s",
                                  grade->decision->upload != 0 ? " and empty its `upload` cell" : "");
    grade->heading = memory_printf("A new upload since your decision");
}

Grade grade_of(const StudentRow *row, const Decision *decision, const Rubric *rubric) {
    const CheckResult *result = &row->result;
    const bool is_outdated = row->decision.is_outdated;
    Grade grade = {row, decision, .kind = decision->is_given ? GRADE_DECIDED : GRADE_AUTOMATIC,
                   .is_set = decision->has_score && !is_outdated};
    const double start = grade.is_set ? decision->score : result->score;
    grade.score = decision->adjust != 0 ? to_hundredths(MAX(start + decision->adjust, 0)) : start;

    /* An adjustment and a comment carry over to a new upload. A score and the end of a hold do not. Nor does
     * a row with no score end a hold that a regrade has caused since. */
    const bool needs_review = result_needs_review(result, rubric);
    const bool settles_review = decision->has_score || row->decision.ended_a_hold;
    if (result->status == STATUS_NOT_GRADED && !grade.is_set) {
        grade.kind = GRADE_MISSING;
    } else if (is_outdated && (settles_review || needs_review)) {
        hold_for_new_upload(&grade);
    } else if (needs_review && !settles_review) {
        hold_for_result(&grade);
    }
    const bool has_full_marks =
        grade_is_changed(&grade) ? grade.score >= rubric_max_score(rubric) : result->ok;
    grade.passed = grade_is_final(&grade) && has_full_marks;
    return grade;
}

void grade_free(Grade *grade) {
    free(grade->reason);
    free(grade->heading);
}

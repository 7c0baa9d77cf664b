/* What can be said of a class with no name: its scores and its mistakes. lecture.html has just that, and
 * index.html has it too. */
#include <stdlib.h>

#include "class_parts.h"
#include "examples.h"
#include "huger/base/embed.h"
#include "huger/base/json.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/render/web/page.h"

EMBED(CLASS_STYLE, "lib/course/results/web/class.css");
EMBED(LECTURE_STYLE, "lib/course/results/web/lecture.css");

enum { SCORE_BANDS = 10, TALLEST_BAR_PERCENT = 70 };

/* The students whose first thing to fix is the same. */
typedef struct {
    const CheckResult *shown; /* the first that has an example, or else the first; the hint is its too */
    size_t count;
    Buffer links;
} MistakeCard;

static int ascending(const void *a, const void *b) {
    const double x = *(const double *)a;
    const double y = *(const double *)b;
    return (x > y) - (x < y);
}

/* The scores are sorted. */
static void write_figures(Buffer *out, const ClassView *class, const double *scores, size_t count) {
    size_t full = 0;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        full += scores[i] >= class->max_score;
        total += scores[i];
    }
    buffer_printf(out, "<dl class=\"figures\">\n<div><dt>Graded<dd id=\"graded\">%zu of %zu</div>\n", count,
                  class->count);
    buffer_printf(out, "<div><dt>Full marks<dd id=\"full\">%zu</div>\n", full);
    if (count > 0) {
        const double median = (scores[(count - 1) / 2] + scores[count / 2]) / 2;
        buffer_printf(out, "<div><dt>Mean<dd id=\"mean\">%.10g</div>\n",
                      to_hundredths(total / (double)count));
        buffer_printf(out, "<div><dt>Median<dd id=\"median\">%.10g</div>\n", to_hundredths(median));
    }
    buffer_text(out, "</dl>\n");
}

static void write_histogram(Buffer *out, const ClassView *class, const double *scores, size_t count) {
    size_t bands[SCORE_BANDS] = {0};
    size_t tallest = 1;
    for (size_t i = 0; i < count; i++) {
        const double share = class->max_score > 0 ? scores[i] / class->max_score : 0;
        const size_t band = MIN((size_t)(SCORE_BANDS * share), SCORE_BANDS - 1);
        bands[band]++;
        tallest = MAX(tallest, bands[band]);
    }
    buffer_printf(out, "<ol class=\"spread\" aria-label=\"Students by score, out of %.10g\">\n",
                  class->max_score);
    for (size_t band = 0; band < SCORE_BANDS; band++) {
        buffer_printf(out, "<li><b>%zu</b><i style=\"height:%zu%%\"></i><span>%.10g+</span></li>\n",
                      bands[band], TALLEST_BAR_PERCENT * bands[band] / tallest,
                      class->max_score * (double)band / SCORE_BANDS);
    }
    buffer_text(out, "</ol>\n");
}

void write_class_opening(Buffer *out, const ClassView *class) {
    double *scores = memory_zeroed(class->count, sizeof *scores);
    size_t count = 0;
    for (size_t i = 0; i < class->count; i++) {
        if (grade_is_final(&class->members[i].grade)) {
            scores[count++] = class->members[i].grade.score;
        }
    }
    qsort(scores, count, sizeof *scores, ascending);
    page_begin(out, class->title, class->visuals);
    buffer_printf(out, "<style>\n%s</style>\n", CLASS_STYLE);
    page_add_element(out, "h1", "", span_of(class->title));
    buffer_text(out, "<section class=\"summary\" aria-label=\"Summary\">\n");
    write_figures(out, class, scores, count);
    write_histogram(out, class, scores, count);
    buffer_text(out, "</section>\n");
    free(scores);
}

static int commonest_first(const void *a, const void *b) {
    const MistakeCard *x = a;
    const MistakeCard *y = b;
    if (x->count != y->count) {
        return x->count > y->count ? -1 : 1;
    }
    return strcmp(x->shown->mistake, y->shown->mistake);
}

/* Returns how many cards there are. */
static size_t gather_mistakes(const ClassView *class, MistakeCard *cards) {
    size_t count = 0;
    for (size_t i = 0; i < class->count; i++) {
        const CheckResult *result = &class->sorted[i]->grade.row->result;
        if (!result_has_mistake(result)) {
            continue;
        }
        MistakeCard *card = cards;
        while (card < cards + count && strcmp(card->shown->mistake, result->mistake) != 0) {
            card++;
        }
        if (card == cards + count) {
            card->shown = result;
            count++;
        } else if (*card->shown->example == '\0' && *result->example != '\0') {
            card->shown = result;
        }
        buffer_text(&card->links, card->count++ > 0 ? " · " : "");
        add_name_link(&card->links, class, class->sorted[i]);
    }
    qsort(cards, count, sizeof *cards, commonest_first);
    return count;
}

/* Leaves its article open. */
static void write_card(Buffer *out, const MistakeCard *card) {
    const CheckResult *shown = card->shown;
    char *code = json_text_at(span_of(shown->json), "causes.0.code");
    char *hint = json_text_at(span_of(shown->json), "causes.0.hint");
    buffer_printf(out, "<article><h3><b>%zu</b> ", card->count);
    unicode_add_xml(out, span_of(shown->mistake));
    buffer_printf(out, "</h3>\n<div class=\"shown\">%s", shown->example);
    if (*shown->example == '\0') {
        write_invented_example(out, shown->mistake, code);
    }
    buffer_text(out, "</div>\n");
    page_add_element(out, "p", "", span_of(hint));
    free(code);
    free(hint);
}

void write_mistakes(Buffer *out, const ClassView *class, bool names_students) {
    MistakeCard *cards = memory_zeroed(class->count + 1, sizeof *cards);
    const size_t count = gather_mistakes(class, cards);
    buffer_text(out, count > 0 ? "<h2>The first thing to fix</h2>\n<div class=\"mistakes\">\n" : "<div>\n");
    for (MistakeCard *card = cards; card < cards + count; card++) {
        write_card(out, card);
        if (names_students) {
            buffer_printf(out, "<p class=\"who\">%s</p>", buffer_string(&card->links));
        }
        buffer_text(out, "</article>\n");
        buffer_free(&card->links);
    }
    buffer_text(out, "</div>\n");
    free(cards);
}

void write_lecture_page(Buffer *out, const ClassView *class) {
    write_class_opening(out, class);
    buffer_printf(out, "<style>\n%s</style>\n", LECTURE_STYLE);
    write_mistakes(out, class, false);
    page_end(out, false);
}

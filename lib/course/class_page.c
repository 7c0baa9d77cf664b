#include <stdlib.h>
#include <sys/param.h>

#include "class_page.h"
#include "huger/base/embed.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/draw/page.h"

EMBED(CLASS_STYLE, "lib/course/web/class.css");
EMBED(CLASS_SCRIPT, "lib/course/web/class.js");

const char *mistake_of(const Fault *fault) {
    return fault->mistake != NULL ? fault->mistake : fault_name(fault->code);
}

/* Nothing that a compiler or the program said is quoted at length, as that may name the student. */
static void write_example(Buffer *out, const Visuals *visuals, const Verdict *verdict, const Fault *fault) {
    if (fault->has_board && verdict->names != NULL) {
        const Reel reel = {
            {fault->board, .names = verdict->names}, ending_of(fault, fault, false, 0), .count = 0};
        page_add_still(out, &(Stage){.visuals = visuals}, &reel);
    }
    if (fault->expected != NULL && fault->got != NULL) {
        char *text = memory_printf("expected: %s\ngot:      %s", fault->expected, fault->got);
        page_add_element(out, "pre", fault->code == FAULT_WRONG_FORMAT ? "class=\"quoted\"" : "",
                         span_of(text));
        free(text);
    }
    page_add_element(out, "p", "", span_of(fault->hint != NULL ? fault->hint : fault->message));
}

static void count_mistake(ClassPage *class, const Visuals *visuals, const Verdict *verdict,
                          const Fault *fault) {
    size_t i = 0;
    while (i < class->mistake_count && strcmp(class->mistakes[i].mistake, mistake_of(fault)) != 0) {
        i++;
    }
    if (i == class->mistake_count) {
        class->mistakes = memory_grow(class->mistakes, class->mistake_count++, sizeof *class->mistakes);
        class->mistakes[i] = (CommonMistake){.mistake = mistake_of(fault)};
        write_example(&class->mistakes[i].example, visuals, verdict, fault);
    }
    class->mistakes[i].count++;
}

void class_page_add(ClassPage *class, const Visuals *visuals, const Student *student, const Mark *mark,
                    const char *page) {
    const Verdict *verdict = &mark->verdict;
    Buffer *row = &class->rows;
    buffer_text(row, "<tr><td><a href=\"feedback/");
    for (const char *at = page; *at != '\0'; at++) {
        buffer_printf(row, is_letter(*at) || is_digit(*at) || *at == '.' ? "%c" : "%%%02X", (uint8_t)*at);
    }
    buffer_text(row, "\"><span class=\"name\">");
    unicode_add_xml(row, span_of(student->name));
    buffer_printf(row, "</span><span class=\"alias\">a student</span></a><td>%s%s<td>",
                  STATUS_NAMES[mark->status], student->late ? ", late" : "");
    if (mark->status == STATUS_NOT_GRADED) {
        buffer_text(row, "<td>\n");
        return;
    }
    buffer_printf(row, "%.10g", verdict->score);
    page_add_element(row, "td", "", span_of(verdict->ok ? "" : mistake_of(verdict->causes->fault)));
    class->graded++;
    class->passed += verdict->ok;
    class->total += verdict->score;
    class->max_score = verdict->max_score;
    class->bands[verdict->max_score > 0
                     ? MIN((size_t)(SCORE_BANDS * verdict->score / verdict->max_score), SCORE_BANDS - 1)
                     : 0]++;
    for (size_t i = 0; i < verdict->cause_count; i++) {
        count_mistake(class, visuals, verdict, verdict->causes[i].fault);
    }
}

static int commonest_first(const void *a, const void *b) {
    const CommonMistake *x = a;
    const CommonMistake *y = b;
    return x->count != y->count ? (x->count < y->count) - (x->count > y->count)
                                : strcmp(x->mistake, y->mistake);
}

static void write_spread(Buffer *out, const ClassPage *class) {
    size_t most = 1;
    for (size_t band = 0; band < SCORE_BANDS; band++) {
        most = MAX(most, class->bands[band]);
    }
    buffer_text(out, "<h2>Scores</h2>\n<ol class=\"spread\" aria-label=\"Students by score\">\n");
    for (size_t band = 0; band < SCORE_BANDS; band++) {
        buffer_printf(out, "<li><b>%zu</b><i style=\"height:%zu%%\"></i><span>%.10g+</span></li>\n",
                      class->bands[band], 70 * class->bands[band] / most,
                      class->max_score * (double)band / SCORE_BANDS);
    }
    buffer_text(out, "</ol>\n");
}

void class_page_close(ClassPage *class, const Visuals *visuals, const char *title, Buffer *out) {
    page_begin(out, title, visuals);
    buffer_printf(out, "<style>\n%s</style>\n", CLASS_STYLE);
    page_add_element(out, "h1", "", span_of(title));
    buffer_printf(out,
                  "<p>%zu of %zu passed; the mean is %.1f of %.10g. <label><input type=\"checkbox\" "
                  "id=\"anonymous\"> Hide names</label></p>\n",
                  class->passed, class->graded, class->total / (double)MAX(class->graded, 1),
                  class->max_score);
    write_spread(out, class);
    if (class->mistake_count > 0) {
        qsort(class->mistakes, class->mistake_count, sizeof *class->mistakes, commonest_first);
        buffer_text(out, "<h2>Mistakes, the commonest first</h2>\n");
    }
    buffer_text(out, "<div class=\"mistakes\">\n");
    for (size_t i = 0; i < class->mistake_count; i++) {
        CommonMistake *mistake = &class->mistakes[i];
        buffer_printf(out, "<article><h3><b>%zu</b> %s</h3>\n%s</article>\n", mistake->count,
                      mistake->mistake, buffer_string(&mistake->example));
        buffer_free(&mistake->example);
    }
    buffer_printf(out,
                  "</div>\n<h2>Students</h2>\n<table><thead><tr><th><button>Student</"
                  "button><th><button>Status</button><th><button>Score</button><th><button>First "
                  "mistake</button></thead>\n<tbody>\n%s</tbody></table>\n<script>\n%s</script>\n",
                  buffer_string(&class->rows), CLASS_SCRIPT);
    page_end(out);
    buffer_free(&class->rows);
    free(class->mistakes);
}

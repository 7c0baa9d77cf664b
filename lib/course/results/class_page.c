/* index.html, for the instructor, and lecture.html, which has no name, id or link. */
#include <stdlib.h>
#include <unistd.h>

#include "class_view.h"
#include "huger/base/embed.h"
#include "huger/base/json.h"
#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "huger/render/web/page.h"

EMBED(CLASS_STYLE, "lib/course/results/web/class.css");
EMBED(CLASS_SCRIPT, "lib/course/results/web/class.js");

enum { SCORE_BANDS = 10 };

static const char *const STATUS_WORDS[] = {"not passed", "no source",       "does not compile", "out of time",
                                           "crashed",    "too much output", "not graded"};

/* The students whose first thing to fix is the same. */
typedef struct {
    const char *mistake;
    size_t count;
    char *hint; /* both are emptied unless they hold for all */
    char *example;
    Buffer links;
} MistakeCard;

void write_example(Buffer *out, const Visuals *visuals, const Names *names, const Fault *fault) {
    if (fault->has_board && fault->board.game.pegs <= names->most_pegs &&
        fault->board.game.size <= names->most_size[fault->board.game.puzzle]) {
        const WholeRun whole = {
            {fault->board, .names = names}, ending_of(fault, fault, false, 0), .count = 0};
        page_add_still(out, &(Stage){.visuals = visuals}, &whole);
    }
}

static void add_link(Buffer *out, const char *folder, const StudentRow *row, const char *ending,
                     const char *text) {
    buffer_printf(out, "<a href=\"%s/", folder);
    for (const char *at = row->page; *at != '\0'; at++) {
        buffer_printf(out, is_letter(*at) || is_digit(*at) || *at == '.' ? "%c" : "%%%02X", (uint8_t)*at);
    }
    buffer_printf(out, "%s\">", ending);
    unicode_add_xml(out, span_of(text));
    buffer_text(out, "</a>");
}

static void write_held(Buffer *out, const ClassView *class) {
    bool is_first = true;
    for (size_t i = 0; i < class->count; i++) {
        const StudentRow *row = class->rows[i];
        if (row_has_grade(row)) {
            continue;
        }
        buffer_text(out, is_first ? "<h2>Waiting for you</h2>\n<p>These have no grade yet. To give one, put "
                                    "their line in <code>decisions.csv</code> in "
                                    "this folder, with your score and comment, and run "
                                    "<code>huger-grade</code> again with no download.</p>\n"
                                  : "");
        is_first = false;
        buffer_text(out, "<article class=\"held\"><h3>");
        add_link(out, "feedback", row, ".html", row->name);
        buffer_printf(out, ": %s</h3>\n", row_is_held(row) ? "held for review" : "not graded");
        page_add_element(out, "p", "", span_of(row_is_held(row) ? row->review : row->message));
        char *quote = json_text_at(span_of(row->result), "doubt.quote");
        if (*quote != '\0') {
            page_add_element(out, "pre", "tabindex=\"0\"", span_of(quote));
        }
        free(quote);
        buffer_text(out, "<p>");
        add_link(out, "outputs", row, ".txt", "Output");
        char *sources = memory_printf("%s/sources/%s", class->folder, row->page);
        if (access(sources, F_OK) == 0) {
            buffer_text(out, " · ");
            add_link(out, "sources", row, "/", "Sources");
        }
        free(sources);
        buffer_printf(out, " · certain so far: %.10g of %.10g</p>\n", row->score, class->max_score);
        Buffer line = {0};
        csv_write_cell(&line, row->id);
        buffer_text(&line, ",SCORE,COMMENT");
        page_add_element(out, "pre", "class=\"line\" tabindex=\"0\"", buffer_span(&line));
        buffer_free(&line);
        buffer_text(out, "</article>\n");
    }
}

static void write_opening(Buffer *out, const ClassView *class) {
    size_t graded = 0;
    size_t full = 0;
    double total = 0;
    for (size_t i = 0; i < class->count; i++) {
        const StudentRow *row = class->rows[i];
        graded += row_has_grade(row);
        full += row_has_passed(row, class->max_score);
        total += row_has_grade(row) ? row_score(row) : 0;
    }
    page_begin(out, class->title, class->visuals);
    buffer_printf(out, "<style>\n%s</style>\n", CLASS_STYLE);
    page_add_element(out, "h1", "", span_of(class->title));
    buffer_printf(out, "<p>%zu of %zu graded passed; their mean is %.1f of %.10g.</p>\n", full, graded,
                  total / (double)MAX(graded, 1), class->max_score);
}

static void write_spread(Buffer *out, const ClassView *class) {
    size_t bands[SCORE_BANDS] = {0};
    size_t most = 1;
    for (size_t i = 0; i < class->count; i++) {
        size_t *band = &bands[class->max_score > 0
                                  ? MIN((size_t)(SCORE_BANDS * row_score(class->rows[i]) / class->max_score),
                                        SCORE_BANDS - 1)
                                  : 0];
        *band += row_has_grade(class->rows[i]);
        most = MAX(most, *band);
    }
    buffer_text(out, "<h2>Scores</h2>\n<ol class=\"spread\" aria-label=\"Students by score\">\n");
    for (size_t band = 0; band < SCORE_BANDS; band++) {
        buffer_printf(out, "<li><b>%zu</b><i style=\"height:%zu%%\"></i><span>%.10g+</span></li>\n",
                      bands[band], 70 * bands[band] / most, class->max_score * (double)band / SCORE_BANDS);
    }
    buffer_text(out, "</ol>\n");
}

static void keep_if_same(char **kept, char *text) {
    if (*kept == NULL) {
        *kept = text;
        return;
    }
    (*kept)[strcmp(*kept, text) == 0 ? strlen(text) : 0] = '\0';
    free(text);
}

static int commonest_first(const void *a, const void *b) {
    const MistakeCard *x = a;
    const MistakeCard *y = b;
    return x->count != y->count ? (x->count < y->count) - (x->count > y->count)
                                : strcmp(x->mistake, y->mistake);
}

static void write_mistakes(Buffer *out, const ClassView *class, bool has_links) {
    MistakeCard *cards = memory_zeroed(class->count + 1, sizeof *cards);
    size_t count = 0;
    for (size_t i = 0; i < class->count; i++) {
        const StudentRow *row = class->rows[i];
        if (!row_has_mistake(row)) {
            continue;
        }
        MistakeCard *card = cards;
        while (card < cards + count && strcmp(card->mistake, row->mistake) != 0) {
            card++;
        }
        count += card == cards + count;
        card->mistake = row->mistake;
        keep_if_same(&card->hint, json_text_at(span_of(row->result), "causes.0.hint"));
        keep_if_same(&card->example, memory_printf("%s", row->example));
        buffer_text(&card->links, card->count++ > 0 ? ", " : "");
        add_link(&card->links, "feedback", row, ".html", row->name);
    }
    qsort(cards, count, sizeof *cards, commonest_first);
    buffer_text(out, count > 0 ? "<h2>The first thing to fix</h2>\n<div class=\"mistakes\">\n" : "<div>\n");
    for (MistakeCard *card = cards; card < cards + count; card++) {
        buffer_printf(out, "<article><h3><b>%zu</b> ", card->count);
        unicode_add_xml(out, span_of(fault_words(card->mistake)));
        buffer_printf(out, "</h3>\n%s", card->example);
        page_add_element(out, "p", "", span_of(card->hint));
        buffer_printf(out, has_links ? "<p class=\"who\">%s</p></article>\n" : "</article>\n",
                      buffer_string(&card->links));
        free(card->hint);
        free(card->example);
        buffer_free(&card->links);
    }
    buffer_text(out, "</div>\n");
    free(cards);
}

static void write_table(Buffer *out, const ClassView *class) {
    buffer_text(out, "<h2>Students</h2>\n<table "
                     "id=\"students\"><thead><tr><th><button>Student</button><th><button>Id</"
                     "button><th><button>Score</button>"
                     "<th><button>Status</button><th><button>First thing to fix</button></thead>\n<tbody>\n");
    for (size_t i = 0; i < class->count; i++) {
        const StudentRow *row = class->rows[i];
        buffer_text(out, "<tr><td>");
        add_link(out, "feedback", row, ".html", row->name);
        page_add_element(out, "td", strcmp(row->id, row->name) == 0 ? "class=\"again\"" : "",
                         span_of(row->id));
        buffer_printf(out, row_has_grade(row) ? "<td>%.10g" : "<td>", row_score(row));
        const char *status = row->is_decided    ? "decided by you"
                             : row_is_held(row) ? "held for review"
                             : row->ok          ? "passed"
                                                : STATUS_WORDS[row->status];
        const char *mistake = row_has_mistake(row) ? fault_words(row->mistake) : "";
        buffer_printf(out, "<td>%s%s<td%s>", status, row->late ? ", late" : "",
                      strcmp(status, mistake) == 0 ? " class=\"again\"" : "");
        unicode_add_xml(out, span_of(mistake));
        buffer_char(out, '\n');
    }
    buffer_text(out, "</tbody></table>\n");
}

static void write_absent(Buffer *out, const Roster *roster) {
    Buffer items = {0};
    for (size_t i = 0; roster != NULL && i < roster->table.count; i++) {
        if (roster->owners[i] == NULL && roster_id(roster, i).size > 0) {
            page_add_element(&items, "li", "", span_of(roster_name(roster, i)));
        }
    }
    buffer_printf(out, items.size > 0 ? "<h2>Handed in nothing</h2>\n<ul>\n%s</ul>\n" : "%s",
                  buffer_string(&items));
    buffer_free(&items);
}

void write_class_page(Buffer *out, const ClassView *class) {
    write_opening(out, class);
    write_held(out, class);
    write_table(out, class);
    write_absent(out, class->roster);
    write_spread(out, class);
    write_mistakes(out, class, true);
    buffer_printf(out,
                  "<p><a href=\"lecture.html\">The scores and mistakes with no "
                  "names</a></p>\n<script>\n%s</script>\n</main>\n</html>\n",
                  CLASS_SCRIPT);
}

void write_lecture_page(Buffer *out, const ClassView *class) {
    write_opening(out, class);
    write_spread(out, class);
    write_mistakes(out, class, false);
    buffer_text(out, "</main>\n</html>\n");
}

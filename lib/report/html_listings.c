/* A student's own text on a page: output and sources, with the place at fault marked. */
#include <inttypes.h>
#include <sys/param.h>

#include "html_parts.h"
#include "huger/base/unicode.h"
#include "huger/read/pictures/screen.h"
#include "huger/render/web/page.h"

enum {
    LINES_BEFORE = 4,
    LINES_AFTER = 2,
    CONTEXT_BYTES = 120,
    MOST_SOURCE_LINES = 2000,
    MOST_SOURCES = 20,
    MOST_OUTPUT_BYTES = 64 * 1024
};

/* Escape codes are followed, so that a drawn row looks as it did. */
static void add_printable(Buffer *out, Span text) {
    Screen *screen = screen_new(false);
    Buffer row = {0};
    while (text.size > 0) {
        Span line = span_cut(&text, '\n');
        row.size = 0;
        for (Span piece; memchr(line.data, 0x1b, line.size) != NULL || (line.size > 0 && row.size > 0);
             line = span_after(line, piece.size)) {
            piece = screen_piece(line, false);
            strip_add_text(&row, screen_is_jump(piece, false) ? (Strip){0} : screen_show_line(screen, piece));
        }
        buffer_add(&row, line);
        for (Span rest = buffer_span(&row); rest.size > 0;) {
            unicode_add_visible(out, span_cut(&rest, '\t'));
            buffer_text(out, rest.size > 0 ? "\t" : "");
        }
        buffer_text(out, text.size > 0 ? "\n" : "");
    }
    buffer_free(&row);
    screen_free(screen);
}

/* As a terminal would show it, and with its tabs. */
static void add_code(Buffer *out, Span text) {
    Buffer shown = {0};
    add_printable(&shown, text);
    for (Span rest = buffer_span(&shown); rest.size > 0;) {
        unicode_add_xml(out, span_cut(&rest, '\t'));
        buffer_text(out, rest.size > 0 ? "&#9;" : "");
    }
    buffer_free(&shown);
}

/* A long line is cut to what stands around `part`, which is marked unless it is empty. */
static void add_line(Buffer *out, uint64_t number, const char *attributes, Span line, Span part) {
    const size_t at = (size_t)(part.data - line.data);
    const Span before = span_after(
        span_head(line, at), at > CONTEXT_BYTES ? unicode_character_start(line, at - CONTEXT_BYTES) : 0);
    const Span rest = span_after(line, at + part.size);
    const Span after =
        span_head(rest, unicode_character_start(rest, part.size > 0 ? CONTEXT_BYTES : 4 * CONTEXT_BYTES));
    buffer_printf(out, "<div data-line=\"%" PRIu64 "\"%s><code>%s", number, attributes,
                  before.size < at ? "…" : "");
    add_code(out, before);
    if (part.size > 0) {
        buffer_text(out, "<mark>");
        add_code(out, part);
        buffer_text(out, "</mark>");
    }
    add_code(out, after);
    buffer_printf(out, "%s</code></div>\n", after.size < rest.size ? "…" : "");
}

static Span next_line(Span *rest) {
    const Span line = span_cut(rest, '\n');
    return span_head(line, line.size - (line.size > 0 && span_end(line)[-1] == '\r'));
}

/* How many moves before the one at fault stand on its line, and could be written just like it. */
static size_t count_twins(const Verdict *verdict, const Fault *fault) {
    const RunRecording *recording =
        fault->has_move && fault->run > 0 ? verdict->runs[fault->run - 1].recording : NULL;
    size_t twins = 0;
    for (size_t i = 0; recording != NULL && i < recording->moves.size / sizeof(Move) &&
                       recording->done + i + 1 < fault->step;
         i++) {
        const Move move = ((const Move *)recording->moves.data)[i];
        twins += ((const uint64_t *)recording->lines.data)[i] == fault->line &&
                 move.from == fault->move.from && move.to == fault->move.to &&
                 (fault->move.disk == DISK_NONE || move.disk == fault->move.disk);
    }
    return twins;
}

/* Empty where the quote is the whole line, or is not found in it. */
static Span quoted_part(const Verdict *verdict, const Fault *fault, Span line) {
    const char *found = fault->quote != NULL && strlen(fault->quote) < span_trim(line).size
                            ? span_find(line, fault->quote)
                            : NULL;
    for (size_t twins = count_twins(verdict, fault); found != NULL && twins > 0; twins--) {
        const char *next =
            span_find(span_between(found + strlen(fault->quote), span_end(line)), fault->quote);
        found = next != NULL ? next : found;
    }
    return found != NULL ? (Span){found, strlen(fault->quote)} : span_head(line, 0);
}

void html_add_excerpt(Buffer *out, const Verdict *verdict, const Fault *fault) {
    if (fault->picture != NULL) {
        const bool is_drawn = fault->code < FAULT_PROGRAM_FAILED;
        buffer_printf(out, "<h4>%s</h4>\n", is_drawn ? "Your picture" : "The error message");
        page_add_element(out, "pre", is_drawn ? "class=\"frame\" tabindex=\"0\"" : "class=\"said\"",
                         span_of(fault->picture));
        return;
    }
    Span rest = buffer_span(&verdict->printed.text);
    uint64_t number = verdict->printed.first_line;
    if (fault->line < number ||
        fault->line >= number + span_count(span_head(rest, rest.size - 1), '\n') + (rest.size > 0)) {
        rest = span_of(fault->quote != NULL ? fault->quote : "");
        number = fault->line;
    }
    if (rest.size == 0 || fault->line == 0) {
        return;
    }
    buffer_text(out, "<h4>Your output</h4>\n<div class=\"listing\">\n");
    for (; rest.size > 0 && number <= fault->line + LINES_AFTER; number++) {
        const Span line = next_line(&rest);
        if (number == fault->line) {
            add_line(out, number, " class=\"marked\"", line, quoted_part(verdict, fault, line));
        } else if (number + LINES_BEFORE >= fault->line) {
            add_line(out, number, "", line, span_head(line, 0));
        }
    }
    buffer_text(out, "</div>\n");
}

/* Whether the fault's message or its boards already show all that differs. */
static bool is_shown_otherwise(const Fault *fault) {
    const Aspect aspect = fault_aspect(fault->code);
    const bool message_says_it = aspect == ASPECT_RULES || aspect == ASPECT_RUNS ||
                                 fault->code == FAULT_WRONG_GOAL || fault->code == FAULT_WRONG_DISK;
    const bool boards_show_it = fault->picture != NULL || fault->board_is_earlier;
    return message_says_it || boards_show_it;
}

/* The size in bytes of the whole characters with which both texts end. */
static size_t common_ending(Span first, Span second) {
    size_t ending = 0;
    for (size_t size = 1; size <= MIN(first.size, second.size); size++) {
        const size_t at = first.size - size;
        if (first.data[at] != second.data[second.size - size]) {
            break;
        }
        if (unicode_character_start(first, at) == at) {
            ending = size;
        }
    }
    return ending;
}

void html_add_difference(Buffer *out, const Fault *fault) {
    if (fault->expected == NULL || fault->got == NULL || is_shown_otherwise(fault)) {
        return;
    }
    const Span sides[] = {span_of(fault->expected), span_of(fault->got)};
    const size_t same = unicode_character_start(sides[0], span_common_prefix(sides[0], sides[1]));
    const size_t tail = common_ending(span_after(sides[0], same), span_after(sides[1], same));
    buffer_text(out, "<div class=\"difference\">\n");
    for (size_t side = 0; side < LENGTH_OF(sides); side++) {
        buffer_text(out,
                    side == 0 ? "<div class=\"wanted\"><b>Expected</b>" : "<div class=\"got\"><b>Yours</b>");
        buffer_text(out, "<span class=\"same\">");
        unicode_add_xml(out, span_head(sides[side], same));
        buffer_text(out, "</span><span class=\"rest\"><mark>");
        unicode_add_xml(out, span_after(span_head(sides[side], sides[side].size - tail), same));
        buffer_text(out, "</mark>");
        unicode_add_xml(out, span_after(sides[side], sides[side].size - tail));
        buffer_text(out, "</span></div>\n");
    }
    buffer_text(out, "</div>\n");
}

void html_add_execution(Buffer *out, const Execution *execution) {
    buffer_printf(out, "<h4>%s</h4>\n", execution->is_call ? "The call" : "The command");
    page_add_element(out, "pre", "class=\"said command\"", span_of(execution->command));
    if (execution->input != NULL) {
        buffer_printf(out, "<h4>Its input%s</h4>\n",
                      execution->had_spare_enters ? ", with Enter pressed where it seemed to wait" : "");
        page_add_element(out, "pre", "class=\"said input\"", span_of(execution->input));
    }
    if (execution->last_lines != NULL) {
        buffer_text(out, "<h4>The last lines that it printed</h4>\n");
        page_add_element(out, "pre", "class=\"said last\"", span_of(execution->last_lines));
    } else {
        buffer_text(out, "<h4>It had printed nothing</h4>\n");
    }
}

static void add_source(Buffer *out, const HeldFile *file, uint64_t marked, bool is_open) {
    Span rest = buffer_span(&file->bytes);
    const uint64_t first = marked > MOST_SOURCE_LINES ? marked - MOST_SOURCE_LINES / 2 : 1;
    buffer_text(out, is_open ? "<details open>" : "<details>");
    page_add_element(out, "summary", "", span_of(file->path));
    buffer_text(out, "<div class=\"listing source\" tabindex=\"0\">\n");
    for (uint64_t number = 1; rest.size > 0 && number < first + MOST_SOURCE_LINES; number++) {
        const Span line = next_line(&rest);
        if (number >= first) {
            add_line(out, number, number == marked ? " class=\"marked\" id=\"line\"" : "", line,
                     span_head(line, 0));
        }
    }
    buffer_printf(out, "</div>\n%s</details>\n",
                  rest.size > 0 || first > 1
                      ? "<p class=\"remark\">This file is long, so only a part is shown.</p>\n"
                      : "");
}

void html_add_sources(Buffer *out, const FileSet *sources, const Fault *failure) {
    buffer_text(out, sources->count > 0 ? "<h2>Your source</h2>\n" : "");
    size_t left_out = 0;
    for (size_t i = 0; i < sources->count; i++) {
        const HeldFile *file = &sources->files[i];
        const bool is_marked =
            failure != NULL && failure->source_file != NULL && strcmp(failure->source_file, file->path) == 0;
        if (is_marked || i < MOST_SOURCES) {
            add_source(out, file, is_marked ? failure->source_line : 0, is_marked || sources->count == 1);
        } else {
            left_out++;
        }
    }
    if (left_out > 0) {
        buffer_printf(out, "<p class=\"remark\">Files not shown: %zu.</p>\n", left_out);
    }
}

void html_add_output(Buffer *out, const Verdict *verdict) {
    const Span all = buffer_span(&verdict->printed.text);
    if (all.size == 0) {
        return;
    }
    Buffer text = {0};
    add_printable(&text, span_head(all, unicode_character_start(all, MOST_OUTPUT_BYTES)));
    buffer_text(out, "<details><summary>The output</summary>\n");
    if (all.size > MOST_OUTPUT_BYTES) {
        buffer_printf(out,
                      "<p class=\"remark\">It is long, so only a part is shown, from line %" PRIu64 ".</p>\n",
                      verdict->printed.first_line);
    }
    page_add_element(out, "pre", "class=\"output\" tabindex=\"0\"", buffer_span(&text));
    buffer_text(out, "</details>\n");
    buffer_free(&text);
}

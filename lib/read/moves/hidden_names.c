/* The lines of moves have the form PREFIX name INFIX name SUFFIX. So the names are what is left of them once
 * the text that they all share is taken away. */
#include "hidden_names.h"

#include "common_text.h"
#include "huger/base/buffer.h"
#include "huger/input/glyphs.h"
#include "huger/read/names/series.h"

enum { LONGEST_LINE = 200, MOST_ODD_LINES = 3, LINES_FOR_EACH_ODD_ONE = 3 };

/* Adds the line with single blanks, and with each number as #, so that only the names vary. Returns a hash of
 * its marks and numbers. */
static uint64_t add_masked(Buffer *out, Span line) {
    uint64_t punctuation = 0;
    line = skip_blanks(line, false);
    while (line.size > 0) {
        const Span run = glyphs_take_run(&line);
        const Span text = is_digit(run.data[0]) ? span_of("#") : run;
        buffer_add(out, text);
        if (!has_substance(text)) {
            punctuation = span_hash(punctuation, text);
        }
        const Span rest = skip_blanks(line, false);
        if (rest.size > 0 && rest.data > line.data) {
            buffer_char(out, ' ');
        }
        line = rest;
    }
    return punctuation;
}

/* The first lines of the window that have its commonest punctuation. They are kept in `text`. */
static LineSet commonest_lines(Span window, Buffer *text) {
    size_t starts[MAX_SET_LINES + 1] = {0};
    uint64_t punctuation[MAX_SET_LINES];
    size_t count = 0;
    while (window.size > 0 && count < MAX_SET_LINES) {
        const Span line = span_cut(&window, '\n');
        if (line.size <= LONGEST_LINE && has_substance(line)) {
            punctuation[count] = add_masked(text, line);
            starts[++count] = text->size;
        }
    }
    LineSet commonest = {0};
    for (size_t i = 0; i < count; i++) {
        LineSet same = {0};
        for (size_t j = 0; j < count; j++) {
            if (punctuation[j] == punctuation[i]) {
                same.lines[same.count++] = (Span){text->data + starts[j], starts[j + 1] - starts[j]};
            }
        }
        if (same.count > commonest.count) {
            commonest = same;
        }
    }
    commonest.model = commonest.lines[commonest.count / 2];
    return commonest;
}

typedef struct {
    Name *names;
    size_t count;
} FoundNames;

/* Returns the name's place, or -1 where it cannot be one more peg's. */
static int find_or_add(FoundNames *found, Span name) {
    const int known = name_find(found->names, found->count, name);
    if (known >= 0) {
        return known;
    }
    if (found->count == MAX_PEGS || name.size > MAX_NAME_BYTES || !has_substance(name)) {
        return -1;
    }
    found->names[found->count] = name_of(name);
    return (int)found->count++;
}

/* "rod A" and "A" are one peg, in two wordings. */
static bool has_name_within_another(FoundNames found) {
    for (const Name *name = found.names; name < found.names + found.count; name++) {
        const char *blank = memrchr(name->text, ' ', name->size);
        if (blank != NULL &&
            name_find(found.names, found.count, span_between(blank + 1, name->text + name->size)) >= 0) {
            return true;
        }
    }
    return false;
}

static size_t find_around_infix(LineSet set, Name names[MAX_PEGS]) {
    common_text_strip(&set, LINE_START);
    common_text_strip(&set, LINE_END);
    const Span infix = common_text_inside(&set);
    if (infix.size == 0) {
        return 0;
    }
    FoundNames found = {names, 0};
    uint32_t sources = 0; /* these two have a bit for each name */
    uint32_t targets = 0;
    for (const Span *line = set.lines; line < set.lines + set.count; line++) {
        const char *at = line_find_inside(*line, infix);
        if (at == NULL) {
            continue;
        }
        const int source = find_or_add(&found, span_trim(span_between(line->data, at)));
        const int target = find_or_add(&found, span_trim(span_between(at + infix.size, span_end(*line))));
        if (source < 0 || target < 0) {
            return 0;
        }
        sources |= 1U << source;
        targets |= 1U << target;
    }
    /* Every peg is both a source and a target, except perhaps the start and the goal. */
    const size_t in_both = (size_t)__builtin_popcount(sources & targets);
    const bool take_turns = in_both > 0 && in_both + 2 >= found.count;
    return take_turns && !has_name_within_another(found) ? found.count : 0;
}

static bool is_glued_pair(Span word) {
    return word.size == 2 && word.data[0] != word.data[1] && is_short_name(word) &&
           series_are_neighbours(span_head(word, 1), span_after(word, 1));
}

/* In moves such as 02 or AC, each character is a name. */
static size_t find_in_glued_pairs(Span window, Name names[MAX_PEGS]) {
    FoundNames found = {names, 0};
    size_t pairs = 0;
    size_t others = 0;
    for (Span word; pairs + others < MAX_SET_LINES && span_next_field(&window, " \t\n,;[]'\"", &word);) {
        if (is_glued_pair(word)) {
            find_or_add(&found, span_head(word, 1));
            find_or_add(&found, span_after(word, 1));
            pairs++;
        } else {
            others++;
        }
    }
    const bool are_moves = 2 * pairs > others && (pairs > 2 || others == 0);
    return are_moves ? found.count : 0;
}

size_t hidden_names_find(Span window, Name names[MAX_PEGS]) {
    size_t count = find_in_glued_pairs(window, names);
    if (count > 0) {
        return count;
    }
    Buffer text = {0};
    LineSet set = commonest_lines(window, &text);
    for (set.odd_lines = 0; count == 0 && set.odd_lines <= MOST_ODD_LINES; set.odd_lines++) {
        if (set.count >= LINES_FOR_EACH_ODD_ONE * (set.odd_lines + 1)) {
            count = find_around_infix(set, names);
        }
    }
    buffer_free(&text);
    return count;
}

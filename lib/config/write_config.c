#include <inttypes.h>

#include "huger/base/json.h"
#include "keys.h"
#include "sections.h"

void write_scalar(Buffer *out, const Name *name) {
    bool bare = name->size > 0;
    for (size_t i = 0; i < name->size; i++) {
        bare = bare && (is_letter(name->text[i]) || is_digit(name->text[i]));
    }
    buffer_text(out, bare ? "" : "\"");
    for (size_t i = 0; i < name->size; i++) {
        buffer_text(out, is_one_of(name->text[i], "\\\"") ? "\\" : "");
        buffer_char(out, name->text[i]);
    }
    buffer_text(out, bare ? "" : "\"");
}

static void write_names(Buffer *out, const Config *config) {
    static const char *const COMMENTS[] = {"left to right", "Huger's disks, largest first", NULL,
                                           "Hanoi's disks, smallest first"};
    buffer_text(out, "\n# Each of these is letters, lowercase, numbers, or a list of names. Traces always "
                     "use the default names.\nnames:\n");
    for (NameListKind kind = LIST_PEGS; kind < LIST_COUNT; kind++) {
        const NameList *list = &config->lists[kind];
        buffer_printf(out, "  %s: %s", NAME_LIST_KEYS[kind],
                      list->naming == NAMING_LIST ? "[" : NAMING_WORDS[list->naming]);
        for (size_t i = 0; i < list->count; i++) {
            write_scalar(out, listed_name(&config->names, kind, i));
            buffer_text(out, i + 1 < list->count ? ", " : "]");
        }
        buffer_printf(out, COMMENTS[kind] != NULL ? "  # %s\n" : "\n", COMMENTS[kind]);
    }
}

static void write_colours(Buffer *out, const Visuals *visuals) {
    buffer_text(out, "  colors:  # \"#rrggbb\" in quotes, or a name such as blue\n");
    for (size_t ink = 0; ink < INK_COUNT; ink++) {
        buffer_printf(out, "    %s: \"#%06x\"%s\n", COLOUR_KEYS[ink], visuals->inks[ink],
                      ink >= INK_BACKGROUND ? "  # pictures and pages only" : "");
    }
    buffer_printf(out, "    %s: [", COLOUR_KEYS[INK_COUNT]);
    for (size_t i = 0; i < visuals->palette_size; i++) {
        buffer_printf(out, "\"#%06x\"%s", visuals->palette[i], i + 1 < visuals->palette_size ? ", " : "]\n");
    }
}

static void write_visuals(Buffer *out, const Visuals *visuals) {
    buffer_printf(out,
                  "\n# These say how pictures look, and never change a verdict.\nvisuals:\n"
                  "  delay_ms: %u  # the time that a move takes\n"
                  "  offset: %u  # columns left of the board\n"
                  "  charset: %s  # unicode or ascii\n"
                  "  labels: %s  # names on the disks\n"
                  "  travel: %s  # disks go up, across and down\n  title: ",
                  visuals->delay_ms, visuals->offset, CHARSET_WORDS[visuals->charset],
                  visuals->labels ? "true" : "false", visuals->travel ? "true" : "false");
    write_scalar(out, &visuals->title);
    buffer_text(out, "  # empty for the game's name\n");
    write_colours(out, visuals);
    buffer_text(out, "  characters:  # what text pictures are made of; empty for the charset's own\n");
    for (size_t part = 0; part < PART_COUNT; part++) {
        buffer_printf(out, "    %s: ", CHARACTER_KEYS[part]);
        write_scalar(out, &visuals->characters[part]);
        buffer_char(out, '\n');
    }
}

static void write_grading(Buffer *out, const Config *config) {
    const Rubric *rubric = &config->rubric;
    buffer_text(out, "\n# Without points, the required aspects share 100 equally.\ngrading:\n");
    buffer_printf(out, "  scoring: %s # progress or aspects\n  %saudience: %s # teacher or student\n",
                  SCORING_NAMES[rubric->scoring], config->audience_given ? "" : "# ",
                  AUDIENCE_NAMES[rubric->audience]);
    buffer_printf(out, "  hold_zeros: %s # huger-grade holds a zero for review\n",
                  rubric->holds_zeros ? "true" : "false");
    buffer_text(out, rubric->has_points ? "  points:\n"
                                        : "  # points: {rules: 40, goal: 30, states: 20, format: 10}\n");
    for (size_t aspect = 0; rubric->has_points && aspect < ASPECT_COUNT; aspect++) {
        buffer_printf(out, "    %s: %.6f", ASPECT_NAMES[aspect], rubric->points[aspect]);
        while (out->data[out->size - 1] == '0') {
            out->size--;
        }
        out->size -= out->data[out->size - 1] == '.';
        buffer_char(out, '\n');
    }
}

void write_phrase_key(Buffer *out, const Template *template, Phrase phrase) {
    buffer_printf(out, "%s: ", TRANSCRIPT_KEYS[phrase]);
    if (phrase != PHRASE_PEG || template->own_peg_count == 0) {
        json_add_string(out, span_of(template->phrases[phrase]));
        return;
    }
    for (size_t i = 0; i < template->own_peg_count; i++) {
        buffer_text(out, i == 0 ? "[" : ", ");
        json_add_string(out, span_of(template->own_pegs[i]));
    }
    buffer_char(out, ']');
}

/* The defaults are there as comments. */
static void write_transcript(Buffer *out, const Template *template) {
    buffer_text(out, "transcript:\n");
    for (Phrase phrase = PHRASE_START; phrase < PHRASE_COUNT; phrase++) {
        buffer_text(out, (template->given >> phrase & 1) != 0 ? "  " : "  # ");
        write_phrase_key(out, template, phrase);
        buffer_char(out, '\n');
    }
    buffer_printf(out, "  top_first: %s\n", template->top_first ? "true" : "false");
    buffer_printf(out, "  %sindent: %" PRIu64 "\n", template->indent.known ? "" : "# ",
                  template->indent.value);
}

void config_write(Buffer *out, const Config *config) {
    buffer_printf(out,
                  "# Settings for the huger tools; see huger-config(5).\n"
                  "# Every key is optional, and options outrank them all.\n\n"
                  "max_disks: %u  # the most disks that a game may have; a pair is two\n",
                  config->max_disks);
    write_names(out, config);
    buffer_text(out, "\n# This is the text that huger-render prints, and that `format` demands. The defaults "
                     "are shown.\n# While they are unset, Hanoi has a space between its disks, and an indent "
                     "of 0 or 1 passes.\n");
    write_transcript(out, &config->transcript);
    write_visuals(out, &config->visuals);
    write_grading(out, config);
    write_assignment(out, &config->assignment);
}

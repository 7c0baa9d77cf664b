#include "huger/config/config.h"

#include "sections.h"

void config_default(Config *config) {
    *config = (Config){
        .max_disks = MAX_DISKS,
        .lists = {{NAMING_LIST, MIN_PEGS}, {NAMING_LETTERS, 0}, {NAMING_NUMBERS, 0}, {NAMING_NUMBERS, 0}},
        .transcript = ASSIGNED_TEMPLATE,
        .rubric = {.required = USUAL_ASPECTS, .scoring = SCORING_PROGRESS, .holds_zeros = true},
        .assignment = {.seconds = 10, .memory_mb = 512}};
    names_default(&config->names);
    visuals_default(&config->visuals);
}

static void parse_points(Walker *walker, Rubric *rubric) {
    uint32_t seen = 0;
    for (int aspect; walker_next_key(walker, ASPECT_NAMES, &seen, &aspect);) {
        Span text;
        rubric->has_points = true;
        if (walker_text(walker, &text) && !config_parse_points(text, &rubric->points[aspect])) {
            walker_refuse(walker, "expected a number of points from 0 to %d", MAX_POINTS);
        }
    }
}

static void parse_grading(Walker *walker, Config *config) {
    enum { KEY_POINTS, KEY_SCORING, KEY_AUDIENCE, KEY_HOLD_ZEROS };
    static const char *const KEYS[] = {"points", "scoring", "audience", "hold_zeros", NULL};
    uint32_t seen = 0;
    for (int key, choice; walker_next_key(walker, KEYS, &seen, &key);) {
        if (key == KEY_POINTS) {
            parse_points(walker, &config->rubric);
        } else if (key == KEY_SCORING && walker_choice(walker, SCORING_NAMES, &choice)) {
            config->rubric.scoring = (Scoring)choice;
        } else if (key == KEY_AUDIENCE && walker_choice(walker, AUDIENCE_NAMES, &choice)) {
            config->rubric.audience = (Audience)choice;
            config->audience_given = true;
        } else if (key == KEY_HOLD_ZEROS) {
            walker_flag(walker, &config->rubric.holds_zeros);
        }
    }
}

bool config_parse(Span text, Config *config, uint64_t *line, Buffer *why) {
    enum { KEY_MAX_DISKS, KEY_NAMES, KEY_TRANSCRIPT, KEY_VISUALS, KEY_GRADING, KEY_ASSIGNMENT };
    static const char *const KEYS[] = {"max_disks", "names",      "transcript", "visuals",
                                       "grading",   "assignment", NULL};
    Walker walker;
    uint32_t seen = 0;
    const bool has_root = walker_open(&walker, text, why);
    for (int key; has_root && walker_next_key(&walker, KEYS, &seen, &key);) {
        if (key == KEY_MAX_DISKS) {
            walker_number(&walker, 1, MAX_DISKS, &config->max_disks);
        } else if (key == KEY_NAMES) {
            parse_names(&walker, config);
        } else if (key == KEY_TRANSCRIPT) {
            parse_transcript(&walker, &config->transcript);
        } else if (key == KEY_VISUALS) {
            parse_visuals(&walker, &config->visuals);
        } else if (key == KEY_ASSIGNMENT) {
            parse_assignment(&walker, &config->assignment);
        } else {
            parse_grading(&walker, config);
        }
    }
    const bool fine = walker_close(&walker);
    *line = walker.line;
    return fine;
}

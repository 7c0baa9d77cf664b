#include "huger/config/settings.h"

#include <inttypes.h>
#include <stdlib.h>

#include "huger/base/memory.h"
#include "huger/base/unicode.h"
#include "keys.h"
#include "sections.h"

static Setting *find(const Settings *settings, const char *key) {
    for (size_t i = 0; i < settings->count; i++) {
        if (strcmp(settings->items[i].key, key) == 0) {
            return &settings->items[i];
        }
    }
    return NULL;
}

void settings_set(Settings *settings, const char *key, const char *value) {
    Setting *setting = find(settings, key);
    if (setting == NULL) {
        settings->items = memory_grow(settings->items, settings->count, sizeof *settings->items);
        setting = &settings->items[settings->count++];
        *setting = (Setting){.key = memory_string(span_of(key))};
    }
    free(setting->value);
    setting->value = unicode_excerpt(span_of(value != NULL ? value : ""), SIZE_MAX);
}

const char *settings_get(const Settings *settings, const char *key) {
    const Setting *setting = find(settings, key);
    return setting != NULL ? setting->value : "";
}

/* Takes over the value. */
static void set_in(Settings *settings, const char *section, const char *name, char *value) {
    char *key = memory_printf("%s.%s", section, name);
    settings_set(settings, key, value);
    free(key);
    free(value);
}

/* The words whose bits are set, as a new string. */
static char *words_of(uint32_t bits, const char *const *words) {
    Buffer text = {0};
    for (size_t i = 0; words[i] != NULL; i++) {
        if ((bits >> i & 1) != 0) {
            buffer_printf(&text, "%s%s", text.size > 0 ? " " : "", words[i]);
        }
    }
    return buffer_take(&text);
}

void settings_set_required(Settings *settings, Aspects required) {
    set_in(settings, "assignment", "require", words_of(required & ~(Aspects)USUAL_ASPECTS, ASPECT_NAMES));
    set_in(settings, "assignment", "ignore", words_of(USUAL_ASPECTS & ~required, ASPECT_NAMES));
}

static void set_game(Settings *settings, const Config *config, const ReplayOptions *replay) {
    settings_set(settings, "assignment.puzzle", PUZZLE_NAMES[replay->read.puzzle]);
    settings_set(settings, "assignment.title", assignment_title(&config->assignment, replay->read.puzzle));
    if (replay->cases != NULL) {
        Buffer cases = {0};
        for (size_t i = 0; i < config->assignment.case_count; i++) {
            write_case(&cases, &config->assignment.cases[i]);
        }
        set_in(settings, "assignment", "cases", buffer_take(&cases));
    }
    Buffer sizes = {0};
    for (size_t i = 0; i < replay->size_count; i++) {
        buffer_printf(&sizes, "%s%u", i > 0 ? " " : "", replay->sizes[i]);
    }
    set_in(settings, "assignment", "sizes", buffer_take(&sizes));
    set_in(settings, "assignment", "shows", words_of(replay->shows, MOMENT_WORDS));
    settings_set_required(settings, config->rubric.required);

    char *most_disks = memory_printf("%u", replay->max_disks);
    settings_set(settings, "max_disks", most_disks);
    free(most_disks);
}

static void set_program(Settings *settings, const Assignment *assignment) {
    static const Assigned AS_WRITTEN[] = {ASSIGNED_SOURCES, ASSIGNED_BUILD, ASSIGNED_RUN, ASSIGNED_ARGS,
                                          ASSIGNED_CALL};
    set_in(settings, "assignment", "language", words_of(assignment->languages, LANGUAGE_NAMES));
    if (assigned(assignment, ASSIGNED_INPUT) != NULL) {
        set_in(settings, "assignment", "input", memory_printf("\"%s\"", assignment->values[ASSIGNED_INPUT]));
    }
    for (size_t i = 0; i < LENGTH_OF(AS_WRITTEN); i++) {
        const Assigned key = AS_WRITTEN[i];
        set_in(settings, "assignment", ASSIGNMENT_KEYS[key], memory_printf("%s", assignment->values[key]));
    }
    settings_set(settings, "assignment.feed", assignment->feeds_each ? "each" : "together");
    set_in(settings, "assignment", "seconds", memory_printf("%u", assignment->seconds));
    set_in(settings, "assignment", "memory_mb", memory_printf("%u", assignment->memory_mb));
    settings_set(settings, "assignment.tests.run", assignment->tests.run);
    settings_set(settings, "assignment.tests.passed", assignment->tests.passed);
    set_in(settings, "assignment.tests", "count", memory_printf("%u", assignment->tests.count));
    set_in(settings, "assignment.tests", "points", memory_printf("%g", assignment->tests.points));
}

static void set_rubric(Settings *settings, const Rubric *rubric) {
    settings_set(settings, "grading.scoring", SCORING_NAMES[rubric->scoring]);
    for (Aspect aspect = ASPECT_RUNS; aspect < ASPECT_COUNT; aspect++) {
        set_in(settings, "grading.points", ASPECT_NAMES[aspect],
               memory_printf("%g", rubric_points(rubric, aspect)));
    }
}

static void set_names(Settings *settings, const Config *config) {
    for (NameListKind kind = LIST_PEGS; kind < LIST_COUNT; kind++) {
        const NameList *list = &config->lists[kind];
        Buffer text = {0};
        if (list->naming != NAMING_LIST) {
            buffer_text(&text, NAMING_WORDS[list->naming]);
        }
        for (size_t i = 0; i < list->count; i++) {
            buffer_printf(&text, "%s%s", i > 0 ? ", " : "", listed_name(&config->names, kind, i)->text);
        }
        set_in(settings, "names", NAME_LIST_KEYS[kind], buffer_take(&text));
    }
}

/* A phrase is quoted, because one that is given as empty is not the default one. */
static void set_transcript(Settings *settings, const Template *template) {
    for (Phrase phrase = PHRASE_START; phrase < PHRASE_COUNT; phrase++) {
        Buffer text = {0};
        if (phrase == PHRASE_PEG && template->own_peg_count > 0) {
            for (size_t peg = 0; peg < template->own_peg_count; peg++) {
                buffer_printf(&text, "\"%s\"", template->own_pegs[peg]);
            }
        } else if ((template->given >> phrase & 1) != 0) {
            buffer_printf(&text, "\"%s\"", template->phrases[phrase]);
        }
        set_in(settings, "transcript", TRANSCRIPT_KEYS[phrase], buffer_take(&text));
    }
    settings_set(settings, "transcript.top_first", template->top_first ? "true" : "false");
    if (template->indent.known) {
        set_in(settings, "transcript", "indent", memory_printf("%" PRIu64, template->indent.value));
    }
}

static void set_patterns(Settings *settings, const char *key, PatternUse use, const ReadOptions *read) {
    Buffer text = {0};
    for (size_t i = 0; i < read->pattern_count; i++) {
        if (read->patterns[i].use == use) {
            buffer_printf(&text, "\"%s\"", read->patterns[i].text);
        }
    }
    set_in(settings, "assignment", key, buffer_take(&text));
}

Settings settings_of(const Config *config, const ReplayOptions *replay) {
    Settings settings = {0};
    set_game(&settings, config, replay);
    set_program(&settings, &config->assignment);
    set_rubric(&settings, &config->rubric);
    set_names(&settings, config);
    set_transcript(&settings, &config->transcript);
    set_patterns(&settings, "pattern", PATTERN_MOVE, &replay->read);
    set_patterns(&settings, "skip", PATTERN_SKIP, &replay->read);
    if (replay->max_moves.known) {
        char *most_moves = memory_printf("%" PRIu64, replay->max_moves.value);
        settings_set(&settings, "--max-moves", most_moves);
        free(most_moves);
    }
    return settings;
}

Settings settings_copy(const Settings *settings) {
    Settings copy = {0};
    for (size_t i = 0; i < settings->count; i++) {
        settings_set(&copy, settings->items[i].key, settings->items[i].value);
    }
    return copy;
}

void settings_free(Settings *settings) {
    for (size_t i = 0; i < settings->count; i++) {
        free(settings->items[i].key);
        free(settings->items[i].value);
    }
    free(settings->items);
    *settings = (Settings){0};
}

static const char *first_unlike(const Settings *these, const Settings *others) {
    for (size_t i = 0; i < these->count; i++) {
        if (strcmp(these->items[i].value, settings_get(others, these->items[i].key)) != 0) {
            return these->items[i].key;
        }
    }
    return NULL;
}

const char *settings_difference(const Settings *a, const Settings *b) {
    const char *key = first_unlike(a, b);
    return key != NULL ? key : first_unlike(b, a);
}

/* The settings that students' scores depend on, as text. A results folder stores them, to tell when the
 * assignment has changed. */
#ifndef HUGER_CONFIG_SETTINGS_H
#define HUGER_CONFIG_SETTINGS_H

#include "huger/config/config.h"
#include "huger/replay/replay.h"

typedef struct {
    char *key; /* as the config spells it, such as assignment.sizes */
    char *value;
} Setting;

/* A zeroed one has none. A key that is absent has an empty value, so a later release may add keys. */
typedef struct {
    Setting *items;
    size_t count;
} Settings;

/* What the config sets. The rubric and the replay's options are those in force, with what was typed. */
Settings settings_of(const Config *config, const ReplayOptions *replay);
Settings settings_copy(const Settings *settings);
void settings_free(Settings *settings);

/* Copies both. The value is made fit to print, and NULL stands for an empty one. */
void settings_set(Settings *settings, const char *key, const char *value);
const char *settings_get(const Settings *settings, const char *key);
/* Sets the keys that say which aspects are required and which are waived. */
void settings_set_required(Settings *settings, Aspects required);

/* The first key whose values differ, or NULL. */
const char *settings_difference(const Settings *a, const Settings *b);

#endif

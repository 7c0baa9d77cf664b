#include <stdlib.h>

#include "huger/base/choice.h"
#include "huger/base/unicode.h"
#include "keys.h"
#include "sections.h"

typedef enum {
    KEY_DELAY,
    KEY_OFFSET,
    KEY_CHARSET,
    KEY_LABELS,
    KEY_TRAVEL,
    KEY_TITLE,
    KEY_COLORS,
    KEY_CHARACTERS
} VisualKey;

static const char *const KEYS[] = {"delay_ms", "offset", "charset",    "labels", "travel",
                                   "title",    "colors", "characters", NULL};

enum { LIGHT_TEXT = 0xe8e6e3, DARK_BACKGROUND = 0x1b1d21 };

static bool parse_hex(Span text, Rgb *colour) {
    const Name digits = name_of(span_after(text, span_starts(text, "#")));
    if ((digits.size != 3 && digits.size != 6) ||
        strspn(digits.text, "0123456789abcdefABCDEF") != digits.size) {
        return false;
    }
    const Rgb value = (Rgb)strtoul(digits.text, NULL, 16);
    *colour = digits.size == 6 ? value : ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
    return true;
}

static bool take_colour(Walker *walker, Rgb *colour) {
    static const char *const WORDS[] = {"black", "garnet", "red",     "orange", "yellow", "green", "cyan",
                                        "blue",  "purple", "magenta", "grey",   "gray",   "white", NULL};
    static const Rgb COLOURS[] = {0x000000, 0x73000a, 0xd7443e, 0xee8a2b, 0xe5c233, 0x4fa85c, 0x2f9fb5,
                                  0x3f6fd1, 0x8a5cc7, 0xc94fb0, 0x8a8a8a, 0x8a8a8a, 0xffffff};
    Span text;
    if (!walker_text(walker, &text)) {
        return false;
    }
    const int word = choice_find(text, WORDS);
    if (word >= 0) {
        *colour = COLOURS[word];
        return true;
    }
    if (parse_hex(text, colour)) {
        return true;
    }
    const char *nearest = choice_nearest(text, WORDS);
    if (nearest != NULL) {
        return walker_refuse(walker, "expected a colour; did you mean '%s'?", nearest);
    }
    Buffer words = {0};
    for (size_t i = 0; WORDS[i] != NULL; i++) {
        buffer_printf(&words, "%s%s", i > 0 ? ", " : "", WORDS[i]);
    }
    walker_refuse(walker, "expected a colour, which is a code such as \"#a01c2c\" or one of %s",
                  buffer_string(&words));
    buffer_free(&words);
    return false;
}

static void parse_palette(Walker *walker, Visuals *visuals) {
    if (!walker_is_list(walker)) {
        visuals->palette_size = 1;
        take_colour(walker, &visuals->palette[0]);
        return;
    }
    size_t count = 0;
    while (walker_next_item(walker) && count < MAX_PALETTE && take_colour(walker, &visuals->palette[count])) {
        visuals->palette_size = ++count;
    }
    if (walker->event.type != YAML_SEQUENCE_END_EVENT || count == 0) {
        walker_refuse(walker, "the list must have 1 to %d colours", MAX_PALETTE);
    }
}

static void parse_colours(Walker *walker, Visuals *visuals) {
    uint32_t seen = 0;
    for (int key; walker_next_key(walker, COLOUR_KEYS, &seen, &key);) {
        if (key == INK_COUNT) {
            parse_palette(walker, visuals);
        } else {
            take_colour(walker, &visuals->inks[key]);
        }
    }
    /* Where only one of the two is set, the other must not be as dark, or as light, as that one. */
    Rgb *background = &visuals->inks[INK_BACKGROUND];
    Rgb *text = &visuals->inks[INK_TEXT];
    if (rgb_contrast(*background) == rgb_contrast(*text)) {
        if ((seen >> INK_TEXT & 1) == 0) {
            *text = LIGHT_TEXT;
        } else if ((seen >> INK_BACKGROUND & 1) == 0) {
            *background = DARK_BACKGROUND;
        }
    }
}

static void take_text(Walker *walker, bool one_character, Name *name) {
    Span text = span_of("");
    if (!(walker_is_empty(walker) && walker->event.data.scalar.length > 0) && !walker_text(walker, &text)) {
        return;
    }
    if (text.size > MAX_NAME_BYTES || !unicode_is_plain(text)) {
        char *shown = unicode_excerpt(text, MAX_NAME_BYTES);
        walker_refuse(walker, "expected up to %d bytes, with no control or invisible characters, not '%s'",
                      MAX_NAME_BYTES, shown);
        free(shown);
    } else if (one_character && text.size > 0 && unicode_width(text) != 1) {
        walker_refuse(walker, "expected one character, one column wide");
    }
    *name = name_of(text);
}

static void parse_characters(Walker *walker, Visuals *visuals) {
    uint32_t seen = 0;
    for (int key; walker_next_key(walker, CHARACTER_KEYS, &seen, &key);) {
        take_text(walker, true, &visuals->characters[key]);
    }
}

void parse_visuals(Walker *walker, Visuals *visuals) {
    uint32_t seen = 0;
    for (int key, charset; walker_next_key(walker, KEYS, &seen, &key);) {
        switch ((VisualKey)key) {
        case KEY_DELAY:
            walker_number(walker, 0, MAX_DELAY_MS, &visuals->delay_ms);
            break;
        case KEY_OFFSET:
            walker_number(walker, 0, MAX_OFFSET, &visuals->offset);
            break;
        case KEY_CHARSET:
            visuals->charset =
                walker_choice(walker, CHARSET_WORDS, &charset) ? (Charset)charset : visuals->charset;
            break;
        case KEY_LABELS:
            walker_flag(walker, &visuals->labels);
            break;
        case KEY_TRAVEL:
            walker_flag(walker, &visuals->travel);
            break;
        case KEY_TITLE:
            take_text(walker, false, &visuals->title);
            break;
        case KEY_COLORS:
            parse_colours(walker, visuals);
            break;
        case KEY_CHARACTERS:
            parse_characters(walker, visuals);
            break;
        }
    }
}

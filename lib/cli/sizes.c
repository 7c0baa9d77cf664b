#include "huger/cli/sizes.h"

#include <stdlib.h>

#include "huger/base/unicode.h"

enum { SHOWN_BYTES = 24 };

static const char SEPARATORS[] = " \t\n\f\v,;\x1a";

bool sizes_allow(const Config *config, Game game, Buffer *why) {
    const char *unit = puzzle_unit(game.puzzle, game.size);
    if (game_disk_count(game) > config->max_disks) {
        buffer_printf(why, "a game of %u %s has more disks than the config's max_disks, %u", game.size, unit,
                      config->max_disks);
    } else if (game.size > config->names.most_size[game.puzzle]) {
        buffer_printf(why, "the config's names do not reach to %u %s", game.size, unit);
    } else if (game.pegs > config->names.most_pegs) {
        buffer_printf(why, "the config's names do not reach to %u pegs", game.pegs);
    } else {
        return true;
    }
    return false;
}

bool sizes_parse(const Config *config, Span word, Game *game, Buffer *why) {
    const uint32_t most = MAX_DISKS / puzzle_disks_per_size(game->puzzle);
    uint64_t size = 0;
    if (!span_to_number(span_after(word, span_starts(word, "+")), &size) || size < 1 || size > most) {
        char *shown = unicode_excerpt(word, SHOWN_BYTES);
        buffer_printf(why, "'%s' is not a size: %s takes 1 to %u %s", shown, PUZZLE_NAMES[game->puzzle], most,
                      puzzle_unit(game->puzzle, most));
        free(shown);
        return false;
    }
    game->size = (uint8_t)size;
    return sizes_allow(config, *game, why);
}

Span sizes_next_word(Source *source) {
    bool in_comment = false;
    for (Span text; (text = source_peek(source, 1)).size > 0; source_consume(source, 1)) {
        in_comment = text.data[0] == '#' || (in_comment && text.data[0] != '\n');
        if (!in_comment && !is_one_of(text.data[0], SEPARATORS)) {
            break;
        }
    }
    size_t size = 0;
    Span text;
    while ((text = source_peek(source, size + 1)).size > size && size <= MAX_NAME_BYTES &&
           !is_one_of(text.data[size], SEPARATORS) && text.data[size] != '#') {
        size++;
    }
    source_consume(source, size);
    return span_head(text, size);
}

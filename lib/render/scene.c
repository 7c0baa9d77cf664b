#include "huger/render/scene.h"

#include "huger/base/unicode.h"

size_t scene_crossed_peg(const Scene *scene) {
    const Move move = scene->refused;
    const size_t pegs = scene->board.game.pegs;
    if (!scene->has_refused || (move.from >= pegs && move.to >= pegs)) {
        return PEG_NONE;
    }
    return move.from < pegs && (move.to >= pegs || scene->board.height[move.from] == 0) ? move.from : move.to;
}

Span take_words(Span *text, size_t columns) {
    Span rest = *text;
    Span taken = span_cut(&rest, ' ');
    size_t width = unicode_width(taken);
    for (*text = rest; rest.size > 0; *text = rest) {
        const Span word = span_cut(&rest, ' ');
        width += 1 + unicode_width(word);
        if (width > columns) {
            break;
        }
        taken = span_between(taken.data, span_end(word));
    }
    return taken;
}

/* The board in a frame: as towers where there is room, else as a line for each peg. */
#ifndef HUGER_RENDER_TERMINAL_TOWERS_H
#define HUGER_RENDER_TERMINAL_TOWERS_H

#include "pen.h"

enum { CALL_MARGIN = 4 };

/* At full size, without the calls. */
Extent towers_measure(const Painter *painter, Game game);
/* Takes as many lines for any position of one game, unless the painter trims. */
void towers_draw(Pen *pen, const Scene *scene, size_t most_rows);

#endif

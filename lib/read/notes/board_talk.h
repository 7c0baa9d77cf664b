/* What text may say of the board and of the game's size, whatever its wording. */
#ifndef HUGER_READ_NOTES_BOARD_TALK_H
#define HUGER_READ_NOTES_BOARD_TALK_H

#include "huger/read/notes/note_finder.h"

void board_talk_find(Tokens text, const Reading *reading, BoardTalk *board);

/* The size that the text announces, as "Solving for 3 disks" and "Disks: 3" do; or 0. */
uint64_t announced_size(Tokens text, const BoardTalk *board);

#endif

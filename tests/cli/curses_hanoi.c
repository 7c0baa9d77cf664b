/* Hanoi through curses, which sends only what changes, for the tests. */
#include <curses.h>

enum { DISKS = 4, PITCH = 14 };

static int stacks[3][DISKS] = {{4, 3, 2, 1}};
static int heights[3] = {DISKS};

static void draw(void) {
    static int moves;
    erase();
    mvprintw(0, 0, "Moves so far: %d", moves++);
    for (int peg = 0; peg < 3; peg++) {
        mvvline(2, 6 + peg * PITCH, '|', DISKS + 1);
        for (int level = 0; level < heights[peg]; level++) {
            const int disk = stacks[peg][level];
            mvhline(DISKS + 2 - level, 6 + peg * PITCH - disk, disk % 2 == 0 ? '#' : ' ' | A_REVERSE,
                    2 * disk + 1);
        }
    }
    mvhline(DISKS + 3, 0, ACS_HLINE, 3 * PITCH);
    refresh();
}

static void solve(int count, int from, int to, int spare) {
    if (count > 0 && heights[from] > 0) {
        solve(count - 1, from, spare, to);
        stacks[to][heights[to]++] = stacks[from][--heights[from]];
        draw();
        solve(count - 1, spare, to, from);
    }
}

int main(int argc, char **argv) {
    (void)argv;
    initscr();
    draw();
    solve(DISKS, 0, argc > 1 ? 1 : 2, argc > 1 ? 2 : 1);
    endwin();
    return 0;
}

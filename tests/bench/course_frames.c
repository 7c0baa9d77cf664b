/* Hanoi as the course's visualiser prints it: rewound frames, with each disk placed by a column code.
 * usage: course_frames DISKS */
#include <stdio.h>
#include <stdlib.h>

enum { MOST_DISKS = 30, MARGIN = 12 };

static int disks;
static int stacks[3][MOST_DISKS + 1];
static int heights[3];
static long turn;

static void draw(void) {
    static const char INK[] = "############################################################";
    printf("\x1b[%dA\n", turn == 0 ? 0 : disks + 6);
    for (int level = disks; level >= 0; level--) {
        printf("\x1b[2K");
        for (int peg = 0; peg < 3; peg++) {
            const int disk = level < heights[peg] ? stacks[peg][level] : 0;
            const int centre = MARGIN + disks + 2 + peg * (2 * disks + 1);
            printf("\x1b[%dG%.*s", disk > 0 ? centre - disk + 1 : centre, disk > 0 ? 2 * disk - 1 : 1,
                   disk > 0 ? INK : "|");
        }
        printf("\n");
    }
    printf("\x1b[2K\x1b[%dG", MARGIN);
    for (int i = 0; i < 6 * disks + 6; i++) {
        putchar('=');
    }
    printf("\n\x1b[2K\x1b[%dGTurn %4ld of %ld\n\x1b[2K\x1b[%dG\n\n", MARGIN, turn++, (1L << disks) - 1,
           MARGIN);
}

static void solve(int count, int from, int to, int spare) {
    if (count > 0) {
        solve(count - 1, from, spare, to);
        stacks[to][heights[to]++] = stacks[from][--heights[from]];
        draw();
        solve(count - 1, spare, to, from);
    }
}

int main(int argc, char **argv) {
    const long asked = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
    if (asked < 1 || asked > MOST_DISKS) {
        return 2;
    }
    for (disks = (int)asked; heights[0] < disks; heights[0]++) {
        stacks[0][heights[0]] = disks - heights[0];
    }
    draw();
    solve(disks, 0, 2, 1);
    draw();
    return 0;
}

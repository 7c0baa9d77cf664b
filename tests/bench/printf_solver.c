/* The obvious generators: a recursion, and a printf for each move.
 * usage: printf_solver hanoi|sentences|huger|pairs N
 * `pairs` carries a stack of pairs the quick way, which is nearly all that a shortest Huger solution does. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char names[64][4];
static int pegs[3][64];
static int heights[3];

static void hanoi(bool in_words, int n, int from, int to, int spare) {
    if (n == 0) {
        return;
    }
    hanoi(in_words, n - 1, from, spare, to);
    if (in_words) {
        printf("Move disk %d from rod %c to rod %c\n", n, 'A' + from, 'A' + to);
    } else {
        printf("%d %d %d\n", n, from, to);
    }
    hanoi(in_words, n - 1, spare, to, from);
}

static void move(int from, int to) {
    const int disk = pegs[from][--heights[from]];
    pegs[to][heights[to]++] = disk;
    printf("%s %d %d\n", names[disk], from, to);
}

static void shift_pairs(int n, int from, int to, int spare) {
    if (n > 0) {
        shift_pairs(n - 1, from, spare, to);
        move(from, to);
        move(from, to);
        shift_pairs(n - 1, spare, to, from);
    }
}

static void move_stack_of_pairs(int n, int a, int b, int c) {
    if (n < 2) {
        move(a, c);
        move(a, b);
        move(c, b);
        return;
    }
    move_stack_of_pairs(n - 1, a, b, c);
    move(a, c);
    move(a, c);
    move_stack_of_pairs(n - 1, b, a, c);
    move(c, b);
    move(c, b);
    move_stack_of_pairs(n - 1, a, b, c);
}

static void solve_huger(int n) {
    for (; n > 1; n--) {
        move_stack_of_pairs(n - 1, 0, 1, 2);
        move(0, 2);
        move(0, 2);
        move_stack_of_pairs(n - 1, 1, 0, 2);
        move(2, 1);
    }
    move(0, 2);
    move(0, 1);
}

int main(int argc, char **argv) {
    const int n = argc == 3 ? (int)strtol(argv[2], NULL, 10) : 0;
    if (n < 1 || n > 26) {
        return EXIT_FAILURE;
    }
    for (int disk = 0; disk < 2 * n; disk++) {
        snprintf(names[disk], sizeof names[disk], disk % 2 == 0 ? "%c" : "%d",
                 disk / 2 + (disk % 2 == 0 ? 'A' : 1));
        pegs[0][heights[0]++] = disk;
    }
    if (strcmp(argv[1], "huger") == 0) {
        solve_huger(n);
    } else if (strcmp(argv[1], "pairs") == 0) {
        shift_pairs(n, 0, 1, 2);
    } else {
        hanoi(strcmp(argv[1], "sentences") == 0, n, 0, 2, 1);
    }
    return EXIT_SUCCESS;
}

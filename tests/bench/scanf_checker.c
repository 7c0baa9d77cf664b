/* The obvious Hanoi checker: scanf and three arrays.
 * usage: scanf_checker trace|sentences N < FILE */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_move(bool in_words, int *disk, int *from, int *to) {
    if (!in_words) {
        return scanf("%d %d %d", disk, from, to) == 3;
    }
    char source = 0;
    char target = 0;
    const bool read = scanf(" Move disk %d from rod %c to rod %c", disk, &source, &target) == 3;
    *from = source - 'A';
    *to = target - 'A';
    return read;
}

int main(int argc, char **argv) {
    const int n = argc == 3 ? (int)strtol(argv[2], NULL, 10) : 0;
    if (n < 1 || n > 64) {
        return EXIT_FAILURE;
    }
    const bool in_words = strcmp(argv[1], "sentences") == 0;
    int pegs[3][64] = {{0}};
    int heights[3] = {0};
    for (int disk = n; disk > 0; disk--) {
        pegs[0][heights[0]++] = disk;
    }
    if (!in_words && scanf("#%*[^\n]") == EOF) {
        return EXIT_FAILURE;
    }
    for (int disk, from, to; read_move(in_words, &disk, &from, &to);) {
        if (from < 0 || from > 2 || to < 0 || to > 2 || from == to || heights[from] == 0 ||
            pegs[from][heights[from] - 1] != disk || (heights[to] > 0 && pegs[to][heights[to] - 1] < disk)) {
            return EXIT_FAILURE;
        }
        pegs[to][heights[to]++] = pegs[from][--heights[from]];
    }
    return heights[2] == n ? EXIT_SUCCESS : EXIT_FAILURE;
}

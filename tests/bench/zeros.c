/* The floor for a generator: zeros through a pipe of the size that huger-gen asks for.
 * usage: zeros BYTES */
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
    static const char ZEROS[1 << 17];
    fcntl(STDOUT_FILENO, F_SETPIPE_SZ, 1 << 20);
    for (size_t left = argc == 2 ? strtoul(argv[1], NULL, 10) : 0; left > 0;) {
        const ssize_t written = write(STDOUT_FILENO, ZEROS, left < sizeof ZEROS ? left : sizeof ZEROS);
        if (written < 0) {
            return EXIT_FAILURE;
        }
        left -= (size_t)written;
    }
    return EXIT_SUCCESS;
}

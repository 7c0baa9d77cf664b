/* Runs a fuzzer's target on the files given. */
#include <stdio.h>

#include "fuzz.h"
#include "huger/base/files.h"
#include "huger/base/memory.h"

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        Buffer bytes = {0};
        if (!file_read_small(argv[i], 1 << 20, &bytes)) {
            perror(argv[i]);
            return EXIT_FAILURE;
        }
        LLVMFuzzerTestOneInput((const uint8_t *)buffer_string(&bytes), bytes.size);
        buffer_free(&bytes);
    }
    return argc > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}

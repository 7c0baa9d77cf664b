#include "huger/render/peg_keys.h"

#include <ctype.h>

PegKeys peg_keys_of(const Names *names, size_t pegs) {
    static const char TAKEN[] = "hqstuz";
    PegKeys own = {""};
    PegKeys numbers = {""};
    bool fit = true;
    for (size_t peg = 0; peg < pegs; peg++) {
        const int key = tolower((uint8_t)names->pegs[peg].text[0]);
        fit = fit && names->pegs[peg].size == 1 && isalnum(key) && strchr(TAKEN, key) == NULL &&
              strchr(own.keys, key) == NULL;
        own.keys[peg] = (char)key;
        numbers.keys[peg] = (char)('1' + peg);
    }
    return fit ? own : numbers;
}

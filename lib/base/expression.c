#include "huger/base/expression.h"

#include <regex.h>

bool expression_check(const char *expression, Buffer *why) {
    regex_t regex;
    const int error = regcomp(&regex, expression, REG_EXTENDED);
    char text[128] = "";
    if (error == 0) {
        regfree(&regex);
    } else {
        regerror(error, &regex, text, sizeof text);
    }
    buffer_text(why, text);
    return error == 0;
}

bool expression_next(const char *expression, Span *rest, FoundLine *found) {
    regex_t regex;
    if (regcomp(&regex, expression, REG_EXTENDED) != 0) {
        return false;
    }
    regmatch_t places[MAX_GROUPS + 1];
    bool matches = false;
    while (!matches && rest->size > 0) {
        char line[SEARCHED_LINE_BYTES + 1] = "";
        found->line = span_cut(rest, '\n');
        memcpy(line, found->line.data, MIN(found->line.size, SEARCHED_LINE_BYTES));
        matches = regexec(&regex, line, LENGTH_OF(places), places, 0) == 0;
    }
    for (size_t i = 0; matches && i < MAX_GROUPS; i++) {
        const regmatch_t place = places[i + 1];
        found->groups[i] =
            (Span){found->line.data + MAX(place.rm_so, 0), (size_t)(place.rm_eo - place.rm_so)};
    }
    regfree(&regex);
    return matches;
}

bool expression_is_in(const char *expression, Span text) {
    FoundLine found;
    return expression_next(expression, &text, &found);
}

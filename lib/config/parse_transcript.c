#include "keys.h"
#include "sections.h"

static void take_phrase(Walker *walker, Phrase phrase, char *kept) {
    Span text = span_of("");
    Buffer why = {0};
    if ((walker_is_empty(walker) || walker_text(walker, &text)) &&
        (phrase_check(text, phrase, &why) || walker_refuse(walker, "%s", buffer_string(&why)))) {
        *(char *)mempcpy(kept, text.data, text.size) = '\0';
    }
    buffer_free(&why);
}

static void take_pegs(Walker *walker, Template *template) {
    while (walker_next_item(walker) && (template->own_peg_count < MAX_PEGS ||
                                        walker_refuse(walker, "expected up to %d pegs", MAX_PEGS))) {
        take_phrase(walker, PHRASE_PEG, template->own_pegs[template->own_peg_count++]);
    }
    template->given |= 1U << PHRASE_PEG;
}

void parse_transcript(Walker *walker, Template *template) {
    enum { KEY_TOP_FIRST = PHRASE_COUNT, KEY_INDENT };
    uint32_t seen = 0;
    uint32_t indent = 0;
    for (int key; walker_next_key(walker, TRANSCRIPT_KEYS, &seen, &key);) {
        if (key == KEY_TOP_FIRST) {
            walker_flag(walker, &template->top_first);
        } else if (key == KEY_INDENT) {
            walker_number(walker, 0, MAX_INDENT, &indent);
            template->indent = count_of(indent);
        } else if (key == PHRASE_PEG && walker_is_list(walker)) {
            take_pegs(walker, template);
        } else {
            take_phrase(walker, (Phrase)key, template->phrases[key]);
            const bool is_own = key == PHRASE_BETWEEN_DISKS ||
                                strcmp(template->phrases[key], ASSIGNED_TEMPLATE.phrases[key]) != 0;
            template->given |= (uint32_t)is_own << key;
        }
        if (key == PHRASE_MOVE && !walker->failed && !phrase_tells_moves(template->phrases[key])) {
            walker_refuse(walker, "moves could not be read back from this; it needs {to} with {from} or "
                                  "{disk}, or else {state}");
        }
    }
}

#include "board_talk.h"

#include "huger/input/lines.h"
#include "huger/read/states/stacks.h"
#include "mentions.h"

/* The peg that the token names, or -1. A number is a peg only after a word for one, and a letter only in its
 * own case. */
static int peg_of(const Token *token, bool is_after_word_for_peg, const NameStyle *naming) {
    if (token->kind != TOKEN_WORD && !(token->kind == TOKEN_NUMBER && is_after_word_for_peg)) {
        return -1;
    }
    const int peg = name_find(naming->names.pegs, naming->pegs, token->text);
    if (peg >= 0 && token->text.size == 1 && !span_equal(token->text, name_span(&naming->names.pegs[peg]))) {
        return -1;
    }
    return peg;
}

/* "hanoi(3, A, C, B)". */
static bool starts_with_call(Tokens text) {
    return text.count > 1 && text.items[0].kind == TOKEN_WORD && token_is_mark(&text.items[1], "(") &&
           !text.items[1].spaced;
}

static void find_pegs_and_figures(Tokens text, const NameStyle *naming, BoardTalk *board) {
    uint8_t last_peg = PEG_NONE;
    for (const Token *token = text.items; token < text.items + text.count; token++) {
        const int peg = peg_of(token, token > text.items && (token[-1].senses & SENSE_PEG), naming);
        if (peg >= 0) {
            last_peg = (uint8_t)peg;
            if (memchr(board->pegs, peg, board->peg_count) == NULL) {
                board->pegs[board->peg_count++] = last_peg;
            }
        } else if (token->kind == TOKEN_NUMBER && board->figure_count < MAX_FIGURES) {
            board->figures[board->figure_count++] = (Figure){token_value(token), last_peg};
        } else if (token == text.items) {
            board->opening =
                span_hash(0, token->kind == TOKEN_WORD ? token->text : span_head(token->text, 1));
            board->is_aside = starts_with_call(text);
        }
    }
    board->opening += board->peg_count;
}

static uint64_t ending_of(Tokens text) {
    if (text.count == 0) {
        return 0;
    }
    const Token *last = &text.items[text.count - 1];
    return last->kind == TOKEN_NUMBER || token_is_mark(last, ".!:") ? 0 : span_hash(0, last->text);
}

static void find_stack(Tokens text, BoardTalk *board) {
    StackList stacks = {.count = 0};
    for (size_t i = 0; i < text.count; i++) {
        if (text.items[i].kind == TOKEN_NUMBER || text.items[i].kind == TOKEN_FIGURE) {
            stacks_find(span_between(text.items[0].text.data, span_end(text.items[text.count - 1].text)), 0,
                        &stacks);
            break;
        }
    }
    board->stack_height = stacks.items[0].height;
    board->largest_disk = stacks.items[0].largest;
}

static bool ends_in_peg(Tokens text, const NameStyle *naming) {
    for (size_t i = text.count; i > 0; i--) {
        if (token_is_solid(&text.items[i - 1])) {
            return peg_of(&text.items[i - 1], true, naming) >= 0;
        }
    }
    return false;
}

/* The peg of "All disks are on C" or "The tower has moved to C". */
static uint8_t tower_peg_of(Tokens text, const Reading *reading, const BoardTalk *board) {
    const Senses senses = tokens_senses(text);
    const Senses of_another_peg =
        SENSE_EMPTY | SENSE_DOUBT | SENSE_FROM | SENSE_VIA | SENSE_SOURCE | SENSE_HELPER;
    const bool has_no_disks = board->figure_count > 0 && board->figures[0].value == 0;
    if (board->peg_count != 1 || (senses & of_another_peg) || has_no_disks) {
        return PEG_NONE;
    }
    const bool speaks_of_all = (senses & (SENSE_NARRATION | SENSE_DISKS)) != 0;
    const bool says_where = (senses & (SENSE_ON | SENSE_TO)) && ends_in_peg(text, &reading->naming);
    if (!speaks_of_all && !says_where) {
        return PEG_NONE;
    }
    const Mentions mentions = mentions_find(text, reading);
    return mentions.count == 1 && mentions.disk == DISK_NONE ? mentions.pegs[0].peg : PEG_NONE;
}

void board_talk_find(Tokens text, const Reading *reading, BoardTalk *board) {
    const Senses senses = tokens_senses(text);
    /* The arrays are long and seldom used, so only their counts are cleared. */
    board->peg_count = 0;
    board->figure_count = 0;
    board->opening = 0;
    board->is_aside = false;
    find_pegs_and_figures(text, &reading->naming, board);
    find_stack(text, board);
    board->ending = ending_of(text);
    const bool narrates = (senses & SENSE_NARRATION) && !(senses & SENSE_TARGET);
    board->is_aside |= narrates || (senses & (SENSE_OTHER | SENSE_DOUBT | SENSE_PROMPT));
    board->is_of_now = !(senses & (SENSE_STEP | SENSE_MOVE | SENSE_MOVES | SENSE_SOURCE | SENSE_DOUBT));
    const bool speaks_of_moves_made = (senses & (SENSE_MOVES | SENSE_TOTAL)) && !(senses & SENSE_SHORTEST);
    board->counts_moves = speaks_of_moves_made && board->peg_count == 0 && board->figure_count == 1;
    board->tower_peg = tower_peg_of(text, reading, board);
}

uint64_t announced_size(Tokens text, const BoardTalk *board) {
    const Senses senses = tokens_senses(text);
    if ((senses & (SENSE_PROMPT | SENSE_DOUBT)) || line_prompt_length(text) == text.count) {
        return 0;
    }
    const Token *size = size_find(text);
    if (size != NULL) {
        return token_value(size);
    }
    const bool ends_in_its_only_figure =
        board->figure_count == 1 && text.items[text.count - 1].kind == TOKEN_NUMBER;
    const bool is_of_disks = (senses & SENSE_DISKS) && !(senses & (SENSE_MOVE | SENSE_MOVES));
    return ends_in_its_only_figure && is_of_disks ? board->figures[0].value : 0;
}

#include "huger/read/notes/claims.h"

#include "huger/input/lines.h"
#include "huger/read/notes/totals.h"
#include "huger/read/states/stacks.h"
#include "mentions.h"

/* A number is a peg only after a word for one. */
static int peg_of(const Token *token, Senses before, const Reading *reading) {
    const bool may_be = token->kind == TOKEN_WORD || (token->kind == TOKEN_NUMBER && (before & SENSE_PEG));
    const int peg = may_be ? name_find(reading->naming.names.pegs, reading->naming.pegs, token->text) : -1;
    return peg >= 0 && (token->text.size > 1 ||
                        span_equal(token->text, name_span(&reading->naming.names.pegs[peg])))
               ? peg
               : -1;
}

static void take_names(Tokens text, const Reading *reading, Claim *claim) {
    uint8_t last = PEG_NONE;
    for (const Token *token = text.items; token < text.items + text.count; token++) {
        const int peg = peg_of(token, token > text.items ? token[-1].senses : 0, reading);
        claim->names += token->is_short;
        if (peg >= 0) {
            last = (uint8_t)peg;
            if (memchr(claim->pegs, peg, claim->peg_count) == NULL) {
                claim->pegs[claim->peg_count++] = last;
            }
        } else if (token->kind == TOKEN_NUMBER && claim->figure_count < MAX_FIGURES) {
            claim->figures[claim->figure_count++] = (Figure){token_value(token), last};
        } else if (token == text.items) {
            claim->shape = span_hash(0, span_head(token->text, token->kind == TOKEN_WORD ? SIZE_MAX : 1));
            claim->is_aside = token->kind == TOKEN_WORD && text.count > 1 && token_is_mark(token + 1, "(") &&
                              !token[1].spaced;
        }
    }
    claim->shape += claim->peg_count;
}

static uint8_t tower_of(Tokens text, const Reading *reading, const Claim *claim) {
    const Senses senses = tokens_senses(text);
    const Token *last = text.items + text.count;
    while (last > text.items && !token_is_solid(--last)) {
    }
    const bool ends_in_peg = text.count > 0 && peg_of(last, SENSE_PEG, reading) >= 0;
    if (claim->peg_count != 1 ||
        (senses & (SENSE_EMPTY | SENSE_DOUBT | SENSE_FROM | SENSE_VIA | SENSE_SOURCE | SENSE_HELPER)) ||
        !(senses & (SENSE_NARRATION | SENSE_DISKS) || (ends_in_peg && (senses & (SENSE_ON | SENSE_TO)))) ||
        (claim->figure_count > 0 && claim->figures->value == 0)) {
        return PEG_NONE;
    }
    const Mentions mentions = mentions_find(text, reading);
    return mentions.count == 1 && mentions.disk == DISK_NONE ? mentions.pegs->peg : PEG_NONE;
}

void claim_find(Tokens text, const Reading *reading, Claim *claim) {
    for (size_t prompt; (prompt = line_prompt_length(text)) > 0 && prompt < text.count &&
                        (token_is_mark(&text.items[prompt - 1], "?") ||
                         (tokens_senses(tokens_between(text, 0, prompt)) & SENSE_PROMPT));) {
        text = tokens_between(text, prompt, text.count);
    }
    const Token *last = &text.items[MAX(text.count, 1) - 1];
    claim->ending = text.count == 0 || last->kind == TOKEN_NUMBER || token_is_mark(last, ".!:")
                        ? 0
                        : span_hash(0, last->text);
    const Senses senses = tokens_senses(text);
    claim->shape = claim->peg_count = claim->figure_count = claim->names = 0;
    claim->is_aside = false;
    take_names(text, reading, claim);
    StackList stacks = {.count = 0};
    for (size_t i = 0; i < text.count; i++) {
        if (text.items[i].kind == TOKEN_NUMBER || text.items[i].kind == TOKEN_FIGURE) {
            stacks_find(span_between(text.items->text.data, span_end(text.items[text.count - 1].text)), 0,
                        &stacks);
            break;
        }
    }
    claim->stack = stacks.items->height;
    claim->largest = stacks.items->largest;
    claim->is_aside |= (senses & (SENSE_OTHER | SENSE_DOUBT | SENSE_PROMPT)) != 0 ||
                       ((senses & SENSE_NARRATION) && !(senses & SENSE_TARGET));
    claim->is_of_now = !(senses & (SENSE_STEP | SENSE_MOVE | SENSE_MOVES | SENSE_SOURCE | SENSE_DOUBT));
    claim->counts_moves = (senses & (SENSE_MOVES | SENSE_TOTAL)) && !(senses & SENSE_SHORTEST) &&
                          claim->peg_count == 0 && claim->figure_count == 1;
    const Token *size = total_find_size(text);
    const bool is_labelled = claim->figure_count == 1 && (senses & SENSE_DISKS) &&
                             !(senses & (SENSE_MOVE | SENSE_MOVES)) &&
                             text.items[text.count - 1].kind == TOKEN_NUMBER;
    claim->size = (senses & (SENSE_PROMPT | SENSE_DOUBT)) || line_prompt_length(text) == text.count ? 0
                  : size != NULL ? token_value(size)
                  : is_labelled  ? claim->figures->value
                                 : 0;
    claim->tower = tower_of(text, reading, claim);
}

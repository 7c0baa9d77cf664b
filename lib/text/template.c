#include "huger/text/template.h"

#include "huger/base/unicode.h"

#include <stdlib.h>

enum { MOST_SHORT_PHRASE_BYTES = 64, MOST_STATES = 2, MOST_FIELDS = 16 };

const char *const FIELD_NAMES[] = {"step", "disk", "from", "to", "n", "moves", "state", "peg", "disks", NULL};

const Template ASSIGNED_TEMPLATE = {
    .phrases = {"Starting at\n{state}\n",
                "Step {step}: Move disk {disk} from peg {from} to peg {to}.\n{state}\n", "Done!\n",
                "{peg}:{disks}", "{disk}", "\n", "", ""}};

static Field field_named(Span name) {
    Field field = FIELD_STEP;
    while (field < FIELD_NONE && !span_equal(name, span_of(FIELD_NAMES[field]))) {
        field++;
    }
    return field;
}

/* What follows the colon in {step:3}, {disks:-9} or {step:03}. */
static bool parse_padding(Span text, Padding *padding) {
    const bool is_on_the_right = span_starts(text, "-");
    uint64_t columns = 0;
    if (!span_to_number(span_after(text, is_on_the_right ? 1 : 0), &columns) || columns > MAX_FIELD_WIDTH) {
        return false;
    }
    *padding =
        (Padding){is_on_the_right ? -(int32_t)columns : (int32_t)columns, .with_zeros = *text.data == '0'};
    return true;
}

/* Parses what stands between a field's braces, such as step or step:3. */
static bool parse_field(Span inside, PhrasePiece *piece) {
    Span padding = inside;
    const Span name = span_cut(&padding, ':');
    piece->field = field_named(name);
    if (piece->field == FIELD_NONE) {
        return false;
    }
    const bool is_padded = name.size < inside.size;
    if (!is_padded) {
        return true;
    }
    return piece->field != FIELD_STATE && parse_padding(padding, &piece->padding);
}

/* False for a brace that is neither doubled nor a field's. */
static bool take_piece(Span *rest, PhrasePiece *piece) {
    size_t plain = 0;
    while (plain < rest->size && rest->data[plain] != '{' && rest->data[plain] != '}') {
        plain++;
    }
    const bool is_doubled = plain == 0 && rest->size > 1 && rest->data[0] == rest->data[1];
    if (plain > 0 || is_doubled) {
        *piece = (PhrasePiece){FIELD_NONE, .text = span_head(*rest, MAX(plain, 1))};
        *rest = span_after(*rest, is_doubled ? 2 : plain);
        return true;
    }
    const char *close = rest->data[0] == '{' ? memchr(rest->data, '}', rest->size) : NULL;
    *piece =
        (PhrasePiece){FIELD_NONE, .text = span_between(rest->data, (close != NULL ? close : rest->data) + 1)};
    *rest = span_after(*rest, piece->text.size);
    return close != NULL && parse_field(span_between(piece->text.data + 1, close), piece);
}

PhrasePiece phrase_take(Span *rest) {
    PhrasePiece piece;
    take_piece(rest, &piece);
    return piece;
}

/* Braces before a field's own come in pairs. */
bool phrase_has(const char *phrase, Field field) {
    const size_t size = strlen(FIELD_NAMES[field]);
    for (const char *at = phrase; (at = strchr(at, '{')) != NULL; at += 1 + (at[1] == '{')) {
        if (strncmp(at + 1, FIELD_NAMES[field], size) == 0 && is_one_of(at[1 + size], "}:")) {
            return true;
        }
    }
    return false;
}

bool phrase_tells_moves(const char *move) {
    return phrase_has(move, FIELD_STATE) ||
           (phrase_has(move, FIELD_TO) && (phrase_has(move, FIELD_FROM) || phrase_has(move, FIELD_DISK)));
}

void phrase_add_text(Buffer *phrase, Span text) {
    for (size_t i = 0; i < text.size; i++) {
        buffer_add(phrase, (Span){text.data + i, is_one_of(text.data[i], "{}")});
        buffer_char(phrase, text.data[i]);
    }
}

static void refuse_piece(Span piece, uint32_t allowed, Buffer *why) {
    unicode_add_visible(why, span_head(piece, MAX_NAME_BYTES));
    buffer_text(why, allowed == 0 ? " cannot stand here, where there are no fields"
                                  : " is none of the fields here:");
    for (Field field = FIELD_STEP; field < FIELD_NONE; field++) {
        if ((allowed >> field & 1) != 0) {
            buffer_printf(why, " {%s}", FIELD_NAMES[field]);
        }
    }
    buffer_printf(why, "; a brace is written twice, and a width of up to %d as in {step:3}", MAX_FIELD_WIDTH);
}

bool phrase_check(Span text, Phrase phrase, Buffer *why) {
    enum { OF_RUN = 1 << FIELD_STEP | 1 << FIELD_N | 1 << FIELD_MOVES | 1 << FIELD_STATE };
    static const uint32_t ALLOWED[PHRASE_COUNT] = {
        OF_RUN, OF_RUN | 1 << FIELD_DISK | 1 << FIELD_FROM | 1 << FIELD_TO, OF_RUN,
        1 << FIELD_PEG | 1 << FIELD_DISKS, 1 << FIELD_DISK};
    const size_t most = phrase > PHRASE_PEG    ? MOST_SHORT_PHRASE_BYTES
                        : phrase == PHRASE_PEG ? MAX_PHRASE_BYTES / 4
                                               : MAX_PHRASE_BYTES;
    size_t counts[FIELD_NONE + 1] = {0};
    size_t fields = 0;
    for (Span rest = text; rest.size > 0;) {
        PhrasePiece piece;
        if (!take_piece(&rest, &piece) ||
            (piece.field != FIELD_NONE && (ALLOWED[phrase] >> piece.field & 1) == 0)) {
            refuse_piece(piece.text, ALLOWED[phrase], why);
            return false;
        }
        counts[piece.field]++;
        fields += piece.field != FIELD_NONE;
    }
    const Field needed = phrase == PHRASE_PEG ? FIELD_DISKS : phrase == PHRASE_DISK ? FIELD_DISK : FIELD_NONE;
    const size_t before = why->size;
    if (text.size > most || span_count(text, '\0') + span_count(text, '\r') > 0 ||
        counts[FIELD_STATE] > MOST_STATES || fields > MOST_FIELDS) {
        buffer_printf(why, "expected up to %zu bytes with no \\r, and up to %d fields, %d of them states",
                      most, MOST_FIELDS, MOST_STATES);
    } else if (needed != FIELD_NONE && counts[needed] != 1) {
        buffer_printf(why, "expected {%s} once", FIELD_NAMES[needed]);
    }
    return why->size == before;
}

typedef struct {
    const Telling *telling;
    Buffer *out;
    Buffer *marks;
    OpenField leave_open;
    void *context;
    size_t peg; /* being written, or PEG_NONE */
} PhraseWriter;

void template_pad(Buffer *out, size_t start, Padding padding) {
    if (padding.width == 0) {
        return;
    }
    const size_t size = out->size - start;
    const size_t width = (size_t)abs(padding.width);
    const size_t missing = width - MIN(unicode_width(span_after(buffer_span(out), start)), width);
    buffer_repeat(out, " ", missing);
    if (padding.width > 0 && missing > 0) {
        memmove(out->data + start + missing, out->data + start, size);
        memset(out->data + start, padding.with_zeros ? '0' : ' ', missing);
    }
}

Span template_between_disks(const Template *template, Puzzle puzzle) {
    const bool is_spaced =
        puzzle == PUZZLE_HANOI && (template->given & (1U << PHRASE_BETWEEN_DISKS | 1U << PHRASE_DISK)) == 0;
    return span_of(is_spaced ? " " : template->phrases[PHRASE_BETWEEN_DISKS]);
}

static void write_phrase(PhraseWriter writer, Span phrase);

void template_write_disks(const Telling *telling, size_t peg, Buffer *out) {
    const Template *template = telling->template;
    const size_t height = telling->board->height[peg];
    Telling of_disk = *telling;
    const PhraseWriter writer = {&of_disk, out, .peg = PEG_NONE};
    write_phrase(writer, span_of(height == 0 ? template->phrases[PHRASE_EMPTY] : ""));
    for (size_t i = 0; i < height; i++) {
        of_disk.move.disk = telling->board->stack[peg][template->top_first ? height - i : i + 1];
        write_phrase(writer, i > 0 ? template_between_disks(template, telling->game.puzzle) : span_of(""));
        write_phrase(writer, span_of(template->phrases[PHRASE_DISK]));
    }
}

static void mark(PhraseWriter writer, size_t start, Field field) {
    if (writer.marks != NULL) {
        const size_t size = writer.out->size - start;
        memset(buffer_reserve(writer.marks, size), (int)field | (writer.peg != PEG_NONE ? MARK_IN_STATE : 0),
               size);
        writer.marks->size += size;
    }
}

static void write_state(PhraseWriter writer) {
    const Template *template = writer.telling->template;
    const size_t start = writer.out->size;
    writer.peg = 0;
    buffer_repeat(writer.out, " ", writer.telling->indent);
    mark(writer, start, FIELD_NONE);
    for (; writer.peg < writer.telling->game.pegs; writer.peg++) {
        write_phrase(writer, span_of(writer.peg > 0 ? template->phrases[PHRASE_BETWEEN_PEGS] : ""));
        write_phrase(writer, span_of(writer.peg < template->own_peg_count ? template->own_pegs[writer.peg]
                                                                          : template->phrases[PHRASE_PEG]));
    }
}

static void write_value(PhraseWriter writer, PhrasePiece piece) {
    const Telling *telling = writer.telling;
    const size_t peg = piece.field == FIELD_FROM ? telling->move.from
                       : piece.field == FIELD_TO ? telling->move.to
                                                 : writer.peg;
    switch (piece.field) {
    case FIELD_NONE:
        for (const char *newline; writer.peg != PEG_NONE && telling->indent > 0 &&
                                  (newline = memchr(piece.text.data, '\n', piece.text.size)) != NULL;) {
            buffer_add(writer.out, span_between(piece.text.data, newline + 1));
            buffer_repeat(writer.out, " ", telling->indent);
            piece.text = span_between(newline + 1, span_end(piece.text));
        }
        buffer_add(writer.out, piece.text);
        break;
    case FIELD_DISK:
        buffer_text(writer.out, telling->move.disk == DISK_NONE
                                    ? "?"
                                    : telling->names->disks[telling->game.puzzle][telling->move.disk].text);
        break;
    case FIELD_DISKS:
        template_write_disks(telling, peg, writer.out);
        break;
    case FIELD_FROM:
    case FIELD_TO:
    case FIELD_PEG:
        buffer_text(writer.out, peg < MAX_PEGS ? telling->names->pegs[peg].text : "?");
        break;
    default:
        buffer_add_number(writer.out, piece.field == FIELD_STEP ? telling->step
                                      : piece.field == FIELD_N  ? telling->game.size
                                                                : telling->moves);
    }
}

static void write_phrase(PhraseWriter writer, Span phrase) {
    while (phrase.size > 0) {
        const PhrasePiece piece = phrase_take(&phrase);
        const size_t start = writer.out->size;
        if (writer.leave_open != NULL && (piece.field == FIELD_STEP || piece.field == FIELD_DISKS)) {
            writer.leave_open(writer.context, writer.peg, piece.padding);
        } else if (piece.field != FIELD_STATE) {
            write_value(writer, piece);
            template_pad(writer.out, start, piece.padding);
            mark(writer, start, piece.field);
        } else if (writer.telling->board != NULL || writer.leave_open != NULL) {
            write_state(writer);
        } else if (start == 0 || writer.out->data[start - 1] == '\n') {
            span_cut(&phrase, '\n');
        }
    }
}

void template_write(const Telling *telling, Phrase phrase, Buffer *out, Buffer *marks) {
    write_phrase((PhraseWriter){telling, out, marks, .peg = PEG_NONE},
                 span_of(telling->template->phrases[phrase]));
}

void template_write_field(const Telling *telling, Field field, size_t peg, Buffer *out) {
    const PhraseWriter writer = {telling, out, .peg = field == FIELD_STATE ? PEG_NONE : peg};
    if (field == FIELD_STATE) {
        write_state(writer);
    } else {
        write_value(writer, (PhrasePiece){.field = field});
    }
}

void template_write_around(const Telling *telling, Buffer *out, OpenField leave_open, void *context) {
    write_phrase((PhraseWriter){telling, out, NULL, leave_open, context, PEG_NONE},
                 span_of(telling->template->phrases[PHRASE_MOVE]));
}

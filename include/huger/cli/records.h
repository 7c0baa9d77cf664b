/* --jsonl: records that hold a transcript, and perhaps their own options. */
#ifndef HUGER_CLI_RECORDS_H
#define HUGER_CLI_RECORDS_H

#include "huger/check/checker.h"
#include "huger/cli/request.h"

enum { MAX_RECORD_BYTES = 16 << 20 };

typedef enum {
    RECORD_ID,
    RECORD_GROUP,
    RECORD_FINISH,
    RECORD_N,
    RECORD_PEGS,
    RECORD_START,
    RECORD_GOAL,
    RECORD_ALLOW,
    RECORD_KEY_COUNT
} RecordKey;
/* In the order of RecordKey, then NULL. */
extern const char *const RECORD_KEYS[];

/* Where records keep things. */
typedef struct {
    const char *text;
    const char *paths[RECORD_KEY_COUNT]; /* NULL for the key's own name, which a record may then lack */
} RecordShape;

/* Cuts a source into records: its lines, or the items of one array. It starts zeroed. */
typedef struct {
    uint64_t number; /* of the last record: its line, or its place */
    bool begun;
    bool in_array;
    bool endless; /* the last record has no end in sight, so nothing more is read */
} RecordSplitter;

/* Waits for no more than the record's end. Keeps one byte more than a record may have. False at the end. */
bool records_next(RecordSplitter *splitter, Source *source, Buffer *record);
/* True where the source starts with two JSON objects, and has a model's marked answer in it. It consumes
 * nothing, and waits for more than the first sign only if that sign may start a record. */
bool records_seem_to_be_in(Source *source);

/* What judging records needs, kept from one to the next. It starts zeroed. */
typedef struct {
    Request *request;
    Terms terms;
    Buffer values[RECORD_KEY_COUNT];
    Buffer text;
    Cut cut; /* where that is known before the text is read */
} RecordReader;

/* Takes a record's options over those `given`, and its text. Both last until the reader is next used. For a
 * bad record, adds why and returns false. `id` and `group` are set in either case. */
bool record_open(RecordReader *records, Span record, const RecordShape *shape, const Request *given,
                 const Config *config, Span *id, Span *group, Buffer *why);
void record_reader_free(RecordReader *records);

#endif

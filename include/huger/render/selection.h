/* Passes the wanted part of each replayed run on to a show. */
#ifndef HUGER_RENDER_SELECTION_H
#define HUGER_RENDER_SELECTION_H

#include "huger/render/show.h"
#include "huger/replay/replay.h"

/* Steps are numbered as they are shown, so that a slice's do not start at 1. */
typedef struct {
    uint64_t run; /* the only one to show; 0 for all */
    Count first;  /* unknown for the run's start */
    Count last;   /* unknown for its end */
    bool still;   /* only the board after `last` */
} Selection;

typedef enum {
    TROUBLE_FAULT,   /* in what was shown */
    TROUBLE_REQUEST, /* the excerpt is not there, or cannot be shown */
    TROUBLE_NONE     /* a remark */
} Trouble;

typedef struct {
    void *context;
    /* `fault` is NULL unless it is the trouble, and `text` unless it is not. */
    void (*complain)(void *context, Trouble trouble, const Fault *fault, const char *text);
} Complaints;

void selection_show(Replay *replay, Source *source, const ReplayOptions *options, Selection excerpt,
                    Show *show, Complaints complaints);

#endif

/* Runs a built program as a person at a keyboard would. One execution is a turn. */
#ifndef HUGER_COURSE_MARKING_TURNS_H
#define HUGER_COURSE_MARKING_TURNS_H

#include "huger/course/marking/marking.h"

/* In place of a game's number: all the listed games, one after another. */
#define ALL_GAMES SIZE_MAX

/* A program, and what its turns so far have shown. It starts with the first four set. */
typedef struct {
    const Command *command;   /* without what a game adds to it */
    const Language *language; /* or NULL, where the assignment has its own `run` */
    const MarkingRules *rules;
    const Marker *marker;
    size_t typing;      /* the way of pressing Enter that has served best */
    bool hangs_anyway;  /* with Enters or without */
    Reading *precedent; /* for its later outputs, or NULL */
} BuiltProgram;

typedef struct {
    size_t game;
    size_t most_output;
    size_t typing; /* 0 where no spare Enter was pressed */
    Result result;
    bool ended_well;
    double progress;
    Reading *proved; /* the reading of its output, if that was learned and has proved itself; or NULL */
} Turn;

/* Plays a game, with Enter pressed where the program turns out to need it. */
Turn best_turn(BuiltProgram *program, size_t game);
/* Plays a game, with a second one typed in after it. */
Turn turn_with_second_game(const BuiltProgram *program, size_t game, size_t second);
void turn_free(Turn *turn);

static inline bool turn_ran_out_of_time(const Turn *turn) {
    return turn->result.stop == STOP_CPU || turn->result.stop == STOP_CLOCK;
}

/* The verdict on some text as the output for a game. It records nothing for a page. */
Verdict judge_as_game(const BuiltProgram *program, Span text, size_t game);

/* These add what a game gives the program: its standard input without any spare Enter, and its arguments as a
 * shell takes them, each after a blank. */
void add_game_input(Buffer *out, const MarkingRules *rules, size_t game);
void add_game_arguments(Buffer *out, const MarkingRules *rules, size_t game);

#endif

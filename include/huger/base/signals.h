/* Tidying up when a signal ends the program. */
#ifndef HUGER_SIGNALS_H
#define HUGER_SIGNALS_H

typedef enum { UNDO_TERMINAL, UNDO_OUTPUT, UNDO_COUNT } UndoSlot;

/* `undo` runs in the handler, so it must be async-signal-safe; the signal then takes its usual course.
 * NULL clears the slot. A signal that the program was started ignoring stays ignored. */
void signals_undo_on_death(UndoSlot slot, void (*undo)(void));

#endif

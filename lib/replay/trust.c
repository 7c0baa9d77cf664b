#include "huger/replay/trust.h"

const char *const GROUND_NAMES[] = {"wording",   "disk-field",    "layout",    "shown-size",  "count",
                                    "peg-order", "earlier-lines", "all-lines", "unread-text", NULL};

void trust_note_missed_line(Trust *trust, uint64_t line) {
    if (trust->missed_line == 0 || line < trust->missed_line) {
        trust->missed_line = line;
    }
}

/* A trace leaves nothing to guess, and an option, a config or a banner settles a part of any other output. */
static bool was_given(const Trust *trust, Ground ground) {
    const Reading *reading = trust->reading;
    const bool is_trace = reading->wording.form == FORM_TRACE;
    const bool format_is_known = is_trace || trust->is_marked || reading->wording.opens_as_template;
    switch (ground) {
    case GROUND_WORDING:
    case GROUND_DISK_FIELD:
        return format_is_known || reading->wording.source != WORDING_LEARNED;
    case GROUND_LAYOUT:
    case GROUND_SHOWN_SIZE:
        return format_is_known && reading->drawing.disk_count == 0;
    default:
        return is_trace;
    }
}

static bool has_proved_itself(const Trust *trust, Ground ground, const Basis *basis, uint64_t line) {
    const Reading *reading = trust->reading;
    const TrackRecord *record = &basis->record;
    switch (ground) {
    case GROUND_WORDING:
        return reading->wording.says_direction || reading->wording.has_precedent ||
               trust->record.legal_moves >= TIMES_TO_PROVE;
    case GROUND_DISK_FIELD:
        return basis->disk_is_labelled || record->right_disks >= TIMES_TO_PROVE;
    case GROUND_LAYOUT:
        return record->last_frame_is_whole || record->whole_frames >= TIMES_TO_PROVE;
    case GROUND_SHOWN_SIZE:
        return trust->plays_shown_size;
    case GROUND_COUNT:
        return basis->count_is_alone && basis->count_speaks_of_the_run;
    case GROUND_PEG_ORDER:
        return reading->naming.peg_order == PEGS_IN_ORDER || reading->naming.peg_order == PEGS_BY_ROLE;
    case GROUND_EARLIER_LINES:
        return trust->missed_line == 0 || trust->missed_line > line;
    case GROUND_ALL_LINES:
        return trust->missed_line == 0;
    case GROUND_UNREAD_TEXT:
        break;
    }
    return false;
}

/* The output itself may show that a ground is unsafe, however well it has fared otherwise. */
static bool is_discredited(const Trust *trust, Ground ground, const Basis *basis) {
    switch (ground) {
    case GROUND_WORDING:
        return trust->wording_holds_stack || trust->has_unexplained_field ||
               basis->record.last_move_may_be_title;
    case GROUND_LAYOUT:
        return trust->has_stray_rows;
    default:
        return false;
    }
}

Grounds trust_unproved(const Trust *trust, const Basis *basis, uint64_t line) {
    Grounds unproved = NO_GROUNDS;
    for (Grounds bit = GROUND_WORDING; bit <= GROUND_UNREAD_TEXT; bit <<= 1) {
        const Ground ground = (Ground)bit;
        if (!(basis->grounds & bit)) {
            continue;
        }
        const bool holds = was_given(trust, ground) || has_proved_itself(trust, ground, basis, line);
        if (!holds || is_discredited(trust, ground, basis)) {
            unproved |= bit;
        }
    }
    return unproved;
}

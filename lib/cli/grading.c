#include "huger/cli/grading.h"

const Option GRADING_OPTIONS[] = {
    {OPTION_REQUIRE, "require", "LIST", "also require any of algorithm, optimal and format"},
    {OPTION_IGNORE, "ignore", "LIST", "do not require runs, rules, disks, states or goal"},
    {OPTION_STRICT, "strict", NULL, "the same as --require algorithm,format"},
    {OPTION_POINTS, "points", "LIST", "share out the points, as in rules=60,goal=40"},
    {OPTION_SCORING, "scoring", "RULE", "score unsolved games by progress or by aspects"},
    {OPTION_AUDIENCE, "audience", "WHO", "write feedback for a teacher or for a student"},
    {0},
};

static Aspects parse_aspects(Cli *cli, const char *option, const char *list) {
    Aspects aspects = 0;
    Span rest = span_of(list);
    for (Span word; span_next_field(&rest, ",; ", &word);) {
        aspects |= 1U << cli_choice(cli, option, word, ASPECT_NAMES);
    }
    return aspects;
}

static void parse_points(Cli *cli, const char *list, Rubric *rubric) {
    Span rest = span_of(list);
    for (Span word, value = span_of(""); span_next_field(&rest, ",;=: ", &word); value.size = 0) {
        const int aspect = cli_choice(cli, "--points", word, ASPECT_NAMES);
        if (!span_next_field(&rest, ",;=: ", &value) ||
            !config_parse_points(value, &rubric->points[aspect])) {
            cli_fail(cli, "--points: %s needs a number from 0 to %d, as in %s=40", ASPECT_NAMES[aspect],
                     MAX_POINTS, ASPECT_NAMES[aspect]);
        }
        rubric->has_points = true;
    }
    if (!rubric->has_points) {
        cli_fail(cli, "--points needs a list, as in rules=40,goal=30");
    }
}

bool grading_take_option(Grading *grading, Cli *cli, int id, const char *argument) {
    if (id == OPTION_REQUIRE || id == OPTION_STRICT) {
        grading->demands = true;
        grading->demanded |=
            parse_aspects(cli, "--require", id == OPTION_STRICT ? "algorithm,format" : argument);
    } else if (id == OPTION_IGNORE) {
        grading->waives = true;
        grading->waived |= parse_aspects(cli, "--ignore", argument);
    } else if (id == OPTION_POINTS) {
        parse_points(cli, argument, &grading->points);
    } else if (id == OPTION_SCORING || id == OPTION_AUDIENCE) {
        *(id == OPTION_SCORING ? &grading->scoring : &grading->audience) = argument;
    } else {
        return false;
    }
    return true;
}

void grading_settle(const Grading *grading, Cli *cli) {
    Config *config = &cli->config;
    Rubric *rubric = &config->rubric;
    const Aspects demanded = grading->demands ? grading->demanded : config->assignment.required;
    rubric->required = (USUAL_ASPECTS | demanded) &
                       ~(grading->waives ? grading->waived : config->assignment.ignored & ~grading->demanded);
    if (grading->points.has_points) {
        rubric->has_points = true;
        memcpy(rubric->points, grading->points.points, sizeof rubric->points);
    }
    if (grading->scoring != NULL) {
        rubric->scoring = (Scoring)cli_choice(cli, "--scoring", span_of(grading->scoring), SCORING_NAMES);
    }
    if (grading->audience != NULL) {
        rubric->audience =
            (Audience)cli_choice(cli, "--audience", span_of(grading->audience), AUDIENCE_NAMES);
        config->audience_given = true;
    }
}

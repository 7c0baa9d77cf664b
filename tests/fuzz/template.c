/* A config, a line "...", and a transcript: it is judged by that template, and one is learned from it. */
#include "checking.h"
#include "huger/config/config.h"
#include "huger/replay/sample.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char DIVIDER[] = "\n...\n";
    static Config config;
    static Learned learned;
    static Source *source;
    source = source != NULL ? source : source_new((SourceHooks){0});
    const Span all = {(const char *)data, size};
    const char *divider = span_find(all, DIVIDER);
    const Span text = divider == NULL ? all : span_between(divider + strlen(DIVIDER), span_end(all));
    ReplayOptions options = usual_options();
    Buffer why = {0};
    uint64_t line = 0;
    config_default(&config);
    if (divider != NULL && config_parse(span_between(all.data, divider), &config, &line, &why)) {
        options.read.template = &config.transcript;
        options.read.names = &config.names;
        check_both_ways(text, options);
    }
    options = usual_options();
    why.size = 0;
    source_open_memory(source, text);
    require(sample_learn(source, &options, &learned, &line, &why) == (why.size == 0));
    buffer_free(&why);
    return 0;
}

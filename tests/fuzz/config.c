/* A config is refused with a reason, or else is printed as a file that loads to the same config. */
#include "huger/config/config.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Config config;
    Buffer why = {0};
    Buffer first = {0};
    Buffer second = {0};
    uint64_t line = 0;
    config_default(&config);
    if (config_parse((Span){(const char *)data, size}, &config, &line, &why)) {
        config_write(&first, &config);
        config_default(&config);
        require(config_parse(buffer_span(&first), &config, &line, &why));
        config_write(&second, &config);
        require(span_equal(buffer_span(&first), buffer_span(&second)));
    } else {
        require(why.size > 0 && line > 0);
    }
    buffer_free(&why);
    buffer_free(&first);
    buffer_free(&second);
    return 0;
}

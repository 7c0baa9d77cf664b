/* What Debian's static libraries ask of glibc alone, so that they can be linked against musl. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define RETURN_WITH_ARGUMENTS(call)                                                                          \
    va_list arguments;                                                                                       \
    va_start(arguments, format);                                                                             \
    const int size = call;                                                                                   \
    va_end(arguments);                                                                                       \
    return size

int __vsnprintf_chk(char *out, size_t most, int flag, size_t room, const char *format, va_list arguments);
int __snprintf_chk(char *out, size_t most, int flag, size_t room, const char *format, ...);
int __sprintf_chk(char *out, int flag, size_t room, const char *format, ...);
int __fprintf_chk(FILE *out, int flag, const char *format, ...);
char *__strncpy_chk(char *out, const char *text, size_t most, size_t room);

int __vsnprintf_chk(char *out, size_t most, int flag, size_t room, const char *format, va_list arguments) {
    (void)flag;
    return vsnprintf(out, most < room ? most : room, format, arguments);
}

int __snprintf_chk(char *out, size_t most, int flag, size_t room, const char *format, ...) {
    RETURN_WITH_ARGUMENTS(__vsnprintf_chk(out, most, flag, room, format, arguments));
}

int __sprintf_chk(char *out, int flag, size_t room, const char *format, ...) {
    (void)flag, (void)room;
    RETURN_WITH_ARGUMENTS(vsprintf(out, format, arguments));
}

int __fprintf_chk(FILE *out, int flag, const char *format, ...) {
    (void)flag;
    RETURN_WITH_ARGUMENTS(vfprintf(out, format, arguments));
}

char *__strncpy_chk(char *out, const char *text, size_t most, size_t room) {
    return strncpy(out, text, most < room ? most : room);
}

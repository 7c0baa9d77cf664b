#include "huger/sandbox/language.h"

#include <fnmatch.h>
#include <stdlib.h>

#include "drivers.h"
#include "huger/base/memory.h"
#include "outline.h"

/* An IDE finds a header in any folder of the project. */
#define WITH_HEADERS                                                                                         \
    "set -f; IFS='\n'; for d in $(find . -type d); do set -- \"$@\" -iquote \"$d\" -idirafter \"$d\"; "      \
    "done; "
/* From version 14, gcc refuses old-fashioned C unless it has this option, and earlier ones warn of the
 * option. */
#define AS_GCC_12 "case $(gcc -dumpversion) in 1[4-9]* | [2-9][0-9]*) set -- -fpermissive \"$@\" ;; esac; "
/* As an IDE would: with the files beside it at hand, and as part of its package where it says that it is. */
#define PYTHON_RUN                                                                                           \
    "ln -s \"${1%/*}\"/* . 2>/dev/null; export PYTHONPATH=.; if grep -q '^from [.]' \"$1\"; "                \
    "then set -- -m \"$(echo \"${1%.*}\" | cut -c3- | tr / .)\"; else set -- \"$1\"; fi; exec python3 "      \
    "\"$@\""
#define START_IN_MAIN "A program starts in int main(). Add that function, and call your solver from it."
#define SMALLEST_C "#include <stdio.h>\nint main(void) { return puts(\"works\") < 0; }\n"

const char *const LANGUAGE_NAMES[] = {"c", "cpp", "java", "python", NULL};

const Language LANGUAGES[LANGUAGE_COUNT] = {
    [LANGUAGE_C] = {.package = "gcc",
                    .tools = "gcc",
                    .sources = "*.c",
                    .build =
                        WITH_HEADERS AS_GCC_12 "gcc -std=gnu11 -Wall -o program -x c \"$@\" -lm -pthread",
                    .run = "./program",
                    .how_to_start = START_IN_MAIN,
                    .smallest_name = "main.c",
                    .smallest = SMALLEST_C,
                    .outline = outline_c,
                    .write_driver = write_c_driver,
                    .links = true},
    [LANGUAGE_CPP] = {.package = "g++",
                      .tools = "g++",
                      .sources = "*.cpp\n*.cc\n*.cxx\n*.c++",
                      .build = WITH_HEADERS "g++ -std=gnu++17 -Wall -o program -x c++ \"$@\" -pthread",
                      .run = "./program",
                      .how_to_start = START_IN_MAIN,
                      .smallest_name = "main.cpp",
                      .smallest = SMALLEST_C,
                      .outline = outline_c,
                      .write_driver = write_cpp_driver,
                      .links = true},
    [LANGUAGE_JAVA] = {.package = "default-jdk-headless",
                       .tools = "javac java",
                       .sources = "*.java",
                       .build = "javac -encoding UTF-8 -cp '.:*' -d . \"$@\"",
                       .run = "java -cp '.:*' \"$MAIN\"",
                       .interpreter = "java",
                       .how_to_start = "A Java program starts in public static void main(String[] args). Add "
                                       "that method to your class, and call your solver from it.",
                       .smallest_name = "Main.java",
                       .smallest = "class Main { public static void main(String[] a) { "
                                   "System.out.println(\"works\"); } }\n",
                       .outline = outline_java,
                       .write_driver = write_java_driver,
                       .driver_main = "HugerDriver",
                       .needs_utf8 = true},
    [LANGUAGE_PYTHON] =
        {.package = "python3",
         .tools = "python3",
         .sources = "*.py",
         .run = PYTHON_RUN,
         .interpreter = "python3",
         .how_to_start =
             "Your file only defines things. Call your solver at the end of the file, outside any function.",
         .smallest_name = "main.py",
         .smallest = "print('works')\n",
         .outline = outline_python,
         .write_driver = write_python_driver,
         .has_no_main = true,
         .needs_utf8 = true},
};

bool path_matches(const char *path, const char *patterns) {
    const char *slash = strrchr(path, '/');
    bool matches = false;
    for (Span rest = span_of(patterns); rest.size > 0 && !matches;) {
        char *pattern = memory_string(span_cut(&rest, '\n'));
        matches = fnmatch(pattern, path, FNM_CASEFOLD) == 0 ||
                  (slash != NULL && fnmatch(pattern, slash + 1, FNM_CASEFOLD) == 0);
        free(pattern);
    }
    return matches;
}

const Language *language_of(const char *path) {
    for (const Language *language = LANGUAGES; language < LANGUAGES + LANGUAGE_COUNT; language++) {
        if (path_matches(path, language->sources)) {
            return language;
        }
    }
    return NULL;
}

/* A folder named build or out may be the student's own, so only what is never typed by hand is here. */
bool path_is_generated(Span path) {
    static const char PATTERNS[] =
        "*/CMakeFiles/*\n*/cmake-build-*/*\n*/_deps/*\n*/*_autogen/*\n*/generated-sources/*\n"
        "*/site-packages/*\n*/__pycache__/*\n*/activate_this.py\n*/module-info.java\n"
        "*.o\n*.obj\n*.exe\n*.pdb\n*.idb\n*.ilk\n*.pch\n*.ipch\n*.gch\n*.class\n*.pyc";
    char *rooted = memory_printf("/%.*s", (int)path.size, path.data);
    const bool generated = path_matches(rooted, PATTERNS);
    free(rooted);
    return generated;
}

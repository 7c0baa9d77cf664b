#include "drivers.h"

#include <inttypes.h>
#include <stdlib.h>

#include "code_tokens.h"
#include "huger/base/embed.h"
#include "huger/base/expression.h"
#include "huger/base/folders.h"
#include "huger/base/json.h"
#include "outline.h"

EMBED(JAVA_DRIVER, "lib/sandbox/drivers/HugerDriver.java");
EMBED(PYTHON_DRIVER, "lib/sandbox/drivers/driver.py");

/* It is a file of its own, so that no macro or name of the student's can meet its header. */
static const char C_MAIN[] = "#include <stdlib.h>\n"
                             "void huger_call(short);\n"
                             "int main(void) {\n"
                             "    huger_call((short)atoi(getenv(\"CASE\")));\n"
                             "    return 0;\n"
                             "}\n";

/* Adds the statements on one line, each under a test of huger_case. */
static void add_cases(Buffer *out, const DriverOrder *order) {
    for (size_t i = 0; i < order->statement_count; i++) {
        buffer_printf(out, " if (huger_case == %zu) { ", i + 1);
        Span rest = span_of(order->statements[i]);
        for (Span token, last = span_head(rest, 0); (token = code_next_token(&rest, SYNTAX_OF_C)).size > 0;
             last = token) {
            buffer_text(out, token.data == span_end(last) ? "" : " ");
            buffer_add(out, token);
        }
        buffer_text(out, "; }");
    }
}

void c_add_without_main(Buffer *out, const char *path) {
    buffer_printf(out, "#define main main_%" PRIx64 "\n#include \"%s\"\n#undef main\n",
                  span_hash(0, span_of(path)) & UINT16_MAX, path + strlen("./"));
}

/* The student's file is included, so the statement needs no declaration, and can reach a static function. A
 * header might clash with their names, so one is added only where the statement prints. */
static void add_c_call(Buffer *out, const DriverOrder *order, bool is_cpp) {
    const Span statement = span_of(order->statements[0]);
    const bool uses_streams = is_cpp && has_word(statement, span_of("cout"));
    if (expression_is_in("printf|puts|putchar|stdout", statement)) {
        buffer_text(out, "#include <stdio.h>\n");
    }
    buffer_text(out, uses_streams ? "#include <iostream>\n" : "");
    c_add_without_main(out, order->path);
    buffer_text(out, "void huger_call(short huger_case) {\n");
    buffer_text(out, uses_streams ? "using namespace std;\n" : "");
    add_cases(out, order);
    buffer_text(out, "\n}\n");
}

void write_c_driver(const DriverOrder *order, FileSet *files) {
    buffer_text(file_set_add(files, "./" DRIVER_PREFIX "main.c"), C_MAIN);
    add_c_call(file_set_add(files, "./" DRIVER_PREFIX "call.c"), order, false);
}

void write_cpp_driver(const DriverOrder *order, FileSet *files) {
    buffer_text(file_set_add(files, "./" DRIVER_PREFIX "main.cpp"), C_MAIN);
    add_c_call(file_set_add(files, "./" DRIVER_PREFIX "call.cpp"), order, true);
}

/* The statements become a method of the student's own class, so that they can reach a private method, and
 * need not know the class's name. It stands on a line that is there already, so errors keep their line
 * numbers. */
void write_java_driver(const DriverOrder *order, FileSet *files) {
    const JavaClass class =
        java_class_for(span_of(path_base_name(order->path)), order->text, span_of(order->statements[0]));
    buffer_printf(file_set_add(files, "./" DRIVER_PREFIX "driver.java"),
                  "%sclass HugerStudent { static final String CLASS = \"%s\"; }\n", JAVA_DRIVER, class.name);
    Buffer *own = file_set_add(files, order->path);
    buffer_add(own, span_head(order->text, class.end));
    buffer_text(own, class.is_implicit ? "\n" : "static ");
    buffer_text(own, "void hugerCall(int huger_case) throws Throwable {");
    add_cases(own, order);
    buffer_text(own, " } ");
    buffer_add(own, span_after(order->text, class.end));
    free(class.name);
}

/* JSON's strings are Python's too. */
void write_python_driver(const DriverOrder *order, FileSet *files) {
    Buffer *out = file_set_add(files, "./" DRIVER_PREFIX "driver.py");
    buffer_printf(out, "%s\n\nmain(", PYTHON_DRIVER);
    json_add_string(out, span_of(order->path));
    buffer_text(out, ", [");
    for (size_t i = 0; i < order->statement_count; i++) {
        json_add_string(out, span_of(order->statements[i]));
        buffer_text(out, ", ");
    }
    buffer_text(out, "])\n");
}

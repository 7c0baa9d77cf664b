// Calls the method that huger-grade has added to the student's class. It appends the class HugerStudent, which
// has that class's name.
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

class HugerDriver {
    // Drops what the student's class prints while it is being loaded. The class may keep System.out in a field
    // by then, so the stream itself must stay the same.
    static class Gate extends OutputStream {
        final OutputStream real = System.out;
        boolean isOpen = false;

        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        public void write(byte[] bytes, int start, int count) throws IOException {
            if (isOpen) real.write(bytes, start, count);
        }

        public void flush() throws IOException {
            real.flush();
        }
    }

    public static void main(java.lang.String[] arguments) throws Throwable {
        Gate gate = new Gate();
        System.setOut(new PrintStream(gate, true, "UTF-8"));
        Class<?> student = Class.forName(HugerStudent.CLASS);
        Method call = student.getDeclaredMethod("hugerCall", int.class);
        call.setAccessible(true);
        try {
            Object instance = null;
            if (!Modifier.isStatic(call.getModifiers())) {
                Constructor<?> constructor = student.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            gate.isOpen = true;
            call.invoke(instance, Integer.parseInt(System.getenv("CASE")));
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }
}

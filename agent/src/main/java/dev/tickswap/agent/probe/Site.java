package dev.tickswap.agent.probe;

/** A place in the application. Its names are the JVM's own strings, so many schedulers from one place share them. */
record Site(String className, String methodName, int line) {
    static final Site UNKNOWN = new Site("", "unknown", 0);

    static Site of(StackWalker.StackFrame frame) {
        return new Site(frame.getClassName(), frame.getMethodName(), frame.getLineNumber());
    }

    boolean isKnown() {
        return !className.isEmpty();
    }

    /** As {@code com.example.Foo.bar:12}. */
    String text() {
        return isKnown() ? className + "." + methodName + (line > 0 ? ":" + line : "") : methodName;
    }

    /** As {@code Foo.bar}. */
    String method() {
        return isKnown() ? className.substring(className.lastIndexOf('.') + 1) + "." + methodName : methodName;
    }
}

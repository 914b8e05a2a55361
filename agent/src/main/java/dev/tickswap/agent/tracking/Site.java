package dev.tickswap.agent.tracking;

/**
 * A place in the application.
 *
 * @param text as {@code com.example.Foo.bar:12}
 * @param method as {@code Foo.bar}
 */
record Site(String text, String method) {
    static final Site UNKNOWN = new Site("unknown", "unknown");

    static Site of(StackWalker.StackFrame frame) {
        String type = frame.getClassName();
        String method = "." + frame.getMethodName();
        int line = frame.getLineNumber();
        return new Site(
                type + method + (line > 0 ? ":" + line : ""), type.substring(type.lastIndexOf('.') + 1) + method);
    }
}

package dev.tickswap.agent.weave.advice;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What one class of a library must look like, and what is woven into it.
 *
 * <p>A library can be relocated to any package, so members are written with simple type names: {@code "long deadline"},
 * {@code "boolean cancel(boolean)"}, {@code "void <init>(String,long)"}. {@code "void <init>(..)"} stands for any
 * parameters.
 */
public final class ClassPlan {
    private final String name;
    private final List<String> members = new ArrayList<>();
    private final Map<String, Class<?>> advice = new LinkedHashMap<>();
    private final List<Tap> taps = new ArrayList<>();

    private ClassPlan(String name) {
        this.name = name;
    }

    /** Takes the end of the class's internal name that relocation keeps, as {@code netty/util/HashedWheelTimer}. */
    public static ClassPlan of(String name) {
        return new ClassPlan(name);
    }

    /** Names fields and methods that the class must declare, because the hooks read them. */
    public ClassPlan needs(String... declared) {
        members.addAll(List.of(declared));
        return this;
    }

    /**
     * Applies an advice class to a method, which the class must declare. The advice calls the hooks directly, and may
     * use only JDK types and the fields that this class declares itself.
     */
    public ClassPlan advise(String method, Class<?> adviceClass) {
        advice.put(method, adviceClass);
        return needs(method);
    }

    /** Calls a hook from the middle of a method, which advice cannot do. */
    public ClassPlan tap(Tap tap) {
        taps.add(tap);
        return this;
    }

    public String name() {
        return name;
    }

    public boolean changesTheClass() {
        return !advice.isEmpty() || !taps.isEmpty();
    }

    List<String> members() {
        return members;
    }

    Map<String, Class<?>> advice() {
        return advice;
    }

    List<Tap> taps() {
        return taps;
    }
}

package dev.tickswap.core.event;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a record as an event that the agent writes. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Recorded {
    /** The description. */
    String value();

    /** The name after {@code tickswap.}, if it is not the record's. */
    String name() default "";

    /** The label, if it is not the name in separate words. */
    String label() default "";

    /** JFR's default period, for an event that is written on JFR's request. */
    String period() default "";

    boolean stackTrace() default false;
}

package dev.tickswap.core.event;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes a field of an event. {@link Schema} says what follows from the component's own name and type. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Described {
    /** The description. */
    String value();

    /** The name in a recording, if it is not the component's without its unit. */
    String name() default "";

    /** The label, if it is not the name in separate words. */
    String label() default "";
}

package org.bulkhead.onoscompat.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a class that makes up for a fault or a gap in ONOS. Its comment gives the cause. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Workaround {
    /** The releases that are known to need it. */
    String versions();

    /** A test that covers it: a unit test's class, or an end-to-end test as {@code file.py::function}. */
    String test();
}

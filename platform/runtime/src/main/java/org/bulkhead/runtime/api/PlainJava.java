package org.bulkhead.runtime.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a package of decisions. Its classes take values and the time as arguments: they hold no service, start no
 * thread and read no clock. So tests and the analyser can run them as they are. The architecture test checks this.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PACKAGE)
public @interface PlainJava {}

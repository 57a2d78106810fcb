package org.bulkhead.runtime.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import org.osgi.service.component.annotations.ComponentPropertyType;

/**
 * Marks the component that owns an app's stored state. It must load that state when it is activated, and fail if it
 * cannot. A restore stops and starts these components, and the doctor expects a report from each.
 */
@ComponentPropertyType
@Target(ElementType.TYPE)
public @interface BulkheadApp {
    /** The app's word in metrics and findings. */
    String value();
}

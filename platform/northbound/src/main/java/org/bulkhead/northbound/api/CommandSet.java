package org.bulkhead.northbound.api;

import java.util.List;

/** The commands and completers of one bundle. A leader runs for other nodes only what such a service lists. */
public interface CommandSet {
    List<Class<?>> types();
}

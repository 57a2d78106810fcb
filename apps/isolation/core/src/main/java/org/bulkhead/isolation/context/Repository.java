package org.bulkhead.isolation.context;

import java.util.Collection;

/** Things of one kind that outlive the controller. Writing never waits. */
public interface Repository<T> {
    Collection<T> load();

    void save(T item);

    void delete(T item);
}

package org.bulkhead.isolation.context;

import java.util.Collection;

/** Stored records of one type. Writes do not block. */
public interface Repository<T> {
    Collection<T> load();

    void save(T item);

    void delete(T item);
}

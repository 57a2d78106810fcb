package org.bulkhead.microbench;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.bulkhead.isolation.context.Repository;
import org.bulkhead.isolation.engine.Repositories;

/** Keeps records as they are, with no storage behind them. */
final class InMemoryRepositories {
    private InMemoryRepositories() {}

    static Repositories repositories() {
        return new Repositories(
                by(each -> each.id),
                by(each -> each.id),
                by(each -> each.mac),
                by(each -> each),
                by(each -> each.grant),
                by(each -> each.address),
                by(each -> each.one),
                by(each -> each),
                by(each -> each),
                by(each -> each.key()),
                by(each -> each.connection),
                by(each -> each.key()),
                by(each -> each.key()),
                by(each -> each),
                by(each -> each.port),
                by(each -> each.demand));
    }

    private static <T> Repository<T> by(Function<T, Object> key) {
        Map<Object, T> items = new LinkedHashMap<>();
        return new Repository<>() {
            @Override
            public Collection<T> load() {
                return List.copyOf(items.values());
            }

            @Override
            public void save(T item) {
                items.put(key.apply(item), item);
            }

            @Override
            public void delete(T item) {
                items.remove(key.apply(item));
            }
        };
    }
}

package org.bulkhead.isolation.portal.user;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.runtime.api.CachedRecords;
import org.bulkhead.runtime.api.RecordStore;

/** The logins in force. */
public final class LoginStore {
    private final CachedRecords<Login> records;
    private final Map<String, List<Login>> byBinding = new ConcurrentHashMap<>();

    public LoginStore(RecordStore store) {
        records = new CachedRecords<>(store, Login.class);
        byBinding.putAll(records.all().collect(Collectors.groupingBy(login -> login.binding)));
    }

    public Optional<Login> find(String id) {
        return records.find(id);
    }

    public List<Login> matching(Predicate<Login> which) {
        return records.all().filter(which).collect(Collectors.toList());
    }

    /** Without those that have run out and are yet to be removed. */
    public Stream<Login> on(String binding, long now) {
        return on(binding).stream().filter(login -> now < login.until);
    }

    public List<Login> of(String user, String binding) {
        return on(binding).stream().filter(login -> login.user.equals(user)).collect(Collectors.toList());
    }

    public synchronized void put(Login login) {
        records.put(login.id, login);
        byBinding.put(
                login.binding, Stream.concat(besides(login), Stream.of(login)).collect(Collectors.toList()));
    }

    /** Does nothing if the login has ended or been replaced meanwhile. */
    public synchronized void replace(Login old, Login next) {
        if (find(old.id).orElse(null) == old) {
            put(next);
        }
    }

    public synchronized void remove(Login login) {
        records.remove(login.id);
        List<Login> left = besides(login).collect(Collectors.toList());
        byBinding.compute(login.binding, (same, old) -> left.isEmpty() ? null : left);
    }

    public void flush() {
        records.flush();
    }

    private List<Login> on(String binding) {
        return byBinding.getOrDefault(binding, List.of());
    }

    private Stream<Login> besides(Login login) {
        return on(login.binding).stream().filter(other -> !other.id.equals(login.id));
    }
}

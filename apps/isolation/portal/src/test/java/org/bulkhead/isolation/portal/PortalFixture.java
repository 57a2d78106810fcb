package org.bulkhead.isolation.portal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Futures;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.portal.access.SignedInUser;
import org.bulkhead.isolation.portal.api.AccountRequest;
import org.bulkhead.isolation.portal.api.PortalEvent;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.AuditRecord;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.RecordStore;
import org.onlab.packet.IpAddress;

/** A portal with two members of staff, one of them a manager, and a clock that the test moves. */
final class PortalFixture implements AutoCloseable {
    static final String PASSWORD = "long enough";
    static final IpAddress LAPTOP = IpAddress.valueOf("10.0.0.11");
    static final IpAddress DESKTOP = IpAddress.valueOf("10.0.0.12");

    final Map<String, Map<String, String>> stores = new ConcurrentHashMap<>();
    final List<AuditEvent> events = new ArrayList<>();
    final List<PortalEvent.Type> published = new ArrayList<>();
    final FakeIsolationService isolation = new FakeIsolationService(() -> this.now);
    long now = Instant.parse("2030-01-07T08:00:00Z").toEpochMilli();
    PortalAssembly portal;

    private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();

    PortalFixture() {
        isolation.holders.putAll(Map.of(LAPTOP, "laptop", DESKTOP, "desktop"));
        isolation.policy = Policy.read(
                json(
                        "{'services': ["
                                + "{'name': 'web', 'addresses': '10.0.1.10', 'protocols': 'icmp', 'groups': 'staff', 'maxSeconds': 7200},"
                                + "{'name': 'erp', 'addresses': '10.0.1.13', 'protocols': 'icmp', 'groups': 'staff', 'approvers': 'managers', 'maxSeconds': 2592000}]}"));
        restart();
        portal.accounts.create(
                account("{'name': 'alice', 'groups': 'staff', 'password': 'long enough'}"), Actor.SYSTEM);
        portal.accounts.create(
                account("{'name': 'bob', 'groups': ['staff', 'managers'], 'password': 'long enough'}"), Actor.SYSTEM);
    }

    static JsonNode json(String text) {
        return Json.read(new ByteArrayInputStream(text.replace('\'', '"').getBytes(UTF_8)), 1 << 20);
    }

    static AccountRequest account(String text) {
        return UserInput.of(json(text)).as(AccountRequest.class);
    }

    static UserInput value(Object value) {
        return UserInput.named("field", value.toString());
    }

    static void assertRefused(int code, Runnable action) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        ApiException.class,
                        problem -> assertThat(problem.code()).isEqualTo(code));
    }

    /** A new portal on what the old one stored. */
    void restart() {
        Futures.getUnchecked(writer.schedule(() -> {}, 0, TimeUnit.SECONDS));
        portal = new PortalAssembly(
                isolation.asService(), this::store, audit(), (type, subject) -> published.add(type), () -> now);
        portal.sessions.limit(43_200, 3_600);
    }

    String cookie(String name, IpAddress device) {
        return portal.authenticator.signIn(device, name, PASSWORD, "Browser", now);
    }

    SignedInUser signIn(String name, IpAddress device) {
        return portal.authenticator.admit(device, cookie(name, device), now);
    }

    void pass(Duration time) {
        now += time.toMillis();
        portal.users.recheck(portal.access.activeUsers(), now);
        portal.access.review(now);
    }

    /** Such as "web on laptop". */
    List<String> open() {
        return isolation.grants().stream()
                .map(grant -> grant.service + " on " + grant.binding)
                .collect(Collectors.toList());
    }

    @Override
    public void close() {
        writer.shutdownNow();
    }

    private RecordStore store(String name) {
        Map<String, String> entries = stores.computeIfAbsent(name, any -> new ConcurrentHashMap<>());
        KeyValueStore store = new KeyValueStore() {
            @Override
            public Map<String, String> readAll() {
                return entries;
            }

            @Override
            public CompletableFuture<?> write(String key, String value) {
                return CompletableFuture.completedFuture(entries.compute(key, (same, old) -> value));
            }
        };
        return new RecordStore(store, 1, writer);
    }

    private AuditLog audit() {
        return new AuditLog() {
            @Override
            public void record(AuditEvent event) {
                events.add(event);
            }

            @Override
            public void flush() {}

            @Override
            public Stream<AuditRecord> read(Set<AuditEvent.Stream> streams) {
                return Stream.empty();
            }
        };
    }
}

package org.bulkhead.isolation.portal.access;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.CachedRecords;
import org.bulkhead.runtime.api.RecordStore;

/** The requests for approval, open and recent. Each change is an audit event. */
public final class AccessRequestStore {
    static final long ANSWER_WITHIN_MILLIS = Duration.ofDays(1).toMillis();
    static final long KEEP_MILLIS = Duration.ofDays(7).toMillis();
    static final int KEEP_PER_USER = 50;
    static final int MAX_PENDING_PER_USER = 10;

    private final CachedRecords<AccessRequest> records;
    private final AuditLog audit;
    private final Consumer<AccessRequest> listener;

    public AccessRequestStore(RecordStore store, AuditLog audit, Consumer<AccessRequest> listener) {
        this.records = new CachedRecords<>(store, AccessRequest.class);
        this.audit = audit;
        this.listener = listener;
    }

    /** Newest first. */
    public List<AccessRequest> matching(Predicate<AccessRequest> which) {
        return records.all()
                .filter(which)
                .sorted(Comparator.comparingLong((AccessRequest request) -> request.created)
                        .reversed())
                .collect(Collectors.toList());
    }

    AccessRequest pending(String id) {
        AccessRequest request = records.find(id).orElseThrow(() -> ApiException.notFound("There is no such request."));
        if (!request.isPending()) {
            throw ApiException.conflict("This request is already " + request.state + ".");
        }
        return request;
    }

    void record(AccessRequest request, Actor actor) {
        records.put(request.id, request);

        String message = request.user + "'s request for " + request.service + " is " + request.state;
        audit.record(AuditEvent.change(request.isPending() ? "request" : "request-" + request.state, actor, message)
                .with("request", request.id)
                .with("seconds", request.seconds)
                .with("user", request.user)
                .with("service", request.service)
                .with("reason", request.reason)
                .withAny("comment", request.comment)
                .withAny("grant", request.grant));
        if (request.isPending() && request.needsOperator) {
            audit.record(new AuditEvent(
                            AuditEvent.Stream.ALERTS,
                            "no-approver",
                            actor,
                            message + ", and only an operator can approve it")
                    .with("request", request.id)
                    .with("service", request.service));
        }
        listener.accept(request);
    }

    /** Drops old history, but for the approvals of live grants. */
    void prune(Set<String> liveGrants, long now) {
        Multiset<String> kept = HashMultiset.create();
        for (AccessRequest request : matching(each ->
                !each.isPending() && each.grant.filter(liveGrants::contains).isEmpty())) {
            if (now - request.changed > KEEP_MILLIS || kept.add(request.user, 1) >= KEEP_PER_USER) {
                records.remove(request.id);
            }
        }
    }

    void flush() {
        records.flush();
    }
}
